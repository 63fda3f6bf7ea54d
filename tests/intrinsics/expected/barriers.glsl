#version 460
// storage_block(1) Cells_block: register(u1)
// storage_block(0) Out_block: register(u0)

layout(local_size_x = 64) in;

layout(std430, binding = 1) coherent buffer Cells_block { uint Cells[]; };
layout(std430, binding = 0) coherent buffer Out_block { uvec4 Out[]; };
shared uint cells[64];

void main() {
    cells[gl_LocalInvocationIndex] = gl_LocalInvocationIndex;
    memoryBarrierShared();
    memoryBarrierShared();
    barrier();
    uint t = gl_LocalInvocationIndex ^ 63u;
    uint seen = cells[t];
    uint t_1 = gl_LocalInvocationIndex * 2u;
    bool is_in_Cells = gl_LocalInvocationIndex < uint(Cells.length());
    if (is_in_Cells) {
        Cells[gl_LocalInvocationIndex] = t_1;
    }
    memoryBarrier();
    memoryBarrier();
    barrier();
    bool is_in_Cells_1 = t < uint(Cells.length());
    uint seen_1 = is_in_Cells_1 ? Cells[t] : 0u;
    memoryBarrier();
    barrier();
    uint cells_1 = gl_LocalInvocationIndex * 3u;
    cells[gl_LocalInvocationIndex] = cells_1;
    if (is_in_Cells) {
        Cells[gl_LocalInvocationIndex] = cells_1;
    }
    memoryBarrier();
    memoryBarrier();
    barrier();
    uint seen_2 = cells[t];
    uint seen_3 = is_in_Cells_1 ? Cells[t] : 0u;
    if (gl_LocalInvocationIndex == 0u) {
        uvec4 seen_4 = uvec4(seen, seen_1, seen_2, seen_3);
        if (0u < uint(Out.length())) {
            Out[0] = seen_4;
        }
    }
}
