//! `-link`, `-recompile` and binding tables.

use crate::Folder;

const FILES: [(&str, &str); 4] = [
    ("common.hlsli", include_str!("link/common.hlsli")),
    ("entry.hlsl", include_str!("link/entry.hlsl")),
    ("work.hlsl", include_str!("link/work.hlsl")),
    ("whole.hlsl", "#include \"work.hlsl\"\n#include \"entry.hlsl\"\n"),
];
const DXIL_RUN: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tools/dxil-run");
const MAIN: &str = "[shader(\"compute\")] [numthreads(1, 1, 1)] void main()";

impl Folder {
    /// What a command that must succeed prints.
    fn output_of(&self, arguments: &str) -> String {
        let (status, output, messages) = self.run(arguments);
        assert_eq!((status, &*messages), (0, ""), "{arguments}");
        output
    }

    /// Compiles each source as a library, and links them.
    fn link(&self, sources: &[&str], flags: &str) -> (i32, String, String) {
        let names: Vec<_> = (0..sources.len()).map(|at| format!("{at}.lib")).collect();
        for (source, name) in sources.iter().zip(&names) {
            self.write("part.hlsl", source);
            self.output_of(&format!("-Tlib_6_6 part.hlsl -Fo {name}"));
        }
        self.run(&format!("-link {flags} {}", names.join(";")))
    }

    /// What `u0` holds after a run of a listing. `None` if the runner is missing.
    fn values(&self, listing: &str, buffers: &[(&str, &[u32])]) -> Option<Vec<u32>> {
        self.write("listing", listing);
        for (name, words) in buffers {
            self.write(name, Vec::from_iter(words.iter().flat_map(|word| word.to_le_bytes())));
        }
        let arguments = Vec::from_iter([DXIL_RUN, "listing"].into_iter().chain(buffers.iter().map(|it| it.0)));
        let words = || self.read("u0").as_chunks().0.iter().map(|&word| u32::from_le_bytes(word)).collect();
        self.tool("python3", &arguments).then(words)
    }
}

#[test]
fn a_linked_shader_gives_the_values_of_its_source_compiled_whole() {
    let folder = Folder::with(&FILES);
    let buffers: [(_, &[u32]); 3] = [("b0", &[0, 0, 0, 0, 0, 0, 5, 0]), ("t0", &[2, 3, 4, 7, 1, 2]), ("u0", &[0; 8])];
    for flags in ["-O3", "-Od"] {
        folder.output_of(&format!("{flags} -Tlib_6_3 entry.hlsl -Fo entry.lib -Qstrip_reflect"));
        folder.output_of(&format!("{flags} -Tlib_6_3 work.hlsl -Fo work.lib"));
        folder.output_of("-link -Tlib_6_3 work.lib;entry.lib -Fo both.lib");
        for input in ["whole.hlsl", "-link entry.lib;work.lib", "-link work.lib;entry.lib", "-link both.lib"] {
            let values = folder.values(&folder.output_of(&format!("{flags} -Tcs_6_2 {input}")), &buffers);
            assert!(values.as_ref().is_none_or(|it| *it == [532, 504, 7, 5, 612, 505, 6, 5]), "{input}: {values:?}");
        }
    }
}

#[test]
fn linked_code_is_optimised_as_a_whole() {
    let entry = format!("RWBuffer<uint> Out; uint pick(bool); {MAIN} {{ Out[0] = pick(false); }}");
    let other = "Buffer<uint> Unused; export uint pick(bool reads) { return reads ? Unused[0] : 42; }";
    let (_, listing, _) = Folder::new().link(&[&entry, other], "-Tcs_6_2");
    assert!(listing.contains("i32 42, i32 42") && !listing.contains("Unused"), "{listing}");
}

