//! The table of the methods of objects.

use ir::ObjectKind::*;
use ir::{Atomic, Dim, Op, RayValue};

use super::*;
use crate::ObjectClass;

type Owner = fn(Object) -> bool;

fn texture(it: Object) -> Option<Dim> {
    it.dim().filter(|_| !matches!(it.kind(), Some(Feedback(_))))
}

const SAMPLED: Owner = |it| !it.is_writable() && texture(it).is_some_and(|dim| !dim.is_multisampled());
const COMPARED: Owner = |it| SAMPLED(it) && texture(it) != Some(Dim::D3);
const GATHERED: Owner = |it| COMPARED(it) && texture(it).is_some_and(|dim| dim.axes() > 1);
const FLAT: Owner = |it| SAMPLED(it) && matches!(texture(it), Some(Dim::D2 | Dim::D2Array));
const MULTISAMPLED: Owner = |it| texture(it).is_some_and(Dim::is_multisampled);
const RAW: Owner = |it| it.kind() == Some(RawBuffer);
const RAW_WRITABLE: Owner = |it| RAW(it) && it.is_writable();
const STRUCTURED: Owner = |it| it.kind() == Some(StructuredBuffer);
const COUNTED: Owner = |it| STRUCTURED(it) && it.is_writable();
const STREAM: Owner = |it| matches!(it.class, ObjectClass::Stream(_));
const FEEDBACK: Owner = |it| matches!(it.kind(), Some(Feedback(_)));
const QUERY: Owner = |it| it.kind() == Some(RayQuery);
const MEASURED: Owner = |it| {
    it.dim().is_some()
        || matches!(it.kind(), Some(TypedBuffer | RawBuffer | StructuredBuffer | AppendBuffer | ConsumeBuffer))
};

const ELEMENT: Param = Param::other(Kind::Element);
const FOUR: Param = Param::new(Kind::Component, Shape::Vector(4));
const TEXTURE: Param = Param::other(Kind::Object(FLAT)).slot(Slot::Texture);
const SAMPLER: Param = Param::other(Kind::Object(|it| it.kind() == Some(Sampler))).slot(Slot::Sampler);
const COMPARER: Param = Param::other(Kind::Object(|it| it.kind() == Some(ComparisonSampler))).slot(Slot::Sampler);
const ANY_SAMPLER: Param = Param::other(Kind::Object(Object::is_sampler)).slot(Slot::Sampler);
const AT: Param = Param::new(Kind::Fixed(Elem::F32), Shape::Coordinates).slot(Slot::Coordinates);
const AXES: Param = Param::new(Kind::Fixed(Elem::F32), Shape::Axes);
const LOCATION: Param = Param::new(Kind::Fixed(Elem::I32), Shape::Location).slot(Slot::Coordinates);
const OFFSET: Param = Param::new(Kind::Fixed(Elem::I32), Shape::Axes).slot(Slot::Offset);
const COMPARE: Param = FLOAT.slot(Slot::Compare);
const BIAS: Param = FLOAT.slot(Slot::Bias);
const LEVEL: Param = FLOAT.slot(Slot::Level);
const INDEX: Param = INT.slot(Slot::Level);
const DDX: Param = AXES.slot(Slot::Ddx);
const DDY: Param = AXES.slot(Slot::Ddy);
const CLAMP: Param = FLOAT.slot(Slot::Clamp);
const STATUS: Param = UINT.mode(Mode::Out).slot(Slot::Status);

const SAMPLE: How = How::Texture(Op::Sample, 0);
const SAMPLE_AT: How = How::Texture(Op::SampleAt, 0);
const LOAD: How = How::Texture(Op::TexelLoad, 0);
const WRITE_FEEDBACK: How = How::Texture(Op::WriteFeedback, 0);
const RAW_LOAD: How = How::Action(Action::RawLoad);
const RAW_STORE: How = How::Action(Action::RawStore);

const fn method(name: &'static str, owner: Owner, params: &'static [Param], returns: Param, how: How) -> Intrinsic {
    Intrinsic { owner, ..Intrinsic::new(name, params, returns, how) }
}

const fn gather(name: &'static str, channel: u64) -> Intrinsic {
    method(name, GATHERED, &[SAMPLER, AT, OFFSET, STATUS], FOUR, How::Texture(Op::Gather, channel)).optional(2)
}

const fn gather_apart(name: &'static str, channel: u64) -> Intrinsic {
    let params = &[SAMPLER, AT, OFFSET, OFFSET, OFFSET, OFFSET, STATUS];
    method(name, FLAT, params, FOUR, How::Texture(Op::Gather, channel)).optional(1)
}

