// A loop carries what the functions that it calls write, and the parts of values that are shuffled on each trip.
//@ metal flags -msl-no-bounds-checks
//@ dxbc metal snapshot
StructuredBuffer<uint> In : register(t0);    //@ 3 1
RWStructuredBuffer<uint> Out : register(u0); //@ -> 3 3 1 2 10 6
static uint calls;

void count() { calls++; }
void count_through() { count(); }

[numthreads(1, 1, 1)]
void main() {
    uint4 wheel = uint4(1, 2, 3, 4) * In[1];
    uint few[3] = { 0, 0, 0 };
    for (uint i = 0; i < In[0]; i++) {
        count_through();
        wheel = wheel.wxyz;
        few[1] += 2;
    }
    uint4 turned = wheel.yzwx, changed = wheel;
    changed.z = 9;
    [branch] if (In[1]) Out[4] = dot(changed, wheel.wwww) - dot(turned, 1) + 5;
    Out[0] = calls, Out[1] = turned.x, Out[2] = turned.z, Out[3] = changed.x, Out[5] = few[1];
}
