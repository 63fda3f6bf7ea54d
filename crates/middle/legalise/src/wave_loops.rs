//! Keeps inside a loop what its lanes do just before they leave it.
//!
//! In a graph, a block that always leaves a loop is outside it, so its lanes may wait there for those of later trips.
//! Then a wave operation sees too many lanes, and an index that the wave agreed on differs between them.

use base::HashSet;
use ir::{ConstructId, Effect, Flags, Module, Op, Region, Ty, Value, Values};

/// The regions that do some work and then leave a loop with wave operations.
fn leaving_regions(module: &Module, body: Region) -> Vec<Region> {
    let mut found = Vec::new();
    if module.any(body, &|value| module[value].op.effect() == Effect::Convergent) {
        find(module, body, &mut Vec::new(), false, &mut found);
    }
    found
}

/// `open` holds the constructs around a region, and whether each is a loop with wave operations.
fn find(
    module: &Module,
    region: Region,
    open: &mut Vec<(ConstructId, bool)>,
    follows_work: bool,
    found: &mut Vec<Region>,
) {
    let Some((&last, rest)) = module.lists[region].split_last() else { return };
    let is_free = |&it: &Value| matches!(module[it].op, Op::Construct | Op::Extract | Op::Shuffle | Op::DebugValue);
    for &value in rest.iter().filter(|&&it| !module.regions(it).is_empty()) {
        let is_convergent = |it: Value| module[it].op.effect() == Effect::Convergent;
        let is_wave_loop = module[value].op == Op::Loop && module.any(module.regions(value)[0], &is_convergent);
        let is_last = module[last].op == Op::Unreachable && rest.last() == Some(&value);
        open.push((module[value].construct(), is_wave_loop));
        module.regions(value).iter().for_each(|&inner| find(module, inner, open, is_last, found));
        open.pop();
    }
    if module[last].op == Op::Exit && (follows_work || !rest.iter().all(is_free)) {
        // An exit at the top of a loop's body ends its only trip.
        let around = &open[..open.len() - 1];
        let mut crossed = around.iter().skip_while(|it| it.0 != module[last].construct());
        found.extend(crossed.any(|it| it.1).then_some(region));
    }
}

/// Makes each such exit depend on a condition that drivers cannot see through, as DXC does.
pub fn guard_exits(module: &mut Module, body: Region) -> Region {
    let last = |region: &Region| module.lists[*region][region.len() - 1];
    let exits: HashSet<Value> = leaving_regions(module, body).iter().map(last).collect();
    if exits.is_empty() {
        return body;
    }
    guard(&mut ir::Builder::new(module), body, None, &exits).0
}

/// `yields` are what the region's `Yield` gives values to. Also returns whether it has gained one.
fn guard(b: &mut ir::Builder, region: Region, yields: Option<Region>, exits: &HashSet<Value>) -> (Region, bool) {
    let (mark, mut can_go_on) = (b.open(), false);
    let mut has_gained = false;
    for cursor in region.indices() {
        let value = b.lists.at(cursor);
        let inst = b[value];
        if exits.contains(&value) {
            b.stand_for(value);
            let truth = b.push(Op::OpaqueTrue, Ty::BOOL, &[], 0);
            b.when(truth, |b| b.adopt(value));
        } else if inst.op != Op::Unreachable || !can_go_on || yields.is_none() {
            can_go_on = false;
            for at in 0..b.regions(value).len() {
                let construct = &b.constructs[inst.construct()];
                let receivers = if inst.op == Op::Loop { construct.params } else { construct.results };
                let (inner, gained) = guard(b, construct.regions[at], Some(receivers), exits);
                b.constructs[inst.construct()].regions[at] = inner;
                can_go_on |= gained && inst.op != Op::Loop;
            }
            b.adopt(value);
            continue;
        }
        let receivers = yields.unwrap_or_default().indices();
        let unused: Values = receivers.map(|cursor| b.module.undef(b.module.ty(b.module.lists.at(cursor)))).collect();
        b.push(Op::Yield, Ty::VOID, &unused, 0);
        has_gained = true;
    }
    (b.close(mark), has_gained)
}

/// Reads a resource's index from the wave again where it is used. Mesa otherwise moves that use past the loop.
pub fn pin_indices(module: &mut Module, body: Region) -> Region {
    let mut handles = HashSet::default();
    for region in leaving_regions(module, body) {
        module.walk(region, &mut |value| handles.extend((module[value].op == Op::Handle).then_some(value)));
    }
    if handles.is_empty() {
        return body;
    }
    let mut from_wave = HashSet::default();
    module.rewrite(body, |b, value| {
        let inst = b[value];
        if inst.op.effect() == Effect::Convergent || b.args(value).iter().any(|arg| from_wave.contains(arg)) {
            from_wave.insert(value);
            if handles.contains(&value) && !inst.flags.contains(Flags::NON_UNIFORM) {
                let index = b.same(Op::WaveReadFirst, &[b.args(value)[0]]);
                b.lists[inst.args][0] = index;
            }
        }
        None
    })
}
