// A computed index into an array of structs writes one element of a vertex, and reads none. Two threads share a vertex.
//@ ms_6_5 mesh
//@ ps_6_0 pixel
//@ targets spirv dxil metal
//@ dispatch 1
//@ Texture2D<float4> o0: size=1x1 -> 1 2 11 12
struct Light { float2 uv; float power; };
struct Corner { float4 at : SV_Position; Light lights[2] : LIGHT; };

[outputtopology("triangle")] [numthreads(6, 1, 1)]
void mesh(uint id : SV_GroupIndex, out vertices Corner corners[3], out indices uint3 all[1]) {
    SetMeshOutputCounts(3, 1);
    uint corner = id / 2, light = id % 2;
    if (light == 0) corners[corner].at = float4(corner == 1 ? 7 : -2, corner == 2 ? 7 : -2, 0, 1);
    corners[corner].lights[light].uv = float2(0, 10 * light + 1);
    corners[corner].lights[light].power = 10 * light + 2;
    if (id == 0) all[0] = uint3(0, 1, 2);
}

float4 pixel(Corner it) : SV_Target {
    return round(float4(it.lights[0].uv.y, it.lights[0].power, it.lights[1].uv.y, it.lights[1].power));
}
