// An amplification shader starts three groups. Each covers a pixel.
//@ as_6_5 amplify
//@ ms_6_5 mesh_main
//@ ps_6_5 pixel_main
//@ Texture2D<float4> o0: size=4x1 -> ~0.001  20 5 0 1  21 6 10 1  22 7 20 1  0 0 0 0

struct Payload {
    float values[3];
    uint first;
};

struct Vertex {
    float4 position : SV_Position;
    float value : VALUE;
};

struct Primitive {
    uint id : SV_PrimitiveID;
};

groupshared Payload shared_payload;

[numthreads(3, 1, 1)]
void amplify(uint lane : SV_GroupIndex) {
    shared_payload.values[lane] = 20 + lane;
    shared_payload.first = 5;
    DispatchMesh(3, 1, 1, shared_payload);
}

struct MeshVertex : Vertex {
    float number : NUMBER;
};

// Each thread hands over every vertex, and must write only its own.
void set_value(inout MeshVertex all[3], uint lane, float value) { all[lane].value = value; }

[numthreads(3, 1, 1)]
[outputtopology("triangle")]
void mesh_main(uint lane : SV_GroupIndex, uint group : SV_GroupID, in payload Payload given,
               out vertices MeshVertex corners[3], out indices uint3 triangles[1], out primitives Primitive faces[1]) {
    SetMeshOutputCounts(3, 1);
    corners[lane].position = float4((group + lane * 0.5) * 0.5 - 1, lane == 1 ? 1 : -1, 0, 1);
    set_value(corners, lane, given.values[group]);
    corners[lane].number = given.first + group;
    if (lane == 0) {
        triangles[0] = uint3(0, 1, 2);
        faces[0].id = group * 10;
    }
}

float4 pixel_main(MeshVertex input, uint id : SV_PrimitiveID) : SV_Target {
    return float4(input.value, input.number, id, 1);
}
