// entry: compute main
// threads: 1 x 1 x 1
// read_only_storage(0, 100) Raw: register(t0)
// read_only_storage(0, 101) Pairs: register(t1)
// storage(0, 401) Words: register(u1)
// storage(0, 402) Stack: register(u2)
// storage(0, 500) Stack_counter: counter of register(u2)
// storage(0, 400) Out: register(u0)

@group(0) @binding(100) var<storage> Raw: array<u32>;
@group(0) @binding(101) var<storage> Pairs: array<vec2u>;
@group(0) @binding(401) var<storage, read_write> Words: array<u32>;
@group(0) @binding(402) var<storage, read_write> Stack: array<u32>;
@group(0) @binding(500) var<storage, read_write> Stack_counter: atomic<u32>;
@group(0) @binding(400) var<storage, read_write> Out: array<vec4u>;
var<private> next: u32;

fn load_Pairs(index: u32) -> vec2u {
    return select(vec2u(), Pairs[index], index < arrayLength(&Pairs));
}

fn load_Raw(index: u32) -> u32 {
    return select(0u, Raw[index], index < arrayLength(&Raw));
}

fn put(value: vec4u) {
    let next_1 = next;
    next = next_1 + 1u;
    if (next_1 < arrayLength(&Out)) {
        Out[next_1] = value;
    }
}

fn store_Words(index: u32, word: u32) {
    if (index < arrayLength(&Words)) {
        Words[index] = word;
    }
}

@compute @workgroup_size(1, 1, 1)
fn main() {
    let Pairs_value = load_Pairs(1u);
    let at = Pairs_value.y;
    let t = (at * 2u) >> 2u;
    let Raw_value = vec3u(load_Raw(t), load_Raw(t + 1u), load_Raw(t + 2u));
    put(vec4u(load_Raw(at >> 2u), Raw_value));
    let t_1 = (at * 3u) >> 2u;
    let Raw_value_1 = vec2u(load_Raw(t_1), load_Raw(t_1 + 1u));
    let Pairs_value_1 = load_Pairs(u32(i32(at / 2u)));
    put(vec4u(Raw_value_1, Pairs_value_1));
    let t_2 = at >> 2u;
    let Raw_value_2 = vec4u(load_Raw(t_2), load_Raw(t_2 + 1u), load_Raw(t_2 + 2u), load_Raw(t_2 + 3u));
    put(Raw_value_2);
    store_Words(0u, at + 3u);
    let Pairs_value_2 = load_Pairs(0u);
    let t_3 = at >> 2u;
    store_Words(t_3, Pairs_value_2.x);
    store_Words(t_3 + 1u, Pairs_value_2.y);
    store_Words(3u, 3u);
    store_Words(4u, at);
    store_Words(5u, 5u);
    let t_4 = Pairs_value.y + vec4u(2u, 3u, 4u, 5u);
    store_Words(6u, t_4.x);
    store_Words(7u, t_4.y);
    store_Words(8u, t_4.z);
    store_Words(9u, t_4.w);
    put(vec4u(arrayLength(&Raw) * 4u, arrayLength(&Pairs), 8u, arrayLength(&Words) * 4u));
    let Stack_index = atomicAdd(&Stack_counter, 1u);
    put(vec4u(select(0u, Stack[Stack_index], Stack_index < arrayLength(&Stack))));
}
