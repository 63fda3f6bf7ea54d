// A mesh shader writes a position one component at a time, by a computed index too, and clips half of its triangle.
//@ targets spirv dxil metal
//@ ms_6_5 mesh_main
//@ ps_6_5 pixel_main
//@ Texture2D<float4> o0: size=2x2 -> ~0.001  0 0 0 0  5 6 0 1  (0 0 0 0)*2
//@ metal snapshot

struct Vertex {
    float4 position : SV_Position;
    float2 value : VALUE;
    float distances[2] : SV_ClipDistance;
};

[numthreads(3, 1, 1)]
[outputtopology("triangle")]
void mesh_main(uint lane : SV_GroupIndex, out vertices Vertex corners[3], out indices uint3 triangles[1]) {
    SetMeshOutputCounts(3, 1);
    float x = lane == 2 ? 3 : -1;
    corners[lane].position.x = x;
    corners[lane].position.y = lane == 1 ? 3 : 0;
    corners[lane].position.zw = float2(0, 1);
    [loop] for (uint at = 0; at < 2; at++) {
        corners[lane].value[at] = 5 + at;
        corners[lane].distances[at] = at ? x : 1;
    }
    if (lane == 0) triangles[0] = uint3(0, 1, 2);
}

float4 pixel_main(float4 position : SV_Position, float2 value : VALUE) : SV_Target { return float4(value, 0, 1); }
