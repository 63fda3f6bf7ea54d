// entry: compute main
// threads: 1 x 1 x 1
// storage(0, 400) Out: register(u0)

@group(0) @binding(400) var<storage, read_write> Out: array<i32>;

fn store_Out(index: u32, value: i32) {
    if (index < arrayLength(&Out)) {
        Out[index] = value;
    }
}

@compute @workgroup_size(1, 1, 1)
fn main() {
    store_Out(0u, 5);
    store_Out(1u, -1);
    store_Out(2u, 2);
    store_Out(3u, 4);
    store_Out(4u, 8);
    store_Out(5u, 3);
    store_Out(6u, 1);
    store_Out(7u, 93);
}
