// entry: compute main
// threads: 1 x 1 x 1
// read_only_storage(0, 100) In: register(t0)
// storage(0, 400) Out: register(u0)

struct Inner_packed {
    flag: u32,
    values: array<i32, 2>,
}

struct Outer_packed {
    inner: array<Inner_packed, 2>,
    pair: vec2u,
}

@group(0) @binding(100) var<storage> In: array<Outer_packed>;
@group(0) @binding(400) var<storage, read_write> Out: array<Outer_packed>;

struct Inner {
    flag: bool,
    values: array<i32, 2>,
}

struct Outer {
    inner: array<Inner, 2>,
    pair: vec2u,
}

fn decode_Inner(value: Inner_packed) -> Inner {
    return Inner(bool(value.flag), value.values);
}

fn encode_Inner(value: Inner) -> Inner_packed {
    return Inner_packed(u32(value.flag), value.values);
}

fn encode_2_Inner(value: array<Inner, 2>) -> array<Inner_packed, 2> {
    return array<Inner_packed, 2>(encode_Inner(value[0]), encode_Inner(value[1]));
}

fn encode_Outer(value: Outer) -> Outer_packed {
    return Outer_packed(encode_2_Inner(value.inner), value.pair);
}

@compute @workgroup_size(1, 1, 1)
fn main() {
    let is_in_In = 0u < arrayLength(&In);
    let flag = !(is_in_In && bool(In[0].inner[0].flag));
    let is_in_Out = 0u < arrayLength(&Out);
    var values_value = array<i32, 2>();
    if (is_in_In) {
        values_value = In[0].inner[0].values;
    }
    let flag_1 = Inner(flag, values_value);
    var inner_value = Inner();
    if (is_in_In) {
        inner_value = decode_Inner(In[0].inner[1]);
    }
    let flag_2 = Outer(array<Inner, 2>(flag_1, inner_value), select(vec2u(), In[0].pair, is_in_In).yx);
    if (is_in_Out) {
        Out[0] = encode_Outer(flag_2);
    }
}
