//! Constant folding against a driver: each operation on edge values, once with literals and once read from a buffer.

use std::fmt::Write;

use crate::generate::THREADS;
use crate::{Bench, Runner};

const INTEGERS: [u32; 8] = [0, 1, 2, 31, 33, 0x7fff_ffff, 0x8000_0000, u32::MAX];
const FLOATS: [f32; 8] = [0.0, -0.5, 1.0, 2.5, -3.5, 0.75, 16_777_216.0, f32::INFINITY];

/// Expressions of `a` and `b`, with their type, and when the targets define the result.
#[rustfmt::skip]
const GROUPS: &[(&str, &str, &[&str])] = &[
    ("int uint", "true", &["a + b", "a - b", "a * b", "a & b", "a | b", "a ^ b", "a << b", "a >> b", "a < b", "a <= b", "a == b", "min(a, b)", "max(a, b)", "mad(a, b, a)",
        "-a ^ ~b", "abs(a) + sign(b)", "countbits(a) + reversebits(b)", "firstbithigh(a) * 64 + firstbitlow(b)", "clamp(a, min(b, 2), 2)", "asuint((float)a) ^ (bool)b",
        "(uint)((int64_t)a * b >> 20)"]),
    ("uint", "b != 0", &["a / b", "a % b"]),
    ("int", "b != 0 && (b != -1 || a != 0x80000000)", &["a / b", "a % b"]),
    ("float", "true", &["a < b", "a >= b", "a == b", "a != b", "min(a, b)", "max(a, b)", "saturate(a) - sign(b)", "step(a, b)", "isinf(a) + 2 * isfinite(b) + 4 * isnan(a)",
        "floor(a)", "ceil(a)", "trunc(a)", "round(a)", "abs(-a)", "(bool)a"]),
    ("float", "abs(a) < 1e9 && abs(b) < 1e9", &["a + b", "a - b", "a * b", "frac(a)", "(int)a", "(uint)abs(a)", "(float)((double)a * b)"]),
    ("float", "abs(a) < 9 && abs(b) < 9", &["sin(a) + 3 * cos(b)", "tan(a)", "atan(a)", "sinh(a) + cosh(b)", "tanh(a)", "exp(a) + exp2(b)", "lerp(a, b, 0.25)", "mad(a, b, b)",
        "smoothstep(-4, abs(b), a)", "f16tof32(f32tof16(a))", "ldexp(a, b)", "degrees(a) + radians(b)", "length(float2(a, b))", "dot(float2(a, b), float2(b, 3))"]),
    ("float", "abs(a) < 9 && abs(b) < 9 && b != 0", &["a / b", "fmod(a, b)", "rcp(b)", "atan2(a, b)"]),
    ("float", "a > 0 && a < 1e9 && abs(b) < 4", &["sqrt(a)", "rsqrt(a)", "log(a) + 2 * log2(a) + 4 * log10(a)", "pow(min(a, 9), b)"]),
    ("float", "abs(a) <= 1", &["asin(a)", "acos(a)"]),
];

/// Drivers approximate the functions that are not rounded exactly.
const TOLERANCE: f32 = 1e-3;

/// Each disagreement, in words.
pub fn check(bench: &Bench) -> Result<Vec<String>, String> {
    let mut faults = Vec::new();
    for (types, condition, expressions) in GROUPS {
        for (ty, expression) in types.split(' ').flat_map(|ty| expressions.iter().map(move |it| (ty, it))) {
            let edges = if ty == "float" { FLOATS.map(f32::to_bits) } else { INTEGERS };
            let mut source = format!(
                "StructuredBuffer<uint> edges : register(t0);\nRWByteAddressBuffer results : register(u0);\n\
                 uint f({ty} a, {ty} b) {{ if ({condition}) return asuint(({ty})({expression})); return 0; }}\n\
                 [numthreads({THREADS}, 1, 1)] void main(uint i : SV_GroupIndex) {{\n\
                 [loop] for (uint j = 0; j < 8; j++) results.Store(256 + i * 32 + j * 4, f(as{ty}(edges[i]), as{ty}(edges[j])));\n"
            );
            for pair in 0..64 {
                _ = writeln!(
                    source,
                    "results.Store({}, f(as{ty}({}u), as{ty}({}u)));",
                    pair * 4,
                    edges[pair / 8],
                    edges[pair % 8]
                );
            }
            let words =
                bench.run(&(source + "}"), 0, &Runner::Spirv, Some(edges.map(u32::to_le_bytes).as_flattened()))?;
            let is_near = |a: f32, b: f32| ty == "float" && (a == b || (a - b).abs() <= TOLERANCE * a.abs().max(1.0));
            for pair in (0..64).filter(|&at| {
                words[at] != words[64 + at] && !is_near(f32::from_bits(words[at]), f32::from_bits(words[64 + at]))
            }) {
                faults.push(format!(
                    "{ty} {expression} of {:#x}, {:#x}: folded {:#x}, run {:#x}",
                    edges[pair / 8],
                    edges[pair % 8],
                    words[pair],
                    words[64 + pair]
                ));
            }
        }
    }
    Ok(faults)
}
