//! Clauses to text that parses back to the same bytes.

use crate::grammar::{Field, Kind, ROOT_FLAGS, Syntax};
use crate::{Clause, RootSignature};

impl RootSignature {
    /// The items of its text. Joined by commas, they are the whole.
    pub fn items(&self) -> Vec<String> {
        let flags = (self.flags != 0).then(|| format!("RootFlags({})", value(Syntax::Flags(ROOT_FLAGS), self.flags)));
        flags.into_iter().chain(self.parameters.iter().chain(&self.samplers).map(clause)).collect()
    }

    /// A `#define` of that name, for `-T rootsig_1_x` or `[RootSignature(…)]`.
    pub fn to_define(&self, name: &str) -> String {
        format!("#define {name} \\\n    \"{}\"\n", self.items().join(", \" \\\n    \""))
    }
}

fn clause(it: &Clause) -> String {
    let mut parts: Vec<String> = it.ranges.iter().map(clause).collect();
    if it.kind != Kind::Table {
        parts.push(format!("{}{}", it.kind.class().letter(), it.get(Field::Register)));
    }
    for &field in it.kind.fields().iter().filter(|&&field| field != Field::Register) {
        let info = field.info();
        if it.get(field) != info.default || field == Field::Words || parts.is_empty() {
            parts.push(format!("{} = {}", info.name, value(info.syntax, it.get(field))));
        }
    }
    format!("{}({})", it.kind.name(), parts.join(", "))
}

fn value(syntax: Syntax, bits: u32) -> String {
    let applies = |value: u32| if let Syntax::Flags(_) = syntax { bits & value != 0 } else { bits == value };
    let names: Vec<String> = syntax.names().filter(|it| applies(it.2)).map(|it| [it.0, it.1].concat()).collect();
    match syntax {
        Syntax::Float => format!("{:?}", f32::from_bits(bits)),
        _ if names.is_empty() => bits.to_string(),
        _ => names.join(" | "),
    }
}
