//! The tables at the top of a listing.

use std::fmt::Write;

use container::Container;
use ir::{Model, Stage};

use super::{pick, printable};
use crate::parts::definitions::{Binding, Definitions};
use crate::parts::signature::{self, NO_REGISTER, Parameter, Side};
use crate::parts::statistics::{Count, Statistics};

const FEATURES: [&str; 14] = [
    "Double-precision floating point",
    "Raw and Structured buffers",
    "UAVs at every shader stage",
    "64 UAV slots",
    "Minimum-precision data types",
    "Double-precision extensions for 11.1",
    "Shader extensions for 11.1",
    "Comparison filtering for feature level 9",
    "Tiled resources",
    "PS Output Stencil Ref",
    "PS Inner Coverage",
    "Typed UAV Load Additional Formats",
    "Raster Ordered UAVs",
    "SV_RenderTargetArrayIndex or SV_ViewportArrayIndex from any shader feeding rasterizer",
];

/// The place of raw buffers, which FXC does not mention, stands for early tests.
pub fn features(out: &mut String, bits: u32, forces_early_depth: bool) {
    let is_needed = |at: usize| if at == 1 { forces_early_depth } else { bits >> at & 1 == 1 };
    let name = |at: usize| if at == 1 { "Early depth-stencil" } else { FEATURES[at] };
    let lines: String =
        (0..FEATURES.len()).filter(|&at| is_needed(at)).map(|at| format!("//       {}\n", name(at))).collect();
    if !lines.is_empty() {
        _ = writeln!(out, "// Note: shader requires additional functionality:\n{lines}//\n//");
    }
}

pub fn bindings(out: &mut String, definitions: &Definitions) {
    if definitions.bindings.is_empty() {
        return;
    }
    let id = |text: &str| if definitions.model >= Model(5, 1) { format!(" {text:>7}") } else { String::new() };
    _ = writeln!(
        out,
        "// Resource Bindings:\n//\n// {:30} {:>10} {:>7} {:>11}{}      HLSL Bind  Count",
        "Name",
        "Type",
        "Format",
        "Dim",
        id("ID")
    );
    _ = writeln!(out, "// {:-<30} {:-<10} {:-<7} {:-<11}{} {:-<14} {:-<6}", "", "", "", "", id("-------"), "", "");
    for it in &definitions.bindings {
        let (kind, letters, format, shape) = describe(it);
        let space = if it.space == 0 { String::new() } else { format!(",space{}", it.space) };
        let (register, id) =
            (format!("{letters}{}{space}", it.first), id(&format!("{}{}", letters.to_uppercase(), it.id)));
        let count = if it.count == 0 { "unbounded".into() } else { it.count.to_string() };
        _ = writeln!(
            out,
            "// {:30} {kind:>10} {format:>7} {shape:>11}{id} {register:>14} {count:>6} ",
            printable(&it.name)
        );
    }
    *out += "//\n//\n";
}

/// Its type, the letters of its register, its format and its shape.
fn describe(it: &Binding) -> (&'static str, &'static str, String, String) {
    const SHAPES: [&str; 11] =
        ["NA", "buf", "1d", "1darray", "2d", "2darray", "2dMS", "2darrayMS", "3d", "cube", "cubearray"];
    let (kind, letters, format, shape) = match it.kind {
        0 => ("cbuffer", "cb", "NA", "NA"),
        1 => ("tbuffer", "t", "NA", "NA"),
        3 => (if it.flags & 2 == 0 { "sampler" } else { "sampler_c" }, "s", "NA", "NA"),
        5 => ("texture", "t", "struct", "r/o"),
        6 => ("UAV", "u", "struct", "r/w"),
        7 => ("texture", "t", "byte", "r/o"),
        8 => ("UAV", "u", "byte", "r/w"),
        9 => ("UAV", "u", "struct", "append"),
        10 => ("UAV", "u", "struct", "consume"),
        11 => ("UAV", "u", "struct", "r/w+cnt"),
        kind => {
            let scalar = pick(&["NA", "unorm", "snorm", "sint", "uint", "float", "mixed", "double"], it.return_type);
            let count = (it.flags >> 2 & 3) / if scalar == "double" { 2 } else { 1 };
            let samples = if matches!(it.dimension, 6 | 7) && it.samples != 0 {
                (it.samples as i32).to_string()
            } else {
                String::new()
            };
            let (kind, letters) = if kind == 2 { ("texture", "t") } else { ("UAV", "u") };
            return (
                kind,
                letters,
                [scalar, pick(&["", "2", "3", "4"], count)].concat(),
                [pick(&SHAPES, it.dimension), &samples].concat(),
            );
        }
    };
    (kind, letters, format.into(), shape.into())
}

