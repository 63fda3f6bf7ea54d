//! Declarations as an editor shows them.

use base::Interner;
use ir::fold;

use crate::survey::Item;
use crate::{Mode, Program, Qualifiers, Storage, Type, TypeKind, VariableId};

/// Scalars of a constant that are shown.
const MOST_SCALARS: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Local,
    Parameter,
    Global,
    Constant,
    Field,
    Function,
    Method,
    Struct,
    Enum,
    Type,
    Namespace,
}

pub struct Description {
    pub text: String,
    /// Each is a part of the text.
    pub params: Vec<String>,
}

impl Program {
    pub fn kind_of(&self, item: Item) -> Kind {
        match item {
            Item::Variable(id) => match self.variables[id].storage {
                Storage::Local => Kind::Local,
                Storage::Param(_) => Kind::Parameter,
                _ => Kind::Global,
            },
            Item::Function(id) if self.functions[id].this.is_some() => Kind::Method,
            Item::Intrinsic(_, Some(_)) => Kind::Method,
            Item::Function(_) | Item::Intrinsic(..) => Kind::Function,
            Item::Field(..) | Item::Swizzle(_) => Kind::Field,
            Item::Constant(..) => Kind::Constant,
            Item::Type(ty) if self.types.as_record(ty).is_some() => Kind::Struct,
            Item::Type(ty) if matches!(self.types.kind(ty), TypeKind::Enum(_)) => Kind::Enum,
            Item::Type(_) | Item::BuiltInType | Item::Template => Kind::Type,
            Item::Namespace => Kind::Namespace,
        }
    }

    pub fn describe(&self, item: Item, name: &str, names: &Interner) -> Description {
        let show = |ty| self.types.name(ty, names);
        let callable = |returns: String, params: Vec<String>| Description {
            text: format!("{returns} {name}({})", params.join(", ")),
            params,
        };
        let text = match item {
            Item::Function(id) => {
                let function = &self.functions[id];
                let params = function.params.iter().map(|&param| self.variable_text(param, names));
                return callable(show(function.returns), params.collect());
            }
            Item::Intrinsic(row, owner) => {
                let (returns, params) = row.signature(owner, &show(owner.map_or(Type::VOID, |it| it.element)));
                return callable(returns, params);
            }
            Item::Variable(id) => self.variable_text(id, names),
            Item::Field(record, index) => {
                self.declarator(self.types.records[record].fields[index as usize].ty, name, names)
            }
            Item::Swizzle(ty) => show(ty),
            Item::Constant(ty, bits) => format!("{} {name} = {}", show(ty), self.value_text(ty, &[bits])),
            Item::Type(ty) => match self.kind_of(item) {
                _ if show(ty) != name => format!("typedef {}", self.declarator(ty, name, names)),
                Kind::Struct => format!("struct {name}"),
                Kind::Enum => format!("enum {name}"),
                _ => name.into(),
            },
            Item::BuiltInType => name.into(),
            Item::Template => format!("template {name}"),
            Item::Namespace => format!("namespace {name}"),
        };
        Description { text, params: Vec::new() }
    }

    fn declarator(&self, ty: Type, name: &str, names: &Interner) -> String {
        let (whole, element) = (self.types.name(ty, names), self.types.name(self.types.innermost(ty), names));
        format!(
            "{element} {name}{}",
            whole.rfind('>').map_or(&whole[..], |at| &whole[at..]).trim_start_matches(|it| it != '[')
        )
    }

    fn variable_text(&self, id: VariableId, names: &Interner) -> String {
        let variable = &self.variables[id];
        let storage = match variable.storage {
            Storage::Static => "static ",
            Storage::GroupShared => "groupshared ",
            Storage::Param(Mode::Out) => "out ",
            Storage::Param(Mode::InOut) => "inout ",
            _ => "",
        };
        let constness = if variable.ty.has(Qualifiers::CONST) { "const " } else { "" };
        let value =
            variable.value.as_ref().map_or(String::new(), |it| format!(" = {}", self.value_text(variable.ty, it)));
        format!("{storage}{constness}{}{value}", self.declarator(variable.ty, &names[variable.name], names))
    }

    fn value_text(&self, ty: Type, scalars: &[u64]) -> String {
        let spell = |(leaf, &bits): (Type, &u64)| match leaf.elem().scalar() {
            ir::Scalar::Bool => (bits != 0).to_string(),
            ir::Scalar::F64 => format!("{:?}", f64::from_bits(bits)),
            scalar if scalar.is_float() => format!("{:?}", fold::to_float(scalar, bits) as f32),
            scalar => fold::to_integer(scalar, bits).to_string(),
        };
        let shown: Vec<_> = self.types.leaves(ty).into_iter().zip(scalars).take(MOST_SCALARS).map(spell).collect();
        match &shown[..] {
            [only] => only.clone(),
            _ => format!("{{{}{}}}", shown.join(", "), if scalars.len() > MOST_SCALARS { ", ..." } else { "" }),
        }
    }
}
