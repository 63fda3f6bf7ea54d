// Computed indices reach registers, and the components within one.
//@ targets dxil dxbc
struct Item { float2 pair; int count; };
cbuffer Values : register(b0) { //@ f32 1 2 3 4
    float2 head;
    float2 tail;
    float list[2];              //@+ 5 0 0 0  6 0 0 0
    column_major float2x3 grid; //@+ 7 10 0 0  8 11 0 0  9 12 0 0
    Item items[2];              //@+ 13 14 i32 15 0  f32 16 17 i32 18
    bool flag;                  //@+ 2
};
StructuredBuffer<uint> In : register(t0);     //@ 1 2
RWStructuredBuffer<float> Out : register(u0); //@ -> 4 6 12 9 17 18 1

[numthreads(1, 1, 1)]
void main() {
    uint one = In[0], two = In[1];
    Out[0] = tail[one];
    Out[1] = list[one];
    Out[2] = grid[one][two];
    Out[3] = grid[0][two];
    Out[4] = items[one].pair[one];
    Out[5] = items[one].count;
    Out[6] = flag;
}
