//! Types, in each of the forms that memory gives them.

use base::Code;
use ir::{Scalar, Struct, Ty, TypeKind};
use layout::Rule;
use spirv::{Capability, Decoration, Op as Spv, StorageClass};

use crate::{Id, Ids, Writer, assembler};

/// How a type is represented in one kind of memory.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Form {
    #[default]
    Value,
    /// In a stage variable, where bools are uints.
    Interface,
    /// With offsets and strides, and uints for bools. The flag is `row_major`.
    Buffer(Rule, bool),
    /// A row-major matrix in Direct3D's registers, as an array of rows. Unlike a matrix, an array lets the next
    /// member use its last padding.
    Rows,
}

impl Form {
    /// The rule and `row_major`, in a buffer.
    fn layout(self) -> Option<(Rule, bool)> {
        match self {
            Form::Buffer(rule, row_major) => Some((rule, row_major)),
            Form::Rows => Some((Rule::Registers, true)),
            Form::Value | Form::Interface => None,
        }
    }

    pub fn scalar(self, scalar: Scalar) -> Scalar {
        if scalar == Scalar::Bool && self != Form::Value { Scalar::U32 } else { scalar }
    }

    /// The vectors of a matrix that a buffer holds as an array, because no SPIR-V matrix or vector fits.
    pub fn spread(self, ty: Ty) -> Option<layout::Vectors> {
        let (rule, row_major) = self.layout()?;
        rule.vectors(ty, row_major).filter(|_| !is_native_matrix(ty) || self == Form::Rows)
    }

    /// Whether the array that holds a matrix is one of columns, so that a row is in no one place.
    pub fn transposes(self, ty: Ty) -> bool {
        matches!(self, Form::Buffer(_, false)) && self.spread(ty).is_some_and(|vectors| vectors.len > 1)
    }
}

pub fn is_native_matrix(ty: Ty) -> bool {
    ty.is_matrix() && ty.rows() > 1 && ty.columns() > 1 && ty.component().is_float()
}

/// A matrix of one row is that row, so it has no level of its own to index.
pub fn is_single_row(ty: Ty) -> bool {
    ty.is_matrix() && ty.rows() == 1
}

/// The outermost struct of a buffer.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct BlockKey {
    pub contents: Contents,
    pub form: Form,
    pub decoration: Decoration,
    pub is_read_only: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Contents {
    Fields(Ty),
    /// One unbounded array.
    Elements(Ty),
    /// One member that is no struct.
    Single(Ty),
}

