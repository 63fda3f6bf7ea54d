//! The inputs and outputs that stand for an entry point's stage variables.
//!
//! Stages are matched by semantic, as in Direct3D. That lets a stage read fewer components than were written, and a target
//! have more than the shader gives. Metal wants the types to match, so varyings and targets always have four.

use base::{Diagnostics, Result, bail, warning};
use ir::{Interpolation, Modes, Module, Placements, Point, Scalar, StageVariable, SystemValue, Ty};
use legalise::stage_io::{self, Adjust, Form, Variable};
pub use legalise::stage_io::{Kind, Wire};

use crate::{Options, tessellation};

const MOST_ROWS: u32 = 128;
const FLOAT4: Ty = Ty::vector(Scalar::F32, 4);
const UINT3: Ty = Ty::vector(Scalar::U32, 3);

/// A system value's attribute and type. `Some(None)` if Metal has none, and `None` for an ordinary varying.
fn built_in(io: &StageVariable) -> Option<Option<(&'static str, Ty)>> {
    use SystemValue as Sv;
    let is_fetched = io.point == Point::VertexIn;
    Some(Some(match (io.builtin.as_deref(), io.system) {
        (Some("PointSize"), _) => ("point_size", Ty::FLOAT),
        (Some("BaseVertex"), _) | (_, Sv::StartVertexLocation) => ("base_vertex", Ty::UINT),
        (Some("BaseInstance"), _) | (_, Sv::StartInstanceLocation) => ("base_instance", Ty::UINT),
        (Some(_), _) => return Some(None),
        (_, Sv::VertexId) => ("vertex_id", Ty::UINT),
        (_, Sv::InstanceId) if is_fetched => ("instance_id", Ty::UINT),
        (_, Sv::ViewId) => ("amplification_id", Ty::UINT),
        (_, Sv::Arbitrary | Sv::InstanceId | Sv::ClipDistance | Sv::CullDistance | Sv::Target) => return None,
        _ if is_fetched => return None,
        (_, Sv::Position) => ("position", FLOAT4),
        (_, Sv::RenderTargetArrayIndex) => ("render_target_array_index", Ty::UINT),
        (_, Sv::ViewportArrayIndex) => ("viewport_array_index", Ty::UINT),
        (_, Sv::PrimitiveId) => ("primitive_id", Ty::UINT),
        (_, Sv::CullPrimitive) if io.point == Point::MeshPrimitiveOut => ("primitive_culled", Ty::BOOL),
        (_, Sv::SampleIndex) => ("sample_id", Ty::UINT),
        (_, Sv::IsFrontFace) => ("front_facing", Ty::BOOL),
        (_, Sv::Coverage) => ("sample_mask", Ty::UINT),
        (_, Sv::Depth) => ("depth(any)", Ty::FLOAT),
        (_, Sv::DepthLessEqual) => ("depth(less)", Ty::FLOAT),
        (_, Sv::DepthGreaterEqual) => ("depth(greater)", Ty::FLOAT),
        (_, Sv::StencilRef) => ("stencil", Ty::UINT),
        (_, Sv::DispatchThreadId) => ("thread_position_in_grid", UINT3),
        (_, Sv::GroupId) => ("threadgroup_position_in_grid", UINT3),
        (_, Sv::GroupThreadId) => ("thread_position_in_threadgroup", UINT3),
        (_, Sv::GroupIndex) => ("thread_index_in_threadgroup", Ty::UINT),
        (_, Sv::Barycentrics) if io.interpolation.contains(Interpolation::NO_PERSPECTIVE) => {
            ("barycentric_coord, center_no_perspective", Ty::vector(Scalar::F32, 3))
        }
        (_, Sv::Barycentrics) => ("barycentric_coord", Ty::vector(Scalar::F32, 3)),

        _ => return Some(None),
    }))
}

fn is_tested(io: &StageVariable) -> bool {
    use SystemValue::*;
    matches!(io.system, Depth | DepthLessEqual | DepthGreaterEqual | StencilRef)
}

