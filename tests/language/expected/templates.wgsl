// entry: compute main
// threads: 1 x 1 x 1
// storage(0, 400) Out: register(u0)

@group(0) @binding(400) var<storage, read_write> Out: array<i32>;

struct Pair {
    a: f32,
    b: f32,
}

fn store_Out(index: u32, value: i32) {
    if (index < arrayLength(&Out)) {
        Out[index] = value;
    }
}

fn get_() -> i32 {
    return 1;
}

fn get_1() -> i32 {
    return 2;
}

fn operator_(self_: ptr<function, Pair>, other: Pair) -> Pair {
    return Pair((*self_).a + other.a, (*self_).b + other.b);
}

fn to_int(x: f32) -> i32 {
    return select(select(i32(clamp(x, -2147483600.0, 2147483500.0)), 2147483647, x >= 2147483600.0), 0, (bitcast<u32>(x) & 0x7fffffffu) > 0x7f800000u);
}

fn second(self_: ptr<function, Pair>) -> i32 {
    return to_int((*self_).b);
}

@compute @workgroup_size(1, 1, 1)
fn main() {
    store_Out(0u, 120);
    store_Out(1u, get_());
    store_Out(2u, get_1());
    var t = Pair(3.0, 5.5);
    var t_1 = t;
    store_Out(3u, to_int(operator_(&t, Pair(4.0, 6.0)).a));
    var operator_result = operator_(&t_1, Pair(4.0, 6.0));
    store_Out(4u, second(&operator_result));
    store_Out(5u, 3);
}
