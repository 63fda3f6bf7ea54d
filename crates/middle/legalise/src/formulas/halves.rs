//! The bits of halves, for a target that has no conversion for them.

use ir::{Inst, Op, Scalar, Value};

use crate::expand::Expander;

/// What the exponents of a float and a half differ by, in a float's place.
const REBASE: u32 = 112 << 23;
const HALF_INFINITY: u32 = 0x7c00;
/// The reciprocal of the smallest half.
const SUBNORMAL_STEPS: f64 = (1 << 24) as f64;

fn with_bits(x: &mut Expander, op: Op, value: Value, bits: u32) -> Value {
    x.with(op, value, bits.into())
}

/// `yes` where the bits are less than a bound.
fn below(x: &mut Expander, bits: Value, bound: u32, yes: Value, no: Value) -> Value {
    let bound = x.number(bits, bound.into());
    let is_below = x.test(Op::Lt, &[bits, bound]);
    x.b.select(is_below, yes, no)
}

/// `F16ToF32`.
pub fn widen(x: &mut Expander, _: &Inst, args: &[Value]) -> Value {
    let half = x.b.convert(args[0], Scalar::U32);
    let (magnitude, sign) = (with_bits(x, Op::And, half, 0x7fff), with_bits(x, Op::And, half, 0x8000));
    let (shifted, steps) = (with_bits(x, Op::Shl, magnitude, 13), x.b.convert(magnitude, Scalar::F32));
    let small = x.with(Op::Mul, steps, SUBNORMAL_STEPS.recip());
    let (small, normal) = (x.b.bitcast(small, Scalar::U32), with_bits(x, Op::Add, shifted, REBASE));
    let (finite, special) = (below(x, magnitude, 0x400, small, normal), with_bits(x, Op::Add, shifted, 2 * REBASE));
    let parts = [below(x, magnitude, HALF_INFINITY, finite, special), with_bits(x, Op::Shl, sign, 16)];
    let bits = x.same(Op::Or, &parts);
    x.b.bitcast(bits, Scalar::F32)
}

/// `F32ToF16`, towards zero.
pub fn narrow(x: &mut Expander, inst: &Inst, args: &[Value]) -> Value {
    let (bits, absolute) = (x.b.bitcast(args[0], Scalar::U32), x.same(Op::Abs, args));
    let (magnitude, steps) = (with_bits(x, Op::And, bits, u32::MAX >> 1), x.with(Op::Mul, absolute, SUBNORMAL_STEPS));
    let (small, rebased) = (x.b.convert(steps, Scalar::U32), with_bits(x, Op::Sub, magnitude, REBASE));
    let cut = with_bits(x, Op::Shr, rebased, 13);
    let normal = with_bits(x, Op::Min, cut, HALF_INFINITY - 1);
    let [infinity, nan] = [HALF_INFINITY, 0x7fff].map(|it| x.number(bits, it.into()));
    let finite = below(x, magnitude, REBASE + (1 << 23), small, normal);
    let special = below(x, magnitude, f32::INFINITY.to_bits() + 1, infinity, nan);
    let high = with_bits(x, Op::Shr, bits, 16);
    let parts = [below(x, magnitude, f32::INFINITY.to_bits(), finite, special), with_bits(x, Op::And, high, 0x8000)];
    let half = x.same(Op::Or, &parts);
    x.b.convert(half, inst.ty.component())
}
