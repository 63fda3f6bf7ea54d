//! Names that are valid in WGSL and hide nothing that the text uses.

use std::sync::LazyLock;

use source::Reserved;

/// Keywords and reserved words.
const KEYWORDS: &str = "\
    alias break case const const_assert continue continuing default diagnostic discard else enable false fn for if \
    let loop override requires return struct switch true var while NULL Self abstract active alignas alignof as asm \
    asm_fragment async attribute auto await become binding_array cast catch class co_await co_return co_yield \
    coherent column_major common compile compile_fragment concept const_cast consteval constexpr constinit crate \
    debugger decltype delete demote demote_to_helper do dynamic_cast enum explicit export extends extern external \
    fallthrough filter final finally friend from fxgroup get goto groupshared highp impl implements import inline \
    instanceof interface layout lowp macro macro_rules match mediump meta mod module move mut mutable namespace new \
    nil noexcept noinline nointerpolation non_coherent noncoherent noperspective null nullptr of operator package \
    packoffset partition pass patch pixelfragment precise precision premerge priv protected pub public readonly ref \
    regardless register reinterpret_cast require resource restrict self set shared sizeof smooth snorm static \
    static_assert static_cast std subroutine super target template this thread_local throw trait try type typedef \
    typeid typename typeof union unless unorm unsafe unsized use using varying virtual volatile wgsl where with \
    writeonly yield";

/// Types, functions and enumerants that any declaration would hide, and that a field may still be called.
const PREDECLARED: &str = "\
    abs acos all any array arrayLength asin atan atan2 atomic bitcast bool ceil clamp cos cosh countOneBits cross \
    determinant distance dot dpdx dpdxCoarse dpdxFine dpdy dpdyCoarse dpdyFine exp exp2 f16 f32 f64 firstLeadingBit \
    firstTrailingBit floor fma fract function fwidth i32 i64 inverseSqrt length log log2 max min mix normalize \
    pack2x16float pow private ptr read read_write reflect refract reverseBits round sampler sampler_comparison \
    saturate select sign sin sinh smoothstep sqrt step storage storageBarrier tan tanh transpose trunc u32 u64 \
    uniform unpack2x16float workgroup workgroupBarrier workgroupUniformLoad write textureBarrier textureDimensions \
    textureLoad textureStore";

const PREDECLARED_PREFIXES: &str = "\
    atomic quadBroadcast quadSwap subgroup textureGather textureNum textureSample texture_ vec2 vec3 vec4 mat2x \
    mat3x mat4x rgba8 rgba16 rgba32 rg32 r32";

static RESERVED: LazyLock<Reserved> = LazyLock::new(|| Reserved::new(KEYWORDS, PREDECLARED, PREDECLARED_PREFIXES));

/// A name that a field can have.
pub fn field(wanted: &str) -> String {
    let name = source::plain_name(wanted);
    if RESERVED.is_keyword(&name) { name + "_" } else { name }
}

/// A name that a variable, function or type can have.
pub fn identifier(wanted: &str) -> String {
    let name = source::plain_name(wanted);
    if RESERVED.has_word(&name) || RESERVED.has_prefix_of(&name) { name + "_" } else { name }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reserved_names_are_changed_and_others_kept() {
        assert_eq!(
            ["colour", "target", "select", "vec3f", "__a", "2d"].map(identifier),
            ["colour", "target_", "select_", "vec3f_", "a", "v_2d"]
        );
        assert_eq!(["step", "type"].map(field), ["step", "type_"]);
    }
}
