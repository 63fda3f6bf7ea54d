// Functions of floats whose results are exact here. A half rounds to even.
//@ wgsl snapshot

StructuredBuffer<float4> In : register(t0); //@ -2.5 -0.25 1.5 2.75   2 -1 1.5 -0.5   0 0.25 1 1.5   8 0.75 0 100
RWStructuredBuffer<float4> Out : register(u0); //@ -> ~0.00001

static uint next = 0;
void put(float4 value) { Out[next++] = value; }

[numthreads(1, 1, 1)]
void main() {
    float4 x = In[0], y = In[1], t = In[2], part;
    put(abs(x));                     //@+ 2.5 0.25 1.5 2.75
    put(ceil(x));                    //@+ -2 0 2 3
    put(floor(x));                   //@+ -3 -1 1 2
    put(round(x));                   //@+ -2 0 2 3
    put(trunc(x));                   //@+ -2 0 1 2
    put(frac(x));                    //@+ 0.5 0.75 0.5 0.75
    put(fmod(x, y));                 //@+ -0.5 -0.25 0 0.25
    put(modf(x, part));              //@+ -0.5 -0.25 0.5 0.75
    put(part);                       //@+ -2 0 1 2
    put(frexp(In[3], part));         //@+ 0.5 0.75 0 0.78125
    put(part);                       //@+ 4 0 0 7
    put(sign(x * t));                //@+ 0 -1 1 1
    put(saturate(t - 0.125));        //@+ 0 0.125 0.875 1
    put(clamp(x, -1, 2));            //@+ -1 -0.25 1.5 2
    put(min(x, y));                  //@+ -2.5 -1 1.5 -0.5
    put(max(x, y));                  //@+ 2 -0.25 1.5 2.75
    put(mad(x, y, t));               //@+ -5 0.5 3.25 0.125
    put(lerp(x, y, t));              //@+ -2.5 -0.4375 1.5 -2.125
    put(step(y, x));                 //@+ 0 1 1 1
    put(smoothstep(-1, 1, t - 0.5)); //@+ 0.15625 0.316406 0.84375 1
}
