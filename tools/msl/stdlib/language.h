// Metal's keywords and scalar types, in terms of C++ for OpenCL.

#pragma OPENCL EXTENSION cl_khr_fp16 : enable

// A member function can be qualified with only three disjoint address spaces, and a struct cannot
// be copied out of __constant. That, not the OpenCL meaning, decides the pairing.
#define thread __private
#define device __local
#define constant const __global
#define threadgroup __attribute__((address_space(3)))
#define object_data __attribute__((address_space(4)))
#if __METAL_VERSION__ >= 320
#define coherent(scope)
#endif
// No pointer or reference in a shader can name this space, so none binds to `v[i]`.
#define __element __attribute__((address_space(9)))

// Words that OpenCL takes and Metal leaves free.
#define addrspace_cast __word_addrspace_cast
#define atomic_float __word_atomic_float
#define atomic_int __word_atomic_int
#define atomic_uint __word_atomic_uint
#define atomic_ulong __word_atomic_ulong
#define event_t __word_event_t
#define generic __word_generic
#define global __word_global
#define local __word_local
#define pipe __word_pipe
#define queue_t __word_queue_t
#define read_only __word_read_only
#define read_write __word_read_write
#define sampler_t __word_sampler_t
#define to_global __word_to_global
#define to_local __word_to_local
#define to_private __word_to_private
#define vec_step __word_vec_step
#define write_only __word_write_only

#define METAL_FUNC inline
#define __RELAXED_MATH _Pragma("clang fp reassociate(on) reciprocal(on) contract(fast)")

#ifdef __METAL_IOS__
#define __SINCE(macos, ios) (__METAL_VERSION__ >= ios)
#else
#define __SINCE(macos, ios) (__METAL_VERSION__ >= macos)
#endif

// Makes a call an error, with a message, when the condition is known to fail.
#define __REQUIRE(condition, message) __attribute__((diagnose_if(!(condition), message, "error")))
// As above, and also when the condition is not a constant.
#define __REQUIRE_CONSTANT(condition, message) __attribute__((enable_if(condition, message)))

typedef unsigned char uchar;
typedef unsigned short ushort;
typedef unsigned int uint;
typedef unsigned long ulong;
typedef signed char int8_t;
typedef short int16_t;
typedef int int32_t;
typedef long int64_t;
typedef uchar uint8_t;
typedef ushort uint16_t;
typedef uint uint32_t;
typedef ulong uint64_t;
typedef ulong size_t;
typedef long ptrdiff_t;
typedef ulong uintptr_t;
typedef long intptr_t;

namespace metal {
using ::ptrdiff_t;
using ::size_t;
using ::uchar;
using ::uint;
using ::ulong;
using ::ushort;
}  // namespace metal
