// An array keeps its first zeros unless every element is written before any is read.
//@ metal flags -msl-no-bounds-checks
//@ metal snapshot
StructuredBuffer<uint> In : register(t0);    //@ 39 0 1
RWStructuredBuffer<uint> Out : register(u0); //@ -> 0 0 0 0 0 0 0 40

[numthreads(1, 1, 1)]
void main() {
    uint last = In[0], first = In[1], i;
    uint too_short[40], late[40], strided[40], left[40], elsewhere[40], read[40], other[40], whole[40];
    [loop] for (i = 0; i < 39; i++) too_short[i] = 1;
    [loop] for (i = 1; i < 40; i++) late[i] = 1;
    [loop] for (i = 0; i < 40; i += 2) strided[i] = 1;
    [loop] for (i = 0; i < 40; i++) {
        if (i == last) break;
        left[i] = 1;
    }
    [loop] for (i = 0; i < 40; i++) elsewhere[In[2]] = 1;
    [loop] for (i = 0; i < 40; i++) {
        [branch] if (i == first) Out[5] = read[last];
        read[i] = 1;
    }
    other[first] = 1;
    [loop] for (i = 0; i < 40; i++) whole[i] = i + 1;
    Out[0] = too_short[last], Out[1] = late[first], Out[2] = strided[last], Out[3] = left[last];
    Out[4] = elsewhere[last], Out[6] = other[last], Out[7] = whole[last];
}
