//! Pipelines through the Rust interface.

use hlslc::{Compiler, Options, Pipeline, PipelineOutput, Target};

fn compile(target: Target, vertex: &str, pixel: &str) -> PipelineOutput {
    let pipeline = Pipeline::new()
        .with_stage("pixel", Options::new(target, "ps_6_0"))
        .with_stage("vertex", Options::new(target, "vs_6_0"))
        .with_permutation(&[])
        .with_permutation(&[("MORE", "1")]);
    Compiler::new().compile_pipeline(&pipeline, &mut |path| Ok(if path == "vertex" { vertex } else { pixel }.into()))
}

fn slots(output: &PipelineOutput) -> Vec<(&str, u32, usize)> {
    let layout = output.layout.as_ref().unwrap_or_else(|| panic!("{:?}", Vec::from_iter(output.diagnostics())));
    layout.bindings.iter().map(|it| (&*it.name, it.slot.index, it.stages.len())).collect()
}

#[test]
fn two_files_share_a_block_only_if_it_is_the_same() {
    let vertex = "cbuffer Constants : register(b0) { float4 place; }; float4 main() : SV_Position { return place; }";
    let pixel = |members| {
        format!("cbuffer Constants : register(b0) {{ {members} }}; float4 main() : SV_Target {{ return tint; }}")
    };
    assert_eq!(slots(&compile(Target::SpirV, vertex, &pixel("float4 place, tint;"))), [("Constants", 0, 2)]);
    assert_eq!(
        slots(&compile(Target::SpirV, vertex, &pixel("float4 tint;"))),
        [("Constants", 0, 1), ("Constants", 1, 1)]
    );
}

#[test]
fn a_buffer_keeps_its_slot_in_each_permutation() {
    let pixel = "RWByteAddressBuffer counts : register(u1);
        #if MORE
        cbuffer Extra : register(b0) { uint extra; };
        #else
        static const uint extra = 1;
        #endif
        void main() { counts.Store(0, extra); }";
    for flags in [&[][..], &["-msl-argument-buffers"]] {
        let stage = Options::new(Target::Metal, "ps_6_0").with_flags(flags).unwrap();
        let pipeline = Pipeline::new().with_stage("a", stage).with_permutation(&[]).with_permutation(&[("MORE", "1")]);
        let output = Compiler::new().compile_pipeline(&pipeline, &mut |_| Ok(pixel.into()));
        let slot =
            |at: usize| output.permutations[at][0].reflection.as_ref().unwrap().resources[0].slot.clone().unwrap();
        assert_eq!(slot(0), slot(1), "{flags:?}");
    }
}

#[test]
fn a_texture_and_a_sampler_on_one_binding_are_one_descriptor() {
    let pixel = "[[vk::binding(1)]] Texture2D image; [[vk::binding(1)]] SamplerState state;
        float4 main() : SV_Target { return image.Sample(state, 0); }";
    let output = compile(Target::SpirV, "float4 main() : SV_Position { return 0; }", pixel);
    assert_eq!(slots(&output), [("image", 1, 1)]);
    assert_eq!(output.layout.unwrap().bindings[0].kind, "combined_image_sampler");
}

#[test]
fn a_mismatch_leaves_no_code() {
    let vertex = "float4 main() : SV_Position { return 0; }";
    let output = compile(Target::Dxil, vertex, "float main(float a : A) : SV_Target { return a; }");
    assert!(!output.succeeded() && output.permutations.iter().flatten().all(|it| it.code.is_none()));
    assert_eq!(Vec::from_iter(output.diagnostics().map(|it| &*it.code)), ["H0516"; 2]);
}
