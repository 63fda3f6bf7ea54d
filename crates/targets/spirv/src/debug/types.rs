//! Types for a debugger. Their shapes are those of the SPIR-V types that hold the values.

use base::Span;
use ir::{Scalar, Struct, Ty, TypeKind};
use layout::Rule;

use super::scopes::{Note, PUBLIC};
use crate::{Id, Ids, Writer};

const STRUCTURE: u32 = 1;

fn encoding(scalar: Scalar) -> u32 {
    match scalar {
        Scalar::Bool => 2,
        _ if scalar.is_float() => 3,
        _ if scalar.is_signed() => 4,
        _ => 6,
    }
}

impl Writer<'_> {
    pub(super) fn described(&mut self, ty: Ty) -> Id {
        if let Some(&known) = self.scopes.types.get(&ty) {
            return known;
        }
        let module = self.module;
        let several = |w: &mut Self, note, member, count| {
            let operands = [w.described(member), w.uint(count)];
            w.note(note, &operands)
        };
        let made = match module.types.kind(ty) {
            TypeKind::Scalar(scalar) => {
                let [bits, encoding, flags] = [scalar.bits(), encoding(scalar), 0].map(|it| self.uint(it));
                let name = self.string(scalar.name());
                self.note(Note::TypeBasic, &[name, bits, encoding, flags])
            }
            TypeKind::Vector(scalar, len @ ..=4) => several(self, Note::TypeVector, Ty::scalar(scalar), len),
            TypeKind::Matrix(scalar, 1, len) | TypeKind::Matrix(scalar, len, 1) => {
                self.described(Ty::vector(scalar, len))
            }
            TypeKind::Matrix(_, rows, _) if ty.is_proper_matrix() => {
                let operands =
                    [self.described(module.types.member(ty, 0)), self.uint(rows), self.scalar(Scalar::Bool, 1)];
                self.note(Note::TypeMatrix, &operands)
            }
            TypeKind::Vector(_, len) | TypeKind::Matrix(_, len, _) | TypeKind::Array(_, len) => {
                several(self, Note::TypeArray, module.types.member(ty, 0), len.max(1))
            }
            TypeKind::Struct(definition) => self.described_struct(ty, definition),
            // By DXC's convention, a name that starts with `@` is of an opaque type.
            TypeKind::Object(object) => self.composite_type(&format!("@{}", object.name()), None, &[]),
            _ => self.composite_type("@opaque", None, &[]),
        };
        *self.scopes.types.entry(ty).or_insert(made)
    }

    fn bits_of(&mut self, ty: Ty) -> Id {
        let bytes = self.layouts.of(&self.module.types, ty, true, Rule::Scalar).size;
        self.uint(bytes.saturating_mul(8))
    }

    fn described_struct(&mut self, ty: Ty, definition: &Struct) -> Id {
        let offsets = self.layouts.offsets(&self.module.types, ty, Rule::Scalar).to_vec();
        let mut members = Ids::new();
        for (field, offset) in definition.fields.iter().zip(offsets) {
            let (name, described, size) = (self.string(&field.name), self.described(field.ty), self.bits_of(field.ty));
            let [file, line, column] = self.position(field.span);
            let [offset, flags] = [offset.saturating_mul(8), PUBLIC].map(|it| self.uint(it));
            members.push(self.note(Note::TypeMember, &[name, described, file, line, column, offset, size, flags]));
        }
        self.check_length(members.len() + 11);
        let (size, span) = (self.bits_of(ty), definition.fields.first().map_or(Span::NONE, |it| it.span));
        self.composite_type(&definition.name, Some((size, span)), &members)
    }

    fn composite_type(&mut self, name: &str, defined: Option<(Id, Span)>, members: &[Id]) -> Id {
        let (size, span) = defined.unwrap_or_else(|| (self.note(Note::None, &[]), Span::NONE));
        let (name, [file, line, column]) = (self.string(name), self.position(span));
        let head = [name, self.uint(STRUCTURE), file, line, column, self.unit(), name, size, self.uint(PUBLIC)];
        self.note(Note::TypeComposite, &[&head, members].concat())
    }
}
