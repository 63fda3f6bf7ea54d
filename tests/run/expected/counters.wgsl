// entry: compute main
// threads: 1 x 1 x 1
// storage(0, 400) Counted: register(u0)
// storage(0, 500) Counted_counter: counter of register(u0)
// storage(0, 401) Added: register(u1)
// storage(0, 501) Added_counter: counter of register(u1)

@group(0) @binding(400) var<storage, read_write> Counted: array<u32>;
@group(0) @binding(500) var<storage, read_write> Counted_counter: atomic<u32>;
@group(0) @binding(401) var<storage, read_write> Added: array<u32>;
@group(0) @binding(501) var<storage, read_write> Added_counter: atomic<u32>;

@compute @workgroup_size(1, 1, 1)
fn main() {
    let Counted_index = atomicAdd(&Counted_counter, 1u);
    if (Counted_index < arrayLength(&Counted)) {
        Counted[Counted_index] = 7u;
    }
    let Added_index = atomicAdd(&Added_counter, 1u);
    if (Added_index < arrayLength(&Added)) {
        Added[Added_index] = 5u;
    }
    let Counted_index_1 = atomicAdd(&Counted_counter, 1u);
    if (Counted_index_1 < arrayLength(&Counted)) {
        Counted[Counted_index_1] = 8u;
    }
}
