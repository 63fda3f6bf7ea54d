//! Pipelines, the rest of the manifest, and the project's header.

use serde_json::{Value, json};

use crate::Folder;

const SHADER: &str = r#"
enum class Shape : uint { Round = 2, Square };
struct Light { float3 colour; float power; };
cbuffer Frame : register(b0) { float4x4 view; Shape shape; [[user::Range(0, 2.5, "gain")]] float gain; float spare; Light sun; };
Texture2D heights;
#if FOG
cbuffer Fog : register(b2) { float4 fog; };
Texture2D noise;
#endif
Texture2D albedo;
SamplerState smooth : register(s0);
RWStructuredBuffer<Light> found : register(u1);
struct Varyings { float4 at : SV_Position; float2 uv : TEXCOORD0; float height : HEIGHT; float3 normal : NORMAL; };
Varyings vs(float3 at : POSITION, float2 uv : TEXCOORD0) {
    Varyings it = { mul(view, float4(at, 1)), uv, heights.SampleLevel(smooth, uv, 0).x, at };
    return it;
}
float4 ps(Varyings it) : SV_Target {
    found[0] = sun;
    float4 colour = albedo.Sample(smooth, it.uv) * gain * it.normal.y * uint(shape);
#if FOG
    colour += fog * it.height * noise.Sample(smooth, it.uv);
#endif
    return colour;
}"#;

const MANIFEST: &str = r#"
targets = ["dxil", "spirv", "msl", "glsl", "wgsl", "dxbc"]
reflect = true
[[shader]]
source = "lit.hlsl"
entries = { vs = "vs_5_0", ps = "ps_5_0" }
pipeline = true
matrix = { FOG = [false, true], QUALITY = [0, "HIGH"] }
exclude = [{ FOG = true, QUALITY = 0 }]
"#;

impl Folder {
    fn json(&self, name: &str) -> Value {
        serde_json::from_slice(&self.read(name)).unwrap()
    }

    #[track_caller]
    fn built(&self) -> String {
        let (status, _, messages) = self.run("build");
        assert_eq!(status, 0, "{messages}");
        messages
    }
}

fn named<'a>(list: &'a Value, name: &str) -> &'a Value {
    list.as_array().unwrap().iter().find(|it| it["name"] == name).unwrap_or(&Value::Null)
}

#[test]
fn a_pipeline_has_one_layout_on_every_target() {
    let folder = Folder::with(&[("lit.hlsl", SHADER), ("shaders.toml", MANIFEST)]);
    folder.built();
    assert!(!folder.path("build/lit.ps.FOG.QUALITY=0.spv").exists());
    for extension in ["dxil", "spv", "metal", "glsl", "wgsl", "dxbc"] {
        let layout = folder.json(&format!("build/lit.{extension}.layout.json"));
        let bindings = layout["bindings"].as_array().unwrap();
        for (at, binding) in bindings.iter().enumerate() {
            let has_tables = !matches!(extension, "spv" | "wgsl");
            let clashes = |it: &Value| it["slot"] == binding["slot"] && (!has_tables || it["kind"] == binding["kind"]);
            assert!(
                !bindings[..at].iter().any(|it| it["name"] == binding["name"] || clashes(it)),
                "{extension}: {layout:#}"
            );
        }
        assert_eq!(named(&layout["bindings"], "Frame")["stages"], json!(["pixel", "vertex"]), "{extension}");
        for shader in ["vs.QUALITY=0", "ps.QUALITY=0", "vs.FOG.QUALITY=HIGH", "ps.FOG.QUALITY=HIGH"] {
            let reflection = folder.json(&format!("build/lit.{shader}.{extension}.json"));
            for resource in reflection["resources"].as_array().unwrap().iter().filter(|it| it["is_used"] == true) {
                let name = resource["name"].as_str().unwrap();
                let name = if extension == "glsl" && resource["kind"] == "texture" {
                    format!("{name}_smooth")
                } else {
                    name.into()
                };
                assert_eq!(
                    named(&layout["bindings"], &name)["slot"],
                    resource["slot"],
                    "{extension}, {shader}, {name}"
                );
            }
        }
    }
    let root_signature = folder.json("build/lit.dxil.layout.json")["root_signature"].as_str().unwrap().to_owned();
    folder.write("root.hlsl", root_signature);
    assert_eq!(folder.run("-T rootsig_1_1 -E ROOT_SIGNATURE root.hlsl -Fo root").0, 0);
    for shader in ["vs.FOG.QUALITY=HIGH", "ps.FOG.QUALITY=HIGH", "ps.QUALITY=0"] {
        assert_eq!(folder.run(&format!("-verifyrootsignature root build/lit.{shader}.dxil")).0, 0, "{shader}");
    }
    let layout = folder.json("build/lit.wgsl.layout.json");
    assert_eq!(named(&layout["bindings"], "smooth")["entry"], json!(["sampler", { "type": "filtering" }]));
}

