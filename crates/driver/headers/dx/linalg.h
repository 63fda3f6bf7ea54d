// Shader model 6.10's linear algebra: matrices that a thread, a wave or a group holds as a whole.
#pragma once
#if __SHADER_TARGET_MAJOR * 100 + __SHADER_TARGET_MINOR >= 610 && __HLSL_VERSION >= 2021
#include <type_traits>

namespace dx {
namespace linalg {
struct ComponentType {
    enum ComponentEnum { I16 = 2, U16, I32, U32, I64, U64, F16, F32, F64, I8 = 19, U8, F8_E4M3FN, F8_E5M2 };
};
struct MatrixUse { enum MatrixUseEnum { A, B, Accumulator }; };
struct MatrixScope { enum MatrixScopeEnum { Thread, Wave, ThreadGroup }; };
struct MatrixLayout {
    enum MatrixLayoutEnum {
        RowMajor, ColMajor, MulOptimal, MulOptimalTranspose, OuterProductOptimal, OuterProductOptimalTranspose
    };
};
using ComponentEnum = ComponentType::ComponentEnum;
using MatrixUseEnum = MatrixUse::MatrixUseEnum;
using MatrixScopeEnum = MatrixScope::MatrixScopeEnum;
using MatrixLayoutEnum = MatrixLayout::MatrixLayoutEnum;

// The numbers of DXIL's operations.
struct __Do {
    enum Number {
        MultiplyAccumulate = 11, Fill, Cast, Load, LoadShared, Length, Coordinate, Get, Set, Store, StoreShared, Layout,
        Multiply, Accumulate, Transform, TransformAdd, AddToBuffer, AddToShared, OuterProduct, Convert, AddVector
    };
};

// A component without a scalar type is packed four to a uint.
template <ComponentEnum C> struct __Held { using Scalar = uint; static const int packs = 4; };
template <typename T> struct __Code {};
#define __HLSLC_COMPONENT(C, T)                                                              \
    template <> struct __Held<ComponentType::C> { using Scalar = T; static const int packs = 1; }; \
    template <> struct __Code<T> { static const ComponentEnum value = ComponentType::C; };
__HLSLC_COMPONENT(I32, int) __HLSLC_COMPONENT(U32, uint) __HLSLC_COMPONENT(F32, float)
__HLSLC_COMPONENT(I64, int64_t) __HLSLC_COMPONENT(U64, uint64_t) __HLSLC_COMPONENT(F64, double)
#if __HLSL_ENABLE_16_BIT
__HLSLC_COMPONENT(I16, int16_t) __HLSLC_COMPONENT(U16, uint16_t) __HLSLC_COMPONENT(F16, float16_t)
#endif
#undef __HLSLC_COMPONENT
template <ComponentEnum C, int Count> struct __Packed {
    static const int len = (Count + __Held<C>::packs - 1) / __Held<C>::packs;
    using Vector = vector<typename __Held<C>::Scalar, len>;
};

template <ComponentEnum C, uint Count> struct VectorRef { ByteAddressBuffer Buf; uint Offset; };
template <typename T, int N, ComponentEnum C> struct InterpretedVector {
    vector<T, N> Data;
    static const ComponentEnum Interpretation = C;
    static const int Size = N * __Held<C>::packs;
};

template <ComponentEnum C, typename T, int N> InterpretedVector<T, N, C> MakeInterpretedVector(vector<T, N> data) {
    InterpretedVector<T, N, C> made = {data};
    return made;
}

template <ComponentEnum To, ComponentEnum From, typename T, int N> struct __Converter {
    using Packed = __Packed<To, N * __Held<From>::packs>;
    using Result = InterpretedVector<typename __Held<To>::Scalar, Packed::len, To>;
    static Result run(vector<T, N> data) {
        return MakeInterpretedVector<To>(__hlslc_linalg<typename Packed::Vector>(__Do::Convert, data, (uint)From, (uint)To));
    }
};
template <ComponentEnum C, typename T, int N> struct __Converter<C, C, T, N> {
    using Result = InterpretedVector<T, N, C>;
    static Result run(vector<T, N> data) { return MakeInterpretedVector<C>(data); }
};

template <ComponentEnum To, ComponentEnum From, typename T, int N>
typename __Converter<To, From, T, N>::Result Convert(vector<T, N> data) { return __Converter<To, From, T, N>::run(data); }

template <ComponentEnum C, int M, int N, MatrixUseEnum Use, MatrixScopeEnum Scope> struct Matrix {
    using __Handle = __hlslc_matrix<C, M, N, Use, Scope>;
    using __Scalar = typename __Held<C>::Scalar;
    __Handle __handle;

    static Matrix __of(__Handle handle) {
        Matrix made = {handle};
        return made;
    }

#define __HLSLC_SHARED _Static_assert(Scope != MatrixScope::Thread, "a matrix of one thread has no such method");
#define __HLSLC_SUMS _Static_assert(Use == MatrixUse::Accumulator, "only an accumulator has this method");
#define __HLSLC_SCALARS __HLSLC_SHARED _Static_assert(__Held<C>::packs == 1, "packed components cannot be reached one by one");
#define __HLSLC_FITS __HLSLC_SHARED _Static_assert(M * N / __Held<C>::packs <= Len, "the array is smaller than the matrix");

    template <typename T> static Matrix Splat(T value) {
        __HLSLC_SHARED
        return __of(__hlslc_linalg<__Handle>(__Do::Fill, value));
    }

    template <ComponentEnum To, MatrixUseEnum ToUse = Use, bool Turns = false>
    Matrix<To, (Turns ? N : M), (Turns ? M : N), ToUse, Scope> Cast() {
        __HLSLC_SHARED
        using Result = Matrix<To, (Turns ? N : M), (Turns ? M : N), ToUse, Scope>;
        return Result::__of(__hlslc_linalg<typename Result::__Handle>(__Do::Cast, __handle, Turns));
    }

    static Matrix Load(ByteAddressBuffer from, uint offset, uint stride, MatrixLayoutEnum order, uint align = 128) {
        return __of(__hlslc_linalg<__Handle>(__Do::Load, from, offset, stride, (uint)order, align));
    }

    static Matrix Load(RWByteAddressBuffer from, uint offset, uint stride, MatrixLayoutEnum order, uint align = 128) {
        __HLSLC_SHARED
        return __of(__hlslc_linalg<__Handle>(__Do::Load, from, offset, stride, (uint)order, align));
    }

    template <MatrixLayoutEnum Order> static Matrix Load(ByteAddressBuffer from, uint offset, uint stride, uint align = 128) {
        _Static_assert(Scope == MatrixScope::Thread && Use == MatrixUse::A, "this loads a thread's left operand");
        return __of(__hlslc_linalg<__Handle>(__Do::Load, from, offset, stride, (uint)Order, align));
    }

    template <typename T, int Len>
    static Matrix Load(groupshared T from[Len], uint first, uint stride, MatrixLayoutEnum order) {
        __HLSLC_FITS
        return __of(__hlslc_linalg<__Handle>(__Do::LoadShared, from, first, stride, (uint)order));
    }

    void Store(RWByteAddressBuffer to, uint offset, uint stride, MatrixLayoutEnum order, uint align = 128) {
        __HLSLC_SHARED
        __hlslc_linalg<void>(__Do::Store, __handle, to, offset, stride, (uint)order, align);
    }

    template <typename T, int Len> void Store(groupshared T to[Len], uint first, uint stride, MatrixLayoutEnum order) {
        __HLSLC_FITS
        __hlslc_linalg<void>(__Do::StoreShared, __handle, to, first, stride, (uint)order);
    }

    // These count through the components that one thread holds.
    uint Length() { __HLSLC_SCALARS return __hlslc_linalg<uint>(__Do::Length, __handle); }
    uint2 GetCoordinate(uint at) { __HLSLC_SCALARS return __hlslc_linalg<uint2>(__Do::Coordinate, __handle, at); }
    __Scalar Get(uint at) { __HLSLC_SCALARS return __hlslc_linalg<__Scalar>(__Do::Get, __handle, at); }
    void Set(uint at, __Scalar value) { __HLSLC_SCALARS __handle = __hlslc_linalg<__Handle>(__Do::Set, __handle, at, value); }

    void InterlockedAccumulate(RWByteAddressBuffer to, uint offset, uint stride, MatrixLayoutEnum order, uint align = 128) {
        __HLSLC_SHARED __HLSLC_SUMS
        __hlslc_linalg<void>(__Do::AddToBuffer, __handle, to, offset, stride, (uint)order, align);
    }

    void InterlockedAccumulate(RWByteAddressBuffer to, uint offset) {
        __HLSLC_SUMS _Static_assert(Scope == MatrixScope::Thread, "give a stride and a layout");
        __hlslc_linalg<void>(__Do::AddToBuffer, __handle, to, offset, 0u, (uint)MatrixLayout::OuterProductOptimal, 0u);
    }

    template <typename T, int Len>
    void InterlockedAccumulate(groupshared T to[Len], uint first, uint stride, MatrixLayoutEnum order) {
        __HLSLC_FITS __HLSLC_SUMS _Static_assert(Scope == MatrixScope::Wave, "only a wave's matrix has this method");
        __hlslc_linalg<void>(__Do::AddToShared, __handle, to, first, stride, (uint)order);
    }

    template <ComponentEnum Other, MatrixUseEnum OtherUse> void Accumulate(Matrix<Other, M, N, OtherUse, Scope> added) {
        __HLSLC_SHARED __HLSLC_SUMS _Static_assert(OtherUse != MatrixUse::Accumulator, "only an operand can be added");
        __handle = __hlslc_linalg<__Handle>(__Do::Accumulate, __handle, added.__handle);
    }

    template <ComponentEnum L, ComponentEnum R, int K>
    void MultiplyAccumulate(Matrix<L, M, K, MatrixUse::A, Scope> left, Matrix<R, K, N, MatrixUse::B, Scope> right) {
        __HLSLC_SHARED __HLSLC_SUMS
        __handle = __hlslc_linalg<__Handle>(__Do::MultiplyAccumulate, left.__handle, right.__handle, __handle);
    }
};

MatrixUseEnum AccumulatorLayout() { return (MatrixUseEnum)__hlslc_linalg<uint>(__Do::Layout); }

template <ComponentEnum C, ComponentEnum L, ComponentEnum R, int M, int N, int K, MatrixScopeEnum Scope>
Matrix<C, M, N, MatrixUse::Accumulator, Scope> Multiply(
    Matrix<L, M, K, MatrixUse::A, Scope> left, Matrix<R, K, N, MatrixUse::B, Scope> right) {
    __HLSLC_SHARED
    using Result = Matrix<C, M, N, MatrixUse::Accumulator, Scope>;
    return Result::__of(__hlslc_linalg<typename Result::__Handle>(__Do::Multiply, left.__handle, right.__handle));
}

// Without a template argument, the product has its operands' components. Naming the scope makes this the better match.
#define __HLSLC_PRODUCT(Scope)                                                                                  \
    template <ComponentEnum C, int M, int N, int K>                                                             \
    Matrix<C, M, N, MatrixUse::Accumulator, Scope> Multiply(                                                    \
        Matrix<C, M, K, MatrixUse::A, Scope> left, Matrix<C, K, N, MatrixUse::B, Scope> right) {                \
        using Result = Matrix<C, M, N, MatrixUse::Accumulator, Scope>;                                          \
        return Result::__of(__hlslc_linalg<typename Result::__Handle>(__Do::Multiply, left.__handle, right.__handle)); \
    }
__HLSLC_PRODUCT(MatrixScope::Wave) __HLSLC_PRODUCT(MatrixScope::ThreadGroup)
#undef __HLSLC_PRODUCT
#undef __HLSLC_SHARED
#undef __HLSLC_SUMS
#undef __HLSLC_SCALARS
#undef __HLSLC_FITS

#define __HLSLC_WEIGHTS Matrix<C, M, K, MatrixUse::A, MatrixScope::Thread> weights
template <typename Out, typename In, int M, int K, ComponentEnum C>
vector<Out, M> Multiply(__HLSLC_WEIGHTS, vector<In, K> input) {
    return __hlslc_linalg<vector<Out, M> >(__Do::Transform, weights.__handle, hlsl::is_signed<Out>::value, input, (uint)C);
}

template <typename Out, typename In, ComponentEnum As, int M, int K, int Len, ComponentEnum C>
vector<Out, M> Multiply(__HLSLC_WEIGHTS, InterpretedVector<In, Len, As> input) {
    _Static_assert(Len == __Packed<As, K>::len, "the vector does not fit the matrix");
    return __hlslc_linalg<vector<Out, M> >(__Do::Transform, weights.__handle, hlsl::is_signed<Out>::value, input.Data, (uint)As);
}

template <typename Out, typename In, ComponentEnum As, typename Bias, int M, int Len, int K, ComponentEnum C>
vector<Out, M> MultiplyAdd(__HLSLC_WEIGHTS, InterpretedVector<In, Len, As> input, vector<Bias, M> bias) {
    _Static_assert(Len == __Packed<As, K>::len, "the vector does not fit the matrix");
    vector<Out, M> added = Convert<__Code<Out>::value, __Code<Bias>::value>(bias).Data;
    return __hlslc_linalg<vector<Out, M> >(
        __Do::TransformAdd, weights.__handle, hlsl::is_signed<Out>::value, input.Data, (uint)As, added, (uint)__Code<Out>::value);
}

template <typename Out, typename In, ComponentEnum As, ComponentEnum Bias, int M, int Len, int K, ComponentEnum C>
vector<Out, M> MultiplyAdd(__HLSLC_WEIGHTS, InterpretedVector<In, Len, As> input, VectorRef<Bias, M> bias) {
    using Stored = typename __Packed<Bias, M>::Vector;
    // Unpacking may give components past the last.
    vector<Out, M> added = (vector<Out, M>)Convert<__Code<Out>::value, Bias>(bias.Buf.template Load<Stored>(bias.Offset)).Data;
    return MultiplyAdd<Out>(weights, input, added);
}

template <typename Out, typename In, typename Bias, int M, int K, ComponentEnum C>
vector<Out, M> MultiplyAdd(__HLSLC_WEIGHTS, vector<In, K> input, Bias bias) {
    return MultiplyAdd<Out>(weights, MakeInterpretedVector<__Code<In>::value>(input), bias);
}
#undef __HLSLC_WEIGHTS

template <ComponentEnum C, typename T, int M, int N>
Matrix<C, M, N, MatrixUse::Accumulator, MatrixScope::Thread> OuterProduct(vector<T, M> column, vector<T, N> row) {
    using Result = Matrix<C, M, N, MatrixUse::Accumulator, MatrixScope::Thread>;
    return Result::__of(__hlslc_linalg<typename Result::__Handle>(__Do::OuterProduct, column, row));
}

template <typename T, int N> void InterlockedAccumulate(vector<T, N> added, RWByteAddressBuffer to, uint offset, uint align = 64) {
    __hlslc_linalg<void>(__Do::AddVector, added, to, offset, align);
}
}
}
#endif
