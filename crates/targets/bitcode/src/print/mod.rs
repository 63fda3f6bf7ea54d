//! A module's types, values and metadata in LLVM's text form.

mod function;

use std::fmt::Write;

use base::HashMap;

use crate::codes::{block, code};
use crate::records::{self, Block, Record, unrotated};

/// Longer spellings are cut, since types and constants that nest can double at each level.
const MAX_SPELLING: usize = 1 << 16;

/// The text of a part that holds a program, unless it is damaged. `operation` names the first argument of a `dx.op`.
pub fn print(part: &[u8], operation: fn(u64) -> Option<String>) -> Option<String> {
    let mut printer = Printer { operation: Some(operation), ..Printer::default() };
    printer.module(&records::read(part)?)?;
    Some(printer.out)
}

#[derive(Clone, Default)]
pub struct Type {
    pub text: String,
    pub code: u32,
    /// What it points to or holds; for a function, the result and then the parameters.
    pub parts: Vec<usize>,
    /// An integer's width, or a pointer's address space.
    pub number: u64,
}

#[derive(Clone, Default)]
pub struct Value {
    pub ty: usize,
    pub text: String,
}

#[derive(Default)]
pub struct Printer {
    pub out: String,
    pub types: Vec<Type>,
    pub values: Vec<Value>,
    /// How an operand spells each item of metadata.
    pub metadata: Vec<String>,
    pub kinds: HashMap<u64, String>,
    operation: Option<fn(u64) -> Option<String>>,
}

fn escaped(fields: &[u64]) -> String {
    let letter = |&byte: &u64| match byte as u8 {
        byte @ b' '..=b'~' if byte != b'"' && byte != b'\\' => char::from(byte).to_string(),
        byte => format!("\\{byte:02X}"),
    };
    fields.iter().map(letter).collect()
}

fn identifier(sigil: char, fields: &[u64]) -> String {
    let name = escaped(fields);
    let is_plain = name.chars().all(|it| it.is_ascii_alphanumeric() || "._-".contains(it));
    if is_plain { format!("{sigil}{name}") } else { format!("{sigil}\"{name}\"") }
}

/// `members` is how many it lists itself.
fn bounded(text: String, members: usize) -> String {
    if text.len() > MAX_SPELLING.max(64 * members) { "...".into() } else { text }
}

fn linkage(number: u64) -> &'static str {
    match number {
        0 => "",
        2 => "appending ",
        _ => "internal ",
    }
}

/// In decimal if that is exact, as LLVM has it.
fn float(value: f64) -> String {
    let decimal = format!("{value:.6e}");
    match decimal.split_once('e').filter(|_| decimal.parse() == Ok(value)) {
        Some((digits, exponent)) => format!("{digits}e{:+03}", exponent.parse::<i32>().unwrap_or(0)),
        None => format!("0x{:016X}", value.to_bits()),
    }
}

