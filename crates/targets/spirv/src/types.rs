//! Types. The legaliser has made those that lie in buffers, and says where their members are.

use base::Code;
use ir::{Scalar, Struct, Ty, TypeKind};
use legalise::explicit::Placement;
use spirv::{Capability, Decoration, Op as Spv, StorageClass};

use crate::{Id, Ids, Writer, assembler};

/// A matrix of one row is that row, so it has no level of its own to index.
pub fn is_single_row(ty: Ty) -> bool {
    ty.is_matrix() && ty.rows() == 1
}

/// The outermost struct of a buffer.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct BlockKey {
    pub contents: Contents,
    pub decoration: Decoration,
    pub is_read_only: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Contents {
    /// A struct's fields, or else one member of this type.
    Stored(Ty),
    /// An unbounded array.
    Words(Scalar),
}

impl<'a> Writer<'a> {
    #[inline]
    pub(crate) fn ty(&mut self, ty: Ty) -> Id {
        self.types.get(&ty).copied().unwrap_or_else(|| {
            let id = self.declare_type(ty);
            self.types.insert(ty, id);
            id
        })
    }

    fn declare_type(&mut self, ty: Ty) -> Id {
        let types = &self.module.types;
        match types.kind(ty) {
            TypeKind::Void => self.out.type_of(Spv::TypeVoid, &[]),
            TypeKind::Scalar(scalar) => self.scalar_type(scalar),
            TypeKind::Vector(_, 5..) => self.lacks("a vector of more than four components"),
            TypeKind::Matrix(scalar, rows, columns) if rows == 1 || columns == 1 => {
                self.ty(Ty::vector(scalar, rows * columns))
            }
            TypeKind::Vector(_, len) | TypeKind::Matrix(_, len, _) | TypeKind::Array(_, len) => {
                let member = self.ty(types.member(ty, 0));
                match () {
                    _ if ty.is_vector() => self.out.type_of(Spv::TypeVector, &[member, len]),
                    _ if ty.is_proper_matrix() => self.out.type_of(Spv::TypeMatrix, &[member, len]),
                    _ => self.array_type(member, len, types.stride(ty)),
                }
            }
            TypeKind::Opaque(opaque) => self.opaque_type(opaque),
            TypeKind::Struct(_) if let Some(&pointee) = self.stored.pointees.get(&ty) => self.physical_pointer(pointee),
            TypeKind::Struct(definition) => {
                let id = self.struct_type(ty, definition);
                self.out.name(id, &definition.name);
                id
            }
            TypeKind::Object(_) => {
                self.fail(Code::ResourceChoice, format_args!("this resource does not lead to one global resource"))
            }
            TypeKind::Pointer(pointee) => {
                let pointee = self.ty(pointee);
                self.pointer_type(StorageClass::Function, pointee)
            }
        }
    }

    fn scalar_type(&mut self, scalar: Scalar) -> Id {
        match scalar {
            Scalar::I16 | Scalar::U16 => self.require(Capability::Int16),
            Scalar::I64 | Scalar::U64 => self.require(Capability::Int64),
            Scalar::F16 => self.require(Capability::Float16),
            Scalar::F64 => self.require(Capability::Float64),
            _ => {}
        }
        match scalar {
            Scalar::Bool => self.out.type_of(Spv::TypeBool, &[]),
            _ if scalar.is_float() => self.out.type_of(Spv::TypeFloat, &[scalar.bits()]),
            _ => self.out.type_of(Spv::TypeInt, &[scalar.bits(), scalar.is_signed().into()]),
        }
    }

    /// A length of 0 is unbounded, and a stride of 0 is none.
    pub(crate) fn array_type(&mut self, element: Id, len: u32, stride: u32) -> Id {
        let (id, is_new) = if len == 0 {
            self.out.intern_tagged(Spv::TypeRuntimeArray, None, &[element], stride)
        } else {
            let len = self.uint(len);
            self.out.intern_tagged(Spv::TypeArray, None, &[element, len], stride)
        };
        if is_new && stride != 0 {
            self.out.decorate(id, Decoration::ArrayStride, &[stride]);
        }
        id
    }

    pub(crate) fn pointer_type(&mut self, class: StorageClass, pointee: Id) -> Id {
        self.out.type_of(Spv::TypePointer, &[class as u32, pointee])
    }

