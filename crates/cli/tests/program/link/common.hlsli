#ifndef COMMON
#define COMMON
class Mix { uint scale; uint2 offsets; };
struct Weights { row_major float2x2 turn; uint count; };
cbuffer Frame : register(b0) { Weights weights; };
StructuredBuffer<Mix> Mixes : register(t0);
RWStructuredBuffer<uint> Out : register(u0);

uint blend(Mix mix, uint values[3], inout uint calls, out uint2 last);
void record(uint at, uint value);
#endif
