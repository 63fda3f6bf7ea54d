//! The LLVM types of values, and of what lies in memory.

use base::HashMap;
use ir::{ObjectKind, Scalar, Ty, TypeKind};

use super::Emitter;
use super::code::{Record, Scalars};
use super::memory::stored;
use bitcode::Type;

#[derive(Default)]
pub struct Structs {
    known: HashMap<Ty, Type>,
    /// Each struct that was made, in order.
    pub made: Vec<(Ty, Type)>,
}

/// The type that LLVM computes a scalar in.
pub fn scalar_type(scalar: Scalar) -> Type {
    match scalar {
        Scalar::Bool => Type::I1,
        Scalar::I16 | Scalar::U16 | Scalar::MinI16 | Scalar::MinU16 => Type::I16,
        Scalar::I32 | Scalar::U32 => Type::I32,
        Scalar::I64 | Scalar::U64 => Type::I64,
        Scalar::F16 | Scalar::MinF16 => Type::F16,
        Scalar::F32 => Type::F32,
        Scalar::F64 => Type::F64,
    }
}

impl Emitter<'_> {
    /// An undefined value for each scalar of a type.
    pub(super) fn undefined(&mut self, ty: Ty) -> Scalars {
        let types = &self.ir.types;
        let leaf = match types.as_object(ty) {
            Some(object) => self.object_type(object),
            None if ty.is_numeric() => scalar_type(ty.component()),
            None => return (0..types.member_count(ty)).flat_map(|at| self.undefined(types.member(ty, at))).collect(),
        };
        Scalars::from_elem(self.c.undef(leaf), types.leaf_count(ty) as usize)
    }

    pub(super) fn object_type(&mut self, object: ir::Object) -> Type {
        match object.kind {
            ObjectKind::RayQuery => Type::I32,
            ObjectKind::LinearMatrix => self.linear_matrix_type(ir::LinearMatrix(object.count)),
            ObjectKind::HitObject => self.c.record(Record::HitObject),
            _ => self.c.record(Record::Handle),
        }
    }

    /// As a function or an operation takes it.
    pub(super) fn passed_type(&mut self, ty: Ty) -> Type {
        match ty {
            Ty::VOID => Type::VOID,
            _ if ty.is_scalar() => scalar_type(ty.component()),
            _ if ty.is_vector() => {
                self.c.module.ty(bitcode::TypeKind::Vector(scalar_type(ty.component()), ty.columns()))
            }
            _ if ty.is_pointer() => {
                let pointee = self.memory_type(ty.pointee());
                self.c.module.pointer(pointee, 0)
            }
            _ => self.memory_type(ty),
        }
    }

    pub(super) fn memory_type(&mut self, ty: Ty) -> Type {
        if let Some(&known) = self.structs.known.get(&ty) {
            return known;
        }
        let scalar = scalar_type(stored(ty.component()));
        let made = match self.ir.types.kind(ty) {
            TypeKind::Struct(definition) => {
                let fields: Vec<Type> = definition.fields.iter().map(|it| self.memory_type(it.ty)).collect();
                let name = crate::resource_types::struct_name(self.ir, ty);
                let made = self.c.module.distinct_structure(&name, &fields);
                self.structs.made.push((ty, made));
                made
            }
            TypeKind::Array(element, len) => {
                let element = self.memory_type(element);
                self.c.module.ty(bitcode::TypeKind::Array(element, len))
            }
            TypeKind::Object(object) => self.object_type(object),
            TypeKind::Vector(_, len) => self.c.module.ty(bitcode::TypeKind::Vector(scalar, len)),
            TypeKind::Matrix(component, rows, columns) => {
                let row = self.c.module.ty(bitcode::TypeKind::Vector(scalar, columns));
                let all = self.c.module.ty(bitcode::TypeKind::Array(row, rows));
                self.c.module.structure(&format!("class.matrix.{}.{rows}.{columns}", component.name()), &[all])
            }
            _ => scalar,
        };
        *self.structs.known.entry(ty).or_insert(made)
    }
}
