//! The parameters and results that stand for an entry point's stage variables.
//!
//! Locations count the variables in order, as for Vulkan. A varying has four components, since WebGPU links only equal
//! types.

use base::{Diagnostics, Result, bail};
use ir::{Interpretation, Module, Placements, Point, Scalar, Stage, StageVariable, SystemValue, Ty};
use legalise::stage_io::{self, Adjust, Form, Kind, Variable, Wire};

const UINT3: Ty = Ty::vector(Scalar::U32, 3);

fn built_in(io: &StageVariable, is_input: bool) -> Option<(&'static str, Ty)> {
    use SystemValue as Sv;
    Some(match io.system {
        _ if io.builtin.is_some() => return None,
        Sv::Position => ("position", Ty::vector(Scalar::F32, 4)),
        Sv::VertexId => ("vertex_index", Ty::UINT),
        Sv::InstanceId => ("instance_index", Ty::UINT),
        Sv::ClipDistance if !is_input => ("clip_distances", Ty::FLOAT),
        Sv::PrimitiveId => ("primitive_index", Ty::UINT),
        Sv::IsFrontFace => ("front_facing", Ty::BOOL),
        Sv::SampleIndex => ("sample_index", Ty::UINT),
        Sv::Coverage => ("sample_mask", Ty::UINT),
        Sv::Depth | Sv::DepthLessEqual | Sv::DepthGreaterEqual => ("frag_depth", Ty::FLOAT),
        Sv::DispatchThreadId => ("global_invocation_id", UINT3),
        Sv::GroupId => ("workgroup_id", UINT3),
        Sv::GroupThreadId => ("local_invocation_id", UINT3),
        Sv::GroupIndex => ("local_invocation_index", Ty::UINT),
        _ => return None,
    })
}

fn has_location(io: &StageVariable) -> bool {
    io.builtin.is_none() && matches!(io.interpretation, Interpretation::Arbitrary | Interpretation::Target)
}

/// Makes the wires, and sends every access of a stage variable through them.
pub fn connect(module: &mut Module, diagnostics: &mut Diagnostics, placements: &mut Placements) -> Vec<Wire> {
    let [entry @ ir::Entry { stage: Stage::Vertex | Stage::Pixel | Stage::Compute, .. }] = &module.entries[..] else {
        return Vec::new();
    };
    let variables = stage_io::variables(module, entry);
    placements.locations =
        diagnostics.take(bind::stage_locations(module, &variables, has_location)).unwrap_or_default();
    stage_io::adapt(module, &variables, diagnostics, &mut |_, it, _| form(it, placements.locations[it.id]))
}

fn form(it: &Variable, location: Option<u32>) -> Result<Form> {
    let (io, scalar) = (it.io, it.row.component());
    Ok(match built_in(io, it.is_input()) {
        _ if it.is_needless() => Form::Absent,
        _ if has_location(io) => {
            // WebGPU refuses an output narrower than its target, or than the next stage's input.
            let len = if io.point == Point::VertexIn { it.row.columns() } else { 4 };
            Form::Rows(Ty::vector(if scalar == Scalar::F16 { Scalar::F32 } else { scalar.stored() }, len), location)
        }
        Some((name @ "clip_distances", ty)) => Form::Scalars(Kind::System(name), ty),
        Some((name @ "position", ty)) if it.is_input() => {
            Form::Whole(Kind::System(name), ty, Adjust::PixelPosition { sample: None })
        }
        Some((name, ty)) => Form::Whole(Kind::System(name), ty, Adjust::None),
        // WebGPU shades every pixel of one view, layer and viewport, and each of those is number 0.
        None if it.is_input() && is_always_zero(io.system) && io.builtin.is_none() => Form::Absent,
        None => bail!(Wgsl, it.global.span, "WGSL has no {} in this stage", it.system_name()),
    })
}

fn is_always_zero(system: SystemValue) -> bool {
    use SystemValue::*;
    matches!(system, ShadingRate | CullPrimitive | ViewId | RenderTargetArrayIndex | ViewportArrayIndex)
}
