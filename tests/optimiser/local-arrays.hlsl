// Only the array that is indexed by a value stays in memory; its neighbours and the tables do not.
//@ snapshot
StructuredBuffer<uint> In : register(t0);    //@ 5 2 7
RWStructuredBuffer<uint> Out : register(u0); //@ -> 50 21 9 13 6 1 40 35

struct Mixed { uint before; uint counts[8]; uint2x2 grid; uint after; };
static uint primes[6] = { 2, 3, 5, 7, 11, 13 };

uint pick(uint values[8], uint at) { return values[at]; }

[numthreads(1, 1, 1)]
void main() {
    Mixed m = (Mixed)1;
    for (uint i = 0; i < In[2] + 1; i++) m.counts[i] = 10 * i;
    m.counts[In[1]] += m.before;
    m.grid[In[1] - 1] = uint2(8, 9);
    m.after = 6;
    Out[0] = m.counts[In[0]];
    Out[1] = pick(m.counts, In[1]);
    Out[2] = m.grid[1][In[1] - 1];
    Out[3] = primes[In[0]];
    Out[4] = m.after;
    Out[5] = m.grid[0].y;

    // A copy keeps its value when the original changes.
    uint copy[8] = m.counts;
    m.counts[In[0] - 1] = 35;
    Out[6] = copy[In[0] - 1];
    Out[7] = m.counts[4];
}
