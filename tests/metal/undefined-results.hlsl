// Where Metal or its fast math leaves a result undefined, it is Direct3D's.
//@ targets metal glsl wgsl
StructuredBuffer<float> In : register(t0);      //@ 0x7fc00000 0x7f800000 0 2 100 5e9
StructuredBuffer<int> Ints : register(t1);      //@ 0 -7 -1 -2147483648
RWStructuredBuffer<float> Out : register(u0);   //@ -> ~0.0001 1 1 0  2 2 0 1  1 1.5708  5 -1 0.84375 0
RWStructuredBuffer<uint> Whole : register(u1);  //@ -> 0xffffffff 0xffffffff 0xffffffff 0x80000000 0 0xffffffff
                                                //@+ 0x7fffffff 0x80000000 0 0xffffffff 0 0

[numthreads(1, 1, 1)]
void main() {
    float nan = In[0], infinity = In[1], zero = In[2], two = In[3], hundred = In[4], huge = In[5];
    uint next = 0;
    Out[next++] = isnan(nan), Out[next++] = isinf(-infinity), Out[next++] = isfinite(nan);
    Out[next++] = min(nan, two), Out[next++] = max(two.xx, nan.xx).y, Out[next++] = saturate(nan), Out[next++] = clamp(nan, 1, 3);
    Out[next++] = tanh(hundred), Out[next++] = atan2(two, zero);
    Out[next++] = lerp(1, 3, two), Out[next++] = lerp(1, 3, 1 - two);
    Out[next++] = smoothstep(two, zero, 0.5), Out[next++] = clamp(1, two, zero);

    int none = Ints[0], seven = Ints[1], minus = Ints[2], least = Ints[3];
    next = 0;
    Whole[next++] = 5u / uint(none), Whole[next++] = 5u % uint(none), Whole[next++] = (seven.xx / none.xx).y;
    Whole[next++] = least / minus, Whole[next++] = least % minus, Whole[next++] = seven % 3;
    Whole[next++] = int(huge), Whole[next++] = int(-huge), Whole[next++] = int(nan);
    Whole[next++] = uint(huge), Whole[next++] = uint(-two), Whole[next++] = uint2(nan.xx).x;
}