const fn compare(name: &'static str, channel: u64) -> Intrinsic {
    method(name, GATHERED, &[COMPARER, AT, COMPARE, OFFSET, STATUS], FOUR, How::Texture(Op::Gather, channel))
        .optional(2)
}

const fn compare_apart(name: &'static str, channel: u64) -> Intrinsic {
    let params = &[COMPARER, AT, COMPARE, OFFSET, OFFSET, OFFSET, OFFSET, STATUS];
    method(name, FLAT, params, FOUR, How::Texture(Op::Gather, channel)).optional(1)
}

const fn atomic(name: &'static str, atomic: Atomic) -> Intrinsic {
    method(name, RAW_WRITABLE, &[], SPECIAL, How::Atomic(atomic))
}

const fn candidate(name: &'static str, returns: Param, value: RayValue) -> Intrinsic {
    method(name, QUERY, &[], returns, How::Op(Op::RayCandidate, value as u64))
}

const fn committed(name: &'static str, returns: Param, value: RayValue) -> Intrinsic {
    method(name, QUERY, &[], returns, How::Op(Op::RayCommitted, value as u64))
}

const fn transposed(name: &'static str, op: Op, value: RayValue) -> Intrinsic {
    method(name, QUERY, &[], FLOAT4X3, How::Transposed(op, value))
}

