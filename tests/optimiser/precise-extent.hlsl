// `precise` covers the float arithmetic that leads to its value, and nothing else.
//@ targets spirv
//@ snapshot
struct Pair { float first; int second; };
RWBuffer<float> Out;
float A, B;
int N;

[numthreads(1, 1, 1)]
void main() {
    precise Pair pair = { A * B + 0, N * 3 };
    precise float2 parts = float2(A - B, mad(A, 1, B));
    precise float chosen = 1;
    [branch] if (A / B > 2) chosen = Out[4];
    Out[0] = pair.first + pair.second, Out[1] = parts.x * parts.y, Out[2] = chosen;
    Out[3] = mad(N, 1, 2);
}
