// A branch becomes a selection only if its arms are cheap and cannot fail.
//@ metal flags -msl-no-bounds-checks
//@ dxbc metal snapshot
cbuffer Table : register(b0) { uint4 Rows[2]; }; //@ u32 1 2 3 4 5 6 7 8
StructuredBuffer<uint> In : register(t0);        //@ 1 0 9
RWStructuredBuffer<uint> Out : register(u0);     //@ -> 3 9 5 5 9 10 3 20

uint last_in_scope(uint x) {
    uint result = 1;
    [branch] switch (x) {
        case 0: return 7;
        case 1: result = In[2] + 1; break;
        default: result = In[1];
    }
    return result;
}

uint before_more(uint x) {
    uint result = 1;
    [branch] switch (x) {
        case 0: return 7;
        case 1: result = In[2] + 1; break;
        default: result = In[1];
    }
    return result * 2;
}

[numthreads(1, 1, 1)]
void main() {
    uint one = In[0], zero = In[1], nine = In[2];
    Out[0] = one ? nine / 3 : nine;
    Out[1] = zero ? nine / zero : nine;
    Out[2] = one ? Rows[1].x : nine;
    Out[3] = one ? Rows[one].x : nine;
    Out[4] = zero ? In[nine] : nine;
    Out[5] = last_in_scope(one);
    Out[6] = one ? uint(sqrt(nine) + 0.5) : zero;
    Out[7] = before_more(one);
}
