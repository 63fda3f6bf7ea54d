//! The names that the source gave to values, which the optimiser drops.

use base::{HashMap, Span};
use ir::{GlobalId, Module, Op, Space, Ty, Value};

/// By the place and type of the expression that was assigned.
#[derive(Default)]
pub struct Hints(HashMap<(Span, Ty), Hint>);

struct Hint {
    name: String,
    /// Whether it was assigned to a whole variable, and not to a member of one.
    is_variable: bool,
}

impl Hints {
    /// Takes a module as it was lowered.
    pub fn of(module: &Module) -> Hints {
        let (mut hints, mut results) = (HashMap::default(), HashMap::default());
        for (value, inst) in module.insts.iter() {
            if inst.op == Op::If {
                results.extend(
                    module.lists[module.constructs[inst.construct()].results].iter().map(|&it| (it, inst.span)),
                );
            }
            let (Op::Store, &[to, from]) = (inst.op, module.args(value)) else { continue };
            let span = results.get(&from).copied().unwrap_or(module[from].span);
            let is_copy = module[from].op == Op::Load
                && matches!(module[module.args(from)[0]].space, Space::Function | Space::Private | Space::Input);
            if let Some(name) =
                place_name(module, to).filter(|_| !is_copy && !span.is_none() && module[to].space != Space::WriteBuffer)
            {
                let is_variable = module[to].op == Op::Var;
                hints.entry((span, module.ty(from))).or_insert_with(|| Hint { name: name.to_owned(), is_variable });
            }
        }
        Hints(hints)
    }

    /// Whether the source has a variable for a value.
    pub(crate) fn has_variable(&self, module: &Module, value: Value) -> bool {
        self.0.get(&(module[value].span, module.ty(value))).is_some_and(|hint| hint.is_variable)
    }

    pub(crate) fn name(&self, module: &Module, value: Value) -> Option<&str> {
        self.0.get(&(module[value].span, module.ty(value))).map(|hint| hint.name.as_str())
    }
}

/// The last name on the way to a place.
pub fn place_name(module: &Module, pointer: Value) -> Option<&str> {
    let (inst, args) = (&module[pointer], module.args(pointer));
    let name = match inst.op {
        Op::Var => &module.names[inst.imm as usize],
        Op::Global => module.globals[GlobalId(inst.imm as u32)].name.rsplit('.').next()?,
        Op::Handle => &module.resources[module.resource_of(pointer)?].name,
        Op::Field => &module.types.as_struct(module.ty(args[0]).pointee())?.fields[inst.imm as usize].name,
        Op::Element | Op::Contents | Op::RawAddress | Op::TexelAddress => return place_name(module, args[0]),
        _ => return None,
    };
    Some(name).filter(|name| !name.is_empty())
}
