// entry: vertex vertex

struct vertex_output {
    @builtin(position) position: vec4f,
}

@vertex
fn vertex(@builtin(vertex_index) i: u32) -> vertex_output {
    var output: vertex_output;
    output.position = vec4f(select(-2.0, 7.0, i == 1u), select(-2.0, 7.0, i == 2u), 0.0, 1.0);
    return output;
}
// entry: fragment pixel
// storage(0, 401) Marks: register(u1)
// storage(0, 402) Count: register(u2)
diagnostic(off, derivative_uniformity);

@group(0) @binding(401) var<storage, read_write> Marks: array<u32>;
@group(0) @binding(402) var<storage, read_write> Count: array<atomic<u32>>;

fn mark(at_1: u32, bits: u32) {
    let is_in_Marks = at_1 < arrayLength(&Marks);
    let t = bits | select(0u, Marks[at_1], is_in_Marks);
    if (is_in_Marks) {
        Marks[at_1] = t;
    }
}

struct pixel_output {
    @location(0) colour: vec4f,
}

@fragment
fn pixel(@builtin(position) at: vec4f) -> pixel_output {
    var output: pixel_output;
    let index = u32(at.y) * 2u + u32(at.x);
    mark(index, 1u);
    if (at.x - 1.0 < 0.0) {
        discard;
    }
    mark(index, 2u);
    if (0u < arrayLength(&Count)) {
        atomicAdd(&Count[0], 1u);
    }
    let t = dpdxFine(at.x * at.x);
    output.colour = vec4f(t, 0.0, 0.0, 1.0);
    return output;
}
