// entry: compute main
// threads: 4 x 1 x 1
// storage(0, 400) Out: register(u0)
enable subgroups;
diagnostic(off, subgroup_uniformity);

@group(0) @binding(400) var<storage, read_write> Out: array<vec4u>;

@compute @workgroup_size(4, 1, 1)
fn main(@builtin(local_invocation_index) i: u32) {
    let t = subgroupAdd(i);
    let t_1 = subgroupExclusiveAdd(i);
    let t_2 = subgroupAdd(u32(i > 1u));
    let t_3 = subgroupShuffle(i, i ^ 1u);
    let t_4 = vec4u(t, t_1, t_2, t_3);
    if (i < arrayLength(&Out)) {
        Out[i] = t_4;
    }
}