/// Makes the wires, and sends every access of a stage variable through them.
pub fn connect(
    module: &mut Module,
    options: &Options,
    diagnostics: &mut Diagnostics,
    placements: &mut Placements,
) -> Vec<Wire> {
    let [entry] = &module.entries[..] else { return Vec::new() };
    if entry.stage == ir::Stage::Geometry || entry.stage.is_ray_tracing() || entry.stage == ir::Stage::Node {
        return Vec::new();
    }
    let (mut variables, modes) = (entry.interface.clone(), entry.modes.clone());
    let is_wired = |io: &StageVariable| !io.is_indices && !tessellation::is_in_record(io, options);
    variables.retain(|&id| module.globals[id].io.as_deref().is_some_and(is_wired));
    let is_fetched = |io: &StageVariable| io.point == Point::VertexIn && built_in(io).is_none();
    let attributes = diagnostics.take(bind::stage_locations(module, &variables, is_fetched)).unwrap_or_default();
    stage_io::adapt(module, &variables, diagnostics, &mut |types, it, diagnostics| {
        let form = form(it, attributes[it.id], &modes, options, diagnostics)?;
        if let Form::Rows(row, first) = form {
            if row.component().bits() == 64 || types.innermost(it.ty).1 > MOST_ROWS {
                bail!(Metal, it.global.span, "Metal has no stage variable of this type");
            }
            placements.locations[it.id] = first;
        }
        Ok(form)
    })
}

fn form(
    it: &Variable,
    attribute: Option<u32>,
    modes: &Modes,
    options: &Options,
    diagnostics: &mut Diagnostics,
) -> Result<Form> {
    let (io, span) = (it.io, it.global.span);
    let is_distance = matches!(io.system, SystemValue::ClipDistance | SystemValue::CullDistance);
    let (kind, ty) = match (tessellation::computed_type(io, modes, options), built_in(io)) {
        _ if it.is_needless() || is_distance && it.is_input() && !it.global.is_used => return Ok(Form::Absent),
        (Some(ty), _) => (Kind::Computed, ty),
        // Direct3D ignores these after an early test, and Metal refuses them.
        _ if modes.early_depth_stencil && is_tested(io) => return Ok(Form::Absent),
        (_, Some(Some((attribute, ty)))) => (Kind::System(attribute), ty),
        (_, None) => {
            let target = io.location.unwrap_or(if io.blend_index.is_some() { 0 } else { io.index });
            // A mesh's vertices wait in threadgroup memory, which is small.
            let len = if io.point == Point::VertexIn || io.is_arrayed { it.row.columns() } else { 4 };
            let first = attribute.or((io.point == Point::PixelOut).then_some(target));
            return Ok(Form::Rows(Ty::vector(it.row.component().stored(), len), first));
        }
        // Metal shades every pixel, so the rate is always 1x1, which is 0.
        _ if io.system == SystemValue::ShadingRate => {
            if !it.is_input() {
                diagnostics.push(warning!(
                    DroppedAttribute,
                    span,
                    "Metal has no SV_ShadingRate, and shades every pixel"
                ));
            }
            return Ok(Form::Absent);
        }
        _ => bail!(Metal, span, "Metal has no {}", it.system_name()),
    };
    let adjust = match kind {
        _ if it.scalars > ty.columns() => bail!(Metal, span, "Metal has no {} of this type", io.system.name()),
        // Metal counts from the draw's first vertex or instance, and Direct3D from zero.
        Kind::System("vertex_id") => Adjust::Subtract("SV_StartVertexLocation"),
        Kind::System("instance_id") => Adjust::Subtract("SV_StartInstanceLocation"),
        // Metal gives the pixel's centre to every sample.
        Kind::System("position") if it.is_input() => Adjust::PixelPosition {
            sample: io.interpolation.contains(Interpolation::SAMPLE).then_some("SV_SampleIndex"),
        },
        _ => Adjust::None,
    };
    Ok(Form::Whole(kind, ty, adjust))
}
