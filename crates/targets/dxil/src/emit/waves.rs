//! Wave and quad operations.

use ir::{Op, Reduce, Scalar};
use smallvec::smallvec;

use super::code::{Record, Scalars};
use super::{Emitter, scalar_type};
use crate::ops::Dx;
use bitcode::{Type, Value};

impl Emitter<'_> {
    pub(super) fn wave(&mut self, value: ir::Value) -> Scalars {
        let (inst, args) = (self.ir[value], self.ir.args(value));

        let scalar = args.first().map_or(Scalar::Bool, |&arg| self.ir.ty(arg).component());
        let values = args.first().map_or_else(Scalars::new, |&arg| self.scalars(arg));
        let extra = args.get(1).map_or_else(Scalars::new, |&arg| self.scalars_as(arg, Scalar::U32));
        let whole = |it: &mut Self, op, result| it.call(op, Type::VOID, result, &[&values[..], &extra].concat());
        let (op, selectors): (Dx, &[u32]) = match inst.op {
            Op::WaveIsFirstLane => return smallvec![whole(self, Dx::WaveIsFirstLane, Type::I1)],
            Op::WaveAny => return smallvec![whole(self, Dx::WaveAnyTrue, Type::I1)],
            Op::WaveAll => return smallvec![whole(self, Dx::WaveAllTrue, Type::I1)],
            Op::WaveCountBits => return smallvec![whole(self, Dx::WaveAllBitCount, Type::I32)],
            Op::WavePrefixCountBits => return smallvec![whole(self, Dx::WavePrefixBitCount, Type::I32)],
            Op::WaveMultiPrefixCountBits => return smallvec![whole(self, Dx::WaveMultiPrefixBitCount, Type::I32)],
            Op::WaveBallot | Op::WaveMatch => {
                let record = self.c.record(Record::Four(Type::I32));
                let mask = match inst.op {
                    Op::WaveBallot => whole(self, Dx::WaveActiveBallot, record),
                    _ => self.call(Dx::WaveMatch, scalar_type(scalar), record, &values),
                };
                return (0..4).map(|at| self.c.field(mask, at)).collect();
            }
            Op::QuadAny | Op::QuadAll => {
                let kind = self.c.byte((inst.op == Op::QuadAll).into());
                return smallvec![self.call(Dx::QuadVote, Type::I1, Type::I1, &[values[0], kind])];
            }
            Op::WaveAllEqual => (Dx::WaveActiveAllEqual, &[]),
            Op::WaveReadAt => (Dx::WaveReadLaneAt, &[]),
            Op::WaveReadFirst => (Dx::WaveReadLaneFirst, &[]),
            Op::QuadReadAt => (Dx::QuadReadLaneAt, &[]),
            Op::QuadSwap => (Dx::QuadOp, &[inst.imm as u32]),
            _ => {
                let (reduce, is_unsigned) =
                    (Reduce::from_imm(inst.imm), u32::from(!scalar.is_float() && !scalar.is_signed()));
                match (inst.op, (reduce as u32).checked_sub(Reduce::And as u32)) {
                    (Op::WaveMultiPrefix, bitwise) => {
                        (Dx::WaveMultiPrefixOp, &[bitwise.map_or(4 * reduce as u32, |kind| kind + 1), is_unsigned])
                    }
                    (Op::WavePrefix, _) => (Dx::WavePrefixOp, &[reduce as u32, is_unsigned]),
                    (_, Some(bitwise)) => (Dx::WaveActiveBit, &[bitwise]),
                    (_, None) => (Dx::WaveActiveOp, &[reduce as u32, is_unsigned]),
                }
            }
        };
        let selectors: Scalars = selectors.iter().map(|&selector| self.c.byte(selector)).collect();
        let is_whole = self.ir.ty(args[0]).is_vector() && self.stays_whole(&[&values]);
        let values = if is_whole { smallvec![self.c.gather(&values)] } else { values };
        let call = |value: Value| {
            let args = [&[value][..], &extra, &selectors].concat();
            let ty = self.c.like(scalar_type(inst.ty.component()), value);
            let value = self.call(op, self.c.ty(value), ty, &args);
            self.c.spread(value)
        };
        values.into_iter().flat_map(call).collect()
    }
}
