//! Whatever a build shares or takes from its cache equals a lone compile, through seeded edits, flags and orders.

use crate::Folder;

/// Each list holds the forms that one part of a header takes.
const PARTS: &[&[&str]] = &[
    &["", "// a comment\n", "\n\n", "#pragma once\n"],
    &["#ifndef SCALE\n#define SCALE 2\n#endif\n", "#undef SCALE\n#define SCALE (1 + 2)\n"],
    &["#include \"inner.hlsli\"\n", "#include \"inner.hlsli\"\n#include \"sub/../inner.hlsli\"\n"],
    &["", "float unused(float x) { return x * 9; }\n", "static const float2 narrowed = float3(1, 2, 3);\n"],
    &["", "#pragma pack_matrix(row_major)\n", "#pragma clang diagnostic ignored \"-Wconversion\"\n"],
    &[
        "cbuffer C { float4x4 turn; float gain; };\n",
        "cbuffer C { float gain; float4x4 turn; };\n",
        "float gain; float4x4 turn;\n",
    ],
    &["#define TWICE(x) ((x) + (x))\n", "#define TWICE(x) (2 * (x))\n", "#define TWICE(x) (x * __LINE__)\n"],
    &[
        "float used(float x) { float y = TWICE(x); return y * JOIN(SCA, LE); }\n",
        "float used(float x) { float z = x; return TWICE(z); }\n",
    ],
    &["", "static const int turns = __COUNTER__;\n", "#if MODE == 1\nenum Mode { A };\n#endif\n"],
];
const INNER: &[&str] =
    &["#pragma once\nPADDING", "#ifndef INNER\n#define INNER\nPADDING\n#endif", "#pragma once\n// moved\nPADDING"];
const STARTS: &[&str] =
    &["", "#define SCALE 5\n", "#define MODE 1\n", "#include \"inner.hlsli\"\n", "static int first = __COUNTER__;\n"];
const FLAGS: &[&str] =
    &["", "-spirv", "-msl", "-wgsl", "-Zi -Qembed_debug", "-spirv -Zi", "-DSCALE=7", "-Od", "-spirv -printf", "-WX"];

struct Random(u64);

impl Random {
    fn below(&mut self, count: usize) -> usize {
        self.0 = self.0.wrapping_mul(0x5851_f42d_4c95_7f2d).wrapping_add(0x1405_7b7e_f767_814f);
        (self.0 >> 33) as usize % count
    }

    fn pick(&mut self, all: &[&'static str]) -> &'static str {
        all[self.below(all.len())]
    }
}

fn padding() -> String {
    (0..40).map(|n| format!("float pad{n}(float x) {{ return x * {n}; }}\n")).collect::<String>()
        + "#define JOIN(a, b) a##b"
}

fn shader(start: &str) -> String {
    format!(
        "{start}#include \"h.hlsli\"\nfloat4 main(float a : A) : SV_Target {{ assert(a > __COUNTER__); return used(a) * gain + turn[1]; }}"
    )
}

#[test]
fn shared_and_cached_results_equal_lone_ones() {
    let (folder, mut random) = (Folder::new(), Random(22));
    std::fs::create_dir(folder.path("sub")).unwrap();
    STARTS.iter().enumerate().for_each(|(at, start)| folder.write(&format!("{at}.hlsl"), shader(start)));
    let mut parts: Vec<&str> = PARTS.iter().map(|forms| forms[0]).collect();
    for round in 0..16 {
        let at = random.below(PARTS.len());
        parts[at] = random.pick(PARTS[at]);
        folder.write("h.hlsli", parts.concat());
        if round % 4 == 0 {
            folder.write("inner.hlsli", random.pick(INNER).replace("PADDING", &padding()));
        }
        let rows: Vec<_> =
            (0..14).map(|_| format!("-Tps_6_0 {} {}.hlsl", random.pick(FLAGS), random.below(STARTS.len()))).collect();
        let line = |at: usize| format!("{} -Fo {at}.out -Fe {at}.log --reflect {at}.json", rows[at]).replace("  ", " ");
        folder.write("jobs.txt", (0..rows.len()).map(|at| line(at) + "\n").collect::<String>());
        let take = |at: usize| {
            let paths = ["out", "log", "json"].map(|it| folder.path(&format!("{at}.{it}")));
            paths.map(|path| std::fs::read(&path).inspect(|_| std::fs::remove_file(&path).unwrap()).ok())
        };
        folder.run("build --jobs-file jobs.txt -j1");
        for at in 0..rows.len() {
            let built = take(at);
            folder.run(&line(at));
            assert!(built == take(at), "round {round}: {}\n{}", line(at), parts.concat());
        }
    }
}

#[test]
fn an_edit_compiles_only_the_shaders_whose_code_it_changes() {
    let header = |more: &str| format!("{more}float one() {{ return 1; }}\nfloat two() {{ return 2; }}\n");
    let manifest = "targets = ['dxil', 'msl']\n[[shader]]\nsource = '[xy]*.hlsl'\nprofile = 'ps_6_0'";
    let folder = Folder::with(&[("shaders.toml", manifest), ("h", &header(""))]);
    for (name, function) in [("x.hlsl", "one"), ("y.hlsl", "two")] {
        folder.write(name, format!("#include \"h\"\nfloat main() : SV_Target {{ return {function}(); }}"));
    }
    assert!(folder.run("build").2.starts_with("4 compiled"));
    for (text, wanted) in [
        (header("// a comment\n"), "0 compiled, 4 reused"),
        (header("float unused() { return 3; }\n"), "0 compiled, 4 reused"),
        (header("static const float2 narrowed = float3(1, 2, 3);\n"), "warning"),
        (header("").replace('2', "4"), "2 compiled, 2 reused"),
    ] {
        folder.write("h", &text);
        let report = folder.run("build").2;
        assert!(report.contains(wanted), "{text}\n{report}");
    }
}

#[test]
fn a_manifest_gives_the_debug_information_of_its_command_line() {
    let manifest = "flags = ['-Zi', '-Qembed_debug']\n[[shader]]\nsource = 'a.hlsl'\nprofile = 'ps_6_0'";
    let folder = Folder::with(&[("shaders.toml", manifest), ("a.hlsl", "float main() : SV_Target { return 1; }")]);
    folder.run("build");
    let built = folder.read("build/a.main.dxil");
    folder.run("a.hlsl -T ps_6_0 -E main -Zi -Qembed_debug -Fo build/a.main.dxil");
    assert!(built == folder.read("build/a.main.dxil"));
}
