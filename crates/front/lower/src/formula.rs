//! The arithmetic intrinsics that take several operations.

use std::f64::consts::{LOG10_2, PI};

use ir::{Op, Scalar, Ty, Value, Values};
use sema::intrinsic::Formula;

use crate::Lowerer;
use crate::intrinsic::Call;

impl Lowerer<'_> {
    pub fn formula(&mut self, formula: Formula, call: &Call) -> Value {
        let (args, ty) = (&call.inputs[..], self.ty(call.returns));
        let x = args[0];
        match formula {
            Formula::Mul => self.multiply(x, args[1], ty),
            Formula::Transpose if is_native(ty) => self.b.emit(Op::Transpose, ty, args, 0),
            Formula::Transpose => self.b.build(ty, |b, row| {
                b.build(Ty::vector(ty.component(), ty.columns()), |b, column| {
                    let source = b.extract(x, column);
                    b.extract(source, row)
                })
            }),
            Formula::Determinant if is_native(self.b.ty(x)) => self.b.emit(Op::Determinant, ty, args, 0),
            Formula::Determinant => self.b.extract(x, 0),
            Formula::Any => self.reduce_rows(x, Op::Or, |l, row| l.truth(Op::Any, row)),
            Formula::All => self.reduce_rows(x, Op::And, |l, row| l.truth(Op::All, row)),
            Formula::WaveMatch => self.reduce_rows(x, Op::And, |l, row| l.b.push(Op::WaveMatch, ty, &[row], 0)),
            Formula::SinCos => self.two_outputs(call, [Op::Sin, Op::Cos], self.b.ty(x)),
            Formula::SplitDouble => {
                self.two_outputs(call, [Op::DoubleLow, Op::DoubleHigh], self.b.ty(x).with_component(Scalar::U32))
            }
            Formula::Modf => {
                let whole = self.by_rows(ty, args, |l, _, row| l.b.same(Op::Trunc, row));
                self.output(call, 0, whole);
                self.by_rows(ty, &[x, whole], |l, _, row| l.b.same(Op::Sub, row))
            }
            Formula::Frexp => {
                let exponent = self.by_rows(ty, args, |l, _, row| l.frexp(row[0], true));
                self.output(call, 0, exponent);
                self.by_rows(ty, args, |l, _, row| l.frexp(row[0], false))
            }
            _ => self.by_rows(ty, args, |l, ty, row| l.on_vectors(formula, ty, row)),
        }
    }

    fn two_outputs(&mut self, call: &Call, ops: [Op; 2], ty: Ty) -> Value {
        for (index, op) in ops.into_iter().enumerate() {
            let value = self.by_rows(ty, &call.inputs, |l, ty, row| l.b.emit(op, ty, row, 0));
            self.output(call, index, value);
        }
        Value::NONE
    }

    /// Joins what `each` makes of a vector, or of each row of a matrix.
    pub fn reduce_rows(&mut self, value: Value, join: Op, mut each: impl FnMut(&mut Self, Value) -> Value) -> Value {
        let ty = self.b.ty(value);
        let rows: Values = if ty.is_matrix() {
            (0..ty.rows()).map(|row| self.b.extract(value, row)).collect()
        } else {
            [value].into_iter().collect()
        };
        let first = each(self, rows[0]);
        rows[1..].iter().fold(first, |all, &row| {
            let next = each(self, row);
            self.b.same(join, &[all, next])
        })
    }

    /// `Any` or `All` of numbers.
    pub fn truth(&mut self, op: Op, value: Value) -> Value {
        let bools = self.b.convert(value, Scalar::Bool);
        if self.b.ty(bools).is_scalar() { bools } else { self.b.emit(op, Ty::BOOL, &[bools], 0) }
    }

    pub fn with_number(&mut self, op: Op, value: Value, number: f64) -> Value {
        let ty = self.b.ty(value);
        let number = self.b.number(ty, number);
        if matches!(op, Op::Lt | Op::Ne) {
            self.b.compare(op, value, number)
        } else {
            self.b.same(op, &[value, number])
        }
    }

    fn dot(&mut self, a: Value, b: Value) -> Value {
        let ty = self.b.ty(a);
        self.b.emit(if ty.is_scalar() { Op::Mul } else { Op::Dot }, Ty::scalar(ty.component()), &[a, b], 0)
    }

    fn on_vectors(&mut self, formula: Formula, ty: Ty, args: &[Value]) -> Value {
        let (x, from) = (args[0], self.b.ty(args[0]));
        match formula {
            Formula::Degrees => self.with_number(Op::Mul, x, 180.0 / PI),
            Formula::Radians => self.with_number(Op::Mul, x, PI / 180.0),
            Formula::Log10 => {
                let log = self.b.same(Op::Log2, args);
                self.with_number(Op::Mul, log, LOG10_2)
            }
            Formula::Rcp => {
                let one = self.b.number(ty, 1.0);
                self.b.same(Op::Div, &[one, x])
            }
            Formula::Ldexp => {
                let scale = self.b.same(Op::Exp2, &args[1..]);
                self.b.same(Op::Mul, &[x, scale])
            }
            Formula::Sign => {
                let has_sign = from.component().is_float() || from.component().is_signed();
                let sign = if has_sign { self.b.same(Op::Sign, args) } else { self.b.convert(x, Scalar::Bool) };
                self.b.convert(sign, Scalar::I32)
            }
            Formula::IsFinite | Formula::IsNormal => self.classify(x, formula == Formula::IsNormal),
            Formula::Dot => self.dot(x, args[1]),
            Formula::Length | Formula::Distance | Formula::Normalize | Formula::Reflect | Formula::Refract => {
                self.geometric(formula, ty, args)
            }
            Formula::Faceforward => {
                let (facing, opposite) = (self.dot(args[1], args[2]), self.b.same(Op::Neg, &[x]));
                let is_facing = self.with_number(Op::Lt, facing, 0.0);
                self.b.select(is_facing, x, opposite)
            }
            Formula::Dst => {
                let [a_y, b_y, z, w] =
                    [(0, 1), (1, 1), (0, 2), (1, 3)].map(|(arg, index)| self.b.extract(args[arg], index));
                let (one, y) = (self.b.number(Ty::scalar(ty.component()), 1.0), self.b.same(Op::Mul, &[a_y, b_y]));
                self.b.construct(ty, &[one, y, z, w])
            }
            Formula::Lit => {
                let (zero, one) = (self.b.zero(from), self.b.number(from, 1.0));
                let [is_behind, is_away] = [x, args[1]].map(|it| self.b.compare(Op::Lt, it, zero));
                let (is_dark, power) = (self.b.same(Op::Or, &[is_behind, is_away]), self.b.same(Op::Pow, &args[1..]));
                let (diffuse, specular) = (self.b.select(is_behind, zero, x), self.b.select(is_dark, zero, power));
                self.b.construct(ty, &[one, diffuse, specular, one])
            }
            Formula::ColorToBytes => {
                let swapped = self.b.swizzle(x, &[2, 1, 0, 3]);
                let scaled = self.with_number(Op::Mul, swapped, 255.001953125);
                self.b.convert(scaled, Scalar::I32)
            }
            Formula::AddUint64 => {
                let sum = self.b.same(Op::Add, args);
                self.b.build(ty, |b, index| {
                    let own = b.extract(sum, index);
                    if index % 2 == 0 {
                        return own;
                    }
                    let (low, addend) = (b.extract(sum, index - 1), b.extract(x, index - 1));
                    let has_carry = b.compare(Op::Lt, low, addend);
                    let carry = b.convert(has_carry, Scalar::U32);
                    b.same(Op::Add, &[own, carry])
                })
            }
            Formula::Msad4 => {
                let [low, high] = [0, 1].map(|index| self.b.extract(args[1], index));
                let sums = [0, 1, 2, 3].map(|index| {
                    let mut window = self.with_constant(Op::Shr, low, Scalar::U32, 8 * index);
                    if index > 0 {
                        let rest = self.with_constant(Op::Shl, high, Scalar::U32, 32 - 8 * index);
                        window = self.b.same(Op::Or, &[window, rest]);
                    }
                    let sum = self.b.extract(args[2], index as u32);
                    self.b.same(Op::Msad, &[x, window, sum])
                });
                self.b.construct(ty, &sums)
            }
            _ => unreachable!("{formula:?} is not a formula on vectors"),
        }
    }

    /// The operations on vectors, and what they come to on scalars.
    fn geometric(&mut self, formula: Formula, ty: Ty, args: &[Value]) -> Value {
        let x = args[0];
        let op = match formula {
            Formula::Length => Op::Length,
            Formula::Distance => Op::Distance,
            Formula::Normalize => Op::Normalize,
            Formula::Reflect => Op::Reflect,
            _ => Op::Refract,
        };
        match op {
            _ if self.b.ty(x).is_vector() => self.b.emit(op, ty, args, 0),
            Op::Length => self.b.same(Op::Abs, args),
            Op::Distance => {
                let difference = self.b.same(Op::Sub, args);
                self.b.same(Op::Abs, &[difference])
            }
            // A second component of zero changes none of the rest.
            _ => {
                let (zero, pair, mut widened) =
                    (self.b.zero(ty), Ty::vector(ty.component(), 2), Values::from_slice(args));
                widened.iter_mut().take(2).for_each(|arg| *arg = self.b.construct(pair, &[*arg, zero]));
                let result = self.b.emit(op, pair, &widened, 0);
                self.b.extract(result, 0)
            }
        }
    }

    /// Whether floats are finite, or also neither zero nor subnormal.
    fn classify(&mut self, x: Value, must_be_normal: bool) -> Value {
        let is_half = self.b.ty(x).component() == Scalar::F16;
        let (scalar, mask) = if is_half { (Scalar::U16, 0x7c00) } else { (Scalar::U32, 0x7f80_0000) };
        let exact = if is_half { x } else { self.b.convert(x, Scalar::F32) };
        let bits = self.b.bitcast(exact, scalar);
        let exponent = self.with_constant(Op::And, bits, scalar, mask);
        let is_finite = self.with_number(Op::Ne, exponent, mask as f64);
        if !must_be_normal {
            return is_finite;
        }
        let is_large = self.with_number(Op::Ne, exponent, 0.0);
        self.b.same(Op::And, &[is_finite, is_large])
    }

    fn frexp(&mut self, x: Value, wants_exponent: bool) -> Value {
        const HALF: u64 = 0x3f00_0000;
        let bits = self.b.bitcast(x, Scalar::I32);
        let steps: &[_] = match wants_exponent {
            true => &[(Op::And, 0x7f80_0000), (Op::Sub, HALF), (Op::Shr, 23)],
            false => &[(Op::And, 0x007f_ffff), (Op::Or, HALF)],
        };
        let part = steps.iter().fold(bits, |value, &(op, bits)| self.with_constant(op, value, Scalar::I32, bits));
        let part = if wants_exponent { self.b.convert(part, Scalar::F32) } else { self.b.bitcast(part, Scalar::F32) };
        let (ty, is_nonzero) = (self.b.ty(x), self.with_number(Op::Ne, x, 0.0));
        let zero = self.b.zero(ty);
        self.b.select(is_nonzero, part, zero)
    }

    fn multiply(&mut self, a: Value, b: Value, ty: Ty) -> Value {
        let (left, right) = (self.b.ty(a), self.b.ty(b));
        let is_plain = |ty: Ty| ty.is_vector() || is_native(ty);
        match (left.is_matrix(), right.is_matrix()) {
            (false, false) if ty.is_scalar() => self.dot(a, b),
            (true, _) | (_, true) if is_plain(left) && is_plain(right) => self.b.emit(Op::MatMul, ty, &[a, b], 0),
            (true, false) if !ty.is_matrix() => {
                let rows: Values = (0..left.rows()).map(|row| self.b.extract(a, row)).collect();
                let products: Values = rows.into_iter().map(|row| self.dot(row, b)).collect();
                self.b.construct(ty, &products)
            }
            (true, true) => self.by_rows(ty, &[a], |l, _, row| l.row_times(row[0], b)),
            (false, true) if !ty.is_matrix() => self.row_times(a, b),
            _ => self.by_rows(ty, &[a, b], |l, ty, row| {
                let operands =
                    [row[0], row[1]].map(|it| if l.b.ty(it).is_scalar() { l.b.splat(it, ty.columns()) } else { it });
                l.b.same(Op::Mul, &operands)
            }),
        }
    }

    /// A row times a matrix: the matrix's rows, weighted and summed.
    fn row_times(&mut self, weights: Value, matrix: Value) -> Value {
        let (ty, mut sum) = (self.b.ty(matrix), Value::NONE);
        for index in 0..ty.rows() {
            let (weight, row) = (self.b.extract(weights, index), self.b.extract(matrix, index));
            let weight = self.b.splat(weight, ty.columns());
            sum = if index == 0 {
                self.b.same(Op::Mul, &[weight, row])
            } else {
                self.b.same(Op::Mad, &[weight, row, sum])
            };
        }
        sum
    }
}

/// Whether the IR's matrix operations take this type.
fn is_native(ty: Ty) -> bool {
    ty.rows() > 1 && ty.columns() > 1 && ty.component().is_float()
}
