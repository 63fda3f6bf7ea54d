// A `groupshared` variable in a `cbuffer` is not a member, but room is left for it.
//@ wgsl snapshot
cbuffer Constants : register(b0) { //@ f32 1 2 3
    float before;
    groupshared float between;
    float after;
};
RWStructuredBuffer<float> Out : register(u0); //@ -> 1 7 3

[numthreads(1, 1, 1)]
void main() {
    between = 7;
    GroupMemoryBarrierWithGroupSync();
    Out[0] = before;
    Out[1] = between;
    Out[2] = after;
}
