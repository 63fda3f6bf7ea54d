//! What a container holds beside its code, where no listing shows it and no validator here checks it.

use container::Container;
use dxbc::parts::definitions::{Definitions, USER_PACKED};
use dxbc::parts::statistics::{Count, Statistics};
use dxil::declarations::Declarations;
use hlslc::{Compiler, Options};

const PRELUDE: &str = include_str!("contrasts/prelude.hlsli");
const GEOMETRY: &str =
    "[maxvertexcount(1)] void main(point Vertex v[1], inout PointStream<Vertex> s) { s.Append(v[0]); }";

fn compile(flags: &str, source: &str) -> Vec<u8> {
    let options = Options::default().with_flags(flags.split(' ')).unwrap();
    let output = Compiler::new().compile_source("a.hlsl", &format!("{PRELUDE}{source}"), &options);
    output.code.unwrap_or_else(|| panic!("{:?}", output.diagnostics))
}

fn words(code: &[u8], tag: container::Tag) -> Vec<u32> {
    Container::read(code).unwrap().get(tag).unwrap().as_chunks().0.iter().copied().map(u32::from_le_bytes).collect()
}

#[test]
fn dxbc_has_the_parts_of_its_model() {
    for (profile, source, tags) in [
        ("ps_4_0", "PIXEL { return at; }", "RDEF ISGN OSGN SHDR STAT"),
        ("ps_5_0", "PIXEL { return at; }", "RDEF ISGN OSGN SHEX STAT"),
        ("cs_4_0", "COMPUTE {}", "RDEF ISGN OSGN SHEX STAT"),
        (
            "ps_4_0",
            "Buffer<float> a; ByteAddressBuffer b; PIXEL { return b.Load(0); }",
            "RDEF ISGN OSGN SHEX SFI0 STAT",
        ),
        ("gs_4_0", GEOMETRY, "RDEF ISGN OSGN SHDR STAT"),
        ("gs_5_0", GEOMETRY, "RDEF ISGN OSG5 SHEX STAT"),
    ] {
        let code = compile(&format!("-dxbc -T{profile}"), source);
        let parts = Container::read(&code).unwrap().parts;
        assert_eq!(Vec::from_iter(parts.iter().map(|it| it.0.escape_ascii().to_string())).join(" "), tags, "{profile}");
    }
}

#[test]
fn dxbc_s_reflection_has_the_header_and_records_of_its_model() {
    let source =
        "cbuffer C : register(b1) { uint a; int b; }; Texture2D<float2> Image; PIXEL { return Image[n.xy].y + a; }";
    let [old, middle, new] = ["4_0", "5_0", "5_1"].map(|model| compile(&format!("-dxbc -Tps_{model}"), source));
    assert_eq!(words(&old, *b"RDEF")[4], 0xffff_0400);
    assert_eq!(words(&middle, *b"RDEF")[7..15], [u32::from_le_bytes(*b"RD11"), 60, 24, 32, 40, 36, 12, 0]);
    assert_eq!(words(&new, *b"RDEF")[7..15], [0x2544_1313, 60, 24, 40, 40, 36, 12, 0]);
    assert_eq!([&old, &middle].map(|code| words(code, *b"STAT").len()), [29, 37]);

    let read = |code: &[u8]| Definitions::read(Container::read(code).unwrap().get(*b"RDEF").unwrap()).unwrap();
    assert_eq!((read(&new).stage, read(&new).model), (ir::Stage::Pixel, ir::Model(5, 1)));
    assert_eq!(Vec::from_iter(read(&middle).types.into_iter().map(|it| it.name)), ["dword", "int"]);
    let bindings = |code| Vec::from_iter(read(code).bindings.iter().map(|it| [it.return_type, it.dimension, it.flags]));
    // A texture of floats in two dimensions, whose flags count its components.
    assert_eq!(bindings(&middle), [[5, 4, 4], [0, 0, USER_PACKED]]);
    assert_eq!(bindings(&new), [[5, 4, 4], [0, 0, 0]]);
}

