// Outside Direct3D the count is a hint, and every trip runs.
//@ targets spirv metal glsl wgsl
//@ flags -Wportability
//@ glsl snapshot
StructuredBuffer<int> In : register(t0);     //@ 6
RWStructuredBuffer<int> Out : register(u0);  //@ -> 8 6 4

[numthreads(1, 1, 1)]
void main() {
    int3 trips = 0;
    [unroll(4)] for (int i = 0; i < 8; i++) trips.x++;     // warning: H0606 more than 4 trips
    [unroll(4)] for (int j = 0; j < In[0]; j++) trips.y++; // warning: H0606 more than 4 trips
    [unroll(4)] for (int k = 0; k < 4; k++) trips.z++;
    Out[0] = trips.x, Out[1] = trips.y, Out[2] = trips.z;
}
