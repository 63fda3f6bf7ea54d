// entry: compute main
// threads: 1 x 1 x 1
// read_only_storage(0, 100) In: register(t0)
// storage(0, 400) Out: register(u0)

@group(0) @binding(100) var<storage> In: array<u32>;
@group(0) @binding(400) var<storage, read_write> Out: array<vec2f>;
const table: array<vec2f, 6> = array<vec2f, 6>(vec2f(1.0, 2.0), vec2f(3.0, 4.0), vec2f(5.0, 6.0), vec2f(7.0, 8.0), vec2f(9.0, 10.0), vec2f(11.0, 12.0));

fn load_In(index: u32) -> u32 {
    return select(0u, In[index], index < arrayLength(&In));
}

fn store_Out(index: u32, value: vec2f) {
    if (index < arrayLength(&Out)) {
        Out[index] = value;
    }
}

@compute @workgroup_size(1, 1, 1)
fn main() {
    var copy = array<vec2f, 6>(vec2f(1.0, 2.0), vec2f(3.0, 4.0), vec2f(5.0, 6.0), vec2f(7.0, 8.0), vec2f(9.0, 10.0), vec2f(11.0, 12.0));
    let In_value = load_In(1u);
    copy[In_value] = copy[In_value] * 10.0;
    let In_value_1 = load_In(0u);
    store_Out(0u, table[In_value_1]);
    store_Out(1u, copy[In_value_1 - 3u]);
    store_Out(2u, copy[load_In(2u)]);
}
