//! What a target that is text does before the optimiser.

use base::HashSet;
use ir::{FunctionId, Module, Op, Value};

use crate::Hints;

/// Marks the functions that can stay functions, and notes the names that the optimiser is about to drop. A function
/// that reaches an instruction which `needs_entry` is inlined.
pub fn prepare(module: &mut Module, needs_entry: Option<fn(&Module, Value) -> bool>) -> Hints {
    let mut merged: HashSet<FunctionId> = HashSet::default();
    while let Some(needs_entry) = needs_entry {
        let reaches =
            |it: Value| needs_entry(module, it) || module[it].op == Op::Call && merged.contains(&module.callee(it));
        let found: Vec<FunctionId> = module
            .functions
            .iter()
            .filter(|(id, it)| !merged.contains(id) && module.any(it.body, &reaches))
            .map(|it| it.0)
            .collect();
        if found.is_empty() {
            break;
        }
        merged.extend(found);
    }
    for entry in &module.entries {
        for wrapper in entry.patch_function.into_iter().chain([entry.function]) {
            merged.insert(wrapper);
            module.walk(module.functions[wrapper].body, &mut |value| {
                merged.extend((module[value].op == Op::Call).then(|| module.callee(value)));
            });
        }
    }
    module.functions.iter_mut().for_each(|(id, function)| function.no_inline = !merged.contains(&id));
    Hints::of(module)
}
