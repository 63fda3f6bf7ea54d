// entry: compute main
// threads: 4 x 1 x 1
// storage(0, 400) Rows: register(u0)
// storage(0, 401) Out: register(u1)

struct Row {
    cells: array<u32, 4>,
}

@group(0) @binding(400) var<storage, read_write> Rows: array<Row>;
@group(0) @binding(401) var<storage, read_write> Out: array<u32>;
var<workgroup> tally: array<atomic<u32>, 4>;
var<workgroup> slots: array<u32, 4>;

fn next(lane_1: u32) -> u32 {
    return lane_1 + 1u;
}

fn setOne(pair: ptr<function, vec2u>, lane_1: u32) {
    if (lane_1 == 2u) {
        (*pair).x = 9u;
    }
    if (lane_1 == 3u) {
        (*pair).y = 8u;
    }
}

@compute @workgroup_size(4, 1, 1)
fn main(@builtin(local_invocation_index) lane: u32) {
    if (lane == 0u) {
        atomicStore(&tally[0], 0u);
        atomicStore(&tally[1], 0u);
        atomicStore(&tally[2], 0u);
        atomicStore(&tally[3], 0u);
    }
    slots[lane] = next(lane);
    workgroupBarrier();
    let slots_value = slots[next(lane) % 4u];
    if (lane < arrayLength(&Out)) {
        Out[lane] = slots_value;
    }
    if (lane == 1u) {
        atomicStore(&tally[0], 7u);
    }
    atomicAdd(&tally[1], 1u);
    workgroupBarrier();
    let tally_value = atomicLoad(&tally[2]);
    let tally_value_1 = atomicLoad(&tally[3]);
    var tally_value_2 = vec2u(tally_value_1, tally_value);
    setOne(&tally_value_2, lane);
    if (tally_value_2.x != tally_value_1) {
        atomicStore(&tally[3], tally_value_2.x);
    }
    if (tally_value_2.y != tally_value) {
        atomicStore(&tally[2], tally_value_2.y);
    }
    let t = lane + 5u;
    if (0u < arrayLength(&Rows) && lane < 4u) {
        Rows[0].cells[lane] = t;
    }
    workgroupBarrier();
    let t_1 = vec4u(atomicLoad(&tally[0]), atomicLoad(&tally[1]), atomicLoad(&tally[2]), atomicLoad(&tally[3]))[lane];
    let t_2 = lane + 4u;
    if (t_2 < arrayLength(&Out)) {
        Out[t_2] = t_1;
    }
}
