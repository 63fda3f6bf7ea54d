//! Direct3D 9's samplers, as a few declarations in today's HLSL.

use std::fmt::Write;

use base::{HashMap, Interner};
use syntax::{PreprocessOptions, Preprocessor, Tok, Token};

use crate::files::Loader;
use crate::{Job, Target};

/// The end of each sampler's name, that of its texture's, its coordinates' type, and their swizzle.
const SHAPES: [(&str, &str, &str, &str); 4] = [
    ("1D", "1D", "float", "x"),
    ("2D", "2D", "float2", "xy"),
    ("3D", "3D", "float3", "xyz"),
    ("CUBE", "Cube", "float3", "xyz"),
];

/// The end of each function's name, its parameters, its method and that method's arguments.
const FUNCTIONS: [[&str; 4]; 6] = [
    ["", "T at", "Sample", "at"],
    ["", "T at, T dx, T dy", "SampleGrad", "at, dx, dy"],
    ["grad", "T at, T dx, T dy", "SampleGrad", "at, dx, dy"],
    ["bias", "float4 at", "SampleBias", "at.$, at.w"],
    ["lod", "float4 at", "SampleLevel", "at.$, at.w"],
    ["proj", "float4 at", "Sample", "at.$ / at.w"],
];

/// They lie in a namespace, so that a shader's own `sampler2D` hides them.
fn declarations(target: Target) -> String {
    let mut text = "namespace direct3d9 {\n".to_owned();
    for (shape, texture, at, swizzle) in SHAPES {
        let (receiver, sampler) = if target == Target::SpirV {
            _ = writeln!(text, "typedef vk::SampledTexture{texture}<float4> sampler{shape};");
            ("s", "")
        } else {
            _ = writeln!(text, "struct sampler{shape} {{ Texture{texture}<float4> image; SamplerState state; }};");
            ("s.image", "s.state, ")
        };
        for [suffix, params, method, args] in FUNCTIONS {
            let (params, args) = (params.replace('T', at), args.replace('$', swizzle));
            _ = writeln!(
                text,
                "float4 tex{shape}{suffix}(sampler{shape} s, {params}) {{ return {receiver}.{method}({sampler}{args}); }}"
            );
        }
    }
    text + "}\nusing namespace direct3d9;\n"
}

fn shape_after(prefix: &str, word: &str) -> Option<&'static str> {
    let rest = word.strip_prefix(prefix)?;
    SHAPES.iter().map(|it| it.0).find(|shape| FUNCTIONS.iter().any(|it| rest.strip_prefix(shape) == Some(it[0])))
}

/// A plain `sampler` takes its shape from the calls that name it. One that a texture's method takes stays a state.
fn shape_samplers(tokens: &mut [Token], names: &mut Interner) {
    let mut shapes = HashMap::default();
    for &[before, callee, open, first] in tokens.array_windows() {
        let callee = callee.text(names);
        let is_method =
            before.kind == Tok::Dot && ["Sample", "Gather", "Calculate"].iter().any(|it| callee.starts_with(it));
        if open.kind == Tok::LParen && (is_method || shape_after("tex", callee).is_some()) {
            shapes.insert(first.symbol, shape_after("tex", callee));
        }
    }
    let usual = shapes.values().all(Option::is_some).then_some("2D").filter(|_| !shapes.is_empty());
    for at in 1..tokens.len() {
        if tokens[at - 1].text(names) == "sampler"
            && tokens[at].kind == Tok::Ident
            && let Some(shape) = shapes.get(&tokens[at].symbol).copied().unwrap_or(usual)
        {
            tokens[at - 1].symbol = names.intern(&format!("sampler{shape}"));
        }
    }
}

impl Job<'_> {
    pub(crate) fn declare_direct3d9(&mut self, loader: &mut Loader) {
        let tokens = &mut self.tokens;
        if !self.options.dialect.direct3d9 {
            return;
        }
        shape_samplers(tokens, &mut self.context.names);
        if tokens.iter().any(|token| shape_after("sampler", token.text(&self.context.names)).is_some()) {
            let (text, context) = (declarations(self.options.target), &mut self.context);
            let mut first = Preprocessor::new(PreprocessOptions::default(), Default::default(), context).run_text(
                "<built in>",
                text,
                loader,
                context,
            );
            first.pop();
            tokens.splice(..0, first);
        }
    }
}
