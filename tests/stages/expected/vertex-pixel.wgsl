// entry: vertex vertex_main
// attribute(0) corner: CORNER0
// attribute(1) tag: TAG0

struct vertex_main_output {
    @builtin(position) position: vec4f,
    @location(0) place: vec4f,
    @location(1) @interpolate(flat) tag: vec4u,
}

@vertex
fn vertex_main(
    @location(0) corner: vec2f,
    @location(1) tag: u32,
    @builtin(instance_index) instance: u32,
) -> vertex_main_output {
    var output: vertex_main_output;
    output.position = vec4f(corner, 0.0, 1.0);
    output.place = vec4f(corner, 0.0, 0.0);
    output.tag = vec4u(tag + instance * 10u, 0u, 0u, 0u);
    return output;
}
// entry: fragment pixel_main

struct pixel_main_output {
    @location(0) color: vec4f,
    @location(1) more: vec4u,
}

@fragment
fn pixel_main(
    @builtin(position) position: vec4f,
    @location(0) place: vec4f,
    @location(1) @interpolate(flat) tag: vec4u,
    @builtin(front_facing) front: bool,
) -> pixel_main_output {
    var output: pixel_main_output;
    if (all(place.xy < vec2f())) {
        discard;
    }
    output.color = vec4f(place.xy, position.xy);
    output.more = vec4u(tag.x, u32(front), 0u, 0u);
    return output;
}
