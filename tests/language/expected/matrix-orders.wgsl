// entry: compute main
// threads: 1 x 1 x 1
// uniform(0, 0) Constants: register(b0)
// storage(0, 400) Out: register(u0)

struct Constants_packed {
    a: array<vec4f, 2>,
    b: array<vec4f, 2>,
    c: array<vec4f, 2>,
}

@group(0) @binding(0) var<uniform> Constants: Constants_packed;
@group(0) @binding(400) var<storage, read_write> Out: array<vec4f>;

fn decode_float2x2(value: array<vec4f, 2>) -> mat2x2f {
    return transpose(mat2x2f(value[0].xy, value[1].xy));
}

fn store_Out(index: u32, value: vec4f) {
    if (index < arrayLength(&Out)) {
        Out[index] = value;
    }
}

fn decode_float2x2_1(value: array<vec4f, 2>) -> mat2x2f {
    return mat2x2f(value[0].xy, value[1].xy);
}

@compute @workgroup_size(1, 1, 1)
fn main() {
    let a_value = decode_float2x2(Constants.a);
    let b_value = decode_float2x2(Constants.b);
    let t = b_value * a_value;
    store_Out(0u, vec4f(t[0], t[1]));
    let t_1 = transpose(t);
    store_Out(1u, vec4f(t_1[0], t_1[1]));
    let t_2 = b_value * transpose(a_value);
    store_Out(2u, vec4f(t_2[0], t_2[1]));
    let t_3 = decode_float2x2_1(Constants.c) * a_value;
    store_Out(3u, vec4f(t_3[0], t_3[1]));
}
