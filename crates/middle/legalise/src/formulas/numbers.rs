//! Componentwise arithmetic.

use ir::{Flags, Inst, Op, Scalar, Value};

use crate::expand::Expander;

pub fn multiply_add(x: &mut Expander, _: &Inst, args: &[Value]) -> Value {
    let product = x.same(Op::Mul, &args[..2]);
    x.same(Op::Add, &[product, args[2]])
}

pub fn dot2_add(x: &mut Expander, _: &Inst, args: &[Value]) -> Value {
    let [a, b] = [args[0], args[1]].map(|halves| x.b.convert(halves, Scalar::F32));
    let product = x.dot(a, b);
    x.same(Op::Add, &[product, args[2]])
}

pub fn lerp(x: &mut Expander, _: &Inst, args: &[Value]) -> Value {
    let difference = x.same(Op::Sub, &[args[1], args[0]]);
    let step = x.same(Op::Mul, &[args[2], difference]);
    x.same(Op::Add, &[args[0], step])
}

pub fn clamp(x: &mut Expander, _: &Inst, args: &[Value]) -> Value {
    let raised = x.same(Op::Max, &args[..2]);
    x.same(Op::Min, &[raised, args[2]])
}

pub fn smoothstep(x: &mut Expander, _: &Inst, args: &[Value]) -> Value {
    let [covered, whole] = [args[2], args[1]].map(|end| x.same(Op::Sub, &[end, args[0]]));
    let fraction = x.same(Op::Div, &[covered, whole]);
    let t = x.same(Op::Saturate, &[fraction]);
    let [two, three] = [2.0, 3.0].map(|number| x.number(t, number));
    let square = x.same(Op::Mul, &[t, t]);
    let twice = x.same(Op::Mul, &[two, t]);
    let rest = x.same(Op::Sub, &[three, twice]);
    x.same(Op::Mul, &[square, rest])
}

/// `IsNan` or `IsInf`. The bits are `precise`, or fast math would reason from where they came.
pub fn classify(x: &mut Expander, inst: &Inst, args: &[Value]) -> Value {
    let single = x.b.convert(args[0], Scalar::F32);
    let bits = x.b.bitcast(single, Scalar::U32);
    x.b[bits].flags = Flags::PRECISE;
    beside_infinity(x, if inst.op == Op::IsNan { Op::Gt } else { Op::Eq }, bits)
}

/// Compares the magnitude of a float's bits with an infinity's. A NaN's is greater.
pub fn beside_infinity(x: &mut Expander, comparison: Op, bits: Value) -> Value {
    let [mask, infinity] = [u32::MAX >> 1, f32::INFINITY.to_bits()].map(|it| x.number(bits, it.into()));
    let magnitude = x.same(Op::And, &[bits, mask]);
    x.test(comparison, &[magnitude, infinity])
}
