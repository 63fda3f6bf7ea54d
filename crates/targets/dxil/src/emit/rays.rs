//! Ray tracing, in pipelines and by queries.

use base::Result;
use ir::{Op, RayValue, Scalar};
use smallvec::smallvec;

use super::code::Scalars;
use super::{Emitter, scalar_type};
use crate::ops::Dx;
use bitcode::{Type, TypeKind};

impl Emitter<'_> {
    pub(super) fn ray(&mut self, value: ir::Value) -> Result<Scalars> {
        let (inst, args) = (self.ir[value], self.ir.args(value));
        let (op, overload, result) = match inst.op {
            Op::RayQuery => {
                let flags = self.object(value).count;
                let (op, count) = if flags >> 16 == 0 { (Dx::AllocateRayQuery, 1) } else { (Dx::AllocateRayQuery2, 2) };
                let operands = [self.c.int(flags & 0xffff), self.c.int(flags >> 16)];
                return Ok(smallvec![self.call(op, Type::VOID, Type::I32, &operands[..count])]);
            }
            Op::RayCandidate | Op::RayCommitted => {
                let Some(ops) = query_operations(RayValue::from_imm(inst.imm)) else {
                    return self.not_implemented(value);
                };
                let query = self.scalars(args[0]);
                return Ok(self.ray_value(ops[usize::from(inst.op == Op::RayCommitted)], inst.ty, &query));
            }
            Op::RayValue => {
                let Some(op) = pipeline_operation(RayValue::from_imm(inst.imm)) else {
                    return self.not_implemented(value);
                };
                return Ok(self.ray_value(op, inst.ty, &[]));
            }
            Op::TraceRay | Op::ReportHit | Op::CallShader => {
                let (&pointer, rest) = args.split_last().expect("the payload is last");
                let mut operands: Scalars = rest.iter().flat_map(|&arg| self.scalars(arg)).collect();
                let payload = self.payload(pointer)?;
                operands.push(payload);
                let (op, result) = match inst.op {
                    Op::TraceRay => (Dx::TraceRay, Type::VOID),
                    Op::ReportHit => (Dx::ReportHit, Type::I1),
                    _ => (Dx::CallShader, Type::VOID),
                };
                return Ok(smallvec![self.call(op, self.c.ty(payload), result, &operands)]);
            }
            Op::RayQueryTrace => (Dx::QueryTrace, Type::VOID, Type::VOID),
            Op::RayQueryProceed => (Dx::QueryProceed, Type::I1, Type::I1),
            Op::RayQueryAbort => (Dx::QueryAbort, Type::VOID, Type::VOID),
            Op::RayQueryCommitTriangle => (Dx::QueryCommitTriangle, Type::VOID, Type::VOID),
            Op::RayQueryCommitProcedural => (Dx::QueryCommitProcedural, Type::VOID, Type::VOID),
            _ => return self.not_implemented(value),
        };
        let operands: Scalars = args.iter().flat_map(|&arg| self.scalars(arg)).collect();
        Ok(smallvec![self.call(op, overload, result, &operands)])
    }

    /// Reads a value one scalar at a time.
    fn ray_value(&mut self, op: Dx, ty: ir::Ty, query: &[bitcode::Value]) -> Scalars {
        if !ty.is_numeric() {
            return self.positions(op, query);
        }
        let is_bool = matches!(op, Dx::CandidateNonOpaque | Dx::CandidateFrontFace | Dx::CommittedFrontFace);
        let scalar = if is_bool { Scalar::Bool } else { ty.component() };
        let read = |at: u32| {
            let mut operands = Scalars::from_slice(query);
            operands.extend(ty.is_matrix().then(|| self.c.int(at / ty.columns())));
            operands.extend((!ty.is_scalar()).then(|| self.c.byte(at % ty.columns())));
            let overload = if op == Dx::ClusterId { Type::VOID } else { scalar_type(scalar) };
            let value = self.call(op, overload, scalar_type(scalar), &operands);
            self.convert(value, scalar, ty.component())
        };
        (0..ty.rows().max(1) * ty.columns()).map(read).collect()
    }

    /// A triangle's corners come as one vector.
    pub(super) fn positions(&mut self, op: Dx, owner: &[bitcode::Value]) -> Scalars {
        let nine = self.c.module.ty(TypeKind::Vector(Type::F32, 9));
        let vector = self.call(op, Type::F32, nine, owner);
        self.c.spread(vector)
    }
}

