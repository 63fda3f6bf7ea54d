// In FXC's language, other small whole exponents are products too.
//@ flags -HV 2016
StructuredBuffer<float> In : register(t0);    //@ -2
RWStructuredBuffer<float> Out : register(u0); //@ -> -8 16 -32 -0.5 1 -128

[numthreads(1, 1, 1)]
void main() {
    Out[0] = pow(In[0], 3), Out[1] = pow(In[0], 4), Out[2] = pow(In[0], 5);
    Out[3] = pow(In[0], -1), Out[4] = pow(In[0], 0), Out[5] = pow(In[0].xx, 7).y;
}
