//! Variables, loads and stores, and atomic operations.

use ir::{Atomic, GlobalId, Op, Scalar, Space, Value, view};
use source::{Expr, Language, Level, Values};

use crate::Writer;
use crate::versions::Feature;

/// In the order of `Atomic`.
const ATOMICS: [&str; 8] = ["Add", "And", "Or", "Xor", "Min", "Max", "Exchange", "CompSwap"];

impl Writer<'_> {
    pub(crate) fn declare_globals(&mut self) {
        let module = self.unit.module;
        for (id, global) in module.globals.iter().filter(|(_, it)| it.is_used && it.io.is_none()) {
            self.unit.span = global.span;
            let qualifier = match global.space {
                Space::Private => "",
                Space::Constant => "const ",
                Space::Workgroup if self.stage == ir::Stage::Compute => "shared ",
                Space::Workgroup => return drop(self.unit.lacks("group-shared memory in this stage")),
                _ => continue,
            };
            let name = self.unit.names.global(if global.name.is_empty() { "table" } else { &global.name });
            let initial = match global.space {
                Space::Workgroup => None,
                _ if global.init.is_some() => Some(self.constant(global.init)),
                space => (space == Space::Constant).then(|| self.zero_of(global.ty)),
            };
            let text = self.variable(source::Declared {
                ty: global.ty,
                name: &name,
                initial,
                is_mutable: true,
                is_precise: false,
            });
            self.unit.declarations += &format!("{qualifier}{text};\n");
            self.unit.globals.insert(id, Expr::atom(name));
        }
    }

    pub(crate) fn variable_at(&mut self, pointer: Value) -> Expr {
        let (module, inst) = (self.unit.module, &self.unit.module[pointer]);
        match inst.op {
            Op::Global if let Some(global) = self.unit.globals.get(&GlobalId(inst.imm as u32)) => global.clone(),
            Op::Global => self.unit.lacks("such variable in this stage"),
            Op::Contents => self.resource(module.args(pointer)[0]),
            _ => self.unit.tree.name(pointer).map_or_else(|| self.unit.lacks("buffer addresses"), Expr::atom),
        }
    }

    /// A vertex's member in an array of blocks, or a plain uniform.
    pub(crate) fn unnested_place(&mut self, pointer: Value) -> Option<Expr> {
        let module = self.unit.module;
        let (whole, index) = (module.args(pointer)[0], module.args(pointer).get(1));
        if module[whole].op == Op::Contents && module[pointer].op == Op::Field {
            return self.bare_uniform(whole, module[pointer].imm as u32);
        }
        let id = module.global_at(whole)?;
        let (member, array) = (self.vertex_members.get(&id)?.clone(), self.unit.globals.get(&id)?.clone());
        // A control point may be written at no index but this very variable.
        let is_own = self.stage == ir::Stage::Hull && module[whole].space == Space::Output && self.is_storing;
        let vertex =
            if is_own { Expr::atom("gl_InvocationID") } else { self.index(*index?, module.ty(whole).pointee()) };
        Some(array.at(vertex).dot(&member))
    }

    pub(crate) fn load_from(&mut self, value: Value) -> Expr {
        let module = self.unit.module;
        let (pointer, ty) = (module.args(value)[0], module.ty(value));
        if module[pointer].op != Op::Contents {
            return self.place(pointer);
        }
        // A block is no value.
        let field = |index| {
            self.bare_uniform(pointer, index).unwrap_or_else(|| {
                let block = self.place(pointer);
                self.member_of(&block, ty, index)
            })
        };
        let members = (0..module.types.member_count(ty)).map(field).collect();
        self.constructor(ty, members)
    }

    pub(crate) fn store_to(&mut self, pointer: Value, value: Expr) -> Expr {
        self.copies(self.unit.module.ty(pointer).pointee());
        self.is_storing = true;
        let place = self.place(pointer);
        self.is_storing = false;
        Expr::new(format!("{place} = {value}"), Level::Choice)
    }

    pub(crate) fn on_buffer(&mut self, value: Value, is_read: bool) -> Option<Expr> {
        let (op, first) = (self.unit.module[value].op, self.unit.module.args(value)[0]);
        Some(match op {
            Op::Atomic => self.atomic(value),
            Op::Increment => Expr::call("atomicAdd", [self.counter(first), Expr::atom("1u")]),
            Op::Decrement => {
                let old = Expr::call("atomicAdd", [self.counter(first), Expr::atom("0xffffffffu")]);
                if is_read { Expr::binary(&old, "-", &Expr::atom("1u")) } else { old }
            }
            _ => Expr::call("uint", [self.resource(first).get("length")]),
        })
    }

    fn atomic(&mut self, value: Value) -> Expr {
        let module = self.unit.module;
        let (inst, it) = (&module[value], module.view::<view::Atomic>(value));
        let (name, scalar) = (ATOMICS[Atomic::from_imm(inst.imm) as usize], inst.ty.component());
        let values = it.compare.into_iter().chain([it.value]);
        let values: Vec<Expr> = values.map(|operand| self.operand(operand)).collect();
        if scalar.bits() != 32 {
            return self.unit.lacks("64-bit atomic operations");
        } else if scalar.is_float() && name != "Exchange" {
            return self.unit.lacks("atomic operation but an exchange on a texture of floats");
        } else if module[it.pointer].op == Op::TexelAddress {
            self.require(Feature::ImageAtomics);
            let at = module.args(it.pointer);
            let texel = vec![self.resource(at[0]), self.operand_as(at[1], Scalar::I32)];
            return Expr::call(&format!("imageAtomic{name}"), [texel, values].concat());
        } else if !matches!(module[it.pointer].space, Space::Workgroup | Space::WriteBuffer) {
            return self.unit.lacks("atomic operation on a local or static variable");
        }
        Expr::call(&format!("atomic{name}"), [vec![self.place(it.pointer)], values].concat())
    }
}
