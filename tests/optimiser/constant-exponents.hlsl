// A function that stays one is inlined only where a whole constant may become its exponent.
//@ metal flags -msl-no-bounds-checks
//@ metal snapshot
StructuredBuffer<float> In : register(t0);    //@ -2 4 0.5
RWStructuredBuffer<float> Out : register(u0); //@ -> ~0.001 4 2 2 -4

[noinline] float power(float x, float y) { return pow(x, y); }
[noinline] float product(float x, float y) { return x * y; }

[numthreads(1, 1, 1)]
void main() {
    Out[0] = power(In[0], 2);
    Out[1] = power(In[1], 0.5);
    Out[2] = power(In[1], In[2]);
    Out[3] = product(In[0], 2);
}
