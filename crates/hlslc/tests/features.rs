//! Writes `docs/features.md` from the compiler's tables and from what it does with a small shader for each row.
//!
//! `UPDATE=1 cargo test -p hlslc --test features` brings the page up to date.

use std::collections::BTreeSet;

use hlslc::{CommandLine, Compiler, Severity};
use ir::{Interpretation, Point, SystemValue};
use sema::intrinsic::{self, Intrinsic};

const TARGETS: [&[&str]; 6] =
    [&[], &["-dxbc"], &["-spirv", "-fspv-target-env=vulkan1.3"], &["-msl"], &["-glsl"], &["-wgsl"]];

const PRELUDE: &str = "\
RWStructuredBuffer<float> Out; Texture2D Image; SamplerState State; RaytracingAccelerationStructure Scene;
struct Vertex { float4 position : SV_Position; };
struct Factors { float edges[3] : SV_TessFactor; float inside : SV_InsideTessFactor; };
struct Data { float value; };
Factors factors() { return (Factors)1; }
#define PATCH [domain(\"tri\")] [partitioning(\"integer\")] [outputtopology(\"triangle_cw\")] [outputcontrolpoints(3)]
#define COMPUTE [numthreads(4, 1, 1)] void main(uint i : SV_GroupIndex)
#define PIXEL void main(float2 uv : UV)
";

/// What each row is called, its profile with any flag, and its shader.
#[rustfmt::skip]
const STAGES: &[[&str; 3]] = &[
    ["vertex", "vs_6_0", "Vertex main() { return (Vertex)0; }"],
    ["pixel", "ps_6_0", "PIXEL {}"],
    ["compute", "cs_6_0", "COMPUTE {}"],
    ["geometry", "gs_6_0", "[maxvertexcount(1)] void main(point Vertex v[1], inout PointStream<Vertex> s) { s.Append(v[0]); }"],
    ["hull", "hs_6_0", "PATCH [patchconstantfunc(\"factors\")] Vertex main(InputPatch<Vertex, 3> v) { return v[0]; }"],
    ["domain", "ds_6_0", "[domain(\"tri\")] Vertex main(Factors f, OutputPatch<Vertex, 3> v) { return v[0]; }"],
    ["amplification", "as_6_5", "COMPUTE { Data d = {1}; DispatchMesh(1, 1, 1, d); }"],
    ["mesh", "ms_6_5", "[outputtopology(\"triangle\")] COMPUTE { SetMeshOutputCounts(0, 0); }"],
    ["ray tracing pipelines", "lib_6_3", "[shader(\"miss\")] void main(inout Data d) { d.value = RayTCurrent(); }"],
    ["work graphs", "lib_6_8", "[shader(\"node\")] [NodeLaunch(\"thread\")] void main() {}"],
    ["exported functions", "lib_6_3", "export float twice(float x) { return x * 2; }"],
];

