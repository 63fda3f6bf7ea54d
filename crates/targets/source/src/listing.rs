//! The opening comment, which tells an application what to bind.

use ir::{Binding, Element, Module, Origin};

/// `kind(slot) name: what it stands for`
pub fn binding_line(module: &Module, binding: &Binding) -> String {
    let slot = binding.slot.map_or(String::new(), |index| match binding.group {
        Some(group) => format!("({group}, {index})"),
        None => format!("({index})"),
    });
    let counter = if binding.is_counter { "counter of " } else { "" };
    let sampler = binding.sampler.map(|sampler| format!("; with {}", describe(module, sampler))).unwrap_or_default();
    format!("// {}{slot} {}: {counter}{}{sampler}\n", binding.kind, binding.name, describe(module, binding.resource))
}

fn describe(module: &Module, (id, index): Element) -> String {
    let resource = &module.resources[id];
    let mut text = as_comment(&resource.name);
    text.extend(index.map(|index| format!("[{index}]")));
    text.extend(
        resource.register.map(|(class, index)| {
            format!(", register({}{index}, space{})", class as char, resource.space.unwrap_or(0))
        }),
    );
    text.extend((resource.origin == Origin::PushConstant).then_some(", push constants"));
    text
}

/// Text that can neither end a line comment nor continue it.
pub fn as_comment(text: &str) -> String {
    text.replace(|letter: char| !letter.is_ascii_graphic() || letter == '\\', "_")
}
