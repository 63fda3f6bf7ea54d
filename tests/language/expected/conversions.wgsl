// entry: compute main
// threads: 1 x 1 x 1
// read_only_storage(0, 100) In: register(t0)
// storage(0, 400) Out: register(u0)

@group(0) @binding(100) var<storage> In: array<f32>;
@group(0) @binding(400) var<storage, read_write> Out: array<f32>;

fn to_int(x: f32) -> i32 {
    return select(select(i32(clamp(x, -2147483600.0, 2147483500.0)), 2147483647, x >= 2147483600.0), 0, (bitcast<u32>(x) & 0x7fffffffu) > 0x7f800000u);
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
    let to_int_result = to_int(In_value_1);
    let In_value_2 = bool(In_value);
    if (0u < arrayLength(&Out)) {
        Out[0] = In_value;
    }
    let to_int_result_1 = f32(to_int_result);
    if (1u < arrayLength(&Out)) {
        Out[1] = to_int_result_1;
    }
    if (2u < arrayLength(&Out)) {
        Out[2] = 3.0;
    }
    let In_value_3 = f32(In_value_2);
    if (3u < arrayLength(&Out)) {
        Out[3] = In_value_3;
    }
    if (4u < arrayLength(&Out)) {
        Out[4] = In_value;
    }
    if (5u < arrayLength(&Out)) {
        Out[5] = 4.0;
    }
    if (6u < arrayLength(&Out)) {
        Out[6] = In_value_1;
    }
    let t = f32(0xffffffffu < to_uint(In_value));
    if (7u < arrayLength(&Out)) {
        Out[7] = t;
    }
    let divide_int_result = f32(divide_int(7, to_int(-In_value_1)));
    if (8u < arrayLength(&Out)) {
        Out[8] = divide_int_result;
    }
}
