// What a pixel shader evaluates can differ between lanes, and a quad may be split by an exit from an inner loop.
//@ targets spirv
//@ ps_6_0
//@ flags -O3 -Wportability
Buffer<float> Tables[8];
uint Fixed;

float main(float at : AT) : SV_Target {
    float sum = Tables[EvaluateAttributeCentroid(at)][0]; // warning: H0606 differ between lanes
    uint left = 0;
    [loop] for (uint i = 0; i < Fixed; i++) {
        [branch] if (at > i) sum += Tables[0][i];
        sum += ddx(sum);
        [loop] for (uint j = 0; j < Fixed; j++) {
            [branch] if (at > j) break;
            left = j;
        }
    }
    sum += ddy(sum);
    return sum + Tables[left][0]; // warning: H0606 differ between lanes
}
