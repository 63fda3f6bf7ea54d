// Lanes that leave a loop on different trips are together again in a loop that follows at once.
//@ spirv dxil snapshot
StructuredBuffer<uint> Tables[4] : register(t0); //@ 10 | 20 | 30 | 40
RWStructuredBuffer<uint> Out : register(u0);     //@ -> 14 24 34 14

uint lookUp(uint which) {
    while (true) {
        uint first = WaveReadLaneFirst(which);
        if (first == which) return Tables[first][0];
    }
}

[numthreads(4, 1, 1)]
void main(uint lane : SV_GroupIndex, uint3 group : SV_GroupID) {
    uint own = group.x + lane / 4, found = lookUp(lane % 3);
    while (true) {
        if (WaveReadLaneFirst(own) != own) continue;
        found += WaveActiveCountBits(true);
        break;
    }
    Out[lane] = found;
}
