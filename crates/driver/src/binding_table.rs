//! DXC's binding tables, which give registers to the resources that name none.

use std::collections::BTreeMap;

use base::{Result, Source, Span, bail, error};
use syntax::Preprocessor;

use crate::Job;
use crate::direct3d::read;
use crate::files::Loader;

/// For a resource's name and the letter of its class, its register and space.
#[derive(Debug, Default)]
pub(crate) struct BindingTable(BTreeMap<(String, u8), (u32, u32)>);

const COLUMNS: [&str; 3] = ["ResourceName", "Binding", "Space"];

impl Job<'_> {
    pub(crate) fn read_binding_table(&mut self, preprocessor: &mut Preprocessor, loader: &mut Loader) -> Result<()> {
        let direct3d = &self.options.direct3d;
        let (name, text) = match (&direct3d.binding_table_file, &direct3d.binding_table_macro) {
            (Some(path), _) => (path, Source::decode(&read(loader, path)?).text().to_owned()),
            (None, Some(name)) => match self.macro_text(name, preprocessor, loader) {
                Some(source) => (name, source.text),
                None => bail!(CommandLine, Span::NONE, "the binding table's macro, '{name}', is not defined"),
            },
            (None, None) => return Ok(()),
        };
        let table = BindingTable::parse(&text);
        self.binding_table =
            table.map_err(|why| error!(Register, Span::NONE, "in the binding table '{name}': {why}"))?;
        Ok(())
    }
}

impl BindingTable {
    /// Values with commas between them, under a row of headings. A row ends with its line or with `;`.
    fn parse(text: &str) -> std::result::Result<Self, String> {
        let lines = text.split([';', '\n', '\r']).map(str::trim).filter(|line| !line.is_empty());
        let text = Vec::from_iter(lines).join("\n");
        let mut reader = csv::ReaderBuilder::new().has_headers(false).flexible(true).from_reader(text.as_bytes());
        let cells =
            |row: csv::StringRecord| Vec::from_iter(row.iter().map(|it| it.trim().trim_matches('"').to_owned()));
        let mut rows = reader.records().flatten().map(cells);
        let headings = rows.next().unwrap_or_default();
        let [Some(name), Some(binding), Some(space)] =
            COLUMNS.map(|column| headings.iter().position(|it| it.eq_ignore_ascii_case(column)))
        else {
            return Err(format!("its first row must name the columns {}", COLUMNS.join(", ")));
        };
        let entry = |row: Vec<String>| {
            let wrong = |why: &str| format!("the row '{}' {why}", row.join(","));
            let (Some(name), Some(binding), Some(space)) = (row.get(name), row.get(binding), row.get(space)) else {
                return Err(wrong("has too few cells"));
            };
            let register = binding.strip_prefix(['b', 's', 't', 'u']).and_then(number);
            let register = register.ok_or_else(|| wrong("needs a binding such as t3"))?;
            let space = number(space).ok_or_else(|| wrong("needs a number for its space"))?;
            Ok(((name.clone(), binding.as_bytes()[0]), (register, space)))
        };
        rows.map(entry).collect::<std::result::Result<_, _>>().map(Self)
    }

    pub fn apply(&self, module: &mut ir::Module) {
        for id in module.resources.keys().filter(|_| !self.0.is_empty()) {
            let (object, resource) =
                (module.types.as_object(module.types.innermost(module.resources[id].ty).0), &mut module.resources[id]);
            let class =
                object.map_or(0, |it| if matches!(it.kind, ir::ObjectKind::Feedback(_)) { b'u' } else { it.class() });
            if let (None, Some(&(register, space))) = (resource.register, self.0.get(&(resource.name.clone(), class))) {
                (resource.register, resource.space) = (Some((class, register)), Some(space));
            }
        }
    }
}

/// In C's notations.
fn number(text: &str) -> Option<u32> {
    let radixes = [("0x", 16), ("0X", 16), ("0b", 2), ("0", 8)];
    let prefixed = radixes
        .into_iter()
        .find_map(|(prefix, radix)| Some((text.strip_prefix(prefix).filter(|it| !it.is_empty())?, radix)));
    let (digits, radix) = prefixed.unwrap_or((text, 10));
    u32::from_str_radix(digits, radix).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_table_is_read_as_spreadsheets_and_macros_write_it() {
        let plain = BindingTable::parse("ResourceName,Binding,Space\nalbedo,t16,2\nalbedo,s0,8\n").unwrap().0;
        assert_eq!(Vec::from_iter(plain.values()), [&(0, 8), &(16, 2)]);
        for text in [
            "\r\n\"Space\",Note,\"binding\",resourcename\r\n2,\"a, b\",t0x10,\"albedo\"\r\n\r\n010,,s0,albedo",
            "ResourceName, Binding, Space; albedo, \"t16\", 2,; albedo, s0, 8;",
        ] {
            assert_eq!(BindingTable::parse(text).unwrap().0, plain);
        }
    }

    #[test]
    fn a_wrong_row_is_quoted() {
        let problem = |row: &str| BindingTable::parse(&format!("ResourceName,Binding,Space;{row}")).unwrap_err();
        assert_eq!(problem("a,x3,0"), "the row 'a,x3,0' needs a binding such as t3");
        assert_eq!(problem("a,t3,4294967296"), "the row 'a,t3,4294967296' needs a number for its space");
        assert_eq!(problem("a,t3"), "the row 'a,t3' has too few cells");
    }
}
