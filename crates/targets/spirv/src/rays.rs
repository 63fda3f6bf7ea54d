//! Ray tracing pipelines and ray queries.

use ir::{Op, RayValue, Scalar, Ty, Value};
use spirv::{BuiltIn, Capability, Op as Spv};

use crate::instruction::NOTHING;
use crate::{Id, Writer};

/// SPIR-V's transforms are the transposes of HLSL's `float3x4`, as we represent it.
pub const TRANSFORM: Ty = Ty::matrix(Scalar::F32, 4, 3);

fn built_in(value: RayValue) -> Option<BuiltIn> {
    Some(match value {
        RayValue::LaunchIndex => BuiltIn::LaunchIdKHR,
        RayValue::LaunchSize => BuiltIn::LaunchSizeKHR,
        RayValue::Flags => BuiltIn::IncomingRayFlagsKHR,
        RayValue::TMin => BuiltIn::RayTminKHR,
        RayValue::T => BuiltIn::RayTmaxKHR,
        RayValue::WorldOrigin => BuiltIn::WorldRayOriginKHR,
        RayValue::WorldDirection => BuiltIn::WorldRayDirectionKHR,
        RayValue::ObjectOrigin => BuiltIn::ObjectRayOriginKHR,
        RayValue::ObjectDirection => BuiltIn::ObjectRayDirectionKHR,
        RayValue::ObjectToWorld => BuiltIn::ObjectToWorldKHR,
        RayValue::WorldToObject => BuiltIn::WorldToObjectKHR,
        // Each API's "id" is the other's "index".
        RayValue::InstanceId => BuiltIn::InstanceCustomIndexKHR,
        RayValue::InstanceIndex => BuiltIn::InstanceId,
        RayValue::GeometryIndex => BuiltIn::RayGeometryIndexKHR,
        RayValue::PrimitiveIndex => BuiltIn::PrimitiveId,
        RayValue::HitKind => BuiltIn::HitKindKHR,
        _ => return None,
    })
}

/// The instruction, and whether it asks about a hit rather than the query.
fn getter(value: RayValue) -> Option<(Spv, bool)> {
    Some(match value {
        RayValue::Flags => (Spv::RayQueryGetRayFlagsKHR, false),
        RayValue::TMin => (Spv::RayQueryGetRayTMinKHR, false),
        RayValue::WorldOrigin => (Spv::RayQueryGetWorldRayOriginKHR, false),
        RayValue::WorldDirection => (Spv::RayQueryGetWorldRayDirectionKHR, false),
        RayValue::NonOpaque => (Spv::RayQueryGetIntersectionCandidateAABBOpaqueKHR, false),
        RayValue::T => (Spv::RayQueryGetIntersectionTKHR, true),
        RayValue::ObjectOrigin => (Spv::RayQueryGetIntersectionObjectRayOriginKHR, true),
        RayValue::ObjectDirection => (Spv::RayQueryGetIntersectionObjectRayDirectionKHR, true),
        RayValue::ObjectToWorld => (Spv::RayQueryGetIntersectionObjectToWorldKHR, true),
        RayValue::WorldToObject => (Spv::RayQueryGetIntersectionWorldToObjectKHR, true),
        RayValue::InstanceId => (Spv::RayQueryGetIntersectionInstanceCustomIndexKHR, true),
        RayValue::InstanceIndex => (Spv::RayQueryGetIntersectionInstanceIdKHR, true),
        RayValue::GeometryIndex => (Spv::RayQueryGetIntersectionGeometryIndexKHR, true),
        RayValue::PrimitiveIndex => (Spv::RayQueryGetIntersectionPrimitiveIndexKHR, true),
        RayValue::Status => (Spv::RayQueryGetIntersectionTypeKHR, true),
        RayValue::FrontFace => (Spv::RayQueryGetIntersectionFrontFaceKHR, true),
        RayValue::Barycentrics => (Spv::RayQueryGetIntersectionBarycentricsKHR, true),
        RayValue::Contribution => (Spv::RayQueryGetIntersectionInstanceShaderBindingTableRecordOffsetKHR, true),
        _ => return None,
    })
}

