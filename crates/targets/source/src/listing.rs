//! The opening comment, which tells an application what to bind.

use ir::{Binding, Element, Module, Origin};

/// `kind(slot) name: what it stands for`
pub fn binding_line(module: &Module, binding: &Binding) -> String {
    let slot = binding.slot.map_or(String::new(), |index| match binding.group {
        Some(group) => format!("({group}, {index})"),
        None => format!("({index})"),
    });
    let describe = |element| describe(module, element, &binding.name);
    let counter = if binding.is_counter { "counter of " } else { "" };
    let sampler = binding.sampler.map(|sampler| format!("; with {}", describe(sampler))).unwrap_or_default();
    format!("// {}{slot} {}: {counter}{}{sampler}\n", binding.kind, binding.name, describe(binding.resource))
}

/// The register, and the source's name unless the variable's own shows it.
fn describe(module: &Module, (id, index): Element, variable: &str) -> String {
    let resource = &module.resources[id];
    let space = resource.space.filter(|&space| space > 0).map(|space| format!(", space{space}")).unwrap_or_default();
    let register = resource.register.map(|(class, index)| format!("register({}{index}{space})", class as char));
    let is_plain = register.is_some() && index.is_none() && variable.contains(&resource.name);
    let name = as_comment(&resource.name) + &index.map(|index| format!("[{index}]")).unwrap_or_default();
    let pushed = (resource.origin == Origin::PushConstant).then(|| "push constants".into());
    [(!is_plain).then_some(name), register, pushed].into_iter().flatten().collect::<Vec<_>>().join(", ")
}

/// Text that can neither end a line comment nor continue it.
pub fn as_comment(text: &str) -> String {
    text.replace(|letter: char| !letter.is_ascii_graphic() || letter == '\\', "_")
}

/// A file's name as a directive has it.
pub fn quoted(name: &str) -> String {
    let escaped = |byte: u8| match byte {
        // Two question marks could start a trigraph.
        b' '..=b'~' if !b"\"\\?".contains(&byte) => char::from(byte).to_string(),
        _ => format!("\\{byte:03o}"),
    };
    format!("\"{}\"", name.bytes().map(escaped).collect::<String>())
}
