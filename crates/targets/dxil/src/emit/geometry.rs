//! Operations across the components of vectors and matrices.

use base::Result;
use ir::{Op, Scalar};
use smallvec::smallvec;

use super::code::{Record, Scalars};
use super::{Emitter, scalar_type};
use crate::llvm::{Type, Value};
use crate::ops::Dx;

impl Emitter<'_> {
    pub(super) fn geometry(&mut self, value: ir::Value) -> Result<Option<Scalars>> {
        let (inst, args) = (self.ir[value], self.ir.args(value));
        if inst.op.effect() != ir::Effect::Pure || args.is_empty() || !self.ir.ty(args[0]).is_numeric() {
            return Ok(None);
        }
        let (ty, second_ty) = (self.ir.ty(args[0]), self.ir.ty(args[args.len().min(2) - 1]));
        let s = ty.component();
        let [a, b, c] = [0, 1, 2].map(|at| args.get(at).map_or_else(Scalars::new, |&arg| self.scalars(arg)));
        Ok(Some(match inst.op {
            Op::Index => {
                let index = self.index(args[1]);
                smallvec![self.choose(index, &a)]
            }
            Op::InsertAt => {
                let index = self.index(args[1]);
                let replaced = |(at, &old): (u32, &Value)| {
                    let is_it = self.math_with(Op::Eq, Scalar::U32, index, at.into());
                    self.c.select(is_it, c[0], old)
                };
                (0..).zip(&a).map(replaced).collect()
            }
            Op::Any => smallvec![self.reduce(Op::Or, s, &a)],
            Op::All => smallvec![self.reduce(Op::And, s, &a)],
            Op::Dot => smallvec![self.dot(s, &a, &b)],
            Op::Length => smallvec![self.length(s, &a)],
            Op::Distance => {
                let difference = self.each(Op::Sub, s, &a, &b);
                smallvec![self.length(s, &difference)]
            }
            Op::Normalize => {
                let square = self.dot(s, &a, &a);
                let scale = self.math(Op::Rsqrt, s, &[square]);
                self.each(Op::Mul, s, &a, &[scale])
            }
            Op::Cross => {
                let first = self.each(Op::Mul, s, &[a[1], a[2], a[0]], &[b[2], b[0], b[1]]);
                let second = self.each(Op::Mul, s, &[a[2], a[0], a[1]], &[b[1], b[2], b[0]]);
                self.each(Op::Sub, s, &first, &second)
            }
            Op::Reflect => {
                let cosine = self.dot(s, &a, &b);
                let twice = self.math_with(Op::Mul, s, cosine, 2.0);
                let along = self.each(Op::Mul, s, &b, &[twice]);
                self.each(Op::Sub, s, &a, &along)
            }
            Op::Refract => self.refract(s, &a, &b, c[0]),
            Op::Transpose => transposed(&a, ty.columns() as usize),
            Op::MatMul => {
                let inner = ty.columns() as usize;
                let columns = if second_ty.is_matrix() { transposed(&b, second_ty.columns() as usize) } else { b };
                let pairs = a.chunks(inner).flat_map(|row| columns.chunks(inner).map(move |column| (row, column)));
                pairs.map(|(row, column)| self.sum_of_products(s, row, column)).collect()
            }
            Op::Determinant => smallvec![self.determinant(s, &a, ty.columns() as usize)],
            Op::Dot4Add => {
                let op = if inst.ty.component().is_signed() { Dx::Dot4AddI8Packed } else { Dx::Dot4AddU8Packed };
                smallvec![self.call(op, Type::I32, Type::I32, &[c[0], a[0], b[0]])]
            }
            Op::Dot2Add => {
                let (a, b) = (self.scalars_as(args[0], Scalar::F16), self.scalars_as(args[1], Scalar::F16));
                smallvec![self.call(Dx::Dot2AddHalf, Type::F32, Type::F32, &[c[0], a[0], a[1], b[0], b[1]])]
            }
            Op::Msad => smallvec![self.c.call_alike(Dx::Msad, &[a[0], b[0], c[0]])],
            Op::Pack => {
                let mode = self.c.byte(inst.imm as u32);
                smallvec![self.call(Dx::Pack4x8, scalar_type(s), Type::I32, &[mode, a[0], a[1], a[2], a[3]])]
            }
            Op::Unpack => {
                let (ty, mode) =
                    (scalar_type(inst.ty.component()), self.c.byte(inst.ty.component().is_signed().into()));
                let record = self.c.record(Record::Four(ty));
                let four = self.call(Dx::Unpack4x8, ty, record, &[mode, a[0]]);
                (0..4).map(|at| self.c.field(four, at)).collect()
            }
            _ => return Ok(None),
        }))
    }

    /// One of several scalars, by a 32-bit index.
    pub(super) fn choose(&mut self, index: Value, choices: &[Value]) -> Value {
        (1..).zip(&choices[1..]).fold(choices[0], |chosen, (at, &choice)| {
            let is_it = self.math_with(Op::Eq, Scalar::U32, index, at.into());
            self.c.select(is_it, choice, chosen)
        })
    }

    /// `b` repeats if it is shorter.
    fn each(&mut self, op: Op, s: Scalar, a: &[Value], b: &[Value]) -> Scalars {
        a.iter().zip(b.iter().cycle()).map(|(&a, &b)| self.math(op, s, &[a, b])).collect()
    }

    fn reduce(&mut self, op: Op, s: Scalar, values: &[Value]) -> Value {
        values[1..].iter().fold(values[0], |total, &value| self.math(op, s, &[total, value]))
    }

    fn sum_of_products(&mut self, s: Scalar, a: &[Value], b: &[Value]) -> Value {
        let first = self.math(Op::Mul, s, &[a[0], b[0]]);
        a.iter().zip(b).skip(1).fold(first, |total, (&a, &b)| self.math(Op::Mad, s, &[a, b, total]))
    }

    fn dot(&mut self, s: Scalar, a: &[Value], b: &[Value]) -> Value {
        let is_constant = a.iter().chain(b).all(|&value| self.c.bits(value).is_some());
        match [Dx::Dot2, Dx::Dot3, Dx::Dot4].get(a.len().wrapping_sub(2)) {
            Some(&op) if s.is_float() && s != Scalar::F64 && !is_constant => self.c.call_alike(op, &[a, b].concat()),
            _ => self.sum_of_products(s, a, b),
        }
    }

    fn length(&mut self, s: Scalar, vector: &[Value]) -> Value {
        if let [only] = vector {
            return self.math(Op::Abs, s, &[*only]);
        }
        let square = self.dot(s, vector, vector);
        self.math(Op::Sqrt, s, &[square])
    }

    fn refract(&mut self, s: Scalar, incident: &[Value], normal: &[Value], ratio: Value) -> Scalars {
        let (cosine, one, zero) = (self.dot(s, incident, normal), self.number(s, 1.0), self.number(s, 0.0));
        let squares = self.each(Op::Mul, s, &[cosine, ratio], &[cosine, ratio]);
        let sine_squared = self.math(Op::Sub, s, &[one, squares[0]]);
        let bent = self.math(Op::Mul, s, &[squares[1], sine_squared]);
        let k = self.math(Op::Sub, s, &[one, bent]);
        let (passes, root) = (self.math_with(Op::Ge, s, k, 0.0), self.math(Op::Sqrt, s, &[k]));
        let scaled = self.math(Op::Mul, s, &[ratio, cosine]);
        let scale = self.math(Op::Add, s, &[scaled, root]);
        let (forward, back) = (self.each(Op::Mul, s, incident, &[ratio]), self.each(Op::Mul, s, normal, &[scale]));
        self.each(Op::Sub, s, &forward, &back).into_iter().map(|value| self.c.select(passes, value, zero)).collect()
    }

    /// By cofactors of the first row. Equal minors are found again, not computed again.
    fn determinant(&mut self, s: Scalar, matrix: &[Value], size: usize) -> Value {
        let mut total = matrix[0];
        for column in (0..size).filter(|_| size > 1) {
            let minor: Scalars = (size..size * size).filter(|at| at % size != column).map(|at| matrix[at]).collect();
            let minor = self.determinant(s, &minor, size - 1);
            let term = self.math(Op::Mul, s, &[matrix[column], minor]);
            total = if column == 0 { term } else { self.math([Op::Add, Op::Sub][column % 2], s, &[total, term]) };
        }
        total
    }
}

pub fn transposed(matrix: &[Value], columns: usize) -> Scalars {
    (0..columns).flat_map(|column| matrix.iter().skip(column).step_by(columns).copied()).collect()
}
