//! Trigonometry for a target that has only sines and cosines.
//!
//! The polynomials are 4.4.45 and 4.4.47 of Abramowitz and Stegun, as FXC's are. They err by 7e-5 and 1.2e-5 at most.

use std::f64::consts::{FRAC_PI_2, PI};

use ir::{Inst, Op, Value};

use crate::expand::Expander;

const ARC_COSINE: [f64; 4] = [-0.018_729_3, 0.074_261, -0.212_114_4, 1.570_728_8];
const ARC_TANGENT: [f64; 5] = [0.020_835_1, -0.085_133, 0.180_141, -0.330_299_5, 0.999_866];

/// The highest power's coefficient comes first.
fn polynomial(x: &mut Expander, coefficients: &[f64], at: Value) -> Value {
    let first = x.number(at, coefficients[0]);
    coefficients[1..].iter().fold(first, |sum, &coefficient| {
        let coefficient = x.number(at, coefficient);
        x.same(Op::Mad, &[sum, at, coefficient])
    })
}

/// `whole - angle` where the condition holds.
fn mirror(x: &mut Expander, condition: Value, whole: f64, angle: Value) -> Value {
    let whole = x.number(angle, whole);
    let mirrored = x.same(Op::Sub, &[whole, angle]);
    x.b.select(condition, mirrored, angle)
}

fn is_negative(x: &mut Expander, value: Value) -> Value {
    let zero = x.number(value, 0.0);
    x.test(Op::Lt, &[value, zero])
}

pub fn tan(x: &mut Expander, _: &Inst, args: &[Value]) -> Value {
    let sides = [Op::Sin, Op::Cos].map(|op| x.same(op, args));
    x.same(Op::Div, &sides)
}

/// `Asin` or `Acos`.
pub fn arc(x: &mut Expander, inst: &Inst, args: &[Value]) -> Value {
    let (magnitude, one, right) = (x.same(Op::Abs, args), x.number(args[0], 1.0), x.number(args[0], FRAC_PI_2));
    let rest = x.same(Op::Sub, &[one, magnitude]);
    let factors = [polynomial(x, &ARC_COSINE, magnitude), x.same(Op::Sqrt, &[rest])];
    let (acute, is_obtuse) = (x.same(Op::Mul, &factors), is_negative(x, args[0]));
    let angle = mirror(x, is_obtuse, PI, acute);
    if inst.op == Op::Acos { angle } else { x.same(Op::Sub, &[right, angle]) }
}

/// `Atan`, or `Atan2`, which is zero at the origin.
pub fn atan(x: &mut Expander, _: &Inst, args: &[Value]) -> Value {
    let (rise, run) = (args[0], args.get(1).copied().unwrap_or_else(|| x.number(args[0], 1.0)));
    let sides = [rise, run].map(|side| x.same(Op::Abs, &[side]));
    let [short, mut long] = [Op::Min, Op::Max].map(|op| x.same(op, &sides));
    if args.len() > 1 {
        long = x.with(Op::Max, long, f32::MIN_POSITIVE.into());
    }
    let ratio = x.same(Op::Div, &[short, long]);
    let square = x.same(Op::Mul, &[ratio, ratio]);
    let series = polynomial(x, &ARC_TANGENT, square);
    let (shallow, is_steep) = (x.same(Op::Mul, &[ratio, series]), x.test(Op::Gt, &sides));
    let mut angle = mirror(x, is_steep, FRAC_PI_2, shallow);
    if args.len() > 1 {
        let is_left = is_negative(x, run);
        angle = mirror(x, is_left, PI, angle);
    }
    let (is_below, negated) = (is_negative(x, rise), x.same(Op::Neg, &[angle]));
    x.b.select(is_below, negated, angle)
}
