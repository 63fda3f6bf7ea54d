//! A project's items as Rust spells them.

use super::{Item, Kind, Parameter, binding_numbers, row_number};

/// On each item, since a file that is included can have no attributes of its own.
const ALLOW: &str = "#[allow(dead_code, nonstandard_style, clippy::all)]";

const TYPES: &str = "
#[derive(Clone, Copy, Debug)]
ALLOW
pub struct hlslc_shader {
    /// Aligned to four bytes.
    pub code: &'static [u8],
    pub entry: &'static core::ffi::CStr,
}

#[derive(Clone, Copy, Debug)]
ALLOW
pub struct hlslc_binding {
    pub name: &'static str,
    pub kind: &'static str,
    /// `VkDescriptorType` or `D3D12_DESCRIPTOR_RANGE_TYPE`
    pub descriptor_type: u32,
    pub space: u32,
    pub index: u32,
    /// 0 if unbounded.
    pub count: u32,
    /// `VkShaderStageFlags`
    pub stages: u32,
}

#[repr(C, align(4))]
ALLOW
struct hlslc_aligned<const N: usize>([u8; N]);
";

pub(super) fn write(items: &[Item]) -> String {
    items.iter().map(item).fold(TYPES.replace("ALLOW", ALLOW), |all, item| all + &item)
}

fn item(item: &Item) -> String {
    let constant = |name: &str, ty: &str, value: String| format!("{ALLOW}\npub const {name}: {ty} = {value};\n");
    match item {
        Item::Comment(text) => format!("// {text}\n"),
        Item::Constant(name, value) => constant(name, "u32", value.to_string()),
        Item::Enum { name, scalar, values } => {
            let spell =
                |value: i64| if scalar.starts_with('u') { (value as u64).to_string() } else { value.to_string() };
            let values: String = values.iter().map(|(own, value)| constant(own, name, spell(*value))).collect();
            format!("\n{ALLOW}\npub type {name} = {scalar};\n{values}")
        }
        Item::Axis { name, choices } => {
            let (derive, choices) = ("#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]", choices.join(", "));
            format!(
                "\n{derive}\n{ALLOW}\npub enum {name} {{ {choices} }}\n#[allow(unused_imports)]\npub use {name}::*;\n"
            )
        }
        Item::Code(name, bytes) => {
            // A blank at the start of a continued line would be dropped.
            let row = |row: &[u8]| row.escape_ascii().to_string().replace(' ', "\\x20");
            let (rows, len) = (bytes.chunks(48).map(row).collect::<Vec<_>>().join("\\\n"), bytes.len());
            format!("\n{ALLOW}\nstatic {name}: hlslc_aligned<{len}> = hlslc_aligned(*b\"{rows}\");\n")
        }
        Item::Lookup { name, parameters, rows } => lookup(name, parameters, rows),
        Item::Bindings(name, layout) => {
            let row = |it: &hlslc::reflection::LayoutBinding| {
                let numbers =
                    binding_numbers(it, &layout.target).map(|(name, value)| format!("{name}: {value}")).join(", ");
                format!("        hlslc_binding {{ name: {:?}, kind: {:?}, {numbers} }},\n", it.name, it.kind)
            };
            let rows: String = layout.bindings.iter().map(row).collect();
            format!("{ALLOW}\npub const fn {name}() -> &'static [hlslc_binding] {{\n    &[\n{rows}    ]\n}}\n")
        }
    }
}

fn lookup(name: &str, parameters: &[Parameter], rows: &[Option<(String, usize, &str)>]) -> String {
    let declare = |it: &Parameter| match &it.kind {
        Kind::Switch(_) => format!("{}: bool", it.name),
        Kind::Axis(ty) => format!("{}: {ty}", it.name),
    };
    let position = |it: &Parameter| {
        format!("{}{} as usize", if matches!(it.kind, Kind::Switch(true)) { "!" } else { "" }, it.name)
    };
    let may_lack = rows.iter().any(Option::is_none);
    let row = |row: &Option<(String, usize, &str)>| {
        let shader =
            row.as_ref().map(|(code, _, entry)| format!("hlslc_shader {{ code: &{code}.0, entry: c{entry:?} }}"));
        format!("        {},\n", shader.map_or("None".into(), |it| if may_lack { format!("Some({it})") } else { it }))
    };
    let (ty, count) = (if may_lack { "Option<hlslc_shader>" } else { "hlslc_shader" }, rows.len());
    let declared = parameters.iter().map(declare).collect::<Vec<_>>().join(", ");
    let (rows, number) = (rows.iter().map(row).collect::<String>(), row_number(parameters, position));
    format!(
        "\n{ALLOW}\npub fn {name}({declared}) -> {ty} {{\n    static ROWS: [{ty}; {count}] = [\n{rows}    ];\n    ROWS[{number}]\n}}\n"
    )
}
