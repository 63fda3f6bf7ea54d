// Only a library needs `[raypayload]`, so a compute shader may share a file with code that traces.
//@ targets dxil
//@ cs_6_7
RaytracingAccelerationStructure Scene;
RWStructuredBuffer<float> Out : register(u0); //@ -> 3
struct Hit { float distance; };

float TraceRay(float reach) { return reach + 1; }
void trace(RayDesc ray, inout Hit hit) { TraceRay(Scene, 0, 0xff, 0, 0, 0, ray, hit); }

[numthreads(1, 1, 1)]
void main() { Out[0] = TraceRay(2); }
