//! Wave operations from ballots and reads of other lanes.

use ir::{Hint, Inst, Op, Reduce, Scalar, Ty, Value};

use super::bits::join_words;
use crate::buffers::{Integers, from_words, to_words};
use crate::expand::Expander;

const UINT4: Ty = Ty::vector(Scalar::U32, 4);
/// A bit for each lane.
const MASK: Ty = Ty::scalar(Scalar::U64);

/// `WaveCountBits` or `WavePrefixCountBits`, as a sum of ones.
pub fn count(x: &mut Expander, inst: &Inst, args: &[Value]) -> Value {
    let (one, op) =
        (x.b.convert(args[0], Scalar::U32), if inst.op == Op::WaveCountBits { Op::WaveReduce } else { Op::WavePrefix });
    x.b.push(op, inst.ty, &[one], Reduce::Sum as u64)
}

/// The same two or `WaveMultiPrefixCountBits`, from the ballot of a wave of up to 64.
pub fn count_ballot(x: &mut Expander, inst: &Inst, args: &[Value]) -> Value {
    let ballot = x.b.push(Op::WaveBallot, UINT4, &args[..1], 0);
    let mut lanes = mask_of(x, ballot);
    if inst.op != Op::WaveCountBits {
        let earlier = earlier_lanes(x, args.get(1).copied());
        lanes = x.same(Op::And, &[lanes, earlier]);
    }
    x.emit(Op::CountBits, inst.ty, &[lanes])
}

pub fn all_equal(x: &mut Expander, inst: &Inst, args: &[Value]) -> Value {
    let first = x.same(Op::WaveReadFirst, args);
    let are_equal = x.test(Op::Eq, &[args[0], first]);
    x.b.build(inst.ty, |b, index| {
        let is_equal = b.extract(are_equal, index);
        b.push(Op::WaveAll, Ty::BOOL, &[is_equal], 0)
    })
}

/// The same operation on uints.
pub fn on_bools(x: &mut Expander, inst: &Inst, args: &[Value]) -> Value {
    let numbers = x.b.convert(args[0], Scalar::U32);
    let result = x.b.push(inst.op, x.b.ty(numbers), &[&[numbers], &args[1..]].concat(), inst.imm);
    x.b.convert(result, Scalar::Bool)
}

/// `WaveMatch` of one number at a time.
pub fn match_components(x: &mut Expander, inst: &Inst, args: &[Value]) -> Value {
    let ty = x.b.ty(args[0]);
    let numbers = if ty.component() == Scalar::Bool { x.b.convert(args[0], Scalar::U32) } else { args[0] };
    let lanes = |x: &mut Expander, index| {
        let number = x.b.extract(numbers, index);
        x.b.push(Op::WaveMatch, inst.ty, &[number], 0)
    };
    (1..ty.columns()).fold(lanes(x, 0), |others, index| {
        let own = lanes(x, index);
        x.same(Op::And, &[others, own])
    })
}

/// A quad's lane that is not a constant, as a lane of the wave.
pub fn quad_read(x: &mut Expander, _: &Inst, args: &[Value]) -> Value {
    let (own, lane) = (x.b.push(Op::WaveLaneIndex, Ty::UINT, &[], 0), x.b.convert(args[1], Scalar::U32));
    let first = x.with(Op::And, own, f64::from(!3u32));
    let lane = x.same(Op::Or, &[first, lane]);
    x.same(Op::WaveReadAt, &[args[0], lane])
}

/// `WaveMatch`, `WaveMultiPrefix` or `WaveMultiPrefixCountBits`. Each trip serves the lanes that agree with the first.
pub fn by_groups(x: &mut Expander, inst: &Inst, args: &[Value]) -> Value {
    let mut key = args[usize::from(inst.op != Op::WaveMatch)];
    if inst.op != Op::WaveMatch {
        let everyone = x.b.bool(true);
        let active = x.b.push(Op::WaveBallot, UINT4, &[everyone], 0);
        key = x.same(Op::And, &[key, active]);
    } else {
        key = matched(x, key);
    }
    let (id, mark) = (x.b.begin(Hint::None), x.b.open());
    let first = x.same(Op::WaveReadFirst, &[key]);
    let are_equal = x.test(Op::Eq, &[key, first]);
    let agrees = x.reduce(Op::And, are_equal);
    let result = match inst.op {
        Op::WaveMatch => x.b.push(Op::WaveBallot, UINT4, &[agrees], 0),
        Op::WaveMultiPrefixCountBits => {
            let counts = x.same(Op::And, &[agrees, args[0]]);
            x.emit(Op::WavePrefixCountBits, inst.ty, &[counts])
        }
        _ => {
            let neutral = crate::helper_lanes::identity(x.b, inst.ty, Reduce::from_imm(inst.imm));
            let own = x.select(agrees, args[0], neutral);
            x.b.push(Op::WavePrefix, inst.ty, &[own], inst.imm)
        }
    };
    x.b.when(agrees, |b| b.exit(id, &[result]));
    let body = x.b.close_with(mark, &[]);
    x.b.finish(Op::Loop, id, &[], &[body], &[inst.ty])[0]
}

