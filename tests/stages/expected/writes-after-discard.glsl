#version 460

void main() {
    uint i_value = uint(gl_VertexID);
    gl_Position = vec4(i_value == 1u ? 7.0 : -2.0, -(i_value == 2u ? 7.0 : -2.0), -1.0, 1.0);
}
#version 460
// storage_block(1) Marks_block: register(u1)
// storage_block(2) Count_block: register(u2)

layout(location = 0) out vec4 o_SV_TARGET0;

layout(std430, binding = 1) buffer Marks_block { uint Marks[]; };
layout(std430, binding = 2) buffer Count_block { uint Count[]; };
bool has_discarded = false;

void mark(uint at, uint bits) {
    bool is_in_Marks = at < uint(Marks.length());
    uint t = bits | (is_in_Marks ? Marks[at] : 0u);
    if (!has_discarded) {
        if (is_in_Marks) {
            Marks[at] = t;
        }
    }
}

void main() {
    uint index = uint(gl_FragCoord.y) * 2u + uint(gl_FragCoord.x);
    mark(index, 1u);
    if (gl_FragCoord.x - 1.0 < 0.0) {
        has_discarded = true;
    }
    mark(index, 2u);
    bool is_in_Count = 0u < uint(Count.length());
    if (!has_discarded) {
        if (is_in_Count) {
            atomicAdd(Count[0], 1u);
        }
    }
    float t = dFdxFine(gl_FragCoord.x * gl_FragCoord.x);
    o_SV_TARGET0 = vec4(t, 0.0, 0.0, 1.0);
    if (has_discarded) {
        discard;
    }
}
