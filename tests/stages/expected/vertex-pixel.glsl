#version 460

out vec4 v_PLACE0;
flat out uvec4 v_TAG0;
layout(location = 0) in vec2 a_CORNER0;
layout(location = 1) in uint a_TAG0;

void main() {
    gl_Position = vec4(a_CORNER0.x, -a_CORNER0.y, -1.0, 1.0);
    v_PLACE0 = vec4(a_CORNER0, 0.0, 0.0);
    v_TAG0 = uvec4(a_TAG0 + uint(gl_InstanceID) * 10u, 0u, 0u, 0u);
}
#version 460

in vec4 v_PLACE0;
flat in uvec4 v_TAG0;
layout(location = 0) out vec4 o_SV_TARGET0;
layout(location = 1) out uvec2 o_SV_TARGET1;

void main() {
    if (all(lessThan(v_PLACE0.xy, vec2(0.0)))) {
        discard;
    }
    o_SV_TARGET0 = vec4(v_PLACE0.xy, gl_FragCoord.xy);
    o_SV_TARGET1 = uvec2(v_TAG0.x, uint(gl_FrontFacing));
}