/// Moves 64-bit numbers between lanes as their two words.
pub fn by_words(x: &mut Expander, inst: &Inst, args: &[Value]) -> Value {
    let mut words = to_words(x.b, args[0], Integers::AllWidths);
    words.iter_mut().for_each(|it| *it = x.b.push(inst.op, x.b.ty(*it), &[&[*it], &args[1..]].concat(), inst.imm));
    from_words(x.b, inst.ty.component(), &words, Value::NONE, Integers::AllWidths)
}

/// `WaveMatch`, or a reduction or a prefix of any type, in a wave of up to 64. Each trip reads one active lane.
pub fn by_lanes(x: &mut Expander, inst: &Inst, args: &[Value]) -> Value {
    let (everyone, one) = (x.b.bool(true), x.b.constant(Scalar::U64, 1));
    let ballot = x.b.push(Op::WaveBallot, UINT4, &[everyone], 0);
    let (active, is_match) = (mask_of(x, ballot), inst.op == Op::WaveMatch);
    let is_prefix = matches!(inst.op, Op::WavePrefix | Op::WaveMultiPrefix);
    let included = is_prefix.then(|| earlier_lanes(x, args.get(1).copied()));
    let own = if is_match { matched(x, args[0]) } else { args[0] };
    let (reduce, none) = (Reduce::from_imm(inst.imm), x.number(one, 0.0));
    let start = if is_match { none } else { crate::helper_lanes::identity(x.b, inst.ty, reduce) };

    let (id, total_ty) = (x.b.begin(Hint::None), x.b.ty(start));
    let [left, total] = [(0, MASK), (1, total_ty)].map(|(at, ty)| x.b.add(Op::Param, ty, &[], at));
    x.b.constructs[id].params = x.b.lists.add(&[left, total]);
    let mark = x.b.open();
    let is_done = x.test(Op::Eq, &[left, none]);
    x.b.when(is_done, |b| b.exit(id, &[total]));
    let lane = x.emit(Op::FirstBitLow, Ty::UINT, &[left]);
    let (bit, other) = (bit_of(x, lane), x.same(Op::WaveReadAt, &[own, lane]));
    let (counts, combined) = if is_match {
        let are_equal = x.test(Op::Eq, &[other, own]);
        (Some(x.reduce(Op::And, are_equal)), x.same(Op::Or, &[total, bit]))
    } else {
        let kept = included.map(|included| x.same(Op::And, &[included, bit]));
        (kept.map(|kept| x.test(Op::Ne, &[kept, none])), x.same(combining(reduce, inst.ty), &[total, other]))
    };
    let next = [x.same(Op::Xor, &[left, bit]), counts.map_or(combined, |counts| x.select(counts, combined, total))];
    let body = x.b.close_with(mark, &next);
    let total = x.b.finish(Op::Loop, id, &[active, start], &[body], &[total_ty])[0];
    if !is_match {
        return total;
    }
    let words = [total, x.with(Op::Shr, total, 32.0), none, none].map(|word| x.b.convert(word, Scalar::U32));
    x.b.construct(UINT4, &words)
}

/// What `WaveMatch` compares. As floats, a NaN would equal nothing, and the two zeros each other.
fn matched(x: &mut Expander, value: Value) -> Value {
    let scalar = x.b.ty(value).component();
    if !scalar.is_float() || scalar == Scalar::F64 {
        return value;
    }
    let single = x.b.convert(value, Scalar::F32);
    x.b.bitcast(single, Scalar::U32)
}

/// The lanes before this one, of all or of those in a ballot.
fn earlier_lanes(x: &mut Expander, among: Option<Value>) -> Value {
    let own = x.b.push(Op::WaveLaneIndex, Ty::UINT, &[], 0);
    let own = bit_of(x, own);
    let earlier = x.with(Op::Sub, own, 1.0);
    let mask = among.map(|ballot| mask_of(x, ballot));
    mask.map_or(earlier, |mask| x.same(Op::And, &[earlier, mask]))
}

fn mask_of(x: &mut Expander, ballot: Value) -> Value {
    let [low, high] = [0, 1].map(|at| x.b.extract(ballot, at));
    join_words(x, low, high)
}

fn bit_of(x: &mut Expander, lane: Value) -> Value {
    let operands = [x.b.constant(Scalar::U64, 1), x.b.convert(lane, Scalar::U64)];
    x.same(Op::Shl, &operands)
}

fn combining(reduce: Reduce, ty: Ty) -> Op {
    match (ty.component(), reduce) {
        (Scalar::Bool, Reduce::Sum | Reduce::Max) => Op::Or,
        (Scalar::Bool, Reduce::Product | Reduce::Min) => Op::And,
        _ => reduce.op(),
    }
}
