// Families of texture methods, as macros. A parameter list is passed in parentheses.
// `__BODY` is a definition for the types that a pipeline file can bind, and `;` for the rest.

#define __TEXEL this->__place(at, layer, face)
#define __LIST(...) __VA_ARGS__

#define __NEEDS_SAMPLE __REQUIRE(A == access::sample && sizeof(T) < 8, "needs access::sample")
#define __NEEDS_READ __REQUIRE(A != access::write, "needs access::sample, read or read_write")
#define __NEEDS_WRITE \
    __REQUIRE(A == access::write || A == access::read_write, "needs access::write or read_write")
#define __NEEDS_BOTH __REQUIRE(A == access::read_write, "needs access::read_write")
#define __ONE_LEVEL __REQUIRE_CONSTANT(lod == 0, "the level must be a constant zero")

#if __SINCE(230, 200)
#define __WRITTEN_LEVEL
#define __COMPARED_LEVEL
#define __WHEN_COMPARED(...) __VA_ARGS__
#else
#define __WRITTEN_LEVEL __ONE_LEVEL
#define __COMPARED_LEVEL __REQUIRE_CONSTANT(option.__value == 0, "the level must be a constant zero")
#define __WHEN_COMPARED(...)
#endif

#if __METAL_VERSION__ >= 220
#define __WHEN_CLAMPED(...) __VA_ARGS__
#else
#define __WHEN_CLAMPED(...)
#endif

// A method and its sparse twin, whose texels are always resident here.
#if __SINCE(230, 220)
#define __WITH_SPARSE(R, name, parameters, checks, value)                  \
    R name parameters const checks __BODY(value)                           \
    sparse_color<R> sparse_##name parameters const checks __BODY({value, true})
#else
#define __WITH_SPARSE(R, name, parameters, checks, value) R name parameters const checks __BODY(value)
#endif

// `value(lod)` is the lookup. In a kernel the implicit level is zero.
#define __LOOKUP(R, name, place, options, offset, checks, value) \
    __WITH_SPARSE(R, name, (sampler s, __LIST place __LIST options __LIST offset), __NEEDS_SAMPLE checks, value)
#define __BIASED_LOOKUPS(R, name, place, Gradient, offset, value)                                \
    __LOOKUP(R, name, place, (, bias option), offset, , value(option.__value))                   \
    __LOOKUP(R, name, place, (, Gradient option), offset, , value(this->__lod(option)))          \
    __WHEN_CLAMPED(                                                                              \
        __LOOKUP(R, name, place, (, min_lod_clamp low), offset, , value(fmax(0.0f, low.__value))) \
        __LOOKUP(R, name, place, (, bias option, min_lod_clamp low), offset, ,                   \
                 value(fmax(option.__value, low.__value)))                                       \
        __LOOKUP(R, name, place, (, Gradient option, min_lod_clamp low), offset, ,               \
                 value(fmax(this->__lod(option), low.__value))))
#define __SAMPLES(R, place, Gradient, offset, value)                                             \
    __LOOKUP(R, sample, place, (), offset, , value(0))                                           \
    __LOOKUP(R, sample, place, (, level option), offset, , value(option.__value))                \
    __BIASED_LOOKUPS(R, sample, place, Gradient, offset, value)

#define __OFFSET(V) (, V offset = V(0))
#define __COLOR_SAMPLE(lod) this->__sample(s, this->__look(at, layer, lod, +offset))
#define __DEPTH_SAMPLE(lod) this->__sample(s, this->__look(at, layer, lod, +offset)).x
#define __COMPARED_SAMPLE(lod) this->__sample(s, this->__look(at, layer, lod, +offset, reference)).x

#define __COLOR_LOOKUPS(place, Gradient, offset_)                                                \
    __SAMPLES(__color, place, Gradient, offset_, __COLOR_SAMPLE)                                 \
    __WITH_SPARSE(__color, gather, (sampler s, __LIST place __LIST offset_, component c = component::x), \
        __NEEDS_SAMPLE __REQUIRE_CONSTANT(int(c) < 4, "the component must be a constant"),       \
        this->__gather(s, this->__look(at, layer, 0, +offset), c))

#define __DEPTH_LOOKUPS(place, compared_place, Gradient, offset_)                                \
    __SAMPLES(T, place, Gradient, offset_, __DEPTH_SAMPLE)                                       \
    __LOOKUP(T, sample_compare, compared_place, (), offset_, , __COMPARED_SAMPLE(0))             \
    __LOOKUP(T, sample_compare, compared_place, (, level option), offset_, __COMPARED_LEVEL,     \
             __COMPARED_SAMPLE(option.__value))                                                  \
    __WHEN_COMPARED(                                                                             \
        __BIASED_LOOKUPS(T, sample_compare, compared_place, Gradient, offset_, __COMPARED_SAMPLE)) \
    __LOOKUP(__color, gather, place, (), offset_, , this->__gather(s, this->__look(at, layer, 0, +offset), component::x)) \
    __LOOKUP(__color, gather_compare, compared_place, (), offset_, ,                             \
             this->__gather(s, this->__look(at, layer, 0, +offset, reference), component::x))

