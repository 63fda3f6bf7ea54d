use std::fs;
use std::process::Stdio;

use crate::Folder;

const LIT: &str = "#include <colour.hlsli>
float4 vs() : SV_Position { return SCALE; }
float4 ps() : SV_Target {
#ifdef FOG
    return COLOUR * 0.5;
#else
    return COLOUR;
#endif
}";
const GREEN: &str = "#define COLOUR float4(0, 1, 0, 1)\n";

fn project() -> Folder {
    Folder::with(&[("lit.hlsl", LIT), ("shaders.toml", include_str!("../stored/shaders-1.toml"))])
}

/// The last line of a build on one thread, without its time.
fn build(folder: &Folder, options: &str) -> String {
    let messages = folder.run(format!("build -j 1 {options}").trim()).2;
    messages.lines().last().unwrap().split(" in ").next().unwrap().into()
}

#[test]
fn each_output_is_what_a_lone_compile_gives() {
    let folder = project();
    assert_eq!(build(&folder, ""), "10 compiled, 15 reused, 0 up to date, 0 failed");
    for (flags, name) in [
        ("-spirv -fvk-invert-y -T vs_6_0 -E vs", "vs.UNUSED=0.spv"),
        ("-T ps_6_0 -E ps -DFOG", "ps.FOG.UNUSED=two.dxil"),
        ("-msl -T ps_6_0 -E ps", "ps.UNUSED=two.metal"),
    ] {
        assert_eq!(folder.run(&format!("{flags} -Iinc -DSCALE=2 lit.hlsl -Fo alone")).0, 0);
        assert_eq!(folder.read(&format!("out/lit.{name}")), folder.read("alone"));
    }
}

#[test]
fn only_what_an_edit_touches_is_built_again() {
    let folder = project();
    build(&folder, "");
    let red = folder.read("out/a.main.spv");
    assert_eq!(build(&folder, ""), "0 compiled, 0 reused, 25 up to date, 0 failed");
    folder.write("out/a.main.spv", "damaged");
    assert_eq!(build(&folder, ""), "0 compiled, 1 reused, 24 up to date, 0 failed");
    let header = folder.read("inc/colour.hlsli");
    folder.write("inc/colour.hlsli", GREEN);
    assert_eq!(build(&folder, ""), "7 compiled, 18 reused, 0 up to date, 0 failed");
    assert_ne!(folder.read("out/a.main.spv"), red);
    folder.write("inc/colour.hlsli", header);
    assert_eq!(build(&folder, ""), "0 compiled, 25 reused, 0 up to date, 0 failed");
    assert_eq!(folder.read("out/a.main.spv"), red);
}

#[test]
fn text_targets_and_their_reflection_come_from_the_cache() {
    let manifest = "targets = ['glsl', 'wgsl']\nflags = ['--reflect', '{out}/{name}.json']\n\
                    [[shader]]\nsource = 'p.hlsl'\nprofile = 'ps_6_0'";
    let folder = Folder::with(&[
        ("p.hlsl", "float4 tint; float4 main() : SV_Target { return tint; }"),
        ("shaders.toml", manifest),
    ]);
    assert_eq!(build(&folder, ""), "2 compiled, 0 reused, 0 up to date, 0 failed");
    assert_eq!(build(&folder, "--out again"), "0 compiled, 2 reused, 0 up to date, 0 failed");
    for name in ["p.main.glsl", "p.main.wgsl", "p.main.wgsl.json"] {
        assert_eq!(folder.read(&format!("build/{name}")), folder.read(&format!("again/{name}")));
    }
}

#[test]
fn a_new_header_that_hides_another_is_seen() {
    let folder = Folder::with(&[
        ("b.hlsl", &LIT.replace("<colour.hlsli>", "\"colour.hlsli\"")),
        ("jobs", "-Iinc -DSCALE=1 -T ps_6_0 -E ps b.hlsl"),
    ]);
    build(&folder, "--jobs-file jobs");
    folder.write("colour.hlsli", GREEN);
    assert_eq!(build(&folder, "--jobs-file jobs"), "1 compiled, 0 reused, 0 up to date, 0 failed");
}

#[test]
fn a_damaged_entry_is_a_miss_and_the_cache_keeps_to_its_size() {
    let folder = project();
    build(&folder, "--cache c");
    let entries = || fs::read_dir(folder.0.path().join("c")).unwrap().map(|it| it.unwrap().path());
    for path in entries() {
        let mut bytes = fs::read(&path).unwrap();
        let middle = bytes.len() / 2;
        bytes[middle] ^= 1;
        fs::write(path, bytes).unwrap();
    }
    assert_eq!(build(&folder, "--cache c --cache-size 0"), "10 compiled, 15 reused, 0 up to date, 0 failed");
    assert_eq!(entries().count(), 1, "only .gitignore is left");
}

