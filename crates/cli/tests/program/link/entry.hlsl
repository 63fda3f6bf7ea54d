#include "common.hlsli"

static const uint3 values = uint3(1, 2, 3);

[shader("compute")]
[numthreads(1, 1, 1)]
void main() {
    for (uint at = 0; at < 2; at++) {
        uint calls = at, list[3] = { values };
        uint2 last;
        uint sum = blend(Mixes[at], list, calls, last);
        record(4 * at, sum);
        record(4 * at + 1, calls + list[0]);
        Out[4 * at + 2] = last.x + last.y;
        Out[4 * at + 3] = weights.count;
    }
}
