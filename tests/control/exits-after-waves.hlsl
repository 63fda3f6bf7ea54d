// Both arms of a branch leave a loop with a wave operation, after work that must stay inside it.
//@ targets spirv dxil metal
//@ dxil snapshot
RWStructuredBuffer<uint> Out : register(u0); //@ -> 2 2 12 12 1 1 2 2

[numthreads(4, 1, 1)]
void main(uint lane : SV_GroupIndex) {
    uint key = lane / 2, trips = 0;
    for (;;) {
        trips++;
        if (WaveReadLaneFirst(key) == key) {
            uint count = WaveActiveCountBits(true);
            [branch] if (key) {
                Out[lane] = count + 10;
                break;
            } else {
                Out[lane] = count;
                break;
            }
        }
    }
    Out[4 + lane] = trips;
}
