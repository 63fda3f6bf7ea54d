float scale;
Texture2D<float4> layers[2];

float4 main(uint vertex : SV_VertexID, uint instance : SV_InstanceID) : SV_Position {
    return layers[1][uint2(vertex, instance)] * scale;
}