#[rustfmt::skip]
const FEATURES: &[[&str; 3]] = &[
    ["16-bit types", "cs_6_2", "RWStructuredBuffer<half> B; COMPUTE { B[i] *= 3; }"],
    ["64-bit integers", "cs_6_0", "RWStructuredBuffer<int64_t> B; COMPUTE { B[i] *= 3; }"],
    ["`double`", "cs_6_0", "RWStructuredBuffer<double> B; COMPUTE { B[i] *= 3; }"],
    ["vectors of more than four components", "cs_6_9", "RWStructuredBuffer<vector<float, 8> > B; COMPUTE { B[i] *= 3; }"],
    ["wave operations", "cs_6_0", "COMPUTE { Out[i] = WaveActiveSum(i); }"],
    ["`WaveMatch` and multi-prefix operations", "cs_6_5", "COMPUTE { Out[i] = WaveMultiPrefixSum(i, WaveMatch(i / 2)); }"],
    ["quad operations", "ps_6_0", "PIXEL { Out[0] = QuadReadAcrossX(uv.x); }"],
    ["derivatives and `Sample` in compute shaders", "cs_6_6", "COMPUTE { Out[i] = Image.Sample(State, Out[i]).x; }"],
    ["atomics on textures", "cs_6_0", "RWTexture2D<uint> T; COMPUTE { InterlockedAdd(T[i.xx], 1); }"],
    ["64-bit atomics", "cs_6_6", "RWStructuredBuffer<uint64_t> B; COMPUTE { InterlockedAdd(B[0], i); }"],
    ["counters, append and consume buffers", "cs_6_0", "AppendStructuredBuffer<uint> B; COMPUTE { B.Append(i); }"],
    ["`globallycoherent`", "cs_6_0", "globallycoherent RWStructuredBuffer<uint> B; COMPUTE { B[i]++; }"],
    ["rasterizer-ordered views", "ps_6_0", "RasterizerOrderedTexture2D<float> T; PIXEL { T[uint2(uv)]++; }"],
    ["writable multisampled textures", "cs_6_7", "RWTexture2DMS<float, 4> T; COMPUTE { T[i.xx] = 1; }"],
    ["unbounded arrays of resources", "cs_6_0", "Texture2D T[] : register(t0, space1); COMPUTE { Out[i] = T[i][i.xx].x; }"],
    ["descriptor heaps", "cs_6_6", "COMPUTE { Texture2D t = ResourceDescriptorHeap[i]; Out[i] = t[i.xx].x; }"],
    ["residency status", "ps_6_0", "PIXEL { uint s; Image.Sample(State, uv, 0, 0, s); Out[0] = CheckAccessFullyMapped(s); }"],
    ["sampler feedback", "ps_6_5", "FeedbackTexture2D<SAMPLER_FEEDBACK_MIN_MIP> T; PIXEL { T.WriteSamplerFeedback(Image, State, uv); }"],
    ["`GatherRaw`", "ps_6_7", "Texture2D<uint> T; PIXEL { Out[0] = T.GatherRaw(State, uv).x; }"],
    ["`EvaluateAttribute…`", "ps_6_0", "PIXEL { Out[0] = EvaluateAttributeCentroid(uv).x; }"],
    ["`GetAttributeAtVertex`", "ps_6_1", "void main(nointerpolation float a : A) { Out[0] = GetAttributeAtVertex(a, 1); }"],
    ["`GetRenderTargetSampleCount`", "ps_6_0", "PIXEL { Out[0] = GetRenderTargetSampleCount(); }"],
    ["ray queries", "cs_6_5", "COMPUTE { RayQuery<0> q; q.TraceRayInline(Scene, 0, 1, (RayDesc)i); Out[i] = q.Proceed(); }"],
    ["execution reordering", "lib_6_9", "[shader(\"raygeneration\")] void main() { dx::MaybeReorderThread(1, 1); }"],
    ["linear algebra", "cs_6_10", "\n#include <dx/linalg.h>\nCOMPUTE { Out[i] = dx::linalg::AccumulatorLayout(); }"],
    ["`printf` and `assert`, with `-printf`", "cs_6_0 -printf", "COMPUTE { printf(\"%u\", i); }"],
    ["subpass inputs", "ps_6_0", "[[vk::input_attachment_index(0)]] SubpassInput S; PIXEL { Out[0] = S.SubpassLoad().x; }"],
    ["buffer addresses", "cs_6_0", "COMPUTE { Out[i] = vk::RawBufferLoad<float>(i); }"],
    ["inline SPIR-V", "cs_6_0", "[[vk::ext_instruction(127)]] float negate(float); COMPUTE { Out[i] = negate(i); }"],
];

/// Where a system value is tried: the point, its name, the profile and a shader with `$` for the variable.
const POINTS: [(Point, &str, &str, &str); 5] = [
    (Point::VertexIn, "vertex input", "vs_6_8", "void main($) { Out[0] = (float)v; }"),
    (Point::VertexOut, "vertex output", "vs_6_8", "void main(out $) { v = 0; }"),
    (Point::PixelIn, "pixel input", "ps_6_8", "void main($) { Out[0] = (float)v; }"),
    (Point::PixelOut, "pixel output", "ps_6_8", "void main(out $) { v = 0; }"),
    (Point::ComputeIn, "compute input", "cs_6_8", "[numthreads(1, 1, 1)] void main($) { Out[0] = (float)v; }"),
];

