#version 460
// storage_block(1) In_block: register(t0)
// storage_block(0) Out_block: register(u0)

layout(local_size_x = 1) in;

layout(std430, binding = 1) readonly buffer In_block { float In[]; };
layout(std430, binding = 0) buffer Out_block { float Out[]; };

struct Path {
    float length_;
};

struct Planes {
    int unused;
};

void step_(inout Path self) {
    self.length_ = self.length_ + 1.0;
}

float stepped(Path path) {
    step_(path);
    return path.length_;
}

void store_Out(uint index, float value) {
    if (index < uint(Out.length())) {
        Out[index] = value;
    }
}

void commit(Planes self, inout Path path) {
    path.length_ = path.length_ + 10.0;
}

float committed(Planes planes, Path path) {
    commit(planes, path);
    return path.length_;
}

void main() {
    float In_value = 0u < uint(In.length()) ? In[0] : 0.0;
    Path path = Path(In_value);
    float stepped_result = stepped(path);
    store_Out(0u, stepped_result);
    float committed_result = committed(Planes(0), path);
    store_Out(1u, committed_result);
    store_Out(2u, In_value);
}