#[test]
fn builds_can_share_a_cache_at_once() {
    let folder = project();
    let start =
        |out| folder.command(env!("CARGO_BIN_EXE_hlslc")).args(["build", "--out", out]).stderr(Stdio::null()).spawn();
    for child in ["x", "y", "z"].map(start) {
        assert!(child.unwrap().wait().unwrap().success());
    }
    assert_eq!(build(&folder, ""), "0 compiled, 25 reused, 0 up to date, 0 failed");
    assert_eq!(folder.read("x/lit.ps.UNUSED=0.dxil"), folder.read("out/lit.ps.UNUSED=0.dxil"));
}

#[test]
fn a_shared_error_is_told_once_and_stops_nothing_else() {
    let folder = project();
    folder.write("lit.hlsl", LIT.replace("0.5", "missing"));
    let (status, _, messages) = folder.run("build");
    assert_eq!((status, messages.matches("error").count()), (1, 1), "{messages}");
    assert!(messages.contains("  in out/lit.ps.FOG.UNUSED=0.spv and 11 more\n"), "{messages}");
    assert_eq!(folder.read("out/a.main.spv")[..4], [3, 2, 0x23, 7]);
    assert_eq!(build(&folder, ""), "0 compiled, 0 reused, 13 up to date, 12 failed");
}

#[test]
fn rows_are_dxc_command_lines() {
    let rows =
        "\u{feff}# comment\r\n-spirv -T ps_6_0 '-DX=a b' a.hlsl\r\n\r\n-T ps_6_0 -Fo own/a.bin -MD \"a.hlsl\"\r\n";
    let folder = Folder::with(&[("jobs", rows)]);
    assert_eq!(build(&folder, "--jobs-file jobs --out o --no-cache"), "2 compiled, 0 reused, 0 up to date, 0 failed");
    assert_eq!(folder.read("o/a.2.spv")[..4], [3, 2, 0x23, 7]);
    assert_eq!(folder.read("own/a.bin.d"), b"own/a.bin: a.hlsl \\\n inc/colour.hlsli\n");
}

#[test]
fn a_wrong_manifest_names_its_mistake() {
    let shader = "[[shader]]\nsource = 'a.hlsl'\nprofile = 'ps_6_0'\n";
    let huge: String = (0..40).map(|n| format!("matrix.M{n} = [0, 1]\n")).collect();
    for (manifest, words) in [
        ("version = 2".into(), "its version is 2"),
        ("targts = []".into(), "unknown field `targts`"),
        ("[[shader]]\nsource = 'a.hlsl'".into(), "needs a 'profile'"),
        (shader.repeat(2), "two shaders would be written to 'build/a.main.dxil'"),
        (format!("{shader}matrix.A = [0, 1]\nflags = ['-Fh', 'a.h']"), "written to 'a.h'; in a flag, {name}"),
        (format!("{shader}targets = ['dxil', 'msl']\nflags = ['--reflect', 'r']"), "written to 'r'"),
        (shader.to_owned() + &huge, "more than 1000000"),
    ] {
        let (status, _, message) = Folder::with(&[("shaders.toml", &manifest)]).run("build");
        assert!(status == 1 && message.contains(words), "{message}");
    }
}

#[test]
fn debug_information_can_leave_out_the_folder() {
    for target in ["-spirv -Zi", "-Zi -Qembed_debug"] {
        let [first, second] = [Folder::new(), Folder::new()].map(|folder| {
            let root = folder.0.path().to_str().unwrap().to_owned();
            let flags = [format!("-fdebug-prefix-map={root}=/src"), format!("-I{root}"), format!("{root}/a.hlsl")];
            let mut command = folder.command(env!("CARGO_BIN_EXE_hlslc"));
            assert!(
                command.args(target.split(' ')).args(["-Tps_6_0", "-Fo", "a"]).args(flags).status().unwrap().success()
            );
            folder.read("a")
        });
        assert_eq!(first, second, "{target}");
    }
}

#[test]
fn equal_tokens_do_not_hide_an_error() {
    let covered = r#"#pragma clang diagnostic push
        #pragma clang diagnostic ignored "-Wconversion"
        #if FINE
        float f(float3 v) { return v; }
        #endif
        #pragma clang diagnostic pop
        #if !FINE
        float f(float3 v) { return v; }
        #endif"#;
    let spaced = "float f();\n#if FINE\nfloat ::f() { return 1; }\n#else\nfloat::f() { return 1; }\n#endif";
    for start in [covered, spaced] {
        let source = format!("{start}\nvoid main() {{}}");
        let rows = "-WX -Tps_6_0 -DFINE=1 a.hlsl\n-WX -Tps_6_0 -DFINE=0 a.hlsl";
        let folder = Folder::with(&[("a.hlsl", &source), ("rows", rows)]);
        assert_eq!(build(&folder, "--jobs-file rows"), "1 compiled, 0 reused, 0 up to date, 1 failed");
    }
}