    fn struct_type(&mut self, ty: Ty, definition: &Struct) -> Id {
        let members: Ids = definition.fields.iter().map(|field| self.ty(field.ty)).collect();
        self.check_length(members.len());
        let id = self.out.declare(Spv::TypeStruct, None, &members);
        for (index, field) in (0..).zip(&definition.fields) {
            if !field.name.is_empty() {
                self.out.names.push_text(Spv::MemberName, &[id, index], &field.name);
            }
            let placement = self.stored.members.get(&ty).map(|all| all[index as usize]);
            let is_offset = |it: &&ir::Decoration| it.decoration == Decoration::Offset as u32 && placement.is_some();
            if let Some(Placement { offset, matrix_stride }) = placement {
                let own = field.decorations.iter().find(is_offset).and_then(|it| it.words.first().copied());
                self.out.decorate_member(id, index, Decoration::Offset, &[own.unwrap_or(offset)]);
                if let Some(stride) = matrix_stride {
                    self.out.decorate_member(id, index, Decoration::MatrixStride, &[stride]);
                    let order = if field.row_major { Decoration::ColMajor } else { Decoration::RowMajor };
                    self.out.decorate_member(id, index, order, &[]);
                }
            }
            self.relax_member(id, index, field.ty);
            for decoration in field.decorations.iter().filter(|it| !is_offset(it)) {
                self.allow_strings(decoration);
                let op = if decoration.is_string { Spv::MemberDecorateString } else { Spv::MemberDecorate };
                self.out.decorations.push_parts(op as u32, &[id, index, decoration.decoration], &decoration.words);
            }
        }
        id
    }

    fn relax_member(&mut self, id: Id, index: u32, ty: Ty) {
        let leaf = self.module.types.innermost(ty).0;
        if leaf.is_numeric() && leaf.component().is_min_precision() {
            self.out.decorate_member(id, index, Decoration::RelaxedPrecision, &[]);
        }
    }

    pub(crate) fn block_type(&mut self, key: BlockKey, name: String) -> Id {
        let named = (key, name);
        if let Some(&id) = self.blocks.get(&named) {
            return id;
        }
        let (id, members) = match key.contents {
            Contents::Stored(ty) if let Some(definition) = self.block_fields(ty) => {
                (self.struct_type(ty, definition), definition.fields.len() as u32)
            }
            Contents::Stored(ty) => {
                let member = self.ty(ty);
                let id = self.struct_around(member);
                self.relax_member(id, 0, ty);
                (id, 1)
            }
            Contents::Words(scalar) => {
                let word = self.ty(Ty::scalar(scalar));
                let words = self.array_type(word, 0, scalar.bytes());
                (self.struct_around(words), 1)
            }
        };
        if key.is_read_only {
            (0..members).for_each(|member| self.out.decorate_member(id, member, Decoration::NonWritable, &[]));
        }
        self.out.decorate(id, key.decoration, &[]);
        self.out.name(id, &named.1);
        self.blocks.insert(named, id);
        id
    }

    /// The struct that a stored type is, unless a block needs one around it.
    pub(crate) fn block_fields(&self, stored: Ty) -> Option<&'a Struct> {
        self.module.types.as_struct(stored).filter(|_| self.stored.members.contains_key(&stored))
    }

    fn struct_around(&mut self, member: Id) -> Id {
        let id = self.out.declare(Spv::TypeStruct, None, &[member]);
        self.out.decorate_member(id, 0, Decoration::Offset, &[0]);
        id
    }

    /// Whether a type holds a scalar of so many bits.
    pub(crate) fn holds_bits(&self, ty: Ty, bits: u32) -> bool {
        let leaf = self.module.types.innermost(ty).0;
        match self.module.types.as_struct(leaf) {
            Some(definition) => definition.fields.iter().any(|field| self.holds_bits(field.ty, bits)),
            None => leaf.is_numeric() && leaf.component().bits() == bits,
        }
    }

    pub(crate) fn check_length(&mut self, members: usize) {
        if !assembler::fits(members + 2) {
            self.fail(Code::Limit, format_args!("{members} members are more than one SPIR-V instruction can hold"));
        }
    }
}
