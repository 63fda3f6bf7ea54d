// entry: compute main
// threads: 1 x 1 x 1
// texture(0, 100) Pictured_image: Pictured.image, register(t0)
// sampler(0, 300) Pictured_state: Pictured.state, register(s0)
// storage(0, 401) Out: register(u1)

@group(0) @binding(100) var Pictured_image: texture_2d<f32>;
@group(0) @binding(300) var Pictured_state: sampler;
@group(0) @binding(401) var<storage, read_write> Out: array<f32>;

fn store_Out(index: u32, value: f32) {
    if (index < arrayLength(&Out)) {
        Out[index] = value;
    }
}

@compute @workgroup_size(1, 1, 1)
fn main() {
    let Pictured_image_texel = textureSampleLevel(Pictured_image, Pictured_state, vec2f(0.75, 0.5), 0.0);
    store_Out(0u, Pictured_image_texel.x);
    store_Out(1u, Pictured_image_texel.y);
    store_Out(2u, Pictured_image_texel.z);
    store_Out(3u, Pictured_image_texel.w);
    let t = Pictured_image_texel.xy + Pictured_image_texel.zw;
    store_Out(4u, t.x);
    store_Out(5u, t.y);
}
