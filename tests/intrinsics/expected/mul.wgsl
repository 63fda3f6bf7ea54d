// entry: compute main
// threads: 1 x 1 x 1
// read_only_storage(0, 100) In: register(t0)
// storage(0, 400) Out: register(u0)

@group(0) @binding(100) var<storage> In: array<f32>;
@group(0) @binding(400) var<storage, read_write> Out: array<f32>;

fn load_In(index: u32) -> f32 {
    return select(0.0, In[index], index < arrayLength(&In));
}

@compute @workgroup_size(1, 1, 1)
fn main() {
    let In_value = load_In(0u);
    let In_value_1 = load_In(1u);
    let In_value_2 = vec3f(In_value, In_value_1, load_In(2u));
    let m = mat2x3f(In_value_2, vec3f(load_In(3u), load_In(4u), load_In(5u)));
    let column = In_value_2 * m;
    let row = m * vec2f(In_value, In_value_1);
    let square = transpose(m) * m;
    var all_ = array<f32, 9>(column.x, column.y, row.x, row.y, row.z, square[0].x, square[0].y, square[1].x, square[1].y);
    for (var i = 0; i < 9; i++) {
        let all_value = all_[i];
        let i_1 = u32(i);
        if (i_1 < arrayLength(&Out)) {
            Out[i_1] = all_value;
        }
    }
}
