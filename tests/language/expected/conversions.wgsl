// entry: compute main
// threads: 1 x 1 x 1
// read_only_storage(0, 100) In: register(t0)
// storage(0, 400) Out: register(u0)

@group(0) @binding(100) var<storage> In: array<f32>;
@group(0) @binding(400) var<storage, read_write> Out: array<f32>;

fn to_int(x: f32) -> i32 {
    return select(select(i32(clamp(x, -2147483600.0, 2147483500.0)), 2147483647, x >= 2147483600.0), 0, (bitcast<u32>(x) & 0x7fffffffu) > 0x7f800000u);
}

fn store_Out(index: u32, value: f32) {
    if (index < arrayLength(&Out)) {
        Out[index] = value;
    }
}

fn to_uint(x: f32) -> u32 {
    return select(select(u32(clamp(x, 0.0, 4294967000.0)), 0xffffffffu, x >= 4294967300.0), 0u, (bitcast<u32>(x) & 0x7fffffffu) > 0x7f800000u);
}

fn divide_int(a: i32, b: i32) -> i32 {
    let t = b == 0;
    return select(a / select(b, 1, t || (a == i32(-2147483648) && b == -1)), -1, t);
}

@compute @workgroup_size(1, 1, 1)
fn main() {
    let In_value = select(0.0, In[0], 0u < arrayLength(&In));
    let In_value_1 = select(0.0, In[1], 1u < arrayLength(&In));
    store_Out(0u, In_value);
    store_Out(1u, f32(to_int(In_value_1)));
    store_Out(2u, 3.0);
    store_Out(3u, f32(bool(In_value)));
    store_Out(4u, In_value);
    store_Out(5u, 4.0);
    store_Out(6u, In_value_1);
    store_Out(7u, f32(0xffffffffu < to_uint(In_value)));
    store_Out(8u, f32(divide_int(7, to_int(-In_value_1))));
}
