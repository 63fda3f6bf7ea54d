#version 460
// storage_block(7) hlslc_printf_block: register(u7)

layout(local_size_x = 1) in;

layout(std430, binding = 7) buffer hlslc_printf_block { uint hlslc_printf[]; };

void store_hlslc_printf(uint index, uint word) {
    if (index < uint(hlslc_printf.length())) {
        hlslc_printf[index] = word;
    }
}

void main() {
    for (uint i = 0u; i < 4u; i++) {
        uint hlslc_printf_value = 0u < ((uint(hlslc_printf.length()) * 4u) & 0xfffffffcu) ? atomicAdd(hlslc_printf[0], 3u) : 0u;
        uint t = hlslc_printf_value + 1u;
        uint t_1 = (uint(hlslc_printf.length()) * 4u) >> 2u;
        if (t < t_1) {
            uint t_2 = t << 2u;
            store_hlslc_printf(t_2 >> 2u, 3u);
            if (3u <= t_1 - t) {
                store_hlslc_printf((t_2 + 4u) >> 2u, 0x8d45fc5bu);
                store_hlslc_printf((t_2 + 8u) >> 2u, i);
            }
        }
    }
}
