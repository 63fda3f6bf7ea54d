//! Keeps a discarded lane from writing memory, and tells it that it is a helper. Some of Apple's GPUs do neither.

use base::{HashSet, Span};
use ir::{Builder, Global, Module, Op, Space, Ty, Value};

/// `ends_lane` says that the target stops a lane at once. Where a quad still needs the lane, it then stops at the end.
pub fn guard(module: &mut Module, ends_lane: bool) {
    let late = module.after(&|value| module[value].op == Op::Discard);
    let is_deferred = ends_lane && late.iter().any(|&value| module[value].op.needs_quad());
    let is_affected = |&value: &Value| module.is_seen_outside(value) || module[value].op == Op::IsHelperLane;
    if is_deferred || late.iter().any(is_affected) {
        track(module, &late, is_deferred);
    }
}

/// For a target whose `discard` does stop the lane: puts it off to the end, if a quad still needs the lane.
pub fn defer(module: &mut Module) {
    let late = module.after(&|value| module[value].op == Op::Discard);
    if late.iter().any(|&value| module[value].op.needs_quad()) {
        track(module, &late, true);
    }
}

fn track(module: &mut Module, late: &HashSet<Value>, is_deferred: bool) {
    let (init, yes) = (module.bool(false), module.bool(true));
    let flag = Global { init, is_used: true, ..Global::new("has_discarded", Ty::BOOL, Space::Private, Span::NONE) };
    let flag = module.globals.push(flag);
    let flag = module.global_pointer(flag);

    for id in module.functions.keys() {
        let is_entry = module.entries.iter().any(|entry| entry.function == id);
        module.functions[id].body = module.rewrite(module.functions[id].body, |b, value| match b[value].op {
            Op::Discard => {
                b.store(flag, yes);
                is_deferred.then_some(Value::NONE)
            }
            Op::Return if is_entry && is_deferred => {
                let has_discarded = b.load(flag);
                b.when(has_discarded, |b| _ = b.push(Op::Discard, Ty::VOID, &[], 0));
                None
            }
            _ if !late.contains(&value) => None,
            Op::IsHelperLane => {
                let either = [b.push(Op::IsHelperLane, Ty::BOOL, &[], 0), b.load(flag)];
                Some(b.same(Op::Or, &either))
            }
            _ => b.is_seen_outside(value).then(|| {
                let has_discarded = b.load(flag);
                let is_alive = b.same(Op::Not, &[has_discarded]);
                only_if(b, is_alive, value)
            }),
        });
    }
}

/// Runs an instruction under a condition. Its value is zero otherwise.
pub fn only_if(b: &mut Builder, condition: Value, value: Value) -> Value {
    let ty = b.ty(value);
    let arm = |b: &mut Builder, holds: bool| {
        if holds {
            b.adopt(value);
        }
        (ty != Ty::VOID).then(|| if holds { value } else { b.zero(ty) })
    };
    b.branch(condition, arm).unwrap_or(Value::NONE)
}
