//! Offsets, sizes and strides in buffers, under each rule.
//!
//! Sizes saturate at `u32::MAX` instead of wrapping. `row_major` is in HLSL's terms, and matters only for a
//! matrix or an array of them.

use base::HashMap;
use ir::{ObjectKind, Origin, Scalar, Struct, Ty, TypeKind, Types};

/// The bytes in one of Direct3D's constant registers, to which std140 also rounds.
const REGISTER: u32 = 16;

/// Whether Metal has a matrix for a type. Other matrices are arrays of rows.
pub fn is_metal_matrix(ty: Ty) -> bool {
    ty.is_proper_matrix() && ty.component() != Scalar::F64
}

/// Metal's `sizeof` of a number or an array of them.
pub fn metal_size(types: &Types, ty: Ty) -> u64 {
    let (leaf, count) = types.innermost(ty);
    let bytes = match leaf.component() {
        Scalar::Bool => 1,
        Scalar::MinF16 => 2,
        scalar => scalar.bytes(),
    };
    u64::from(bytes * leaf.columns().next_power_of_two() * leaf.rows().max(1)) * u64::from(count)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Rule {
    Std140,
    Std430,
    /// As `Std140`, but a vector is aligned to its components unless it would cross 16 bytes.
    Relaxed140,
    Relaxed430,
    /// As `Relaxed140`, but a member may use the last row of an array or matrix of numbers before it, and a struct takes
    /// the room that it would under `Std140`.
    Glslang140,
    Glslang430,
    /// Everything is aligned to its scalars. Direct3D's structured and raw buffers are laid out so.
    Scalar,
    /// Direct3D's constant buffers: nothing crosses a register that need not, and aggregates start one.
    Registers,
    /// As `Registers`, with DXIL's habit of giving a matrix of 16-bit numbers the room of a 32-bit one.
    Dxil,
    /// For the members of a `cbuffer` itself in DXIL: minimum and full precision never share a register.
    DxilBlock,
    /// As `DxilBlock` at every depth, and even an empty struct starts a register.
    Fxc,
}

/// The rules that DXC's layout flags choose between for SPIR-V.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Family {
    #[default]
    Relaxed,
    DirectX,
    OpenGl,
    Scalar,
    Glslang,
}

impl Family {
    /// The rule of a buffer.
    pub fn of(self, origin: Origin, kind: ObjectKind) -> Rule {
        match (origin, kind) {
            (Origin::PushConstant, _) => self.push_constants(),
            (Origin::ShaderRecord, _) => self.storage(),
            (_, ObjectKind::ConstantBuffer) => self.constants(),
            (_, ObjectKind::TextureBuffer) => self.texture_buffers(),
            _ => self.storage(),
        }
    }

    pub fn constants(self) -> Rule {
        [Rule::Relaxed140, Rule::Registers, Rule::Std140, Rule::Scalar, Rule::Glslang140][self as usize]
    }

    pub fn texture_buffers(self) -> Rule {
        [Rule::Relaxed430, Rule::Registers, Rule::Std430, Rule::Scalar, Rule::Glslang430][self as usize]
    }

    pub fn push_constants(self) -> Rule {
        if self == Family::Glslang { Rule::Std430 } else { self.storage() }
    }

    /// For structured buffers and shader records.
    pub fn storage(self) -> Rule {
        [Rule::Relaxed430, Rule::Scalar, Rule::Std430, Rule::Scalar, Rule::Glslang430][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    pub size: u32,
    pub align: u32,
}

/// A matrix as it lies in memory: `count` vectors of `len` components, `stride` bytes apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Vectors {
    pub count: u32,
    pub len: u32,
    pub stride: u32,
}

/// Answers questions about the types of one module, and remembers its structs.
#[derive(Default)]
pub struct Layouts {
    structs: HashMap<(Ty, Rule), (Layout, Vec<u32>)>,
}

impl Layouts {
    /// An object takes no room.
    pub fn of(&mut self, types: &Types, ty: Ty, row_major: bool, rule: Rule) -> Layout {
        match types.kind(ty) {
            TypeKind::Scalar(scalar) => rule.vector(scalar.bytes(), 1),
            TypeKind::Vector(scalar, len) => rule.vector(scalar.bytes(), len),
            TypeKind::Matrix(scalar, ..) if rule == Rule::Dxil && scalar.bytes() == 2 => {
                self.of(types, ty.with_component(ir::Scalar::F32), row_major, rule)
            }
            TypeKind::Matrix(scalar, rows, columns) => match rule.vectors(ty, row_major) {
                Some(Vectors { count, len, .. }) => rule.array(rule.vector(scalar.bytes(), len), count),
                None => rule.vector(scalar.bytes(), rows * columns),
            },
            TypeKind::Array(element, len) => rule.array(self.of(types, element, row_major, rule), len),
            TypeKind::Struct(_) if types.addresses.contains(&ty) => rule.vector(8, 1),
            TypeKind::Struct(_) => self.laid_out(types, ty, rule).0,
            TypeKind::Opaque(it) => Layout { size: it.size, align: it.align.max(1) },
            TypeKind::Void | TypeKind::Object(_) | TypeKind::Pointer(_) => Layout { size: 0, align: 1 },
        }
    }

