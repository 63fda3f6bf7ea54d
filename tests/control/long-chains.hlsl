// Chains of 300 links, which is deeper than Apple's compiler lets brackets nest.
// lavapipe nests only 80 deep, so it cannot run the other targets.
//@ targets metal
StructuredBuffer<uint> In : register(t0);    //@ 0 157 299 300
RWStructuredBuffer<uint> Out : register(u0); //@ -> 1 158 300 0  0 314 598 7  2

#define TEN(f, n) f(n) f(n + 1) f(n + 2) f(n + 3) f(n + 4) f(n + 5) f(n + 6) f(n + 7) f(n + 8) f(n + 9)
#define FIFTY(f, n) TEN(f, n) TEN(f, n + 10) TEN(f, n + 20) TEN(f, n + 30) TEN(f, n + 40)
#define ALL(f) FIFTY(f, 0) FIFTY(f, 50) FIFTY(f, 100) FIFTY(f, 150) FIFTY(f, 200) FIFTY(f, 250)
#define STORE(n) if (k == n) Out[i] = n + 1; else
#define CHOOSE(n) k == n ? In[0] + 2 * (n) :
#define LEAVE(n) if (k == n + 200) break; else

[numthreads(1, 1, 1)]
void main() {
    uint i, k;
    [loop] for (i = 0; i < 4; i++) {
        k = In[i];
        ALL(STORE) Out[i] = 0;
        Out[4 + i] = ALL(CHOOSE) 7;
    }
    [loop] for (i = 0; i < 4; i++) {
        k = In[i];
        ALL(LEAVE) Out[8] = 9;
    }
    Out[8] = i;
}
