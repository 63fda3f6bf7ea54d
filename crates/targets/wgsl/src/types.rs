//! Types, declarations and constants.

use ir::{Scalar, Ty, TypeKind};
use source::{Declared, Expr, Speller, Values, literal};

use crate::Writer;

impl Writer<'_> {
    /// Minimum precision is full precision, since `f16` is a feature that the application must ask for.
    pub(crate) fn scalar_type(&mut self, scalar: Scalar) -> &'static str {
        match scalar {
            Scalar::Bool => return "bool",
            Scalar::I32 | Scalar::MinI16 => return "i32",
            Scalar::U32 | Scalar::MinU16 => return "u32",
            Scalar::F32 | Scalar::MinF16 => return "f32",
            Scalar::F16 => {
                self.directives.insert("enable f16");
                return "f16";
            }
            Scalar::F64 => self.unit.lacks("doubles"),
            Scalar::I64 | Scalar::U64 => self.unit.lacks("64-bit integers"),
            Scalar::I16 | Scalar::U16 => self.unit.lacks("16-bit integers"),
        };
        "error"
    }

    /// What follows `vec3` or `mat4x4`.
    fn suffix(&mut self, scalar: Scalar) -> &'static str {
        match self.scalar_type(scalar) {
            "bool" => "<bool>",
            "f16" => "h",
            name => &name[..1],
        }
    }

    pub(crate) fn type_name(&mut self, ty: Ty) -> String {
        let types = &self.unit.module.types;
        match types.kind(ty) {
            TypeKind::Void => String::new(),
            TypeKind::Scalar(scalar) => self.scalar_type(scalar).into(),
            TypeKind::Vector(_, 5..) => self.unit.lacks("vectors of more than four components").to_string(),
            TypeKind::Vector(scalar, len) => format!("vec{len}{}", self.suffix(scalar)),
            TypeKind::Matrix(scalar, rows, columns) if ty.is_proper_matrix() => {
                format!("mat{rows}x{columns}{}", self.suffix(scalar))
            }
            TypeKind::Array(element, 0) => format!("array<{}>", self.type_name(element)),
            TypeKind::Matrix(_, len, _) | TypeKind::Array(_, len) => {
                format!("array<{}, {len}>", self.type_name(types.member(ty, 0)))
            }
            TypeKind::Struct(_) => self.struct_name(ty),
            TypeKind::Pointer(pointee) => format!("ptr<function, {}>", self.type_name(pointee)),
            TypeKind::Opaque(_) => self.unit.lacks("SPIR-V types").to_string(),
            TypeKind::Object(object) if object.kind == ir::ObjectKind::RayQuery => {
                self.unit.lacks("ray tracing").to_string()
            }
            TypeKind::Object(_) => self.unit.not_implemented("a resource in a variable").to_string(),
        }
    }

    /// The same type of integers, or arrays of them, with each one atomic.
    pub(crate) fn atomic_type(&mut self, ty: Ty) -> String {
        match self.unit.module.types.as_array(ty) {
            Some((element, 0)) => format!("array<{}>", self.atomic_type(element)),
            Some((element, len)) => format!("array<{}, {len}>", self.atomic_type(element)),
            None => format!("atomic<{}>", self.type_name(ty)),
        }
    }

    pub(crate) fn structure(&mut self, name: &str, fields: &[(Ty, &str)]) -> String {
        let fields: String =
            fields.iter().map(|&(ty, name)| format!("    {name}: {},\n", self.type_name(ty))).collect();
        format!("struct {name} {{\n{fields}}}\n\n")
    }

    pub(crate) fn variable(&mut self, Declared { ty, name, initial, is_mutable, .. }: Declared) -> String {
        // The name of the type says whether WGSL has it.
        match (self.type_name(ty), initial) {
            (ty, None) => format!("var {name}: {ty}"),
            (_, Some(initial)) => format!("{} {name} = {initial}", if is_mutable { "var" } else { "let" }),
        }
    }

    pub(crate) fn constructor(&mut self, ty: Ty, members: Vec<Expr>) -> Expr {
        let name = self.type_name(ty);
        self.call(&name, members)
    }

    pub(crate) fn zero_of(&mut self, ty: Ty) -> Expr {
        if ty.is_scalar() { self.literal_of(ty.component(), 0) } else { self.constructor(ty, Vec::new()) }
    }

    pub(crate) fn literal_of(&mut self, scalar: Scalar, bits: u64) -> Expr {
        let number = ir::fold::to_float(scalar, bits) as f32;
        literal(match self.scalar_type(scalar) {
            "bool" => (bits != 0).to_string(),
            "i32" if bits as i32 == i32::MIN => "i32(-2147483648)".into(),
            "i32" => (bits as i32).to_string(),
            "u32" => source::uint_text(bits),
            // A constant expression may not give an infinity or a NaN.
            name if !number.is_finite() => {
                let helper = self.declare("from bits".into(), "from_bits", |_, name| {
                    format!("fn {name}(bits: u32) -> f32 {{\n    return bitcast<f32>(bits);\n}}\n\n")
                });
                let single = format!("{helper}({:#x}u)", number.to_bits());
                if name == "f16" { format!("f16({single})") } else { single }
            }
            "f16" => format!("{number:?}h"),
            // Its shortest digits lie just beyond it.
            _ if number.abs() == f32::MAX => format!("{}0x1.fffffep+127f", if number < 0.0 { "-" } else { "" }),
            _ => format!("{number:?}"),
        })
    }

    pub(crate) fn overridable(&mut self, index: usize) -> Expr {
        let constant = &self.unit.module.spec_constants[index];
        Expr::atom(self.declare(format!("constant {}", constant.id), &constant.name, |w, name| {
            let (ty, default) = (w.type_name(w.unit.module.ty(constant.default)), w.constant(constant.default));
            if constant.id > u16::MAX.into() {
                w.unit.lacks("override with an id past 65535");
            }
            format!("@id({}) override {name}: {ty} = {default};\n", constant.id)
        }))
    }
}
