//! Declarations as text.

use super::operands::{Tokens, literal};
use super::pick;
use crate::opcode::{Opcode, Reads, controls};

#[rustfmt::skip]
pub const SHAPES: [&str; 13] = [
    "unknown", "buffer", "texture1d", "texture2d", "texture2dms", "texture3d", "texturecube", "texture1darray",
    "texture2darray", "texture2dmsarray", "texturecubearray", "raw_buffer", "structured_buffer",
];

#[rustfmt::skip]
const FLAGS: [&str; 9] = [
    "refactoringAllowed", "enableDoublePrecisionFloatOps", "forceEarlyDepthStencil", "enableRawAndStructuredBuffers",
    "skipOptimization", "enableMinimumPrecision", "enable11_1DoubleExtensions", "enable11_1ShaderExtensions",
    "allResourcesBound",
];

#[rustfmt::skip]
const SYSTEM_VALUES: [&str; 23] = [
    "undefined", "position", "clip_distance", "cull_distance", "rendertarget_array_index", "viewport_array_index",
    "vertex_id", "primitive_id", "instance_id", "is_front_face", "sampleIndex",
    "finalQuadUeq0EdgeTessFactor", "finalQuadVeq0EdgeTessFactor", "finalQuadUeq1EdgeTessFactor",
    "finalQuadVeq1EdgeTessFactor", "finalQuadUInsideTessFactor", "finalQuadVInsideTessFactor",
    "finalTriUeq0EdgeTessFactor", "finalTriVeq0EdgeTessFactor", "finalTriWeq0EdgeTessFactor", "finalTriInsideTessFactor",
    "finalLineDetailTessFactor", "finalLineDensityTessFactor",
];

#[rustfmt::skip]
const INTERPOLATIONS: [&str; 8] = [
    "undefined", "constant", "linear", "linear centroid", "linear noperspective", "linear noperspective centroid",
    "linear sample", "linear noperspective sample",
];

pub fn return_types(bits: u32) -> String {
    const TYPES: [&str; 10] =
        ["?", "unorm", "snorm", "sint", "uint", "float", "mixed", "double", "<continued>", "<unused>"];
    format!("({})", [0, 4, 8, 12].map(|shift| pick(&TYPES, bits >> shift & 15)).join(","))
}

pub fn text(opcode: Opcode, token: u32, rest: &mut Tokens) -> Option<String> {
    use Opcode::*;
    let (name, value) = (opcode.name(), token >> controls::SHIFT & 0x1fff);
    let details = match opcode {
        DclResource
        | DclConstantBuffer
        | DclSampler
        | DclTypedView
        | DclRawView
        | DclStructuredView
        | DclRawResource
        | DclStructuredResource => return resource(opcode, token, rest),
        CustomData if token >> controls::SHIFT != 3 => return Some("// custom data".into()),
        CustomData => {
            let row = |row: &[u32]| {
                format!("{{ {}}}", row.iter().map(|&it| literal(it, Reads::Any)).collect::<Vec<_>>().join(", "))
            };
            let rows: Vec<String> = rest.words.as_slice().get(1..)?.chunks(4).map(row).collect();
            format!("{{ {} }}", rows.join(&format!(",\n{:30}", "")))
        }
        DclFlags => {
            (0..FLAGS.len()).filter(|at| value >> at & 1 == 1).map(|at| FLAGS[at]).collect::<Vec<_>>().join(" | ")
        }
        DclInput | DclOutput | DclStream => rest.operand()?,
        DclPixelInput => format!("{} {}", pick(&INTERPOLATIONS, value), rest.operand()?),
        DclPixelInputGenerated | DclPixelInputSystem => {
            format!("{} {}, {}", pick(&INTERPOLATIONS, value), rest.operand()?, pick(&SYSTEM_VALUES, rest.word()?))
        }
        DclInputGenerated | DclInputSystem | DclOutputGenerated | DclOutputSystem => {
            format!("{}, {}", rest.operand()?, pick(&SYSTEM_VALUES, rest.word()?))
        }
        DclIndexRange => format!("{} {}", rest.operand()?, rest.word()?),
        DclArray => format!("x{}[{}], {}", rest.word()?, rest.word()?, rest.word()?),
        DclRawShared | DclStructuredShared => format!("{}, {}", rest.operand()?, numbers(rest)),
        DclTopology => format!(
            "{} ",
            pick(&["undefined", "pointlist", "linelist", "linestrip", "trianglelist", "trianglestrip"], value)
        ),
        DclPrimitive if value > 7 => format!("patch{} ", value - 7),
        DclPrimitive => {
            format!("{} ", pick(&["undefined", "point", "line", "triangle", "?", "?", "lineadj", "triangleadj"], value))
        }
        DclInputPoints | DclOutputPoints => value.to_string(),
        DclDomain => format!("domain_{}", pick(&["undefined", "isoline", "tri", "quad"], value)),
        DclPartitioning => format!(
            "partitioning_{}",
            pick(&["undefined", "integer", "pow2", "fractional_odd", "fractional_even"], value)
        ),
        DclTessellated => {
            format!("output_{}", pick(&["undefined", "point", "line", "triangle_cw", "triangle_ccw"], value))
        }
        DclMaxFactor => format!("l({})", literal(rest.word()?, Reads::Float)),
        _ => numbers(rest),
    };
    Some(format!("{name} {details}"))
}

fn numbers(rest: &mut Tokens) -> String {
    rest.words.by_ref().map(u32::to_string).collect::<Vec<_>>().join(", ")
}

fn resource(opcode: Opcode, token: u32, rest: &mut Tokens) -> Option<String> {
    use Opcode::*;
    let (register, value) = (rest.register(0)?, token >> controls::SHIFT & 31);
    let (mut name, mut indices) = (opcode.name().to_owned(), register.indices.iter());
    let is_upper = rest.has_ranges || opcode == DclConstantBuffer;
    let mut place =
        if is_upper { register.file.name().to_uppercase() } else { register.file.name().into() } + indices.next()?;
    if rest.has_ranges {
        place += &format!("[{}:{}]", indices.next()?, indices.next()?.replace(&u32::MAX.to_string(), "*"));
    }
    let mut text = match opcode {
        DclConstantBuffer => {
            let rows = indices.next().cloned().or_else(|| rest.word().map(|it| it.to_string()))?;
            format!("{place}[{rows}], {}", pick(&["immediateIndexed", "dynamicIndexed"], value & 1))
        }
        DclSampler => format!("{place}, mode_{}", pick(&["default", "comparison", "mono"], value & 15)),
        DclResource | DclTypedView => {
            name += &format!("_{}", pick(&SHAPES, value));
            name.extend(pick(&SHAPES, value).contains("ms").then(|| format!("({})", token >> 16 & 127)));
            format!("{} {place}", return_types(rest.word()?))
        }
        DclStructuredView | DclStructuredResource => format!("{place}, {}", rest.word()?),
        _ => place,
    };
    if matches!(opcode, DclTypedView | DclRawView | DclStructuredView) {
        let suffixes = [(controls::COHERENT, "_glc"), (controls::ORDERED, "_rov"), (controls::HAS_COUNTER, "_opc")];
        name.extend(suffixes.iter().filter(|it| token & it.0 != 0).map(|it| it.1));
    }
    text.extend(rest.word().map(|space| format!(", space={space}")));
    Some(format!("{name} {text}"))
}
