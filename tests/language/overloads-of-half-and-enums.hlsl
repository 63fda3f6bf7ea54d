// A 32-bit `half` meets an integer as a `float`, and an enum prefers any scalar to a vector.
//@ flags -Wno-conversion
RWStructuredBuffer<int> Out : register(u0); //@ -> 2 2 1 3 1
enum Mode { Off, On };

int precision(half x) { return 1; }
int precision(float x) { return 2; }
int precision(min16float x) { return 3; }
int real(half x) { return 1; }
int real(float x) { return 2; }
int shape(float x) { return 1; }
int shape(int2 x) { return 2; }

[numthreads(1, 1, 1)]
void main(uint lane : SV_GroupIndex) {
    half h = 1;
    min16float m = 1;
    Out[0] = real(lane);
    Out[1] = precision(h * lane);
    Out[2] = precision(h * 2);
    Out[3] = precision(m * lane);
    Out[4] = shape(On);
}
