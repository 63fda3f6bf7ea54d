// entry: vertex vertex

struct vertex_output {
    @location(0) unread: vec4f,
    @location(1) uv: vec4f,
    @builtin(position) position: vec4f,
    @location(2) @interpolate(flat) id: vec4u,
    @location(3) normal: vec4f,
    @location(4) tint: vec4f,
    @location(5) @interpolate(flat) cell: vec4i,
    @location(6) @interpolate(linear) across: vec4f,
    @location(7) tangent: vec4f,
    @location(8) turn: vec4f,
    @location(9) turn_1: vec4f,
    @location(10) pair: vec4f,
    @location(11) pair_1: vec4f,
    @location(12) @interpolate(flat) first: vec4f,
}

@vertex
fn vertex(@builtin(vertex_index) i: u32) -> vertex_output {
    var output: vertex_output;
    let t = select(0.0, 2.0, i == 1u);
    let t_1 = select(0.0, 2.0, i == 2u);
    let t_2 = vec2f(t, t_1) * vec2f(2.0, -2.0) + vec2f(-1.0, 1.0);
    let position = vec4f(t_2, 0.0, 1.0);
    output.unread = sin(position);
    output.uv = vec4f(t, t_1, 0.0, 0.0);
    output.position = position;
    output.id = vec4u(7u, 0u, 0u, 0u);
    output.normal = vec4f(1.0, 2.0, 3.0, 0.0);
    output.tint = vec4f(10.0, 11.0, 12.0, 13.0);
    output.cell = vec4i(8, -9, 0, 0);
    output.across = vec4f(t, 0.0, 0.0, 0.0);
    output.tangent = vec4f(21.0, 22.0, 23.0, 0.0);
    output.turn = vec4f(31.0, 32.0, 0.0, 0.0);
    output.turn_1 = vec4f(33.0, 34.0, 0.0, 0.0);
    output.pair = vec4f(41.0, 42.0, 0.0, 0.0);
    output.pair_1 = vec4f(43.0, 44.0, 0.0, 0.0);
    output.first = vec4f(52.0, 0.0, 0.0, 0.0);
    return output;
}
// entry: fragment pixel

struct pixel_output {
    @location(0) a: vec4f,
    @location(1) b: vec4f,
    @location(2) c: vec4f,
}

@fragment
fn pixel(
    @location(1) uv: vec4f,
    @builtin(position) position: vec4f,
    @location(2) @interpolate(flat) id: vec4u,
    @location(3) normal: vec4f,
    @location(4) tint: vec4f,
    @location(5) @interpolate(flat) cell: vec4i,
    @location(6) @interpolate(linear) across: vec4f,
    @location(7) tangent: vec4f,
    @location(8) turn: vec4f,
    @location(9) turn_1: vec4f,
    @location(10) pair: vec4f,
    @location(11) pair_1: vec4f,
    @location(12) @interpolate(flat) first: vec4f,
) -> pixel_output {
    var output: pixel_output;
    let cell_value = vec2f(cell.xy);
    output.a = vec4f(uv.x, normal.y, tint.w, tangent.z);
    output.b = vec4f(f32(id.x), cell_value, across.x);
    output.c = vec4f(turn.y, pair_1.y, first.x, position.y + 0.5);
    return output;
}