impl Writer<'_> {
    /// NVIDIA's extension serves only where a flag names it and Khronos's is not allowed.
    pub(crate) fn ray_tracing(&self) -> Capability {
        let is_nvidia = self.options.asks_for("SPV_NV_ray_tracing") && !self.options.allows("SPV_KHR_ray_tracing");
        if is_nvidia { Capability::RayTracingNV } else { Capability::RayTracingKHR }
    }

    pub(crate) fn ray_operation(&mut self, value: Value) -> Id {
        let module = self.module;
        let (inst, args) = (&module[value], module.args(value));
        let mut ids = self.values(args);
        let is_nvidia = self.ray_tracing() == Capability::RayTracingNV;
        match inst.op {
            Op::RayValue | Op::RayCandidate | Op::RayCommitted => self.ray_value(inst, ids.first().copied()),
            // NVIDIA's instructions name a payload by its location, and do not end their block.
            Op::TraceRay | Op::CallShader if is_nvidia => {
                ids[args.len() - 1] = self.uint(module[args[args.len() - 1]].imm as u32);
                self.effect(if inst.op == Op::TraceRay { Spv::TraceNV } else { Spv::ExecuteCallableNV }, &ids)
            }
            Op::IgnoreHit | Op::AcceptHit if is_nvidia => {
                self.effect(
                    if inst.op == Op::IgnoreHit { Spv::IgnoreIntersectionNV } else { Spv::TerminateRayNV },
                    &[],
                );
                self.leave(None);
                NOTHING
            }
            Op::TraceRay => self.effect(Spv::TraceRayKHR, &ids),
            Op::CallShader => self.effect(Spv::ExecuteCallableKHR, &ids),
            Op::ReportHit => self.op(Spv::ReportIntersectionKHR, inst.ty, &ids[..2]),
            Op::IgnoreHit | Op::AcceptHit => {
                self.end_block(
                    if inst.op == Op::IgnoreHit { Spv::IgnoreIntersectionKHR } else { Spv::TerminateRayKHR },
                    &[],
                );
                NOTHING
            }
            Op::RayQuery if self.module.object(value).kind == ir::ObjectKind::HitObject => self.hit_variable(),
            Op::RayQuery => {
                self.require(Capability::RayQueryKHR);
                let ty = self.out.type_of(Spv::TypeRayQueryKHR, &[]);
                self.local_of(ty)
            }
            Op::RayQueryTrace => self.effect(Spv::RayQueryInitializeKHR, &ids),
            Op::RayQueryProceed => self.op(Spv::RayQueryProceedKHR, inst.ty, &ids),
            Op::RayQueryAbort => self.effect(Spv::RayQueryTerminateKHR, &ids),
            Op::RayQueryCommitTriangle => self.effect(Spv::RayQueryConfirmIntersectionKHR, &ids),
            _ => self.effect(Spv::RayQueryGenerateIntersectionKHR, &ids),
        }
    }

    fn ray_value(&mut self, inst: &ir::Inst, query: Option<Id>) -> Id {
        let which = RayValue::from_imm(inst.imm);
        let ty = if inst.ty.is_matrix() { TRANSFORM } else { inst.ty };
        let read = match (query, built_in(which), getter(which)) {
            (None, ..) if which == RayValue::T && self.ray_tracing() == Capability::RayTracingNV => {
                self.read_built_in(BuiltIn::HitTNV, ty)
            }
            (None, Some(built_in), _) => self.read_built_in(built_in, ty),
            (Some(query), _, Some((op, false))) => self.op(op, ty, &[query]),
            (Some(query), _, Some((op, true))) => {
                let is_committed = self.uint((inst.op == Op::RayCommitted).into());
                self.op(op, ty, &[query, is_committed])
            }
            _ if matches!(which, RayValue::ClusterId | RayValue::Positions) => {
                self.not_implemented(&format!("reading a hit's {which:?}"))
            }
            _ => self.lacks(&format!("the ray's {which:?} here")),
        };
        match which {
            RayValue::NonOpaque => op!(self, LogicalNot, ty, read),
            _ if ty != inst.ty => op!(self, Transpose, inst.ty, read),
            _ => read,
        }
    }
}
