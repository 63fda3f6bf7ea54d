//! Names that are valid in every version of GLSL and clash with nothing.

use std::sync::LazyLock;

use source::Reserved;

const KEYWORDS: &str = "\
    active asm atomic_uint attribute bool break buffer case cast centroid class coherent common const continue \
    default defined demote discard do double else enum extern external false filter fixed flat float for goto half \
    highp if in inline inout input int interface invariant layout long lowp main mediump namespace noinline \
    noperspective out output packed partition patch precise precision public readonly resource restrict return \
    row_major sample shared short sizeof smooth static struct subroutine superp switch template this true typedef \
    uint uniform union unsigned using varying void volatile while writeonly length nonprivate devicecoherent \
    workgroupcoherent subgroupcoherent queuefamilycoherent shadercallcoherent VULKAN";

/// Built-in functions, which a field may still be called.
const LIBRARY: &str = "\
    abs acos acosh all allInvocations allInvocationsEqual any anyInvocation asin asinh atan atanh barrier bitCount \
    bitfieldExtract bitfieldInsert bitfieldReverse ceil clamp cos cosh cross degrees determinant distance dot equal \
    exp exp2 faceforward findLSB findMSB floatBitsToInt floatBitsToUint floor fma fract frexp ftransform greaterThan \
    greaterThanEqual groupMemoryBarrier imulExtended intBitsToFloat inverse inversesqrt isinf isnan ldexp lessThan \
    lessThanEqual log log2 matrixCompMult max max3 mid3 min min3 mix mod modf noise1 noise2 noise3 noise4 normalize \
    not notEqual outerProduct pow radians reflect refract round roundEven sign sin sinh smoothstep sqrt step tan \
    tanh transpose trunc uaddCarry uintBitsToFloat umulExtended usubBorrow EmitVertex EmitStreamVertex EndPrimitive \
    EndStreamPrimitive doubleBitsToUint64 uint64BitsToDouble once_";

/// What the names of many types start with. The rest of such a name is digits, or has no underscore.
const SHAPED: &[&str] = &["vec", "ivec", "uvec", "bvec", "dvec", "hvec", "fvec", "mat", "dmat"];
const SIZED: &[&str] = &["i8", "u8", "i16", "u16", "i32", "u32", "i64", "u64", "f16", "f32", "f64"];
const OPAQUE: &[&str] = &["sampler", "image", "texture", "subpassInput", "shadow"];
const OPAQUE_ENDS: &[&str] = &["1D", "2D", "3D", "Cube", "Buffer", "Shadow", "External", "MS"];
const LIBRARY_PREFIXES: &str = "\
    atomic dFd fwidth imageAtomic imageLoad imageStore imageSize imageSamples interpolateAt memoryBarrier packHalf \
    packDouble packUnorm packSnorm unpack subgroup texelFetch textureGather textureGrad textureLod textureOffset \
    textureProj textureQuery textureSamples textureSize";
const RESERVED_PREFIXES: &[&str] = &["gl_", "GL_", "webgl_", "SPEC_CONSTANT_"];

static RESERVED: LazyLock<Reserved> = LazyLock::new(|| Reserved::new(KEYWORDS, LIBRARY, LIBRARY_PREFIXES));

fn is_type(name: &str) -> bool {
    let is_shape = |rest: &str| !rest.is_empty() && rest.bytes().all(|it| it.is_ascii_digit() || it == b'x');
    let bare = SIZED.iter().find_map(|size| name.strip_prefix(size)).unwrap_or(name);
    let is_opaque = |name: &str| {
        let rests = OPAQUE.iter().filter_map(|start| name.strip_prefix(start));
        rests
            .into_iter()
            .any(|rest| !rest.contains('_') && (rest.is_empty() || OPAQUE_ENDS.iter().any(|end| rest.starts_with(end))))
    };
    SHAPED.iter().any(|start| bare.strip_prefix(start).is_some_and(is_shape))
        || is_opaque(name)
        || name.strip_prefix(['i', 'u']).is_some_and(is_opaque)
        || name
            .strip_suffix("_t")
            .is_some_and(|stem| ["int", "uint", "float"].contains(&stem.trim_end_matches(char::is_numeric)))
}

/// A name that a field can have.
pub fn field(wanted: &str) -> String {
    /// The most that WebGL 1 takes.
    const LONGEST: usize = 240;
    let mut name = source::plain_name(wanted);
    name.truncate(name[..name.len().min(LONGEST)].trim_end_matches('_').len().max(2).min(name.len()));
    match () {
        _ if RESERVED_PREFIXES.iter().any(|prefix| name.starts_with(prefix)) => format!("v_{name}"),
        _ if ["gl", "GL", "webgl"].contains(&&*name) => format!("v_{name}"),
        _ if is_type(&name) || RESERVED.is_keyword(&name) => name + "_",
        _ => name,
    }
}

/// A name that a variable, function or type can have.
pub fn identifier(wanted: &str) -> String {
    let name = field(wanted);
    let is_built_in = RESERVED.has_word(&name) || !name.contains('_') && RESERVED.has_prefix_of(&name);
    if is_built_in { name + "_" } else { name }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reserved_names_are_changed_and_others_kept() {
        let names =
            ["colour", "sample", "mix", "vec3", "gl_Position", "a__b", "usampler2D", "textureScale", "$Globals"];
        let expected =
            ["colour", "sample_", "mix_", "vec3_", "v_gl_Position", "a_b", "usampler2D_", "textureScale", "Globals"];
        assert_eq!(names.map(identifier), expected);
        assert_eq!(field("step"), "step");
    }
}
