use crate::Folder;

const TEXTURED: &str = "Texture2D picture : register(t1); SamplerState filter : register(s2);
float4 shade(float2 at : TEXCOORD) : SV_Target { return picture.Sample(filter, at); }";

fn bindings(listing: &str) -> Vec<&str> {
    let mut all: Vec<_> = listing.lines().filter_map(|line| Some(line.split_once(" Binding ")?.1.trim())).collect();
    all.sort();
    all
}

#[test]
fn glslang_and_glslc_take_their_own_flags() {
    let folder = Folder::with(&[("a.frag.hlsl", TEXTURED)]);
    let glslang = folder.run("glslang -D -V -H -e shade --stb 10 --ssb 20 a.frag.hlsl -o a.spv --depfile a.d");
    assert_eq!((glslang.0, bindings(&glslang.1)), (0, vec!["11", "22"]), "{}", glslang.2);
    assert_eq!(folder.read("a.d"), b"a.spv: a.frag.hlsl\n");
    let glslc =
        "glslc -x hlsl -fshader-stage=frag -fentry-point=shade -ftexture-binding-base 10 -fsampler-binding-base 20";
    assert_eq!(bindings(&folder.run(&format!("{glslc} -S -o - a.frag.hlsl")).1), ["11", "22"]);
    assert_eq!(folder.run("glslang -D -V -S frag -e shade --vn words a.frag.hlsl -o a.h").0, 0);
    assert!(String::from_utf8(folder.read("a.h")).unwrap().contains("const uint32_t words[] = {\n0x07230203,"));
}

#[test]
fn glslang_reflects_and_shifts_uniform_buffers() {
    let source = "struct Light { float3 way; float power; };
cbuffer Scene : register(b3) { float4x4 view; Light light; float unused; };
RWTexture2D<uint> counts : register(u5);
float4 main(float4 at : A) : SV_Target { counts[(uint2)0] = 1; return mul(view, at) * light.power; }";
    let folder = Folder::with(&[("a.frag", source)]);
    let (status, text, _) = folder.run("glslang -D -V -e main -q -R -uview:2 --shift-UBO-binding 10 a.frag");
    assert_eq!(status, 0);
    let lines: Vec<_> = text.lines().filter(|line| line.contains(": offset")).collect();
    let expected = [
        "view: offset 0, type 8b5c, size 1, index 0, binding -1, stages 16",
        "light.power: offset 76, type 1406, size 1, index 0, binding -1, stages 16",
        "counts: offset -1, type 9063, size 1, index -1, binding 5, stages 16",
        "Scene: offset -1, type ffffffff, size 84, index 0, binding 13, stages 16, numMembers 4",
        "@entryPointOutput: offset 0, type 8b52, size 1, index 0, binding -1, stages 16",
    ];
    assert_eq!(lines, expected);
    assert_eq!(bindings(&folder.run("glslang -D -V -e main -i a.frag").1), ["3", "5"]);
}

#[test]
fn glslang_gives_a_structs_resources_consecutive_bindings() {
    let source = "struct Map { Texture2D picture; SamplerState filter; }; Map map : register(t4); Texture2D other;
float4 main(float2 at : A) : SV_Target { return map.picture.Sample(map.filter, at) + other[at]; }";
    let folder = Folder::with(&[("a.frag", source)]);
    assert_eq!(bindings(&folder.run("glslang -D -V -H --amb -e main a.frag").1), ["0", "4", "5"]);
}

#[cfg(unix)]
#[test]
fn the_program_is_the_compiler_that_it_is_named_after() {
    let folder = Folder::with(&[("a.frag", TEXTURED)]);
    let link = folder.0.path().join("glslangValidator");
    std::os::unix::fs::symlink(env!("CARGO_BIN_EXE_hlslc"), &link).unwrap();
    folder.tool(link.to_str().unwrap(), &["-D", "-V", "-e", "shade", "a.frag"]);
    assert_eq!(folder.read("frag.spv")[..4], [3, 2, 0x23, 7]);
}

#[test]
fn each_compiler_lists_flags_that_it_takes() {
    let folder = Folder::new();
    for (command, own) in [("glslang", "--shift-texture-binding"), ("glslc", "-ftexture-binding-base")] {
        let help = folder.run(&format!("{command} --help")).1;
        assert!(help.contains(own) && !help.contains("-Fo"), "{help}");
        for flag in help.lines().filter(|line| line.starts_with("  ")).flat_map(str::split_whitespace) {
            let messages = folder.run(&format!("{command} {flag}")).2;
            assert!(!messages.contains("unknown flag") && !messages.contains("flag is not supported"), "{messages}");
        }
    }
}

#[test]
fn glsl_is_named_as_unsupported() {
    let folder = Folder::with(&[("a.frag", "#version 450\nvoid main() {}")]);
    for command in ["glslang -V a.frag", "glslc a.frag"] {
        let (status, _, message) = folder.run(command);
        assert!(status == 1 && message.contains("GLSL"), "{message}");
    }
}

#[test]
fn leniency_is_only_for_those_who_ask() {
    let folder = Folder::with(&[("a.hlsl", "float4 main(float4 x : A) : SV_Target { if (x) return 1; return 0; }")]);
    assert_eq!(["", " -dialect glslang"].map(|flag| folder.run(&format!("-spirv -Tps_6_0 a.hlsl{flag}")).0), [1, 0]);
}
