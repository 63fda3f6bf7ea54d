// Functions that drivers approximate.

StructuredBuffer<float4> In : register(t0); //@ -0.75 -0.25 0.5 0.875   2.5 -1.5 -3 0.25   0.25 1 3 10
RWStructuredBuffer<float4> Out : register(u0); //@ -> ~0.002

static uint next = 0;
void put(float4 value) { Out[next++] = value; }

[numthreads(1, 1, 1)]
void main() {
    float4 x = In[0], y = In[1], positive = In[2], sine, cosine;
    put(acos(x));          //@+ 2.41886 1.82348 1.0472 0.505361
    put(asin(x));          //@+ -0.848062 -0.25268 0.523599 1.06544
    put(tan(x));           //@+ -0.931596 -0.255342 0.546302 1.19742
    put(atan(y));          //@+ 1.19029 -0.982794 -1.24905 0.244979
    put(cos(y));           //@+ -0.801144 0.0707372 -0.989992 0.968912
    put(sin(y));           //@+ 0.598472 -0.997495 -0.14112 0.247404
    put(cosh(y));          //@+ 6.13229 2.35241 10.0677 1.03141
    put(sinh(y));          //@+ 6.0502 -2.12928 -10.0179 0.252612
    put(tanh(y));          //@+ 0.986614 -0.905148 -0.995055 0.244919
    put(exp(y));           //@+ 12.1825 0.22313 0.0497871 1.28403
    put(atan2(x, y));      //@+ -0.291457 -2.97644 2.97644 1.2925
    put(exp2(y));          //@+ 5.65685 0.353553 0.125 1.18921
    put(degrees(x));       //@+ -42.9718 -14.3239 28.6479 50.1338
    put(radians(y * 100)); //@+ 4.36332 -2.61799 -5.23599 0.436332
    put(log(positive));    //@+ -1.38629 0 1.09861 2.30259
    put(log2(positive));   //@+ -2 0 1.58496 3.32193
    put(log10(positive));  //@+ -0.60206 0 0.477121 1
    put(sqrt(positive));   //@+ 0.5 1 1.73205 3.16228
    put(rsqrt(positive));  //@+ 2 1 0.57735 0.316228
    put(rcp(y));           //@+ 0.4 -0.666667 -0.333333 4
    put(pow(positive, y)); //@+ 0.03125 1 0.037037 1.77828
    put(ldexp(x, y));      //@+ -4.24264 -0.0883883 0.0625 1.04056
    sincos(y, sine, cosine);
    put(sine);             //@+ 0.598472 -0.997495 -0.14112 0.247404
    put(cosine);           //@+ -0.801144 0.0707372 -0.989992 0.968912
}