#[test]
fn what_is_not_read_goes_with_its_code() {
    let folder = Folder::with(&[("lit.hlsl", SHADER), ("shaders.toml", MANIFEST)]);
    folder.built();
    for extension in ["dxil", "spv", "metal", "glsl", "wgsl", "dxbc"] {
        let [clear, foggy] =
            ["QUALITY=0", "FOG.QUALITY=HIGH"].map(|it| folder.json(&format!("build/lit.vs.{it}.{extension}.json")));
        assert_eq!([&clear, &foggy].map(|it| named(&it["resources"], "heights")["is_used"] == true), [false, true]);
        for (reflection, wanted) in [(clear, "float3"), (foggy, "float4")] {
            let outputs = reflection["entry_points"][0]["outputs"].as_array().unwrap();
            assert_eq!(Vec::from_iter(outputs.iter().map(|it| &it["type_name"])), [wanted, "float4"], "{extension}");
        }
    }
}

#[test]
fn an_edit_to_one_stage_reaches_the_other() {
    let manifest = "targets = ['spirv']\n[[pipeline]]\nname = 'p'\n\
        stages = [{ source = 'p.hlsl', profile = 'ps_6_0' }, { source = 'v.hlsl', profile = 'vs_6_0' }]";
    let vertex = "void main(out float4 p : SV_Position, out float a : A, out float b : B) { p = 0; a = 1; b = 2; }";
    let pixel = |value: &str| format!("float main(float a : A, float b : B) : SV_Target {{ return {value}; }}");
    let folder = Folder::with(&[("v.hlsl", vertex), ("p.hlsl", &pixel("a")), ("shaders.toml", manifest)]);
    folder.built();
    let first = folder.read("build/p.vs.spv");
    assert!(folder.built().contains("2 up to date"));
    folder.write("p.hlsl", pixel("b"));
    folder.built();
    assert_ne!(folder.read("build/p.vs.spv"), first);
    folder.write("p.hlsl", pixel("a"));
    assert!(folder.built().contains("2 reused"));
    assert_eq!(folder.read("build/p.vs.spv"), first);
}

#[test]
fn stages_that_disagree_are_errors_that_show_both() {
    let vertex = "void vs(out float4 p : SV_Position,\nout float2 uv : TEXCOORD0,\nout float3 n : NORMAL) { p = 0; uv = 0; n = 0; }\n";
    for (inputs, message, line) in [
        ("float2 uv : TEXCOORD1", "takes 'TEXCOORD1', which the vertex shader lacks", 2),
        ("float3 uv : TEXCOORD0", "'TEXCOORD0' is 'float3' in the pixel shader, but 'float2' in the vertex shader", 2),
        ("uint3 n : NORMAL", "'NORMAL' is 'uint3'", 3),
        ("float3 n : NORMAL, float2 uv : TEXCOORD0", "'TEXCOORD0' comes after 'NORMAL' in the pixel shader", 2),
    ] {
        let source = format!("{vertex}float ps({inputs}) : SV_Target {{ return 0; }}");
        let folder = Folder::with(&[("lit.hlsl", &source), ("shaders.toml", MANIFEST)]);
        let (status, _, messages) = folder.run("build");
        let error = messages.lines().find(|it| it.contains("error")).unwrap();
        assert!(status == 1 && error.starts_with("lit.hlsl:4:") && error.contains(message), "{messages}");
        assert!(
            messages.lines().any(|it| it.starts_with(&format!("lit.hlsl:{line}:")) && it.contains("note")),
            "{messages}"
        );
        assert!(!folder.path("build").exists());
    }
    let folder = Folder::with(&[("lit.hlsl", SHADER), ("shaders.toml", &MANIFEST.replace("vs_5_0", "ps_5_0"))]);
    assert!(folder.run("build").2.contains("cannot run as one pipeline: they are pixel, pixel"));
}

