//! Helper lanes: those that run only for their neighbours' derivatives.

use base::Span;
use ir::{Builder, Effect, Global, Module, Op, Reduce, Space, Stage, Ty, Value};

/// Before shader model 6.6 a helper lane is known by its empty coverage, which `discard` does not change.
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

/// Direct3D leaves helper lanes out of a wave's votes and sums, and other targets may let them in. They still count
/// once no other lane is active, so that a loop over the wave's lanes ends for them too.
pub fn exclude_from_waves(module: &mut Module) {
    let excludes = |entry: &ir::Entry| entry.stage == Stage::Pixel && !entry.modes.wave_ops_include_helper_lanes;
    if !module.entries.iter().any(excludes) {
        return;
    }
    crate::each_body(module, |module, body| {
        if module.any(body, &|value| counts_lanes(module[value].op)) { module.rewrite(body, exclude) } else { body }
    });
}

fn counts_lanes(op: Op) -> bool {
    let is_addressed = matches!(op, Op::WaveReadAt | Op::QuadReadAt | Op::QuadSwap | Op::QuadAny | Op::QuadAll);
    op.effect() == Effect::Convergent && !is_addressed
}

fn exclude(b: &mut Builder, value: Value) -> Option<Value> {
    let inst = Some(b[value]).filter(|inst| counts_lanes(inst.op))?;
    let is_helper = b.push(Op::IsHelperLane, Ty::BOOL, &[], 0);
    let is_real = b.same(Op::Not, &[is_helper]);
    let has_real = b.push(Op::WaveAny, Ty::BOOL, &[is_real], 0);
    let is_left_out = b.same(Op::And, &[is_helper, has_real]);
    let operand = b.args(value).first().copied().unwrap_or(Value::NONE);
    let neutral = match inst.op {
        Op::WaveIsFirstLane | Op::WaveReadFirst | Op::WaveAllEqual => {
            let (own, none) = (b.push(Op::WaveLaneIndex, Ty::UINT, &[], 0), b.uint(u32::MAX));
            let candidate = b.select(is_left_out, none, own);
            let first = b.push(Op::WaveReduce, Ty::UINT, &[candidate], Reduce::Min as u64);
            match inst.op {
                Op::WaveIsFirstLane => return Some(b.compare(Op::Eq, own, first)),
                Op::WaveReadFirst => return Some(b.same(Op::WaveReadAt, &[operand, first])),
                _ => b.same(Op::WaveReadAt, &[operand, first]),
            }
        }
        Op::WaveMatch => {
            b.adopt(value);
            let counts = b.same(Op::Not, &[is_left_out]);
            let lanes = b.push(Op::WaveBallot, inst.ty, &[counts], 0);
            return Some(b.same(Op::And, &[value, lanes]));
        }
        Op::WaveReduce | Op::WavePrefix | Op::WaveMultiPrefix => identity(b, inst.ty, Reduce::from_imm(inst.imm)),
        op => b.bool(op == Op::WaveAll),
    };
    b.lists[inst.args][0] = b.select(is_left_out, neutral, operand);
    None
}

pub fn identity(b: &mut Builder, ty: Ty, reduce: Reduce) -> Value {
    // Infinities become the ends of an integer's range.
    let number = match reduce {
        Reduce::Sum | Reduce::Or | Reduce::Xor => 0.0,
        Reduce::Product => 1.0,
        Reduce::Max if ty.component() == ir::Scalar::Bool => 0.0,
        Reduce::Max => f64::NEG_INFINITY,
        Reduce::And if ty.component().is_signed() => -1.0,
        Reduce::Min | Reduce::And => f64::INFINITY,
    };
    b.number(ty, number)
}
