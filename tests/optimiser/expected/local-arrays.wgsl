// entry: compute main
// threads: 1 x 1 x 1
// read_only_storage(0, 100) In: register(t0)
// storage(0, 400) Out: register(u0)

@group(0) @binding(100) var<storage> In: array<u32>;
@group(0) @binding(400) var<storage, read_write> Out: array<u32>;
const table: array<u32, 6> = array<u32, 6>(2u, 3u, 5u, 7u, 11u, 13u);

fn load_In(index: u32) -> u32 {
    return select(0u, In[index], index < arrayLength(&In));
}

fn store_Out(index: u32, value: u32) {
    if (index < arrayLength(&Out)) {
        Out[index] = value;
    }
}

fn pick(values: ptr<function, array<u32, 8>>, at: u32) -> u32 {
    return (*values)[at];
}

@compute @workgroup_size(1, 1, 1)
fn main() {
    var m = array<u32, 8>(1u, 1u, 1u, 1u, 1u, 1u, 1u, 1u);
    for (var i = 0u; i < load_In(2u) + 1u; i++) {
        m[i] = i * 10u;
    }
    let In_value = load_In(1u);
    m[In_value] = m[In_value] + 1u;
    let t = In_value - 1u;
    let In_value_1 = load_In(0u);
    store_Out(0u, m[In_value_1]);
    store_Out(1u, pick(&m, In_value));
    store_Out(2u, select(vec2u(1u), vec2u(8u, 9u), t == 1u)[t]);
    store_Out(3u, table[In_value_1]);
    store_Out(4u, 6u);
    store_Out(5u, select(vec2u(1u), vec2u(8u, 9u), t == 0u).y);
    var copy = m;
    let t_1 = In_value_1 - 1u;
    m[t_1] = 35u;
    store_Out(6u, copy[t_1]);
    store_Out(7u, m[4]);
}
