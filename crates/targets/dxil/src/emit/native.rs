//! Shader model 6.9's operations on whole vectors.
//!
//! A long vector is always whole. One of up to four components is whole only while that costs nothing, from a buffer or
//! another function on, since its scalars simplify further.

use ir::{Op, Scalar, Ty};
use smallvec::{SmallVec, smallvec};

use super::code::Scalars;
use super::{Emitter, scalar_type};
use crate::ops::Dx;
use bitcode::{Type, Value};

impl Emitter<'_> {
    pub(super) fn is_long(&self, ty: Ty) -> bool {
        self.c.has_vectors && ty.is_long_vector()
    }

    /// Whether an operation on these operands is better done on vectors.
    pub(super) fn stays_whole(&self, operands: &[&[Value]]) -> bool {
        let c = &self.c;
        match operands[0].len() {
            _ if !c.has_vectors || operands.iter().all(|it| c.are_constant(it)) => false,
            1 => false,
            2..=4 => operands.iter().any(|it| c.whole(it).is_some()) && operands.iter().all(|it| c.is_near(it)),
            _ => true,
        }
    }

    /// A componentwise operation as one on vectors, if that is better.
    pub(super) fn on_vectors(&mut self, op: Op, from: Scalar, to: Scalar, operands: &[&[Value]]) -> Option<Scalars> {
        let is_scalar_only =
            matches!(op, Op::F16ToF32 | Op::F32ToF16 | Op::MakeDouble | Op::DoubleLow | Op::DoubleHigh);
        let is_zero = |&divisor: &Value| self.c.bits(divisor) == Some(0) || self.c.is_undef(divisor);
        let divides_by_zero = matches!(op, Op::Div | Op::Rem) && !from.is_float() && operands[1].iter().any(is_zero);
        if is_scalar_only || divides_by_zero || !self.stays_whole(operands) {
            return None;
        }
        let vectors: SmallVec<[Value; 3]> = operands.iter().map(|scalars| self.c.gather(scalars)).collect();
        let result = self.component(op, from, to, &vectors);
        Some(self.c.spread(result))
    }

    /// Converts the scalars of a vector.
    pub(super) fn convert_all(&mut self, scalars: &[Value], from: Scalar, to: Scalar) -> Scalars {
        if from == to {
            return scalars.into();
        }
        let whole = self.on_vectors(Op::Convert, from, to, &[scalars]);
        whole.unwrap_or_else(|| scalars.iter().map(|&scalar| self.convert(scalar, from, to)).collect())
    }

    /// What the legaliser leaves of the operations across a long vector.
    pub(super) fn across_long_vector(&mut self, value: ir::Value) -> Scalars {
        let (inst, args) = (self.ir[value], self.ir.args(value));
        let (scalars, scalar) = (self.raw(args[0]), self.ir.ty(args[0]).component());
        let vector = self.c.gather(&scalars);
        let (ty, element) = (self.c.ty(vector), scalar_type(scalar));
        match inst.op {
            Op::Dot => {
                let other = self.raw(args[1]);
                let operands = [vector, self.c.gather(&other)];
                smallvec![self.c.call(Dx::FDot, ty, element, &operands)]
            }
            Op::Any => smallvec![self.c.call(Dx::VectorReduceOr, ty, Type::I1, &[vector])],
            _ => smallvec![self.c.call(Dx::VectorReduceAnd, ty, Type::I1, &[vector])],
        }
    }
}
