//! Types, declarations and constants.

use ir::{Scalar, Ty, TypeKind};
use source::{Declared, Expr, Values, literal};

use crate::Writer;
use crate::versions::Feature;

/// The one field of a struct that holds an inner array.
pub const WRAPPED: &str = "items";

/// Whether it is `mediump`. No common version has true 16-bit types.
pub fn is_medium(scalar: Scalar) -> bool {
    scalar.is_min_precision() || scalar == Scalar::F16
}

impl Writer<'_> {
    /// A scalar's name, and the letters before `vec`.
    pub(crate) fn scalar_names(&mut self, scalar: Scalar) -> (&'static str, &'static str) {
        let (feature, names) = match scalar {
            Scalar::Bool => return ("bool", "b"),
            Scalar::I32 | Scalar::MinI16 => return ("int", "i"),
            Scalar::F32 | Scalar::F16 | Scalar::MinF16 => return ("float", ""),
            Scalar::U32 | Scalar::MinU16 => (Feature::Integers, ("uint", "u")),
            Scalar::F64 => (Feature::Doubles, ("double", "d")),
            Scalar::I64 => (Feature::WideIntegers, ("int64_t", "i64")),
            Scalar::U64 => (Feature::WideIntegers, ("uint64_t", "u64")),
            Scalar::I16 | Scalar::U16 => {
                self.unit.lacks("16-bit integers");
                return ("int16_t", "i16");
            }
        };
        self.require(feature);
        names
    }

    /// The element and length of an array, or of a matrix that GLSL lacks and so is an array of its rows.
    fn as_array(&self, ty: Ty) -> Option<(Ty, u32)> {
        let types = &self.unit.module.types;
        types.as_array(ty).or((ty.is_matrix() && !ty.is_proper_matrix()).then(|| (types.member(ty, 0), ty.rows())))
    }

    /// Whether the elements are arrays, each of which needs a struct around it in this version.
    pub(crate) fn wraps_elements(&self, ty: Ty) -> bool {
        !self.has(Feature::NestedArrays) && self.as_array(ty).is_some_and(|it| self.as_array(it.0).is_some())
    }

    fn wrapper(&mut self, inner: Ty) -> String {
        let wanted = format!("Array_{}", self.type_name(inner));
        self.declare(format!("{inner:?}"), &wanted, |w, name| {
            format!("struct {name} {{\n{}}};\n\n", w.members(&[(inner, WRAPPED)]))
        })
    }

    /// The name of what is no array in a type, and the brackets of the rest.
    fn split(&mut self, ty: Ty) -> (String, String) {
        let Some((element, len)) = self.as_array(ty) else { return (self.plain_name(ty), String::new()) };
        let (name, inner) =
            if self.wraps_elements(ty) { (self.wrapper(element), String::new()) } else { self.split(element) };
        (name, if len == 0 { format!("[]{inner}") } else { format!("[{len}]{inner}") })
    }

    fn plain_name(&mut self, ty: Ty) -> String {
        match self.unit.module.types.kind(ty) {
            TypeKind::Void => "void".into(),
            TypeKind::Scalar(scalar) => self.scalar_names(scalar).0.into(),
            TypeKind::Vector(_, 5..) => self.unit.lacks("vectors of more than four components").to_string(),
            TypeKind::Vector(scalar, len) => format!("{}vec{len}", self.scalar_names(scalar).1),
            TypeKind::Matrix(scalar, rows, columns) if rows == columns => {
                format!("{}mat{rows}", self.scalar_names(scalar).1)
            }
            TypeKind::Matrix(scalar, rows, columns) => {
                self.require(Feature::WideMatrices);
                format!("{}mat{rows}x{columns}", self.scalar_names(scalar).1)
            }
            TypeKind::Struct(_) => self.struct_name(ty),
            TypeKind::Pointer(pointee) | TypeKind::Array(pointee, _) => self.plain_name(pointee),
            TypeKind::Opaque(_) => self.unit.lacks("SPIR-V types").to_string(),
            TypeKind::Object(object) if object.kind == ir::ObjectKind::RayQuery => {
                self.unit.lacks("ray tracing").to_string()
            }
            TypeKind::Object(_) => self.unit.not_implemented("a resource in a variable").to_string(),
        }
    }

    pub(crate) fn type_name(&mut self, ty: Ty) -> String {
        let (name, brackets) = self.split(ty);
        name + &brackets
    }

    /// `highp` is the default.
    pub(crate) fn precision(&self, ty: Ty) -> &'static str {
        let leaf = self.unit.module.types.innermost(ty).0;
        let is_lowered = self.options.version.is_es && leaf.is_numeric() && is_medium(leaf.component());
        if is_lowered && !self.wraps_elements(ty) { "mediump " } else { "" }
    }

    pub(crate) fn declaration(&mut self, ty: Ty, name: &str) -> String {
        let (plain, brackets) = self.split(ty);
        format!("{}{plain} {name}{brackets}", self.precision(ty))
    }

    pub(crate) fn members(&mut self, fields: &[(Ty, &str)]) -> String {
        fields.iter().map(|&(ty, name)| format!("    {};\n", self.declaration(ty, name))).collect()
    }

    pub(crate) fn variable(&mut self, Declared { ty, name, initial, is_precise, .. }: Declared) -> String {
        let is_precise = is_precise && ty.is_numeric() && ty.component().is_float();
        let qualifier = if is_precise && self.prefer(Feature::Precise) { "precise " } else { "" };
        if is_precise && qualifier.is_empty() {
            self.unit.drops("before GLSL 1.50 and ES 3.10, 'precise'");
        }
        initial.iter().for_each(|_| self.copies(ty));
        format!("{qualifier}{}{}", self.declaration(ty, name), initial.map(|it| format!(" = {it}")).unwrap_or_default())
    }

    /// Notes that a value of a type is copied whole.
    pub(crate) fn copies(&mut self, ty: Ty) {
        if self.as_array(ty).is_some() {
            self.require(Feature::ArrayValues);
        }
    }

    pub(crate) fn constructor(&mut self, ty: Ty, mut members: Vec<Expr>) -> Expr {
        self.copies(ty);
        if let Some((inner, _)) = self.as_array(ty).filter(|_| self.wraps_elements(ty)) {
            let wrapper = self.wrapper(inner);
            members = members.into_iter().map(|member| Expr::call(&wrapper, [member])).collect();
        } else if members.is_empty() {
            members.push(Expr::atom("0"));
        }
        Expr::call(&self.type_name(ty), members)
    }

    pub(crate) fn zero_of(&mut self, ty: Ty) -> Expr {
        let types = &self.unit.module.types;
        let members = match () {
            _ if ty.is_scalar() => return self.literal_of(ty.component(), 0),
            _ if ty.is_vector() || ty.is_proper_matrix() => vec![self.literal_of(ty.component(), 0)],
            _ if types.leaf_count(ty) > base::limits::VALUE_SCALARS => {
                let most = base::limits::VALUE_SCALARS;
                return self.unit.fail(base::Code::Limit, format_args!("more than {most} scalars are cleared at once"));
            }
            _ => (0..types.member_count(ty)).map(|index| self.zero_of(types.member(ty, index))).collect(),
        };
        self.constructor(ty, members)
    }

    pub(crate) fn literal_of(&mut self, scalar: Scalar, bits: u64) -> Expr {
        self.scalar_names(scalar);
        let number = ir::fold::to_float(scalar, bits);
        literal(match scalar {
            Scalar::Bool => (bits != 0).to_string(),
            Scalar::I32 | Scalar::MinI16 if bits as i32 == i32::MIN => "int(0x80000000)".into(),
            Scalar::I16 | Scalar::I32 | Scalar::MinI16 => (bits as i32).to_string(),
            Scalar::U16 | Scalar::U32 | Scalar::MinU16 => source::uint_text(bits),
            Scalar::I64 if bits as i64 == i64::MIN => format!("int64_t({bits:#x}ul)"),
            Scalar::I64 => format!("{}l", bits as i64),
            Scalar::U64 => format!("{bits}ul"),
            Scalar::F64 if number.is_finite() => format!("{number:?}lf"),
            Scalar::F64 => format!("packDouble2x32(uvec2({:#x}u, {:#x}u))", bits as u32, bits >> 32),
            _ if number.is_finite() => format!("{:?}", number as f32),
            _ if self.has(Feature::BitCasts) => format!("uintBitsToFloat({:#x}u)", (number as f32).to_bits()),
            _ => format!("({:?} / 0.0)", if number.is_nan() { 0.0 } else { number.signum() }),
        })
    }

    /// OpenGL has no specialisation, so the application may define a macro.
    pub(crate) fn macro_constant(&mut self, index: usize) -> Expr {
        let constant = &self.unit.module.spec_constants[index];
        Expr::atom(self.declare(format!("constant {index}"), &constant.name, |w, name| {
            let (ty, given) = (w.unit.module.ty(constant.default), format!("SPEC_CONSTANT_{}", constant.id));
            let (default, declaration, ty) = (w.constant(constant.default), w.declaration(ty, name), w.type_name(ty));
            format!("#ifndef {given}\n#define {given} {default}\n#endif\nconst {declaration} = {ty}({given});\n\n")
        }))
    }
}
