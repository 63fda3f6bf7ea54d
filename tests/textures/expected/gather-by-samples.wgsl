// entry: vertex vertex

struct vertex_output {
    @builtin(position) position: vec4f,
}

@vertex
fn vertex(@builtin(vertex_index) i: u32) -> vertex_output {
    var output: vertex_output;
    output.position = vec4f(select(-1.0, 3.0, i == 1u), select(-1.0, 3.0, i == 2u), 0.0, 1.0);
    return output;
}
// entry: fragment pixel
// texture(0, 100) Image: register(t0)
// sampler(0, 300) Wrapped: register(s0)

@group(0) @binding(100) var Image: texture_2d<f32>;
@group(0) @binding(300) var Wrapped: sampler;

struct pixel_output {
    @location(0) colour: vec4f,
}

@fragment
fn pixel(@builtin(position) at: vec4f) -> pixel_output {
    var output: pixel_output;
    output.colour = textureGather(1, Image, Wrapped, at.xy + 0.4, vec2i(1, -1));
    return output;
}