pub fn signatures(out: &mut String, container: &Container, stage: Stage) -> Option<()> {
    for (side, title) in [(Side::Patch, "Patch Constant"), (Side::Input, "Input"), (Side::Output, "Output")] {
        let parameters = signature::read(container, side)?;
        if side == Side::Patch && !matches!(stage, Stage::Hull | Stage::Domain) {
            continue;
        }
        _ = writeln!(
            out,
            "//\n// {title} signature:\n//\n// Name                 Index   Mask Register SysValue  Format   Used"
        );
        *out += "// -------------------- ----- ------ -------- -------- ------- ------\n";
        let is_read = side == Side::Input || side == Side::Patch && stage == Stage::Domain;
        let has_streams = parameters.iter().any(|it| it.stream > 0);
        parameters.iter().for_each(|it| parameter(out, it, is_read, has_streams));
        _ = if parameters.is_empty() { writeln!(out, "// no {title}") } else { writeln!(out, "//") };
    }
    Some(())
}

fn parameter(out: &mut String, it: &Parameter, is_read: bool, has_streams: bool) {
    #[rustfmt::skip]
    const SYSTEM: [&str; 17] = [
        "NONE", "POS", "CLIPDST", "CULLDST", "RTINDEX", "VPINDEX", "VERTID", "PRIMID", "INSTID", "FFACE", "SAMPLE",
        "QUADEDGE", "QUADINT", "TRIEDGE", "TRIINT", "LINEDET", "LINEDEN",
    ];
    const OUTPUTS: [&str; 6] = ["TARGET", "DEPTH", "COVERAGE", "DEPTHGE", "DEPTHLE", "STENCILREF"];
    const REGISTERS: [&str; 6] = ["special", "oDepth", "oMask", "oDepthGE", "oDepthLE", "oStencilRef"];
    let output = it.system.checked_sub(64);
    let system = output.map_or(pick(&SYSTEM, it.system), |at| pick(&OUTPUTS, at));
    let format = match it.precision {
        0 => pick(&["unknown", "uint", "int", "float"], it.component),
        precision => pick(&super::operands::PRECISIONS, precision),
    };
    let letters = |mask: u8| {
        "xyzw".chars().zip(0..).map(|(letter, at)| if mask >> at & 1 == 1 { letter } else { ' ' }).collect::<String>()
    };
    let used = if is_read { it.usage } else { it.mask & !it.usage };
    let (mask, register, used) = match it.register {
        NO_REGISTER => (
            "N/A".into(),
            output.map_or("primID", |at| pick(&REGISTERS, at)).into(),
            if used == 0 { "NO" } else { "YES" }.into(),
        ),
        register => (letters(it.mask), register.to_string(), letters(used)),
    };
    let name = if has_streams { format!("m{}:", it.stream) } else { String::new() } + &printable(&it.name);
    _ = writeln!(out, "// {name:20} {:5} {mask:>6} {register:>8} {system:>8} {format:>7} {used:>6}", it.index);
}

pub fn stage(out: &mut String, stage: Stage, statistics: &Statistics) {
    if statistics[Count::IsPerSample] != 0 {
        *out += "// Pixel Shader runs at sample frequency\n//\n";
    }
    if matches!(stage, Stage::Hull | Stage::Domain) {
        let domain = pick(&["", "Isoline", "Triangle", "Quadrilateral"], statistics[Count::Domain]);
        *out += "// Tessellation Domain   # of control points\n// -------------------- --------------------\n";
        _ = writeln!(out, "// {domain:20} {:20}\n//", statistics[Count::ControlPoints]);
    }
    if stage == Stage::Hull {
        let primitives = ["", "Point", "Line", "Clockwise Triangles", "Counter-Clockwise Triangles"];
        let partitionings = ["", "Integer", "Integer Power of 2", "Odd Fractional", "Even Fractional"];
        let (primitive, partitioning) = (statistics[Count::TessellatedPrimitive], statistics[Count::Partitioning]);
        *out += "// Tessellation Output Primitive  Partitioning Type \n// ------------------------------ ------------------\n";
        _ = writeln!(out, "// {:30} {:18}\n//", pick(&primitives, primitive), pick(&partitionings, partitioning));
    }
}
