// Arithmetic and conversions on SPIR-V types, with the opcode chosen by the type of their components.
#pragma once

namespace vk {
namespace util {
template <class T> struct __Number {
    static const bool is_float = T(1) / T(2) != T(0);
    static const bool is_signed = T(-1) < T(0);
};

template <uint Opcode, class R, class A> [[vk::ext_instruction(Opcode)]] R __unary(A a);
template <uint Opcode, class R, class A, class B> [[vk::ext_instruction(Opcode)]] R __binary(A a, B b);

// The opcodes run from OpSNegate, 126, to OpFDiv, 136. A float's follows the integer's.
template <class Component> struct ArithmeticSelector {
    static const uint f = __Number<Component>::is_float;
    template <class T> static T Negate(T a) { return __unary<126 + f, T>(a); }
    template <class T> static T Add(T a, T b) { return __binary<128 + f, T>(a, b); }
    template <class T> static T Sub(T a, T b) { return __binary<130 + f, T>(a, b); }
    template <class T> static T Mul(T a, T b) { return __binary<132 + f, T>(a, b); }
    template <class T> static T Div(T a, T b) { return __binary<134 + f + __Number<Component>::is_signed, T>(a, b); }
};

template <class From, class To> struct ConversionSelector {
    using F = __Number<From>;
    using T = __Number<To>;
    static const uint opcode =
        F::is_float && !T::is_float ? 109 + T::is_signed // OpConvertFToU, OpConvertFToS
        : T::is_float && !F::is_float ? 112 - F::is_signed // OpConvertUToF, OpConvertSToF
        : sizeof(From) == sizeof(To) ? (F::is_signed == T::is_signed ? 83 : 124) // OpCopyObject, OpBitcast
        : F::is_float ? 115 // OpFConvert
        : F::is_signed || T::is_signed ? 114 : 113; // OpSConvert, OpUConvert

    template <class Result, class Source> static Result Convert(Source value) {
        return __unary<opcode, Result>(value);
    }
};
}
}
