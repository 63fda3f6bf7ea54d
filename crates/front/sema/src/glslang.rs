//! glslang's spellings of attributes.

use base::Span;
use ir::RootSignatureText;

use crate::{Attribute, AttributeKind};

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
