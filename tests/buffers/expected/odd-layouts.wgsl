// entry: compute main
// threads: 1 x 1 x 1
// uniform(0, 0) Gaps: register(b0)
// read_only_storage(0, 100) List: register(t0)
// read_only_storage(0, 101) In: register(t1)
// storage(0, 400) Out: register(u0)

struct Gaps_words {
    Gaps_registers: array<vec4u, 8>,
}

@group(0) @binding(0) var<uniform> Gaps: Gaps_words;
struct Packed_packed {
    lead: f32,
    rows: array<array<f32, 3>, 2>,
    columns: array<array<f32, 2>, 3>,
    tail: array<f32, 3>,
}

@group(0) @binding(100) var<storage> List: array<Packed_packed>;
@group(0) @binding(101) var<storage> In: array<u32>;
@group(0) @binding(400) var<storage, read_write> Out: array<f32>;
var<workgroup> Shared: array<mat2x3f, 2>;

fn store_Out(index: u32, value: f32) {
    if (index < arrayLength(&Out)) {
        Out[index] = value;
    }
}

fn decode_float2x3(value: array<array<f32, 3>, 2>) -> mat2x3f {
    return mat2x3f(vec3f(value[0][0], value[0][1], value[0][2]), vec3f(value[1][0], value[1][1], value[1][2]));
}

@compute @workgroup_size(1, 1, 1)
fn main() {
    let one = arrayLength(&In);
    let one_1 = select(0u, In[0], 0u < one);
    store_Out(0u, select(0.0, bitcast<f32>(Gaps.Gaps_registers[one_1 + 1u].z), one_1 < 2u));
    store_Out(1u, bitcast<f32>(Gaps.Gaps_registers[2].w));
    let t = one_1 * 4u;
    var Gaps_registers_value = 0.0;
    if (one_1 < 4u) {
        let t_1 = (t + 96u) >> 2u;
        Gaps_registers_value = bitcast<f32>(Gaps.Gaps_registers[t_1 >> 2u][t_1 & 3u]);
    }
    store_Out(2u, Gaps_registers_value);
    store_Out(3u, bitcast<vec2f>(vec2u(Gaps.Gaps_registers[7].z, Gaps.Gaps_registers[7].w)).y + bitcast<vec4f>(vec4u(Gaps.Gaps_registers[0].x, Gaps.Gaps_registers[0].y, Gaps.Gaps_registers[0].z, Gaps.Gaps_registers[0].w)).x);
    let is_in_List = one_1 < arrayLength(&List);
    store_Out(4u, select(0.0, List[one_1].rows[one_1][2], is_in_List && one_1 < 2u));
    store_Out(5u, select(0.0, List[one_1].columns[2][one_1], is_in_List && one_1 < 2u));
    store_Out(6u, select(0.0, List[1].columns[one_1][1], 1u < arrayLength(&List) && one_1 < 3u));
    var tail_value = vec3f();
    if (is_in_List) {
        let tail_value_1 = List[one_1].tail;
        tail_value = vec3f(tail_value_1[0], tail_value_1[1], tail_value_1[2]);
    }
    store_Out(7u, tail_value.z);
    store_Out(8u, select(0.0, List[one_1].tail[one_1], is_in_List && one_1 < 3u));
    var Shared_1 = mat2x3f();
    if (0u < arrayLength(&List)) {
        Shared_1 = decode_float2x3(List[0].rows);
    }
    Shared[one_1] = Shared_1;
    store_Out(9u, Shared[1][one_1][one_1]);
}
