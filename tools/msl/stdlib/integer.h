// Integer functions. Intermediate values are 128 bits wide, so none overflows.

namespace metal {

typedef __int128 __wide;
typedef unsigned __int128 __uwide;

template <class T> T __saturated(__wide value) {
    const __wide high = (__wide(1) << (8 * sizeof(T) - __is_signed(T))) - 1;
    const __wide low = __is_signed(T) ? -high - 1 : 0;
    return value < low ? low : value > high ? high : value;
}

template <class T> T __saturated_mad(T x, T y, T z) {
    if (__is_signed(T)) return __saturated<T>(__wide(x) * y + z);
    const __uwide sum = __uwide(x) * y + z;
    return sum > T(~T(0)) ? T(~T(0)) : T(sum);
}

inline ulong __low_bits(uint count) { return (__uwide(1) << count) - 1; }

template <class T> T __extract_bits(T x, uint offset, uint count) {
    const ulong field = ulong(x) >> offset & __low_bits(count);
    const bool negative = __is_signed(T) && count && field >> (count - 1);
    return negative ? field | ~__low_bits(count) : field;
}

#define __BIT_FIELDS_AT(N, T)                                                    \
    inline T##N extract_bits(T##N x, uint offset, uint count) {                  \
        __EACH(T##N, N, extract_bits(x.__e[i], offset, count))                   \
    }                                                                            \
    inline T##N insert_bits(T##N x, T##N y, uint offset, uint count) {           \
        __EACH(T##N, N, insert_bits(x.__e[i], y.__e[i], offset, count))          \
    }

#define __INTEGER(T, U, bits)                                                             \
    __UNARY_FUNCTION(T, abs, x < 0 ? -__wide(x) : x)                                      \
    __UNARY_FUNCTION(T, clz, x ? __builtin_clzl(U(x)) - (64 - bits) : bits)               \
    __UNARY_FUNCTION(T, ctz, x ? __builtin_ctzl(U(x)) : bits)                             \
    __UNARY_FUNCTION(T, popcount, __builtin_popcountl(U(x)))                              \
    __UNARY_FUNCTION(T, reverse_bits, __builtin_bitreverse##bits(x))                      \
    __FUNCTION2(U, absdiff, T, T, x < y ? __wide(y) - x : __wide(x) - y)                  \
    __BINARY_FUNCTION(T, addsat, __saturated<T>(__wide(x) + y))                           \
    __BINARY_FUNCTION(T, subsat, __saturated<T>(__wide(x) - y))                           \
    __BINARY_FUNCTION(T, hadd, (__wide(x) + y) >> 1)                                      \
    __BINARY_FUNCTION(T, rhadd, (__wide(x) + y + 1) >> 1)                                 \
    __BINARY_FUNCTION(T, max, x < y ? y : x)                                              \
    __BINARY_FUNCTION(T, min, y < x ? y : x)                                              \
    __BINARY_FUNCTION(T, mulhi, __uwide(x) * __uwide(y) >> bits)                          \
    __BINARY_FUNCTION(T, rotate, __builtin_rotateleft##bits(x, y))                        \
    __TERNARY_FUNCTION(T, clamp, max(min(x, z), y))                                       \
    __TERNARY_FUNCTION(T, madhi, __wide(mulhi(x, y)) + z)                                 \
    __TERNARY_FUNCTION(T, madsat, __saturated_mad<T>(x, y, z))                            \
    inline T extract_bits(T x, uint offset, uint count) { return __extract_bits<T>(x, offset, count); } \
    inline T insert_bits(T x, T y, uint offset, uint count) {                             \
        const ulong field = __low_bits(count) << offset;                                  \
        return (x & ~field) | (ulong(y) << offset & field);                               \
    }                                                                                     \
    __SIZES(__BIT_FIELDS_AT, T)                                                           \
    __INTEGER_THREE_WAY(T)

#if __METAL_VERSION__ >= 210
#define __INTEGER_THREE_WAY(T)                                   \
    __TERNARY_FUNCTION(T, max3, max(x, max(y, z)))               \
    __TERNARY_FUNCTION(T, min3, min(x, min(y, z)))               \
    __TERNARY_FUNCTION(T, median3, max(min(x, y), min(max(x, y), z)))
#define __BITS_24(T)                                             \
    __BINARY_FUNCTION(T, mul24, uint(x) * uint(y))               \
    __TERNARY_FUNCTION(T, mad24, uint(x) * uint(y) + uint(z))
__BITS_24(int) __BITS_24(uint)
#else
#define __INTEGER_THREE_WAY(T)
#endif

__INTEGER(char, uchar, 8) __INTEGER(uchar, uchar, 8)
__INTEGER(short, ushort, 16) __INTEGER(ushort, ushort, 16)
__INTEGER(int, uint, 32) __INTEGER(uint, uint, 32)
#if __METAL_VERSION__ >= 220
__INTEGER(long, ulong, 64) __INTEGER(ulong, ulong, 64)
#endif

}  // namespace metal
