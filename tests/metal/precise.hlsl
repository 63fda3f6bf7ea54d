// From Metal 3.2, which `globallycoherent` needs, pragmas keep the arithmetic exact.
//@ targets metal
//@ flags -Gis
//@ has language: Metal 3.2
StructuredBuffer<float> In : register(t0); //@ 16777216 1 4097 16785408
globallycoherent RWStructuredBuffer<float> Out : register(u0); //@ -> ~0.00001 0 0  5 5 0.8  3 -4  0.6 -0.8
//@+ 19 22 43 50  17 39  -2 -306

[numthreads(1, 1, 1)]
void main() {
    float one = In[1];
    float2 v = float2(3, 4) * one, up = float2(0, one);
    float2x2 m = float2x2(1, 2, 3, 4) * one, product = mul(m, m + 4);
    uint next = 0;
    Out[next++] = (In[0] + one) - In[0], Out[next++] = In[2] * In[2] - In[3];
    Out[next++] = length(v), Out[next++] = distance(v, 2 * v), Out[next++] = normalize(v).y;
    float2 bounced = reflect(v, up), bent = refract(float2(0.6, -0.8) * one, up, one), moved = mul(m, float2(5, 6));
    Out[next++] = bounced.x, Out[next++] = bounced.y, Out[next++] = bent.x, Out[next++] = bent.y;
    Out[next++] = product._11, Out[next++] = product._12, Out[next++] = product._21, Out[next++] = product._22;
    Out[next++] = moved.x, Out[next++] = moved.y;
    Out[next++] = determinant(m), Out[next++] = determinant(float3x3(6, 1, 1, 4, -2, 5, 2, 8, 7) * one);
}
