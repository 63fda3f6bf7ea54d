// entry: fragment main

var<private> precise_zero: u32;

struct main_output {
    @location(0) colour: vec4f,
}

@fragment
fn main(
    @location(0) x: vec4f,
    @builtin(position) position: vec4f,
) -> main_output {
    var output: main_output;
    precise_zero = u32(bitcast<u32>(position.x) == 0xffffffffu);
    output.colour = vec4f(bitcast<f32>(bitcast<u32>(x.x * 0.0) ^ precise_zero), 0.0, 0.0, 0.0);
    return output;
}
