#version 460

layout(location = 0) out float o_SV_TARGET0;
flat in ivec4 v_K0;
flat in uvec4 v_U0;
flat in uvec4 v_B0;
flat in uvec4 v_V0;

void main() {
    bool b_value = bool(v_B0.x);
    bool u_value = bool(v_U0.x);
    bool t = b_value && u_value;
    float sum = (bool(v_K0.x + int(v_U0.x > 1u)) ? 1.0 : 2.0) + float(bool(v_K0.x) || t);
    float sum_1 = sum + float((v_K0.x & 1) | 2);
    float sum_2 = sum_1 + float(v_U0.x << (uint(v_K0.x + 1) & 31u));
    int k = int(v_U0.x);
    bool k_1 = bool(k);
    float sum_3 = sum_2 + 1.0;
    float sum_4 = k_1 ? sum_3 : sum_2;
    bool t_1 = k == 1;
    float sum_5 = sum_4 + 1.0;
    float sum_6 = t_1 ? sum_5 : sum_4;
    float sum_7 = sum_6 + 1.0;
    float sum_8 = sum_6 - 1.0;
    float sum_9 = k_1 ? (u_value ? sum_7 : sum_8) : sum_6;
    int k_2 = k;
    for (; k_2 > 9; k_2--) {
    }
    float sum_10 = sum_9 + 1.0;
    int k_3 = k_2 + 1;
    float sum_11 = sum_10 + float(k_2 + k_3);
    switch (int(b_value)) {
    case 0: {
        sum_11 += 1.0;
        break;
    }
    default: {
        break;
    }
    }
    float small = sum_11 * 2.0;
    bool k_4 = bool(k_3);
    float sum_12 = sum_11 + float((v_U0.x & 1u) == 0u || (b_value && k_4));
    float sum_13 = sum_12 + float(int(v_U0.x == 1u) & int(k_3 == 2));
    float t_2 = float(t || k_4);
    float sum_14 = sum_13 + t_2;
    float sum_15 = t_2 + sum_14;
    float sum_16 = sum_15 + float(b_value || k_4);
    float sum_17 = sum_16 + float((v_V0.xy << (uvec2(uint(k_2 + 2)) & 31u)).x);
    float sum_18 = sum_17 + 1.0;
    float sum_19 = k_1 ? sum_18 : sum_17;
    float sum_20 = sum_19 + 1.0;
    int k_5 = k + 1;
    float sum_21 = (t_1 ? sum_20 : sum_19) + float(k > 0 && k_5 > 1);
    o_SV_TARGET0 = sum_21 + 1.0 + small;
}
