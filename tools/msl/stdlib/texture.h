// The texture types.

namespace metal {

#include "texture_base.h"
#include "texture_methods.h"

#define __TEXTURE(name, default_access, allowed, ...)                                     \
    template <class T, access A = access::default_access __COHERENCE> struct name : __texture<T> { \
        static_assert(allowed, #name " cannot have this color type and access");          \
        using __color = vec<T, 4>;                                                        \
        /* What the methods that lack these parameters use. */                            \
        enum { layer = 0, face = 0, offset = 0 };                                         \
        __VA_ARGS__                                                                       \
    };
#define __IS_DEPTH __is_same(T, float) && (A == access::sample || A == access::read)

#define __AT_1D(I) I at
#define __AT_2D(I) I##2 at
#define __AT_3D(I) I##3 at
#define __AT_1D_LAYER(I) I at, I layer
#define __AT_2D_LAYER(I) I##2 at, I layer
#define __AT_FACE(I) I##2 at, I face
#define __AT_FACE_LAYER(I) I##2 at, I face, I layer

#define __BODY(...) { return __VA_ARGS__; }

__TEXTURE(texture2d, sample, true,
    __COLOR_LOOKUPS((float2 at), gradient2d, __OFFSET(int2)) __LOD_QUERIES(float2)
    __READS(__color, __AT_2D, , ) __WRITES(__AT_2D, __WRITTEN_LEVEL)
    __TEXEL_ATOMICS(__AT_2D) __PLANE)

__TEXTURE(depth2d, sample, __IS_DEPTH,
    __DEPTH_LOOKUPS((float2 at), (float2 at, float reference), gradient2d, __OFFSET(int2))
    __LOD_QUERIES(float2) __READS(T, __AT_2D, , .x) __PLANE)

#if __METAL_VERSION__ >= 210
#define __BUFFER_ACCESS(I)                                                                \
    __color read(I at) const __NEEDS_READ { return this->__read(uint3(at, 0, 0), 0, true); }       \
    void write(__color color, I at) const __NEEDS_WRITE { this->__write(color, uint3(at, 0, 0), 0, false); }
__TEXTURE(texture_buffer, read, A != access::sample,
    __BUFFER_ACCESS(uint) __BUFFER_ACCESS(ushort) __TEXEL_ATOMICS(__AT_1D)
    void fence() __NEEDS_BOTH { __msl_fence(); }
    uint get_width() const { return __msl_image_size(this->__data, 0, 0); })
#endif

__TEXTURE(texture1d, sample, true,
    __LOOKUP(__color, sample, (float at), (), (), , __COLOR_SAMPLE(0))
    __READS(__color, __AT_1D, __ONE_LEVEL, ) __WRITES(__AT_1D, __ONE_LEVEL)
    __TEXEL_ATOMICS(__AT_1D) __EXTENT(width, 0, __ONE_LEVEL) __LEVELS)

__TEXTURE(texture1d_array, sample, true,
    __LOOKUP(__color, sample, (float at, uint layer), (), (), , __COLOR_SAMPLE(0))
    __READS(__color, __AT_1D_LAYER, __ONE_LEVEL, ) __WRITES(__AT_1D_LAYER, __ONE_LEVEL)
    __TEXEL_ATOMICS(__AT_1D_LAYER) __EXTENT(width, 0, __ONE_LEVEL) __LEVELS __LAYERS)

__TEXTURE(texture2d_array, sample, true,
    __COLOR_LOOKUPS((float2 at, uint layer), gradient2d, __OFFSET(int2)) __LOD_QUERIES(float2)
    __READS(__color, __AT_2D_LAYER, , ) __WRITES(__AT_2D_LAYER, __WRITTEN_LEVEL)
    __TEXEL_ATOMICS(__AT_2D_LAYER) __PLANE __LAYERS)

__TEXTURE(texture3d, sample, true,
    __SAMPLES(__color, (float3 at), gradient3d, __OFFSET(int3), __COLOR_SAMPLE) __LOD_QUERIES(float3)
    __READS(__color, __AT_3D, , ) __WRITES(__AT_3D, __WRITTEN_LEVEL)
    __TEXEL_ATOMICS(__AT_3D) __PLANE __EXTENT(depth, 2, ))

__TEXTURE(texturecube, sample, true,
    __COLOR_LOOKUPS((float3 at), gradientcube, ()) __LOD_QUERIES(float3)
    __READS(__color, __AT_FACE, , ) __WRITES(__AT_FACE, __WRITTEN_LEVEL) __PLANE)

__TEXTURE(texturecube_array, sample, true,
    __COLOR_LOOKUPS((float3 at, uint layer), gradientcube, ()) __LOD_QUERIES(float3)
    __READS(__color, __AT_FACE_LAYER, , ) __WRITES(__AT_FACE_LAYER, __WRITTEN_LEVEL) __PLANE __LAYERS)

__TEXTURE(depth2d_array, sample, __IS_DEPTH,
    __DEPTH_LOOKUPS((float2 at, uint layer), (float2 at, uint layer, float reference), gradient2d,
                    __OFFSET(int2))
    __LOD_QUERIES(float2) __READS(T, __AT_2D_LAYER, , .x) __PLANE __LAYERS)

__TEXTURE(depthcube, sample, __IS_DEPTH,
    __DEPTH_LOOKUPS((float3 at), (float3 at, float reference), gradientcube, ())
    __LOD_QUERIES(float3) __READS(T, __AT_FACE, , .x) __PLANE)

__TEXTURE(depthcube_array, sample, __IS_DEPTH,
    __DEPTH_LOOKUPS((float3 at, uint layer), (float3 at, uint layer, float reference), gradientcube, ())
    __LOD_QUERIES(float3) __READS(T, __AT_FACE_LAYER, , .x) __PLANE __LAYERS)

// A pipeline file cannot bind these.
#undef __BODY
#define __BODY(...) ;

__TEXTURE(texture2d_ms, read, A == access::read, __SAMPLE_READS(__color, __AT_2D))
__TEXTURE(depth2d_ms, read, A == access::read && __IS_DEPTH, __SAMPLE_READS(T, __AT_2D))

#if __SINCE(210, 230)
__TEXTURE(texture2d_ms_array, read, A == access::read, __SAMPLE_READS(__color, __AT_2D_LAYER) __LAYERS)
__TEXTURE(depth2d_ms_array, read, A == access::read && __IS_DEPTH,
    __SAMPLE_READS(T, __AT_2D_LAYER) __LAYERS)
#endif

}  // namespace metal
