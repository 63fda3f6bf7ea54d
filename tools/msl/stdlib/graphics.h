// Fragment functions, interpolants, tessellation and meshes. Multisampling is only declared.

namespace metal {

// The runner shades a quad as a thread group of four.
// Before Metal 2.3, a discarded fragment no longer helps its neighbours.
template <class T> T __difference(T v, ushort lane) {
    if (__METAL_VERSION__ < 230 && *__msl_discarded()) v = T(NAN);
    return quad_shuffle(v, lane) - quad_shuffle(v, ushort(0));
}
#define __DERIVATIVES(T)                                \
    inline T dfdx(T v) { return __difference(v, 1); }   \
    inline T dfdy(T v) { return __difference(v, 2); }   \
    inline T fwidth(T v) { return abs(dfdx(v)) + abs(dfdy(v)); }
__DERIVATIVES(float) __DERIVATIVES(float2) __DERIVATIVES(float3) __DERIVATIVES(float4)
__DERIVATIVES(half) __DERIVATIVES(half2) __DERIVATIVES(half3) __DERIVATIVES(half4)

inline void discard_fragment() { *__msl_discarded() = true; }
uint get_num_samples();
float2 get_sample_position(uint index);

#if __METAL_VERSION__ >= 230
namespace interpolation {
struct perspective;
struct no_perspective;
}  // namespace interpolation

template <class T, class P> struct interpolant {
    static_assert(__one_of<__scalar_of<T>, half, float>, "an interpolant holds halves or floats");
    static_assert(__one_of<P, interpolation::perspective, interpolation::no_perspective>,
                  "an interpolant is interpolation::perspective or interpolation::no_perspective");
    T interpolate_at_center() const;
    T interpolate_at_centroid() const;
    T interpolate_at_offset(float2 offset) const;
    T interpolate_at_sample(uint sample) const;
};
#endif

template <class T> struct patch_control_point {
    size_t size() const;
    T operator[](size_t index) const;
};

struct MTLQuadTessellationFactorsHalf {
    half edgeTessellationFactor[4];
    half insideTessellationFactor[2];
};
struct MTLTriangleTessellationFactorsHalf {
    half edgeTessellationFactor[3];
    half insideTessellationFactor;
};

#if __METAL_VERSION__ >= 300
enum class topology { point, line, triangle };

struct mesh_grid_properties {
    double* __groups;
    void set_threadgroups_per_grid(uint3 size) { __groups[0] = size.x, __groups[1] = size.y, __groups[2] = size.z; }
};

// ../program.py adds an overload for each struct, and knows the order of a mesh's numbers.
template <class T> void __hand_over(double* numbers, uint index, T);

template <class V, class P, size_t Vertices, size_t Primitives, topology> struct mesh {
    static_assert(Vertices <= 256, "a mesh has at most 256 vertices");
    static_assert(Primitives <= 512, "a mesh has at most 512 primitives");
    double* __numbers;
    void set_vertex(uint index, V vertex) { __hand_over(__numbers, index, vertex); }
    template <class Q = P> void set_primitive(uint index, __given<Q> face) { __hand_over(__numbers, index, face); }
    void set_primitive_count(uint count) { __numbers[0] = count; }
    void set_index(uint index, uchar vertex_index) { __numbers[1 + index] = vertex_index; }
};
#endif

}  // namespace metal
