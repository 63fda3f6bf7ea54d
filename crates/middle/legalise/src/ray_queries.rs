//! Where a ray query is a variable that cannot be copied, a choice between queries becomes one between their numbers.

use base::HashMap;
use ir::{Builder, Hint, Module, ObjectKind, Op, Region, Ty, Value, Values};

pub fn number(module: &mut Module, body: Region) -> Region {
    if !module.holds(body, Op::RayQuery) {
        return body;
    }
    let (mut queries, mut choices) = (Vec::new(), HashMap::default());
    module.walk(body, &mut |value| {
        queries.extend((module[value].op == Op::RayQuery).then_some(value));
        let construct = (!module.regions(value).is_empty()).then(|| &module.constructs[module[value].construct()]);
        let made = construct.into_iter().flat_map(|it| module.lists[it.params].iter().chain(&module.lists[it.results]));
        let made = made.copied().chain((module[value].op == Op::Select).then_some(value));
        choices.extend(made.filter(|&it| is_query(module, it)).map(|it| (it, module.ty(it))));
    });
    if choices.is_empty() {
        return body;
    }
    choices.keys().for_each(|&choice| module[choice].ty = Ty::UINT);
    let mut is_first = true;
    module.rewrite(body, |b, value| {
        // Any use may now reach any query.
        if std::mem::take(&mut is_first) {
            queries.iter().for_each(|&query| b.adopt(query));
        }
        let inst = b[value];
        match inst.op {
            Op::RayQuery => Some(value),
            Op::Yield | Op::Exit | Op::Loop | Op::Select => {
                for at in 0..inst.args.len() {
                    let arg = b.args(value)[at];
                    if is_query(b, arg) {
                        b.lists[inst.args][at] = b.uint(queries.iter().position(|&it| it == arg).unwrap_or(0) as u32);
                    }
                }
                None
            }
            _ => {
                let ty = *choices.get(b.args(value).first()?)?;
                let candidates: Vec<_> = (0..).zip(queries.iter().copied()).filter(|it| b.ty(it.1) == ty).collect();
                Some(switch(b, value, &candidates))
            }
        }
    })
}

fn is_query(module: &Module, value: Value) -> bool {
    module
        .types
        .as_object(module.ty(value))
        .is_some_and(|it| matches!(it.kind, ObjectKind::RayQuery | ObjectKind::HitObject))
}

/// Does an operation on the query whose number is its first operand.
fn switch(b: &mut Builder, operation: Value, queries: &[(u64, Value)]) -> Value {
    let (inst, mut args, id) = (b[operation], Values::from_slice(b.args(operation)), b.begin(Hint::None));
    if queries.is_empty() {
        return b.zero(inst.ty);
    }
    let (selector, count) = (args[0], usize::from(inst.ty != Ty::VOID));
    let arm = |&(_, query): &(u64, Value)| {
        args[0] = query;
        let mark = b.open();
        let result = b.push(inst.op, inst.ty, &args, inst.imm);
        b.close_with(mark, &[result][..count])
    };
    let arms: Vec<Region> = queries.iter().map(arm).collect();
    b.constructs[id].cases = queries.iter().map(|it| it.0).zip(0..).take(queries.len() - 1).collect();
    b.finish(Op::Switch, id, &[selector], &arms, &[inst.ty][..count]).first().copied().unwrap_or(Value::NONE)
}
