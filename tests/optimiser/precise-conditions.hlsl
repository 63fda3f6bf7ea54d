// What decides the value of a precise variable is precise too. 2^24 + 1 rounds back to 2^24.
//@ targets spirv dxil dxbc glsl
//@ dxil lacks fadd fast
//@ glsl snapshot
StructuredBuffer<float> In : register(t0);    //@ 16777216 1 7
RWStructuredBuffer<float> Out : register(u0); //@ -> 5 0 2

[numthreads(1, 1, 1)]
void main() {
    precise float side = 5;
    [branch] if ((In[0] + In[1]) - In[0] > 0.5) side = 6;
    Out[0] = side;

    precise float total = 0;
    [loop] for (float at = 0.5; at < (In[1] + In[0] * 2) - In[0] * 2; at += 1) total += In[2];
    Out[1] = total;

    precise float picked;
    switch (int((In[0] * 4 + In[1]) - In[0] * 4)) {
    case 0: picked = 2; break;
    default: picked = In[2];
    }
    Out[2] = picked;
}
