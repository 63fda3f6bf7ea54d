//! Flags the arithmetic that `precise` values are computed from, and that decides which value they take.

use base::{HashMap, HashSet};
use ir::{Flags, Module, Op, Region, Value};

use crate::dead;
use crate::dependence::Dependence;
use crate::edges::Aliases;

pub fn spread(module: &mut Module, body: &mut Region, is_all: bool) {
    let (mut pending, mut aliases, mut first) = (Vec::new(), Aliases::default(), Value(u32::MAX));

    module.walk(*body, &mut |value| {
        first = module.regions(value).iter().fold(first.min(value), |first, _| {
            let params = &module.lists[module.constructs[module[value].construct()].params];
            params.iter().fold(first, |first, &param| first.min(param))
        });
        pending.extend((is_all || module[value].op == Op::Precise).then_some(value));
        match (module[value].op, module.args(value)) {
            (Op::Precise, &[copied]) => aliases.add(value, copied),
            (Op::Store, &[pointer, _]) => {
                let root = module.root(pointer);
                let global = module.global_at(root).map(|id| &module.globals[id]);
                pending.extend(global.and_then(|it| it.io.as_ref()).is_some_and(|it| it.is_precise).then_some(value));
            }
            _ => {}
        }
    });
    let (dependence, mut seen) = (Dependence::of(module, *body), HashSet::default());
    while let Some(value) = pending.pop() {
        if !seen.insert(value) {
            continue;
        }
        let op = module[value].op;
        dependence.inputs(module, value, &mut pending);
        let is_float = |&it: &Value| module.ty(it).is_numeric() && module.ty(it).component().is_float();
        let computes = op.is_componentwise() && !matches!(op, Op::Select | Op::Bitcast) || is_vector_arithmetic(op);
        if computes && (is_float(&value) || module.args(value).iter().any(is_float)) {
            module[value].flags |= Flags::PRECISE;
        }
    }
    *body = dead::remove(module, *body, first, &aliases, &HashMap::default());
}

fn is_vector_arithmetic(op: Op) -> bool {
    use Op::*;
    matches!(op, Dot | Cross | Length | Distance | Normalize | Reflect | Refract | MatMul | Determinant | Dot2Add)
}
