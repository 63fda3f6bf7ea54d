//! The table of intrinsic functions.

use ir::{Atomic, Fence, Op, RayValue, Reduce};

use super::*;
use crate::Elem::*;

const fn class(elems: &'static [Elem]) -> Class {
    Class { elems, is_strict: false }
}

const fn only(elems: &'static [Elem]) -> Class {
    Class { elems, is_strict: true }
}

const FLOATS: Class = class(&[F32, Half, F16, Min16Float, Min10Float]);
const WIDE_FLOATS: Class = class(&[F32, Half, F16, F64, Min16Float, Min10Float]);
const FLOAT_ONLY: Class = class(&[F32, Half]);
const INTEGERS: Class = class(&[I32, U32, I16, U16, I64, U64]);
pub(super) const NUMBERS: Class =
    class(&[F32, U32, I32, Half, F16, F64, Min16Float, Min10Float, I16, U16, I64, U64, Min12Int, Min16Int, Min16Uint]);
pub(super) const ANYTHING: Class = class(&[
    F32, U32, I32, Bool, Half, F16, F64, Min16Float, Min10Float, I16, U16, I64, U64, Min12Int, Min16Int, Min16Uint,
]);
const UNSIGNED: Class = only(&[U32, U64]);
const BITS_32: Class = only(&[F32, Half, I32, U32]);
const BITS_16: Class = only(&[F16, I16, U16]);
const BYTES: Class = class(&[I32, U32, I16, U16]);
const SIGNED_BYTES: Class = only(&[I32, I16]);

/// The generic type, as any shape, as a vector, and as a scalar.
const T: Param = Param::new(Kind::Generic, Shape::Shared);
const V: Param = Param::new(Kind::Generic, Shape::SharedVector);
const S: Param = Param::other(Kind::Generic);
const T3: Param = Param::new(Kind::Generic, Shape::Vector(3));
const T4: Param = Param::new(Kind::Generic, Shape::Vector(4));
const OUT: Param = T.mode(Mode::Out);
const BOOLS: Param = Param::each(Bool);
const UINTS: Param = Param::each(U32);
const UINT3: Param = Param::of(U32, 3);
const UINT4: Param = Param::of(U32, 4);
const HALF2: Param = Param::new(Kind::Half, Shape::Vector(2));
const STRUCT: Param = Param::other(Kind::Struct);
const PAYLOAD: Param = STRUCT.mode(Mode::InOut);

const fn fixed(name: &'static str, params: &'static [Param], returns: Param, how: How) -> Intrinsic {
    Intrinsic::new(name, params, returns, how)
}

const fn generic(name: &'static str, class: Class, params: &'static [Param], returns: Param, how: How) -> Intrinsic {
    Intrinsic { class, ..Intrinsic::new(name, params, returns, how) }
}

const fn special(name: &'static str, how: How) -> Intrinsic {
    Intrinsic::new(name, &[], SPECIAL, how)
}

const fn formula(formula: Formula) -> How {
    How::Formula(formula)
}

const fn action(action: Action) -> How {
    How::Action(action)
}

const fn wave(op: Op, reduce: Reduce) -> How {
    How::Op(op, reduce as u64)
}

const fn ray(name: &'static str, returns: Param, value: RayValue) -> Intrinsic {
    fixed(name, &[], returns, How::Op(Op::RayValue, value as u64))
}

const fn barrier(name: &'static str, fence: Fence) -> Intrinsic {
    fixed(name, &[], VOID, How::Op(Op::Barrier, fence.bits()))
}

const fn tess(name: &'static str, params: &'static [Param], inside: Op) -> Intrinsic {
    fixed(name, params, VOID, action(Action::TessFactors(inside)))
}

const fn factors(count: u32) -> Param {
    Param::of(F32, count).mode(Mode::Out)
}

const TRIANGLE: &[Param] = &[FLOAT3, FLOAT, factors(3), factors(1), factors(1)];
const QUAD: &[Param] = &[Param::of(F32, 4), FLOAT, factors(4), factors(2), factors(2)];
const QUAD_2D: &[Param] = &[Param::of(F32, 4), FLOAT2, factors(4), factors(2), factors(2)];

