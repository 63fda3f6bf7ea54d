//! The harness must fail what is wrong: a harness that passes everything looks the same from outside.

use std::path::Path;

use super::*;
use crate::Scalar;

fn parse(text: &str) -> Test {
    Test::parse(text, Target::Spirv).unwrap().unwrap()
}

fn complaint(text: &str) -> String {
    Test::parse(text, Target::Spirv).unwrap_err().to_string()
}

/// Whether a buffer that holds `actual` passes for `expected`.
fn passes(actual: &str, expected: &str) -> bool {
    let test = parse(&format!("//@ u0 RWStructuredBuffer: {actual} -> {expected}"));
    test.check_results(&test.job.resources).is_ok()
}

#[test]
fn lists_expand() {
    let test = parse("RWBuffer<int> B : register(u3, space2); //@ -1..2 (7, 8*2)*2\n//@+ u16 1 0xffff -> _*10");
    let resource = &test.job.resources[0];
    let expected: Vec<u8> = [-1, 0, 1, 7, 8, 8, 7, 8, 8, -65535].into_iter().flat_map(i32::to_le_bytes).collect();
    assert_eq!(resource.elements[0].bytes, expected);
    assert_eq!((resource.register.to_string().as_str(), resource.format.scalar), ("u3 space2", Scalar::I32));
}

#[test]
fn values_are_compared_within_their_tolerance() {
    for (actual, expected, verdict) in [
        ("1 2", "1 2", true),
        ("1 2", "1 3", false),
        ("1 2", "_ 2", true),
        ("1", "~5 2", false),
        ("f32 1.0000001", "1", false),
        ("f32 1.0000001", "~1ulp 1", true),
        ("f32 1.0000002", "~1ulp 1", false),
        ("f32 1.2", "~0.25 1", true),
        ("f32 1.3", "~0.25 1", false),
        ("f32 -0", "0", true),
        ("f32 -0", "0x0", false),
        ("f32 nan", "nan", true),
        ("f32 nan", "~1000 1", false),
        ("f32 inf", "~1 -inf", false),
        ("f64 -1", "~9ulp 1", false),
        ("f16 1.5", "0x3e00", true),
        ("", "0", false),
        ("1 counter=2", "1 counter=2", true),
        ("1 counter=2", "1 counter=3", false),
        ("1 | 2", "1 | 1", false),
    ] {
        assert_eq!(passes(actual, expected), verdict, "{actual} -> {expected}");
    }
}

#[test]
fn mistakes_in_directives_are_named() {
    for (text, words) in [
        ("\n//@ dispach 1", "2: unknown directive 'dispach'"),
        ("//@ u0 RWBuffer<int>: 1", "no '->'"),
        ("//@ t0 Buffer<int>: 1 -> 1", "cannot write"),
        ("//@ u0 RWBuffer<int>: 1 2 -> 1", "8 bytes are given but 4 expected"),
        ("//@ u0 RWBuffer<int>: -> 1.5", "not an integer"),
        ("//@ u0 RWBuffer<int>: -> u16 65536 0", "not an integer of 16 bits"),
        ("//@ u0 RWBuffer<int>: -> (0*9999)*9999", "too many"),
        ("//@ u0 RWTexture2D<int>: size=2x2 -> 1", "call for 16 bytes"),
        ("//@ targets vulkan", "not a target"),
        ("x; // error: 400", "expected a code"),
    ] {
        assert!(complaint(text).contains(words), "{text}: {}", complaint(text));
    }
}

#[test]
fn directives_follow_the_target() {
    let text = "//@ targets spirv dxil\n//@ dxil flags -Gis\nx; // dxil error: H0603";
    assert!(Test::parse(text, Target::Metal).unwrap().is_none());
    assert!(parse(text).flags.is_empty() && !parse(text).is_refused());
    let dxil = Test::parse(text, Target::Dxil).unwrap().unwrap();
    assert!(dxil.flags == ["-Gis"] && dxil.is_refused());
}

#[test]
fn diagnostics_must_pair_off() {
    let printed = "a.hlsl:1:5: error: no such name 'x' [H0300]\n  |\n1 | x; // error: H0300\n\
                   a.hlsl:2:1: warning: error: dropped [H0412]\nb.hlsli:1:1: error: elsewhere [H0200]\n";
    let agrees = |first: &str, second: &str| {
        let expected = parse(&format!("{first}\n{second}\n//@ error: H0200")).messages.unwrap();
        compare_messages(&expected, read_messages(printed, Path::new("a.hlsl")), true).is_ok()
    };
    assert!(agrees("// error: H0300 such name", "// warning: H0412"));
    assert!(!agrees("// error: H0300 other words", "// warning: H0412"));
    assert!(!agrees("// error: H0301", "// warning: H0412"));
    assert!(!agrees("// error: H0300", "// error: H0412"));
    assert!(!agrees("// error: H0300", ""));
    assert!(!agrees("// error: H0300 // warning: H0412", ""));
    assert!(!agrees("// error: H0300 // error: H0300", "// warning: H0412"));
}

#[test]
fn needles_match_within_a_line() {
    let holds = |directive: &str| parse(directive).needles[0].check("%1 =   OpFMul %float %a\n%2 = OpFAdd").is_ok();
    assert!(holds("//@ has = OpFMul ... %a") && holds("//@ lacks OpFMul ... OpFAdd"));
    assert!(!holds("//@ has %a ... OpFMul") && !holds("//@ lacks OpFAdd"));
}
