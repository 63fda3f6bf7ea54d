//! glslang's spellings of attributes and intrinsics, and its measure for overloads.

use base::Span;
use ir::RootSignatureText;

use crate::{Attribute, AttributeKind, Type};

pub enum Respelled {
    Name(String),
    /// One whose name holds its argument, or that changes nothing.
    Whole(Option<Attribute>),
}

/// Items of `layout(…)` that are `vk::` attributes of the same name.
const VULKAN_ITEMS: &[&str] =
    &["binding", "location", "index", "offset", "push_constant", "constant_id", "input_attachment_index"];
/// Items that say what glslang does anyway.
const IDLE_ITEMS: &[&str] = &["std140", "std430", "column_major"];
/// With SPIR-V's numbers.
const DECORATIONS: &[(&str, u32)] = &[("nonwritable", 24), ("nonreadable", 25)];

/// Intrinsics that have another name elsewhere.
const ALIASES: &[(&str, &str)] =
    &[("EvaluateAttributeAtCentroid", "EvaluateAttributeCentroid"), ("WaveActiveAllEqualBool", "WaveActiveAllEqual")];

pub fn usual_name(intrinsic: &str) -> Option<&'static str> {
    ALIASES.iter().find(|it| it.0 == intrinsic).map(|it| it.1)
}

/// How far a number is from a parameter's type. glslang calls the overload that is nearest in every argument, and
/// that one has the least sum.
pub fn distance(from: Type, to: Type) -> Option<u64> {
    let height = |ty: Type| match ty.settled().elem().scalar() {
        ir::Scalar::Bool => 1,
        scalar if scalar.is_float() => 100 + u64::from(scalar.bits() == 64) * 10,
        scalar => 10 + u64::from(scalar.bits() == 64) * 10 + u64::from(!scalar.is_signed()),
    };
    let is_resized = from.count() != to.count() || from.is_matrix() != to.is_matrix();
    // glslang has no conversion from a matrix, nor to one from a vector.
    let is_last_resort = is_resized && (from.is_matrix() || to.is_matrix() && from.count() > 1);
    (from.is_numeric() && to.is_numeric()).then(|| {
        let shape = u64::from(is_last_resort) << 40 | u64::from(is_resized) << 24;
        shape | height(from).abs_diff(height(to)) << 8 | u64::from(from.settled().bare() != to.bare())
    })
}

pub fn respell(name: &str, span: Span) -> Respelled {
    let name = name.to_ascii_lowercase();
    let whole = |kind, numbers, strings| {
        Respelled::Whole(Some(Attribute { kind, numbers, strings, spec_constants: Vec::new(), span }))
    };
    let format = |text: String| {
        whole(AttributeKind::ImageFormat, Vec::new(), vec![RootSignatureText { text, pieces: Vec::new() }])
    };
    match name.split_once("::") {
        Some(("layout", item)) if VULKAN_ITEMS.contains(&item) => Respelled::Name(format!("vk::{item}")),
        Some(("layout", item)) if IDLE_ITEMS.contains(&item) => Respelled::Whole(None),
        Some(("layout", item)) if item.starts_with('r') && item.contains(char::is_numeric) => {
            format(item.replace('_', ""))
        }
        Some(("spv", item)) if let Some(rest) = item.strip_prefix("format_") => format(rest.replace('_', "")),
        Some(("spv", item)) if let Some(found) = DECORATIONS.iter().find(|it| it.0 == item) => {
            whole(AttributeKind::Decorate, vec![found.1], Vec::new())
        }
        _ => Respelled::Name(name),
    }
}
