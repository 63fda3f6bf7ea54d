// A triangle becomes two strips, with a pixel between them that neither covers.
//@ targets spirv dxil dxbc glsl
//@ vs_6_0 vertex
//@ gs_6_0 geometry
//@ ps_6_0 pixel
//@ draw 3
//@ Texture2D<float> o0: size=3x1 -> ~0.001 10 0 12

struct Varyings {
    float4 position : SV_Position;
    float value : VALUE;
};

Varyings vertex(uint id : SV_VertexID) { return (Varyings)(10.0 + id); }

void cover(inout TriangleStream<Varyings> stream, float left, float value) {
    for (uint i = 0; i < 4; i++) {
        Varyings corner = {float4(left + i / 2 * 0.5, i % 2 * 2.0 - 1, 0, 1), value};
        stream.Append(corner);
    }
    stream.RestartStrip();
}

[maxvertexcount(8)]
void geometry(triangle Varyings corners[3], inout TriangleStream<Varyings> stream) {
    cover(stream, -1, corners[0].value);
    cover(stream, 0.5, corners[2].position.x);
}

float pixel(Varyings input) : SV_Target { return input.value; }