    /// From one element of an array, or of a structured buffer, to the next.
    pub fn stride(&mut self, types: &Types, element: Ty, row_major: bool, rule: Rule) -> u32 {
        rule.element(self.of(types, element, row_major, rule)).size
    }

    /// Where each field of a struct starts.
    pub fn offsets(&mut self, types: &Types, ty: Ty, rule: Rule) -> &[u32] {
        &self.laid_out(types, ty, rule).1
    }

    fn laid_out(&mut self, types: &Types, ty: Ty, rule: Rule) -> &(Layout, Vec<u32>) {
        if !self.structs.contains_key(&(ty, rule)) {
            let placed = self.place_fields(types, types.as_struct(ty).unwrap_or(&Struct::default()), rule);
            self.structs.insert((ty, rule), placed);
        }
        &self.structs[&(ty, rule)]
    }

    fn place_fields(&mut self, types: &Types, definition: &Struct, rule: Rule) -> (Layout, Vec<u32>) {
        let (is_block, rule) = if rule == Rule::DxilBlock { (true, Rule::Dxil) } else { (rule == Rule::Fxc, rule) };
        let mut row_is_minimal = false;
        let layouts: Vec<_> = definition.fields.iter().map(|it| self.of(types, it.ty, it.row_major, rule)).collect();
        let fields = || definition.fields.iter().zip(&layouts);
        // Fields without a `packoffset` or register follow the last one that has one.
        let packed_ends = fields().filter_map(|(field, layout)| Some(field.pack_offset?.saturating_add(layout.size)));
        let is_glslang = matches!(rule, Rule::Glslang140 | Rule::Glslang430);
        let mut next = packed_ends.max().filter(|_| !is_glslang).unwrap_or(0);
        let mut whole = Layout { size: next, align: 1 };
        let mut offsets = Vec::with_capacity(layouts.len());
        for (field, &layout) in fields() {
            let is_vector = field.ty.is_numeric() && rule.vectors(field.ty, field.row_major).is_none();
            if is_block && field.pack_offset.is_none() && layout.size > 0 && types.as_array(field.ty).is_none() {
                // DXC goes by the width, and the bools of a matrix are one bit wide to it.
                let has_narrow_bools = field.ty.is_matrix()
                    && field.ty.component() == ir::Scalar::Bool
                    && !types.has_native_16_bit
                    && rule != Rule::Fxc;
                let is_minimal = field.ty.is_numeric() && field.ty.component().is_min_precision() || has_narrow_bools;
                if std::mem::replace(&mut row_is_minimal, is_minimal) != is_minimal {
                    next = round_up(next, REGISTER);
                }
            }
            let natural = match rule {
                Rule::Std140 | Rule::Std430 | Rule::Scalar => round_up(next, layout.align),
                _ if is_vector => {
                    let component = field.ty.component().bytes();
                    place_vector(next, layout.size, if component <= 4 { component } else { layout.align })
                }
                _ => round_up(next, layout.align),
            };
            let offset = field.vk_offset.or(field.pack_offset).unwrap_or(natural);
            let end = offset.saturating_add(layout.size);
            let end = if field.ends_register && rule.is_by_registers() { round_up(end, REGISTER) } else { end };
            if rule == Rule::Glslang140 && types.innermost(field.ty).0.is_numeric() {
                next = offset.saturating_add(self.of(types, field.ty, field.row_major, Rule::Registers).size);
            } else if field.pack_offset.is_none() || is_glslang {
                next = end;
            }
            whole = Layout { size: whole.size.max(end), align: whole.align.max(layout.align) };
            offsets.push(offset);
        }
        if is_glslang {
            let strict = if rule == Rule::Glslang140 { Rule::Std140 } else { Rule::Std430 };
            whole.size = whole.size.max(self.place_fields(types, definition, strict).0.size);
        }
        let padded = rule.element(whole);
        let layout = match rule {
            _ if rule.is_by_registers() && whole.size == 0 && rule != Rule::Fxc => whole,
            _ if rule.is_by_registers() => Layout { size: whole.size, align: padded.align },
            _ => padded,
        };
        (layout, offsets)
    }
}

impl Rule {
    /// For the block of a constant or texture buffer in DXIL.
    pub fn dxil(origin: Origin) -> Rule {
        if matches!(origin, Origin::Block | Origin::Globals) { Rule::DxilBlock } else { Rule::Dxil }
    }

    fn is_by_registers(self) -> bool {
        matches!(self, Rule::Registers | Rule::Dxil | Rule::DxilBlock | Rule::Fxc)
    }

    /// `None` for a scalar or vector, and for a matrix that lies in memory as one.
    pub fn vectors(self, ty: Ty, row_major: bool) -> Option<Vectors> {
        let (count, len) = if row_major { (ty.rows(), ty.columns()) } else { (ty.columns(), ty.rows()) };
        let is_spread = ty.is_matrix() && count > 1 && (len > 1 || self.is_by_registers());
        is_spread.then(|| Vectors { count, len, stride: self.element(self.vector(ty.component().bytes(), len)).size })
    }

