//! Variables, loads and stores, and atomic operations.

use ir::{Atomic, GlobalId, Op, Space, Value, view};
use source::{Expr, Language, Level, Speller, Values};

use crate::Writer;

/// In the order of `Atomic`.
const ATOMICS: [&str; 7] = ["Add", "And", "Or", "Xor", "Min", "Max", "Exchange"];

impl Writer<'_> {
    pub(crate) fn declare_globals(&mut self) {
        let module = self.unit.module;
        module.walk_all(&mut |value| {
            let root = (module[value].op == Op::Atomic).then(|| &module[module.root(module.args(value)[0])]);
            self.atomic_globals
                .extend(root.filter(|it| it.space == Space::Workgroup).map(|it| GlobalId(it.imm as u32)));
        });
        for (id, global) in module.globals.iter().filter(|(_, it)| it.is_used && it.io.is_none()) {
            self.unit.span = global.span;
            let has_value =
                global.init.is_some() && module[global.init].op != Op::Undef && !module.is_zero(global.init);
            let keyword = match global.space {
                _ if has_value && !is_finite(module, global.init) => "var<private>",
                Space::Constant if has_value => "const",
                Space::Private | Space::Constant => "var<private>",
                Space::Workgroup if self.stage == ir::Stage::Compute => "var<workgroup>",
                Space::Workgroup => return drop(self.unit.lacks("group-shared memory in this stage")),
                _ => continue,
            };
            let name = self.unit.names.global(if global.name.is_empty() { "table" } else { &global.name });
            let ty =
                if self.atomic_globals.contains(&id) { self.atomic_type(global.ty) } else { self.type_name(global.ty) };
            let initial = match (has_value && global.space != Space::Workgroup).then(|| self.constant(global.init)) {
                Some(value) if is_finite(module, global.init) => format!(" = {value}"),
                Some(value) => {
                    self.ports.prologue.push(format!("{name} = {value};"));
                    String::new()
                }
                None => String::new(),
            };
            self.unit.declarations += &format!("{keyword} {name}: {ty}{initial};\n");
            self.unit.globals.insert(id, Expr::atom(name));
        }
    }

    pub(crate) fn variable_at(&mut self, pointer: Value) -> Expr {
        let (module, inst) = (self.unit.module, &self.unit.module[pointer]);
        match (inst.op, self.unit.tree.name(pointer).map(Expr::atom)) {
            (Op::Global, _) if let Some(global) = self.unit.globals.get(&GlobalId(inst.imm as u32)) => global.clone(),
            (Op::Global, _) => self.unit.lacks("such variable in this stage"),
            (Op::Contents, _) => self.resource(module.args(pointer)[0]),
            (Op::Param, Some(name)) => Expr::prefix("*", &name),
            (_, name) => name.unwrap_or_else(|| self.unit.lacks("buffer addresses")),
        }
    }

    pub(crate) fn address_of(&mut self, pointer: Value) -> Expr {
        if self.unit.module[pointer].op == Op::Param {
            self.operand(pointer)
        } else {
            Expr::prefix("&", &self.place(pointer))
        }
    }

    fn is_atomic(&self, pointer: Value) -> bool {
        let (module, root) = (self.unit.module, &self.unit.module[self.unit.module.root(pointer)]);
        match module.element_of(source::handle_behind(module, pointer)) {
            Some(element) => self.resources.uses.get(&element).is_some_and(|usage| usage.is_atomic),
            None => root.op == Op::Global && self.atomic_globals.contains(&GlobalId(root.imm as u32)),
        }
    }

    pub(crate) fn load_from(&mut self, value: Value) -> Expr {
        let (inst, pointer) = (&self.unit.module[value], self.unit.module.args(value)[0]);
        self.type_name(if inst.ty.is_scalar() { inst.ty } else { ir::Ty::BOOL });
        match () {
            _ if inst.imm == 1 => Expr::call("workgroupUniformLoad", [self.address_of(pointer)]),
            _ if self.is_atomic(pointer) => Expr::call("atomicLoad", [self.address_of(pointer)]),
            _ => self.place(pointer),
        }
    }

    pub(crate) fn store_to(&mut self, pointer: Value, value: Expr) -> Expr {
        if self.is_atomic(pointer) {
            return Expr::call("atomicStore", [self.address_of(pointer), value]);
        }
        Expr::new(format!("{} = {value}", self.place(pointer)), Level::Choice)
    }

    pub(crate) fn on_buffer(&mut self, value: Value, is_read: bool) -> Option<Expr> {
        let (op, first) = (self.unit.module[value].op, self.unit.module.args(value)[0]);
        Some(match op {
            Op::Atomic => return self.atomic(value, is_read),
            Op::Size => Expr::call("arrayLength", [Expr::prefix("&", &self.resource(first))]),
            _ => {
                let arguments = [Expr::prefix("&", &self.counter(first)), Expr::atom("1u")];
                let old = Expr::call(if op == Op::Increment { "atomicAdd" } else { "atomicSub" }, &arguments);
                if is_read && op == Op::Decrement { Expr::binary(&old, "-", &arguments[1]) } else { old }
            }
        })
    }

    fn atomic(&mut self, value: Value, is_read: bool) -> Option<Expr> {
        let module = self.unit.module;
        let (inst, it) = (&module[value], module.view::<view::Atomic>(value));
        if module[it.pointer].op == Op::TexelAddress {
            return Some(self.unit.lacks("atomic operations on textures"));
        } else if !self.is_atomic(it.pointer) {
            return Some(self.unit.lacks("atomic operation on a local or static variable"));
        }
        let (pointer, operand, ty) = (self.address_of(it.pointer), self.operand(it.value), self.type_name(inst.ty));
        let Some(compare) = it.compare.filter(|_| Atomic::from_imm(inst.imm) == Atomic::CompareExchange) else {
            return Some(self.call(&format!("atomic{}", ATOMICS[inst.imm as usize]), vec![pointer, operand]));
        };
        // The exchange may fail for no reason, so it is tried until it works or finds another value.
        let (compare, [found, tried]) =
            (self.operand(compare), ["found", "exchange"].map(|name| self.unit.names.global(name)));
        self.line(format_args!("var {found}: {ty};"));
        self.line("loop {");
        self.line(format_args!("    let {tried} = atomicCompareExchangeWeak({pointer}, {compare}, {operand});"));
        self.line(format_args!("    {found} = {tried}.old_value;"));
        self.line(format_args!("    if ({tried}.exchanged || {found} != {}) {{ break; }}", compare.within(Level::Sum)));
        self.line("}");
        is_read.then(|| Expr::atom(found))
    }
}

/// Whether a constant can be written as a constant expression.
fn is_finite(module: &ir::Module, constant: Value) -> bool {
    let scalar = module.ty(constant).component();
    let is_special =
        module.bits(constant).is_some_and(|bits| scalar.is_float() && !ir::fold::to_float(scalar, bits).is_finite());
    !is_special && module.args(constant).iter().all(|&member| is_finite(module, member))
}
