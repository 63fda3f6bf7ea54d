// Push constants, and specialisation constants that are set and left alone.
//@ targets spirv metal glsl wgsl
//@ spec 1 f32 2.5
//@ spec 7 1
//@ snapshot

struct Push { uint count; float weight; };
[[vk::push_constant]] Push push;              //@ push 4 f32 0.5
[[vk::constant_id(1)]] const float factor = 1;
[[vk::constant_id(2)]] const int untouched = -3;
[[vk::constant_id(7)]] const bool enabled = false;
RWStructuredBuffer<float> Out : register(u0); //@ -> 2 2.5 -3 1

[numthreads(1, 1, 1)]
void main() {
    Out[0] = push.count * push.weight;
    Out[1] = factor;
    Out[2] = untouched;
    Out[3] = enabled;
}
