// entry: compute main
// threads: 1 x 1 x 1
// uniform(0, 0) Constants: register(b0)
// storage(0, 400) Out: register(u0)

struct Constants_words {
    Constants_registers: array<vec4u, 8>,
}

@group(0) @binding(0) var<uniform> Constants: Constants_words;
@group(0) @binding(400) var<storage, read_write> Out: array<i32>;

fn store_Out(index: u32, value: i32) {
    if (index < arrayLength(&Out)) {
        Out[index] = value;
    }
}

fn to_int(x: f32) -> i32 {
    return select(select(i32(clamp(x, -2147483600.0, 2147483500.0)), 2147483647, x >= 2147483600.0), 0, (bitcast<u32>(x) & 0x7fffffffu) > 0x7f800000u);
}

@compute @workgroup_size(1, 1, 1)
fn main() {
    let a = array<vec3i, 2>(vec3i(bitcast<i32>(Constants.Constants_registers[0].x), bitcast<i32>(Constants.Constants_registers[1].x), bitcast<i32>(Constants.Constants_registers[2].x)), vec3i(bitcast<i32>(Constants.Constants_registers[0].y), bitcast<i32>(Constants.Constants_registers[1].y), bitcast<i32>(Constants.Constants_registers[2].y)));
    let b = array<vec3i, 2>(bitcast<vec3i>(vec3u(Constants.Constants_registers[3].x, Constants.Constants_registers[3].y, Constants.Constants_registers[3].z)), bitcast<vec3i>(vec3u(Constants.Constants_registers[4].x, Constants.Constants_registers[4].y, Constants.Constants_registers[4].z)));
    let c = array<vec3f, 1>(vec3f(bitcast<f32>(Constants.Constants_registers[5].x), bitcast<f32>(Constants.Constants_registers[6].x), bitcast<f32>(Constants.Constants_registers[7].x)));
    for (var i = 0u; i < 6u; i++) {
        let t = i % 3u;
        let t_1 = i / 3u == 1u;
        store_Out(i, select(a[0], a[1], t_1)[t]);
        store_Out(i + 6u, select(b[0], b[1], t_1)[t]);
    }
    let t = Constants.Constants_registers[7].z + 1u;
    let t_1 = t < 2u;
    let t_2 = t * 4u;
    var row = vec3i();
    if (t_1) {
        let t_3 = t_2 >> 2u;
        let t_4 = (t_2 + 16u) >> 2u;
        let t_5 = (t_2 + 32u) >> 2u;
        row = vec3i(bitcast<i32>(Constants.Constants_registers[t_3 >> 2u][t_3 & 3u]), bitcast<i32>(Constants.Constants_registers[t_4 >> 2u][t_4 & 3u]), bitcast<i32>(Constants.Constants_registers[t_5 >> 2u][t_5 & 3u]));
    }
    for (var j = 0u; j < 3u; j++) {
        store_Out(j + 12u, to_int(c[0][j]));
        store_Out(j + 15u, row[j]);
    }
    let t_3 = Constants.Constants_registers[7].z + 2u;
    var Constants_registers_value = 0;
    if (t_1 && t_3 < 3u) {
        let t_4 = (t_3 * 16u + t_2) >> 2u;
        Constants_registers_value = bitcast<i32>(Constants.Constants_registers[t_4 >> 2u][t_4 & 3u]);
    }
    store_Out(18u, Constants_registers_value);
    store_Out(19u, to_int(select(0.0, bitcast<f32>(Constants.Constants_registers[t_3 + 5u].x), t_3 < 3u)));
    store_Out(20u, i32(bool(Constants.Constants_registers[7].y)));
}
