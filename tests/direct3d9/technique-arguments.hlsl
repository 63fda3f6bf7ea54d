// A technique's pass names the function, and gives its uniform parameters. The last keeps its default.
//@ cs_6_0 Scaled.Second
//@ spirv flags -fspv-entrypoint-name=Scaled.Second
//@ flags -Wno-effects-syntax
static const int kTimes = 3;
StructuredBuffer<float> In : register(t0);    //@ 2
RWStructuredBuffer<float> Out : register(u0); //@ -> 17

[numthreads(1, 1, 1)] void scale(uniform int times, uint i : SV_GroupIndex, uniform float2 more, uniform float last = 1) {
    Out[i] = In[i] * times + more.x * more.y + last;
}

technique11 Scaled {
    pass First { SetComputeShader(CompileShader(cs_5_0, scale(1, 0))); }
    pass Second { ComputeShader = compile cs_5_0 scale(kTimes, float2(2, 5)); }
}
