// Every bit of "none found" is set, also where the search has less precision than its result.
RWStructuredBuffer<uint> Out : register(u0); //@ -> 0xffffffff 0xffffffff
static uint2 none;

uint first(uint by) { return firstbitlow(none.y * by); }

[numthreads(1, 1, 1)] void main(uint i : SV_GroupIndex) {
    Out[0] = firstbithigh(none.x);
    Out[1] = first(i);
}
