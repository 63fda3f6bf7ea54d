//! Names that are valid in Metal and clash with nothing.

use std::sync::LazyLock;

use source::Reserved;

/// What no identifier can be: keywords of C++ and Metal, and macros.
const KEYWORDS: &str = "\
    alignas alignof and and_eq asm assert auto bitand bitor bool break case catch char char16_t char32_t char8_t \
    class co_await co_return co_yield coherent compl concept const const_cast constant consteval constexpr constinit \
    continue decltype default delete device do double dynamic_cast else enum explicit export extern false float for \
    fragment friend goto half if inline int kernel long mutable namespace new noexcept not not_eq nullptr object_data \
    operator or or_eq private protected public ray_data register reinterpret_cast requires restrict return short \
    signed sizeof static static_assert static_cast struct switch template this thread thread_local threadgroup \
    threadgroup_imageblock throw true try typedef typeid typename typeof union unsigned using vertex virtual void \
    volatile wchar_t while xor xor_eq INFINITY MAXBFLOAT MAXDOUBLE MAXFLOAT MAXHALF NAN NULL";

/// What `using namespace metal` brings, which a field may still be called.
const LIBRARY: &str = "\
    abs absdiff access acos acosh add_const add_cv add_lvalue_reference add_pointer add_rvalue_reference add_volatile \
    address addressof addsat aligned_storage alignment_of all any array array_ref as_type asin asinh atan atan2 atanh \
    atomic bfloat bias bool_constant border_color ceil clamp clz command_buffer common_type compare_func complex \
    component compute_command compute_pipeline_state conditional conditional_t conjunction cooperative_tensor coord \
    copysign cos cosh cospi cross ctz cull_mode decay decay_t declval depth_clip_mode depth_stencil_state determinant \
    dextents dfdx dfdy discard_fragment disjunction distance distance_squared divide dot dynamic_extent enable_if \
    enable_if_t execution_simdgroup execution_simdgroups execution_thread exp exp10 exp2 extent extents extract_bits \
    fabs faceforward false_type fast fdim filter float_denorm_style float_round_style floor fma fmax fmax3 fmedian3 \
    fmin fmin3 fmod forward fract frexp frexp_exp functional fwidth get_num_samples get_sample_position gradient2d \
    gradient3d gradientcube hadd ilogb imageblock imaginary index_sequence initializer_list insert_bits \
    integer_sequence integral_constant interpolant interpolation intptr_t invoke_result is_abstract is_arithmetic \
    is_array is_assignable is_base_of is_class is_compound is_const is_constructible is_convertible is_destructible \
    is_empty is_enum is_final is_floating_point is_function is_function_constant_defined is_fundamental is_integral \
    is_literal_type is_lvalue_reference is_matrix is_member_pointer is_object is_packed_vector is_pod is_pointer \
    is_polymorphic is_reference is_rvalue_reference is_same is_scalar is_signed is_standard_layout is_trivial \
    is_trivially_copyable is_union is_unsigned is_vector is_void is_volatile isfinite isinf isnan isnormal isordered \
    isunordered ldexp length length_squared level lod_clamp log log10 log2 mad24 madhi madsat mag_filter main \
    make_filled_simdgroup_matrix make_index_sequence make_integer_sequence make_scalar make_scalar_t make_signed \
    make_signed_t make_unsigned make_unsigned_t make_vector matrix max max3 max_anisotropy median3 mem_flags mesh \
    mesh_grid_properties metal min min3 min_filter min_lod_clamp mip_filter mix modf move mul24 mulhi negation \
    nextafter normalize nullptr_t numeric_limits os_log os_log_default packed_vec patch_control_point popcount pow \
    powr precise primitive_type ptrdiff_t r16snorm r16unorm r8snorm r8unorm r_address rank \
    rasterization_rate_map_data rasterization_rate_map_decoder raytracing reduction reflect refract remove_addrspace \
    remove_addrspace_t remove_all_extents remove_const remove_const_t remove_cv remove_cv_t remove_extent \
    remove_pointer remove_reference remove_reference_t remove_volatile render_command render_pipeline_state result_of \
    reverse_bits rg11b10f rg16snorm rg16unorm rg8snorm rg8unorm rgb10a2 rgb9e5 rgba16snorm rgba16unorm rgba8snorm \
    rgba8unorm rhadd rint rotate round rsqrt s_address sampler saturate select sign signbit sin sincos sinh sinpi \
    size_t smoothstep sparse_color sqrt srgba8unorm step subsat swap t_address tan tanh tanpi tensor tensor_handle \
    tensor_inline tensor_offset thread_scope threadgroup_barrier topology transpose triangle_fill_mode true_type \
    trunc tuple uintptr_t underlying_type uniform unique_ptr vec vec_elements vertex_index vertex_value \
    visible_function_table void_t winding MTLQuadTessellationFactorsHalf MTLTriangleTessellationFactorsHalf";

const MACRO_PREFIXES: &[&str] = &[
    "M_", "FLT_", "HALF_", "DBL_", "HUGE_", "INT_M", "UINT_M", "CHAR_", "SHRT_", "LONG_M", "ULONG_M", "METAL_",
    "BFLT_", "FP_ILOGB", "SCHAR_M", "UCHAR_M", "USHRT_M", "LLONG_M", "ULLONG_M", "SIZE_MAX",
];
const LIBRARY_PREFIXES: &str = "\
    imageblock_ is_null_ memory_coherence pack_unorm thread_scope_ vec_ atomic_ depth2d depthcube memory_order \
    pack_float pack_half quad_ simd_ simdgroup_ texture1d texture2d texture3d texturecube texture_buffer unpack_";
/// Each also with the length of a vector or the shape of a matrix. Some are only reserved.
const SCALARS: &[&str] = &[
    "bool", "char", "uchar", "short", "ushort", "int", "uint", "long", "ulong", "half", "float", "double", "bfloat",
    "llong", "ullong", "quad",
];

static RESERVED: LazyLock<Reserved> = LazyLock::new(|| Reserved::new(KEYWORDS, LIBRARY, LIBRARY_PREFIXES));

/// A name that a field can have.
pub fn field(wish: &str) -> String {
    let mut name = source::plain_name(wish);
    if MACRO_PREFIXES.iter().any(|it| name.starts_with(it)) {
        name.insert_str(0, "v_");
    }
    let stem = name.strip_prefix("packed_").unwrap_or(&name).trim_end_matches("_t");
    let is_type = SCALARS.contains(&stem.trim_end_matches(|last: char| last.is_ascii_digit() || last == 'x'));
    if is_type || RESERVED.is_keyword(&name) { name + "_" } else { name }
}

/// A name that a variable, function or type can have.
pub fn identifier(wish: &str) -> String {
    let name = field(wish);
    let is_taken = RESERVED.has_word(name.trim_end_matches("_v")) || RESERVED.has_prefix_of(&name);
    if is_taken { name + "_" } else { name }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reserved_and_repeated_names_are_changed_and_others_kept() {
        let mut taken = source::Names::new(identifier);
        let names = ["colour", "colour", "kernel", "length", "uchar4", "M_PI", "$Globals", "a::b*/", "2d"];
        let expected = ["colour", "colour_1", "kernel_", "length_", "uchar4_", "v_M_PI", "Globals", "a_b", "v_2d"];
        assert_eq!(names.map(|name| taken.global(name)), expected);
        assert_eq!(field("length"), "length");
    }
}
