//! The parameters and results that stand for an entry point's stage variables.
//!
//! Locations count the variables in order, as for Vulkan. A varying has four components, since WebGPU links only equal
//! types.

use base::{Diagnostics, OrderBy, Result, bail};
use ir::{GlobalId, Interpretation, Module, Placements, Point, Scalar, Space, Stage, StageVariable, SystemValue, Ty};
use legalise::stage_io::{self, Adjust, Port, Wiring};

/// One input or output. Its global has the variable's `io`, with the location of its own row.
pub struct Wire {
    pub global: GlobalId,
    pub built_in: Option<&'static str>,
}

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
    let [ir::Entry { stage: Stage::Vertex | Stage::Pixel | Stage::Compute, interface, .. }] = &module.entries[..]
    else {
        return Vec::new();
    };
    let (mut variables, mut wires, mut wiring) = (interface.clone(), Vec::new(), Wiring::default());
    variables.retain(|&id| module.globals[id].io.is_some());
    placements.locations =
        diagnostics.take(bind::stage_locations(module, &variables, has_location)).unwrap_or_default();
    // Distances are packed in the order of their semantics' indices.
    variables.order_by(|&id| {
        module.globals[id].io.as_ref().filter(|io| io.interpretation == Interpretation::ClipCull).map(|io| io.index)
    });
    for id in variables {
        wiring
            .insert(id, diagnostics.take(ports(module, id, placements.locations[id], &mut wires)).unwrap_or_default());
    }
    stage_io::connect(module, &wiring);
    wires
}

fn ports(module: &mut Module, id: GlobalId, location: Option<u32>, wires: &mut Vec<Wire>) -> Result<Vec<Port>> {
    let global = module.globals[id].clone();
    let (Some(io), is_input) = (global.io.as_deref(), global.space == Space::Input) else { return Ok(Vec::new()) };
    let (rows, scalars) = (stage_io::rows(&module.types, global.ty), module.types.leaf_count(global.ty) as u32);
    let mut port = |io, ty, built_in, scalars, adjust| {
        let global = stage_io::add_port(module, &global, io, ty);
        wires.push(Wire { global, built_in });
        Port { adjust, ..Port::new(global, scalars) }
    };
    Ok(match built_in(io, is_input) {
        _ if is_input && !stage_io::is_needed(&global) => Vec::new(),
        _ if has_location(io) => {
            let row = |(at, row): (u32, Ty)| {
                // WebGPU refuses an output narrower than its target, or than the next stage's input.
                let len = if io.point == Point::VertexIn { row.columns() } else { 4 };
                let scalar = if row.component() == Scalar::F16 { Scalar::F32 } else { row.component().stored() };
                let own = StageVariable {
                    index: io.index.saturating_add(at),
                    location: location.map(|first| first.saturating_add(at)),
                    ..io.clone()
                };
                port(own, Ty::vector(scalar, len), None, row.columns(), Adjust::None)
            };
            (0..).zip(rows).map(row).collect()
        }
        Some((name @ "clip_distances", ty)) => {
            (0..scalars).map(|_| port(io.clone(), ty, Some(name), 1, Adjust::None)).collect()
        }
        Some((name, ty)) => {
            let adjust =
                if name == "position" && is_input { Adjust::PixelPosition { sample: None } } else { Adjust::None };
            vec![port(io.clone(), ty, Some(name), scalars.min(ty.columns()), adjust)]
        }
        // WebGPU shades every pixel of one view, layer and viewport, and each of those is number 0.
        None if is_input && is_always_zero(io.system) && io.builtin.is_none() => Vec::new(),
        None => {
            bail!(Wgsl, global.span, "WGSL has no {} in this stage", io.builtin.as_deref().unwrap_or(io.system.name()))
        }
    })
}

fn is_always_zero(system: SystemValue) -> bool {
    use SystemValue::*;
    matches!(system, ShadingRate | CullPrimitive | ViewId | RenderTargetArrayIndex | ViewportArrayIndex)
}
