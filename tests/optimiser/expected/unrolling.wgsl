// entry: compute main
// threads: 1 x 1 x 1
// read_only_storage(0, 100) First: register(t0)
// read_only_storage(0, 101) Second: register(t1)
// read_only_storage(0, 102) Third: register(t2)
// storage(0, 400) Out: register(u0)

@group(0) @binding(100) var<storage> First: array<i32>;
@group(0) @binding(101) var<storage> Second: array<i32>;
@group(0) @binding(102) var<storage> Third: array<i32>;
@group(0) @binding(400) var<storage, read_write> Out: array<i32>;

@compute @workgroup_size(1, 1, 1)
fn main() {
    let First_value = select(0, First[0], 0u < arrayLength(&First));
    var First_value_1 = First_value;
    if (!(First_value > 50)) {
        let sum = First_value + select(0, Second[0], 0u < arrayLength(&Second));
        First_value_1 = select(sum + select(0, Third[0], 0u < arrayLength(&Third)), sum, sum > 50);
    }
    if (0u < arrayLength(&Out)) {
        Out[0] = First_value_1;
    }
    let sum = First_value + select(0, Second[0], 0u < arrayLength(&Second));
    let sum_1 = sum + select(0, Third[0], 0u < arrayLength(&Third));
    if (1u < arrayLength(&Out)) {
        Out[1] = sum_1;
    }
}
