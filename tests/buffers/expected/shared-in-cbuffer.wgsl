// entry: compute main
// threads: 1 x 1 x 1
// uniform(0, 0) Constants: register(b0)
// storage(0, 400) Out: register(u0)

struct Constants_packed {
    before: f32,
    between: f32,
    after: f32,
    pad12: u32,
}

@group(0) @binding(0) var<uniform> Constants: Constants_packed;
@group(0) @binding(400) var<storage, read_write> Out: array<f32>;
var<workgroup> between: f32;

fn store_Out(index: u32, value: f32) {
    if (index < arrayLength(&Out)) {
        Out[index] = value;
    }
}

@compute @workgroup_size(1, 1, 1)
fn main() {
    between = 7.0;
    store_Out(0u, Constants.before);
    store_Out(1u, between);
    store_Out(2u, Constants.after);
}
