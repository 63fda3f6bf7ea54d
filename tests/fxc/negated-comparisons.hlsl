// `!(a < b)` is `a >= b`, so it is false for a NaN. Other ways to negate are exact.
//@ fxc
//@ flags -O3
StructuredBuffer<float> In : register(t0);   //@ 0x7fc00000 1 2
RWStructuredBuffer<int4> Out : register(u0); //@ -> 0 0 0 0   0 0 1 1   1 1 0 1

bool negate(bool truth) { return !truth; }

[numthreads(1, 1, 1)]
void main() {
    float odd = In[0], one = In[1], two = In[2];
    Out[0] = int4(!(odd < one), !(odd <= one), !(odd > one), !(odd >= one));
    Out[1] = int4(negate(odd < two), !(one < two), !(two < one), !(odd == one));
    Out[2] = int4((odd > two) == false, odd >= two ? false : one < two, !(odd != one), !(odd < one && one < two));
}
