// entry: compute main
// threads: 1 x 1 x 1
// depth_texture(0, 100) Ramp: register(t0)
// sampler(0, 300) Smooth: register(s0)
// sampler(0, 301) Tiled: register(s1)
// sampler(0, 302) Framed: register(s2)
// comparison_sampler(0, 303) Nearer: register(s3)
// storage_texture(0, 400) Out: register(u0)

@group(0) @binding(100) var Ramp: texture_depth_2d;
@group(0) @binding(300) var Smooth: sampler;
@group(0) @binding(301) var Tiled: sampler;
@group(0) @binding(302) var Framed: sampler;
@group(0) @binding(303) var Nearer: sampler_comparison;
@group(0) @binding(400) var Out: texture_storage_2d<rgba32float, write>;

@compute @workgroup_size(1, 1, 1)
fn main() {
    let Ramp_texel = vec4f(textureSampleLevel(Ramp, Smooth, vec2f(0.5, 0.5), 0), textureSampleLevel(Ramp, Smooth, vec2f(1.25, 0.5), 0), textureSampleLevel(Ramp, Tiled, vec2f(1.25, 0.5), 0), textureSampleLevel(Ramp, Framed, vec2f(1.25, 0.5), 0));
    if (all(vec2u() < textureDimensions(Out))) {
        textureStore(Out, vec2u(), Ramp_texel);
    }
    let Ramp_texel_1 = vec4f(textureSampleCompareLevel(Ramp, Nearer, vec2f(0.25, 0.5), 0.5), textureSampleCompareLevel(Ramp, Nearer, vec2f(0.75, 0.5), 0.5), 0.0, 0.0);
    if (all(vec2u(1u, 0u) < textureDimensions(Out))) {
        textureStore(Out, vec2u(1u, 0u), Ramp_texel_1);
    }
}
