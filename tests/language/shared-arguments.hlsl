// Threads that pass shared memory to a function keep each other's writes.
//@ dxbc glsl wgsl snapshot
struct Tally { uint owner, count; uint2 pair; };
struct Row { uint cells[4]; };
groupshared Tally tally;
groupshared uint slots[4];
RWStructuredBuffer<Row> Rows : register(u0); //@ u32 0 0 0 0 -> 5 6 7 8
RWStructuredBuffer<uint> Out : register(u1); //@ -> 2 3 4 1   7 4 8 9

uint next(uint lane) { return lane + 1; }
void put(inout uint to[4], uint at, uint value) { to[at] = value; }
uint rotate(inout uint all[4], uint lane) {
    put(all, lane, next(lane));
    GroupMemoryBarrierWithGroupSync();
    return all[next(lane) % 4];
}
// It also names the variable, so for Direct3D its argument is a copy.
void claim(inout Tally it, uint lane) {
    if (lane == 1) it.owner = 7;
    InterlockedAdd(tally.count, 1);
}
void setOne(inout uint2 pair, uint lane) {
    if (lane == 2) pair.x = 9;
    if (lane == 3) pair.y = 8;
}

[numthreads(4, 1, 1)]
void main(uint lane : SV_GroupIndex) {
    if (lane == 0) tally = (Tally)0;
    Out[lane] = rotate(slots, lane);
    claim(tally, lane);
    GroupMemoryBarrierWithGroupSync();
    setOne(tally.pair.yx, lane);
    put(Rows[0].cells, lane, lane + 5);
    GroupMemoryBarrierWithGroupSync();
    Out[4 + lane] = uint4(tally.owner, tally.count, tally.pair)[lane];
}
