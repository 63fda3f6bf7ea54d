//! The intrinsics of work graphs and of hit objects.

use base::bail;
use ir::{NodeKind, Stage};

use super::*;
use crate::AttributeKind;
use crate::tree::Need;

const HIT: Param = Param::other(Kind::Made(ObjectKind::HitObject));
const QUERY: Param = Param::other(Kind::Object(|it| it.kind() == Some(ObjectKind::RayQuery)));
const STRUCT: Param = Param::other(Kind::Struct);
const PAYLOAD: Param = STRUCT.mode(Mode::InOut);

const fn hit(name: &'static str, params: &'static [Param], returns: Param, op: Op) -> Intrinsic {
    Intrinsic::new(name, params, returns, How::Action(Action::Hit(op)))
}

const fn value(name: &'static str, returns: Param, value: RayValue) -> Intrinsic {
    Intrinsic::new(name, &[], returns, How::Op(Op::HitValue, value as u64))
}

const fn node(
    name: &'static str,
    owner: fn(Object) -> bool,
    params: &'static [Param],
    returns: Param,
    how: How,
) -> Intrinsic {
    Intrinsic { owner, ..Intrinsic::new(name, params, returns, how) }
}

const fn made(kind: NodeKind) -> Param {
    Param::other(Kind::Made(ObjectKind::Node(kind)))
}

/// The functions of `dx::`.
pub static DX: &[Intrinsic] = &[
    Intrinsic::new("IsDebuggerPresent", &[], BOOL, op(Op::DebuggerPresent)),
    hit("MaybeReorderThread", &[HIT], VOID, Op::Reorder),
    hit("MaybeReorderThread", &[UINT, UINT], VOID, Op::Reorder),
    hit("MaybeReorderThread", &[HIT, UINT, UINT], VOID, Op::Reorder),
];

/// The static methods of `dx::HitObject`.
pub static HIT_FUNCTIONS: &[Intrinsic] = &[
    hit("MakeNop", &[], HIT, Op::HitNop),
    hit("MakeMiss", &[UINT, UINT, RAY], HIT, Op::HitMiss),
    hit("FromRayQuery", &[QUERY], HIT, Op::HitFromQuery),
    hit("FromRayQuery", &[QUERY, UINT, STRUCT], HIT, Op::HitFromQuery),
    hit("TraceRay", &[SCENE, UINT, UINT, UINT, UINT, UINT, RAY, PAYLOAD], HIT, Op::HitTrace),
    hit("Invoke", &[HIT, PAYLOAD], VOID, Op::HitInvoke),
];

#[rustfmt::skip]
pub static HIT_METHODS: &[Intrinsic] = &[
    value("IsMiss", BOOL, RayValue::IsMiss),
    value("IsHit", BOOL, RayValue::IsHit),
    value("IsNop", BOOL, RayValue::IsNop),
    value("GetRayFlags", UINT, RayValue::Flags),
    value("GetRayTMin", FLOAT, RayValue::TMin),
    value("GetRayTCurrent", FLOAT, RayValue::T),
    value("GetWorldRayOrigin", FLOAT3, RayValue::WorldOrigin),
    value("GetWorldRayDirection", FLOAT3, RayValue::WorldDirection),
    value("GetObjectRayOrigin", FLOAT3, RayValue::ObjectOrigin),
    value("GetObjectRayDirection", FLOAT3, RayValue::ObjectDirection),
    value("GetObjectToWorld3x4", FLOAT3X4, RayValue::ObjectToWorld),
    value("GetWorldToObject3x4", FLOAT3X4, RayValue::WorldToObject),
    Intrinsic::new("GetObjectToWorld4x3", &[], FLOAT4X3, How::Transposed(Op::HitValue, RayValue::ObjectToWorld)),
    Intrinsic::new("GetWorldToObject4x3", &[], FLOAT4X3, How::Transposed(Op::HitValue, RayValue::WorldToObject)),
    value("GetGeometryIndex", UINT, RayValue::GeometryIndex),
    value("GetInstanceIndex", UINT, RayValue::InstanceIndex),
    value("GetInstanceID", UINT, RayValue::InstanceId),
    value("GetPrimitiveIndex", UINT, RayValue::PrimitiveIndex),
    value("GetHitKind", UINT, RayValue::HitKind),
    value("GetShaderTableIndex", UINT, RayValue::TableIndex),
    value("GetClusterID", UINT, RayValue::ClusterId),
    value("TriangleObjectPositions", POSITIONS, RayValue::Positions),
    hit("GetAttributes", &[STRUCT.mode(Mode::Out)], VOID, Op::HitAttributes),
    hit("SetShaderTableIndex", &[UINT], VOID, Op::HitWithTableIndex),
    hit("LoadLocalRootTableConstant", &[UINT], UINT, Op::HitConstant),
];

