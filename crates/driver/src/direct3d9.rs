//! The texture functions of Direct3D 9 and of hlslparser, as declarations in today's HLSL.

use std::fmt::Write;

use base::HashSet;
use syntax::{PreprocessOptions, Preprocessor, Tok};

use crate::files::Loader;
use crate::{Job, targets};

/// The end of each sampler's name, its coordinates' type, and their swizzle.
const SHAPES: [[&str; 3]; 4] =
    [["1D", "float", "x"], ["2D", "float2", "xy"], ["3D", "float3", "xyz"], ["CUBE", "float3", "xyz"]];

/// The end of a function's name, its parameters after the sampler, and its value. `T` is the coordinates' type and `$`
/// their swizzle. `#` is the texture, and `@` the sampler's state where that is an argument.
const FOR_EACH_SHAPE: [[&str; 3]; 6] = [
    ["", "T at", "#.Sample(@at)"],
    ["", "T at, T dx, T dy", "#.SampleGrad(@at, dx, dy)"],
    ["grad", "T at, T dx, T dy", "#.SampleGrad(@at, dx, dy)"],
    ["bias", "float4 at", "#.SampleBias(@at.$, at.w)"],
    ["lod", "float4 at", "#.SampleLevel(@at.$, at.w)"],
    ["proj", "float4 at", "#.Sample(@at.$ / at.w)"],
];

/// Each function's name and definition.
#[rustfmt::skip]
const HLSLPARSER: [(&str, &str); 11] = [
    ("tex2Dlod", "float4 tex2Dlod(sampler2D s, float4 at, int2 offset) { return #.SampleLevel(@at.xy, at.w, offset); }"),
    ("tex2Dgather", "float4 tex2Dgather(sampler2D s, float2 at, int2 offset, int channel) {
        if (channel == 0) return #.GatherRed(@at, offset);
        if (channel == 1) return #.GatherGreen(@at, offset);
        if (channel == 2) return #.GatherBlue(@at, offset);
        return #.GatherAlpha(@at, offset); }"),
    ("tex2Dgather", "float4 tex2Dgather(sampler2D s, float2 at, int channel) { return tex2Dgather(s, at, 0, channel); }"),
    ("tex2Dfetch", "float4 tex2Dfetch(sampler2D s, int3 at) { return #.Load(at); }"),
    ("tex2Dcmp", "float4 tex2Dcmp(sampler2DShadow s, float4 at) { return #.SampleCmp(@at.xy, at.z); }"),
    ("tex2DArray", "float4 tex2DArray(sampler2DArray s, float3 at) { return #.Sample(@at); }"),
    ("tex2DMSfetch", "float4 tex2DMSfetch(sampler2DMS s, int2 at, int index) { return #.Load(at, index); }"),
    ("tex2Dsize", "int2 tex2Dsize(sampler2D s) { uint2 n; #.GetDimensions(n.x, n.y); return n; }"),
    ("tex2DMSsize", "int3 tex2DMSsize(sampler2DMS s) { uint3 n; #.GetDimensions(n.x, n.y, n.z); return n; }"),
    ("tex3Dsize", "int3 tex3Dsize(sampler3D s) { uint3 n; #.GetDimensions(n.x, n.y, n.z); return n; }"),
    ("texCUBEsize", "int texCUBEsize(samplerCUBE s) { uint2 n; #.GetDimensions(n.x, n.y); return n.x; }"),
];

impl Job<'_> {
    /// Puts those that the source names before it.
    pub(crate) fn declare_direct3d9(&mut self, loader: &mut Loader) {
        let (dialect, context) = (self.options.dialect, &mut self.context);
        if !dialect.direct3d9 {
            return;
        }
        let words = self.tokens.iter().filter(|it| it.kind == Tok::Ident).map(|it| it.text(&context.names));
        let (named, mut text) = (words.filter(|it| it.starts_with("tex")).collect::<HashSet<_>>(), String::new());
        for [shape, at, swizzle] in SHAPES {
            for [suffix, params, value] in FOR_EACH_SHAPE {
                let name = format!("tex{shape}{suffix}");
                if named.contains(&*name) {
                    let (params, value) = (params.replace('T', at), value.replace('$', swizzle));
                    _ = writeln!(text, "float4 {name}(sampler{shape} s, {params}) {{ return {value}; }}");
                }
            }
        }
        let more = HLSLPARSER.iter().filter(|it| dialect.hlslparser && named.contains(it.0));
        text.extend(more.flat_map(|it| [it.1, "\n"]));
        if text.is_empty() {
            return;
        }
        let is_combined = targets::rules(self.options.target.into()).contains(sema::Rules::COMBINED_SAMPLERS);
        let (image, state) = if is_combined { ("s", "") } else { ("s.image", "s.state, ") };
        let text = text.replace('#', image).replace('@', state);
        // In a namespace, they cannot clash with a shader's own names.
        let text = format!("namespace direct3d9 {{\n{text}}}\nusing namespace direct3d9;\n");
        let mut preprocessor = Preprocessor::new(PreprocessOptions::default(), Default::default(), context);
        let mut first = preprocessor.run_text("<built in>", text, loader, context);
        first.pop();
        self.tokens.splice(..0, first);
    }
}
