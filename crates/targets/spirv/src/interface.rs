//! Gives a port of Vulkan's type to each system value that is declared with another, or whose value differs.

use base::{Diagnostics, HashMap, OrderBy, Result, bail};
use ir::{GlobalId, Module, Point, Space, Stage, StageVariable, SystemValue, Ty};
use legalise::explicit::{self, Stored};
use legalise::stage_io::{self, Adjust, Port, Wiring};
use spirv::BuiltIn;

use crate::Options;
use crate::built_ins::{Shape, built_in_of};

/// The port that stands for each such variable.
pub type StandIns = HashMap<GlobalId, GlobalId>;

/// Also gives what lies in memory its stored type.
pub fn connect(module: &mut Module, options: &Options, diagnostics: &mut Diagnostics) -> (StandIns, Stored) {
    let (mut wiring, mut located) = (Wiring::default(), Vec::new());
    for entry in 0..module.entries.len() {
        let (stage, variables) = (module.entries[entry].stage, module.entries[entry].interface.clone());
        for &id in &variables {
            let port = diagnostics.take(port_for(module, id, &variables, stage, options)).flatten();
            located.extend(module.globals[id].io.as_deref().filter(|io| built_in_of(io).is_none()).map(|_| id));
            wiring.extend(port.map(|port| (id, vec![port])));
        }
    }
    stage_io::connect(module, &wiring);
    if options.uses_nvidia_meshes() && module.globals.values().any(|it| it.space == Space::TaskPayload) {
        located.extend(legalise::split_payloads(module, options.layout.storage()));
    }
    let mut stand_ins = wiring.into_iter().map(|(id, ports)| (id, ports[0].global)).collect();
    let (layout, recasts) = (options.layout, options.environment.minor_version() >= 4);
    let storing = explicit::Options { layout, recasts, keeps_unused: options.preserve_bindings };
    let stored = explicit::store(module, storing, &located, &mut stand_ins);
    (stand_ins, stored)
}

/// NVIDIA's indices, the only ones with a port, are one flat array.
fn counts_vertices(io: &StageVariable) -> bool {
    io.is_arrayed && !io.is_indices
}

/// The type for one vertex.
fn own_type(module: &Module, id: GlobalId) -> Ty {
    let global = &module.globals[id];
    if global.io.as_deref().is_some_and(counts_vertices) { module.types.member(global.ty, 0) } else { global.ty }
}

fn port_for(
    module: &mut Module,
    id: GlobalId,
    variables: &[GlobalId],
    stage: Stage,
    options: &Options,
) -> Result<Option<Port>> {
    let (global, declared) = (&module.globals[id], own_type(module, id));
    let scalars = module.types.leaf_count(declared) as u32;
    let Some(io) = global.io.as_deref() else { return Ok(None) };
    let (built_in, Shape(leaf, mut len)) = match built_in_of(io) {
        _ if io.is_indices && options.uses_nvidia_meshes() => (BuiltIn::PrimitiveIndicesNV, Shape(Ty::UINT, scalars)),
        Some(found) => found,
        None => return Ok(None),
    };
    if built_in == BuiltIn::CullPrimitiveEXT && stage == Stage::Mesh && options.uses_nvidia_meshes() {
        bail!(
            Vulkan,
            global.span,
            "SV_CullPrimitive needs SPV_EXT_mesh_shader, and -fspv-target-env=vulkan1.2 or later"
        );
    }
    let mut start = 0;
    if matches!(built_in, BuiltIn::ClipDistance | BuiltIn::CullDistance) {
        (start, len) = place_among_distances(module, id, variables);
    }
    if scalars > leaf.columns().max(len) {
        bail!(Semantic, global.span, "'{}' has more components than Vulkan's {built_in:?}", io.spelling);
    }
    let is_drawn = global.space == Space::Output && stage != Stage::Hull;
    let adjust = match built_in {
        BuiltIn::Position if options.invert_y && is_drawn => Adjust::Position { flips_y: true, widens_z: false },
        BuiltIn::FragCoord if options.direct3d_position_w => Adjust::PixelPosition { sample: None },
        BuiltIn::InstanceIndex if options.subtract_base_instance => base(module, id, "SV_StartInstanceLocation"),
        BuiltIn::VertexIndex if options.subtract_base_vertex => base(module, id, "SV_StartVertexLocation"),
        _ => Adjust::None,
    };
    let ty = if len == 0 { leaf } else { module.types.array(leaf, len) };
    if ty == declared && adjust == Adjust::None {
        return Ok(None);
    }
    let variable = module.globals[id].clone();
    let io = variable.io.as_deref().map(|io| StageVariable { is_arrayed: counts_vertices(io), ..io.clone() });
    let global = io.map(|io| stage_io::add_port(module, &variable, io, ty));
    Ok(global.map(|global| Port { start: (len > 0).then_some(start), adjust, ..Port::new(global, scalars) }))
}

fn base(module: &mut Module, id: GlobalId, semantic: &str) -> Adjust {
    let (variable, io) = (module.globals[id].clone(), StageVariable::new(semantic, 0, Point::VertexIn));
    Adjust::Subtract(stage_io::add_port(module, &ir::Global { decorations: Vec::new(), ..variable }, io, Ty::UINT))
}

/// Where a clip or cull distance starts in the one array that holds all of its kind, and that array's length.
fn place_among_distances(module: &Module, id: GlobalId, variables: &[GlobalId]) -> (u32, u32) {
    let kind = |id: GlobalId| -> Option<(Space, SystemValue)> {
        let io = module.globals[id].io.as_deref().filter(|io| built_in_of(io).is_some())?;
        Some((module.globals[id].space, io.system))
    };
    let mut merged: Vec<GlobalId> = variables.iter().copied().filter(|&it| kind(it) == kind(id)).collect();
    merged.order_by(|&it| module.globals[it].io.as_ref().map(|io| io.index));
    let len = |&it: &GlobalId| module.types.leaf_count(own_type(module, it)) as u32;
    (merged.iter().take_while(|&&it| it != id).map(len).sum(), merged.iter().map(len).sum())
}
