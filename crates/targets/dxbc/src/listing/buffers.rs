//! The "Buffer Definitions" of a listing.

use std::fmt::Write;

use super::{pick, printable};
use crate::parts::definitions::{Definitions, SCALARS, USED, class};

/// Where the comment after a declaration starts.
const COLUMN: usize = 40;
/// Structs that share their members can describe far more text than any shader has.
const MOST_BYTES: usize = 64 << 20;

pub fn write(out: &mut String, definitions: &Definitions) -> Option<()> {
    if definitions.buffers.is_empty() {
        return Some(());
    }
    *out += "// Buffer Definitions: \n//\n";
    for buffer in &definitions.buffers {
        let title = pick(&["cbuffer", "tbuffer", "interfaces", "Resource bind info for"], buffer.kind);
        _ = writeln!(out, "// {title} {}\n// {{\n//", printable(&buffer.name));
        for it in &buffer.variables {
            declaration(out, definitions, it.ty, &it.name, it.offset, 1)?;
            _ = writeln!(out, " Size: {:5}{}", it.size, if it.flags & USED == 0 { " [unused]" } else { "" });
            for (at, row) in it.default.iter().flat_map(|words| words.chunks(4).enumerate()) {
                let words: String = row.iter().map(|word| format!("{word:#010x} ")).collect();
                _ = writeln!(out, "//      {} {words}", if at == 0 { '=' } else { ' ' });
            }
        }
        *out += "//\n// }\n//\n";
    }
    *out += "//\n";
    Some(())
}

/// Leaves its last line open.
fn declaration(
    out: &mut String,
    definitions: &Definitions,
    ty: usize,
    name: &str,
    offset: u32,
    depth: usize,
) -> Option<()> {
    let (ty, indent) = (&definitions.types[ty], " ".repeat(4 * depth - 1));
    let scalar = SCALARS.iter().find(|it| it.0 == ty.scalar).map_or("void", |it| it.1);
    let spelled = match ty.class {
        class::STRUCT => {
            let (gap, own) = (if ty.name.is_empty() { "" } else { " " }, printable(&ty.name));
            _ = writeln!(out, "//{indent}struct{gap}{own}\n//{indent}{{\n//{indent}    ");
            for (at, member) in ty.members.iter().enumerate().take_while(|_| depth <= base::limits::TYPE_DEPTH as usize)
            {
                if at > 0 && definitions.types[member.ty].class == class::STRUCT {
                    _ = writeln!(out, "//{indent}    ");
                }
                declaration(out, definitions, member.ty, &member.name, offset.wrapping_add(member.offset), depth + 1)?;
                out.push('\n');
            }
            *out += "//\n";
            "}".to_owned()
        }
        class::VECTOR => format!("{scalar}{}", ty.columns),
        class::ROWS => format!("row_major {scalar}{}x{}", ty.rows, ty.columns),
        class::COLUMNS => format!("{scalar}{}x{}", ty.rows, ty.columns),
        _ => scalar.to_owned(),
    };
    let length = if ty.elements > 0 { format!("[{}]", ty.elements) } else { String::new() };
    _ = write!(out, "{:COLUMN$}// Offset: {offset:4}", format!("//{indent}{spelled} {}{length};", printable(name)));
    (out.len() < MOST_BYTES).then_some(())
}
