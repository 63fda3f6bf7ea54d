//! The text form, for people and for the tests of passes. `docs/ir.md` has its grammar.

mod parse;
mod print;

use crate::{Module, Ty, TypeKind};

impl Module {
    /// Close to HLSL's spelling.
    pub fn type_name(&self, ty: Ty) -> String {
        match self.types.kind(ty) {
            TypeKind::Void => "void".into(),
            TypeKind::Scalar(scalar) => scalar.name().into(),
            TypeKind::Vector(scalar, len) => format!("{}{len}", scalar.name()),
            TypeKind::Matrix(scalar, rows, columns) => format!("{}{rows}x{columns}", scalar.name()),
            TypeKind::Array(element, len) => format!("[{len}]{}", self.type_name(element)),
            TypeKind::Struct(definition) => definition.name.clone(),
            TypeKind::Object(it) => format!("{:?}<{:?}, {}>", it.kind, it.access, self.type_name(it.element)),
            TypeKind::Opaque(it) => format!("opaque{}", it.index),
            TypeKind::Pointer(pointee) => format!("*{}", self.type_name(pointee)),
        }
    }
}

/// Whether a character can stand inside a word.
fn is_word(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || "_.$@%#-+".contains(letter)
}

/// A variant as one word: `Texture(D2)` is `Texture.D2`.
fn word_for(variant: impl std::fmt::Debug) -> String {
    format!("{variant:?}").replace('(', ".").replace(')', "")
}
