use super::*;
use crate::{Compiler, Options, Target};

const SHADER: &str = include_str!("../../../hlslc/tests/stored/scene.hlsl");

fn reflect(target: Target, profile: &str) -> Reflection {
    let options = Options::new(target, profile).with_reflection(true).with_entry(&profile[..2]);
    let output = Compiler::new().compile_source("scene.hlsl", SHADER, &options);
    output.reflection.unwrap_or_else(|| panic!("{:?}", output.diagnostics))
}

fn slots(reflection: &Reflection) -> Vec<Option<(u32, u32)>> {
    reflection.resources.iter().map(|it| it.slot.as_ref().map(|slot| (slot.space, slot.index))).collect()
}

#[test]
fn each_target_gives_its_own_slots_and_offsets() {
    for (target, wanted, offsets, stride) in [
        (Target::Dxil, [Some((0, 1)), Some((2, 3)), None, Some((0, 0))], [0, 20, 32], 12),
        (Target::SpirV, [Some((0, 1)), Some((2, 3)), Some((0, 0)), Some((0, 2))], [0, 32, 48], 16),
        (Target::Metal, [Some((0, 1)), Some((0, 0)), None, Some((0, 2))], [0, 20, 32], 12),
    ] {
        let reflection = reflect(target, "cs_6_0");
        assert_eq!(slots(&reflection), wanted, "{target:?}");
        assert_eq!(reflection.structs[0].members.iter().map(|it| it.offset).collect::<Vec<_>>(), offsets, "{target:?}");
        assert_eq!((reflection.resources[1].stride, reflection.resources[2].is_used), (Some(stride), false));
        assert_eq!(reflection.entry_points[0].thread_group_size, Some([8, 4, 1]));
    }
}

#[test]
fn stage_variables_have_types_and_locations() {
    for target in [Target::Dxil, Target::SpirV, Target::Metal] {
        let entry = reflect(target, "vs_6_0").entry_points.remove(0);
        let inputs: Vec<_> =
            entry.inputs.iter().map(|it| (&*it.semantic, it.semantic_index, &*it.type_name, it.location)).collect();
        assert_eq!(inputs, [("POSITION", 0, "float3", Some(0)), ("TEXCOORD", 2, "float", Some(1))], "{target:?}");
    }
}

#[test]
fn techniques_and_states_are_listed() {
    let source = "SamplerState s { Filter = POINT; }; void main() {} technique T { pass P { ZEnable = false; } }";
    let options = Options::new(Target::SpirV, "ps_5_0").with_reflection(true);
    let effects = Compiler::new().compile_source("a.fx", source, &options).reflection.unwrap().effects;
    assert_eq!(effects[0].states, [["Filter", "POINT"]]);
    assert_eq!((&*effects[1].name, &effects[1].passes[0].states[0][0]), ("T", &"ZEnable".to_owned()));
}

#[test]
fn initializers_of_uniforms_are_default_values() {
    let source = "float2x2 m = {1, 2, 3, 4.5}; float unset; cbuffer C { int n = -2; bool b = true; } void main() {}";
    let options = Options::new(Target::Glsl, "ps_6_0").with_reflection(true);
    let found = Compiler::new().compile_source("a.fx", source, &options).reflection.unwrap().default_values;
    let found: Vec<_> = found.iter().map(|it| (&*it.name, &it.values[..])).collect();
    assert_eq!(found, [("m", &[1.0, 2.0, 3.0, 4.5][..]), ("n", &[-2.0]), ("b", &[1.0])]);
}

#[test]
fn webgpu_bindings_hold_what_a_layout_needs() {
    let source = "Texture2DArray<uint> t : register(t1, space2); RWTexture2D<float> u : register(u1);
        [numthreads(1, 1, 1)] void main(uint3 at : SV_DispatchThreadID) { u[at.xy] = t[at]; }";
    let options = Options::new(Target::Wgsl, "cs_6_0").with_reflection(true);
    let found = Compiler::new().compile_source("a.hlsl", source, &options).reflection.unwrap().bindings;
    let [t, u] = &found[..] else { panic!("{found:?}") };
    assert_eq!(
        [&t.slot, &u.slot].map(|it| it.as_ref().map(|it| (it.space, it.index))),
        [Some((2, 101)), Some((0, 401))]
    );
    assert_eq!([&t.layout["sampleType"], &t.layout["viewDimension"]], ["uint", "2d-array"]);
    assert_eq!([&u.layout["format"], &u.layout["access"]], ["r32float", "write-only"]);
}

#[test]
fn the_first_format_still_opens_whole() {
    let stored = include_bytes!("../../../hlslc/tests/stored/reflection-1.json");
    let mut today = reflect(Target::SpirV, "cs_6_0");
    // What that release did not write.
    today.structs.iter_mut().flat_map(|it| &mut it.members).for_each(|it| it.is_used = None);
    today.resources.iter_mut().for_each(|it| it.image_format = None);
    assert_eq!(Reflection::from_json(stored).unwrap(), today);
    assert!(Reflection::from_json(br#"{"version": 99}"#).unwrap_err().message.contains("version is 99"));
}

/// `UPDATE=1 cargo test` rewrites the file.
#[test]
fn the_schema_describes_these_types() {
    let (path, schema) =
        (concat!(env!("CARGO_MANIFEST_DIR"), "/../hlslc/reflection.schema.json"), schemars::schema_for!(Reflection));
    if std::env::var_os("UPDATE").is_some() {
        std::fs::write(path, serde_json::to_string_pretty(&schema).unwrap() + "\n").unwrap();
    }
    assert_eq!(serde_json::from_slice::<serde_json::Value>(&std::fs::read(path).unwrap()).unwrap(), schema.to_value());
}

#[test]
fn inputs_are_only_those_that_the_shader_declares() {
    let source = "struct P { uint a; }; [numthreads(4, 1, 1)] void main() { P p = { 1 }; DispatchMesh(1, 1, 1, p); }";
    let options = Options::new(Target::Metal, "as_6_5").with_reflection(true);
    let found = Compiler::new().compile_source("a.hlsl", source, &options).reflection.unwrap();
    assert!(found.entry_points[0].inputs.is_empty(), "{found:?}");
}
