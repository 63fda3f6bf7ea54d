//! `dx::HitObject`, and the reordering of threads by one.

use base::Result;
use ir::{Op, RayValue};
use smallvec::smallvec;

use super::code::{Record, Scalars};
use super::{Emitter, scalar_type};
use crate::ops::Dx;
use bitcode::Type;

impl Emitter<'_> {
    pub(super) fn hit_object(&mut self, value: ir::Value) -> Result<Scalars> {
        let (inst, args) = (self.ir[value], self.ir.args(value));
        let op = match inst.op {
            Op::HitValue if let Some(op) = getter(RayValue::from_imm(inst.imm)) => return Ok(self.hit_value(op, value)),
            Op::HitNop => Dx::HitNop,
            Op::HitMiss => Dx::HitMiss,
            Op::HitTrace => Dx::HitTrace,
            Op::HitFromQuery if args.len() == 1 => Dx::HitFromQuery,
            Op::HitFromQuery => Dx::HitFromQueryWithAttributes,
            Op::HitWithTableIndex => Dx::HitWithTableIndex,
            Op::HitConstant => Dx::HitConstant,
            Op::HitInvoke => Dx::HitInvoke,
            Op::HitAttributes => Dx::HitAttributes,
            Op::Reorder => Dx::Reorder,
            _ => return self.not_implemented(value),
        };
        let (mut operands, mut overload) = (Scalars::new(), Type::VOID);
        for &arg in args {
            if self.ir.ty(arg).is_pointer() {
                operands.push(self.payload(arg)?);
                overload = self.c.ty(operands[operands.len() - 1]);
            } else {
                operands.extend(self.scalars(arg));
            }
        }
        let result = match inst.ty {
            ir::Ty::VOID => Type::VOID,
            ir::Ty::UINT => Type::I32,
            _ => self.c.record(Record::HitObject),
        };
        Ok(smallvec![self.call(op, overload, result, &operands)])
    }

    fn hit_value(&mut self, op: Dx, value: ir::Value) -> Scalars {
        let (ty, object) = (self.ir.ty(value), self.scalar(self.ir.args(value)[0]));
        if op == Dx::HitPositions {
            return self.positions(op, &[object]);
        }
        let scalar = scalar_type(ty.component());
        let read = |at: u32| {
            let mut operands: Scalars = smallvec![object];
            operands.extend(ty.is_matrix().then(|| self.c.int(at / ty.columns())));
            operands.extend((!ty.is_scalar()).then(|| self.c.int(at % ty.columns())));
            self.call(op, scalar, scalar, &operands)
        };
        (0..ty.rows().max(1) * ty.columns()).map(read).collect()
    }
}

fn getter(value: RayValue) -> Option<Dx> {
    Some(match value {
        RayValue::IsMiss => Dx::HitIsMiss,
        RayValue::IsHit => Dx::HitIsHit,
        RayValue::IsNop => Dx::HitIsNop,
        RayValue::Flags => Dx::HitFlags,
        RayValue::TMin => Dx::HitTMin,
        RayValue::T => Dx::HitT,
        RayValue::WorldOrigin => Dx::HitWorldOrigin,
        RayValue::WorldDirection => Dx::HitWorldDirection,
        RayValue::ObjectOrigin => Dx::HitObjectOrigin,
        RayValue::ObjectDirection => Dx::HitObjectDirection,
        RayValue::ObjectToWorld => Dx::HitObjectToWorld,
        RayValue::WorldToObject => Dx::HitWorldToObject,
        RayValue::GeometryIndex => Dx::HitGeometryIndex,
        RayValue::InstanceIndex => Dx::HitInstanceIndex,
        RayValue::InstanceId => Dx::HitInstanceId,
        RayValue::PrimitiveIndex => Dx::HitPrimitiveIndex,
        RayValue::HitKind => Dx::HitHitKind,
        RayValue::TableIndex => Dx::HitTableIndex,
        RayValue::ClusterId => Dx::HitClusterId,
        RayValue::Positions => Dx::HitPositions,
        _ => return None,
    })
}
