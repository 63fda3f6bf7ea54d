// What a lane does just before it leaves a loop belongs to that trip, however the loop is spelt.
//@ dxil has @dx.break.cond
StructuredBuffer<uint> Tables[4] : register(t0); //@ 10 | 20 | 30 | 40
RWStructuredBuffer<uint4> Out : register(u0);    //@ -> 10 10 10 2   20 20 20 1   30 30 30 1   10 10 10 2

uint lookUp(uint which) {
    while (true) {
        uint first = WaveReadLaneFirst(which);
        if (first == which) return Tables[first][0];
    }
}

[numthreads(4, 1, 1)]
void main(uint lane : SV_GroupIndex) {
    uint which = lane % 3;
    uint4 found;
    for (;;) {
        uint first = WaveReadLaneFirst(which);
        if (first == which) {
            found.x = Tables[first][0];
            break;
        }
    }
    for (;;) {
        uint first = WaveReadLaneFirst(which);
        if (first != which) continue;
        found.y = Tables[first][0];
        found.w = WaveActiveCountBits(true);
        break;
    }
    found.z = lookUp(which);
    Out[lane] = found;
}
