//! Ray tracing pipelines and ray queries.

use ir::{Op, RayValue, Scalar, Ty, Value};
use spirv::{BuiltIn, Capability, Op as Spv};

use crate::instruction::NOTHING;
use crate::{Id, Ids, Writer};

/// SPIR-V's transforms are the transposes of HLSL's `float3x4`, as we represent it.
const TRANSFORM: Ty = Ty::matrix(Scalar::F32, 4, 3);

/// For the current ray, a query and a hit object. `Nop` stands where there is no instruction.
#[rustfmt::skip]
fn getters(value: RayValue) -> (Option<BuiltIn>, Spv, Spv) {
    use {BuiltIn::*, RayValue as V, Spv::*};
    match value {
        V::LaunchIndex => (Some(LaunchIdKHR), Nop, Nop),
        V::LaunchSize => (Some(LaunchSizeKHR), Nop, Nop),
        V::Flags => (Some(IncomingRayFlagsKHR), RayQueryGetRayFlagsKHR, HitObjectGetRayFlagsEXT),
        V::TMin => (Some(RayTminKHR), RayQueryGetRayTMinKHR, HitObjectGetRayTMinEXT),
        V::T => (Some(RayTmaxKHR), RayQueryGetIntersectionTKHR, HitObjectGetRayTMaxEXT),
        V::WorldOrigin => (Some(WorldRayOriginKHR), RayQueryGetWorldRayOriginKHR, HitObjectGetWorldRayOriginEXT),
        V::WorldDirection => (Some(WorldRayDirectionKHR), RayQueryGetWorldRayDirectionKHR, HitObjectGetWorldRayDirectionEXT),
        V::ObjectOrigin => (Some(ObjectRayOriginKHR), RayQueryGetIntersectionObjectRayOriginKHR, HitObjectGetObjectRayOriginEXT),
        V::ObjectDirection => {
            (Some(ObjectRayDirectionKHR), RayQueryGetIntersectionObjectRayDirectionKHR, HitObjectGetObjectRayDirectionEXT)
        }
        V::ObjectToWorld => (Some(ObjectToWorldKHR), RayQueryGetIntersectionObjectToWorldKHR, HitObjectGetObjectToWorldEXT),
        V::WorldToObject => (Some(WorldToObjectKHR), RayQueryGetIntersectionWorldToObjectKHR, HitObjectGetWorldToObjectEXT),
        // Each API's "id" is the other's "index".
        V::InstanceId => {
            (Some(InstanceCustomIndexKHR), RayQueryGetIntersectionInstanceCustomIndexKHR, HitObjectGetInstanceCustomIndexEXT)
        }
        V::InstanceIndex => (Some(InstanceId), RayQueryGetIntersectionInstanceIdKHR, HitObjectGetInstanceIdEXT),
        V::GeometryIndex => (Some(RayGeometryIndexKHR), RayQueryGetIntersectionGeometryIndexKHR, HitObjectGetGeometryIndexEXT),
        V::PrimitiveIndex => (Some(PrimitiveId), RayQueryGetIntersectionPrimitiveIndexKHR, HitObjectGetPrimitiveIndexEXT),
        V::HitKind => (Some(HitKindKHR), Nop, HitObjectGetHitKindEXT),
        V::Status => (None, RayQueryGetIntersectionTypeKHR, Nop),
        V::NonOpaque => (None, RayQueryGetIntersectionCandidateAABBOpaqueKHR, Nop),
        V::FrontFace => (None, RayQueryGetIntersectionFrontFaceKHR, Nop),
        V::Barycentrics => (None, RayQueryGetIntersectionBarycentricsKHR, Nop),
        V::Contribution => (None, RayQueryGetIntersectionInstanceShaderBindingTableRecordOffsetKHR, Nop),
        V::IsMiss => (None, Nop, HitObjectIsMissEXT),
        V::IsHit => (None, Nop, HitObjectIsHitEXT),
        V::IsNop => (None, Nop, HitObjectIsEmptyEXT),
        V::TableIndex => (None, Nop, HitObjectGetShaderBindingTableRecordIndexEXT),
        V::ClusterId | V::Positions => (None, Nop, Nop),
    }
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
            Op::RayValue | Op::RayCandidate | Op::RayCommitted | Op::HitValue => self.ray_value(inst, ids),
            // NVIDIA's instructions name a payload by its location, and do not end their block.
            Op::TraceRay | Op::CallShader if is_nvidia => {
                ids[args.len() - 1] = self.uint(module[args[args.len() - 1]].imm as u32);
                self.effect(if inst.op == Op::TraceRay { Spv::TraceNV } else { Spv::ExecuteCallableNV }, &ids)
            }
            Op::IgnoreHit | Op::AcceptHit if is_nvidia => {
                let op = if inst.op == Op::IgnoreHit { Spv::IgnoreIntersectionNV } else { Spv::TerminateRayNV };
                self.effect(op, &[]);
                self.leave(None);
                NOTHING
            }
            Op::TraceRay => self.effect(Spv::TraceRayKHR, &ids),
            Op::CallShader => self.effect(Spv::ExecuteCallableKHR, &ids),
            Op::ReportHit => self.op(Spv::ReportIntersectionKHR, inst.ty, &ids[..2]),
            Op::IgnoreHit | Op::AcceptHit => {
                let op = if inst.op == Op::IgnoreHit { Spv::IgnoreIntersectionKHR } else { Spv::TerminateRayKHR };
                self.end_block(op, &[]);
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

    /// `owner` holds the query or the hit object, if there is one.
    fn ray_value(&mut self, inst: &ir::Inst, mut owner: Ids) -> Id {
        use RayValue::*;
        let which = RayValue::from_imm(inst.imm);
        let ty = if inst.ty.is_matrix() { TRANSFORM } else { inst.ty };
        let read = match (inst.op, getters(which)) {
            (Op::RayValue, _) if which == T && self.ray_tracing() == Capability::RayTracingNV => {
                self.read_built_in(BuiltIn::HitTNV, ty)
            }
            (Op::RayValue, (Some(built_in), ..)) => self.read_built_in(built_in, ty),
            (Op::HitValue, (.., op)) if op != Spv::Nop => self.op(op, ty, &owner),
            (Op::RayCandidate | Op::RayCommitted, (_, op, _)) if op != Spv::Nop => {
                let is_of_hit = !matches!(which, Flags | TMin | WorldOrigin | WorldDirection | NonOpaque);
                owner.extend(is_of_hit.then(|| self.uint((inst.op == Op::RayCommitted).into())));
                self.op(op, ty, &owner)
            }
            _ => self.not_implemented(&format!("reading a hit's {which:?}")),
        };
        match which {
            NonOpaque => op!(self, LogicalNot, ty, read),
            _ if ty != inst.ty => op!(self, Transpose, inst.ty, read),
            _ => read,
        }
    }
}
