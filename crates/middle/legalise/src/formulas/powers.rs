//! Exponentials, logarithms and angles, expanded as DXC expands them.

use std::f64::consts::{FRAC_PI_2, LN_2, LOG2_E, PI};

use ir::{Inst, Op, Value};

use crate::expand::Expander;

pub fn exp(x: &mut Expander, _: &Inst, args: &[Value]) -> Value {
    let scaled = x.with(Op::Mul, args[0], LOG2_E);
    x.same(Op::Exp2, &[scaled])
}

pub fn log(x: &mut Expander, _: &Inst, args: &[Value]) -> Value {
    let logarithm = x.same(Op::Log2, args);
    x.with(Op::Mul, logarithm, LN_2)
}

pub fn pow(x: &mut Expander, _: &Inst, args: &[Value]) -> Value {
    let logarithm = x.same(Op::Log2, &args[..1]);
    let scaled = x.same(Op::Mul, &[logarithm, args[1]]);
    x.same(Op::Exp2, &[scaled])
}

pub fn atan2(x: &mut Expander, _: &Inst, args: &[Value]) -> Value {
    let (rise, run, zero) = (args[0], args[1], x.number(args[0], 0.0));
    let ratio = x.same(Op::Div, args);
    let angle = x.same(Op::Atan, &[ratio]);
    let [is_left, is_upright] = [Op::Lt, Op::Eq].map(|test| x.test(test, &[run, zero]));
    let [is_above, is_below] = [Op::Ge, Op::Lt].map(|test| x.test(test, &[rise, zero]));
    let cases = [
        ([is_left, is_above], x.with(Op::Add, angle, PI)),
        ([is_left, is_below], x.with(Op::Add, angle, -PI)),
        ([is_upright, is_below], x.number(angle, -FRAC_PI_2)),
        ([is_upright, is_above], x.number(angle, FRAC_PI_2)),
    ];
    cases.into_iter().fold(angle, |otherwise, (conditions, value)| {
        let applies = x.same(Op::And, &conditions);
        x.select(applies, value, otherwise)
    })
}

/// `Sinh`, `Cosh` or `Tanh`.
pub fn hyperbolic(x: &mut Expander, inst: &Inst, args: &[Value]) -> Value {
    let operand = if inst.op == Op::Tanh { short_of_overflow(x, args[0]) } else { args[0] };
    let negated = x.same(Op::Neg, &[operand]);
    let powers = [operand, negated].map(|it| x.same(Op::Exp, &[it]));
    let combined = x.same(if inst.op == Op::Cosh { Op::Add } else { Op::Sub }, &powers);
    if inst.op != Op::Tanh {
        return x.with(Op::Mul, combined, 0.5);
    }
    let sum = x.same(Op::Add, &powers);
    x.same(Op::Div, &[combined, sum])
}

/// Drivers divide two exponentials, which are both infinite for a large operand.
pub fn bounded_tanh(x: &mut Expander, inst: &Inst, args: &[Value]) -> Value {
    let bounded = short_of_overflow(x, args[0]);
    x.native(Op::Tanh, inst.ty, &[bounded])
}

/// Beyond ten, `tanh` is one in every float's precision, and a half still holds the exponential.
fn short_of_overflow(x: &mut Expander, value: Value) -> Value {
    let [low, high] = [-10.0, 10.0].map(|number| x.number(value, number));
    x.same(Op::Clamp, &[value, low, high])
}
