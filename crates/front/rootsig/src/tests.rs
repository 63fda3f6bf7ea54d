use base::{Code, Loc, Span};

use super::*;

fn parse(text: &str) -> Result<RootSignature> {
    RootSignature::parse(text, Version::V1_2, &|range| Span::new(Loc(1 + range.start as u32), range.len() as u32))
}

fn quoted(text: &str, span: Span) -> &str {
    &text[span.start.0 as usize - 1..span.end.0 as usize - 1]
}

fn texture(first: u32, last: u32) -> Binding {
    Binding { name: "t".into(), span: Span::NONE, class: Class::Srv, space: 0, first, last, needs_table: true }
}

fn shader(visibility: Visibility, bindings: Vec<Binding>) -> Shader {
    Shader { visibility, bindings, uses_resource_heap: false, uses_sampler_heap: false }
}

#[test]
fn bytes_print_as_text_that_gives_the_same_bytes() {
    let text = "RootFlags(ALLOW_STREAM_OUTPUT | local_root_signature), RootConstants(b1, num32BitConstants=0), \
                UAV(u2, flags=DATA_STATIC), DescriptorTable(SRV(t0, numDescriptors=unbounded), CBV(b2, offset=3), \
                visibility=SHADER_VISIBILITY_MESH), StaticSampler(s1, space=2, mipLODBias=-.1f, maxLOD=1e20, \
                filter=FILTER_MINIMUM_ANISOTROPIC, flags=UINT_BORDER_COLOR)";
    let bytes = parse(text).unwrap().to_bytes();
    let printed = RootSignature::from_bytes(&bytes).unwrap().items().join(",");
    assert_eq!(parse(&printed).unwrap().to_bytes(), bytes);
    assert!((0..bytes.len()).all(|len| RootSignature::from_bytes(&bytes[..len]).is_err()));
}

#[test]
fn errors_point_at_their_token() {
    for (text, token) in [
        ("CBV(t0)", "t0"),
        ("CBV(b0, spcae=1)", "spcae"),
        ("StaticSampler(s0, maxAnisotropy=17)", "17"),
        ("DescriptorTable(SRV(t0), Sampler(s0))", "Sampler"),
        ("SRV(t0) SRV(t1)", "SRV"),
    ] {
        assert_eq!(quoted(text, parse(text).unwrap_err().span), token);
    }
}

#[test]
fn an_overlap_shows_both_ranges() {
    let text = "SRV(t7, visibility=SHADER_VISIBILITY_PIXEL), DescriptorTable(SRV(t4, numDescriptors=4))";
    let error = parse(text).unwrap_err();
    assert_eq!(error.code, Code::RootSignatureOverlap);
    assert_eq!((quoted(text, error.span), quoted(text, error.labels[0].span)), ("t4", "t7"));
    parse("SRV(t0, visibility=SHADER_VISIBILITY_PIXEL), SRV(t0, visibility=SHADER_VISIBILITY_VERTEX)").unwrap();
}

#[test]
fn coverage_heeds_size_stage_and_kind() {
    let signature = parse("SRV(t9), DescriptorTable(SRV(t0, numDescriptors=2), visibility=SHADER_VISIBILITY_PIXEL)");
    let signature = signature.unwrap();
    let covers = |stage, binding| signature.check_covers(&shader(stage, vec![binding]), Span::NONE).is_ok();
    assert!(covers(Visibility::Pixel, texture(0, 1)));
    assert!(!covers(Visibility::Pixel, texture(0, 2)));
    assert!(!covers(Visibility::Vertex, texture(0, 1)));
    assert!(!covers(Visibility::Pixel, texture(9, 9)));
}

#[test]
fn a_proposal_is_valid_and_covers_its_shaders() {
    let shaders = [
        shader(Visibility::Vertex, vec![texture(0, 0), texture(1, 3)]),
        shader(Visibility::Pixel, vec![texture(3, 4), texture(8, u32::MAX)]),
    ];
    let signature = parse(&RootSignature::propose(&shaders, Version::V1_1).items().join(",")).unwrap();
    shaders.iter().for_each(|shader| signature.check_covers(shader, Span::NONE).unwrap());
}
