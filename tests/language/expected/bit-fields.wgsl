// entry: compute main
// threads: 1 x 1 x 1
// storage(0, 400) Out: register(u0)

@group(0) @binding(400) var<storage, read_write> Out: array<i32>;

@compute @workgroup_size(1, 1, 1)
fn main() {
    if (0u < arrayLength(&Out)) {
        Out[0] = 5;
    }
    if (1u < arrayLength(&Out)) {
        Out[1] = -1;
    }
    if (2u < arrayLength(&Out)) {
        Out[2] = 2;
    }
    if (3u < arrayLength(&Out)) {
        Out[3] = 4;
    }
    if (4u < arrayLength(&Out)) {
        Out[4] = 8;
    }
    if (5u < arrayLength(&Out)) {
        Out[5] = 3;
    }
    if (6u < arrayLength(&Out)) {
        Out[6] = 1;
    }
    if (7u < arrayLength(&Out)) {
        Out[7] = 93;
    }
}
