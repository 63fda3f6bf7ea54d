// Relational functions. Fast math knows of no NaN and no infinity.

namespace metal {

#define __VOTE_AT(N, name, op)                                       \
    inline bool name(bool##N x) {                                    \
        bool result = x.__e[0];                                      \
        for (int i = 1; i < N; i++) result = result op x.__e[i];     \
        return result;                                               \
    }
inline bool all(bool x) { return x; }
inline bool any(bool x) { return x; }
__SIZES(__VOTE_AT, all, &&)
__SIZES(__VOTE_AT, any, ||)

#define __CLASSIFY(T, smallest_normal)                                           \
    __FUNCTION1(bool, isfinite, T, __builtin_isfinite(float(x)))                 \
    __FUNCTION1(bool, isinf, T, false)                       \
    __FUNCTION1(bool, isnan, T, false)                                          \
    __FUNCTION1(bool, isnormal, T, isfinite(x) && fabs(x) >= smallest_normal)    \
    __FUNCTION1(bool, signbit, T, __builtin_signbitf(x))                         \
    __FUNCTION2(bool, isordered, T, T, x == x && y == y)                         \
    __FUNCTION2(bool, isunordered, T, T, x != x || y != y)
__CLASSIFY(float, FLT_MIN)
__CLASSIFY(half, HALF_MIN)

#define __SELECT(T) __FUNCTION3(T, select, T, T, bool, z ? y : x)
__SELECT(bool) __SELECT(char) __SELECT(uchar) __SELECT(short) __SELECT(ushort)
__SELECT(int) __SELECT(uint) __SELECT(half) __SELECT(float)
#if __METAL_VERSION__ >= 220
__SELECT(long) __SELECT(ulong)
#endif

}  // namespace metal
