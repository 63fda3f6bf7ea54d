//! Flags the handles whose index may differ between lanes.

use base::{HashMap, HashSet};
use ir::{Effect, Flags, FunctionId, Module, Op, Region, Space, Value};

use crate::dependence::Dependence;
use crate::uniformity::Uniformity;

/// `is_any_suspect` says that a marked index became a constant, so that any choice may be among marked ones.
pub fn mark(module: &mut Module, function: FunctionId, body: Region, is_any_suspect: bool) {
    let (mut handles, mut has_calls) = (Vec::new(), module.functions[function].no_inline);
    module.walk(body, &mut |value| match (module[value].op, module.args(value)) {
        (Op::Handle, &[index]) if index.is_some() && !module.is_constant(index) => handles.push(value),
        (op, _) => has_calls |= op == Op::Call,
    });
    if module.has_non_uniform && !handles.is_empty() {
        let reached = reached_by_marks(module, function, body, &handles, has_calls);
        handles.extract_if(.., |handle| reached.contains(handle)).for_each(|it| module[it].flags |= Flags::NON_UNIFORM);
    }
    // The source has no index to mark where it chooses between resources.
    handles.retain(|&handle| is_any_suspect || module[handle].flags.contains(Flags::CHOSEN));
    if !handles.is_empty() {
        let uniformity = Uniformity::of(module, function, body);
        handles.retain(|&handle| !uniformity.is_complete || uniformity.varies(handle));
        handles.into_iter().for_each(|handle| module[handle].flags |= Flags::NON_UNIFORM);
    }
}

/// What lies between a `NonUniform` and one of the handles.
fn reached_by_marks(
    module: &Module,
    function: FunctionId,
    body: Region,
    handles: &[Value],
    has_calls: bool,
) -> HashSet<Value> {
    let (dependence, params) = (Dependence::of(module, body), &module.functions[function].params);
    let mut users: HashMap<Value, Vec<Value>> = handles.iter().map(|&handle| (handle, Vec::new())).collect();
    let (mut pending, mut marks, mut inputs) = (handles.to_vec(), Vec::new(), Vec::new());
    while let Some(value) = pending.pop() {
        let inst = &module[value];
        // A mark may lie in a function that is not inlined.
        let crosses_call =
            has_calls && (inst.op == Op::Call || inst.space == Space::Private || params.contains(&value));
        if inst.op == Op::NonUniform || crosses_call {
            marks.push(value);
        } else if passes_marks_on(module, value) {
            dependence.inputs(module, value, &mut inputs);
        }
        for input in inputs.drain(..) {
            pending.extend((!users.contains_key(&input)).then_some(input));
            users.entry(input).or_default().push(value);
        }
    }
    let mut reached = HashSet::default();
    while let Some(value) = marks.pop() {
        if reached.insert(value) {
            marks.extend(&users[&value]);
        }
    }
    reached
}

/// What is read from a resource, or agreed by the wave, is a new number that the source must mark itself.
fn passes_marks_on(module: &Module, value: Value) -> bool {
    match module[value].op {
        Op::Load => matches!(module[module.args(value)[0]].space, Space::Function | Space::Private | Space::Constant),
        Op::Var | Op::Store => true,
        op => matches!(op.effect(), Effect::Free | Effect::Pure | Effect::Nested),
    }
}
