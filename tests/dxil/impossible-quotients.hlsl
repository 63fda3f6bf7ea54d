//@ targets dxil
RWStructuredBuffer<float> Out : register(u0); //@ -> 0 0 0

[numthreads(1, 1, 1)]
void main() {
    const uint seven = 7, none = 0;
    const int least = 1 << 31, minus = -1;
    Out[0] = seven / none;
    Out[1] = seven % none;
    Out[2] = least / minus;
}
