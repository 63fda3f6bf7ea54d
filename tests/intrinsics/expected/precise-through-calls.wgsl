// entry: compute main
// threads: 1 x 1 x 1
// read_only_storage(0, 100) In: register(t0)
// storage(0, 400) Out: register(u0)

@group(0) @binding(100) var<storage> In: array<f32>;
@group(0) @binding(400) var<storage, read_write> Out: array<f32>;
var<private> precise_zero: u32;

fn load_In(index: u32) -> f32 {
    return select(0.0, In[index], index < arrayLength(&In));
}

fn store_Out(index: u32, value: f32) {
    if (index < arrayLength(&Out)) {
        Out[index] = value;
    }
}

@compute @workgroup_size(1, 1, 1)
fn main(@builtin(workgroup_id) groupid: vec3u) {
    precise_zero = u32(groupid.x == 0xffffffffu);
    let In_value = load_In(0u);
    let In_value_1 = load_In(1u);
    let t = bitcast<u32>(bitcast<f32>(bitcast<u32>(In_value + In_value_1) ^ precise_zero) - In_value) ^ precise_zero;
    let In_value_2 = load_In(2u);
    let t_1 = bitcast<vec2u>(bitcast<vec2f>(bitcast<vec2u>(vec2f(In_value_2) * In_value_2) ^ vec2u(precise_zero)) - load_In(3u));
    let t_2 = bitcast<vec2f>(t_1 ^ vec2u(precise_zero));
    let t_3 = bitcast<u32>(In_value_1 * bitcast<f32>(bitcast<u32>(In_value_1 - In_value) ^ precise_zero)) ^ precise_zero;
    let t_4 = bitcast<u32>(bitcast<f32>(bitcast<u32>(In_value + bitcast<f32>(t_3)) ^ precise_zero) - In_value_1);
    let t_5 = bitcast<f32>(t_4 ^ precise_zero);
    let t_6 = bitcast<vec3u>(bitcast<vec3f>(bitcast<vec3u>(vec3f(In_value_2) + In_value_1) ^ vec3u(precise_zero)) - 1.0) ^ vec3u(precise_zero);
    let t_7 = bitcast<vec3f>(t_6);
    let t_8 = bitcast<vec3f>(bitcast<vec3u>(In_value_2 * t_7.zxy) ^ vec3u(precise_zero)) - bitcast<vec3f>(bitcast<vec3u>(In_value_2 * t_7.yzx) ^ vec3u(precise_zero));
    let t_9 = bitcast<vec3f>(bitcast<vec3u>(t_8) ^ vec3u(precise_zero));
    store_Out(0u, bitcast<f32>(t));
    store_Out(1u, t_2.x);
    store_Out(2u, t_2.y);
    store_Out(3u, t_5);
    store_Out(4u, t_9.z);
}
