// Which query an operation uses may be decided while the shader runs.
// DXIL says so with a choice between handles, which the translator to Vulkan takes for one query.
//@ targets spirv metal
//@ cs_6_5
RaytracingAccelerationStructure Scene : register(t0); //@ 0 0 2  1 0 2  0 1 2
StructuredBuffer<uint> In : register(t1);             //@ 2 0 3
RWStructuredBuffer<float> Out : register(u0);         //@ -> ~0.001 4 2

[numthreads(1, 1, 1)]
void main() {
    RayQuery<RAY_FLAG_FORCE_OPAQUE> queries[3];
    [loop] for (uint i = 0; i < In[2]; i++) {
        RayDesc ray = { float3(0.25, 0.25, -float(i)), 0, float3(0, 0, 1), 100 };
        queries[i].TraceRayInline(Scene, 0, 0xff, ray);
        queries[i].Proceed();
    }
    Out[0] = queries[In[0]].CommittedRayT();
    Out[1] = queries[In[1]].CommittedRayT();
}
