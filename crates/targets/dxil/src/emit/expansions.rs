//! The operations on one component that DXIL lacks, expanded as DXC expands them.

use std::f64::consts::{FRAC_PI_2, LN_2, LOG2_E, PI};

use ir::{Op, Scalar};

use super::Emitter;
use crate::llvm::Value;

impl Emitter<'_> {
    pub(super) fn expand(&mut self, op: Op, s: Scalar, args: &[Value]) -> Value {
        let (a, b, c) = (args[0], args[args.len().min(2) - 1], args[args.len() - 1]);
        match op {
            Op::Abs if !s.is_signed() => a,
            Op::Abs => {
                let negated = self.math(Op::Neg, s, &[a]);
                self.math(Op::Max, s, &[a, negated])
            }
            Op::Clamp => {
                let raised = self.math(Op::Max, s, &[a, b]);
                self.math(Op::Min, s, &[raised, c])
            }
            Op::Sign => {
                let integer = if s.is_float() { Scalar::I32 } else { s };
                let [above, below] = [Op::Gt, Op::Lt].map(|test| {
                    let holds = self.math_with(test, s, a, 0.0);
                    self.convert(holds, Scalar::Bool, integer)
                });
                let sign = self.math(Op::Sub, integer, &[above, below]);
                self.convert(sign, integer, s)
            }
            Op::Exp => {
                let scaled = self.math_with(Op::Mul, s, a, LOG2_E);
                self.math(Op::Exp2, s, &[scaled])
            }
            Op::Log => {
                let logarithm = self.math(Op::Log2, s, &[a]);
                self.math_with(Op::Mul, s, logarithm, LN_2)
            }
            Op::Pow => {
                let logarithm = self.math(Op::Log2, s, &[a]);
                let scaled = self.math(Op::Mul, s, &[logarithm, b]);
                self.math(Op::Exp2, s, &[scaled])
            }
            Op::Atan2 => self.atan2(s, a, b),
            Op::Lerp => {
                let span = self.math(Op::Sub, s, &[b, a]);
                let part = self.math(Op::Mul, s, &[c, span]);
                self.math(Op::Add, s, &[a, part])
            }
            Op::Step => {
                let (is_below, zero, one) =
                    (self.component(Op::Lt, s, Scalar::Bool, &[b, a]), self.number(s, 0.0), self.number(s, 1.0));
                self.c.select(is_below, zero, one)
            }
            Op::Smoothstep => {
                let (part, span) = (self.math(Op::Sub, s, &[c, a]), self.math(Op::Sub, s, &[b, a]));
                let ratio = self.math(Op::Div, s, &[part, span]);
                let t = self.math(Op::Saturate, s, &[ratio]);
                let (twice, three) = (self.math_with(Op::Mul, s, t, 2.0), self.number(s, 3.0));
                let (rest, square) = (self.math(Op::Sub, s, &[three, twice]), self.math(Op::Mul, s, &[t, t]));
                self.math(Op::Mul, s, &[square, rest])
            }
            Op::Fwidth => {
                let slopes = [Op::Ddx, Op::Ddy].map(|op| {
                    let slope = self.math(op, s, &[a]);
                    self.math(Op::Abs, s, &[slope])
                });
                self.math(Op::Add, s, &slopes)
            }
            _ => unreachable!("{op:?} has no expansion"),
        }
    }

    fn atan2(&mut self, s: Scalar, y: Value, x: Value) -> Value {
        let ratio = self.math(Op::Div, s, &[y, x]);
        let mut angle = self.math(Op::Atan, s, &[ratio]);
        let (is_left, is_upright) = (self.math_with(Op::Lt, s, x, 0.0), self.math_with(Op::Eq, s, x, 0.0));
        let (is_above, is_below) = (self.math_with(Op::Ge, s, y, 0.0), self.math_with(Op::Lt, s, y, 0.0));
        let cases = [
            (is_left, is_above, self.math_with(Op::Add, s, angle, PI)),
            (is_left, is_below, self.math_with(Op::Add, s, angle, -PI)),
            (is_upright, is_below, self.number(s, -FRAC_PI_2)),
            (is_upright, is_above, self.number(s, FRAC_PI_2)),
        ];
        for (first, second, value) in cases {
            let applies = self.math(Op::And, Scalar::Bool, &[first, second]);
            angle = self.c.select(applies, value, angle);
        }
        angle
    }
}