#[test]
fn the_stage_of_an_offline_export_is_checked_when_it_is_linked() {
    let entries = format!("void cut(); {MAIN} {{ cut(); }} [shader(\"pixel\")] void pixel() {{ cut(); }}");
    let folder = Folder::with(&[("entries.hlsl", &entries), ("cut.hlsl", "export void cut() { discard; }")]);
    folder.output_of("-Tlib_6_x entries.hlsl -Fo entries.lib");
    folder.output_of("-Tlib_6_x cut.hlsl -Fo cut.lib");
    assert!(folder.output_of("-link -Tps_6_0 -Epixel entries.lib;cut.lib").contains("call void @dx.op.discard"));
    assert!(folder.run("-link -Tcs_6_0 entries.lib;cut.lib").2.contains("a compute shader cannot use this operation"));
}

#[test]
fn libraries_share_uniforms_and_group_memory_but_not_statics() {
    let shared = "RWStructuredBuffer<uint> Out : register(u0); groupshared uint common; static groupshared uint own;";
    let entry = format!(
        "{shared} uint a, b; static uint next = a; uint other();
        {MAIN} {{ common = 1; own = 2; next++; Out[0] = other(); Out[1] = common; Out[2] = own; Out[3] = next + b; }}"
    );
    let first = format!(
        "{shared} uint c, b; uint base(); uint start() {{ return base(); }} static uint next = start();
        export uint other() {{ common += 10; own = 20; return next + b + c; }}"
    );
    let second = "uint a; static uint thousands = 1000 * a; export uint base() { return thousands; }";
    let folder = Folder::new();
    let (_, listing, messages) = folder.link(&[&entry, &first, second], "-Tcs_6_2");
    let values = folder.values(&listing, &[("b0", &[3, 40, 500, 0]), ("u0", &[0; 4])]);
    assert!(messages.is_empty() && values.as_ref().is_none_or(|it| *it == [3540, 11, 2, 44]), "{messages}{values:?}");
}

#[test]
fn what_cannot_be_linked_is_named() {
    let (folder, calls) =
        (Folder::new(), format!("RWBuffer<uint> Out : register(u0); uint f(); {MAIN} {{ Out[0] = f(); }}"));
    let defines = "export uint f() { return 1; }";
    let passes = format!("struct S {{ int a; }}; void f(S); {MAIN} {{ f((S)0); }}");
    let cases: [(&[&str], _, _); 9] = [
        (&[&calls], "-Tcs_6_2", "'0.lib' calls 'f', which no library exports"),
        (&[&calls, defines, defines], "-Tcs_6_2", "'f' is defined twice, in '1.lib' and in '2.lib'"),
        (&[&calls, defines], "-Tcs_6_2 -Eother", "no library has an entry point 'other'"),
        (&[&calls, defines], "-Tps_6_0", "'main' is a compute shader"),
        (&[&calls, defines], "-Tcs_6_2 -spirv", "linking for any target but DXIL is not implemented"),
        (
            &[&calls, "RWBuffer<uint> Out : register(u1); export uint f() { return Out[0]; }"],
            "-Tcs_6_2",
            "declare 'Out'",
        ),
        (&[&passes, "struct S { float a; }; export void f(S s) {}"], "-Tcs_6_2", "declares 'f' with other"),
        (
            &[&calls, "uint g(); export uint f() { return g(); }", "uint f(); export uint g() { return f(); }"],
            "-Tcs_6_2",
            "calls itself through another library",
        ),
        (&[&format!("[WaveSize(32)] {MAIN} {{}}")], "-Tcs_6_5", "'WaveSize' on 'main' needs shader model 6.6"),
    ];
    for (sources, flags, message) in cases {
        let (status, _, messages) = folder.link(sources, flags);
        assert!(status == 1 && messages.contains(message), "{message}: {messages}");
    }
}

#[test]
fn only_a_library_that_is_for_linking_carries_its_ir() {
    let folder = Folder::with(&[("rays.hlsl", "[shader(\"raygeneration\")] void rays() {}"), ("private", "mine")]);
    folder.output_of("-Tlib_6_3 rays.hlsl -Fo rays.lib");
    assert!(folder.run("-link -Tlib_6_3 rays.lib").2.contains("without hlslc's IR is not implemented"));
    folder.output_of("-Tlib_6_3 rays.hlsl -Fo rays.lib -linkable -setprivate private");
    assert!(folder.output_of("-link -Tlib_6_3 rays.lib").contains("define void @\"\\01?rays@@YAXXZ\"()"));
    folder.output_of("-dumpbin rays.lib -getprivate again");
    assert_eq!(folder.text("again"), "mine");
}