#if __SINCE(220, 230)
#define __LOD_QUERIES(V)                                              \
    float calculate_clamped_lod(sampler, V) const __NEEDS_SAMPLE;     \
    float calculate_unclamped_lod(sampler, V) const __NEEDS_SAMPLE;
#else
#define __LOD_QUERIES(V)
#endif

// `place(I)` lists a texel's coordinates with integers of type I.
#define __READS_BY(I, R, place, checks, part) \
    __WITH_SPARSE(R, read, (place(I), I lod = 0), __NEEDS_READ checks, this->__read(__TEXEL, lod) part)
#define __READS(R, place, checks, part) \
    __READS_BY(uint, R, place, checks, part) __READS_BY(ushort, R, place, checks, part)

#define __WRITES_BY(I, place, checks)                                        \
    void write(__color color, place(I), I lod = 0) const __NEEDS_WRITE checks \
        __BODY(this->__write(color, __TEXEL, lod, false))
#define __WRITES(place, checks)                                              \
    __WRITES_BY(uint, place, checks) __WRITES_BY(ushort, place, checks)      \
    void fence() __NEEDS_BOTH { __msl_fence(); }

#define __SAMPLE_READS(R, place)                                             \
    __WITH_SPARSE(R, read, (place(uint), uint sample), , )                   \
    __WITH_SPARSE(R, read, (place(ushort), ushort sample), , )               \
    uint get_width() const;                                                  \
    uint get_height() const;                                                 \
    uint get_num_samples() const;

#define __EXTENT(name, axis, checks) \
    uint get_##name(uint lod = 0) const checks __BODY(__msl_image_size(this->__data, axis, lod))
#define __LEVELS uint get_num_mip_levels() const __BODY(__msl_image_levels(this->__data))
#define __PLANE __EXTENT(width, 0, ) __EXTENT(height, 1, ) __LEVELS
#define __LAYERS uint get_array_size() const { return __msl_image_size(this->__data, 2, 0) / __msl_image_faces(this->__data); }

#if __METAL_VERSION__ >= 310
#define __NEEDS_32_BITS __NEEDS_BOTH __REQUIRE((__one_of<T, int, uint>), "needs an int or uint texture")
#define __NEEDS_64_BITS __NEEDS_BOTH __REQUIRE((__one_of<T, ulong>), "needs a ulong texture")
#define __FETCH(I, place, name, result)                                                   \
    __color atomic_fetch_##name(place(I), __color y) const __NEEDS_32_BITS                       \
        __BODY(this->__exchange(__TEXEL, __color(result)))
#define __ATOMICS_BY(I, place)                                                            \
    __color atomic_load(place(I)) const __NEEDS_32_BITS __BODY(this->__read(__TEXEL, 0))           \
    void atomic_store(__color y, place(I)) const __NEEDS_32_BITS __BODY(this->__write(y, __TEXEL, 0)) \
    __color atomic_exchange(place(I), __color y) const __NEEDS_32_BITS                           \
        __BODY(this->__exchange(__TEXEL, y))                                                       \
    bool atomic_compare_exchange_weak(place(I), thread __color* expected, __color y) const       \
        __NEEDS_32_BITS __BODY(this->__compare_exchange(__TEXEL, expected, y))                     \
    __FETCH(I, place, add, uint4(this->__read(__TEXEL, 0)) + uint4(y))                      \
    __FETCH(I, place, sub, uint4(this->__read(__TEXEL, 0)) - uint4(y))                      \
    __FETCH(I, place, and, this->__read(__TEXEL, 0) & y)                                    \
    __FETCH(I, place, or, this->__read(__TEXEL, 0) | y)                                     \
    __FETCH(I, place, xor, this->__read(__TEXEL, 0) ^ y)                                    \
    __FETCH(I, place, min, min(this->__read(__TEXEL, 0), y))                                \
    __FETCH(I, place, max, max(this->__read(__TEXEL, 0), y))                                \
    void atomic_min(place(I), __color y) const __NEEDS_64_BITS                                   \
        __BODY(this->__write(min(this->__read(__TEXEL, 0), y), __TEXEL, 0))                          \
    void atomic_max(place(I), __color y) const __NEEDS_64_BITS                                   \
        __BODY(this->__write(max(this->__read(__TEXEL, 0), y), __TEXEL, 0))
#define __TEXEL_ATOMICS(place) __ATOMICS_BY(uint, place) __ATOMICS_BY(ushort, place)
#else
#define __TEXEL_ATOMICS(place)
#endif
