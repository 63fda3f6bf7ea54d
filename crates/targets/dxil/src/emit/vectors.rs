//! Operations across the components of vectors and matrices.

use ir::{Op, Scalar};
use smallvec::smallvec;

use super::code::{Record, Scalars};
use super::{Emitter, scalar_type};
use crate::ops::Dx;
use bitcode::Type;

impl Emitter<'_> {
    pub(super) fn vector_operation(&mut self, value: ir::Value) -> Scalars {
        let (inst, args) = (self.ir[value], self.ir.args(value));
        let s = self.ir.ty(args[0]).component();
        let [a, b, c] = [0, 1, 2].map(|at| args.get(at).map_or_else(Scalars::new, |&arg| self.scalars(arg)));
        match inst.op {
            Op::Dot => {
                smallvec![self.c.call_alike([Dx::Dot2, Dx::Dot3, Dx::Dot4][a.len() - 2], &[&a[..], &b].concat())]
            }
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
            _ => {
                let (ty, mode) =
                    (scalar_type(inst.ty.component()), self.c.byte(inst.ty.component().is_signed().into()));
                let record = self.c.record(Record::Four(ty));
                let four = self.call(Dx::Unpack4x8, ty, record, &[mode, a[0]]);
                (0..4).map(|at| self.c.field(four, at)).collect()
            }
        }
    }
}
