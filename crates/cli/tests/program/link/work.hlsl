#include "common.hlsli"

static uint bias = weights.count * 100;

export uint blend(Mix mix, uint values[3], inout uint calls, out uint2 last) {
    values[0] += 10;
    uint sum = 0;
    for (uint i = 0; i < weights.count; i++) {
        if (i == 3) break;
        sum += values[i] * mix.scale;
        calls++;
    }
    switch (mix.scale) {
    case 2: last = mix.offsets; break;
    default: last = mix.offsets * Mixes[0].scale;
    }
    return sum;
}

export void record(uint at, uint value) {
    Out[at] = value + bias;
}
