//! Orders and counts in the output, for faults that no driver here can run into.

use hlslc::{Compiler, Options};

fn listing(flags: &[&str], source: &str) -> String {
    let mut options = Options::default().with_flags(flags).unwrap();
    options.listing = true;
    let output = Compiler::new().compile_source("a.hlsl", source, &options);
    output.text.unwrap_or_else(|| panic!("{:?}", output.diagnostics))
}

/// The words of a text that are among some, in order.
fn sequence<'a>(text: &'a str, wanted: &[&str]) -> Vec<&'a str> {
    text.split_whitespace().filter(|word| wanted.contains(word)).collect()
}

#[test]
fn the_interlock_spans_only_ordered_accesses_and_ends_before_a_discard() {
    let source = "RasterizerOrderedTexture2D<float> Ordered; Texture2D Plain; SamplerState Linear;
        float4 main(float4 at : SV_Position) : SV_Target {
            float4 before = Plain.Sample(Linear, at.xy);
            float old = Ordered[at.xy];
            if (old > 1) discard;
            Ordered[at.xy] = old + before.x;
            return Plain.Sample(Linear, old);
        }";
    let [begin, end, sample] =
        ["OpBeginInvocationInterlockEXT", "OpEndInvocationInterlockEXT", "OpImageSampleImplicitLod"];
    let wanted = [sample, begin, "OpImageRead", end, "OpKill", "OpImageWrite", end, sample];
    assert_eq!(sequence(&listing(&["-spirv", "-Tps_6_0"], source), &wanted), wanted);
}

#[test]
fn the_lane_index_is_read_again_after_another_shader_has_run() {
    let source = r#"struct Note { uint lane; }; RWStructuredBuffer<uint> Out;
        [shader("raygeneration")] void main() {
            Note note = { WaveGetLaneIndex() + WaveGetLaneIndex() };
            CallShader(0, note);
            Out[note.lane] = WaveGetLaneIndex();
        }"#;
    assert_eq!(listing(&["-Tlib_6_6"], source).matches("call i32 @dx.op.waveGetLaneIndex").count(), 2);
}

#[test]
fn only_pixels_ask_whether_they_are_helpers() {
    let source = "float4 main(float4 at : AT) : SV_Position { return IsHelperLane() ? 0 : at; }";
    assert!(!listing(&["-Tvs_6_6"], source).contains("isHelperLane"));
}

#[test]
fn finite_math_spares_the_care_for_nan() {
    let source = "float main(float a : A, float b : B) : SV_Target { return min(a, b); }";
    let minimum = |flags: &[&str]| {
        let text = listing(&[&["-spirv", "-Tps_6_0"], flags].concat(), source);
        sequence(&text, &["NMin", "FMin"]).concat()
    };
    assert_eq!(minimum(&[]), "NMin");
    assert_eq!(minimum(&["-ffinite-math-only"]), "FMin");
    assert_eq!(minimum(&["-ffinite-math-only", "-fno-finite-math-only"]), "NMin");
}

#[test]
fn a_texture_of_minimum_precision_is_relaxed() {
    let source = "Texture2D<min16float4> Low; Texture2D High;
        float4 main(int3 at : AT) : SV_Target { return Low.Load(at) + High.Load(at); }";
    let text = listing(&["-spirv", "-Tps_6_0"], source);
    let is_relaxed = |name: &str| {
        let id = text.lines().find(|line| line.ends_with(&format!("\"{name}\""))).unwrap().split(' ').nth(1).unwrap();
        text.contains(&format!("OpDecorate {id} RelaxedPrecision"))
    };
    assert_eq!([is_relaxed("Low"), is_relaxed("High")], [true, false]);
}

#[test]
fn dxil_has_no_pointer_into_a_vector_or_into_a_shared_scalar() {
    let source = r#"struct Payload { float4 colour; };
        [shader("miss")] void miss(inout Payload it) { it.colour.y = it.colour.z; }"#;
    let text = listing(&["-Tlib_6_3"], source);
    assert!(text.contains("load <4 x float>") && text.contains("store <4 x float>") && !text.contains("load float"));

    let source = "groupshared uint total; [numthreads(2, 1, 1)] void main() { InterlockedAdd(total, 1); }";
    assert!(!listing(&["-Tcs_6_0"], source).contains("getelementptr"));
}

#[test]
fn the_manual_lists_each_difference_between_targets() {
    let manual = include_str!("../../../docs/targets.md");
    for row in ir::DIFFERENCES {
        let line = format!("| {} | {} | {} |", row.subject, row.there, row.elsewhere);
        assert!(manual.contains(&line), "docs/targets.md lacks: {line}");
    }
}
