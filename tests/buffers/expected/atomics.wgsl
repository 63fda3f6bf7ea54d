// entry: compute main
// threads: 4 x 1 x 1
// storage(0, 400) Signed: register(u0)
// storage(0, 500) Signed_counter: counter of register(u0)
// storage(0, 401) Raw: register(u1)
// storage(0, 402) Typed: register(u2)

@group(0) @binding(400) var<storage, read_write> Signed: array<atomic<i32>>;
@group(0) @binding(500) var<storage, read_write> Signed_counter: atomic<u32>;
@group(0) @binding(401) var<storage, read_write> Raw: array<atomic<u32>>;
@group(0) @binding(402) var<storage, read_write> Typed: array<atomic<u32>>;
var<workgroup> arrived: atomic<u32>;

@compute @workgroup_size(4, 1, 1)
fn main(@builtin(local_invocation_index) i: u32) {
    atomicStore(&arrived, 0u);
    workgroupBarrier();
    let t = -i32(i);
    if (0u < arrayLength(&Signed)) {
        atomicMin(&Signed[0], t);
    }
    if (1u < arrayLength(&Signed)) {
        var found: i32;
        loop {
            let exchange = atomicCompareExchangeWeak(&Signed[1], 5, 9);
            found = exchange.old_value;
            if (exchange.exchanged || found != 5) { break; }
        }
    }
    atomicAdd(&Signed_counter, 1u);
    if (0u < ((arrayLength(&Raw) * 4u) & 0xfffffffcu)) {
        atomicAdd(&Raw[0], i);
    }
    let t_1 = 1u << (i & 31u);
    if (4u < ((arrayLength(&Raw) * 4u) & 0xfffffffcu)) {
        atomicOr(&Raw[1], t_1);
    }
    if (0u < arrayLength(&Typed)) {
        atomicMax(&Typed[0], i);
    }
    atomicAdd(&arrived, 1u);
    workgroupBarrier();
    let arrived_value = atomicLoad(&arrived);
    if (1u < arrayLength(&Typed)) {
        atomicStore(&Typed[1], arrived_value);
    }
}
