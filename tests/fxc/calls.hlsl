// A function hides the intrinsic of its name, `Store` converts, and a prototype's attributes count.
//@ fxc
//@ snapshot
RWByteAddressBuffer Out : register(u0); //@ -> u32 40 41 42  7 3 20

float min(int a, int b) { return 7; }
float2 clamp(float2 a, float2 b, float3 c) { return 100; }
float never_run(float3 at) { return noise(at); }

static int width = 3;
[numthreads(width, 1, 1)] void main(uint thread : SV_GroupIndex);

[numthreads(1, 1, 1)]
void main(uint thread : SV_GroupIndex) {
    Out.Store(4 * thread, 40.75 + thread);
    Out.Store(12, min(1.5, 2.5));
    Out.Store(16, clamp(float2(8, 8), float2(1, 1), float2(3, 3)).x);
    switch (thread / 4 + 2) {
    case 1.5: Out.Store(20, 10); break;
    case 2.5: Out.Store(20, 20); break;
    }
}