impl Printer {
    pub fn module(&mut self, module: &Block) -> Option<()> {
        for (code, name) in [(code::DATA_LAYOUT, "datalayout"), (code::TRIPLE, "triple")] {
            let record = module.records.iter().find(|record| record.code == code)?;
            _ = writeln!(self.out, "target {name} = \"{}\"", escaped(&record.fields));
        }
        self.out.push('\n');
        self.read_types(module)?;
        let symbols = module.records_in(block::SYMBOLS).filter_map(|record| record.fields.split_first());
        let names: HashMap<u64, String> = symbols.map(|(&id, name)| (id, identifier('@', name))).collect();
        let declared: Vec<&Record> =
            module.records.iter().filter(|it| matches!(it.code, code::GLOBAL | code::FUNCTION)).collect();
        for (record, id) in declared.iter().zip(0..) {
            let space = if record.code == code::GLOBAL { record.fields.get(1)? >> 2 } else { 0 };
            let ty = self.pointer(*record.fields.first()? as usize, space)?;
            self.values.push(Value { ty, text: names.get(&id).cloned().unwrap_or_else(|| format!("@{id}")) });
        }
        self.read_constants(module)?;
        let metadata = self.read_metadata(module)?;

        for (id, record) in declared.iter().enumerate().filter(|(_, record)| record.code == code::GLOBAL) {
            let &[ty, flags, initial, linkage, alignment, ..] = &record.fields[..] else { return None };
            let linkage = if initial == 0 { "external " } else { self::linkage(linkage) };
            let space = if flags >> 2 == 0 { String::new() } else { format!("addrspace({}) ", flags >> 2) };
            let (kind, ty) = (["global", "constant"][flags as usize & 1], &self.types.get(ty as usize)?.text);
            let initial =
                if initial == 0 { String::new() } else { format!(" {}", self.values.get(initial as usize - 1)?.text) };
            let alignment = 1u64.checked_shl(alignment as u32)? >> 1;
            let alignment = if alignment == 0 { String::new() } else { format!(", align {alignment}") };
            _ = writeln!(self.out, "\n{} = {linkage}{space}{kind} {ty}{initial}{alignment}", self.values[id].text);
        }
        let mut bodies = module.children(block::FUNCTION);
        for (id, record) in declared.iter().enumerate().filter(|(_, record)| record.code == code::FUNCTION) {
            let &[ty, _, is_declaration, linkage, attributes, ..] = &record.fields[..] else { return None };
            let (&result, parameters) = self.types.get(ty as usize)?.parts.split_first()?;
            let (parameters, result) = (parameters.to_vec(), &self.types[result].text);
            let attributes = attributes.checked_sub(1).map_or(String::new(), |id| format!(" #{id}"));
            let (word, list) = (if is_declaration == 0 { "define" } else { "declare" }, self.type_list(&parameters));
            _ = write!(
                self.out,
                "\n{word} {}{result} {}({list}){attributes}",
                self::linkage(linkage),
                self.values[id].text
            );
            if is_declaration == 0 {
                self.function(bodies.next()?, &parameters)?;
            }
            self.out.push('\n');
        }
        self.out.push('\n');
        self.attributes(module)?;
        self.out += &metadata;
        Some(())
    }

    fn type_list(&self, types: &[usize]) -> String {
        types.iter().map(|&ty| &*self.types[ty].text).collect::<Vec<_>>().join(", ")
    }

    pub fn add_type(&mut self, text: String, code: u32, parts: Vec<usize>, number: u64) -> usize {
        self.types.push(Type { text: bounded(text, parts.len()), code, parts, number });
        self.types.len() - 1
    }

    pub fn pointer(&mut self, to: usize, space: u64) -> Option<usize> {
        let qualifier = if space == 0 { String::new() } else { format!(" addrspace({space})") };
        Some(self.add_type(format!("{}{qualifier}*", self.types.get(to)?.text), code::TYPE_POINTER, vec![to], space))
    }

