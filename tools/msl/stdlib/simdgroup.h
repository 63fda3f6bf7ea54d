// SIMD-group and quad-group functions. Each gathers one value from every active lane, then works
// out its own lane's result.

namespace metal {

template <class T> struct __lane_value { using scalar = T; };
template <class T, int N> struct __lane_value<vec<T, N>> { using scalar = T; };
template <class T> using __scalar_of = typename __lane_value<T>::scalar;

template <class T>
constexpr bool __is_lane_integer = __one_of<__scalar_of<T>, char, uchar, short, ushort, int, uint>;
template <class T>
constexpr bool __is_lane_number = __is_lane_integer<T> || __one_of<__scalar_of<T>, half, float>;

#define __FOR_NUMBERS template <class T, class = enable_if_t<__is_lane_number<T>>>
#define __FOR_INTEGERS template <class T, class = enable_if_t<__is_lane_integer<T>>>

// The active lanes of the calling thread's group of `Width` lanes.
template <class T, uint Width> struct __lanes {
    static_assert(sizeof(T) <= __EXCHANGE_BYTES);
    T all[__SIMD_WIDTH];
    uint me, first, active;

    __lanes(T mine) {
        const uint lane = __msl_thread_index() % __SIMD_WIDTH;
        me = lane % Width;
        first = lane - me;
        active = __msl_exchange(&mine, sizeof(T), all) >> first & __low_bits(Width);
    }
    // A lane that is inactive or absent has no defined value; here it reads as zero.
    T at(uint lane) const {
        if (lane < Width && active >> lane & 1) return all[first + lane];
        return T();
    }
    uint leader() const { return ctz(active); }
    uint ballot() const {
        uint bits = 0;
        for (uint lane = 0; lane < Width; lane++) bits |= uint(at(lane)) << lane;
        return bits;
    }
};

// A minimum or maximum across lanes passes over NaNs.
template <class T> T __number_of(T both, T x, T y) { return select(select(both, x, y != y), y, x != x); }

// Combines the active lanes below `end`, in order.
#define __FOLD(Width, name, end, empty, combined)                          \
    T name(T data) {                                                       \
        const __lanes<T, Width> lanes(data);                               \
        if (lanes.leader() >= (end)) return T(empty);                      \
        T x = lanes.at(lanes.leader());                                    \
        for (uint lane = lanes.leader() + 1; lane < (end); lane++) {       \
            const T y = lanes.at(lane);                                    \
            if (lanes.active >> lane & 1) x = combined;                    \
        }                                                                  \
        return x;                                                          \
    }
#define __SHUFFLE(Width, name, source)                                     \
    __FOR_NUMBERS T name(T data, ushort n) {                               \
        const __lanes<T, Width> lanes(data);                               \
        const uint me = lanes.me;                                          \
        return lanes.at(source);                                           \
    }

#define __SHUFFLES(group, Width)                                           \
    __SHUFFLE(Width, group##_broadcast, n)                                 \
    __SHUFFLE(Width, group##_shuffle, n)                                   \
    __SHUFFLE(Width, group##_shuffle_xor, me ^ n)                          \
    __SHUFFLE(Width, group##_shuffle_up, me >= n ? me - n : me)            \
    __SHUFFLE(Width, group##_shuffle_down, me + n < Width ? me + n : me)

#define __ROTATIONS(group, Width)                                          \
    __SHUFFLE(Width, group##_shuffle_rotate_up, (me - n) % Width)          \
    __SHUFFLE(Width, group##_shuffle_rotate_down, (me + n) % Width)        \
    __FOR_NUMBERS T group##_broadcast_first(T data) {                      \
        const __lanes<T, Width> lanes(data);                               \
        return lanes.at(lanes.leader());                                   \
    }

#define __FILL(Width, name, op)                                            \
    __FOR_NUMBERS T name(T data, T filling, ushort delta, ushort modulo = Width) { \
        const __lanes<T, Width> inside(data), outside(filling);            \
        const uint place = inside.me % modulo, source = place op delta;    \
        const uint lane = inside.me - place + source % modulo;             \
        return source < modulo ? inside.at(lane) : outside.at(lane);       \
    }
#define __FILLS(group, Width)                                              \
    __FILL(Width, group##_shuffle_and_fill_up, -)                          \
    __FILL(Width, group##_shuffle_and_fill_down, +)

#define __VOTES(group, Width, Bits)                                                         \
    struct group##_vote {                                                                   \
        typedef Bits vote_t;                                                                \
        vote_t __bits;                                                                      \
        explicit constexpr group##_vote(vote_t bits = 0) : __bits(bits) {}                  \
        explicit constexpr operator vote_t() const { return __bits; }                       \
        bool all() const { return !(~__bits & __low_bits(Width)); }                         \
        bool any() const { return __bits & __low_bits(Width); }                             \
    };                                                                                      \
    inline group##_vote group##_ballot(bool x) { return group##_vote(__lanes<bool, Width>(x).ballot()); } \
    inline group##_vote group##_active_threads_mask() { return group##_ballot(true); }      \
    inline bool group##_any(bool x) { return group##_ballot(x).any(); }                     \
    inline bool group##_all(bool x) { return !group##_any(!x); }                            \
    inline bool group##_is_first() {                                                        \
        const __lanes<bool, Width> lanes(true);                                             \
        return lanes.me == lanes.leader();                                                  \
    }

#define __REDUCTIONS(group, Width)                                                          \
    __FOR_NUMBERS __FOLD(Width, group##_sum, Width, 0, x + y)                               \
    __FOR_NUMBERS __FOLD(Width, group##_product, Width, 1, x * y)                           \
    __FOR_NUMBERS __FOLD(Width, group##_min, Width, 0, __number_of(min(x, y), x, y))                           \
    __FOR_NUMBERS __FOLD(Width, group##_max, Width, 0, __number_of(max(x, y), x, y))                           \
    __FOR_INTEGERS __FOLD(Width, group##_and, Width, 0, x & y)                              \
    __FOR_INTEGERS __FOLD(Width, group##_or, Width, 0, x | y)                               \
    __FOR_INTEGERS __FOLD(Width, group##_xor, Width, 0, x ^ y)                              \
    __FOR_NUMBERS __FOLD(Width, group##_prefix_exclusive_sum, lanes.me, 0, x + y)           \
    __FOR_NUMBERS __FOLD(Width, group##_prefix_inclusive_sum, lanes.me + 1, 0, x + y)       \
    __FOR_NUMBERS __FOLD(Width, group##_prefix_exclusive_product, lanes.me, 1, x * y)       \
    __FOR_NUMBERS __FOLD(Width, group##_prefix_inclusive_product, lanes.me + 1, 1, x * y)   \
    inline bool group##_is_helper_thread() { return *__msl_helper(); }

__SHUFFLES(quad, 4)
#if __SINCE(200, 220)
__SHUFFLES(simd, __SIMD_WIDTH)
#endif
#if __SINCE(210, 220)
__ROTATIONS(simd, __SIMD_WIDTH)
__ROTATIONS(quad, 4)
__VOTES(simd, __SIMD_WIDTH, ulong)
#endif
#if __SINCE(210, 230)
__VOTES(quad, 4, ushort)
__REDUCTIONS(simd, __SIMD_WIDTH)
__REDUCTIONS(quad, 4)
#endif
#if __METAL_VERSION__ >= 240
__FILLS(simd, __SIMD_WIDTH)
__FILLS(quad, 4)
#endif

}  // namespace metal