#[test]
fn from_validator_1_9_on_a_library_has_a_record_for_each_stage() {
    const COMPUTE_TABLE: u32 = 19;
    let source = format!("RWBuffer<uint> o; groupshared uint g[12]; {MAIN} {{ g[o[0]] = 1; o[0] = g[o[1]]; }}");
    let folder = Folder::with(&[("a.hlsl", &source)]);
    let compute_table = |profile: &str| {
        folder.output_of(&format!("-T{profile} a.hlsl -Fo a.lib"));
        let file = folder.read("a.lib");
        let part = &file[file.windows(4).position(|tag| tag == b"RDAT").unwrap() + 8..];
        let words = Vec::from_iter(part.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word)));
        let mut tables = words[2..][..words[1] as usize].iter().map(|&offset| &words[offset as usize / 4..]);
        tables.find(|table| table[0] == COMPUTE_TABLE).map(|table| table[2..][..table[1] as usize / 4].to_vec())
    };
    assert_eq!(compute_table("lib_6_8"), None);
    // One record, whose last word is the size of the group's memory.
    assert!(matches!(compute_table("lib_6_9").unwrap()[..], [1, _, .., 48]));
}

#[test]
fn a_damaged_library_is_refused() {
    let folder = Folder::with(&FILES);
    folder.output_of("-Tlib_6_3 work.hlsl -Fo work.lib");
    let bytes = folder.read("work.lib");
    let start = bytes.windows(8).position(|it| it == b"hlslc-ir").unwrap();
    for (at, message) in
        [(start + 8, "another version of hlslc"), (start + 40, "damaged"), (bytes.len() - 1, "damaged")]
    {
        folder.write("bad.lib", [&bytes[..at], &[!bytes[at]], &bytes[at + 1..]].concat());
        assert!(folder.run("-link -Tlib_6_3 bad.lib").2.contains(message), "{at}");
    }
}

#[test]
fn debug_information_compiles_again_without_its_files() {
    let folder =
        Folder::with(&[("b.hlsl", "#include \"colour.hlsli\"\nfloat4 red() : SV_Target { return COLOUR * GAIN; }")]);
    folder.output_of("-Tps_6_2 -Ered -I inc -DGAIN=3 -Zi -Qembed_debug b.hlsl -Fo b.dxil -Fd b.pdb");
    ["b.hlsl", "inc/colour.hlsli"].into_iter().for_each(|name| std::fs::remove_file(folder.path(name)).unwrap());
    for input in ["b.dxil", "b.pdb"] {
        folder.output_of(&format!("-recompile {input} -Fo again.dxil"));
        assert!(folder.read("again.dxil") == folder.read("b.dxil"), "{input}");
    }
    assert!(folder.output_of("-recompile b.pdb").contains("float 3.000000e+00"));
}

#[test]
fn a_binding_table_places_the_resources_that_name_no_register() {
    let source = "#define TABLE \"ResourceName,Binding,Space;\" \"In,t5,0;Out,u7,0\"
        StructuredBuffer<uint> In; RWStructuredBuffer<uint> Out : register(u0);
        [numthreads(1, 1, 1)] void main() { Out[0] = In[0] + 1; }";
    let folder = Folder::with(&[("b.hlsl", source)]);
    let saved = "\u{feff}\"ResourceName\",Binding,Space\r\nIn,t5,0\r\nOut,u7,0\r\n";
    folder.write("utf8.csv", saved);
    folder.write("utf16.csv", Vec::from_iter(saved.encode_utf16().flat_map(u16::to_le_bytes)));
    for flag in ["-import-binding-table utf8.csv", "-import-binding-table utf16.csv", "-binding-table-define TABLE"] {
        let listing = folder.output_of(&format!("-Tcs_6_2 b.hlsl {flag}"));
        assert!(folder.values(&listing, &[("t5", &[8]), ("u0", &[0])]).is_none_or(|it| it == [9]), "{flag}");
    }
}
