// entry: compute main
// threads: 3 x 1 x 1
// read_only_storage(0, 100) In: register(t0)
// storage(0, 400) Out: register(u0)

@group(0) @binding(100) var<storage> In: array<u32>;
@group(0) @binding(400) var<storage, read_write> Out: array<u32>;

@compute @workgroup_size(3, 1, 1)
fn main(@builtin(local_invocation_index) lane: u32) {
    var i = 0u;
    var sum = 0u;
    var sum_1: u32;
    while (true) {
        let i_1 = i + 1u;
        let sum_2 = sum + i_1;
        let sum_3 = select(sum_2, sum, i_1 % 2u == 0u);
        if (!(i_1 < select(0u, In[lane], lane < arrayLength(&In)))) {
            sum_1 = sum_3;
            break;
        }
        i = i_1;
        sum = sum_3;
    }
    if (lane < arrayLength(&Out)) {
        Out[lane] = sum_1;
    }
}
