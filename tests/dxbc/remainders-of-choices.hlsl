// dxil-spirv folds a remainder of constants as a quotient, so no remainder may be left of a choice between constants.
StructuredBuffer<float> In : register(t0);   //@ 1 2
RWStructuredBuffer<int> Out : register(u0);  //@ -> 1 0 3 4

[numthreads(1, 1, 1)]
void main() {
    Out[0] = (int)(In[0] < In[1]) % 1021;
    Out[1] = (int)(In[0] > In[1] && In[0] > 0) % 7;
    int2 mixed = int2(In[0] < In[1] ? 10 : 20, In[1] + 9) % 7;
    Out[2] = mixed.x;
    Out[3] = mixed.y;
}