    fn read_types(&mut self, module: &Block) -> Option<()> {
        let (mut name, mut namesakes) = (String::new(), HashMap::<&[u64], u32>::default());
        for &Record { code, ref fields } in module.records_in(block::TYPES) {
            let number = fields.first().copied().unwrap_or(0);
            let ids = fields.iter().skip(1).map(|&id| Some(id as usize).filter(|&id| id < self.types.len()));
            let parts = match code {
                code::TYPE_COUNT => continue,
                code::TYPE_NAME => {
                    // LLVM tells namesakes apart as it reads them.
                    let turn = *namesakes.entry(fields).and_modify(|it| *it += 1).or_default();
                    let suffix = if turn == 0 { String::new() } else { format!(".again.{turn}") };
                    name =
                        identifier('%', &Vec::from_iter(fields.iter().copied().chain(suffix.bytes().map(u64::from))));
                    continue;
                }
                code::TYPE_POINTER => {
                    self.pointer(number as usize, *fields.get(1)?)?;
                    continue;
                }
                _ => ids.collect::<Option<Vec<usize>>>()?,
            };
            let list = self.type_list(&parts);
            let text = match code {
                code::TYPE_VOID => "void".into(),
                code::TYPE_HALF => "half".into(),
                code::TYPE_FLOAT => "float".into(),
                code::TYPE_DOUBLE => "double".into(),
                code::TYPE_INTEGER => format!("i{number}"),
                code::TYPE_ARRAY => format!("[{number} x {list}]"),
                code::TYPE_VECTOR => format!("<{number} x {list}>"),
                code::TYPE_LITERAL_STRUCT => format!("{{ {list} }}"),
                code::TYPE_FUNCTION => {
                    format!("{} ({})", self.types[*parts.first()?].text, self.type_list(&parts[1..]))
                }
                code::TYPE_NAMED_STRUCT => {
                    _ = writeln!(self.out, "{name} = type {{ {list} }}");
                    std::mem::take(&mut name)
                }
                _ => "opaque".into(),
            };
            self.add_type(text, code, parts, number);
        }
        Some(())
    }

    /// A value with its type.
    pub fn typed(&self, id: u64) -> Option<String> {
        let value = self.values.get(id as usize)?;
        Some(format!("{} {}", self.types[value.ty].text, value.text))
    }

    fn scalar(&self, ty: usize, bits: u64) -> String {
        match (self.types[ty].code, self.types[ty].number) {
            (code::TYPE_INTEGER, 1) => (bits != 0).to_string(),
            (code::TYPE_INTEGER, width @ 2..=64) => ((bits << (64 - width)) as i64 >> (64 - width)).to_string(),
            (code::TYPE_HALF, _) => format!("0xH{bits:04X}"),
            (code::TYPE_FLOAT, _) => float(f64::from_bits(crate::float_bits::widened(bits as u32))),
            (code::TYPE_DOUBLE, _) => float(f64::from_bits(bits)),
            (code::TYPE_POINTER, _) => "null".into(),
            _ => "zeroinitializer".into(),
        }
    }

    pub fn read_constants(&mut self, parent: &Block) -> Option<()> {
        let (mut ty, mut records) = (self.types.iter().position(|it| it.text == "i32").unwrap_or(0), Vec::new());
        for record in parent.records_in(block::CONSTANTS) {
            if record.code == code::SET_TYPE {
                ty = *record.fields.first()? as usize;
            } else {
                records.push((self.values.len(), record));
                self.values.push(Value { ty: self.types.get(ty).map(|_| ty)?, text: String::new() });
            }
        }
        // A constant may name a later one, so they are spelt again until a few levels have settled.
        for (id, record) in (0..4).flat_map(|_| &records) {
            self.values[*id].text = bounded(self.constant(self.values[*id].ty, record)?, record.fields.len());
        }
        Some(())
    }

    fn constant(&self, ty: usize, Record { code, fields }: &Record) -> Option<String> {
        let items: Option<Vec<String>> = match *code {
            code::NULL => return Some(self.scalar(ty, 0)),
            code::INTEGER => return Some(self.scalar(ty, unrotated(*fields.first()?) as u64)),
            code::FLOAT => return Some(self.scalar(ty, *fields.first()?)),
            code::AGGREGATE => fields.iter().map(|&id| self.typed(id)).collect(),
            code::DATA => {
                let element = *self.types[ty].parts.first()?;
                Some(
                    fields
                        .iter()
                        .map(|&bits| format!("{} {}", self.types[element].text, self.scalar(element, bits)))
                        .collect(),
                )
            }
            code::CONSTANT_ELEMENT | code::UNCHECKED_ELEMENT => {
                let operands: Option<Vec<String>> =
                    fields.iter().skip(2).step_by(2).map(|&id| self.typed(id)).collect();
                let base = &self.types.get(*fields.first()? as usize)?.text;
                return Some(format!("getelementptr inbounds ({base}, {})", operands?.join(", ")));
            }
            code::CONSTANT_CAST => {
                return Some(format!("bitcast ({} to {})", self.typed(*fields.get(2)?)?, self.types[ty].text));
            }
            code::UNDEF => return Some("undef".into()),
            _ => return Some("...".into()),
        };
        let (open, close) = match self.types[ty].code {
            code::TYPE_ARRAY => ("[", "]"),
            code::TYPE_VECTOR => ("<", ">"),
            _ => ("{ ", " }"),
        };
        Some(format!("{open}{}{close}", items?.join(", ")))
    }

