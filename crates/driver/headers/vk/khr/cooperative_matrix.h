// SPV_KHR_cooperative_matrix: a matrix whose components are spread over the lanes of a scope.
#pragma once
#if __SPIRV_MINOR_VERSION__ < 6
#error cooperative matrices need -fspv-target-env=vulkan1.3
#endif
#include <vk/opcode_selector.h>
#include <vk/spirv.h>

namespace vk {
namespace khr {
// OpCooperativeMatrixLoadKHR and OpCooperativeMatrixStoreKHR. The shared ones take the scope that sees the access.
#define __HLSLC_ACCESS(Pointer)                                                                                       \
    template <class M, class P>                                                                                       \
    [[vk::ext_instruction(4457)]] M __load(Pointer, uint order, uint stride, [[vk::ext_literal]] uint access);        \
    template <class M, class P>                                                                                       \
    [[vk::ext_instruction(4457)]] M __load(Pointer, uint order, uint stride, [[vk::ext_literal]] uint access, uint);  \
    template <class M, class P>                                                                                       \
    [[vk::ext_instruction(4458)]] void __store(Pointer, M, uint order, uint stride, [[vk::ext_literal]] uint access); \
    template <class M, class P>                                                                                       \
    [[vk::ext_instruction(4458)]] void __store(Pointer, M, uint order, uint stride, [[vk::ext_literal]] uint access, uint);
namespace __element { __HLSLC_ACCESS([[vk::ext_reference]] P first) }
namespace __pointer { __HLSLC_ACCESS(P first) }
#undef __HLSLC_ACCESS

// OpCooperativeMatrixLengthKHR takes a type, and is given that of its argument.
template <class M> [[vk::ext_instruction(4460)]] uint __length(M matrix);
template <class C, class A, class B>
[[vk::ext_instruction(4459)]] C __multiply_add(A a, B b, C c, [[vk::ext_literal]] uint operands);
// OpTypePointer, OpAccessChain and OpStore.
template <class T> using __Private = SpirvOpaqueType<32, Literal<integral_constant<uint, 6> >, T>;
template <class T, class M> [[vk::ext_instruction(65)]] __Private<T> __at([[vk::ext_reference]] M matrix, uint index);
template <class T> [[vk::ext_instruction(62)]] void __write(__Private<T> pointer, T value);

template <typename T, Scope scope, uint rows, uint columns, CooperativeMatrixUse use> struct CooperativeMatrix {
    using SpirvMatrixType [[vk::ext_extension("SPV_KHR_cooperative_matrix"), vk::ext_capability(6022), vk::ext_capability(5345)]] =
        SpirvOpaqueType<4456, T, integral_constant<uint, scope>, integral_constant<uint, rows>,
                        integral_constant<uint, columns>, integral_constant<uint, use> >;
    using Math = util::ArithmeticSelector<T>;
    static const bool hasSignedIntegerComponentType = util::__Number<T>::is_signed && !util::__Number<T>::is_float;
    static const uint __visible = MemoryAccessNonPrivatePointerMask | MemoryAccessMakePointerVisibleMask;
    static const uint __available = MemoryAccessNonPrivatePointerMask | MemoryAccessMakePointerAvailableMask;

    SpirvMatrixType _matrix;

    static CooperativeMatrix __of(SpirvMatrixType matrix) {
        CooperativeMatrix made = {matrix};
        return made;
    }

    // OpCompositeConstruct
    static CooperativeMatrix Splat(T value) { return __of(util::__unary<80, SpirvMatrixType>(value)); }

    // How many components this lane holds, which `Get` and `Set` count through.
    static uint GetLength() {
        SpirvMatrixType any;
        return __length(any);
    }

    // A variable index needs a pointer, and so a variable that stays in memory: class 6 is Private.
    T Get(uint index) {
        [[vk::ext_storage_class(6)]] SpirvMatrixType copy = _matrix;
        return util::__unary<61, T>(__at<T>(copy, index));
    }

    void Set(T value, uint index) {
        [[vk::ext_storage_class(6)]] SpirvMatrixType copy = _matrix;
        __write(__at<T>(copy, index), value);
        _matrix = copy;
    }

    template <class U> CooperativeMatrix<U, scope, rows, columns, use> cast() {
        using Other = CooperativeMatrix<U, scope, rows, columns, use>;
        return Other::__of(util::ConversionSelector<T, U>::template Convert<typename Other::SpirvMatrixType>(_matrix));
    }

    CooperativeMatrix negate() { return __of(Math::Negate(_matrix)); }
    CooperativeMatrix operator+(CooperativeMatrix other) { return __of(Math::Add(_matrix, other._matrix)); }
    CooperativeMatrix operator-(CooperativeMatrix other) { return __of(Math::Sub(_matrix, other._matrix)); }
    CooperativeMatrix operator*(CooperativeMatrix other) { return __of(Math::Mul(_matrix, other._matrix)); }
    CooperativeMatrix operator/(CooperativeMatrix other) { return __of(Math::Div(_matrix, other._matrix)); }
    // OpMatrixTimesScalar
    CooperativeMatrix operator*(T scalar) { return __of(util::__binary<143, SpirvMatrixType>(_matrix, scalar)); }

// Each comes with and without a first template argument of `MemoryAccessMask` bits.
#define __HLSLC_BOTH(head, params, ...)                                                         \
    template <uint access, CooperativeMatrixLayout order, class E> head params { __VA_ARGS__; } \
    template <CooperativeMatrixLayout order, class E> head params {                             \
        const uint access = 0;                                                                  \
        __VA_ARGS__;                                                                            \
    }
    __HLSLC_BOTH(static CooperativeMatrix Load, (StructuredBuffer<E> data, uint index, uint stride),
                 return __of(__element::__load<SpirvMatrixType>(data[index], order, stride, access)))
    __HLSLC_BOTH(static CooperativeMatrix Load, (RWStructuredBuffer<E> data, uint index, uint stride),
                 return __of(__element::__load<SpirvMatrixType>(data[index], order, stride, access)))
    __HLSLC_BOTH(static CooperativeMatrix CoherentLoad, (globallycoherent RWStructuredBuffer<E> data, uint index, uint stride),
                 return __of(__element::__load<SpirvMatrixType>(data[index], order, stride, access | __visible, ScopeQueueFamily)))
    __HLSLC_BOTH(static CooperativeMatrix Load, (WorkgroupSpirvPointer<E> data, uint stride),
                 return __of(__pointer::__load<SpirvMatrixType>(data, order, stride, access | __visible, ScopeWorkgroup)))
    __HLSLC_BOTH(void Store, (RWStructuredBuffer<E> data, uint index, uint stride),
                 __element::__store(data[index], _matrix, order, stride, access))
    __HLSLC_BOTH(void CoherentStore, (globallycoherent RWStructuredBuffer<E> data, uint index, uint stride),
                 __element::__store(data[index], _matrix, order, stride, access | __available, ScopeQueueFamily))
    __HLSLC_BOTH(void Store, (WorkgroupSpirvPointer<E> data, uint stride),
                 __pointer::__store(data, _matrix, order, stride, access | __available, ScopeWorkgroup))
#undef __HLSLC_BOTH
};

template <typename T, Scope scope, uint rows, uint columns>
using CooperativeMatrixA = CooperativeMatrix<T, scope, rows, columns, CooperativeMatrixUseMatrixAKHR>;
template <typename T, Scope scope, uint rows, uint columns>
using CooperativeMatrixB = CooperativeMatrix<T, scope, rows, columns, CooperativeMatrixUseMatrixBKHR>;
template <typename T, Scope scope, uint rows, uint columns>
using CooperativeMatrixAccumulator = CooperativeMatrix<T, scope, rows, columns, CooperativeMatrixUseMatrixAccumulatorKHR>;

// a * b + c. The low four bits of the operands say that the three and the result are signed.
#define __HLSLC_MULTIPLY_ADD(name, more)                                                                    \
    template <typename T, Scope scope, uint rows, uint columns, uint inner>                                 \
    CooperativeMatrixAccumulator<T, scope, rows, columns> name(                                             \
        CooperativeMatrixA<T, scope, rows, inner> a, CooperativeMatrixB<T, scope, inner, columns> b,        \
        CooperativeMatrixAccumulator<T, scope, rows, columns> c) {                                          \
        const uint signs = CooperativeMatrixA<T, scope, rows, inner>::hasSignedIntegerComponentType ? 15 : 0; \
        c._matrix = __multiply_add(a._matrix, b._matrix, c._matrix, signs | more);                          \
        return c;                                                                                           \
    }
__HLSLC_MULTIPLY_ADD(cooperativeMatrixMultiplyAdd, 0)
__HLSLC_MULTIPLY_ADD(cooperativeMatrixSaturatingMultiplyAdd, CooperativeMatrixOperandsSaturatingAccumulationKHRMask)
#undef __HLSLC_MULTIPLY_ADD
}
}
