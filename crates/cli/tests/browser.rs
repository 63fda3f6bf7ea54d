//! In Chromium, `examples/lit.hlsl` must draw through WebGL 2 and WebGPU what it draws on Vulkan. `.ci/browser` runs it.

use hlslc::{Compiler, Options};
use testkit::{Job, Lab, Resource, Shader, Stage, Target, Test};

const SOURCE: &str = include_str!("../../../examples/lit.hlsl");

/// A tilted square in perspective, under a red light and a blue one, with a hole where the texture's alpha is 0.
const SCENE: &str = "
//@ draw 6
//@ Buffer<float3> v0: -1 -1 0  -1 1 1  1 1 1    -1 -1 0  1 1 1  1 -1 0
//@ Buffer<float3> v1: (0 0.6 -0.8)*6
//@ Buffer<float2> v2: 0 1  0 0  1 0    0 1  1 0  1 1
//@ cbuffer b0: f32 1.1 0.1 0 0  0 1.2 0 0  0 0 0.5 0.4  0 0 0.1 1
//@+ 0.9 0 0 0  0 0.8 0 0  0 0 1 0  0.05 0.1 0.2 1    0.1 0.15 0.2 u32 2
//@ Texture2D<float4> t2: size=3x2  1 1 1 1  1 0.5 0.25 0  0.5 1 0.5 1    0.25 0.5 1 1  1 1 0 1  1 1 1 1
//@ SamplerState s3: filter=linear
//@ Texture2D<float4> o0: size=64x64 -> _*16384
";
const LIGHTS: [&str; 2] = ["-0.5 0.5 -0.5  3  2 0.5 0", "0.75 0 -0.25  2  0 1 3"];

fn shaders(source: &str, target: Target, flags: &[&str]) -> Vec<Shader> {
    let compile = |(stage, profile, entry): (Stage, &str, &str)| {
        let words =
            target.flags().iter().chain(flags).chain(&["-T", profile, "-E", entry]).map(|&it| it.to_owned()).collect();
        let options = Options::default().with_flags(&[words, target.binding_flags()].concat()).unwrap();
        let output = Compiler::new().compile_source("lit.hlsl", source, &options);
        Shader { stage, entry: entry.into(), code: output.code.unwrap_or_else(|| panic!("{}", output.diagnostics[0])) }
    };
    [(Stage::Vertex, "vs_6_0", "vertex"), (Stage::Pixel, "ps_6_0", "pixel")].map(compile).into()
}

fn job(lights: &str) -> Job {
    Test::parse(&format!("{SCENE}//@ {lights}"), Target::Spirv).unwrap().unwrap().job
}

fn pixels(written: testkit::Result<Vec<Resource>>) -> Vec<[f32; 4]> {
    let bytes = &written.unwrap_or_else(|why| panic!("{why}"))[0].elements[0].bytes;
    let floats: Vec<_> = bytes.as_chunks().0.iter().copied().map(f32::from_le_bytes).collect();
    floats.as_chunks().0.to_vec()
}

fn main() {
    let lab = Lab::start();
    let structured = job(&format!("StructuredBuffer t1: f32 {}", LIGHTS.join(" ")));
    let wanted = pixels(lab.run(Target::Spirv, &shaders(SOURCE, Target::Spirv, &["-fvk-use-dx-layout"]), &structured));
    let lit = wanted.iter().filter(|pixel| pixel[0].max(pixel[2]) > 0.25).count();
    assert!((wanted.len() / 10..wanted.len() * 9 / 10).contains(&lit), "Vulkan lights {lit} pixels");

    // WebGL 2 has no storage buffers, so there the lights are constants, each of which starts a row of 16 bytes.
    let declaration = "StructuredBuffer<Light> lights : register(t1);";
    let with_constants = SOURCE.replace(declaration, "cbuffer Lights : register(b1) { Light lights[2]; };");
    let constants = job(&format!("cbuffer b1: f32 {}", LIGHTS.join(" 0 ")));
    for (name, target, shaders, job) in [
        ("WebGPU", Target::Wgsl, shaders(SOURCE, Target::Wgsl, &[]), structured),
        ("WebGL 2", Target::Glsl, shaders(&with_constants, Target::Glsl, &["-glsl-version", "300es"]), constants),
    ] {
        let found = pixels(lab.run_in_browser(target, &shaders, &job));
        let differs = |(a, b): &(&[f32; 4], &[f32; 4])| !a.iter().zip(*b).all(|(a, b)| (a - b).abs() <= 0.01);
        let different = wanted.iter().zip(&found).filter(differs).count();
        println!("{name}: {different} of {} pixels differ from Vulkan's by more than 0.01", wanted.len());
        // Rasterisers and filters round differently, which moves the edges of the square and of the hole.
        assert!(different * 100 <= wanted.len());
    }
}
