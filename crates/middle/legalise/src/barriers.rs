//! Shows WGSL that every thread reaches each barrier.
//!
//! Its analysis takes all that is read from writable memory to differ between threads. A condition that differs only
//! in that way is therefore passed through group-shared memory, and read by a load that WGSL knows to be uniform.

use base::{HashSet, Result, Span, bail};
use ir::{Builder, ConstructId, Fence, Global, Module, Op, Point, Region, Space, Stage, StageVariable, Value};
use opt::{Doubts, Uniformity};

/// Takes a module whose barriers are all in the entry point.
pub fn agree_on_conditions(module: &mut Module) -> Result<()> {
    let Some(entry) = module.entries.first().filter(|entry| entry.stage == Stage::Compute) else { return Ok(()) };
    let (function, is_alone) =
        (entry.function, entry.modes.threads == [1; 3] && entry.modes.thread_constants == [None; 3]);
    let (body, mut deciding) = (module.functions[function].body, Vec::new());
    if is_alone {
        // One thread waits for nobody, and sees all its own writes.
        module.functions[function].body =
            module.rewrite(body, |b, value| (b[value].op == Op::Barrier).then_some(Value::NONE));
        return Ok(());
    }
    find_deciding(module, body, &HashSet::default(), &mut deciding);
    if deciding.is_empty() {
        return Ok(());
    }
    let [surely, possibly] =
        [Doubts::Ids, Doubts::Memory].map(|doubts| Uniformity::judge(module, function, body, doubts));
    if let Some(&branch) = deciding.iter().find(|&&branch| surely.varies(module.args(branch)[0])) {
        bail!(
            Wgsl,
            module[branch].span,
            "WGSL needs every thread of a group to reach a barrier, but some may pass it by here"
        );
    }
    let doubted: HashSet<Value> =
        deciding.into_iter().filter(|&branch| possibly.varies(module.args(branch)[0])).collect();
    module.functions[function].body = module.rewrite(body, |b, value| {
        if doubted.contains(&value) {
            let operands = b[value].args;
            b.lists[operands][0] = broadcast(b, b.args(value)[0]);
        }
        None
    });
    Ok(())
}

fn waits(module: &Module, value: Value) -> bool {
    let is_barrier = |it: Value| module[it].op == Op::Barrier && module[it].imm & Fence::GROUP_SYNC.bits() != 0;
    is_barrier(value) || module.regions(value).iter().any(|&region| module.any(region, &is_barrier))
}

/// Finds the branches that decide whether a barrier runs. `skipping` are the constructs whose exits pass one by.
fn find_deciding(module: &Module, region: Region, skipping: &HashSet<ConstructId>, found: &mut Vec<Value>) {
    let values = &module.lists[region];
    let last_wait = values.iter().rposition(|&value| waits(module, value));
    for (at, &value) in values.iter().enumerate().filter(|(_, value)| !module.regions(**value).is_empty()) {
        let mut own = HashSet::default();
        module.regions(value).iter().for_each(|&inner| {
            module.walk(inner, &mut |it| own.extend((!module.regions(it).is_empty()).then(|| module[it].construct())))
        });
        own.insert(module[value].construct());
        let mut skipping = skipping.clone();
        let (has_wait, is_before_wait) = (waits(module, value), last_wait.is_some_and(|last| at < last));
        for &inner in module.regions(value).iter().filter(|_| is_before_wait) {
            module.walk(inner, &mut |it| {
                skipping
                    .extend((module[it].op == Op::Exit).then(|| module[it].construct()).filter(|id| !own.contains(id)));
            });
        }
        let skips = |it: Value| module[it].op == Op::Exit && skipping.contains(&module[it].construct());
        if !has_wait && !module.regions(value).iter().any(|&inner| module.any(inner, &skips)) {
            continue;
        }
        match module[value].op {
            Op::If | Op::Switch => found.push(value),
            // Leaving it passes by what its later trips would do.
            Op::Loop => _ = skipping.insert(module[value].construct()),
            _ => {}
        }
        module.regions(value).iter().for_each(|&inner| find_deciding(module, inner, &skipping, found));
    }
}

/// The first thread's value. A `Load` whose `imm` is 1 waits before and after it reads.
fn broadcast(b: &mut Builder, value: Value) -> Value {
    let ty = b.ty(value);
    let shared = b.globals.push(Global { is_used: true, ..Global::new("agreed", ty, Space::Workgroup, Span::NONE) });
    let (shared, thread, zero) = (b.global_pointer(shared), group_index(b), b.uint(0));
    let is_first = b.compare(Op::Eq, thread, zero);
    b.when(is_first, |b| b.store(shared, value));
    b.push(Op::Load, ty, &[shared], 1)
}

fn group_index(b: &mut Builder) -> Value {
    let io = Some(Box::new(StageVariable::new("SV_GroupIndex", 0, Point::ComputeIn)));
    let id = b.globals.push(Global {
        io,
        is_used: true,
        ..Global::new("thread_index", ir::Ty::UINT, Space::Input, Span::NONE)
    });
    b.entries[0].interface.push(id);
    let pointer = b.global_pointer(id);
    b.load(pointer)
}
