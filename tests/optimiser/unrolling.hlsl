// Unrolling makes the choice between different resources a constant one, with or without the attribute.
//@ spirv lacks OpLoopMerge
//@ snapshot
StructuredBuffer<int> First : register(t0);  //@ 4
StructuredBuffer<int> Second : register(t1); //@ 100
StructuredBuffer<int> Third : register(t2);  //@ 7
RWStructuredBuffer<int> Out : register(u0);  //@ -> 104 111

[numthreads(1, 1, 1)]
void main() {
    StructuredBuffer<int> all[3] = { First, Second, Third };
    int sum = 0;
    [unroll] for (int i = 0; i < 3; i++) {
        if (sum > 50) break;
        sum += all[i][0];
    }
    Out[0] = sum;

    sum = 0;
    for (int j = 0; j < 3; j++) sum += all[j][0];
    Out[1] = sum;
}
