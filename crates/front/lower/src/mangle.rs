//! The symbols of a library's functions and variables. DXC spells them as Microsoft's C++ compiler does.

use base::Interner;
use ir::{ObjectKind, Stage};
use sema::{Arg, Elem, FunctionId, Mode, Program, Qualifiers, Type, TypeKind, VariableId};

use crate::Lowerer;

struct Mangler<'a> {
    program: &'a Program,
    names: &'a Interner,
    text: String,
    /// The first ten names and parameter types are written as a digit when they come again.
    seen_names: Vec<String>,
    seen_params: Vec<(Type, bool)>,
}

impl Lowerer<'_> {
    pub fn mangled(&self, id: FunctionId) -> String {
        let function = &self.program.functions[id];
        let mut mangler = Mangler::new(self.program, self.names);
        mangler.text.push_str("\u{1}?");
        mangler.name(&self.names[function.name], &function.args);
        function.path.iter().for_each(|&outer| mangler.name(&self.names[outer], &[]));
        mangler.text.push_str(if function.this.is_some() { "@QAA" } else { "@YA" });
        mangler.text.push_str(match self.program.types.kind(function.returns) {
            TypeKind::Array(..) => "$$B",
            _ if function.returns.is_scalar() || function.returns.bare() == Type::VOID => "",
            _ => "?A",
        });
        mangler.ty(function.returns, false);
        function
            .params
            .iter()
            .for_each(|&param| mangler.param(self.program.variables[param].ty, self.mode(param) != Mode::In));
        mangler.text + if function.params.is_empty() { "XZ" } else { "@Z" }
    }

    /// `None` outside a library.
    pub fn variable_symbol(&self, id: VariableId) -> Option<String> {
        let variable = Some(&self.program.variables[id]).filter(|_| self.options.profile.stage == Stage::Library)?;
        let mut mangler = Mangler::new(self.program, self.names);
        mangler.text.push_str("\u{1}?");
        [variable.name].iter().chain(&variable.path).for_each(|&name| mangler.name(&self.names[name], &[]));
        let element = self.program.types.as_array(variable.ty).map(|it| it.0);
        mangler.text.push_str(if element.is_some() { "@3PA" } else { "@3" });
        mangler.ty(element.unwrap_or(variable.ty).bare(), false);
        Some(mangler.text + "A")
    }

    /// The name of its type in LLVM. `None` outside a library.
    pub fn struct_symbol(&self, record: &sema::Record) -> Option<String> {
        let names = record.path.iter().rev().chain([&record.name]).map(|&name| &self.names[name]);
        let tag = if record.is_class { "class" } else { "struct" };
        let is_wanted = self.options.profile.stage == Stage::Library && !self.names[record.name].is_empty();
        is_wanted.then(|| format!("{tag}.{}", Vec::from_iter(names).join("::")))
    }
}

impl<'a> Mangler<'a> {
    fn new(program: &'a Program, names: &'a Interner) -> Self {
        Self { program, names, text: String::new(), seen_names: Vec::new(), seen_params: Vec::new() }
    }

    fn name(&mut self, name: &str, args: &[Arg]) {
        let mut spelled = name.to_owned();
        if !args.is_empty() {
            let mut inner = Mangler::new(self.program, self.names);
            inner.text.push_str("?$");
            inner.name(name, &[]);
            for &arg in args {
                match arg {
                    Arg::Type(ty) => inner.ty(ty, false),
                    Arg::Value(value) => inner.text += &format!("$0{}", number(value)),
                    Arg::Template(_) => {}
                }
            }
            spelled = inner.text;
        }
        match self.seen_names.iter().position(|seen| *seen == spelled) {
            Some(index @ ..10) => self.text += &index.to_string(),
            _ => {
                self.text += &format!("{spelled}@");
                self.seen_names.push(spelled);
            }
        }
    }

    fn param(&mut self, ty: Type, is_output: bool) {
        let key = (ty.bare(), is_output);
        if let Some(index @ ..10) = self.seen_params.iter().position(|&seen| seen == key) {
            return self.text += &index.to_string();
        }
        let start = self.text.len();
        let is_aggregate =
            matches!(self.program.types.kind(ty), TypeKind::Record(_) | TypeKind::Array(..) | TypeKind::Object(_));
        if is_output && !is_aggregate {
            self.text.push_str("AIA");
        }
        self.ty(ty, is_output);
        if self.text.len() > start + 1 {
            self.seen_params.push(key);
        }
    }

