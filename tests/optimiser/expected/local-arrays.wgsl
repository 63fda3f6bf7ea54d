// entry: compute main
// threads: 1 x 1 x 1
// read_only_storage(0, 100) In: register(t0)
// storage(0, 400) Out: register(u0)

@group(0) @binding(100) var<storage> In: array<u32>;
@group(0) @binding(400) var<storage, read_write> Out: array<u32>;
const table: array<u32, 6> = array<u32, 6>(2u, 3u, 5u, 7u, 11u, 13u);

fn pick(values: ptr<function, array<u32, 8>>, at: u32) -> u32 {
    return (*values)[at];
}

@compute @workgroup_size(1, 1, 1)
fn main() {
    var m = array<u32, 8>(1u, 1u, 1u, 1u, 1u, 1u, 1u, 1u);
    for (var i = 0u; i < select(0u, In[2], 2u < arrayLength(&In)) + 1u; i++) {
        m[i] = i * 10u;
    }
    let In_value = select(0u, In[1], 1u < arrayLength(&In));
    m[In_value] = m[In_value] + 1u;
    let t = In_value - 1u;
    let t_1 = select(vec2u(1u), vec2u(8u, 9u), t == 0u);
    let t_2 = select(vec2u(1u), vec2u(8u, 9u), t == 1u);
    let In_value_1 = select(0u, In[0], 0u < arrayLength(&In));
    let m_value = m[In_value_1];
    if (0u < arrayLength(&Out)) {
        Out[0] = m_value;
    }
    let pick_result = pick(&m, In_value);
    if (1u < arrayLength(&Out)) {
        Out[1] = pick_result;
    }
    let t_3 = t_2[t];
    if (2u < arrayLength(&Out)) {
        Out[2] = t_3;
    }
    let table_value = table[In_value_1];
    if (3u < arrayLength(&Out)) {
        Out[3] = table_value;
    }
    if (4u < arrayLength(&Out)) {
        Out[4] = 6u;
    }
    if (5u < arrayLength(&Out)) {
        Out[5] = t_1.y;
    }
    var copy = m;
    let t_4 = In_value_1 - 1u;
    m[t_4] = 35u;
    let copy_value = copy[t_4];
    if (6u < arrayLength(&Out)) {
        Out[6] = copy_value;
    }
    let m_value_1 = m[4];
    if (7u < arrayLength(&Out)) {
        Out[7] = m_value_1;
    }
}
