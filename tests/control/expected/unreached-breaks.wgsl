// entry: compute main
// threads: 4 x 1 x 1
// storage(0, 400) Out: register(u0)

@group(0) @binding(400) var<storage, read_write> Out: array<i32>;

fn from_switch(i_1: u32) -> i32 {
    var t: i32;
    switch (i_1) {
    case 0u: {
        t = 100;
        break;
    }
    default: {
        t = select(210, 200, i_1 == 1u);
        break;
    }
    }
    return t;
}

fn from_loop(i_1: u32) -> i32 {
    var t: i32;
    switch (0) { default: {
        var t_1 = 10;
        while (!(i_1 == 0u)) {
            t_1 = 20;
            break;
        }
        t = t_1;
        break;
    } }
    return t;
}

fn from_constant(i_1: u32) -> i32 {
    return select(2, 1, i_1 == 0u);
}

@compute @workgroup_size(4, 1, 1)
fn main(@builtin(local_invocation_index) i: u32) {
    let t = from_switch(i) + from_loop(i) + from_constant(i);
    if (i < arrayLength(&Out)) {
        Out[i] = t;
    }
}
