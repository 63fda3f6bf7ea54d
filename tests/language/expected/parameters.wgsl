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
    let pick_result = pick(1);
    if (0u < arrayLength(&Out)) {
        Out[0] = pick_result;
    }
    let pick_result_1 = pick_1(1.0);
    if (1u < arrayLength(&Out)) {
        Out[1] = pick_result_1;
    }
    let pick_result_2 = pick_2(vec2f(1.0, 2.0), 3);
    if (2u < arrayLength(&Out)) {
        Out[2] = pick_result_2;
    }
    var shared_value_value = shared_value;
    let copies_result = copies(&shared_value_value);
    shared_value = shared_value_value;
    if (3u < arrayLength(&Out)) {
        Out[3] = copies_result;
    }
    var t = vec2i();
    number(&t);
    if (4u < arrayLength(&Out)) {
        Out[4] = t.y;
    }
    if (5u < arrayLength(&Out)) {
        Out[5] = t.x;
    }
    let shared_value_value_1 = shared_value;
    if (6u < arrayLength(&Out)) {
        Out[6] = shared_value_value_1;
    }
    var counters = array<Counter, 2>(Counter(), Counter(4));
    let t_1 = shared_value - 1;
    counters[t_1].count = counters[t_1].count + 5;
    let count_value = counters[1].count;
    if (7u < arrayLength(&Out)) {
        Out[7] = count_value;
    }
}