    fn tagged(&mut self, tag: &str, name: &str, args: &[Arg]) {
        self.text.push_str(tag);
        self.name(name, args);
        self.text.push('@');
    }

    fn ty(&mut self, ty: Type, is_output: bool) {
        let types = &self.program.types;
        let (element, size) = (Arg::Type(Type::scalar(ty.elem())), |size: u32| Arg::Value(size.into()));
        match types.kind(ty) {
            TypeKind::Numeric if ty.is_matrix() => {
                self.tagged("V", "matrix", &[element, size(ty.rows()), size(ty.columns())])
            }
            TypeKind::Numeric if ty.is_vector() => self.tagged("V", "vector", &[element, size(ty.columns())]),
            TypeKind::Numeric => self.text.push_str(scalar(ty.elem())),
            TypeKind::Array(..) => {
                let levels = std::iter::successors(types.as_array(ty), |&(element, _)| types.as_array(element));
                let lengths: Vec<_> = levels.map(|(_, len)| number(len.into())).collect();
                self.text += &format!("Y{}{}", number(lengths.len() as i64), lengths.concat());
                if ty.has(Qualifiers::CONST) {
                    self.text.push_str("$$CB");
                } else if is_output {
                    self.text.push_str("$$CA");
                }
                self.ty(types.innermost(ty), false);
            }
            TypeKind::Record(id) => {
                self.text.push(if types.records[id].is_class { 'V' } else { 'U' });
                self.name(&self.names[types.records[id].name], &types.records[id].args);
                types.records[id].path.iter().for_each(|&outer| self.name(&self.names[outer], &[]));
                self.text.push('@');
            }
            TypeKind::Object(object) if object.is_hit_object() => {
                self.text.push('U');
                ["HitObject", "dx"].into_iter().for_each(|name| self.name(name, &[]));
                self.text.push('@');
            }
            TypeKind::Enum(id) => self.tagged("W4", &self.names[types.enums[id].name], &[]),
            TypeKind::Object(object) => {
                let has_count = object.is_patch() || object.dim().is_some_and(ir::Dim::is_multisampled);
                let args = match object.kind() {
                    Some(ObjectKind::RayQuery) => vec![size(object.count & 0xffff), size(object.count >> 16)],
                    _ if object.element == Type::VOID => Vec::new(),
                    _ => [Arg::Type(object.element)].into_iter().chain(has_count.then(|| size(object.count))).collect(),
                };
                self.tagged(
                    if args.is_empty() || object.node().is_some() { "U" } else { "V" },
                    &object.class.name(),
                    &args,
                );
            }
            _ => self.text.push('X'),
        }
    }
}

fn scalar(elem: Elem) -> &'static str {
    match elem {
        Elem::Bool => "_N",
        Elem::I16 => "F",
        Elem::U16 => "G",
        Elem::I32 | Elem::LiteralInt => "H",
        Elem::U32 => "I",
        Elem::I64 => "_J",
        Elem::U64 => "_K",
        Elem::F32 | Elem::LiteralFloat => "M",
        Elem::F64 => "N",
        Elem::F16 => "$f16@",
        Elem::Half | Elem::MediumHalf => "$halff@",
        Elem::Min10Float => "$min10f@",
        Elem::Min16Float => "$min16f@",
        Elem::Min12Int => "$min12i@",
        Elem::Min16Int => "$min16i@",
        Elem::Min16Uint => "$min16ui@",
        Elem::PackedI8 => "$i8_4pk@",
        Elem::PackedU8 => "$ui8_4pk@",
    }
}

/// 1 to 10 are one digit; the rest are hexadecimal in the letters A to P.
fn number(value: i64) -> String {
    let (sign, size) = (if value < 0 { "?" } else { "" }, value.unsigned_abs());
    if (1..=10).contains(&size) {
        return format!("{sign}{}", size - 1);
    }
    let letters = format!("{size:x}")
        .chars()
        .filter_map(|digit| char::from_u32('A' as u32 + digit.to_digit(16)?))
        .collect::<String>();
    format!("{sign}{letters}@")
}
