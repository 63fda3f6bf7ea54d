//! The types of values, and constants.

use std::rc::Rc;

use ir::{ObjectKind, Op, Scalar, Struct, Ty, TypeKind, Types, Value};
use source::{Expr, Scope, letters, list};

use crate::storage::Form;
use crate::versions::Feature;
use crate::{Writer, names};

/// Whether Metal has a matrix for it. Other matrices are vectors, or arrays of rows.
pub fn is_native_matrix(ty: Ty) -> bool {
    ty.is_matrix() && ty.rows() > 1 && ty.columns() > 1 && ty.component().is_float() && ty.component() != Scalar::F64
}

/// The vector or scalar that stands for a matrix of one row or one column; any other type itself.
pub fn flattened(ty: Ty) -> Ty {
    let is_thin = ty.is_matrix() && (ty.rows() == 1 || ty.columns() == 1);
    if is_thin { Ty::vector(ty.component(), ty.rows() * ty.columns()) } else { ty }
}

pub fn is_single_row(ty: Ty) -> bool {
    ty.is_matrix() && ty.rows() == 1
}

/// Metal's `sizeof` of a number or an array of them.
pub fn size_of_value(types: &Types, ty: Ty) -> u64 {
    let (leaf, count) = types.innermost(ty);
    let bytes = match leaf.component() {
        Scalar::Bool => 1,
        Scalar::MinF16 => 2,
        scalar => scalar.bytes(),
    };
    u64::from(bytes * flattened(leaf).columns().next_power_of_two() * flattened(leaf).rows().max(1)) * u64::from(count)
}

