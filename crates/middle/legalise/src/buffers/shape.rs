//! How a value of a declared type is held in the type that a buffer stores.

use std::rc::Rc;

use ir::Ty;

pub struct Shape {
    pub ty: Ty,
    pub form: Form,
    /// As the language lays it out, if it does.
    pub size: u32,
    pub align: u32,
    /// Whether a `Recast` converts it whole.
    pub is_alike: bool,
}

impl Shape {
    pub fn new(ty: Ty, form: Form) -> Shape {
        Shape { ty, form, size: 0, align: 1, is_alike: false }
    }

    pub fn sized(ty: Ty, form: Form, size: u32, align: u32) -> Shape {
        Shape { size, align, ..Shape::new(ty, form) }
    }

    /// Whether it is a matrix by columns, or an array of those. A square one's type does not show it.
    pub fn has_columns(&self) -> bool {
        match &self.form {
            Form::Array(inner) | Form::Wrapped(inner) => inner.has_columns(),
            form => matches!(form, Form::Vectors { are_columns: true, .. }),
        }
    }

    /// Whether a value of the stored type lacks a part, which only a pointer reaches.
    pub fn hides_members(&self) -> bool {
        match &self.form {
            Form::Array(inner) | Form::Wrapped(inner) => inner.hides_members(),
            Form::Struct(members) => members.iter().any(|it| it.offset.is_some() || it.shape.hides_members()),
            _ => false,
        }
    }
}

pub enum Form {
    /// In its own type.
    Same,
    /// A scalar or vector: with another scalar type, as the start of a longer vector, or as an array of scalars.
    Number,
    /// A matrix, as a matrix or an array of its rows or columns.
    Vectors {
        inner: Rc<Shape>,
        are_columns: bool,
    },
    Array(Rc<Shape>),
    Struct(Vec<Member>),
    /// As the first field of a struct.
    Wrapped(Rc<Shape>),
    /// A `vk::BufferPointer`, or the address in it, as a pointer.
    Address,
}

/// The stored fields that hold a field: none if it is empty, or one for each component of a vector out of line.
#[derive(Clone)]
pub struct Member {
    pub fields: std::ops::Range<u32>,
    /// If it has no field because it lies in the padding of another: its bytes from the start of the struct.
    pub offset: Option<u32>,
    pub shape: Rc<Shape>,
}
