// entry: compute main
// threads: 64 x 1 x 1
// storage(0, 401) Cells: register(u1)
// storage(0, 400) Out: register(u0)

@group(0) @binding(401) var<storage, read_write> Cells: array<u32>;
@group(0) @binding(400) var<storage, read_write> Out: array<vec4u>;
var<workgroup> cells: array<u32, 64>;

@compute @workgroup_size(64, 1, 1)
fn main(@builtin(local_invocation_index) i: u32) {
    cells[i] = i;
    workgroupBarrier();
    let t = i ^ 63u;
    let seen = cells[t];
    let t_1 = i * 2u;
    let is_in_Cells = i < arrayLength(&Cells);
    if (is_in_Cells) {
        Cells[i] = t_1;
    }
    storageBarrier();
    let is_in_Cells_1 = t < arrayLength(&Cells);
    let seen_1 = select(0u, Cells[t], is_in_Cells_1);
    storageBarrier();
    workgroupBarrier();
    let cells_1 = i * 3u;
    cells[i] = cells_1;
    if (is_in_Cells) {
        Cells[i] = cells_1;
    }
    storageBarrier();
    workgroupBarrier();
    let seen_2 = cells[t];
    let seen_3 = select(0u, Cells[t], is_in_Cells_1);
    if (i == 0u) {
        let seen_4 = vec4u(seen, seen_1, seen_2, seen_3);
        if (0u < arrayLength(&Out)) {
            Out[0] = seen_4;
        }
    }
}