impl Writer<'_> {
    pub(crate) fn scalar_name(&mut self, scalar: Scalar) -> &'static str {
        match scalar {
            Scalar::Bool => "bool",
            Scalar::I16 => "short",
            Scalar::U16 => "ushort",
            Scalar::I32 | Scalar::MinI16 => "int",
            Scalar::U32 | Scalar::MinU16 => "uint",
            Scalar::F16 | Scalar::MinF16 => "half",
            Scalar::F32 => "float",
            // A double is held as its bits.
            Scalar::I64 | Scalar::U64 | Scalar::F64 => {
                self.require(Feature::WideIntegers);
                if scalar.is_signed() { "long" } else { "ulong" }
            }
        }
    }

    pub(crate) fn ty(&mut self, ty: Ty) -> String {
        let module = self.module;
        match module.types.kind(flattened(ty)) {
            TypeKind::Void => "void".to_owned(),
            TypeKind::Scalar(scalar) => self.scalar_name(scalar).to_owned(),
            TypeKind::Vector(_, 5..) => self.lacks("vector of more than four components").to_string(),
            TypeKind::Vector(scalar, len) => format!("{}{len}", self.scalar_name(scalar)),
            TypeKind::Matrix(scalar, rows, columns) if is_native_matrix(ty) => {
                format!("{}{rows}x{columns}", self.scalar_name(scalar))
            }
            TypeKind::Matrix(scalar, rows, columns) => format!("array<{}{columns}, {rows}>", self.scalar_name(scalar)),
            TypeKind::Array(element, len) => format!("array<{}, {}>", self.ty(element), len.max(1)),
            TypeKind::Struct(definition) => self.struct_type(ty, definition),
            TypeKind::Opaque(_) => self.lacks("SPIR-V type").to_string(),
            TypeKind::Pointer(pointee) => format!("thread {}&", self.ty(pointee)),
            TypeKind::Object(object) if object.kind == ObjectKind::RayQuery => self.query_type(),
            TypeKind::Object(_) => self.not_implemented("a resource in a variable").to_string(),
        }
    }

    pub(crate) fn field_names(&mut self, ty: Ty) -> Rc<[String]> {
        let fields = self.module.types.as_struct(ty).map_or(&[][..], |definition| &definition.fields);
        let names = self.storage.field_names.entry(ty).or_insert_with(|| {
            let mut scope = Scope::default();
            let wish = |it: &ir::Field| names::field(if it.is_base || it.name.is_empty() { "base" } else { &it.name });
            fields.iter().map(|field| scope.add(wish(field), |_| false)).collect()
        });
        names.clone()
    }

    fn struct_type(&mut self, ty: Ty, definition: &Struct) -> String {
        if let Some(name) = self.storage.struct_names.get(&(ty, Form::Value)) {
            return name.clone();
        }
        let names = self.field_names(ty);
        let fields = definition.fields.iter().zip(&names[..]);
        let fields: String = fields.map(|(field, name)| format!("    {} {name};\n", self.ty(field.ty))).collect();
        let name = self.names.global(&definition.name);
        self.declarations += &format!("struct {name} {{\n{fields}}};\n\n");
        self.storage.struct_names.insert((ty, Form::Value), name.clone());
        name
    }

    /// Member `index` of a value or variable.
    pub(crate) fn member_of(&mut self, whole: &Expr, ty: Ty, index: u32) -> Expr {
        match self.module.types.kind(flattened(ty)) {
            _ if is_single_row(ty) || ty.is_scalar() => whole.clone(),
            TypeKind::Vector(..) => whole.dot(letters(index, 1)),
            TypeKind::Struct(_) => whole.dot(&self.field_names(ty)[index as usize]),
            _ => whole.at(index),
        }
    }

    pub(crate) fn construct(&mut self, ty: Ty, mut members: Vec<Expr>) -> Expr {
        if ty.is_scalar() || is_single_row(ty) {
            return members.swap_remove(0);
        }
        let name = self.ty(ty);
        let has_constructor = flattened(ty).is_vector() || is_native_matrix(ty);
        if has_constructor { Expr::call(&name, members) } else { Expr::atom(format!("{name}{{{}}}", list(members))) }
    }

    pub(crate) fn constant(&mut self, value: Value) -> Expr {
        let (inst, members) = (&self.module[value], self.module.args(value));
        match inst.op {
            Op::Const => self.number(inst.ty.component(), inst.imm),
            Op::Composite => {
                let members = if self.module.splat_of(value).is_some() { &members[..1] } else { members };
                let members = members.iter().map(|&member| self.constant(member)).collect();
                self.construct(inst.ty, members)
            }
            _ => self.zero(inst.ty),
        }
    }

    pub(crate) fn zero(&mut self, ty: Ty) -> Expr {
        match flattened(ty) {
            ty if ty.is_scalar() => self.number(ty.component(), 0),
            ty if ty.is_vector() || is_native_matrix(ty) => Expr::call(&self.ty(ty), [self.number(ty.component(), 0)]),
            ty => Expr::atom(format!("{}{{}}", self.ty(ty))),
        }
    }

    pub(crate) fn number(&mut self, scalar: Scalar, bits: u64) -> Expr {
        self.scalar_name(scalar);
        let text = match scalar {
            Scalar::Bool => (bits != 0).to_string(),
            Scalar::I16 => format!("short({})", bits as i16),
            Scalar::U16 => format!("ushort({bits})"),
            Scalar::I32 | Scalar::MinI16 if bits as i32 == i32::MIN => "INT_MIN".to_owned(),
            Scalar::I32 | Scalar::MinI16 => (bits as i32).to_string(),
            Scalar::U32 | Scalar::MinU16 => source::uint_text(bits),
            Scalar::I64 if bits as i64 == i64::MIN => "LONG_MIN".to_owned(),
            Scalar::I64 => format!("{}l", bits as i64),
            Scalar::U64 => format!("{bits}ul"),
            Scalar::F64 => format!("{bits:#x}ul"),
            Scalar::F16 => half_literal(half::f16::from_bits(bits as u16).to_f32()),
            // Code that is written for 32 bits often starts a minimum or maximum from a huge number.
            Scalar::MinF16 => match f32::from_bits(bits as u32) {
                number if number.is_finite() => {
                    half_literal(number.clamp(half::f16::MIN.to_f32(), half::f16::MAX.to_f32()))
                }
                number => half_literal(number),
            },
            Scalar::F32 => match f32::from_bits(bits as u32) {
                number if number.is_finite() => format!("{number:?}"),
                f32::INFINITY => "INFINITY".to_owned(),
                _ => format!("as_type<float>({bits:#x}u)"),
            },
        };
        source::literal(text)
    }
}

fn half_literal(number: f32) -> String {
    let bits = half::f16::from_f32(number).to_bits();
    if number.is_finite() { format!("{number:?}h") } else { format!("as_type<half>(ushort({bits:#x}))") }
}
