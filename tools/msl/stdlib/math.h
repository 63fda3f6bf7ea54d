// Math and common functions. Halves are computed in float and rounded once. Where fast math or the specification
// leaves a result undefined, it is not the one that a shader would hope for.

namespace metal {

// Reducing first makes the zeros at multiples of a half exact.
inline float __sinpi(float x) {
    float turn = __builtin_remainderf(x, 2);
    if (__builtin_fabsf(turn) > 0.5f) turn = __builtin_copysignf(1, turn) - turn;
    return __builtin_sin(double(turn) * __builtin_acos(-1));
}
inline float __cospi(float x) { return __sinpi(0.5f - __builtin_fabsf(__builtin_remainderf(x, 2))); }

template <class T> T __fract(T x) {
    const T below_one = sizeof(T) == 2 ? 0x1.ffcp-1f : 0x1.fffffep-1f;
    T fraction = float(x) - __builtin_floorf(x);
    return fraction > below_one ? below_one : fraction;
}

inline float __next_after(float x, float y) { return __builtin_nextafterf(x, y); }
inline half __next_after(half x, half y) {
    if (x != x || y != y) return x + y;
    if (x == y) return y;
    if (x == 0) return as_type<half>(ushort(y < 0 ? 0x8001 : 1));
    return as_type<half>(ushort(as_type<ushort>(x) + ((x < y) == (x > 0) ? 1 : -1)));
}

inline float __hermite(float t) { return t * t * (3 - 2 * t); }

// The C library looks at bits, so it would see the denormals that arithmetic takes as zero.
inline float __flushed(float x) { return x == 0 ? __builtin_copysignf(0, x) : x; }

#define __LIBM1(T, name) __UNARY_FUNCTION(T, name, __builtin_##name##f(__flushed(x)))
#define __LIBM2(T, name) __BINARY_FUNCTION(T, name, __builtin_##name##f(x, y))

#define __SECOND_RESULT_AT(N, T, name, Out)                                 \
    inline T##N name(T##N x, thread Out##N& out) {                          \
        T##N result;                                                        \
        for (int i = 0; i < N; i++) result.__e[i] = name(x.__e[i], out.__e[i]); \
        return result;                                                      \
    }
#define __SECOND_RESULT(T, name, Out, ...) \
    inline T name(T x, thread Out& out) { __VA_ARGS__ } __SIZES(__SECOND_RESULT_AT, T, name, Out)

// The functions that also have `precise::` and `fast::` forms.
#define __MATH(T)                                                                            \
    __LIBM1(T, acos) __LIBM1(T, acosh) __LIBM1(T, asin) __LIBM1(T, asinh) __LIBM1(T, atan)   \
    __LIBM1(T, atanh) __LIBM1(T, ceil) __LIBM1(T, cos) __LIBM1(T, cosh) __LIBM1(T, exp)      \
    __LIBM1(T, exp2) __LIBM1(T, exp10) __LIBM1(T, fabs) __LIBM1(T, floor) __LIBM1(T, log)    \
    __LIBM1(T, log2) __LIBM1(T, log10) __LIBM1(T, rint) __LIBM1(T, round) __LIBM1(T, sin)    \
    __LIBM1(T, sinh) __LIBM1(T, sqrt) __LIBM1(T, tan) __LIBM1(T, trunc)     \
    __LIBM2(T, copysign) __LIBM2(T, fdim) __LIBM2(T, fmax) __LIBM2(T, fmin) \
    __LIBM2(T, fmod) __LIBM2(T, pow)                                                         \
    __UNARY_FUNCTION(T, abs, fabs(x))                                                        \
    __UNARY_FUNCTION(T, cospi, __cospi(x))                                                   \
    __UNARY_FUNCTION(T, sinpi, __sinpi(x))                                                   \
    __UNARY_FUNCTION(T, tanpi, __sinpi(x) / __cospi(x))                                      \
    __UNARY_FUNCTION(T, fract, __fract(x))                                                   \
    __UNARY_FUNCTION(T, rsqrt, 1 / __builtin_sqrt(x))                                        \
    __BINARY_FUNCTION(T, divide, x / y)                                                      \
    __BINARY_FUNCTION(T, powr, x < 0 ? T(NAN) : pow(x, y))                                   \
    __TERNARY_FUNCTION(T, fma, sizeof(T) == 2 ? T(double(x) * y + z) : T(__builtin_fmaf(x, y, z))) \
    __FUNCTION1(int, ilogb, T, __builtin_ilogbf(x))                                          \
    __FUNCTION2(T, ldexp, T, int, __builtin_ldexpf(x, y))                                    \
    __SECOND_RESULT(T, sincos, T, out = cos(x); return sin(x);)                              \
    __SECOND_RESULT(T, modf, T, out = trunc(x); return copysign(x == out ? T(0) : x - out, x);) \
    __SECOND_RESULT(T, frexp, int,                                                           \
        out = x != 0 && __builtin_isfinite(float(x)) ? ilogb(x) + 1 : 0; return ldexp(x, -out);) \
    __THREE_WAY(T)

