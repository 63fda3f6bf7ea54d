//@ snapshot

RWStructuredBuffer<int> Out : register(u0); //@ -> 1 2 3 1 20 10 2 9
static int shared_value = 1;
int copies(inout int x) { x = 2; return shared_value; }
void number(out int2 pair) { pair = int2(10, 20); }
int pick(int x) { return 1; }
int pick(float x) { return 2; }
int pick(float2 x, int extra = 3) { return extra; }
struct Counter { int count; void add(int by) { count += by; } };

[numthreads(1, 1, 1)]
void main() {
    Out[0] = pick(1);
    Out[1] = pick(1.0);
    Out[2] = pick(float2(1, 2));
    Out[3] = copies(shared_value);
    int3 v = 0;
    number(v.zx);
    Out[4] = v.x;
    Out[5] = v.z;
    Out[6] = shared_value;
    Counter counters[2] = { 0, 4 };
    counters[shared_value - 1].add(5);
    Out[7] = counters[1].count;
}