const GROUP: Fence = Fence::GROUP_SHARED.union(Fence::GROUP_SCOPE);
const DEVICE: Fence = Fence::UAV.union(Fence::DEVICE_SCOPE);
const EVERYTHING: Fence = DEVICE.union(Fence::GROUP_SHARED);

#[rustfmt::skip]
pub static FUNCTIONS: &[Intrinsic] = &[
    generic("abs", NUMBERS, &[T], T, op(Op::Abs)),
    generic("acos", FLOATS, &[T], T, op(Op::Acos)),
    generic("all", ANYTHING, &[T], BOOL, formula(Formula::All)),
    fixed("and", &[BOOLS, BOOLS], BOOLS, op(Op::And)),
    generic("any", ANYTHING, &[T], BOOL, formula(Formula::Any)),
    fixed("asdouble", &[UINTS, UINTS], Param::each(F64), op(Op::MakeDouble)),
    generic("asfloat", BITS_32, &[T], Param::each(F32), op(Op::Bitcast)),
    generic("asfloat16", BITS_16, &[T], Param::each(F16), op(Op::Bitcast)),
    generic("asin", FLOATS, &[T], T, op(Op::Asin)),
    generic("asint", BITS_32, &[T], Param::each(I32), op(Op::Bitcast)),
    generic("asint16", BITS_16, &[T], Param::each(I16), op(Op::Bitcast)),
    generic("assert", ANYTHING, &[T], VOID, action(Action::Assert)),
    generic("asuint", BITS_32, &[T], UINTS, op(Op::Bitcast)),
    fixed("asuint", &[Param::each(F64), UINTS.mode(Mode::Out), UINTS.mode(Mode::Out)], VOID, formula(Formula::SplitDouble)),
    generic("asuint16", BITS_16, &[T], Param::each(U16), op(Op::Bitcast)),
    generic("atan", FLOATS, &[T], T, op(Op::Atan)),
    generic("atan2", FLOATS, &[T, T], T, op(Op::Atan2)),
    generic("ceil", FLOATS, &[T], T, op(Op::Ceil)),
    generic("clamp", NUMBERS, &[T, T, T], T, op(Op::Clamp)),
    generic("clip", FLOAT_ONLY, &[T], VOID, action(Action::Clip)),
    generic("cos", FLOATS, &[T], T, op(Op::Cos)),
    generic("cosh", FLOATS, &[T], T, op(Op::Cosh)),
    generic("countbits", INTEGERS, &[T], UINTS, op(Op::CountBits)),
    generic("cross", FLOATS, &[T3, T3], T3, op(Op::Cross)),
    generic("ddx", FLOATS, &[T], T, op(Op::Ddx)),
    generic("ddx_coarse", FLOATS, &[T], T, op(Op::DdxCoarse)),
    generic("ddx_fine", FLOATS, &[T], T, op(Op::DdxFine)),
    generic("ddy", FLOATS, &[T], T, op(Op::Ddy)),
    generic("ddy_coarse", FLOATS, &[T], T, op(Op::DdyCoarse)),
    generic("ddy_fine", FLOATS, &[T], T, op(Op::DdyFine)),
    generic("degrees", FLOATS, &[T], T, formula(Formula::Degrees)),
    Intrinsic { class: FLOATS, ..special("determinant", formula(Formula::Determinant)) },
    generic("distance", FLOATS, &[V, V], S, formula(Formula::Distance)),
    generic("dot", NUMBERS, &[V, V], S, formula(Formula::Dot)),
    fixed("dot2add", &[HALF2, HALF2, FLOAT], FLOAT, op(Op::Dot2Add)),
    fixed("dot4add_i8packed", &[UINT, UINT, INT], INT, op(Op::Dot4Add)),
    fixed("dot4add_u8packed", &[UINT, UINT, UINT], UINT, op(Op::Dot4Add)),
    generic("dst", NUMBERS, &[T4, T4], T4, formula(Formula::Dst)),
    generic("exp", FLOATS, &[T], T, op(Op::Exp)),
    generic("exp2", FLOATS, &[T], T, op(Op::Exp2)),
    fixed("f16tof32", &[UINTS], Param::each(F32), op(Op::F16ToF32)),
    fixed("f32tof16", &[Param::each(F32)], UINTS, op(Op::F32ToF16)),
    generic("faceforward", FLOATS, &[V, V, V], V, formula(Formula::Faceforward)),
    generic("firstbithigh", INTEGERS, &[T], UINTS, op(Op::FirstBitHigh)),
    generic("firstbitlow", INTEGERS, &[T], UINTS, op(Op::FirstBitLow)),
    generic("floor", FLOATS, &[T], T, op(Op::Floor)),
    generic("fma", only(&[F64]), &[T, T, T], T, op(Op::Fma)),
    generic("fmod", FLOATS, &[T, T], T, op(Op::Rem)),
    generic("frac", FLOATS, &[T], T, op(Op::Frac)),
    generic("frexp", FLOAT_ONLY, &[T, OUT], T, formula(Formula::Frexp)),
    generic("fwidth", FLOATS, &[T], T, op(Op::Fwidth)),
    generic("isfinite", FLOATS, &[T], BOOLS, formula(Formula::IsFinite)),
    generic("isinf", FLOATS, &[T], BOOLS, op(Op::IsInf)),
    generic("isnan", FLOATS, &[T], BOOLS, op(Op::IsNan)),
    generic("isnormal", FLOATS, &[T], BOOLS, formula(Formula::IsNormal)),
    generic("ldexp", FLOATS, &[T, T], T, formula(Formula::Ldexp)),
    generic("length", FLOATS, &[V], S, formula(Formula::Length)),
    generic("lerp", FLOATS, &[T, T, T], T, op(Op::Lerp)),
    generic("lit", FLOATS, &[S, S, S], T4, formula(Formula::Lit)),
    generic("log", FLOATS, &[T], T, op(Op::Log)),
    generic("log10", FLOATS, &[T], T, formula(Formula::Log10)),
    generic("log2", FLOATS, &[T], T, op(Op::Log2)),
    generic("mad", NUMBERS, &[T, T, T], T, op(Op::Mad)),
    generic("max", NUMBERS, &[T, T], T, op(Op::Max)),
    generic("min", NUMBERS, &[T, T], T, op(Op::Min)),
    generic("modf", FLOATS, &[T, OUT], T, formula(Formula::Modf)),
    fixed("msad4", &[UINT, Param::of(U32, 2), UINT4], UINT4, formula(Formula::Msad4)),
    Intrinsic { class: NUMBERS, ..special("mul", formula(Formula::Mul)) },
    generic("normalize", FLOATS, &[V], V, formula(Formula::Normalize)),
    fixed("or", &[BOOLS, BOOLS], BOOLS, op(Op::Or)),
    generic("pack_clamp_s8", SIGNED_BYTES, &[T4], Param::of(PackedI8, 1), How::Op(Op::Pack, 2)),
    generic("pack_clamp_u8", SIGNED_BYTES, &[T4], Param::of(PackedU8, 1), How::Op(Op::Pack, 1)),
    generic("pack_s8", BYTES, &[T4], Param::of(PackedI8, 1), op(Op::Pack)),
    generic("pack_u8", BYTES, &[T4], Param::of(PackedU8, 1), op(Op::Pack)),
    generic("pow", FLOATS, &[T, T], T, op(Op::Pow)),
    special("printf", action(Action::Printf)),
    generic("radians", FLOATS, &[T], T, formula(Formula::Radians)),
    generic("rcp", WIDE_FLOATS, &[T], T, formula(Formula::Rcp)),
    generic("reflect", FLOATS, &[V, V], V, formula(Formula::Reflect)),
    generic("refract", FLOATS, &[V, V, S], V, formula(Formula::Refract)),
    generic("reversebits", INTEGERS, &[T], T, op(Op::ReverseBits)),
    generic("round", FLOATS, &[T], T, op(Op::Round)),
    generic("rsqrt", FLOATS, &[T], T, op(Op::Rsqrt)),
    generic("saturate", WIDE_FLOATS, &[T], T, op(Op::Saturate)),
    special("select", formula(Formula::Select)),
    generic("sign", NUMBERS, &[T], Param::each(I32), formula(Formula::Sign)),
    generic("sin", FLOATS, &[T], T, op(Op::Sin)),
    generic("sincos", FLOATS, &[T, OUT, OUT], VOID, formula(Formula::SinCos)),
    generic("sinh", FLOATS, &[T], T, op(Op::Sinh)),
    generic("smoothstep", FLOATS, &[T, T, T], T, op(Op::Smoothstep)),
    fixed("source_mark", &[], VOID, action(Action::Nothing)),
    generic("sqrt", FLOATS, &[T], T, op(Op::Sqrt)),
    generic("step", FLOATS, &[T, T], T, op(Op::Step)),
    generic("tan", FLOATS, &[T], T, op(Op::Tan)),
    generic("tanh", FLOATS, &[T], T, op(Op::Tanh)),
    Intrinsic { class: ANYTHING, ..special("transpose", formula(Formula::Transpose)) },
    generic("trunc", FLOATS, &[T], T, op(Op::Trunc)),
    fixed("unpack_s8s16", &[Param::of(PackedI8, 1)], Param::of(I16, 4), op(Op::Unpack)),
    fixed("unpack_s8s32", &[Param::of(PackedI8, 1)], Param::of(I32, 4), op(Op::Unpack)),
    fixed("unpack_u8u16", &[Param::of(PackedU8, 1)], Param::of(U16, 4), op(Op::Unpack)),
    fixed("unpack_u8u32", &[Param::of(PackedU8, 1)], UINT4, op(Op::Unpack)),

    generic("AddUint64", class(&[U32]), &[V, V], V, formula(Formula::AddUint64)),
    fixed("CheckAccessFullyMapped", &[UINT], BOOL, op(Op::IsMapped)),
    fixed("D3DCOLORtoUBYTE4", &[Param::of(F32, 4)], Param::of(I32, 4), formula(Formula::ColorToBytes)),
    special("__hlslc_linalg", action(Action::LinearAlgebra)),
    fixed("DebugBreak", &[], VOID, op(Op::DebugBreak)),
    generic("EvaluateAttributeAtSample", NUMBERS, &[T, UINT], T, op(Op::AttributeAtSample)),
    generic("EvaluateAttributeCentroid", NUMBERS, &[T], T, op(Op::AttributeCentroid)),
    generic("EvaluateAttributeSnapped", NUMBERS, &[T, Param::of(I32, 2)], T, op(Op::AttributeSnapped)),
    generic("GetAttributeAtVertex", ANYTHING, &[T, UINT], T, op(Op::AttributeAtVertex)),
    fixed("GetRenderTargetSampleCount", &[], UINT, op(Op::RenderTargetSamples)),
    fixed("GetRenderTargetSamplePosition", &[INT], FLOAT2, action(Action::RenderTargetSamplePosition)),
    fixed("IsHelperLane", &[], BOOL, op(Op::IsHelperLane)),
    generic("NonUniformResourceIndex", ANYTHING, &[T], T, op(Op::NonUniform)),

    barrier("AllMemoryBarrier", EVERYTHING),
    barrier("AllMemoryBarrierWithGroupSync", EVERYTHING.union(Fence::GROUP_SYNC)),
    barrier("DeviceMemoryBarrier", DEVICE),
    barrier("DeviceMemoryBarrierWithGroupSync", DEVICE.union(Fence::GROUP_SYNC)),
    barrier("GroupMemoryBarrier", GROUP),
    barrier("GroupMemoryBarrierWithGroupSync", GROUP.union(Fence::GROUP_SYNC)),
    special("Barrier", action(Action::Barrier)),

    special("InterlockedAdd", How::Atomic(Atomic::Add)),
    special("InterlockedAnd", How::Atomic(Atomic::And)),
    special("InterlockedCompareExchange", How::Atomic(Atomic::CompareExchange)),
    special("InterlockedCompareExchangeFloatBitwise", How::Atomic(Atomic::CompareExchange)),
    special("InterlockedCompareStore", How::Atomic(Atomic::CompareExchange)),
    special("InterlockedCompareStoreFloatBitwise", How::Atomic(Atomic::CompareExchange)),
    special("InterlockedExchange", How::Atomic(Atomic::Exchange)),
    special("InterlockedMax", How::Atomic(Atomic::Max)),
    special("InterlockedMin", How::Atomic(Atomic::Min)),
    special("InterlockedOr", How::Atomic(Atomic::Or)),
    special("InterlockedXor", How::Atomic(Atomic::Xor)),

    fixed("GetGroupWaveCount", &[], UINT, op(Op::GroupWaveCount)),
    fixed("GetGroupWaveIndex", &[], UINT, op(Op::GroupWaveIndex)),
    fixed("QuadAll", &[BOOL], BOOL, op(Op::QuadAll)),
    fixed("QuadAny", &[BOOL], BOOL, op(Op::QuadAny)),
    generic("QuadReadAcrossDiagonal", NUMBERS, &[T], T, How::Op(Op::QuadSwap, 2)),
    generic("QuadReadAcrossX", NUMBERS, &[T], T, How::Op(Op::QuadSwap, 0)),
    generic("QuadReadAcrossY", NUMBERS, &[T], T, How::Op(Op::QuadSwap, 1)),
    generic("QuadReadLaneAt", NUMBERS, &[T, UINT], T, op(Op::QuadReadAt)),
    generic("WaveActiveAllEqual", ANYTHING, &[T], BOOLS, op(Op::WaveAllEqual)),
    fixed("WaveActiveAllTrue", &[BOOL], BOOL, op(Op::WaveAll)),
    fixed("WaveActiveAnyTrue", &[BOOL], BOOL, op(Op::WaveAny)),
    fixed("WaveActiveBallot", &[BOOL], UINT4, op(Op::WaveBallot)),
    generic("WaveActiveBitAnd", UNSIGNED, &[T], T, wave(Op::WaveReduce, Reduce::And)),
    generic("WaveActiveBitOr", UNSIGNED, &[T], T, wave(Op::WaveReduce, Reduce::Or)),
    generic("WaveActiveBitXor", UNSIGNED, &[T], T, wave(Op::WaveReduce, Reduce::Xor)),
    fixed("WaveActiveCountBits", &[BOOL], UINT, op(Op::WaveCountBits)),
    generic("WaveActiveMax", NUMBERS, &[T], T, wave(Op::WaveReduce, Reduce::Max)),
    generic("WaveActiveMin", NUMBERS, &[T], T, wave(Op::WaveReduce, Reduce::Min)),
    generic("WaveActiveProduct", NUMBERS, &[T], T, wave(Op::WaveReduce, Reduce::Product)),
    generic("WaveActiveSum", NUMBERS, &[T], T, wave(Op::WaveReduce, Reduce::Sum)),
    fixed("WaveGetLaneCount", &[], UINT, op(Op::WaveLaneCount)),
    fixed("WaveGetLaneIndex", &[], UINT, op(Op::WaveLaneIndex)),
    fixed("WaveIsFirstLane", &[], BOOL, op(Op::WaveIsFirstLane)),
    generic("WaveMatch", NUMBERS, &[T], UINT4, formula(Formula::WaveMatch)),
    generic("WaveMultiPrefixBitAnd", INTEGERS, &[T, UINT4], T, wave(Op::WaveMultiPrefix, Reduce::And)),
    generic("WaveMultiPrefixBitOr", INTEGERS, &[T, UINT4], T, wave(Op::WaveMultiPrefix, Reduce::Or)),
    generic("WaveMultiPrefixBitXor", INTEGERS, &[T, UINT4], T, wave(Op::WaveMultiPrefix, Reduce::Xor)),
    fixed("WaveMultiPrefixCountBits", &[BOOL, UINT4], UINT, op(Op::WaveMultiPrefixCountBits)),
    generic("WaveMultiPrefixProduct", NUMBERS, &[T, UINT4], T, wave(Op::WaveMultiPrefix, Reduce::Product)),
    generic("WaveMultiPrefixSum", NUMBERS, &[T, UINT4], T, wave(Op::WaveMultiPrefix, Reduce::Sum)),
    fixed("WavePrefixCountBits", &[BOOL], UINT, op(Op::WavePrefixCountBits)),
    generic("WavePrefixProduct", NUMBERS, &[T], T, wave(Op::WavePrefix, Reduce::Product)),
    generic("WavePrefixSum", NUMBERS, &[T], T, wave(Op::WavePrefix, Reduce::Sum)),
    generic("WaveReadLaneAt", ANYTHING, &[T, UINT], T, op(Op::WaveReadAt)),
    generic("WaveReadLaneFirst", ANYTHING, &[T], T, op(Op::WaveReadFirst)),

    fixed("DispatchMesh", &[UINT, UINT, UINT, STRUCT], VOID, action(Action::DispatchMesh)),
    fixed("SetMeshOutputCounts", &[UINT, UINT], VOID, op(Op::SetMeshCounts)),

    fixed("AcceptHitAndEndSearch", &[], VOID, op(Op::AcceptHit)),
    fixed("CallShader", &[UINT, PAYLOAD], VOID, action(Action::CallShader)),
    fixed("IgnoreHit", &[], VOID, op(Op::IgnoreHit)),
    fixed("ReportHit", &[FLOAT, UINT, STRUCT], BOOL, action(Action::ReportHit)),
    fixed("TraceRay", &[SCENE, UINT, UINT, UINT, UINT, UINT, RAY, PAYLOAD], VOID, action(Action::TraceRay)),
    ray("DispatchRaysDimensions", UINT3, RayValue::LaunchSize),
    ray("DispatchRaysIndex", UINT3, RayValue::LaunchIndex),
    ray("GeometryIndex", UINT, RayValue::GeometryIndex),
    ray("HitKind", UINT, RayValue::HitKind),
    ray("ClusterID", UINT, RayValue::ClusterId),
    ray("TriangleObjectPositions", POSITIONS, RayValue::Positions),
    ray("InstanceID", UINT, RayValue::InstanceId),
    ray("InstanceIndex", UINT, RayValue::InstanceIndex),
    ray("ObjectRayDirection", FLOAT3, RayValue::ObjectDirection),
    ray("ObjectRayOrigin", FLOAT3, RayValue::ObjectOrigin),
    ray("ObjectToWorld", FLOAT3X4, RayValue::ObjectToWorld),
    ray("ObjectToWorld3x4", FLOAT3X4, RayValue::ObjectToWorld),
    fixed("ObjectToWorld4x3", &[], FLOAT4X3, How::Transposed(Op::RayValue, RayValue::ObjectToWorld)),
    ray("PrimitiveIndex", UINT, RayValue::PrimitiveIndex),
    ray("RayFlags", UINT, RayValue::Flags),
    ray("RayTCurrent", FLOAT, RayValue::T),
    ray("RayTMin", FLOAT, RayValue::TMin),
    ray("WorldRayDirection", FLOAT3, RayValue::WorldDirection),
    ray("WorldRayOrigin", FLOAT3, RayValue::WorldOrigin),
    ray("WorldToObject", FLOAT3X4, RayValue::WorldToObject),
    ray("WorldToObject3x4", FLOAT3X4, RayValue::WorldToObject),
    fixed("WorldToObject4x3", &[], FLOAT4X3, How::Transposed(Op::RayValue, RayValue::WorldToObject)),

    fixed("GetRemainingRecursionLevels", &[], UINT, op(Op::NodeRecursionLevels)),
    tess("Process2DQuadTessFactorsAvg", QUAD_2D, Op::Add),
    tess("Process2DQuadTessFactorsMax", QUAD_2D, Op::Max),
    tess("Process2DQuadTessFactorsMin", QUAD_2D, Op::Min),
    tess("ProcessIsolineTessFactors", &[FLOAT, FLOAT, factors(1), factors(1)], Op::None),
    tess("ProcessQuadTessFactorsAvg", QUAD, Op::Add),
    tess("ProcessQuadTessFactorsMax", QUAD, Op::Max),
    tess("ProcessQuadTessFactorsMin", QUAD, Op::Min),
    tess("ProcessTriTessFactorsAvg", TRIANGLE, Op::Add),
    tess("ProcessTriTessFactorsMax", TRIANGLE, Op::Max),
    tess("ProcessTriTessFactorsMin", TRIANGLE, Op::Min),
];

/// Those in the namespace `vk`.
pub static VULKAN: &[Intrinsic] = &[
    fixed("ReadClock", &[UINT], Param::of(U64, 1), op(Op::ReadClock)),
    special("RawBufferLoad", action(Action::AddressLoad)),
    special("RawBufferStore", action(Action::AddressStore)),
    special("ext_execution_mode", action(Action::ExecutionMode)),
    special("ext_execution_mode_id", action(Action::ExecutionModeId)),
];