#[test]
fn patterns_flags_and_long_names() {
    let defines: Vec<_> = (0..12).map(|at| format!("A_RATHER_LONG_NAME_{at} = [{at}]")).collect();
    let manifest = format!(
        "targets = ['spirv', 'dxil']\n[[shader]]\nsource = 'post/**/*.hlsl'\nprofile = 'cs_6_0'\nc-array = true\n\
         target-flags.spirv = ['-DN=2']\ntarget-flags.dxil = ['-DN=3']\nreflect = true\n\
         [[shader]]\nsource = 'a.hlsl'\nprofile = 'ps_6_0'\nreflect = true\nmatrix = {{ {}, Z = [0, 1] }}",
        defines.join(", ")
    );
    let folder = Folder::with(&[("shaders.toml", &manifest)]);
    assert!(folder.run("build").2.contains("'post/**/*.hlsl' matches no file"));
    std::fs::create_dir_all(folder.path("post/deep")).unwrap();
    ["post/x.hlsl", "post/deep/y.hlsl"].iter().for_each(|it| folder.write(it, "[numthreads(N, 1, 1)] void main() {}"));
    assert!(folder.built().contains(" 0 failed"));
    let threads = |name: &str| folder.json(name)["entry_points"][0]["thread_group_size"][0].clone();
    assert_eq!([threads("build/post/x.main.spv.json"), threads("build/post/deep/y.main.dxil.json")], [2, 3]);
    assert!(folder.text("build/post/x.main.spv.h").contains("g_post_x_main_spv[]"));
    let names =
        std::fs::read_dir(folder.path("build")).unwrap().map(|it| it.unwrap().file_name().into_string().unwrap());
    assert_eq!(names.filter(|it| it.starts_with("a.main.A_RATHER") && it.contains('~') && it.len() < 120).count(), 8);
    folder.write("shaders.toml", MANIFEST.replace("QUALITY = 0 }", "QUALITY = 7 }"));
    assert!(folder.run("build").2.contains("gives 'QUALITY' the value 7"));
}

