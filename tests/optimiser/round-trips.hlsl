// A conversion and its way back cancel only if the first loses nothing.
//@ targets spirv dxil metal
//@ cs_6_2
//@ flags -enable-16bit-types
//@ metal flags -msl-no-bounds-checks
//@ spirv metal snapshot
StructuredBuffer<int> In : register(t0);    //@ 0x12345 -2 2049
RWStructuredBuffer<int> Out : register(u0); //@ -> 0x12345 0x2345 -2 65534 _ 2049 1

[numthreads(1, 1, 1)]
void main() {
    Out[0] = int(int64_t(In[0]));
    Out[1] = int(int16_t(In[0]));
    Out[2] = int16_t(float(int16_t(In[1])));
    Out[3] = uint16_t(int(int16_t(In[1])));
    Out[4] = float(half(float(In[2]))); // A driver may keep more precision.
    Out[5] = int(uint(In[2]));
    Out[6] = bool(int64_t(bool(In[1])));
}
