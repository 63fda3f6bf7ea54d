#version 110
// attribute(0) a_POSITION0: POSITION0
// attribute(1) a_GIVEN0: GIVEN0

varying vec4 v_GIVEN0;
attribute vec2 a_POSITION0;
attribute vec4 a_GIVEN0;

void main() {
    gl_Position = vec4(a_POSITION0.x, -a_POSITION0.y, -1.0, 1.0);
    v_GIVEN0 = a_GIVEN0;
}
#version 110

varying vec4 v_GIVEN0;

mat2 transpose_float2x2(mat2 m) {
    return mat2(vec2(m[0].x, m[1].x), vec2(m[0].y, m[1].y));
}

vec3 round_float3(vec3 x) {
    vec3 t = floor(x);
    vec3 t_1 = x - t;
    bvec3 t_2 = greaterThan(t_1, vec3(0.5));
    bvec3 t_3 = equal(t_1, vec3(0.5));
    bvec3 t_4 = equal(fract(t * 0.5), vec3(0.5));
    vec3 t_5 = vec3(bvec3(t_2.x || (t_3.x && t_4.x), t_2.y || (t_3.y && t_4.y), t_2.z || (t_3.z && t_4.z)));
    return t + t_5;
}

float trunc_float(float x) {
    return sign(x) * floor(abs(x));
}

float sinh_float(float x) {
    return (exp(x) - exp(-x)) * 0.5;
}

float cosh_float(float x) {
    return (exp(x) + exp(-x)) * 0.5;
}

float tanh_float(float x) {
    float x_1 = clamp(x, -10.0, 10.0);
    float t = exp(x_1);
    float t_1 = exp(-x_1);
    return (t - t_1) / (t + t_1);
}

void main() {
    vec4 given = floor(v_GIVEN0 * 4.0 + 0.5) / 4.0;
    mat2 turned = transpose_float2x2(mat2(given.xy, given.zw));
    vec3 round_float3_result = round_float3(given.xyz);
    gl_FragData[0] = vec4(round_float3_result, trunc_float(given.z));
    gl_FragData[1] = vec4(sinh_float(given.w), cosh_float(given.w), tanh_float(given.w), (vec2(0.0, given.w) * turned).x);
}
