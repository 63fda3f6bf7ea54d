// Packing of normalised values into integers. The first component takes the lowest bits.

namespace metal {

template <int N> uint __pack(vec<float, N> x, bool is_signed, vec<uint, N> widths) {
    uint packed = 0;
    for (int i = N - 1; i >= 0; i--) {
        const float largest = __low_bits(widths[i] - is_signed);
        const float value = x[i] != x[i] ? 0 : clamp(x[i], is_signed ? -1.0f : 0.0f, 1.0f);
        packed = packed << widths[i] | (int(rint(value * largest)) & __low_bits(widths[i]));
    }
    return packed;
}

template <int N> vec<float, N> __unpack(uint packed, bool is_signed, vec<uint, N> widths) {
    vec<float, N> x;
    for (int i = 0; i < N; packed >>= widths[i++]) {
        const float field = is_signed ? extract_bits(int(packed), 0, widths[i])
                                      : int(extract_bits(packed, 0, widths[i]));
        x[i] = fmax(field / __low_bits(widths[i] - is_signed), -1.0f);
    }
    return x;
}

#define __PACKING(T, format, Packed, N, is_signed, ...)                          \
    inline Packed pack_##T##_to_##format(T##N x) {                               \
        return __pack(float##N(x), is_signed, uint##N(__VA_ARGS__));             \
    }                                                                            \
    inline T##N unpack_##format##_to_##T(Packed x) {                             \
        return T##N(__unpack(x, is_signed, uint##N(__VA_ARGS__)));               \
    }

inline float4 __to_srgb(float4 x) {
    return float4(select(1.055f * pow(x.rgb, 1 / 2.4f) - 0.055f, 12.92f * x.rgb, x.rgb < 0.0031308f), x.a);
}
inline float4 __from_srgb(float4 x) {
    return float4(select(pow((x.rgb + 0.055f) / 1.055f, 2.4f), x.rgb / 12.92f, x.rgb <= 0.04045f), x.a);
}

#define __PACKINGS(T)                                                            \
    __PACKING(T, unorm4x8, uint, 4, false, 8)                                    \
    __PACKING(T, snorm4x8, uint, 4, true, 8)                                     \
    __PACKING(T, unorm2x16, uint, 2, false, 16)                                  \
    __PACKING(T, snorm2x16, uint, 2, true, 16)                                   \
    __PACKING(T, unorm10a2, uint, 4, false, 10, 10, 10, 2)                       \
    __PACKING(T, unorm565, ushort, 3, false, 5, 6, 5)                            \
    inline uint pack_##T##_to_srgb_unorm4x8(T##4 x) {                            \
        return pack_float_to_unorm4x8(__to_srgb(float4(x)));                     \
    }                                                                            \
    inline T##4 unpack_unorm4x8_srgb_to_##T(uint x) {                            \
        return T##4(__from_srgb(unpack_unorm4x8_to_float(x)));                   \
    }
__PACKINGS(float)
__PACKINGS(half)

}  // namespace metal
