//! The types of values, and constants.

use ir::{ObjectKind, Scalar, Ty, TypeKind};
use layout::is_metal_matrix;
use source::{Declared, Expr, Speller, Values, list};
use validate::metal::Feature;

use crate::Writer;

impl Writer<'_> {
    pub(crate) fn name_of_scalar(&mut self, scalar: Scalar) -> &'static str {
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

    pub(crate) fn type_name(&mut self, ty: Ty) -> String {
        let module = self.module;
        match module.types.kind(ty) {
            TypeKind::Void => "void".to_owned(),
            TypeKind::Scalar(scalar) => self.scalar_name(scalar).to_owned(),
            TypeKind::Vector(_, 5..) => self.unit.lacks("vector of more than four components").to_string(),
            TypeKind::Vector(scalar, len) => format!("{}{len}", self.scalar_name(scalar)),
            TypeKind::Matrix(scalar, rows, columns) if is_metal_matrix(ty) => {
                format!("{}{rows}x{columns}", self.scalar_name(scalar))
            }
            TypeKind::Matrix(_, rows, _) => format!("array<{}, {rows}>", self.ty(module.types.member(ty, 0))),
            TypeKind::Array(scalar, len) if module.types.stride(ty) > 0 => format!("packed_{}{len}", self.ty(scalar)),
            TypeKind::Array(element, len) => format!("array<{}, {}>", self.ty(element), len.max(1)),
            TypeKind::Struct(_) => self.struct_name(ty),
            TypeKind::Opaque(_) => self.unit.lacks("SPIR-V type").to_string(),
            TypeKind::Pointer(pointee) => format!("thread {}&", self.ty(pointee)),
            TypeKind::Object(object) if object.kind == ObjectKind::RayQuery => self.query_type(),
            TypeKind::Object(_) => self.unit.not_implemented("a resource in a variable").to_string(),
        }
    }

    pub(crate) fn struct_declaration(&mut self, name: &str, fields: &[(Ty, &str)]) -> String {
        let fields: String = fields.iter().map(|&(ty, name)| format!("    {} {name};\n", self.ty(ty))).collect();
        format!("struct {name} {{\n{fields}}};\n\n")
    }

    pub(crate) fn variable(&mut self, Declared { ty, name, initial, .. }: Declared) -> String {
        format!("{} {name}{}", self.ty(ty), initial.map(|initial| format!(" = {initial}")).unwrap_or_default())
    }

    pub(crate) fn constructor(&mut self, ty: Ty, mut members: Vec<Expr>) -> Expr {
        match self.ty(ty) {
            _ if ty.is_scalar() => members.swap_remove(0),
            name if ty.is_vector() || is_metal_matrix(ty) => Expr::call(&name, members),
            name => Expr::atom(format!("{name}{{{}}}", list(members))),
        }
    }

    pub(crate) fn zero_of(&mut self, ty: Ty) -> Expr {
        let has_constructor = ty.is_scalar() || ty.is_vector() || is_metal_matrix(ty);
        let members = has_constructor.then(|| self.number(ty.component(), 0)).into_iter().collect();
        self.construct(ty, members)
    }

    pub(crate) fn literal_of(&mut self, scalar: Scalar, bits: u64) -> Expr {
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
