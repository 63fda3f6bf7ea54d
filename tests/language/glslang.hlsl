// What glslang's dialect computes where DXC refuses, or chooses otherwise.
//@ flags -dialect glslang -no-warnings
StructuredBuffer<float> In : register(t0);    //@ 1 2
RWStructuredBuffer<float> Out : register(u0); //@ -> 1 0 1 1 0  1 0 0  4 6  3 0

struct Outer {
    struct Inner { float2 pair; } inner;
    int list[2];
};
const float unset;
float first(float x), second(float x);
float first(float x) { return x; }

int size(float x) { return 3; }
int size(int2 x) { return 4; }
int sign_of(float x) { return 5; }
int sign_of(uint x) { return 6; }

[numthreads(1, 1)]
void main() {
    Outer a = {{{In[0], 2}}, {3, 4}}, b = {{{1, In[1]}}, {3, 4}}, c = {{{1, 2}}, {3, In[1]}};
    float2x2 m = {In[0], 2, 3, 4}, n = {1, 2, 3, 5};
    Out[0] = a == b;
    Out[1] = a == c;
    Out[2] = a.list != c.list;
    Out[3] = m != n;
    Out[4] = m == n;

    float padded[3] = {In[0]};
    Inner inner = {{In[1]}};
    Out[5] = padded[0];
    Out[6] = padded[2];
    Out[7] = inner.pair.y;

    Out[8] = size(float2(In[0], 1));
    Out[9] = sign_of(int(In[0]));

    Out[10] = first(3);
    Out[11] = unset;
}
