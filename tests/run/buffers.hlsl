// Each kind of buffer, read and written, in two spaces.
//@ dispatch 2
//@ dxbc snapshot

cbuffer Constants : register(b0) { uint scale; float bias; }  //@ 3 f32 0.5
cbuffer Table : register(b3) { uint4 extra; }                 //@ 100 200 300 400
StructuredBuffer<int> In : register(t0);                      //@ -2..2
ByteAddressBuffer Raw : register(t1);                         //@ 0x10 0x20 0x30 0x40
Buffer<float2> Typed : register(t0, space9);                  //@ (1 2)*2 (3 4)*2
RWStructuredBuffer<int> Out : register(u0);                   //@ -> -6 -3 0 3
RWByteAddressBuffer RawOut : register(u1);                    //@ 1*5 -> 117 233 349 465 1
RWBuffer<float> TypedOut : register(u0, space1);              //@ -> 2.5*2 12.5*2

[numthreads(2, 1, 1)]
void main(uint i : SV_DispatchThreadID) {
    Out[i] = In[i] * int(scale);
    RawOut.InterlockedAdd(4 * i, Raw.Load(4 * i) + extra[i]);
    TypedOut[i] = Typed[i].x * Typed[i].y + bias;
}