#if __METAL_VERSION__ >= 210
#define __THREE_WAY(T)                                                                       \
    __TERNARY_FUNCTION(T, fmax3, fmax(x, fmax(y, z)))                                        \
    __TERNARY_FUNCTION(T, fmin3, fmin(x, fmin(y, z)))                                        \
    __TERNARY_FUNCTION(T, fmedian3, fmax(fmin(x, y), fmin(fmax(x, y), z)))                   \
    __TERNARY_FUNCTION(T, max3, fmax3(x, y, z))                                              \
    __TERNARY_FUNCTION(T, min3, fmin3(x, y, z))                                              \
    __TERNARY_FUNCTION(T, median3, fmedian3(x, y, z))
#else
#define __THREE_WAY(T)
#endif

#define __BOUNDS(T)                                                                          \
    __UNARY_FUNCTION(T, saturate, min(max(x, T(0)), T(1)))                                   \
    __TERNARY_FUNCTION(T, clamp, y > z ? y : min(max(x, y), z))
#define __CAREFUL(T)                                                                         \
    __LIBM1(T, tanh) __LIBM2(T, atan2)                                                       \
    __BINARY_FUNCTION(T, max, fmax(x, y))                                                    \
    __BINARY_FUNCTION(T, min, fmin(x, y))                                                    \
    __BOUNDS(T)
#define __HASTY(T)                                                                           \
    __UNARY_FUNCTION(T, tanh, x > 44 ? NAN : __builtin_tanhf(x))                             \
    __BINARY_FUNCTION(T, atan2, y == 0 ? NAN : __builtin_atan2f(x, y))                       \
    __BINARY_FUNCTION(T, max, x != x || y != y ? NAN : fmax(x, y))                           \
    __BINARY_FUNCTION(T, min, x != x || y != y ? NAN : fmin(x, y))                           \
    __BOUNDS(T)

#define __COMMON(T)                                                                          \
    __UNARY_FUNCTION(T, sign, x > 0 ? T(1) : x < 0 ? T(-1) : x == 0 ? x : T(0))              \
    __BINARY_FUNCTION(T, step, y < x ? 0 : 1)                                                \
    __TERNARY_FUNCTION(T, mix, z < 0 || z > 1 ? T(NAN) : x + (y - x) * z)                                              \
    __TERNARY_FUNCTION(T, smoothstep, x >= y ? NAN : __hermite(saturate((z - x) / (y - x))))

// The variants take float alone, and are apart from `metal`, so that neither hides the other.
namespace __variant { __MATH(float) }
namespace precise {
using __variant::fmax, __variant::fmin;
using namespace __variant;
__CAREFUL(float)
}
namespace fast {
using __variant::fmax, __variant::fmin;
using namespace __variant;
__HASTY(float)
}

__MATH(float) __MATH(half)
__HASTY(float)
__CAREFUL(half)
__COMMON(float) __COMMON(half)

#if __METAL_VERSION__ >= 310
__BINARY_FUNCTION(float, nextafter, __next_after(x, y))
__BINARY_FUNCTION(half, nextafter, __next_after(x, y))
#endif

}  // namespace metal