fn pipeline_operation(value: RayValue) -> Option<Dx> {
    Some(match value {
        RayValue::LaunchIndex => Dx::DispatchRaysIndex,
        RayValue::LaunchSize => Dx::DispatchRaysDimensions,
        RayValue::Flags => Dx::RayFlags,
        RayValue::TMin => Dx::RayTMin,
        RayValue::T => Dx::RayTCurrent,
        RayValue::WorldOrigin => Dx::WorldRayOrigin,
        RayValue::WorldDirection => Dx::WorldRayDirection,
        RayValue::ObjectOrigin => Dx::ObjectRayOrigin,
        RayValue::ObjectDirection => Dx::ObjectRayDirection,
        RayValue::ObjectToWorld => Dx::ObjectToWorld,
        RayValue::WorldToObject => Dx::WorldToObject,
        RayValue::InstanceId => Dx::InstanceId,
        RayValue::InstanceIndex => Dx::InstanceIndex,
        RayValue::GeometryIndex => Dx::GeometryIndex,
        RayValue::PrimitiveIndex => Dx::PrimitiveIndex,
        RayValue::HitKind => Dx::HitKind,
        RayValue::ClusterId => Dx::ClusterId,
        RayValue::Positions => Dx::Positions,
        _ => return None,
    })
}

/// For the candidate hit and for the committed one.
fn query_operations(value: RayValue) -> Option<[Dx; 2]> {
    Some(match value {
        RayValue::Flags => [Dx::QueryFlags; 2],
        RayValue::TMin => [Dx::QueryTMin; 2],
        RayValue::WorldOrigin => [Dx::QueryOrigin; 2],
        RayValue::WorldDirection => [Dx::QueryDirection; 2],
        RayValue::NonOpaque => [Dx::CandidateNonOpaque; 2],
        RayValue::T => [Dx::CandidateT, Dx::CommittedT],
        RayValue::ObjectOrigin => [Dx::CandidateOrigin, Dx::CommittedOrigin],
        RayValue::ObjectDirection => [Dx::CandidateDirection, Dx::CommittedDirection],
        RayValue::ObjectToWorld => [Dx::CandidateObjectToWorld, Dx::CommittedObjectToWorld],
        RayValue::WorldToObject => [Dx::CandidateWorldToObject, Dx::CommittedWorldToObject],
        RayValue::InstanceId => [Dx::CandidateInstanceId, Dx::CommittedInstanceId],
        RayValue::InstanceIndex => [Dx::CandidateInstanceIndex, Dx::CommittedInstanceIndex],
        RayValue::GeometryIndex => [Dx::CandidateGeometryIndex, Dx::CommittedGeometryIndex],
        RayValue::PrimitiveIndex => [Dx::CandidatePrimitiveIndex, Dx::CommittedPrimitiveIndex],
        RayValue::Status => [Dx::CandidateType, Dx::CommittedStatus],
        RayValue::FrontFace => [Dx::CandidateFrontFace, Dx::CommittedFrontFace],
        RayValue::Barycentrics => [Dx::CandidateBarycentrics, Dx::CommittedBarycentrics],
        RayValue::Contribution => [Dx::CandidateContribution, Dx::CommittedContribution],
        RayValue::ClusterId => [Dx::CandidateClusterId, Dx::CommittedClusterId],
        RayValue::Positions => [Dx::CandidatePositions, Dx::CommittedPositions],
        _ => return None,
    })
}
