// Arithmetic on a choice of constants becomes a choice of results.
//@ dxbc lacks udiv
//@ dxbc metal snapshot
StructuredBuffer<int> In : register(t0);    //@ 1 0
RWStructuredBuffer<int> Out : register(u0); //@ -> 3 0 -7

[numthreads(1, 1, 1)]
void main() {
    int yes = In[0] != 0, no = In[1] != 0;
    Out[0] = yes * 3 % 1021;
    Out[1] = uint(no * 3) % 1021;
    Out[2] = (-2 + -5 / (yes | 1)) % 1021;
}
