#version 460
// uniform_block(0) Constants: register(b0)
// storage_block(0) Out_block: register(u0)

layout(local_size_x = 1) in;

layout(std140, binding = 0) uniform Constants {
    float Scale;
};

layout(std430, binding = 0) buffer Out_block { float Out[]; };
float calls = 0.0;

struct Range {
    float low;
    float high;
};

float shape(Range range, float x, bool scales) {
    calls = calls + 1.0;
    float kept = range.high;
    float kept_1 = min(x, kept);
    return x < range.low ? -1.0 : scales ? kept_1 * Scale : kept_1;
}

void store_Out(uint index, float value) {
    if (index < uint(Out.length())) {
        Out[index] = value;
    }
}

void main() {
    float shape_result = shape(Range(1.0, 4.0), 2.0, true);
    store_Out(0u, shape_result);
    float shape_result_1 = shape(Range(1.0, 4.0), Scale - 3.0, true);
    store_Out(1u, shape_result_1);
    float shape_result_2 = shape(Range(1.0, 4.0), Scale * 2.0, true);
    store_Out(2u, shape_result_2);
    float shape_result_3 = shape(Range(1.0, 4.0), Scale - 1.0, false);
    store_Out(3u, shape_result_3);
    store_Out(4u, calls);
}
