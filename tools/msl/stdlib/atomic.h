// Atomics, barriers and fences. The runtime switches threads only between statements, so plain accesses are atomic.

namespace metal {

enum class mem_flags {
    mem_none = 0,
    mem_device = 1,
    mem_threadgroup = 2,
    mem_texture = 4,
    mem_threadgroup_imageblock = 8,
#if __METAL_VERSION__ >= 300
    mem_object_data = 16,
#endif
};
constexpr mem_flags operator|(mem_flags a, mem_flags b) { return mem_flags(int(a) | int(b)); }

inline void __fence(mem_flags flags) {
    if (int(flags) & int(mem_flags::mem_texture)) __msl_fence();
    asm volatile("" ::: "memory");
}
inline void threadgroup_barrier(mem_flags flags) { __fence(flags), __msl_barrier(); }
inline void simdgroup_barrier(mem_flags) { __msl_exchange(nullptr, 0, nullptr); }

enum memory_order {
    memory_order_relaxed,
#if __METAL_VERSION__ >= 320
    memory_order_seq_cst,
#endif
};

#if __METAL_VERSION__ >= 320
enum thread_scope {
    thread_scope_thread,
    thread_scope_simdgroup,
    thread_scope_threadgroup,
    thread_scope_device,
};
inline void atomic_thread_fence(mem_flags flags, memory_order, thread_scope = thread_scope_device) { __fence(flags); }
#endif

template <class T> struct __attribute__((may_alias)) atomic {
    static_assert(__one_of<T, int, uint> || (__METAL_VERSION__ >= 240 && __one_of<T, bool, ulong>) ||
                      (__METAL_VERSION__ >= 300 && __one_of<T, float>),
                  "this version of Metal has no atomic of this type");
    atomic() = default;
    atomic(const atomic&) = delete;
    atomic& operator=(const atomic&) = delete;
    // An atomic operation is ordered with plain accesses of the same memory, whatever their type.
    typedef T __attribute__((may_alias)) __any;
    __any __value;
};

typedef atomic<int> atomic_int;
typedef atomic<uint> atomic_uint;
#if __METAL_VERSION__ >= 240
typedef atomic<bool> atomic_bool;
typedef atomic<ulong> atomic_ulong;
#endif
#if __METAL_VERSION__ >= 300
typedef atomic<float> atomic_float;
#endif

// Integer arithmetic on atomics wraps.
template <class T> using __wrapping = conditional_t<__is_integral(T), ulong, T>;

#define __RELAXED(order) \
    __REQUIRE_CONSTANT(order == memory_order_relaxed, "the order must be memory_order_relaxed")
#define __FOR_TYPES(...) template <class T, class = enable_if_t<__one_of<T, __VA_ARGS__>>>

#define __MODIFY(space, name, result, ...)                                                       \
    __FOR_TYPES(__VA_ARGS__)                                                                     \
    T atomic_##name##_explicit(volatile space atomic<T>* object, __given<T> y, memory_order order) \
        __RELAXED(order) {                                                                       \
        const T x = object->__value;                                                             \
        object->__value = result;                                                                \
        return x;                                                                                \
    }

// The arguments after the space are the types that add and subtract there.
#define __ATOMICS(space, ...)                                                                    \
    __FOR_TYPES(bool, __VA_ARGS__)                                                               \
    T atomic_load_explicit(const volatile space atomic<T>* object, memory_order order)           \
        __RELAXED(order) {                                                                       \
        return object->__value;                                                                  \
    }                                                                                            \
    __FOR_TYPES(bool, __VA_ARGS__)                                                               \
    void atomic_store_explicit(volatile space atomic<T>* object, __given<T> y, memory_order order) \
        __RELAXED(order) {                                                                       \
        object->__value = y;                                                                     \
    }                                                                                            \
    __FOR_TYPES(bool, __VA_ARGS__)                                                               \
    bool atomic_compare_exchange_weak_explicit(volatile space atomic<T>* object,                 \
        thread T* expected, __given<T> desired, memory_order success, memory_order failure)      \
        __RELAXED(success) __RELAXED(failure) {                                                  \
        using Bits = conditional_t<sizeof(T) == 1, bool, uint>;                                  \
        const T found = object->__value;                                                         \
        const bool equal = as_type<Bits>(found) == as_type<Bits>(*expected);                     \
        if (equal) object->__value = desired;                                                    \
        *expected = found;                                                                       \
        return equal;                                                                            \
    }                                                                                            \
    __MODIFY(space, exchange, y, bool, __VA_ARGS__)                                              \
    __MODIFY(space, fetch_add, __wrapping<T>(x) + y, __VA_ARGS__)                                \
    __MODIFY(space, fetch_sub, __wrapping<T>(x) - y, __VA_ARGS__)                                \
    __MODIFY(space, fetch_and, x & y, int, uint)                                                 \
    __MODIFY(space, fetch_or, x | y, int, uint)                                                  \
    __MODIFY(space, fetch_xor, x ^ y, int, uint)                                                 \
    __MODIFY(space, fetch_min, min(x, y), int, uint)                                             \
    __MODIFY(space, fetch_max, max(x, y), int, uint)

__ATOMICS(device, int, uint, float)
__ATOMICS(threadgroup, int, uint)
#if __METAL_VERSION__ >= 300
__ATOMICS(object_data, int, uint)
#endif

#if __METAL_VERSION__ >= 240
#define __MODIFY_64(name)                                                                        \
    inline void atomic_##name##_explicit(volatile device atomic_ulong* object, ulong y,          \
                                         memory_order order) __RELAXED(order) {                  \
        object->__value = name(ulong(object->__value), y);                                       \
    }
__MODIFY_64(min)
__MODIFY_64(max)
#endif

}  // namespace metal
