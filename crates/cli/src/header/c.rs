//! A project's items as C and C++ spell them.

use super::{Item, Kind, Parameter, binding_numbers, row_number};

/// Guarded by themselves, so that the headers of two projects can meet.
const TYPES: &str = "
#ifndef HLSLC_PROJECT_TYPES
#define HLSLC_PROJECT_TYPES
#include <stdbool.h>

// `code` is null for a permutation that is excluded. It is aligned to four bytes, and a zero follows it.
typedef struct hlslc_shader {
    const void* code;
    size_t size;
    const char* entry;
} hlslc_shader;

typedef struct hlslc_binding {
    const char* name;
    const char* kind;
    uint32_t descriptor_type; // VkDescriptorType or D3D12_DESCRIPTOR_RANGE_TYPE
    uint32_t space;
    uint32_t index;
    uint32_t count; // 0 if unbounded
    uint32_t stages; // VkShaderStageFlags
} hlslc_binding;
#endif
";

pub(super) fn write(items: &[Item]) -> String {
    items.iter().map(item).fold(TYPES.into(), |all, item| all + &item)
}

fn item(item: &Item) -> String {
    match item {
        Item::Comment(text) => format!("// {text}\n"),
        Item::Constant(name, value) => constant("uint32_t", name, (*value).into()),
        Item::Enum { name, scalar, values } => {
            let values: String = values.iter().map(|(own, value)| constant(name, own, *value)).collect();
            format!("\ntypedef {scalar} {name};\n{values}")
        }
        Item::Axis { name, choices } => format!("\ntypedef enum {name} {{ {} }} {name};\n", choices.join(", ")),
        Item::Code(name, bytes) => {
            let padded = [bytes, &[0; 4][..]].concat();
            let words: Vec<_> =
                padded.as_chunks().0.iter().map(|&it| format!("{:#x},", u32::from_le_bytes(it))).collect();
            let rows: String = words.chunks(12).map(|row| format!("    {}\n", row.concat())).collect();
            format!("\nstatic const uint32_t {name}[] = {{\n{rows}}};\n")
        }
        Item::Lookup { name, parameters, rows } => lookup(name, parameters, rows),
        Item::Bindings(name, layout) => {
            let row = |it: &hlslc::reflection::LayoutBinding| {
                let numbers = binding_numbers(it, &layout.target).map(|number| number.1.to_string()).join(", ");
                format!("    {{{}, {}, {numbers}}},\n", string(&it.name), string(&it.kind))
            };
            // An array cannot be empty.
            let rows = layout
                .bindings
                .iter()
                .map(row)
                .reduce(|all, row| all + &row)
                .unwrap_or("    {0, 0, 0, 0, 0, 0, 0},\n".into());
            format!(
                "static inline const hlslc_binding* {name}(void) {{\n    static const hlslc_binding all[] = {{\n{}    }};\n    return all;\n}}\n",
                rows.replace("    {", "        {")
            )
        }
    }
}

/// An enumerator holds only an `int`.
fn constant(ty: &str, name: &str, value: i64) -> String {
    match i32::try_from(value) {
        Ok(1..=i32::MAX | -0x7fff_ffff..=0) => format!("enum {{ {name} = {value} }};\n"),
        _ => format!("#define {name} (({ty}){:#x}ull)\n", value as u64),
    }
}

fn lookup(name: &str, parameters: &[Parameter], rows: &[Option<(String, usize, &str)>]) -> String {
    let declare = |it: &Parameter| match &it.kind {
        Kind::Switch(_) => format!("bool {}", it.name),
        Kind::Axis(ty) => format!("{ty} {}", it.name),
    };
    let position =
        |it: &Parameter| format!("(size_t){}{}", if matches!(it.kind, Kind::Switch(true)) { "!" } else { "" }, it.name);
    let row = |row: &Option<(String, usize, &str)>| match row {
        Some((code, size, entry)) => format!("        {{{code}, {size}, {}}},\n", string(entry)),
        None => "        {0, 0, 0},\n".into(),
    };
    let declared = parameters.iter().map(declare).reduce(|all, next| format!("{all}, {next}")).unwrap_or("void".into());
    let (rows, number) = (rows.iter().map(row).collect::<String>(), row_number(parameters, position));
    format!(
        "\nstatic inline hlslc_shader {name}({declared}) {{\n    static const hlslc_shader hlslc_rows[] = {{\n{rows}    }};\n    \
         return hlslc_rows[{number}];\n}}\n"
    )
}

fn string(text: &str) -> String {
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"_$.:".contains(&byte);
    let spell = |byte: u8| if is_plain(byte) { char::from(byte).into() } else { format!("\\{byte:03o}") };
    format!("\"{}\"", text.bytes().map(spell).collect::<String>())
}
