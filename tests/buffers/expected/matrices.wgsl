// entry: compute main
// threads: 1 x 1 x 1
// uniform(0, 0) Constants: register(b0)
// storage(0, 400) Out: register(u0)

struct Constants_words {
    Constants_registers: array<vec4u, 8>,
}

@group(0) @binding(0) var<uniform> Constants: Constants_words;
@group(0) @binding(400) var<storage, read_write> Out: array<i32>;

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
        let t_2 = select(a[0], a[1], t_1)[t];
        if (i < arrayLength(&Out)) {
            Out[i] = t_2;
        }
        let t_3 = select(b[0], b[1], t_1)[t];
        let t_4 = i + 6u;
        if (t_4 < arrayLength(&Out)) {
            Out[t_4] = t_3;
        }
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
        let to_int_result = to_int(c[0][j]);
        let t_3 = j + 12u;
        if (t_3 < arrayLength(&Out)) {
            Out[t_3] = to_int_result;
        }
        let t_4 = row[j];
        let t_5 = j + 15u;
        if (t_5 < arrayLength(&Out)) {
            Out[t_5] = t_4;
        }
    }
    let t_3 = Constants.Constants_registers[7].z + 2u;
    var Constants_registers_value = 0;
    if (t_1 && t_3 < 3u) {
        let t_4 = (t_3 * 16u + t_2) >> 2u;
        Constants_registers_value = bitcast<i32>(Constants.Constants_registers[t_4 >> 2u][t_4 & 3u]);
    }
    if (18u < arrayLength(&Out)) {
        Out[18] = Constants_registers_value;
    }
    let to_int_result = to_int(select(0.0, bitcast<f32>(Constants.Constants_registers[t_3 + 5u].x), t_3 < 3u));
    if (19u < arrayLength(&Out)) {
        Out[19] = to_int_result;
    }
    let Constants_registers_value_1 = i32(bool(Constants.Constants_registers[7].y));
    if (20u < arrayLength(&Out)) {
        Out[20] = Constants_registers_value_1;
    }
}
