// A square is a product, so its base may be negative.
StructuredBuffer<float> In : register(t0);    //@ -3 4
RWStructuredBuffer<float> Out : register(u0); //@ -> 9 9 16 9 9

float raise(float base, float exponent) { return pow(base, exponent); }

[numthreads(1, 1, 1)]
void main() {
    float2 both = pow(float2(In[0], In[1]), 2);
    Out[0] = pow(In[0], 2), Out[1] = both.x, Out[2] = both.y;
    Out[3] = raise(In[0], 2), Out[4] = pow(-3.0, 2);
}
