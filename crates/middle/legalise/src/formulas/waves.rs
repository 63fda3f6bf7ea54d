//! Wave operations from ballots and reads of other lanes.

use ir::{Hint, Inst, Op, Reduce, Scalar, Ty, Value};

use crate::expand::Expander;

const UINT4: Ty = Ty::vector(Scalar::U32, 4);

/// `WaveCountBits` or `WavePrefixCountBits`, as a sum of ones.
pub fn count(x: &mut Expander, inst: &Inst, args: &[Value]) -> Value {
    let (one, op) =
        (x.b.convert(args[0], Scalar::U32), if inst.op == Op::WaveCountBits { Op::WaveReduce } else { Op::WavePrefix });
    x.b.push(op, inst.ty, &[one], Reduce::Sum as u64)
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
    } else if x.b.ty(key).component().is_float() && x.b.ty(key).component().bits() == 32 {
        // A NaN would never equal the first.
        key = x.b.bitcast(key, Scalar::U32);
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