impl Writer<'_> {
    #[inline]
    pub(crate) fn ty(&mut self, ty: Ty) -> Id {
        self.stored(ty, Form::Value)
    }

    pub(crate) fn stored(&mut self, ty: Ty, form: Form) -> Id {
        if let Some(&id) = self.types.get(&(ty, form)) {
            return id;
        }
        let id = self.declare_type(ty, form);
        self.types.insert((ty, form), id);
        id
    }

    fn declare_type(&mut self, ty: Ty, form: Form) -> Id {
        let module = self.module;
        match module.types.kind(ty) {
            TypeKind::Void => self.out.type_of(Spv::TypeVoid, &[]),
            TypeKind::Scalar(scalar) => self.scalar_type(form.scalar(scalar)),
            TypeKind::Vector(_, 5..) => self.lacks("a vector of more than four components"),
            TypeKind::Vector(scalar, len) => {
                let component = self.scalar_type(form.scalar(scalar));
                self.out.type_of(Spv::TypeVector, &[component, len])
            }
            TypeKind::Matrix(scalar, rows, columns) => self.matrix_type(ty, form, scalar, rows, columns),
            TypeKind::Array(element, len) => self.array_of(element, len, form),
            TypeKind::Opaque(opaque) => self.opaque_type(opaque, form),
            TypeKind::Struct(_) if let (Form::Buffer(..), Some(&pointee)) = (form, module.spirv.pointers.get(&ty)) => {
                self.physical_pointer(pointee)
            }
            // The form's flag belongs to matrices, and must not split one struct into two types.
            TypeKind::Struct(_) if let Form::Buffer(rule, true) = form => self.stored(ty, Form::Buffer(rule, false)),
            TypeKind::Struct(definition) => {
                let id = self.struct_type(ty, definition, form);
                self.out.name(id, &definition.name);
                id
            }
            TypeKind::Object(_) => {
                self.fail(Code::ResourceChoice, format_args!("this resource does not lead to one global resource"))
            }
            TypeKind::Pointer(pointee) => {
                let pointee = self.stored(pointee, form);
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

    fn matrix_type(&mut self, ty: Ty, form: Form, scalar: Scalar, rows: u32, columns: u32) -> Id {
        if let Some(vectors) = form.spread(ty) {
            let vector = self.stored(Ty::vector(scalar, vectors.len), form);
            return self.array_type(vector, vectors.count, vectors.stride);
        }
        if rows == 1 || columns == 1 {
            return self.stored(Ty::vector(scalar, rows * columns), form);
        }
        let row = self.stored(Ty::vector(scalar, columns), form);
        if scalar.is_float() { self.out.type_of(Spv::TypeMatrix, &[row, rows]) } else { self.array_type(row, rows, 0) }
    }

    fn array_of(&mut self, element: Ty, len: u32, form: Form) -> Id {
        let stride = match form
            .layout()
            .map(|(rule, row_major)| self.layouts.stride(&self.module.types, element, row_major, rule))
        {
            // A stride of zero is invalid, even between empty structs.
            Some(0) => 16,
            stride => stride.unwrap_or(0),
        };
        let element = self.stored(element, form);
        self.array_type(element, len, stride)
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

    /// The form of a field of a struct whose type has been declared.
    pub(crate) fn field_form(&self, ty: Ty, index: u32, field: &ir::Field, form: Form) -> Form {
        match form {
            Form::Buffer(Rule::Registers, _) if self.crowded.contains(&(ty, index)) => Form::Rows,
            Form::Buffer(rule, _) => Form::Buffer(rule, field.row_major),
            _ => form,
        }
    }

    fn struct_type(&mut self, ty: Ty, definition: &Struct, form: Form) -> Id {
        if let Form::Buffer(rule @ Rule::Registers, _) = form {
            let types = &self.module.types;
            let offsets = self.layouts.offsets(types, ty, rule).to_vec();
            for (index, field) in definition.fields.iter().enumerate().filter(|(_, it)| it.row_major) {
                let padded =
                    offsets[index]..offsets[index].saturating_add(self.layouts.stride(types, field.ty, true, rule));
                if is_native_matrix(types.innermost(field.ty).0)
                    && offsets.iter().filter(|&it| padded.contains(it)).count() > 1
                {
                    self.crowded.insert((ty, index as u32));
                }
            }
        }
        let fields = (0..).zip(&definition.fields);
        let members: Ids =
            fields.map(|(index, field)| self.stored(field.ty, self.field_form(ty, index, field, form))).collect();
        self.check_length(members.len());
        let id = self.out.declare(Spv::TypeStruct, None, &members);
        for (index, field) in (0..).zip(&definition.fields) {
            if !field.name.is_empty() {
                self.out.names.push_text(Spv::MemberName, &[id, index], &field.name);
            }
            let offset = match form {
                Form::Buffer(rule, _) => self.layouts.offsets(&self.module.types, ty, rule)[index as usize],
                _ => 0,
            };
            let is_offset =
                |it: &&ir::Decoration| it.decoration == Decoration::Offset as u32 && form.layout().is_some();
            let offset =
                field.decorations.iter().find(is_offset).and_then(|it| it.words.first().copied()).unwrap_or(offset);
            self.describe_member(id, index, field.ty, self.field_form(ty, index, field, form), offset);
            for decoration in field.decorations.iter().filter(|it| !is_offset(it)) {
                self.allow_strings(decoration);
                let op = if decoration.is_string { Spv::MemberDecorateString } else { Spv::MemberDecorate };
                self.out.decorations.push_parts(op as u32, &[id, index, decoration.decoration], &decoration.words);
            }
        }
        id
    }

    fn describe_member(&mut self, id: Id, index: u32, ty: Ty, form: Form, offset: u32) {
        let leaf = self.module.types.innermost(ty).0;
        if let Some((rule, row_major)) = form.layout() {
            self.out.decorate_member(id, index, Decoration::Offset, &[offset]);
            if let Some(vectors) =
                rule.vectors(leaf, row_major).filter(|_| is_native_matrix(leaf) && form != Form::Rows)
            {
                self.out.decorate_member(id, index, Decoration::MatrixStride, &[vectors.stride]);
                self.out.decorate_member(
                    id,
                    index,
                    if row_major { Decoration::ColMajor } else { Decoration::RowMajor },
                    &[],
                );
            }
        }
        if leaf.is_numeric() && leaf.component().is_min_precision() {
            self.out.decorate_member(id, index, Decoration::RelaxedPrecision, &[]);
        }
    }

    pub(crate) fn block_type(&mut self, key: BlockKey, name: String) -> Id {
        let named = (key, name);
        if let Some(&id) = self.blocks.get(&named) {
            return id;
        }
        let module = self.module;
        let (id, members) = match key.contents {
            Contents::Fields(ty) => {
                let definition = module.types.as_struct(ty).expect("only a struct has fields");
                (self.struct_type(ty, definition, key.form), definition.fields.len() as u32)
            }
            Contents::Elements(ty) | Contents::Single(ty) => {
                let is_array = key.contents == Contents::Elements(ty);
                let member = if is_array { self.array_of(ty, 0, key.form) } else { self.stored(ty, key.form) };
                let id = self.out.declare(Spv::TypeStruct, None, &[member]);
                self.describe_member(id, 0, ty, key.form, 0);
                (id, 1)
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

    /// Whether any scalar, vector or matrix in a type passes a test.
    pub(crate) fn any_leaf(&self, ty: Ty, form: Form, test: &impl Fn(Ty, Form) -> bool) -> bool {
        match self.module.types.kind(ty) {
            TypeKind::Array(element, _) => self.any_leaf(element, form, test),
            TypeKind::Struct(definition) => (0..)
                .zip(&definition.fields)
                .any(|(at, it)| self.any_leaf(it.ty, self.field_form(ty, at, it, form), test)),
            _ => ty.is_numeric() && test(ty, form),
        }
    }

    pub(crate) fn holds_16_bits(&self, ty: Ty) -> bool {
        self.any_leaf(ty, Form::Value, &|leaf, _| leaf.component().bits() == 16)
    }

    pub(crate) fn check_length(&mut self, members: usize) {
        if !assembler::fits(members + 2) {
            self.fail(Code::Limit, format_args!("{members} members are more than one SPIR-V instruction can hold"));
        }
    }
}
