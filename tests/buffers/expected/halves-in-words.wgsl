// entry: compute main
// threads: 1 x 1 x 1
// uniform(0, 0) Block: register(b0)
// read_only_storage(0, 100) List: register(t0)
// read_only_storage(0, 101) Words: register(t1)
// read_only_storage(0, 102) In: register(t2)
// storage(0, 400) Out: register(u0)
enable f16;

struct Block_words {
    Block_registers: array<vec4u, 3>,
}

@group(0) @binding(0) var<uniform> Block: Block_words;
struct Mixed_packed {
    first: f16,
    rest: array<f16, 3>,
    wide: f32,
    turn: mat3x2h,
}

@group(0) @binding(100) var<storage> List: array<Mixed_packed>;
@group(0) @binding(101) var<storage> Words: array<u32>;
@group(0) @binding(102) var<storage> In: array<u32>;
@group(0) @binding(400) var<storage, read_write> Out: array<f32>;

fn store_Out(index: u32, value: f32) {
    if (index < arrayLength(&Out)) {
        Out[index] = value;
    }
}

fn load_Words(index: u32) -> u32 {
    return select(0u, Words[index], index < arrayLength(&Words));
}

@compute @workgroup_size(1, 1, 1)
fn main() {
    let t = vec3h(f16(unpack2x16float(Block.Block_registers[0].x >> 16u).x), f16(unpack2x16float(Block.Block_registers[0].y).x), f16(unpack2x16float(Block.Block_registers[0].y >> 16u).x));
    store_Out(0u, f32(t.x));
    store_Out(1u, f32(t.z));
    let In_value = select(0u, In[0], 0u < arrayLength(&In));
    store_Out(2u, f32(select(0.0h, f16(unpack2x16float(Block.Block_registers[In_value + 1u].x).x), In_value < 2u)));
    store_Out(3u, f32(f16(unpack2x16float(Block.Block_registers[2].x >> 16u).x)));
    let is_in_List = 0u < arrayLength(&List);
    var rest_value = vec3h();
    if (is_in_List) {
        let rest_value_1 = List[0].rest;
        rest_value = vec3h(rest_value_1[0], rest_value_1[1], rest_value_1[2]);
    }
    store_Out(4u, f32(rest_value.x));
    store_Out(5u, f32(rest_value.z));
    store_Out(6u, f32(select(0.0h, List[0].turn[2].y, is_in_List)));
    store_Out(7u, f32(f16(unpack2x16float(load_Words(1u) >> 16u).x)));
}
