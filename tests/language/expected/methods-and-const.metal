// Written by hlslc.
// language: Metal 2.1
// entry: kernel main0
// threads: 1 x 1 x 1
// buffer(0): In, register(t0, space0)
// buffer(1): Out, register(u0, space0)
// buffer(2): buffer sizes

#if __METAL_VERSION__ >= 320 && defined(__FAST_MATH__)
#pragma METAL fp math_mode(relaxed)
#endif
#include <metal_stdlib>
using namespace metal;

struct Path {
    float length;
};

struct Planes {
    int unused;
};

static void step_(thread Path& self) {
    self.length = self.length + 1.0;
}

static float stepped(Path path) {
    step_(path);
    return path.length;
}

static void commit(thread Planes& self, thread Path& path) {
    path.length = path.length + 10.0;
}

static float committed(Planes planes, Path path) {
    commit(planes, path);
    return path.length;
}

[[max_total_threads_per_threadgroup(1)]]
kernel void main0(
    const device float* In [[buffer(0)]],
    device float* Out [[buffer(1)]],
    constant uint* buffer_sizes [[buffer(2)]])
{
    uint In_size = buffer_sizes[0];
    uint Out_size = buffer_sizes[1];
    float In_value = 0u < In_size / 4u ? In[0] : 0.0;
    Path path = Path{In_value};
    float stepped_result = stepped(path);
    if (0u < Out_size / 4u) {
        Out[0] = stepped_result;
    }
    float committed_result = committed(Planes{}, path);
    if (1u < Out_size / 4u) {
        Out[1] = committed_result;
    }
    if (2u < Out_size / 4u) {
        Out[2] = In_value;
    }
}
