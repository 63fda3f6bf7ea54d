// entry: compute main
// threads: 1 x 1 x 1
// read_only_storage(0, 100) In: register(t0)
// storage(0, 400) Out: register(u0)

@group(0) @binding(100) var<storage> In: array<vec4f>;
@group(0) @binding(400) var<storage, read_write> Out: array<vec4f>;
var<private> next: u32;

fn load_In(index: u32) -> vec4f {
    return select(vec4f(), In[index], index < arrayLength(&In));
}

fn put(value: vec4f) {
    let next_1 = next;
    next = next_1 + 1u;
    if (next_1 < arrayLength(&Out)) {
        Out[next_1] = value;
    }
}

fn to_int4(x: vec4f) -> vec4i {
    return select(select(vec4i(clamp(x, vec4f(-2147483600.0), vec4f(2147483500.0))), vec4i(2147483647), x >= vec4f(2147483600.0)), vec4i(), (bitcast<vec4u>(x) & vec4u(0x7fffffffu)) > vec4u(0x7f800000u));
}

@compute @workgroup_size(1, 1, 1)
fn main() {
    let x = load_In(0u);
    let y = load_In(1u);
    let t = load_In(2u);
    put(abs(x));
    put(ceil(x));
    put(floor(x));
    put(round(x));
    let t_1 = trunc(x);
    put(t_1);
    put(fract(x));
    put(x % y);
    let part = x - t_1;
    put(part);
    put(t_1);
    let In_value = load_In(3u);
    let In_value_1 = bitcast<vec4i>(In_value);
    let part_1 = vec4f(((In_value_1 & vec4i(2139095040)) - 1056964608) >> vec4u(23u, 23u, 23u, 23u));
    let t_2 = In_value != vec4f();
    let part_2 = select(vec4f(), part_1, t_2);
    let part_3 = bitcast<vec4f>((In_value_1 & vec4i(8388607)) | vec4i(1056964608));
    let part_4 = select(vec4f(), part_3, t_2);
    put(part_4);
    put(part_2);
    put(vec4f(to_int4(sign(x * t))));
    put(saturate(t - 0.125));
    put(clamp(x, vec4f(-1.0), vec4f(2.0)));
    put(min(x, y));
    put(max(x, y));
    put(x * y + t);
    put(mix(x, y, t));
    put(step(y, x));
    put(smoothstep(vec4f(-1.0), vec4f(1.0), t - 0.5));
}
