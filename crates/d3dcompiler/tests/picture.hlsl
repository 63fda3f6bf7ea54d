// A lit, textured hill with a copy beside it, through all six stages.

cbuffer Scene : register(b0) {
    float4x4 projection;
    float3 light;
    float detail;
};

RWTexture2D<float4> canvas : register(u0);
Texture2D pattern : register(t0);
SamplerState smooth : register(s0);

groupshared float shades[8][8];

[numthreads(8, 8, 1)]
void paint(uint2 at : SV_DispatchThreadID, uint2 lane : SV_GroupThreadID) {
    shades[lane.y][lane.x] = (lane.x * 3 + lane.y * 5) % 8 / 8.0;
    GroupMemoryBarrierWithGroupSync();
    bool is_odd = (at.x / 4 ^ at.y / 4) & 1;
    canvas[at] = float4(shades[lane.x][7 - lane.y], is_odd ? 1 : 0.25, at.x / 16.0, 1);
}

struct Corner {
    float3 place : PLACE;
    float2 uv : TEXCOORD;
};

Corner corner(float2 place : POSITION, uint number : SV_VertexID) {
    Corner result = {place, 0, number & 1, number >> 1};
    return result;
}

struct Patch {
    float edges[4] : SV_TessFactor;
    float inside[2] : SV_InsideTessFactor;
    float height : HEIGHT;
};

Patch measure(InputPatch<Corner, 4> corners) {
    Patch patch = (Patch)detail;
    patch.height = (corners[1].place.x - corners[0].place.x) * 0.5;
    return patch;
}

[domain("quad")] [partitioning("integer")] [outputtopology("triangle_cw")]
[outputcontrolpoints(4)] [patchconstantfunc("measure")]
Corner spread(InputPatch<Corner, 4> corners, uint number : SV_OutputControlPointID) {
    Corner result = corners[number];
    result.uv *= 2;
    return result;
}

struct Vertex {
    float4 position : SV_Position;
    float3 normal : NORMAL;
    float2 uv : TEXCOORD;
    nointerpolation uint copy : COPY;
};

[domain("quad")]
Vertex raise(Patch patch, float2 at : SV_DomainLocation, const OutputPatch<Corner, 4> corners) {
    float3 place = lerp(lerp(corners[0].place, corners[1].place, at.x), lerp(corners[2].place, corners[3].place, at.x), at.y);
    float2 arch = 4 * at * (1 - at), slope = 4 - 8 * at;
    place.z = patch.height * arch.x * arch.y;
    Vertex result;
    result.position = mul(projection, float4(place, 1));
    result.normal = float3(-patch.height * slope * arch.yx, 1);
    result.uv = lerp(corners[0].uv, corners[3].uv, at);
    result.copy = 0;
    return result;
}

[maxvertexcount(6)]
void repeat(triangle Vertex vertices[3], inout TriangleStream<Vertex> stream) {
    for (uint copy = 0; copy < 2; copy++) {
        for (uint at = 0; at < 3; at++) {
            Vertex vertex = vertices[at];
            vertex.position.x += copy - 0.5;
            vertex.copy = copy;
            stream.Append(vertex);
        }
        stream.RestartStrip();
    }
}

float4 shade(Vertex vertex) : SV_Target {
    float3 colour = pattern.Sample(smooth, vertex.uv).rgb;
    clip(vertex.copy && all(abs(vertex.uv - 1) < 0.25) ? -1 : 1);
    return float4((vertex.copy ? colour.bgr : colour) * (0.2 + saturate(dot(normalize(vertex.normal), light))), 1);
}