    fn vector(self, component: u32, len: u32) -> Layout {
        let is_tight = self == Rule::Scalar || self.is_by_registers();
        Layout { size: component * len, align: if is_tight { component } else { component * len.next_power_of_two() } }
    }

    /// A value padded as an element of an array.
    fn element(self, value: Layout) -> Layout {
        let rounds = matches!(self, Rule::Std140 | Rule::Relaxed140 | Rule::Glslang140) || self.is_by_registers();
        let align = if rounds { value.align.max(REGISTER) } else { value.align };
        Layout { size: round_up(value.size, align), align }
    }

    fn array(self, element: Layout, len: u32) -> Layout {
        let padded = self.element(element);
        // Direct3D lets the next member use the last element's padding.
        let last = if self.is_by_registers() { element.size } else { padded.size };
        Layout { size: padded.size.saturating_mul(len.saturating_sub(1)).saturating_add(last), align: padded.align }
    }
}

/// The first place from `next` on at which a vector crosses no more 16-byte boundaries than it must.
fn place_vector(next: u32, size: u32, align: u32) -> u32 {
    let offset = round_up(next, align);
    if offset % REGISTER + size > REGISTER { round_up(offset, REGISTER) } else { offset }
}

fn round_up(bytes: u32, align: u32) -> u32 {
    bytes.checked_next_multiple_of(align).unwrap_or(u32::MAX)
}

#[cfg(test)]
mod tests {
    use ir::{Field, Scalar};

    use super::*;

    fn offsets(rule: Rule, fields: impl Fn(&mut Types) -> Vec<Field>) -> Vec<u32> {
        let mut types = Types::default();
        let fields = fields(&mut types);
        let ty = types.add_struct(Struct { name: String::new(), fields });
        Layouts::default().offsets(&types, ty, rule).to_vec()
    }

    /// The figures are those in DXC's `docs/SPIR-V.rst`.
    #[test]
    fn each_rule_gives_the_documented_offsets() {
        let fields = |types: &mut Types| {
            let field = |ty| Field::new("", ty);
            let (float3, matrix) = (Ty::vector(Scalar::F32, 3), Ty::matrix(Scalar::F32, 2, 3));
            vec![
                field(Ty::FLOAT),
                field(float3),
                field(types.add_struct(Struct { name: String::new(), fields: vec![field(float3)] })),
                field(matrix),
                Field { row_major: true, ..field(matrix) },
                field(types.array(Ty::INT, 3)),
                field(types.array(Ty::vector(Scalar::F32, 2), 2)),
            ]
        };
        assert_eq!(offsets(Rule::Relaxed140, fields), [0, 4, 16, 32, 80, 112, 160]);
        assert_eq!(offsets(Rule::Registers, fields), [0, 4, 16, 32, 80, 112, 160]);
        assert_eq!(offsets(Rule::Std140, fields), [0, 16, 32, 48, 96, 128, 176]);
        assert_eq!(offsets(Rule::Scalar, fields), [0, 4, 16, 28, 52, 76, 88]);
        assert_eq!(offsets(Rule::Relaxed430, fields), [0, 4, 16, 32, 64, 96, 112]);
        assert_eq!(offsets(Rule::Std430, fields), [0, 16, 32, 48, 80, 112, 128]);
    }

    #[test]
    fn direct3d_fills_the_padding_after_an_array() {
        let fields = |types: &mut Types| vec![Field::new("", types.array(Ty::FLOAT, 2)), Field::new("", Ty::FLOAT)];
        assert_eq!(offsets(Rule::Registers, fields), [0, 20]);
        assert_eq!(offsets(Rule::Relaxed140, fields), [0, 32]);
    }

    /// The figures are DXC's.
    #[test]
    fn dxil_keeps_narrow_numbers_apart() {
        let fields = |types: &[Ty]| types.iter().map(|&ty| Field::new("", ty)).collect::<Vec<_>>();
        let (half, minimal) = (Ty::scalar(Scalar::F16), Ty::scalar(Scalar::MinF16));
        assert_eq!(offsets(Rule::Dxil, |_| fields(&[half, Ty::matrix(Scalar::F16, 3, 2), half])), [0, 16, 44]);
        assert_eq!(offsets(Rule::DxilBlock, |_| fields(&[minimal, Ty::FLOAT, minimal, minimal])), [0, 16, 32, 36]);
        assert_eq!(offsets(Rule::Dxil, |_| fields(&[minimal, Ty::FLOAT])), [0, 4]);
    }

    #[test]
    fn loose_fields_follow_the_highest_register() {
        let at = |pack_offset| Field { pack_offset, ..Field::new("", Ty::FLOAT) };
        assert_eq!(offsets(Rule::Registers, |_| vec![at(Some(160)), at(None), at(Some(16))]), [160, 164, 16]);
    }
}
