// An array that is filled before it is read is not cleared first.
//@ spirv lacks OpConstantNull
StructuredBuffer<uint> In : register(t0);    //@ 50 3
RWStructuredBuffer<uint> Out : register(u0); //@ -> 150 53

[numthreads(1, 1, 1)]
void main() {
    uint row[64], grid[8][8];
    for (uint i = 0; i < 64; i++) row[i] = i * In[1];
    [loop] for (uint y = 0; y < 8; y++)
        [loop] for (uint x = 0; x < 8; x++) grid[y][x] = y * 8 + x + In[1];
    Out[0] = row[In[0]];
    Out[1] = grid[In[0] / 8][In[0] % 8];
}
