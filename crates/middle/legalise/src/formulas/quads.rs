//! Derivatives from the values of a quad's lanes, in stages where the hardware finds none.

use ir::view::{self, View};
use ir::{Dim, Inst, Op, Scalar, Ty, Value};

use crate::expand::Expander;

pub fn derivative(x: &mut Expander, inst: &Inst, args: &[Value]) -> Value {
    if inst.op == Op::Fwidth {
        return super::numbers::fwidth(x, inst, args);
    }
    let step = if matches!(inst.op, Op::Ddx | Op::DdxCoarse | Op::DdxFine) { 1 } else { 2 };
    let near = if matches!(inst.op, Op::DdxFine | Op::DdyFine) {
        let (lane, other_axis) = (x.b.push(Op::WaveLaneIndex, Ty::UINT, &[], 0), x.b.uint(3 - step));
        x.b.same(Op::And, &[lane, other_axis])
    } else {
        x.b.uint(0)
    };
    let step = x.b.uint(step);
    let far = x.b.same(Op::Or, &[near, step]);
    let ends = [far, near].map(|lane| x.same(Op::QuadReadAt, &[args[0], lane]));
    x.same(Op::Sub, &ends)
}

/// A `Sample` as one with gradients.
pub fn sample(x: &mut Expander, inst: &Inst, args: &[Value]) -> Value {
    let it = view::Sample::read(args);
    let axes = x.b.object(it.texture).dim().map_or(1, Dim::axes);
    let position = x.b.swizzle(it.coordinates, &[0, 1, 2][..axes as usize]);
    let factor = it.bias.map(|bias| x.same(Op::Exp2, &[bias]));
    let [ddx, ddy] = [Op::Ddx, Op::Ddy].map(|op| {
        let gradient = x.same(op, &[position]);
        Some(factor.map_or(gradient, |factor| x.scale(gradient, factor)))
    });
    x.again(&Inst { op: Op::SampleAt, ..*inst }, &view::Sample { bias: None, ddx, ddy, ..it }.operands())
}

/// `QuadAny` or `QuadAll`.
pub fn vote(x: &mut Expander, inst: &Inst, args: &[Value]) -> Value {
    let votes = (0..2).fold(x.b.convert(args[0], Scalar::U32), |votes, direction| {
        let other = x.b.push(Op::QuadSwap, Ty::UINT, &[votes], direction);
        x.same(if inst.op == Op::QuadAny { Op::Or } else { Op::And }, &[votes, other])
    });
    x.b.convert(votes, Scalar::Bool)
}
