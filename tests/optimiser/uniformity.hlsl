// The warning shows which indices can differ between lanes, and which barriers only some lanes reach.
//@ targets spirv
//@ cs_6_5
//@ flags -O3 -Wportability -fspv-target-env=vulkan1.3
Buffer<uint> Tables[8];
RWStructuredBuffer<uint> Out;
uint Fixed;

[numthreads(8, 1, 1)]
void main(uint lane : SV_GroupIndex, uint group : SV_GroupID) {
    Out[0] = Tables[group][0];
    Out[1] = Tables[lane][0];                      // warning: H0606 differ between lanes
    Out[2] = Tables[WaveActiveSum(lane)][0];
    Out[3] = Tables[WavePrefixSum(Fixed)][0];      // warning: H0606 differ between lanes
    Out[4] = Tables[WaveGetLaneIndex()][0];        // warning: H0606 differ between lanes
    Out[5] = Tables[WaveReadLaneAt(lane, Fixed)][0];
    Out[6] = Tables[WaveReadLaneAt(Fixed, lane)][0]; // warning: H0606 differ between lanes
    Out[7] = Tables[Out[Fixed]][0];

    uint alike = 0, apart = 0;
    [branch] if (Fixed > 2) alike = Out[10];
    [branch] if (lane > 2) apart = Out[10];
    Out[11] = Tables[alike][0];
    Out[12] = Tables[apart][0];                    // warning: H0606 differ between lanes

    uint i, first = 0, second = 0, third = 0;
    [loop] for (i = 0; i < Fixed; i++) {
        Out[13] = Tables[third][0];                // warning: H0606 differ between lanes
        third = second, second = first, first = lane;
        GroupMemoryBarrierWithGroupSync();
    }
    Out[14] = Tables[i][0];
    [loop] for (i = 0; i < lane; i++) {
        Out[15] = Tables[i][0];
        GroupMemoryBarrierWithGroupSync();         // warning: H0606 may not reach
    }
    Out[16] = Tables[i][0];                        // warning: H0606 differ between lanes
    GroupMemoryBarrierWithGroupSync();

    uint by_all[8], by_lane[8], by_some[8];
    by_all[Fixed] = 1, by_lane[Fixed] = lane;
    [branch] if (lane > 1) by_some[Fixed] = 1;
    Out[17] = Tables[by_all[group]][0];
    Out[18] = Tables[by_lane[group]][0];           // warning: H0606 differ between lanes
    Out[19] = Tables[by_some[group]][0];           // warning: H0606 differ between lanes

    [loop] for (i = 0; i < Fixed; i++) {
        [branch] if (i == group) break;
        GroupMemoryBarrierWithGroupSync();
        [loop] for (uint j = 0; j < Fixed; j++) {
            [branch] if (j == lane) break;
            Out[20] = j;
        }
        GroupMemoryBarrierWithGroupSync();
    }
    [loop] for (i = 0; i < Fixed; i++) {
        [branch] if (i == lane) return;
        GroupMemoryBarrierWithGroupSync();         // warning: H0606 may not reach
    }
}