#[test]
fn dxbc_counts_its_instructions_and_instances() {
    let count = |profile: &str, source: &str, count: Count| {
        Statistics::read(&Container::read(&compile(&format!("-dxbc -T{profile}"), source)).unwrap())[count]
    };
    let indexed = "PIXEL { float all[8]; all[n.x] = at.x; return all[n.y] + at; }";
    // Eight zeros, the store and the load.
    assert_eq!(count("ps_5_0", indexed, Count::ArrayInstructions), 10);
    assert_eq!(count("ps_5_0", "PIXEL { return at; }", Count::Moves), 1);
    assert_eq!(count("gs_5_0", GEOMETRY, Count::Instances), 0);
    assert_eq!(count("gs_5_0", &format!("[instance(3)] {GEOMETRY}"), Count::Instances), 3);
}

#[test]
fn dxil_s_reflection_has_sizes_uses_and_counts() {
    let source = "struct Bits { uint low : 3; };
        cbuffer C { float4 before; row_major float2x3 turn; float4 after; Bits bits; };
        RWBuffer<float> Out; PIXEL { if (n.x) Out[0] = 1; return turn[1][0]; }";
    let code = compile("-Tps_6_0", source);
    let container = Container::read(&code).unwrap();
    let module = Declarations::read(container.get(container::REFLECTION).unwrap()).unwrap();
    let annotations = module.annotations();
    let of_size = |bytes| *annotations.values().find(|it| it.at(0).number() == bytes).unwrap();
    let is_used = of_size(68).items().skip(1).map(|field| field.tagged(dxil::field_tag::USED).exists());
    assert_eq!(Vec::from_iter(is_used), [false, true, false, false]);
    assert!(of_size(4).at(1).tagged(dxil::field_tag::BIT_FIELDS).exists());
    assert_eq!(module.first("dx.counters").pairs().find(|it| it.0.text() == "branches").unwrap().1.number(), 1);
}

#[test]
fn dxil_s_program_has_its_stage_and_model_in_its_header() {
    let header = words(&compile("-Tcs_6_2", "COMPUTE {}"), container::PROGRAM);
    assert_eq!([header[0], header[1], header[3]], [0x5_0062, header.len() as u32, 0x102]);
}

/// The records of one table of a library's `RDAT` part.
fn records(code: &[u8], table: u32) -> Vec<Vec<u32>> {
    let words = words(code, container::RUNTIME_DATA);
    let mut tables = words[2..][..words[1] as usize].iter().map(|&offset| &words[offset as usize / 4..]);
    let table = tables.find(|it| it[0] == table).unwrap();
    table[4..].chunks(table[3] as usize / 4).take(table[2] as usize).map(<[u32]>::to_vec).collect()
}

#[test]
fn from_validator_1_9_on_a_library_describes_its_stages() {
    let [functions, elements, vertex, geometry, mesh] = [4, 13, 14, 18, 20];
    let library = |stage: &str, source: &str| compile("-Tlib_6_9", &format!("[shader(\"{stage}\")] {source}"));
    let flags = |code: &[u8]| records(code, functions)[0][11] >> 16;
    let [writes_position, writes_depth, per_sample] = [2, 4, 8];

    let code = library("pixel", "float main(float a : A, sample float3 b : B) : SV_Depth { return b.y; }");
    assert_eq!(flags(&code), writes_depth | per_sample);
    // In row 1, per sample, of floats; three columns from the first, of which the second is read.
    assert_eq!(records(&code, elements)[1][2..], [0x01_06_09_00, 0x02_02]);
    let code = library("pixel", "float main(float2 a : A, float b[2] : B) : SV_Target { return b[a.x]; }");
    assert_eq!(flags(&code), 0);
    // One column, the third, which is also indexed.
    assert_eq!(records(&code, elements)[1][3], 0x11_08);

    let code = library("vertex", "Vertex main() { return (Vertex)1; }");
    assert_eq!((flags(&code), records(&code, vertex)[0].len()), (writes_position, 4));
    assert_eq!(flags(&library("vertex", "float main() : A { return 1; }")), 0);
    // Points in and out, one vertex, and the first stream.
    assert_eq!(records(&library("geometry", GEOMETRY), geometry)[0].last(), Some(&0x01_01_01_01));
    let code = library(
        "mesh",
        "MESH void main(out vertices Vertex v[5], out indices uint3 t[3]) { SetMeshOutputCounts(1, 0); v[0] = (Vertex)1; }",
    );
    assert!(matches!(records(&code, mesh)[0][..], [.., 0x3_0005, 2]));
}

