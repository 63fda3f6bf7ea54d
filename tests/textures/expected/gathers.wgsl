// entry: compute main
// threads: 1 x 1 x 1
// texture(0, 100) Colours: register(t0)
// sampler(0, 300) Nearest: register(s0)
// depth_texture(0, 101) Depths: register(t1)
// comparison_sampler(0, 301) Nearer: register(s1)
// storage(0, 400) Out: register(u0)

@group(0) @binding(100) var Colours: texture_2d<f32>;
@group(0) @binding(300) var Nearest: sampler;
@group(0) @binding(101) var Depths: texture_depth_2d;
@group(0) @binding(301) var Nearer: sampler_comparison;
@group(0) @binding(400) var<storage, read_write> Out: array<vec4f>;
var<private> next: u32;

fn put(value: vec4f) {
    let next_1 = next;
    next = next_1 + 1u;
    if (next_1 < arrayLength(&Out)) {
        Out[next_1] = value;
    }
}

@compute @workgroup_size(1, 1, 1)
fn main() {
    let Colours_texel = textureGather(0, Colours, Nearest, vec2f(0.5, 0.5));
    put(Colours_texel);
    put(textureGather(0, Colours, Nearest, vec2f(0.5, 0.5), vec2i(1, -1)));
    put(Colours_texel);
    put(textureGather(1, Colours, Nearest, vec2f(0.5, 0.5)));
    put(textureGather(2, Colours, Nearest, vec2f(0.5, 0.5)));
    put(textureGather(3, Colours, Nearest, vec2f(0.5, 0.5)));
    put(textureGatherCompare(Depths, Nearer, vec2f(0.5, 0.5), 0.25));
    put(textureGatherCompare(Depths, Nearer, vec2f(0.5, 0.5), 0.5));
    put(textureGatherCompare(Depths, Nearer, vec2f(0.5, 0.5), 0.75, vec2i(1, 0)));
}
