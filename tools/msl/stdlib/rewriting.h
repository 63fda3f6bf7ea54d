// What the scripts in .. write into a shader.

#define __THREADGROUP_VARIABLE(...) \
    *(threadgroup __VA_ARGS__*)(ulong)__msl_threadgroup_variable(__LINE__, sizeof(__VA_ARGS__))

template <class T> constexpr T __plain(T value) { return value; }

struct __frame {
    __frame() { __msl_enter(); }
    ~__frame() { __msl_leave(); }
};

inline uint3 __coordinates(int which) {
    const uint* all = __msl_coordinates() + 3 * which;
    return uint3(all[0], all[1], all[2]);
}
