// entry: compute main
// threads: 1 x 1 x 1
// read_only_storage(0, 100) In: register(t0)
// storage(0, 400) Out: register(u0)

@group(0) @binding(100) var<storage> In: array<i32>;
@group(0) @binding(400) var<storage, read_write> Out: array<vec4i>;

fn load_In(index: u32) -> i32 {
    return select(0, In[index], index < arrayLength(&In));
}

fn remainder_int4(a: vec4i, b: vec4i) -> vec4i {
    let t = b == vec4i();
    let b_1 = select(b, vec4i(1), t | ((a == vec4i(i32(-2147483648))) & (b == vec4i(-1))));
    return select(a - a / b_1 * b_1, vec4i(-1), t);
}

@compute @workgroup_size(1, 1, 1)
fn main() {
    let In_value = load_In(0u);
    let In_value_1 = load_In(1u);
    let In_value_2 = load_In(2u);
    let In_value_3 = load_In(3u);
    let remainder_int4_result = remainder_int4(vec4i(In_value, In_value_1, In_value, In_value_1), vec4i(In_value_2, In_value_3, In_value_3, In_value_2));
    if (0u < arrayLength(&Out)) {
        Out[0] = remainder_int4_result;
    }
}
