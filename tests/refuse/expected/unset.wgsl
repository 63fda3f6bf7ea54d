// entry: fragment main

struct Counter {
    n: i32,
}

fn fill(y: ptr<function, f32>) {
    *y = 1.0;
}

fn start(self_: ptr<function, Counter>) {
    (*self_).n = 0;
}

fn first() -> i32 {
    return 1;
}

struct main_output {
    @location(0) colour: vec4f,
}

@fragment
fn main(
    @location(0) x: vec4f,
    @location(1) @interpolate(flat) k: vec4i,
) -> main_output {
    var output: main_output;
    var sum = 0.0;
    for (var i = 0; i < k.x; i++) {
        sum += x[i & 3];
    }
    let t = x.xy + x.xy;
    let x_1 = vec4f(x.xyz, 0.0);
    var x_2 = vec4f(t, x.zw) + x_1;
    var last = 0.0;
    for (var j = 0; j < k.x; j++) {
        x_2 = select(x_2, vec4f(last + x_2.x, x_2.yzw), j > 0);
        last = f32(j);
    }
    var t_1 = 0.0;
    fill(&t_1);
    var t_2 = Counter();
    start(&t_2);
    let t_3 = x_2 + sum + 1.0 + t_1 + select(0.0, 1.0, k.x > 0) + f32(t_2.n);
    output.colour = t_3 + f32(first());
    return output;
}
