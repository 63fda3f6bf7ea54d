// Each instance of the geometry shader covers one pixel with a strip of its own.
//@ targets spirv dxil dxbc glsl
//@ glsl cannot-run llvmpipe gives zeros for an input block whose vertex is chosen at run time
//@ vs_6_0 vertex_main
//@ gs_6_0 geometry_main
//@ ps_6_0 pixel_main
//@ draw 3
//@ Texture2D<float> o0: size=4x1 -> 10 11 12 0
//@ snapshot

struct Corner {
    float value : VALUE;
};

struct Varyings {
    float4 position : SV_Position;
    nointerpolation float value : VALUE;
};

Corner vertex_main(uint id : SV_VertexID) {
    return (Corner)(10.0 + id);
}

void emit(inout TriangleStream<Varyings> stream, float2 place, float value) {
    Varyings made = {float4(place, 0, 1), value};
    stream.Append(made);
}

[instance(3)]
[maxvertexcount(4)]
void geometry_main(triangle Corner corners[3], uint instance : SV_GSInstanceID, inout TriangleStream<Varyings> stream) {
    for (uint i = 0; i < 4; i++)
        emit(stream, float2((instance + i / 2) * 0.5 - 1, i % 2 * 2.0 - 1), corners[instance].value);
    stream.RestartStrip();
}

float pixel_main(Varyings input) : SV_Target {
    return input.value;
}
