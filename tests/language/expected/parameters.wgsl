// entry: compute main
// threads: 1 x 1 x 1
// storage(0, 400) Out: register(u0)

@group(0) @binding(400) var<storage, read_write> Out: array<i32>;
var<private> shared_value: i32 = 1;

struct Counter {
    count: i32,
}

fn pick(x: i32) -> i32 {
    return 1;
}

fn store_Out(index: u32, value: i32) {
    if (index < arrayLength(&Out)) {
        Out[index] = value;
    }
}

fn pick_1(x: f32) -> i32 {
    return 2;
}

fn pick_2(x: vec2f, extra: i32) -> i32 {
    return extra;
}

fn copies(x: ptr<function, i32>) -> i32 {
    *x = 2;
    return shared_value;
}

fn number(pair: ptr<function, vec2i>) {
    *pair = vec2i(10, 20);
}

@compute @workgroup_size(1, 1, 1)
fn main() {
    store_Out(0u, pick(1));
    store_Out(1u, pick_1(1.0));
    store_Out(2u, pick_2(vec2f(1.0, 2.0), 3));
    var shared_value_value = shared_value;
    let copies_result = copies(&shared_value_value);
    shared_value = shared_value_value;
    store_Out(3u, copies_result);
    var t = vec2i();
    number(&t);
    store_Out(4u, t.y);
    store_Out(5u, t.x);
    store_Out(6u, shared_value);
    var counters = array<Counter, 2>(Counter(), Counter(4));
    let t_1 = shared_value - 1;
    counters[t_1].count = counters[t_1].count + 5;
    store_Out(7u, counters[1].count);
}
