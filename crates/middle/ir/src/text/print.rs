//! A module as text. Values and constructs are numbered anew in each function, and names are made distinct.

use std::fmt::{Display, Formatter, Write};

use base::{HashMap, HashSet};

use super::{is_word, word_for};
use crate::{
    ConstructId, FunctionId, GlobalId, Hint, Module, Op, Region, ResourceId, Scalar, Ty, TypeKind, Value, fold,
};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Named {
    Struct(Ty),
    Resource(ResourceId),
    Global(GlobalId),
    Constant(u64),
    Function(FunctionId),
}

struct Printer<'a> {
    module: &'a Module,
    /// Each after those that it holds.
    structs: String,
    text: String,
    names: HashMap<Named, String>,
    taken: HashSet<String>,
    values: HashMap<Value, usize>,
    constructs: HashMap<ConstructId, usize>,
}

impl Display for Module {
    fn fmt(&self, f: &mut Formatter) -> std::fmt::Result {
        let (structs, text, names, taken, values, constructs) = Default::default();
        let mut it = Printer { module: self, structs, text, names, taken, values, constructs };
        it.declarations();
        for (id, _) in self.functions.iter().filter(|(_, function)| !function.body.is_empty()) {
            it.function(id);
        }
        write!(f, "{}{}", it.structs, it.text)
    }
}

fn as_word(name: &str) -> String {
    if name.is_empty() { "_".into() } else { name.replace(|letter| !is_word(letter), "_") }
}

fn mark(is_set: bool, word: &str) -> &str {
    if is_set { word } else { "" }
}