#[test]
fn each_subobject_has_its_kind() {
    let source = r#"GlobalRootSignature a = { "CBV(b0)" }; LocalRootSignature b = { "SRV(t1)" };
        TriangleHitGroup c = { "", "hit" }; ProceduralPrimitiveHitGroup d = { "", "hit", "meet" };"#;
    let all = records(&compile("-Tlib_6_3", source), 6);
    assert_eq!(Vec::from_iter(all.iter().map(|it| it[0])), [1, 2, 11, 11]);
    assert_eq!([all[2][2], all[3][2]], [0, 1]);
}

#[test]
fn a_root_signature_is_checked_against_what_the_container_says() {
    use dxil::rootsig::{RootSignature, Version};
    for (declaration, value, parameters, covers) in [
        ("Buffer<float> It;", "It[0]", "SRV(t0)", false),
        ("ByteAddressBuffer It;", "It.Load(0)", "SRV(t0)", true),
        ("RWBuffer<float> It;", "It[0]", "UAV(u0)", false),
        ("RWStructuredBuffer<float> It;", "It[0]", "UAV(u0)", true),
        ("RWStructuredBuffer<float> It;", "It.IncrementCounter()", "UAV(u0)", false),
    ] {
        let code = compile("-Tps_6_6", &format!("{declaration} PIXEL {{ return {value}; }}"));
        let signature = RootSignature::parse(parameters, Version::V1_1, &|_| base::Span::NONE).unwrap();
        let verdict = signature.check_covers(&dxil::needs(&code).unwrap(), base::Span::NONE);
        assert_eq!(verdict.is_ok(), covers, "{declaration} {parameters}");
    }
    let code = compile("-Tps_6_6", "PIXEL { Buffer<float> it = ResourceDescriptorHeap[0]; return it[0]; }");
    let needs = dxil::needs(&code).unwrap();
    assert_eq!((needs.uses_resource_heap, needs.uses_sampler_heap), (true, false));
}

/// DXC's `SRCI` part, with the contents stored plainly.
#[test]
fn sources_are_read_from_dxc_s_part() {
    let bytes = |words: &[u32], text: &[u8]| {
        Vec::from_iter(words.iter().flat_map(|it| it.to_le_bytes()).chain(text.iter().copied()))
    };
    let section = |kind: u32, body: Vec<u8>| bytes(&[8 + body.len() as u32, kind << 16], &body);
    let names = bytes(&[0, 1], &[&[0, 0][..], &bytes(&[24, 0, 7, 4], b"a.hlsl\0\0")].concat());
    let contents = bytes(&[36, 0, 16, 16, 1], &bytes(&[16, 0, 4], b"abc\0"));
    let flags = b"Zi\0\0T\0ps_6_0\0W\0all\0std=\x002021\0";
    let arguments = bytes(&[0, flags.len() as u32, 4], flags);
    let sections = [section(1, names), section(0, contents), section(2, arguments)].concat();
    let mut container = Container::default();
    container.set(container::SOURCES, bytes(&[8 + sections.len() as u32, 3 << 16], &sections));

    let sources = dxil::sources::Sources::read(&container).unwrap();
    assert_eq!(sources.files, [("a.hlsl".to_owned(), "abc".to_owned())]);
    assert_eq!(sources.arguments, ["-Zi", "-T", "ps_6_0", "-Wall", "-std=2021"]);
}
