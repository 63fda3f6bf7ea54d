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

fn store_Out(index: u32, value: f32) {
    if (index < arrayLength(&Out)) {
        Out[index] = value;
    }
}

@compute @workgroup_size(1, 1, 1)
fn main() {
    store_Out(0u, f32(push.count) * push.weight);
    store_Out(1u, factor);
    store_Out(2u, f32(untouched));
    store_Out(3u, f32(enabled));
}
