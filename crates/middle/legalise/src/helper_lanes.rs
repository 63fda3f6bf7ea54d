//! Before shader model 6.6 a helper lane is known by its empty coverage, which `discard` does not change.

use base::Span;
use ir::{Global, Module, Op, Space, Ty};

pub fn track_discards(module: &mut Module) {
    if !module.insts.values().any(|inst| inst.op == Op::IsHelperLane) {
        return;
    }
    let init = module.bool(false);
    let flag =
        module.globals.push(Global { init, ..Global::new("has_discarded", Ty::BOOL, Space::Private, Span::NONE) });
    let (flag, yes) = (module.global_pointer(flag), module.bool(true));
    for id in module.functions.keys() {
        module.functions[id].body = module.rewrite(module.functions[id].body, |b, value| match b[value].op {
            Op::Discard => {
                b.store(flag, yes);
                None
            }
            Op::IsHelperLane => {
                let either = [b.push(Op::IsHelperLane, Ty::BOOL, &[], 0), b.load(flag)];
                Some(b.same(Op::Or, &either))
            }
            _ => None,
        });
    }
}
