// entry: compute main
// threads: 1 x 1 x 1
// texture(0, 100) Pictured_image: Pictured.image, register(t0)
// sampler(0, 300) Pictured_state: Pictured.state, register(s0)
// storage(0, 401) Out: register(u1)

@group(0) @binding(100) var Pictured_image: texture_2d<f32>;
@group(0) @binding(300) var Pictured_state: sampler;
@group(0) @binding(401) var<storage, read_write> Out: array<f32>;

@compute @workgroup_size(1, 1, 1)
fn main() {
    let Pictured_image_texel = textureSampleLevel(Pictured_image, Pictured_state, vec2f(0.75, 0.5), 0.0);
    if (0u < arrayLength(&Out)) {
        Out[0] = Pictured_image_texel.x;
    }
    if (1u < arrayLength(&Out)) {
        Out[1] = Pictured_image_texel.y;
    }
    if (2u < arrayLength(&Out)) {
        Out[2] = Pictured_image_texel.z;
    }
    if (3u < arrayLength(&Out)) {
        Out[3] = Pictured_image_texel.w;
    }
    let t = Pictured_image_texel.xy + Pictured_image_texel.zw;
    if (4u < arrayLength(&Out)) {
        Out[4] = t.x;
    }
    if (5u < arrayLength(&Out)) {
        Out[5] = t.y;
    }
}