impl Printer<'_> {
    fn name(&mut self, named: Named, wanted: &str) -> String {
        let name = self.names.entry(named).or_insert_with(|| {
            let numbered = (2..).map(|number| format!("@{}#{number}", as_word(wanted)));
            let mut candidates = std::iter::once(format!("@{}", as_word(wanted))).chain(numbered);
            candidates.find(|name| self.taken.insert(name.clone())).unwrap_or_default()
        });
        name.clone()
    }

    fn resource(&mut self, id: ResourceId) -> String {
        self.name(Named::Resource(id), &self.module.resources[id].name)
    }

    fn global(&mut self, id: GlobalId) -> String {
        self.name(Named::Global(id), &self.module.globals[id].name)
    }

    fn callee(&mut self, id: FunctionId) -> String {
        self.name(Named::Function(id), &self.module.functions[id].name)
    }

    fn ty(&mut self, ty: Ty) -> String {
        match self.module.types.kind(ty) {
            TypeKind::Array(element, len) => match self.module.types.stride(ty) {
                0 => format!("[{len}]{}", self.ty(element)),
                stride => format!("[{len} by {stride}]{}", self.ty(element)),
            },
            TypeKind::Pointer(pointee) => format!("*{}", self.ty(pointee)),
            TypeKind::Object(it) => {
                let order = mark(it.row_major, " row_major");
                format!("{}<{:?} {}{order} {}>", word_for(it.kind), it.access, self.ty(it.element), it.count)
            }
            TypeKind::Struct(definition) if !self.names.contains_key(&Named::Struct(ty)) => {
                let field = |it: &crate::Field| {
                    let offset = it.pack_offset.map(|offset| format!(" at {offset}")).unwrap_or_default();
                    format!("{}: {}{}{offset}", as_word(&it.name), self.ty(it.ty), mark(it.row_major, " row_major"))
                };
                let fields = definition.fields.iter().map(field).collect::<Vec<_>>().join(", ");
                let name = self.name(Named::Struct(ty), &definition.name);
                _ = writeln!(self.structs, "struct {name}({fields})");
                name
            }
            TypeKind::Struct(_) => self.names[&Named::Struct(ty)].clone(),
            _ => self.module.type_name(ty),
        }
    }

    fn declarations(&mut self) {
        let module = self.module;
        for (id, it) in module.resources.iter() {
            let (used, member) = (mark(it.is_used, " used"), mark(it.first_member.is_some(), " member"));
            let line = format!("resource {}: {}{used}{member}\n", self.resource(id), self.ty(it.ty));
            self.text += &line;
        }
        for (id, it) in module.globals.iter() {
            let mut line = format!("global {:?} {}: {}", it.space, self.global(id), self.ty(it.ty));
            line += &format!(" = {}{}", self.operand(it.init), mark(it.is_used, " used"));
            if let Some(io) = &it.io {
                line += &format!(
                    " is {} {} {:?}{}",
                    as_word(&io.semantic),
                    io.index,
                    io.point,
                    mark(io.is_arrayed, " arrayed")
                );
            }
            self.text += &(line + "\n");
        }
        for (index, it) in (0..).zip(&module.spec_constants) {
            let line = format!(
                "constant {} {} = {}\n",
                self.name(Named::Constant(index), &it.name),
                it.id,
                self.operand(it.default)
            );
            self.text += &line;
        }
        for (key, name) in (0..).zip(&module.names) {
            let Some(variable) = module.debug.as_ref().and_then(|it| it.variables.get(&key)) else { continue };
            let line = format!("variable {key} {}: {}\n", as_word(name), self.ty(variable.ty));
            self.text += &line;
        }
        for entry in &module.entries {
            let patch = entry.patch_function.map(|id| format!(" then {}", self.callee(id))).unwrap_or_default();
            let (name, [x, y, z]) = (self.callee(entry.function), entry.modes.threads);
            _ = writeln!(self.text, "entry {} {x} {y} {z} {name}{patch}", entry.stage.name());
        }
    }

    fn function(&mut self, id: FunctionId) {
        let function = &self.module.functions[id];
        self.values.clear();
        self.constructs.clear();
        let (name, params, returns) = (self.callee(id), self.definitions(&function.params), self.ty(function.returns));
        _ = writeln!(self.text, "\nfunction {name}({params}): {returns}{} {{", mark(function.no_inline, " noinline"));
        self.region(function.body, 2);
        self.text += "}\n";
    }

    fn number(&mut self, value: Value) -> String {
        let next = self.values.len();
        format!("%{}", self.values.entry(value).or_insert(next))
    }

    fn label(&mut self, construct: ConstructId) -> String {
        let next = self.constructs.len();
        format!("#{}", self.constructs.entry(construct).or_insert(next))
    }

    fn operand(&mut self, value: Value) -> String {
        let (module, inst) = (self.module, self.module[value]);
        let scalar = inst.ty.component();
        match inst.op {
            Op::None => "_".into(),
            Op::Const => match (scalar, fold::to_float(scalar, inst.imm)) {
                (Scalar::Bool, _) => (inst.imm != 0).to_string(),
                (Scalar::I32, _) => (inst.imm as i32).to_string(),
                (Scalar::U32, _) => format!("{}u", inst.imm),
                (Scalar::F32, number) if number.is_finite() => format!("{:?}", number as f32),
                _ => format!("bits {} {:#x}", scalar.name(), inst.imm),
            },
            Op::Composite => format!("of {}({})", self.ty(inst.ty), self.operands(module.args(value))),
            Op::Zero => format!("zero {}", self.ty(inst.ty)),
            Op::Undef => format!("undef {}", self.ty(inst.ty)),
            Op::Global => self.global(GlobalId(inst.imm as u32)),
            Op::Resources => self.resource(ResourceId(inst.imm as u32)),
            Op::SpecConstant => self.names[&Named::Constant(inst.imm)].clone(),
            _ => self.number(value),
        }
    }

    fn operands(&mut self, values: &[Value]) -> String {
        values.iter().map(|&value| self.operand(value)).collect::<Vec<_>>().join(", ")
    }

    fn definitions(&mut self, values: &[Value]) -> String {
        let each = values.iter().map(|&value| format!("{}: {}", self.number(value), self.ty(self.module.ty(value))));
        each.collect::<Vec<_>>().join(", ")
    }

    fn region(&mut self, region: Region, indent: usize) {
        let module = self.module;
        for &value in &module.lists[region] {
            let (inst, is_construct) = (module[value], !module.regions(value).is_empty());
            let own = [value];
            let defined = match inst.ty {
                _ if is_construct => &module.lists[module.constructs[inst.construct()].results],
                Ty::VOID => &[][..],
                _ => &own,
            };
            let mut line = " ".repeat(indent) + &self.definitions(defined) + mark(!defined.is_empty(), " = ");
            line += &word_for(inst.op);
            match inst.op {
                Op::Var => line += &format!(" {}", as_word(&module.names[inst.imm as usize])),
                Op::Handle => line += &format!(" {}", self.resource(ResourceId(inst.imm as u32))),
                Op::Call => line += &format!(" {}", self.callee(module.callee(value))),
                _ if is_construct || inst.op == Op::Exit => line += &format!(" {}", self.label(inst.construct())),
                Op::Extract | Op::Insert | Op::Field => line += &format!(" {}", inst.imm),
                _ if inst.imm != 0 => line += &format!(" {:#x}", inst.imm),
                _ => {}
            }
            line += &format!("({})", self.operands(module.args(value)));
            line.extend(inst.flags.iter_names().flat_map(|(name, _)| [" ", name]));
            self.text += &line;
            if is_construct {
                self.construct(inst.construct(), indent);
            }
            self.text += "\n";
        }
    }

    fn construct(&mut self, id: ConstructId, indent: usize) {
        let (module, construct) = (self.module, &self.module.constructs[id]);
        if !construct.params.is_empty() {
            let params = self.definitions(&module.lists[construct.params]);
            _ = write!(self.text, " as ({params})");
        }
        if construct.hint != Hint::None {
            _ = write!(self.text, " hint {}", word_for(construct.hint));
        }
        for (index, &region) in (0..).zip(&construct.regions) {
            for case in construct.cases.iter().filter(|case| case.1 == index) {
                _ = write!(self.text, " case {}", case.0);
            }
            self.text += " {\n";
            self.region(region, indent + 2);
            _ = write!(self.text, "{:indent$}}}", "");
        }
    }
}