    /// Returns the text of the module's metadata. Debug information shows only as empty nodes.
    fn read_metadata(&mut self, module: &Block) -> Option<String> {
        let (mut nodes, mut named, mut name) = (Vec::new(), Vec::new(), String::new());
        for record @ Record { code, fields } in module.records_in(block::METADATA) {
            match *code {
                code::NAME => name = escaped(fields),
                code::NAMED_NODE => named.push((std::mem::take(&mut name), fields)),
                code::KIND => _ = self.kinds.insert(*fields.first()?, escaped(&fields[1..])),
                code::TEXT => self.metadata.push(format!("!\"{}\"", escaped(fields))),
                code::VALUE => self.metadata.push(self.typed(*fields.get(1)?)?),
                _ => {
                    self.metadata.push(format!("!{}", nodes.len()));
                    nodes.push(record);
                }
            }
        }
        let list = |ids: &[u64], bias: u64| {
            let item =
                |&id: &u64| id.checked_sub(bias).map_or(Some("null"), |id| Some(self.metadata.get(id as usize)?));
            Some(ids.iter().map(item).collect::<Option<Vec<&str>>>()?.join(", "))
        };
        let mut text = String::from("\n");
        for (name, ids) in named {
            _ = writeln!(text, "!{name} = !{{{}}}", list(ids, 0)?);
        }
        text.push('\n');
        for (id, node) in nodes.into_iter().enumerate() {
            let items = if matches!(node.code, code::NODE | code::DISTINCT_NODE) {
                list(&node.fields, 1)?
            } else {
                String::new()
            };
            _ = writeln!(
                text,
                "!{id} = {}!{{{items}}}",
                if node.code == code::DISTINCT_NODE { "distinct " } else { "" }
            );
        }
        Some(text)
    }

    fn attributes(&mut self, module: &Block) -> Option<()> {
        const NAMES: [(u64, &str); 7] = [
            (2, "alwaysinline"),
            (12, "noduplicate"),
            (14, "noinline"),
            (17, "noreturn"),
            (18, "nounwind"),
            (20, "readnone"),
            (21, "readonly"),
        ];
        for (id, list) in module.records_in(block::ATTRIBUTE_LISTS).enumerate() {
            _ = write!(self.out, "attributes #{id} = {{");
            let is_listed = |it: &&Record| matches!(it.fields[..], [id, 0xffff_ffff, ..] if list.fields.contains(&id));
            for group in module.records_in(block::ATTRIBUTE_GROUPS).filter(is_listed) {
                let mut fields = group.fields[2..].iter().copied();
                while let Some(kind) = fields.next() {
                    let mut text = || escaped(&fields.by_ref().take_while(|&it| it != 0).collect::<Vec<_>>());
                    self.out += &match kind {
                        3 => format!(" \"{}\"", text()),
                        4 => format!(" \"{}\"=\"{}\"", text(), text()),
                        _ => {
                            let key = fields.by_ref().take(1 + usize::from(kind == 1)).min()?;
                            NAMES.iter().find(|name| name.0 == key).map_or(String::new(), |name| format!(" {}", name.1))
                        }
                    };
                }
            }
            self.out += " }\n";
        }
        Some(())
    }
}
