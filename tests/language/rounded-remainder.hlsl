// Each step of a constant remainder is rounded.
RWStructuredBuffer<float> Out : register(u0); //@ -> 0 -1.5

[numthreads(1, 1, 1)]
void main() {
    float x = 0.15, y = 0.05;
    Out[0] = x % y;
    Out[1] = -7.5f % 2;
}
