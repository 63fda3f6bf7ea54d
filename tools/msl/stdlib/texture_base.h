// What every texture type shares: its handle, and the way to the runtime's images.

enum class access { sample, read, write, read_write };

#if __METAL_VERSION__ >= 320
enum memory_coherence { memory_coherence_threadgroup, memory_coherence_device };
#define __COHERENCE , memory_coherence = memory_coherence_threadgroup
#else
#define __COHERENCE
#endif

#if __SINCE(230, 220)
template <class T> struct sparse_color {
    T __value;
    bool __resident;
    constexpr sparse_color(T value, bool resident) : __value(value), __resident(resident) {}
    constexpr T value() const { return __value; }
    constexpr bool resident() const { return __resident; }
};
#endif

struct __texture_handle { const __image* __data; };
inline bool is_null_texture(const __texture_handle& texture) { return !texture.__data; }

template <class T> struct __texture : __texture_handle {
    static_assert(__one_of<T, half, float, short, ushort, int, uint> ||
                      (__METAL_VERSION__ >= 310 && __one_of<T, ulong>),
                  "a texture cannot have this color type");
    using __color = vec<T, 4>;

    static __color __decode(__texel texel) {
        __EACH(__color, 4, __is_integral(T) ? T(texel.channel[i]) : T(as_type<float>(uint(texel.channel[i]))))
    }
    template <class U> static vec<U, 3> __three(U x) { return vec<U, 3>(x, 0, 0); }
    template <class U> static vec<U, 3> __three(vec<U, 2> v) { return vec<U, 3>(v, 0); }
    template <class U> static vec<U, 3> __three(vec<U, 3> v) { return v; }
    template <class At> uint3 __place(At at, uint layer, uint face) const {
        return uint3(__three(at)) + uint3(0, 0, layer * __msl_image_faces(__data) + face);
    }

    // Only a texture buffer promises anything outside its texels.
    __color __read(uint3 at, uint level, bool is_buffer = false) const {
        __texel texel;
        const bool exists = __msl_image_read(__data, {at.x, at.y, at.z, level}, &texel);
        return exists || is_buffer ? __decode(texel) : __color(T(77));
    }
    void __write(__color color, uint3 at, uint level, bool is_atomic = true) const {
        __texel texel;
        for (int i = 0; i < 4; i++)
            texel.channel[i] = __is_integral(T) ? ulong(color[i]) : as_type<uint>(float(color[i]));
        if (is_atomic) __msl_image_write(__data, {at.x, at.y, at.z, level}, &texel);
        else __msl_image_write_later(__data, {at.x, at.y, at.z, level}, &texel);
    }
    __color __exchange(uint3 at, __color color) const {
        const __color before = __read(at, 0);
        __write(color, at, 0);
        return before;
    }
    bool __compare_exchange(uint3 at, thread __color* expected, __color desired) const {
        const T wanted = expected->x;
        *expected = __read(at, 0);
        if (expected->x == wanted) __write(desired, at, 0);
        return expected->x == wanted;
    }

    // With a reference value, a lookup compares each texel with it.
    template <class At, class Offset, class... Reference>
    static __lookup __look(At place, uint layer, float lod, Offset offset, Reference... reference) {
        const float3 at = __three(place);
        const int3 by = __three(offset);
        return {{at.x, at.y, at.z}, lod, layer, {by.x, by.y, by.z}, sizeof...(Reference), reference...};
    }
    __color __sample(sampler s, __lookup lookup) const {
        __texel texel;
        __msl_image_sample(__data, s.__state, &lookup, &texel);
        return __decode(texel);
    }
    __color __gather(sampler s, __lookup lookup, component c) const {
        __texel texel;
        __msl_image_gather(__data, s.__state, &lookup, uint(c), &texel);
        return __decode(texel);
    }
    float __lod(gradientcube) const;
    float __lod(gradient3d gradient) const {
        const float3 size(__msl_image_size(__data, 0, 0), __msl_image_size(__data, 1, 0), __msl_image_size(__data, 2, 0));
        return log2(fmax(length(gradient.__dx * size), length(gradient.__dy * size)));
    }
    float __lod(gradient2d gradient) const {
        const float2 size(__msl_image_size(__data, 0, 0), __msl_image_size(__data, 1, 0));
        return log2(fmax(length(gradient.__dx * size), length(gradient.__dy * size)));
    }
};
