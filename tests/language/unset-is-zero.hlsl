// Whatever is read before it is set is zero.
//@ flags -no-warnings
//@ spirv lacks OpUndef
struct Pair { float a; int2 b; };
StructuredBuffer<uint> In : register(t0);     //@ 0 1 40
RWStructuredBuffer<float> Out : register(u0); //@ -> 1 0 0 1 0 0 3 0

void maybe(out float value) { if (In[0]) value = 9; }

[numthreads(1, 1, 1)]
void main() {
    float sum;
    sum += In[1];
    Out[0] = sum;

    float once;
    if (In[0]) once = 5;
    Out[1] = once;

    Pair pair;
    pair.a = 2;
    Out[2] = pair.b.y;

    float angle;
    Out[3] = cos(angle);

    float stack[64];
    stack[In[1]] = 3;
    Out[4] = stack[In[2]];

    float given;
    maybe(given);
    Out[5] = given;
    Out[6] = stack[In[1]];

    float last;
    for (uint i = 0; i < In[0]; i++) last = 4;
    Out[7] = last;
}
