// Bounded and unbounded arrays of resources, indexed by the group.
//@ dispatch 1 2
//@ dxbc snapshot

StructuredBuffer<uint> In[2] : register(t0);      //@ 1 2 | 3 4
Texture2D<uint> Images[] : register(t0, space1);  //@ 100 | 200 | 300
RWByteAddressBuffer Out[2] : register(u2);        //@ -> 201 202 | 303 304

[numthreads(2, 1, 1)]
void main(uint3 group : SV_GroupID, uint i : SV_GroupIndex) {
    Out[group.y].Store(4 * i, In[group.y][i] + Images[group.y + 1][uint2(0, 0)]);
}
