// entry: compute main
// threads: 2 x 1 x 1
// read_only_storage(0, 100) In: register(t0)
// storage(0, 401) Flags: register(u1)
// storage(0, 400) Out: register(u0)

@group(0) @binding(100) var<storage> In: array<u32>;
@group(0) @binding(401) var<storage, read_write> Flags: array<u32>;
@group(0) @binding(400) var<storage, read_write> Out: array<u32>;
var<workgroup> Shared: u32;
var<workgroup> agreed: bool;
var<workgroup> agreed_1: bool;
var<workgroup> agreed_2: bool;

fn load_Flags(index: u32) -> u32 {
    return select(0u, Flags[index], index < arrayLength(&Flags));
}

fn store_Out(index: u32, value: u32) {
    if (index < arrayLength(&Out)) {
        Out[index] = value;
    }
}

@compute @workgroup_size(2, 1, 1)
fn main(@builtin(local_invocation_index) lane: u32) {
    if (lane == 0u) {
        Shared = 1u;
    }
    if (bool(select(0u, In[0], 0u < arrayLength(&In)))) {
        workgroupBarrier();
    }
    let Shared_value = bool(Shared);
    if (lane == 0u) {
        agreed = Shared_value;
    }
    let agreed_value = workgroupUniformLoad(&agreed);
    if (agreed_value) {
        workgroupBarrier();
    }
    if (bool(load_Flags(0u))) {
        store_Out(lane, 1u);
    }
    for (var i = 0u; i < 4u; i++) {
        let t = lane + 2u;
        store_Out(t, select(0u, Out[t], t < arrayLength(&Out)) + 1u);
        let t_1 = i == load_Flags(2u);
        if (lane == 0u) {
            agreed_1 = t_1;
        }
        let agreed_value_1 = workgroupUniformLoad(&agreed_1);
        if (agreed_value_1) {
            break;
        }
        workgroupBarrier();
    }
    let Flags_value = bool(load_Flags(1u));
    if (lane == 0u) {
        agreed_2 = Flags_value;
    }
    let agreed_value_1 = workgroupUniformLoad(&agreed_2);
    if (!agreed_value_1) {
        store_Out(lane + 4u, 4u);
        workgroupBarrier();
        if (!(load_Flags(lane) > 1u)) {
            store_Out(lane + 6u, 5u);
        }
    }
}
