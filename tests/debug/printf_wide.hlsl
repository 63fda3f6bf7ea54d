//@ targets spirv dxil
//@ flags -printf-register 7 0 -enable-16bit-types
//@ cs_6_2
//@ RWByteAddressBuffer u7: 0*32
StructuredBuffer<int> In : register(t0); //@ -3
[numthreads(1, 1, 1)]
void main() {
    printf("%ld %lx %.10f %d %g", int64_t(In[0]) << 32, uint64_t(1) << (In[0] + 43), double(In[0]) / 7, int16_t(In[0]), half(In[0]) / 2);
    //@ prints -12884901888 10000000000 -0.4285714286 -3 -1.5
}
//@ dxil snapshot
