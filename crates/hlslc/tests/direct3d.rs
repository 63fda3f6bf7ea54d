//! What DXC's validator would refuse is refused first, at its line.

use hlslc::{Compiler, Options, Target};

const RESOURCES: &str = "RWBuffer<float4> Out; Texture2D<float> Image; SamplerState Sampler; uint Index;";

/// A profile, a program whose second line is at fault, and words of the message.
#[rustfmt::skip]
const CASES: &[(&str, &str, &str)] = &[
    ("vs_6_0", "float4 Rows[2]; void main() { uint at = 5;\nOut[0] = Rows[at]; }", "constant buffer is out of bounds"),
    ("vs_6_0", "float2 Pair; float After; void main() { uint at = 2;\nOut[0] = Pair[at]; }", "constant buffer is out of bounds"),
    ("vs_6_0", "void main(\n) { Texture2D<float> it; if (Index) it = Image; Out[0] = it[Index.xx]; }", "only one way"),
    ("ds_6_0", "[domain(\"quad\")] void main(\nfloat3 at : SV_DomainLocation) { Out[0] = at.z; }", "only a triangle's"),
    ("gs_6_0", "struct V { float x : X; }; [maxvertexcount(1)]\nvoid main(point V all[1], inout PointStream<V> points) { uint at = 4; points.Append(all[at]); }", "input is out of bounds"),
    ("ps_6_0", "SamplerComparisonState Compare; void main() {\nOut[0] = Image.CalculateLevelOfDetail(Compare, 0); }", "shader model 6.8"),
    ("ps_6_7", "void main() {\nOut[0] = Image.GatherRaw(Sampler, 0); }", "gathered raw"),
    ("ps_6_6", "\nRWTexture2DMS<float4> Samples; void main() { Out[0] = Samples[Index.xx]; }", "shader model 6.7"),
    ("ps_6_0", "\ngloballycoherent AppendStructuredBuffer<uint> List; void main() { List.Append(1); }", "globallycoherent"),
    ("ps_6_0", "\nBuffer<float> Last[2] : register(t4294967295); void main() { Out[0] = Last[Index][0]; }", "past the last"),
    ("ps_6_0", "\nvoid main(float x : A123456789B123456789C123456789D123456789E123456789F123456789G1234X) {}", "at most 64"),
    ("lib_6_3", "groupshared float Many[9000];\nexport float at(uint index) { return Many[index]; }", "36000 bytes"),
];

#[test]
fn each_rule_is_reported_at_its_line() {
    for (profile, program, words) in CASES {
        let source = format!("{RESOURCES} {program}");
        let output =
            Compiler::new().compile("a.hlsl", &Options::new(Target::Dxil, profile), &mut |_| Ok(source.clone().into()));
        let messages: String = output.diagnostics.iter().map(ToString::to_string).collect();
        let is_it = |line: &str| line.starts_with("a.hlsl:2:") && line.contains("error") && line.contains(words);
        assert!(output.code.is_none() && messages.lines().any(is_it), "{program}\n{messages}");
    }
}

/// DXC 1.9 compiles each of these only with `-Vd`.
#[test]
fn without_validation_the_container_is_unsigned() {
    for (declarations, statements) in [
        ("groupshared float Many[10000];", "Many[Index] = 1; GroupMemoryBarrierWithGroupSync(); Out[0] = Many[1];"),
        ("[RootSignature(\"\")]", "Out[0] = 1;"),
        ("cbuffer Large { float4 Rows[5000]; };", "Out[0] = Rows[Index];"),
        ("struct Wide { float all[600]; }; StructuredBuffer<Wide> List;", "Out[0] = List[0].all[Index];"),
        ("RWStructuredBuffer<uint> List;", "List[List.IncrementCounter()] = List.DecrementCounter();"),
        ("RasterizerOrderedBuffer<float> Ordered;", "Ordered[0] = 1;"),
        ("", "Out[0] = ddx(Out[1]);"),
    ] {
        let source = format!("{RESOURCES} {declarations} [numthreads(3, 1, 1)] void main() {{ {statements} }}");
        let compile = |flags: &str| {
            let options = Options::new(Target::Dxil, "cs_6_6").with_flags(flags.split(' ')).unwrap();
            Compiler::new().compile("a.hlsl", &options, &mut |_| Ok(source.clone().into())).code
        };
        assert_eq!(compile(""), None, "{source}");
        for flags in ["-Vd", "-Vd -setprivate private"] {
            assert_eq!(compile(flags).expect(&source)[..20], *[&b"DXBC"[..], &[0; 16]].concat());
        }
    }
}
