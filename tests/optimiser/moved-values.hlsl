// Arithmetic and fetches that move to save registers keep their values, and reads of writable memory stay.
//@ spirv snapshot
Buffer<float4> Fixed : register(t0);            //@ 1 2 3 4  5 6 7 8
RWStructuredBuffer<float4> Data : register(u0); //@ 1 2 3 4  2 2 2 2  (1 1 1 1)*4  (0 0 0 0)*6
//@+ -> (9 9 9 9)*2  (1 1 1 1)*4  2 3 4 5  5 6 7 8  1 2 3 4  20 20 20 20  14 4 0 0  12 13 0 0

[numthreads(2, 1, 1)]
void main(uint lane : SV_GroupIndex) {
    float4 x = Data[lane], y = Data[lane] * 1.5 - x * 0.5;
    float4 fetched = Fixed[lane], late = x + 1, looped = x * 5;
    float square = x.x * x.x;
    Data[lane] = 9;

    float4 a = Data[2 + lane], b = Data[4 + lane];
    Data[2 + lane] = a * b;
    Data[4 + lane] = a / b;

    float4 sum = 0;
    float total = square;
    [loop] for (uint i = 0; i < 2 * lane; i++) {
        sum += looped;
        total += x.x * x.x;
    }
    if (lane == 0) {
        Data[6] = late;
        Data[8] = x;
    } else {
        Data[7] = fetched;
        Data[9] = sum;
        Data[11] = float4(total, total + 1, 0, 0);
    }
    float length = dot(y.xyz, y.xyz);
    if (lane == 0) Data[10] = float4(length, x.w, 0, 0);
}
