// entry: compute main
// threads: 1 x 1 x 1
// read_only_storage(0, 100) In: register(t0)
// storage(0, 400) Out: register(u0)

@group(0) @binding(100) var<storage> In: array<f32>;
@group(0) @binding(400) var<storage, read_write> Out: array<f32>;

struct Path {
    length: f32,
}

struct Planes {
    unused: i32,
}

fn step_(self_: ptr<function, Path>) {
    (*self_).length = (*self_).length + 1.0;
}

fn stepped(path_in: Path) -> f32 {
    var path = path_in;
    step_(&path);
    return path.length;
}

fn store_Out(index: u32, value: f32) {
    if (index < arrayLength(&Out)) {
        Out[index] = value;
    }
}

fn commit(self_: ptr<function, Planes>, path: ptr<function, Path>) {
    (*path).length = (*path).length + 10.0;
}

fn committed(planes_in: Planes, path_in_1: Path) -> f32 {
    var planes = planes_in;
    var path = path_in_1;
    commit(&planes, &path);
    return path.length;
}

@compute @workgroup_size(1, 1, 1)
fn main() {
    let In_value = select(0.0, In[0], 0u < arrayLength(&In));
    let path = Path(In_value);
    let stepped_result = stepped(path);
    store_Out(0u, stepped_result);
    let committed_result = committed(Planes(), path);
    store_Out(1u, committed_result);
    store_Out(2u, In_value);
}