const OUTPUT: fn(Object) -> bool = |it| it.node() == Some(NodeKind::Output);
const EMPTY_OUTPUT: fn(Object) -> bool = |it| it.node() == Some(NodeKind::EmptyOutput);

#[rustfmt::skip]
pub static NODE_METHODS: &[Intrinsic] = &[
    node("Count", |it| matches!(it.node(), Some(NodeKind::GroupInput | NodeKind::EmptyInput)), &[], UINT, op(Op::NodeCount)),
    node("FinishedCrossGroupSharing", |it| it.node() == Some(NodeKind::DispatchInput) && it.is_writable(), &[], BOOL, op(Op::NodeFinishSharing)),
    node("GetThreadNodeOutputRecords", OUTPUT, &[UINT], made(NodeKind::ThreadRecords), op(Op::NodeAllocate)),
    node("GetGroupNodeOutputRecords", OUTPUT, &[UINT], made(NodeKind::GroupRecords), op(Op::NodeAllocate)),
    node("IsValid", |it| OUTPUT(it) || EMPTY_OUTPUT(it), &[], BOOL, op(Op::NodeIsValid)),
    node("GroupIncrementOutputCount", EMPTY_OUTPUT, &[UINT], VOID, How::Op(Op::NodeIncrement, 0)),
    node("ThreadIncrementOutputCount", EMPTY_OUTPUT, &[UINT], VOID, How::Op(Op::NodeIncrement, 1)),
    node("OutputComplete", |it| matches!(it.node(), Some(NodeKind::GroupRecords | NodeKind::ThreadRecords)), &[], VOID, op(Op::NodeComplete)),
];

/// The subscript of an array of outputs.
pub static NODE_AT: Intrinsic = Intrinsic::new("operator[]", &[UINT], SPECIAL, op(Op::NodeAt));

pub fn methods_of(object: Option<Object>) -> &'static [Intrinsic] {
    match object.and_then(Object::kind) {
        Some(ObjectKind::Node(_)) => NODE_METHODS,
        Some(ObjectKind::HitObject) => HIT_METHODS,
        _ => METHODS,
    }
}

impl Checker<'_> {
    /// Checks what these intrinsics ask of their caller. Returns the object as the method takes it.
    pub(super) fn check_pipeline_call(
        &mut self,
        row: &Intrinsic,
        object: Option<ExprId>,
        args: &[ExprId],
        span: Span,
    ) -> Result<Option<ExprId>> {
        const TRACERS: &[Stage] = &[Stage::RayGeneration, Stage::ClosestHit, Stage::Miss];
        let (minor, stages): (u8, &'static [Stage]) = match row.how {
            How::Action(Action::Hit(Op::Reorder)) => (9, &[Stage::RayGeneration]),
            How::Action(Action::Hit(_)) | How::Op(Op::HitValue, _) | How::Transposed(Op::HitValue, _) => (9, TRACERS),
            How::Op(Op::NodeRecursionLevels | Op::NodeFinishSharing, _) => (8, &[Stage::Node]),
            _ => return Ok(object),
        };
        self.uses().needs.push(Need { name: row.name, minor, stages, span });
        match (row.how, object, args) {
            (How::Action(Action::Hit(Op::HitTrace | Op::HitInvoke)), _, &[.., payload]) => {
                self.check_payload(payload)?
            }
            (How::Action(Action::Hit(Op::HitAttributes)), _, &[attributes])
            | (How::Action(Action::Hit(Op::HitFromQuery)), _, &[_, _, attributes]) => {
                if self.types.summary(self.ty(attributes)).objects {
                    bail!(Intangible, self.span(attributes), "hit attributes cannot hold an object");
                }
                self.refuse_long_vectors(self.ty(attributes), self.span(attributes))?
            }
            (How::Action(Action::Hit(Op::HitWithTableIndex)), Some(object), _)
                if !self.ty(object).has(crate::Qualifiers::CONST) && self.may_change(object) =>
            {
                return self.pass(object, self.ty(object), Mode::InOut).map(Some);
            }
            (How::Op(Op::NodeFinishSharing, _), Some(object), _) => {
                let record = self.types.as_object(self.ty(object)).and_then(|it| self.types.as_record(it.element));
                if !record.is_some_and(|id| self.types.records[id].attributes.has(AttributeKind::NodeTrackSharing)) {
                    bail!(Argument, span, "'{}' needs a record that is [NodeTrackRWInputSharing]", row.name);
                }
            }
            _ => {}
        }
        Ok(object)
    }
}
