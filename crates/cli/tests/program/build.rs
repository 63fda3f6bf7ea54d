use std::fs;
use std::io::{BufRead, BufReader};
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
    assert_eq!(build(&folder, ""), "13 compiled, 12 reused, 0 up to date, 0 failed");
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
    assert_eq!(build(&folder, ""), "13 compiled, 12 reused, 0 up to date, 0 failed");
    assert_ne!(folder.read("out/a.main.spv"), red);
    folder.write("inc/colour.hlsli", header);
    assert_eq!(build(&folder, ""), "0 compiled, 25 reused, 0 up to date, 0 failed");
    assert_eq!(folder.read("out/a.main.spv"), red);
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
    assert_eq!(build(&folder, "--cache c --cache-size 0"), "13 compiled, 12 reused, 0 up to date, 0 failed");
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
    assert_eq!(folder.read("own/a.d"), b"own/a.bin: a.hlsl \\\n inc/colour.hlsli\n");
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
        (shader.to_owned() + &huge, "more than 1000000"),
    ] {
        let (status, _, message) = Folder::with(&[("shaders.toml", &manifest)]).run("build");
        assert!(status == 1 && message.contains(words), "{message}");
    }
}

#[test]
fn watching_builds_again_after_an_edit() {
    let folder = project();
    let mut child =
        folder.command(env!("CARGO_BIN_EXE_hlslc")).args(["build", "--watch"]).stderr(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(child.stderr.take().unwrap()).lines().map(Result::unwrap);
    lines.next();
    folder.write("new", "float4 main() : SV_Target { return 3; }");
    fs::rename(folder.0.path().join("new"), folder.0.path().join("a.hlsl")).unwrap();
    let second = lines.next().unwrap();
    child.kill().and_then(|()| child.wait()).unwrap();
    assert!(second.starts_with("1 compiled, 0 reused, 24 up to date"), "{second}");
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
fn two_rows_with_one_output_get_a_warning() {
    let rows = "-Tps_6_0 -Fo same a.hlsl\n-Tps_6_0 -Fo other a.hlsl\n-Tvs_6_0 -Fo same a.hlsl";
    let (status, _, messages) =
        Folder::with(&[("a.hlsl", "void main() {}"), ("rows", rows)]).run("build --jobs-file rows");
    assert!(status == 0 && messages.contains("more than one row writes 'same'") && !messages.contains("other"));
}
