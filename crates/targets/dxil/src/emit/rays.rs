//! Ray tracing: in pipelines, by queries, and with hit objects.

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
        let (mut operands, mut overload) = (Scalars::new(), Type::VOID);
        for &arg in args {
            if self.ir.ty(arg).is_pointer() {
                operands.push(self.payload(arg)?);
                overload = self.c.ty(operands[operands.len() - 1]);
            } else {
                operands.extend(self.scalars(arg));
            }
        }
        let op = match inst.op {
            Op::RayValue | Op::RayCandidate | Op::RayCommitted | Op::HitValue => {
                return self.ray_value(value, &operands);
            }
            Op::RayQuery => {
                let (ray, query) = self.ir.object(value).query_flags();
                operands.extend([ray].into_iter().chain((query != 0).then_some(query)).map(|it| self.c.int(it)));
                if query == 0 { Dx::AllocateRayQuery } else { Dx::AllocateRayQuery2 }
            }
            Op::RayQueryProceed => {
                overload = Type::I1;
                Dx::QueryProceed
            }
            Op::RayQueryTrace => Dx::QueryTrace,
            Op::RayQueryAbort => Dx::QueryAbort,
            Op::RayQueryCommitTriangle => Dx::QueryCommitTriangle,
            Op::RayQueryCommitProcedural => Dx::QueryCommitProcedural,
            Op::TraceRay => Dx::TraceRay,
            Op::ReportHit => Dx::ReportHit,
            Op::CallShader => Dx::CallShader,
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
        let result = self.passed_type(inst.ty);
        Ok(smallvec![self.call(op, overload, result, &operands)])
    }

    /// Reads a value one scalar at a time. `owner` is its query or hit object, if it has one.
    fn ray_value(&mut self, value: ir::Value, owner: &[bitcode::Value]) -> Result<Scalars> {
        let (inst, ty) = (self.ir[value], self.ir.ty(value));
        let column = [Op::RayValue, Op::RayCandidate, Op::RayCommitted].iter().take_while(|&&it| it != inst.op).count();
        let which = RayValue::from_imm(inst.imm);
        let Some(op) = getters(which)[column] else { return self.not_implemented(value) };
        if which == RayValue::Positions {
            let nine = self.c.module.ty(TypeKind::Vector(Type::F32, 9));
            let corners = self.call(op, Type::F32, nine, owner);
            return Ok(self.c.spread(corners));
        }
        let scalar =
            if matches!(which, RayValue::NonOpaque | RayValue::FrontFace) { Scalar::Bool } else { ty.component() };
        let overload = if op == Dx::ClusterId { Type::VOID } else { scalar_type(scalar) };
        let index_type = if inst.op == Op::HitValue { Type::I32 } else { Type::I8 };
        let read = |at: u32| {
            let mut operands = Scalars::from_slice(owner);
            operands.extend(ty.is_matrix().then(|| self.c.int(at / ty.columns())));
            operands.extend((!ty.is_scalar()).then(|| self.c.module.bits(index_type, (at % ty.columns()).into())));
            let value = self.call(op, overload, scalar_type(scalar), &operands);
            self.convert(value, scalar, ty.component())
        };
        Ok((0..ty.rows().max(1) * ty.columns()).map(read).collect())
    }
}

/// For the current ray, a query's candidate hit, its committed hit, and a hit object.
fn getters(value: RayValue) -> [Option<Dx>; 4] {
    macro_rules! row {
        (@ _) => { None };
        (@ $op:ident) => { Some(Dx::$op) };
        ($($op:tt)*) => { [$(row!(@ $op)),*] };
    }
    use RayValue::*;
    match value {
        LaunchIndex => row!(DispatchRaysIndex _ _ _),
        LaunchSize => row!(DispatchRaysDimensions _ _ _),
        Flags => row!(RayFlags QueryFlags QueryFlags HitFlags),
        TMin => row!(RayTMin QueryTMin QueryTMin HitTMin),
        T => row!(RayTCurrent CandidateT CommittedT HitT),
        WorldOrigin => row!(WorldRayOrigin QueryOrigin QueryOrigin HitWorldOrigin),
        WorldDirection => row!(WorldRayDirection QueryDirection QueryDirection HitWorldDirection),
        ObjectOrigin => row!(ObjectRayOrigin CandidateOrigin CommittedOrigin HitObjectOrigin),
        ObjectDirection => row!(ObjectRayDirection CandidateDirection CommittedDirection HitObjectDirection),
        ObjectToWorld => row!(ObjectToWorld CandidateObjectToWorld CommittedObjectToWorld HitObjectToWorld),
        WorldToObject => row!(WorldToObject CandidateWorldToObject CommittedWorldToObject HitWorldToObject),
        InstanceId => row!(InstanceId CandidateInstanceId CommittedInstanceId HitInstanceId),
        InstanceIndex => row!(InstanceIndex CandidateInstanceIndex CommittedInstanceIndex HitInstanceIndex),
        GeometryIndex => row!(GeometryIndex CandidateGeometryIndex CommittedGeometryIndex HitGeometryIndex),
        PrimitiveIndex => row!(PrimitiveIndex CandidatePrimitiveIndex CommittedPrimitiveIndex HitPrimitiveIndex),
        HitKind => row!(HitKind _ _ HitHitKind),
        Status => row!(_ CandidateType CommittedStatus _),
        NonOpaque => row!(_ CandidateNonOpaque CandidateNonOpaque _),
        FrontFace => row!(_ CandidateFrontFace CommittedFrontFace _),
        Barycentrics => row!(_ CandidateBarycentrics CommittedBarycentrics _),
        Contribution => row!(_ CandidateContribution CommittedContribution _),
        IsMiss => row!(_ _ _ HitIsMiss),
        IsHit => row!(_ _ _ HitIsHit),
        IsNop => row!(_ _ _ HitIsNop),
        TableIndex => row!(_ _ _ HitTableIndex),
        ClusterId => row!(ClusterId CandidateClusterId CommittedClusterId HitClusterId),
        Positions => row!(Positions CandidatePositions CommittedPositions HitPositions),
    }
}