#[rustfmt::skip]
pub static METHODS: &[Intrinsic] = &[
    method("SampleLevel", SAMPLED, &[SAMPLER, AT, LEVEL, OFFSET, STATUS], ELEMENT, SAMPLE_AT).optional(2),
    method("Sample", SAMPLED, &[SAMPLER, AT, OFFSET, CLAMP, STATUS], ELEMENT, SAMPLE).optional(3),
    method("Load", STRUCTURED, &[INT, STATUS], ELEMENT, How::Action(Action::LoadElement)).optional(1),
    method("Load", RAW, &[], SPECIAL, RAW_LOAD),
    method("Load", |it| SAMPLED(it) && !texture(it).is_some_and(Dim::is_cube), &[LOCATION, OFFSET, STATUS], ELEMENT, LOAD).optional(2),
    method("Load", |it| MULTISAMPLED(it) && !it.is_writable(), &[LOCATION, INDEX, OFFSET, STATUS], ELEMENT, LOAD).optional(2),
    method("Load", |it| MULTISAMPLED(it) && it.is_writable(), &[LOCATION, INDEX, STATUS], ELEMENT, LOAD).optional(1),
    method("Load", |it| it.kind() == Some(TypedBuffer) || it.is_writable() && texture(it).is_some() && !MULTISAMPLED(it), &[LOCATION, STATUS], ELEMENT, LOAD).optional(1),
    method("GetDimensions", MEASURED, &[], SPECIAL, How::Action(Action::Dimensions)),
    method("SampleBias", SAMPLED, &[SAMPLER, AT, BIAS, OFFSET, CLAMP, STATUS], ELEMENT, SAMPLE).optional(3),
    method("SampleGrad", SAMPLED, &[SAMPLER, AT, DDX, DDY, OFFSET, CLAMP, STATUS], ELEMENT, SAMPLE_AT).optional(3),
    method("SampleCmp", COMPARED, &[COMPARER, AT, COMPARE, OFFSET, CLAMP, STATUS], FLOAT, SAMPLE).optional(3),
    method("SampleCmpBias", COMPARED, &[COMPARER, AT, COMPARE, BIAS, OFFSET, CLAMP, STATUS], FLOAT, SAMPLE).optional(3),
    method("SampleCmpGrad", COMPARED, &[COMPARER, AT, COMPARE, DDX, DDY, OFFSET, CLAMP, STATUS], FLOAT, SAMPLE_AT).optional(3),
    method("SampleCmpLevel", COMPARED, &[COMPARER, AT, COMPARE, LEVEL, OFFSET, STATUS], FLOAT, SAMPLE_AT).optional(2),
    method("SampleCmpLevelZero", COMPARED, &[COMPARER, AT, COMPARE, OFFSET, STATUS], FLOAT, SAMPLE_AT).optional(2),
    method("CalculateLevelOfDetail", SAMPLED, &[ANY_SAMPLER, AXES.slot(Slot::Coordinates)], FLOAT, How::Texture(Op::LevelOfDetail, 1)),
    method("CalculateLevelOfDetailUnclamped", SAMPLED, &[ANY_SAMPLER, AXES.slot(Slot::Coordinates)], FLOAT, How::Texture(Op::LevelOfDetail, 0)),
    method("GetSamplePosition", MULTISAMPLED, &[INT], FLOAT2, op(Op::SamplePosition)),
    gather("Gather", 0),
    gather("GatherRed", 0), gather_apart("GatherRed", 0),
    gather("GatherGreen", 1), gather_apart("GatherGreen", 1),
    gather("GatherBlue", 2), gather_apart("GatherBlue", 2),
    gather("GatherAlpha", 3), gather_apart("GatherAlpha", 3),
    gather("GatherRaw", 4),
    compare("GatherCmp", 0),
    compare("GatherCmpRed", 0), compare_apart("GatherCmpRed", 0),
    compare("GatherCmpGreen", 1), compare_apart("GatherCmpGreen", 1),
    compare("GatherCmpBlue", 2), compare_apart("GatherCmpBlue", 2),
    compare("GatherCmpAlpha", 3), compare_apart("GatherCmpAlpha", 3),
    method("SubpassLoad", |it| it.kind() == Some(SubpassInput), &[], ELEMENT, LOAD),
    method("SubpassLoad", |it| it.kind() == Some(SubpassInputMs), &[INDEX], ELEMENT, LOAD),
    method("WriteSamplerFeedback", FEEDBACK, &[TEXTURE, SAMPLER, AT, CLAMP], VOID, WRITE_FEEDBACK).optional(1),
    method("WriteSamplerFeedbackBias", FEEDBACK, &[TEXTURE, SAMPLER, AT, BIAS, CLAMP], VOID, WRITE_FEEDBACK).optional(1),
    method("WriteSamplerFeedbackGrad", FEEDBACK, &[TEXTURE, SAMPLER, AT, DDX, DDY, CLAMP], VOID, WRITE_FEEDBACK).optional(1),
    method("WriteSamplerFeedbackLevel", FEEDBACK, &[TEXTURE, SAMPLER, AT, LEVEL], VOID, WRITE_FEEDBACK),

    method("Load2", RAW, &[UINT, STATUS], Param::of(Elem::U32, 2), RAW_LOAD).optional(1),
    method("Load3", RAW, &[UINT, STATUS], Param::of(Elem::U32, 3), RAW_LOAD).optional(1),
    method("Load4", RAW, &[UINT, STATUS], Param::of(Elem::U32, 4), RAW_LOAD).optional(1),
    method("Store", RAW_WRITABLE, &[], SPECIAL, RAW_STORE),
    method("Store2", RAW_WRITABLE, &[UINT, Param::of(Elem::U32, 2)], VOID, RAW_STORE),
    method("Store3", RAW_WRITABLE, &[UINT, Param::of(Elem::U32, 3)], VOID, RAW_STORE),
    method("Store4", RAW_WRITABLE, &[UINT, Param::of(Elem::U32, 4)], VOID, RAW_STORE),
    atomic("InterlockedAdd", Atomic::Add), atomic("InterlockedAdd64", Atomic::Add),
    atomic("InterlockedAnd", Atomic::And), atomic("InterlockedAnd64", Atomic::And),
    atomic("InterlockedMax", Atomic::Max), atomic("InterlockedMax64", Atomic::Max),
    atomic("InterlockedMin", Atomic::Min), atomic("InterlockedMin64", Atomic::Min),
    atomic("InterlockedOr", Atomic::Or), atomic("InterlockedOr64", Atomic::Or),
    atomic("InterlockedXor", Atomic::Xor), atomic("InterlockedXor64", Atomic::Xor),
    atomic("InterlockedExchange", Atomic::Exchange), atomic("InterlockedExchange64", Atomic::Exchange),
    atomic("InterlockedExchangeFloat", Atomic::Exchange),
    atomic("InterlockedCompareExchange", Atomic::CompareExchange),
    atomic("InterlockedCompareExchange64", Atomic::CompareExchange),
    atomic("InterlockedCompareExchangeFloatBitwise", Atomic::CompareExchange),
    atomic("InterlockedCompareStore", Atomic::CompareExchange),
    atomic("InterlockedCompareStore64", Atomic::CompareExchange),
    atomic("InterlockedCompareStoreFloatBitwise", Atomic::CompareExchange),

    method("IncrementCounter", COUNTED, &[], UINT, op(Op::Increment)),
    method("DecrementCounter", COUNTED, &[], UINT, op(Op::Decrement)),
    method("Append", |it| it.kind() == Some(AppendBuffer), &[ELEMENT], VOID, How::Action(Action::Append)),
    method("Append", STREAM, &[ELEMENT], VOID, How::Action(Action::StreamAppend)),
    method("Consume", |it| it.kind() == Some(ConsumeBuffer), &[], ELEMENT, How::Action(Action::Consume)),
    method("RestartStrip", STREAM, &[], VOID, How::Action(Action::RestartStrip)),

    method("TraceRayInline", QUERY, &[SCENE, UINT, UINT, RAY], VOID, How::Action(Action::TraceRayInline)),
    method("Proceed", QUERY, &[], BOOL, op(Op::RayQueryProceed)),
    method("Abort", QUERY, &[], VOID, op(Op::RayQueryAbort)),
    method("CommitNonOpaqueTriangleHit", QUERY, &[], VOID, op(Op::RayQueryCommitTriangle)),
    method("CommitProceduralPrimitiveHit", QUERY, &[FLOAT], VOID, op(Op::RayQueryCommitProcedural)),
    candidate("RayFlags", UINT, RayValue::Flags),
    candidate("RayTMin", FLOAT, RayValue::TMin),
    candidate("WorldRayDirection", FLOAT3, RayValue::WorldDirection),
    candidate("WorldRayOrigin", FLOAT3, RayValue::WorldOrigin),
    candidate("CandidateClusterID", UINT, RayValue::ClusterId),
    candidate("CandidateGeometryIndex", UINT, RayValue::GeometryIndex),
    candidate("CandidateInstanceContributionToHitGroupIndex", UINT, RayValue::Contribution),
    candidate("CandidateInstanceID", UINT, RayValue::InstanceId),
    candidate("CandidateInstanceIndex", UINT, RayValue::InstanceIndex),
    candidate("CandidateObjectRayDirection", FLOAT3, RayValue::ObjectDirection),
    candidate("CandidateObjectRayOrigin", FLOAT3, RayValue::ObjectOrigin),
    candidate("CandidateObjectToWorld3x4", FLOAT3X4, RayValue::ObjectToWorld),
    transposed("CandidateObjectToWorld4x3", Op::RayCandidate, RayValue::ObjectToWorld),
    candidate("CandidatePrimitiveIndex", UINT, RayValue::PrimitiveIndex),
    candidate("CandidateProceduralPrimitiveNonOpaque", BOOL, RayValue::NonOpaque),
    candidate("CandidateTriangleBarycentrics", FLOAT2, RayValue::Barycentrics),
    candidate("CandidateTriangleFrontFace", BOOL, RayValue::FrontFace),
    candidate("CandidateTriangleRayT", FLOAT, RayValue::T),
    candidate("CandidateType", UINT, RayValue::Status),
    candidate("CandidateTriangleObjectPositions", POSITIONS, RayValue::Positions),
    candidate("CandidateWorldToObject3x4", FLOAT3X4, RayValue::WorldToObject),
    transposed("CandidateWorldToObject4x3", Op::RayCandidate, RayValue::WorldToObject),
    committed("CommittedClusterID", UINT, RayValue::ClusterId),
    committed("CommittedGeometryIndex", UINT, RayValue::GeometryIndex),
    committed("CommittedInstanceContributionToHitGroupIndex", UINT, RayValue::Contribution),
    committed("CommittedInstanceID", UINT, RayValue::InstanceId),
    committed("CommittedInstanceIndex", UINT, RayValue::InstanceIndex),
    committed("CommittedObjectRayDirection", FLOAT3, RayValue::ObjectDirection),
    committed("CommittedObjectRayOrigin", FLOAT3, RayValue::ObjectOrigin),
    committed("CommittedObjectToWorld3x4", FLOAT3X4, RayValue::ObjectToWorld),
    transposed("CommittedObjectToWorld4x3", Op::RayCommitted, RayValue::ObjectToWorld),
    committed("CommittedPrimitiveIndex", UINT, RayValue::PrimitiveIndex),
    committed("CommittedRayT", FLOAT, RayValue::T),
    committed("CommittedStatus", UINT, RayValue::Status),
    committed("CommittedTriangleBarycentrics", FLOAT2, RayValue::Barycentrics),
    committed("CommittedTriangleFrontFace", BOOL, RayValue::FrontFace),
    committed("CommittedTriangleObjectPositions", POSITIONS, RayValue::Positions),
    committed("CommittedWorldToObject3x4", FLOAT3X4, RayValue::WorldToObject),
    transposed("CommittedWorldToObject4x3", Op::RayCommitted, RayValue::WorldToObject),
];

/// FXC's `Length`, which is a member and not a call.
pub(crate) static LENGTH: Intrinsic = method("Length", INDEXED, &[], SPECIAL, How::Action(Action::Length));

const INDEXED: Owner =
    |it| STRUCTURED(it) || it.kind() == Some(TypedBuffer) || texture(it).is_some_and(|it| !it.is_cube());
