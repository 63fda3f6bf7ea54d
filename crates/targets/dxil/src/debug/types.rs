//! Types for a debugger. Vectors and matrices are the templates that PIX and RenderDoc know from DXC.

use ir::{Scalar, Ty, TypeKind};
use layout::Rule;

use super::Describer;
use bitcode::Type;
use bitcode::codes::code;
use bitcode::debug::Record;

/// DWARF's numbers.
mod tag {
    pub const ARRAY: u64 = 0x01;
    pub const CLASS: u64 = 0x02;
    pub const MEMBER: u64 = 0x0d;
    pub const STRUCT: u64 = 0x13;
    pub const TYPEDEF: u64 = 0x16;
    pub const BASIC: u64 = 0x24;
    pub const TEMPLATE_VALUE: u64 = 0x30;
}

const PUBLIC: u64 = 3;

fn encoding(scalar: Scalar) -> u64 {
    match scalar {
        Scalar::Bool => 2,
        _ if scalar.is_float() => 4,
        _ if scalar.is_signed() => 5,
        _ => 7,
    }
}

impl Describer<'_> {
    pub(super) fn bits(&mut self, ty: Ty) -> u64 {
        8 * u64::from(self.layouts.of(&self.ir.types, ty, true, Rule::Scalar).size)
    }

    fn offset(&mut self, ty: Ty, member: u32) -> u64 {
        let types = &self.ir.types;
        match types.as_struct(ty) {
            Some(_) => 8 * u64::from(self.layouts.offsets(types, ty, Rule::Scalar)[member as usize]),
            None => self.bits(types.member(ty, 0)) * u64::from(member),
        }
    }

    /// The offset and width of one of a type's scalars.
    pub(super) fn piece(&mut self, ty: Ty, scalar: u64) -> (u64, u64) {
        let (types, mut offset, mut leaf) = (&self.ir.types, 0, ty);
        for (whole, index) in types.steps_to(ty, scalar) {
            (offset, leaf) = (offset + self.offset(whole, index), types.member(whole, index));
        }
        (offset, self.bits(leaf))
    }

    pub(super) fn ty(&mut self, ty: Ty) -> u64 {
        if let Some(&known) = self.types.get(&ty) {
            return known;
        }
        let made = match self.ir.types.kind(ty) {
            TypeKind::Void | TypeKind::Pointer(_) | TypeKind::Opaque(_) => 0,
            TypeKind::Scalar(scalar) => {
                let (name, bits) = (self.text(scalar.name()), scalar.bits().into());
                self.node(code::BASIC_TYPE, &[tag::BASIC, name, bits, bits, encoding(scalar)])
            }
            TypeKind::Vector(..) | TypeKind::Matrix(..) => self.template(ty),
            TypeKind::Array(element, len) => {
                let (element, range) = (self.ty(element), self.node(code::SUBRANGE, &[len.into(), 0]));
                self.composite(tag::ARRAY, "", ty, element, &[range], 0)
            }
            TypeKind::Struct(definition) => {
                let member = |(at, field): (u32, &ir::Field)| {
                    let offset = self.offset(ty, at);
                    self.member(&field.name, field.ty, offset)
                };
                let members: Vec<u64> = (0..).zip(&definition.fields).map(member).collect();
                self.composite(tag::STRUCT, &definition.name, ty, 0, &members, 0)
            }
            TypeKind::Object(_) => self.composite(tag::CLASS, &self.ir.type_name(ty), ty, 0, &[], 0),
        };
        *self.types.entry(ty).or_insert(made)
    }

    fn template(&mut self, ty: Ty) -> u64 {
        let (scalar, rows, columns) = (Ty::scalar(ty.component()), ty.rows(), ty.columns());
        let member = |at: u32| {
            let name = match rows {
                0 if columns <= 4 => "xyzw"[at as usize..][..1].to_owned(),
                0 => format!("c{at}"),
                _ => format!("_{}{}", at / columns + 1, at % columns + 1),
            };
            self.member(&name, scalar, (at * ty.component().bits()).into())
        };
        let members: Vec<u64> = (0..rows.max(1) * columns).map(member).collect();
        let (name, sizes): (_, &[_]) = match rows {
            0 => (format!("vector<{}, {columns}>", ty.component().name()), &[("element_count", columns)]),
            _ => (
                format!("matrix<{}, {rows}, {columns}>", ty.component().name()),
                &[("row_count", rows), ("col_count", columns)],
            ),
        };
        let (element, int) = ([self.text("element"), self.ty(scalar)], self.ty(Ty::INT));
        let mut parameters = vec![self.node(code::TEMPLATE_TYPE, &element)];
        for &(name, size) in sizes {
            let (name, size) = (self.text(name), self.out.add(Record::Value(self.code.bits(Type::I32, size.into()))));
            parameters.push(self.node(code::TEMPLATE_VALUE, &[tag::TEMPLATE_VALUE, name, int, size]));
        }
        let parameters = self.list(&parameters);
        let (class, name) =
            (self.composite(tag::CLASS, &name, ty, 0, &members, parameters), self.text(&self.ir.type_name(ty)));
        self.node(code::DERIVED_TYPE, &[tag::TYPEDEF, name, self.main_file, 0, 0, class, 0, 0, 0, 0, 0])
    }

    fn member(&mut self, name: &str, ty: Ty, offset: u64) -> u64 {
        let alignment = 8 * u64::from(self.layouts.of(&self.ir.types, ty, true, Rule::Scalar).align);
        let (name, file) = (self.text(name), self.main_file);
        let fields = [tag::MEMBER, name, file, 0, 0, self.ty(ty), self.bits(ty), alignment, offset, PUBLIC, 0];
        self.node(code::DERIVED_TYPE, &fields)
    }

    fn composite(&mut self, tag: u64, name: &str, ty: Ty, element: u64, items: &[u64], parameters: u64) -> u64 {
        let (name, alignment) = (
            if name.is_empty() { 0 } else { self.text(name) },
            8 * u64::from(self.layouts.of(&self.ir.types, ty, true, Rule::Scalar).align),
        );
        let file = if tag == tag::ARRAY { 0 } else { self.main_file };
        let fields =
            [tag, name, file, 0, 0, element, self.bits(ty), alignment, 0, 0, self.list(items), 0, 0, parameters, 0];
        self.node(code::COMPOSITE_TYPE, &fields)
    }
}
