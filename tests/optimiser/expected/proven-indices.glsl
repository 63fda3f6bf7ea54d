#version 460
// storage_block(1) Rows_block: register(t0)
// storage_block(0) Out_block: register(u0)

layout(local_size_x = 1) in;

struct Row {
    uint each[4];
};

layout(std430, binding = 1) readonly buffer Rows_block { Row Rows[]; };
layout(std430, binding = 0) buffer Out_block { uint Out[]; };

void store_Out(uint index, uint value) {
    if (index < uint(Out.length())) {
        Out[index] = value;
    }
}

void main() {
    uint at = uint(Out.length());
    uint at_1 = 0u < at ? Out[0] : 0u;
    uint t = min(at_1, 3u);
    bool is_in_Rows = 0u < uint(Rows.length());
    store_Out(0u, is_in_Rows ? Rows[0].each[t] : 0u);
    uint at_2 = clamp(at_1, 1u, 3u);
    store_Out(1u, is_in_Rows ? Rows[0].each[at_2] : 0u);
    bool t_1 = at_1 > 1u;
    uint t_2 = t_1 ? 3u : 2u;
    store_Out(2u, is_in_Rows ? Rows[0].each[t_2] : 0u);
    uint t_3 = min(at_1, 4u);
    store_Out(3u, is_in_Rows && t_3 < 4u ? Rows[0].each[t_3] : 0u);
    uint at_3 = clamp(at_1, 1u, 4u);
    store_Out(4u, is_in_Rows && at_3 < 4u ? Rows[0].each[at_3] : 0u);
    uint t_4 = t_1 ? 4u : 2u;
    store_Out(5u, is_in_Rows && t_4 < 4u ? Rows[0].each[t_4] : 0u);
}
