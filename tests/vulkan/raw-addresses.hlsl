// Loads and stores through a buffer's address.
//@ targets spirv
//@ address u0
//@ snapshot

[[vk::push_constant]] struct { uint64_t start; } Pushed;
RWStructuredBuffer<float> Out : register(u0); //@ 1.5 0 0 -> 1.5 1 3

[numthreads(1, 1, 1)]
void main() {
    Out[1] = 1;
    vk::RawBufferStore<float>(Pushed.start + 8, vk::RawBufferLoad<float>(Pushed.start) * 2);
}