#[test]
fn one_header_serves_the_whole_project() {
    let second = "[[shader]]\nsource = 'lit.hlsl'\nname = 'lone'\nentries = { ps = 'ps_5_0' }\ntargets = ['spirv']\n";
    let manifest = format!("header = ['shaders.h', 'shaders.rs']{MANIFEST}{second}");
    let folder = Folder::with(&[("lit.hlsl", SHADER), ("shaders.toml", &manifest)]);
    folder.built();
    let header = folder.text("shaders.h");
    assert_eq!(header.matches("typedef struct Light ").count(), 1, "{header}");
    let slot = named(&folder.json("build/lit.metal.layout.json")["bindings"], "found")["slot"]["index"].to_string();
    let code = folder.read("build/lit.ps.FOG.QUALITY=HIGH.spv");
    let c = format!(
        "#include \"shaders.h\"\n#include <string.h>\nint main(void) {{
            static const unsigned char code[] = {{{}}};
            hlslc_shader it = lit_ps_spirv(true, lit_QUALITY_HIGH);
            return it.size != sizeof code || memcmp(it.code, code, it.size) || strcmp(it.entry, \"ps\")
                || lit_ps_spirv(true, lit_QUALITY_0).code || lit_vs_dxil(false, lit_QUALITY_0).code != lit_vs_dxil(false, lit_QUALITY_HIGH).code
                || lit_msl_found_INDEX != {slot} || Shape_Square != 3 || sizeof(Light) != 16 || lit_spirv_bindings()[0].descriptor_type != 6
                || memcmp(lit_dxil_root_signature().code, \"DXBC\", 4) || lone_ps_spirv_found_INDEX != 1; }}",
        format!("{code:?}").trim_matches(['[', ']'])
    );
    let rust = format!(
        "include!(\"shaders.rs\");\nfn main() {{
            assert_eq!(lit_ps_spirv(true, lit_QUALITY_HIGH).unwrap().code, {code:?});
            assert!(lit_ps_spirv(true, lit_QUALITY_0).is_none());
            assert_eq!(lit_vs_wgsl(false, lit_QUALITY_0).unwrap().code, include_bytes!(\"build/lit.vs.QUALITY=0.wgsl\"));
            assert_eq!((lit_msl_found_INDEX, Shape_Square, size_of::<Light>()), ({slot}, 3, 16)); }}"
    );
    [("main.c", &c), ("main.cpp", &c), ("main.rs", &rust)].iter().for_each(|(name, text)| folder.write(name, text));
    for (compiler, arguments) in [
        ("cc", "main.c -Wall -Wextra -Werror"),
        ("c++", "main.cpp -Wall -Wextra -Werror"),
        ("rustc", "main.rs -Dwarnings --edition=2021"),
    ] {
        if folder.tool(compiler, &Vec::from_iter(arguments.split(' ').chain(["-o", "program.exe"]))) {
            assert!(
                folder.command(folder.path("program.exe").to_str().unwrap()).status().unwrap().success(),
                "{compiler}"
            );
        }
    }
    // It is written again from the cache, and a failed build leaves it alone.
    std::fs::remove_file(folder.path("shaders.h")).unwrap();
    assert!(folder.built().contains("0 compiled"));
    folder.write("lit.hlsl", "wrong");
    assert_eq!((folder.run("build").0, folder.text("shaders.h")), (1, header));
}

#[test]
fn reflection_has_what_a_material_editor_needs() {
    let image = "[[vk::image_format(\"rgba8\")]] RWTexture2D<float4> one; [Hidden] RWTexture2D<uint> two;\n\
        [numthreads(1, 1, 1)] void cs() { one[0..xx] = sun.power; two[0..xx] = uint(shape); }";
    let folder = Folder::with(&[("lit.hlsl", &format!("{SHADER}\n{image}"))]);
    let (status, _, messages) = folder.run("-spirv -T cs_6_0 -E cs lit.hlsl -Fo a.spv --reflect a.json");
    assert!(status == 0 && messages.contains("'hidden'") && !messages.contains("Range"), "{messages}");
    let it = folder.json("a.json");
    let member = |owner: &str, name: &str| named(&named(&it["structs"], owner)["members"], name).clone();
    let used = [("Frame", "shape"), ("Frame", "spare"), ("Light", "power"), ("Light", "colour")];
    assert_eq!(used.map(|(owner, name)| member(owner, name)["is_used"] == true), [true, false, true, false]);
    assert_eq!(member("Frame", "shape")["enum_name"], "Shape");
    assert_eq!(it["enums"], json!([{ "name": "Shape", "scalar": "uint", "values": [["Round", 2], ["Square", 3]] }]));
    assert_eq!(member("Frame", "gain")["attributes"], json!([{ "name": "Range", "arguments": ["0", "2.5", "gain"] }]));
    assert_eq!(["one", "two"].map(|name| named(&it["resources"], name)["image_format"].clone()), ["rgba8", "r32ui"]);
    assert_eq!(named(&it["resources"], "two")["attributes"][0]["name"], "Hidden");
}

#[test]
fn two_stages_share_a_register_only_for_one_resource() {
    let common = "cbuffer Frame : register(b1) { float4 time; };";
    let vertex = "cbuffer NAME : register(b0) { float4 at; }; float4 main() : SV_Position { return at + time; }";
    let pixel = "cbuffer Own : register(b0) { float4 tint; }; float4 main() : SV_Target { return tint + time; }";
    let manifest = "[[pipeline]]\nname = 'p'\n\
        stages = [{ source = 'v.hlsl', profile = 'vs_6_0' }, { source = 'p.hlsl', profile = 'ps_6_0' }]";
    for name in ["Transform", "Own"] {
        let [vertex, pixel] = [&vertex.replace("NAME", name), pixel].map(|it| format!("{common}\n{it}"));
        let files = [("v.hlsl", &*vertex), ("p.hlsl", &pixel), ("shaders.toml", manifest)];
        let folder = Folder::with(&files);
        folder.built();
        let layout = folder.json("build/p.dxil.layout.json");
        assert_eq!(layout["bindings"].as_array().unwrap().len(), 3, "{layout:#}");
        let proposed = folder.run("rootsig --propose build/p.vs.dxil build/p.ps.dxil").1;
        let signature = layout["root_signature"].as_str().unwrap();
        assert!(signature.contains("DescriptorTable(CBV(b1))"), "{signature}");
        for stage in ["VERTEX", "PIXEL"] {
            let visibility = format!("visibility = SHADER_VISIBILITY_{stage}");
            assert!(signature.contains(&format!("(CBV(b0), {visibility}")), "{signature}");
            assert!(proposed.contains(&format!("(CBV(b0, numDescriptors = 2), {visibility}")), "{proposed}");
        }
    }
}

#[test]
fn padding_at_the_end_of_a_constant_buffer_makes_no_second_struct() {
    let source = "cbuffer Tone { float gain; }; struct Pair { float a, b; }; ConstantBuffer<Pair> one;\n\
        StructuredBuffer<Pair> many; float main() : SV_Target { return gain + one.a + many[0].b; }";
    let manifest = "targets = ['dxil', 'spirv']\nheader = 's.h'\n[[shader]]\nsource = 'a.hlsl'\nprofile = 'ps_6_0'";
    let folder = Folder::with(&[("a.hlsl", source), ("shaders.toml", manifest)]);
    folder.built();
    let header = folder.text("s.h");
    assert!(header.contains("sizeof(Tone) == 16") && !header.contains("Tone_dxil {"), "{header}");
    // An array's element keeps its size.
    assert!(header.lines().any(|it| it.contains("sizeof(Pair") && it.contains("== 8")), "{header}");
}

#[test]
fn a_backslash_in_a_manifest_is_followed_or_explained() {
    let build = |out: &str| {
        let manifest =
            format!("out = {out}\r\nheader = 's.h'\r\n[[shader]]\r\nsource = 'a.hlsl'\r\nprofile = 'ps_6_0'");
        let folder = Folder::with(&[("shaders.toml", &manifest)]);
        let (status, _, messages) = folder.run("build");
        (status == 0 && folder.path("bin/release/a.main.dxil").exists() && folder.path("s.h").exists(), messages)
    };
    let (is_built, messages) = build(r"'bin\release'");
    assert!(is_built, "{messages}");
    for out in [r#""bin\release""#, r#""bin\shaders""#, r#""C:\Users""#] {
        let messages = build(out).1;
        assert!(messages.contains("in single quotes"), "{out}: {messages}");
    }
}

#[test]
fn a_layout_that_all_targets_share_is_named_for_its_shader_alone() {
    let source = |ty| format!("cbuffer Own {{ {ty} value; }}; float4 main() : SV_Target {{ return value; }}");
    let manifest = "targets = ['dxil', 'spirv']\nheader = 's.h'\n[[shader]]\nsource = '?.hlsl'\nprofile = 'ps_6_0'";
    let folder =
        Folder::with(&[("a.hlsl", &source("float4")), ("b.hlsl", &source("int4")), ("shaders.toml", manifest)]);
    folder.built();
    let header = folder.text("s.h");
    assert!(header.contains("struct Own_a {") && header.contains("struct Own_b {"), "{header}");
}
