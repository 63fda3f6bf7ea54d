// entry: compute main
// threads: 1 x 1 x 1
// storage_texture(0, 400) Image: register(u0)
// storage(0, 401) Out: register(u1)

@group(0) @binding(400) var Image: texture_storage_2d<r32float, read_write>;
@group(0) @binding(401) var<storage, read_write> Out: array<f32>;

@compute @workgroup_size(1, 1, 1)
fn main(
    @builtin(global_invocation_id) id: vec3u,
    @builtin(local_invocation_index) i: u32,
) {
    if (all(id.xy < textureDimensions(Image))) {
        textureStore(Image, id.xy, vec4f(5.0));
    }
    let i_value = vec2u(i, 0u);
    let Image_texel = select(0.0, textureLoad(Image, i_value).x, all(i_value < textureDimensions(Image)));
    if (0u < arrayLength(&Out)) {
        Out[0] = Image_texel;
    }
}
