//! Integer arithmetic, and conversions to integers.

use ir::{Inst, Op, Scalar, Value};

use crate::expand::Expander;

pub fn sign(x: &mut Expander, _: &Inst, args: &[Value]) -> Value {
    let [low, high] = [-1.0, 1.0].map(|number| x.number(args[0], number));
    x.same(Op::Clamp, &[args[0], low, high])
}

pub fn remainder(x: &mut Expander, inst: &Inst, args: &[Value]) -> Value {
    let quotient = x.native(Op::Div, inst.ty, args);
    let multiple = x.same(Op::Mul, &[quotient, args[1]]);
    x.same(Op::Sub, &[args[0], multiple])
}

/// `Div` or `Rem`. Zero gives all bits set, and the one quotient that overflows wraps.
pub fn divide_by_any(x: &mut Expander, inst: &Inst, args: &[Value]) -> Value {
    let (ty, scalar) = (inst.ty, inst.ty.component());
    let [zero, one, all_set] = [0, 1, u64::MAX].map(|bits| x.bits(ty, bits));
    let is_zero = x.test(Op::Eq, &[args[1], zero]);
    let mut is_unsafe = is_zero;
    if scalar.is_signed() {
        let least = x.bits(ty, 1 << (scalar.bits() - 1));
        let both = [x.test(Op::Eq, &[args[0], least]), x.test(Op::Eq, &[args[1], all_set])];
        let overflows = x.same(Op::And, &both);
        is_unsafe = x.same(Op::Or, &[is_zero, overflows]);
    }
    let safe = [args[0], x.select(is_unsafe, one, args[1])];
    let is_signed_remainder = inst.op == Op::Rem && scalar.is_signed();
    let result = if is_signed_remainder { remainder(x, inst, &safe) } else { x.native(inst.op, ty, &safe) };
    x.select(is_zero, all_set, result)
}

/// A float outside the integer's range gives the nearer end, and a NaN gives zero.
pub fn saturate_float(x: &mut Expander, inst: &Inst, args: &[Value]) -> Value {
    let (ty, scalar) = (inst.ty, inst.ty.component());
    let given = x.b.convert(args[0], Scalar::F32);
    let magnitude_bits = scalar.bits() - u32::from(scalar.is_signed());
    let end = (magnitude_bits as f32).exp2();
    let low = if scalar.is_signed() { -end } else { 0.0 };
    let [low, high, end] = [low, end.next_down(), end].map(|number| x.number(given, number.into()));

    let inside = x.native(Op::Clamp, x.b.ty(given), &[given, low, high]);
    let mut result = x.native(Op::Convert, ty, &[inside]);
    // No float lies within one of the largest integer.
    if magnitude_bits > f32::MANTISSA_DIGITS {
        let (is_past, largest) = (x.test(Op::Ge, &[given, end]), x.bits(ty, u64::MAX >> (64 - magnitude_bits)));
        result = x.select(is_past, largest, result);
    }
    let bits = x.b.bitcast(given, Scalar::U32);
    let (is_nan, zero) = (super::numbers::beside_infinity(x, Op::Gt, bits), x.bits(ty, 0));
    x.select(is_nan, zero, result)
}

pub fn abs(x: &mut Expander, _: &Inst, args: &[Value]) -> Value {
    let negated = x.same(Op::Neg, args);
    x.same(Op::Max, &[args[0], negated])
}

/// `Neg` as a difference from zero.
pub fn negate(x: &mut Expander, _: &Inst, args: &[Value]) -> Value {
    let zero = x.number(args[0], 0.0);
    x.same(Op::Sub, &[zero, args[0]])
}

/// A signed `Div` or `Rem`, from the unsigned one.
pub fn divide_magnitudes(x: &mut Expander, inst: &Inst, args: &[Value]) -> Value {
    let unsigned = if inst.ty.component().bits() == 64 { Scalar::U64 } else { Scalar::U32 };
    let magnitudes = [args[0], args[1]].map(|it| {
        let magnitude = x.same(Op::Abs, &[it]);
        x.b.convert(magnitude, unsigned)
    });
    let result = x.same(inst.op, &magnitudes);
    let result = x.b.convert(result, inst.ty.component());
    let has_own_sign = inst.op == Op::Rem || x.b.is_constant(args[1]) && x.same(Op::Abs, &args[1..]) == args[1];
    let (sign, zero) = (if has_own_sign { args[0] } else { x.same(Op::Xor, args) }, x.number(result, 0.0));
    let (is_negative, negated) = (x.test(Op::Lt, &[sign, zero]), x.same(Op::Neg, &[result]));
    x.b.select(is_negative, negated, result)
}
