//! The order of functions, and what a call of each one does.

use base::{HashMap, HashSet};
use ir::{Effect, FunctionId, Module, Op, Value};

use crate::placement::{Placement, Placements};

/// `Pure`, `Read`, or for anything more `Write`.
pub type Effects = HashMap<FunctionId, Effect>;

/// The functions that the entry points reach. An entry point comes before its patch-constant function.
pub fn callees_first(module: &Module) -> (Vec<FunctionId>, Effects) {
    let mut pending: Vec<_> = roots(module).rev().map(|function| (function, false)).collect();
    let (mut order, mut effects) = (Vec::new(), Effects::default());
    while let Some((function, has_callees)) = pending.pop() {
        if effects.contains_key(&function) {
            continue;
        }
        let body = module.functions[function].body;
        if has_callees {
            let mut most = Effect::Pure;
            module.walk(body, &mut |value| most = most.max(seen_by_caller(module, &effects, value)));
            effects.insert(function, most);
            order.push(function);
        } else {
            pending.push((function, true));
            let start = pending.len();
            module
                .walk(body, &mut |it| pending.extend((module[it].op == Op::Call).then(|| (module.callee(it), false))));
            pending[start..].reverse();
        }
    }
    (order, effects)
}

fn roots(module: &Module) -> impl DoubleEndedIterator<Item = FunctionId> {
    module.entries.iter().flat_map(|entry| [Some(entry.function), entry.patch_function]).flatten()
}

/// Drops the functions whose every call has no effect and no use.
pub fn keep_called(module: &Module, order: &mut Vec<FunctionId>, placements: &Placements) {
    let mut called: HashSet<FunctionId> = roots(module).collect();
    for function in order.iter().rev() {
        if called.contains(function) {
            let is_call = |it: Value| module[it].op == Op::Call && placements.of_value(it) != Placement::Absent;
            module.walk(module.functions[*function].body, &mut |it| {
                called.extend(is_call(it).then(|| module.callee(it)))
            });
        }
    }
    order.retain(|function| called.contains(function));
}

fn seen_by_caller(module: &Module, effects: &Effects, value: Value) -> Effect {
    let op = module[value].op;
    match op.effect() {
        _ if op == Op::Call => effects[&module.callee(value)],
        _ if op == Op::Store && module[module.root(module.args(value)[0])].op == Op::Var => Effect::Pure,
        Effect::Free | Effect::Pure | Effect::Nested | Effect::Terminator => Effect::Pure,
        Effect::Read => Effect::Read,
        Effect::Derivative | Effect::Convergent | Effect::Write | Effect::Barrier => Effect::Write,
    }
}
