// entry: compute main
// threads: 1 x 1 x 1
// uniform(0, 0) push: push, push constants
// storage(0, 400) Out: register(u0)

struct Push_packed {
    count: u32,
    weight: f32,
    pad8: u32,
    pad12: u32,
}

@group(0) @binding(0) var<uniform> push: Push_packed;
@group(0) @binding(400) var<storage, read_write> Out: array<f32>;

@id(1) override factor: f32 = 1.0;
@id(2) override untouched: i32 = -3;
@id(7) override enabled: bool = false;

@compute @workgroup_size(1, 1, 1)
fn main() {
    let t = f32(push.count) * push.weight;
    if (0u < arrayLength(&Out)) {
        Out[0] = t;
    }
    if (1u < arrayLength(&Out)) {
        Out[1] = factor;
    }
    let t_1 = f32(untouched);
    if (2u < arrayLength(&Out)) {
        Out[2] = t_1;
    }
    let t_2 = f32(enabled);
    if (3u < arrayLength(&Out)) {
        Out[3] = t_2;
    }
}
