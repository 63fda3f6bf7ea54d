// entry: compute main
// threads: 1 x 1 x 1
// read_only_storage(0, 100) At: register(t0)
// storage(0, 401) Bytes: register(u1)
// storage(0, 400) Out: register(u0)

@group(0) @binding(100) var<storage> At: array<u32>;
@group(0) @binding(401) var<storage, read_write> Bytes: array<atomic<u32>>;
@group(0) @binding(400) var<storage, read_write> Out: array<f32>;

fn load_Bytes(index: u32) -> u32 {
    return select(0u, atomicLoad(&Bytes[index]), index < arrayLength(&Bytes));
}

fn store_Bytes(index: u32, word: u32) {
    if (index < arrayLength(&Bytes)) {
        atomicStore(&Bytes[index], word);
    }
}

fn store_half_Bytes(index: u32, word: u32, shift: u32) {
    if (index < arrayLength(&Bytes)) {
        atomicAnd(&Bytes[index], ~(0xffffu << shift));
        atomicOr(&Bytes[index], word << shift);
    }
}

fn store_Out(index: u32, value: f32) {
    if (index < arrayLength(&Out)) {
        Out[index] = value;
    }
}

@compute @workgroup_size(1, 1, 1)
fn main() {
    let here = arrayLength(&At);
    let here_1 = select(0u, At[0], 0u < here);
    let same = arrayLength(&At);
    let same_1 = select(0u, At[1], 1u < same);
    let before = bitcast<f32>(load_Bytes(here_1 >> 2u));
    store_Bytes((same_1 >> 2u), 0x40000000u);
    let between = bitcast<f32>(load_Bytes(here_1 >> 2u));
    let t = same_1 + 2u;
    store_half_Bytes((t >> 2u), 16448u, (t & 2u) * 8u);
    let after = bitcast<f32>(load_Bytes(here_1 >> 2u));
    store_Out(0u, before);
    store_Out(1u, between);
    store_Out(2u, after);
}
