//! A `switch` as a row of branches that each leave a scope, for a language without one.

use ir::{Builder, Module, Op, Region, Value};

pub fn to_branches(module: &mut Module, body: Region) -> Region {
    let mut switches = Vec::new();
    module.walk(body, &mut |value| switches.extend((module[value].op == Op::Switch).then_some(value)));
    let b = &mut Builder::new(module);
    switches.into_iter().for_each(|switch| make_scope(b, switch));
    body
}

fn make_scope(b: &mut Builder, switch: Value) {
    let (id, selector, mark) = (b[switch].construct(), b.args(switch)[0], b.open());
    let (cases, regions) = (std::mem::take(&mut b.constructs[id].cases), b.constructs[id].regions.clone());
    let Some((default, arms)) = regions.split_last() else { return };
    b.stand_for(switch);
    for (index, &arm) in (0..).zip(arms) {
        let mut condition = None;
        for case in cases.iter().filter(|case| case.1 == index) {
            let label = b.module.constant(b.module.ty(selector).component(), case.0);
            let is_it = b.compare(Op::Eq, selector, label);
            condition = Some(condition.map_or(is_it, |earlier| b.same(Op::Or, &[earlier, is_it])));
        }
        if let Some(end) = b.final_yield(arm) {
            (b[end].op, b[end].imm) = (Op::Exit, id.0.into());
        }
        if let Some(condition) = condition {
            b.when(condition, |b| arm.indices().for_each(|cursor| b.adopt(b.lists.at(cursor))));
        }
    }
    default.indices().for_each(|cursor| b.adopt(b.lists.at(cursor)));
    b.constructs[id].regions = [b.close(mark)].into_iter().collect();
    (b[switch].op, b[switch].args) = (Op::Scope, Region::EMPTY);
}
