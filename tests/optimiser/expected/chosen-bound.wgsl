// entry: compute main
// threads: 1 x 1 x 1
// read_only_storage(0, 100) In: register(t0)
// storage(0, 400) Out: register(u0)

@group(0) @binding(100) var<storage> In: array<u32>;
@group(0) @binding(400) var<storage, read_write> Out: array<u32>;

fn load_In(index: u32) -> u32 {
    return select(0u, In[index], index < arrayLength(&In));
}

@compute @workgroup_size(1, 1, 1)
fn main() {
    let In_value = load_In(0u);
    let In_value_1 = load_In(1u);
    var total = In_value + In_value_1;
    if (!bool(In_value % 2u)) {
        total += load_In(2u);
    }
    if (0u < arrayLength(&Out)) {
        Out[0] = total;
    }
    if (1u < arrayLength(&Out)) {
        Out[1] = In_value_1;
    }
}
