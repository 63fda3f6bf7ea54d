//! A container as text: its signatures and bindings as comments, and then its code as LLVM assembly.

mod resources;

use std::fmt::Write;

use base::{Result, Span, error};
use container::{Container, word};
use rootsig::RootSignature;

use crate::ops::Dx;

use bitcode::declarations::Declarations;

/// The assembler reads the comment that starts so.
pub(crate) const ROOT_SIGNATURE: &str = "; Root signature, version 1.";

pub fn listing(bytes: &[u8]) -> Result<String> {
    let container = Container::read(bytes)?;
    let mut text = String::new();
    let out = &mut text;
    let titles =
        [(container::INPUTS, "Input"), (container::OUTPUTS, "Output"), (container::PATCH_CONSTANTS, "Patch Constant")];
    for (title, part) in titles.into_iter().filter_map(|(tag, title)| Some((title, container.get(tag)?))) {
        _ = writeln!(out, ";\n; {title} signature:\n;\n{};", signature(part).ok_or_else(|| damaged("signature"))?);
    }
    if let Some(digest) = container.get(container::SHADER_HASH).and_then(|part| part.last_chunk()) {
        _ = writeln!(out, "; shader hash: {:032x}\n;", u128::from_be_bytes(*digest));
    }
    let program = container.get(container::PROGRAM).or(container.get(container::DEBUG_PROGRAM));
    if let Some(part) = container.get(container::REFLECTION).or(program) {
        resources::describe(&Declarations::read(part).ok_or_else(|| damaged("code"))?, out);
    }
    if let Some(part) = container.get(container::ROOT_SIGNATURE) {
        let (items, minor) = (RootSignature::from_bytes(part)?.items(), word(part, 0).unwrap_or(0).saturating_sub(1));
        _ = writeln!(out, "{ROOT_SIGNATURE}{minor}:\n;\n;   {}\n;", items.join(",\n;   "));
    }
    Ok(text + &program.map(code).transpose()?.unwrap_or_default())
}

/// Of a part that holds a program.
pub(crate) fn code(part: &[u8]) -> Result<String> {
    bitcode::print(part, |number| Some(format!("{:?}", Dx::from_code(number)?))).ok_or_else(|| damaged("code"))
}

fn damaged(part: &str) -> Box<base::Diagnostic> {
    error!(Container, Span::NONE, "the container's {part} cannot be read")
}

fn signature(part: &[u8]) -> Option<String> {
    const FORMATS: [&str; 7] = ["unknown", "uint", "int", "float", "uint16", "int16", "fp16"];
    let mut text = String::from("; Name                 Index   Mask Register  Format\n");
    text += "; -------------------- ----- ------ -------- -------\n";
    for index in 0..word(part, 0)? as usize {
        let field = |at: usize| word(part, word(part, 4)? as usize + 32 * index + 4 * at);
        let name = std::ffi::CStr::from_bytes_until_nul(part.get(field(1)? as usize..)?).ok()?.to_string_lossy();
        let (mask, row, format) = (field(6)?, field(5)?, FORMATS.get(field(4)? as usize).unwrap_or(&FORMATS[0]));
        let mask: String =
            "xyzw".chars().zip(0..).map(|(letter, bit)| if mask >> bit & 1 != 0 { letter } else { ' ' }).collect();
        let row = if row == u32::MAX { "N/A".into() } else { row.to_string() };
        _ = writeln!(text, "; {:<20} {:>5} {mask:>6} {row:>8} {format:>7}", name.escape_debug().to_string(), field(2)?);
    }
    Some(text)
}
