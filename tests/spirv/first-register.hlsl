// For Vulkan the first register counts, whatever profile it names.
//@ targets spirv
//@ has %Out Binding 3
RWBuffer<uint> Out : register(vs, u3) : register(cs, u5);

[numthreads(1, 1, 1)]
void main() { Out[0] = 1; }