fn cell(target: &[&str], profile: &str, source: &str) -> String {
    let (profile, flag) = profile.split_once(' ').map_or((profile, None), |(own, flag)| (own, Some(flag)));
    let older = format!("{}_5_1", &profile[..2]);
    let profile = if target == ["-dxbc"] && !profile.starts_with("lib") { &older } else { profile };
    let narrow = source.contains("half").then_some("-enable-16bit-types");
    let line = CommandLine::parse(target.iter().copied().chain(["-T", profile, "row.hlsl"]).chain(narrow).chain(flag))
        .unwrap();
    let output = Compiler::new().compile_source("row.hlsl", &[PRELUDE, source].concat(), &line.options);
    let code = output.code.unwrap_or_default();
    match output.diagnostics.iter().find(|it| it.severity == Severity::Error) {
        Some(error) if error.message.contains("not implemented") => "not built".to_owned(),
        Some(_) => "no".to_owned(),
        None => match String::from_utf8_lossy(&code).split_once("// language: Metal ") {
            Some((_, rest)) if !rest.starts_with("2.0") => format!("from {}", &rest[..3]),
            _ => "yes".to_owned(),
        },
    }
}

fn table<'a>(title: &str, rows: impl IntoIterator<Item = [&'a str; 3]>) -> String {
    let row = |[name, profile, source]: [&str; 3]| {
        let cells = TARGETS.map(|target| cell(target, profile, source));
        assert!(cells.contains(&"yes".to_owned()), "the shader for '{name}' compiles for no target");
        format!("| {name} | {} |\n", cells.join(" | "))
    };
    format!(
        "## {title}\n\n| | DXIL | DXBC 5.1 | SPIR-V | Metal | GLSL 4.60 | WGSL |\n|---|---|---|---|---|---|---|\n{}\n",
        rows.into_iter().map(row).collect::<String>()
    )
}

fn system_values() -> String {
    let mut rows = Vec::new();
    for (&value, (point, place, profile, shader)) in SystemValue::ALL.iter().flat_map(|it| POINTS.map(|at| (it, at))) {
        if !matches!(value.at(point), Interpretation::Forbidden | Interpretation::Arbitrary) {
            let typed = ["uint", "float4", "float3", "float", "bool"]
                .map(|ty| shader.replace('$', &format!("{ty} v : {}", value.name())));
            let source = typed.into_iter().find(|source| cell(TARGETS[0], profile, source) == "yes");
            rows.extend(source.map(|source| (format!("`{}`, {place}", value.name()), profile, source)));
        }
    }
    table("System values", rows.iter().map(|(name, profile, source)| [name, *profile, source]))
}

fn names(title: &str, rows: &[Intrinsic]) -> String {
    let names: BTreeSet<_> =
        rows.iter().map(|row| row.name).filter(|name| name.starts_with(char::is_alphabetic)).collect();
    let mut text = format!("### {title}\n");
    for name in names {
        let is_full = text.ends_with('\n') || text.len() - text.rfind('\n').unwrap_or(0) + name.len() > 116;
        text += &format!("{}`{name}`", if is_full { '\n' } else { ' ' });
    }
    text + "\n\n"
}

fn page() -> String {
    let versions = msl::FEATURES.iter().map(|(what, [macos, ios])| format!("| {what} | {macos} | {ios} |\n"));
    [
        "# Features by target\n\n\
         `crates/hlslc/tests/features.rs` writes this page from the compiler's tables, and by compiling a shader for each row.\n\
         \"No\" means that the target has no such thing, and \"not built\" that hlslc does not write it yet. Both are errors at\n\
         the line that asks. A number is the first version of Metal, on macOS, that has it.\n\n",
        &table("Stages", STAGES.iter().copied()),
        &table("Types, resources and operations", FEATURES.iter().copied()),
        &system_values(),
        "## Metal's versions\n\n| | macOS | iOS |\n|---|---|---|\n",
        &versions.collect::<String>(),
        "\n## GLSL's versions\n\nThe first that has each feature. One in brackets is the first where an extension gives it.\n\n\
         | | OpenGL | OpenGL ES |\n|---|---|---|\n",
        &glsl::feature_rows().map(|[what, gl, es]| format!("| {what} | {gl} | {es} |\n")).collect::<String>(),
        "\n## Intrinsics\n\nEach works on every target that has its feature.\n\n",
        &names("Functions", intrinsic::FUNCTIONS),
        &names("Methods", intrinsic::METHODS),
        names("In the namespace `vk`", intrinsic::VULKAN).trim_end(),
        "\n",
    ]
    .concat()
}

#[test]
fn the_page_of_features_is_current() {
    let (path, page) = (concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/features.md"), page());
    if std::env::var_os("UPDATE").is_some() {
        std::fs::write(path, &page).unwrap();
    }
    assert!(std::fs::read_to_string(path).unwrap() == page, "docs/features.md is stale; see the top of this file");
}