#[test]
fn a_warning_moves_with_a_response_file() {
    let source = "#if A\nstatic float x = float2(1, 2);\n#else\nstatic float x = float2(1, 2);\n#endif\nvoid main() {}";
    let folder = Folder::with(&[("a.hlsl", source), ("rows", "-Tps_6_0 @flags a.hlsl")]);
    for (flags, place) in [("-DA=1", "a.hlsl:2:"), ("-DA=0", "a.hlsl:4:")] {
        folder.write("flags", flags);
        let messages = folder.run("build --jobs-file rows").2;
        assert!(messages.contains(place), "{messages}");
    }
}

#[test]
fn each_permutation_can_have_its_own_header_and_reflection() {
    let manifest = "targets = ['spirv', 'dxil']
        flags = ['-Fh', '{out}/{name}.h', '-Vn', 'g_{name}', '--reflect', 'meta/{name}.json', '-MD']
        [[shader]]\nsource = 'a.hlsl'\nprofile = 'ps_6_0'\nmatrix.A = [0, 1]";
    let folder = Folder::with(&[("shaders.toml", manifest)]);
    assert_eq!(build(&folder, ""), "2 compiled, 2 reused, 0 up to date, 0 failed");
    assert_eq!(build(&folder, ""), "0 compiled, 0 reused, 4 up to date, 0 failed");
    for (name, variable, target) in
        [("a.main.A=0.spv", "g_a_main_A_0_spv", "spirv"), ("a.main.A=1.dxil", "g_a_main_A_1_dxil", "dxil")]
    {
        assert!(folder.text(&format!("build/{name}.h")).contains(variable));
        assert!(folder.text(&format!("meta/{name}.json")).contains(target));
        assert!(folder.text(&format!("build/{name}.d")).starts_with(&format!("build/{name}:")));
    }
}

#[test]
fn rows_may_end_in_any_way_and_name_their_source_anywhere() {
    for ending in ["\n", "\r\n", "\r"] {
        let rows = ["# Shaders", "a.hlsl -T ps_6_0", "@flags a.hlsl"].join(ending);
        let folder = Folder::with(&[("jobs", &rows), ("flags", &["# Vulkan", "-spirv", "-Tps_6_0"].join(ending))]);
        assert_eq!(build(&folder, "--jobs-file jobs"), "2 compiled, 0 reused, 0 up to date, 0 failed");
        assert!(folder.read("build/a.2.dxil").starts_with(b"DXBC") && folder.read("build/a.3.spv")[0] == 3);
        assert_eq!(build(&folder, "--jobs-file jobs"), "0 compiled, 0 reused, 2 up to date, 0 failed");
    }
}

#[test]
fn the_cache_touches_only_what_it_made() {
    let digits = "0123456789abcdef".repeat(4);
    let own = [".gitignore".into(), digits.clone(), format!("{digits}.png"), format!("{digits}.hlslc-cache.bak")];
    for (variable, options) in [("", "-j1"), ("", "--cache="), (".", "-j1"), ("new/..", "-j1")] {
        let folder = project();
        own.iter().for_each(|name| folder.write(name, "mine"));
        let mut command = folder.command(env!("CARGO_BIN_EXE_hlslc"));
        let done = command.args(["build", "--cache-size=0", options]).env("HLSLC_CACHE", variable).output().unwrap();
        assert!(done.status.success() && own.iter().all(|name| folder.text(name) == "mine"), "{variable}");
        assert_eq!(folder.path(".hlslc-cache").exists(), variable.is_empty());
    }
}

#[test]
fn a_switch_takes_no_value() {
    assert!(project().run("build --no-cache=false").2.contains("unexpected value 'false' for '--no-cache'"));
}

#[cfg(target_os = "linux")]
#[test]
fn a_limit_on_memory_means_fewer_threads_or_an_error() {
    let values: Vec<_> = (0..200).collect();
    let manifest = format!("[[shader]]\nsource = 'a.hlsl'\nprofile = 'ps_6_0'\nmatrix.A = {values:?}");
    let source =
        "float main() : SV_Target { float x = 0; [unroll] for (int i = 0; i < 200; i++) x += sin(A + i); return x; }";
    let folder = Folder::with(&[("a.hlsl", source), ("shaders.toml", &manifest)]);
    let limited = |kilobytes: u32, arguments: &str| {
        let script = format!("ulimit -v {kilobytes}; exec \"$0\" {arguments}");
        let done = folder.command("/bin/sh").args(["-c", &script, env!("CARGO_BIN_EXE_hlslc")]).output().unwrap();
        (done.status.code(), String::from_utf8_lossy(&done.stderr).into_owned())
    };
    for kilobytes in [2_000_000, 500_000] {
        let (status, messages) = limited(kilobytes, "build -j32 --no-cache");
        assert!(status == Some(0) && messages.contains("200 compiled"), "{messages}");
    }
    let (status, messages) = limited(64_000, "-Tps_6_0 -DA a.hlsl");
    assert!(status == Some(1) && messages.contains("no memory for a stack"), "{messages}");
}
