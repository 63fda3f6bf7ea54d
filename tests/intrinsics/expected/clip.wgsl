// entry: vertex vertex

struct vertex_output {
    @builtin(position) position: vec4f,
    @location(0) uv: vec4f,
}

@vertex
fn vertex(@builtin(vertex_index) id: u32) -> vertex_output {
    var output: vertex_output;
    let t = vec2f(f32(id & 1u), f32(id >> 1u)) * 2.0;
    output.position = vec4f(t.x * 2.0 - 1.0, 1.0 - t.y * 2.0, 0.0, 1.0);
    output.uv = vec4f(t, 0.0, 0.0);
    return output;
}
// entry: fragment pixel

struct pixel_output {
    @location(0) colour: vec4f,
}

@fragment
fn pixel(@location(0) uv: vec4f) -> pixel_output {
    var output: pixel_output;
    if (any(uv.xy - 0.5 < vec2f())) {
        discard;
    }
    output.colour = vec4f(0.0, 1.0, 0.0, 0.0);
    return output;
}
