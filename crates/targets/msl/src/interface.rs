//! The inputs and outputs that stand for an entry point's stage variables.
//!
//! Stages are matched by semantic, as in Direct3D. That lets a stage read fewer components than were written, and a target
//! have more than the shader gives. Metal wants the types to match, so varyings and targets always have four.

use base::{Diagnostics, Result, bail, warning};
use ir::{Global, GlobalId, Interpolation, Module, Placements, Point, Scalar, Space, StageVariable, SystemValue, Ty};
use legalise::stage_io::{self, Adjust, Port, Wiring};

use crate::{Options, tessellation};

const MOST_ROWS: u32 = 128;
const FLOAT4: Ty = Ty::vector(Scalar::F32, 4);
const UINT3: Ty = Ty::vector(Scalar::U32, 3);

/// One of Metal's inputs or outputs. Its global has the variable's `io`, with the index and location of its own row.
pub struct Wire {
    pub port: Port,
    pub kind: Kind,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// An attribute, a varying or a render target.
    Varying,
    /// With its attribute.
    System(&'static str),
    /// What a stage of tessellation works out from its place in the grid.
    Computed,
}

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
    let mut variables = entry.interface.clone();
    let is_wired = |io: &StageVariable| !io.is_indices && !tessellation::is_in_record(io, options);
    variables.retain(|&id| module.globals[id].io.as_deref().is_some_and(is_wired));
    let is_fetched = |io: &StageVariable| io.point == Point::VertexIn && built_in(io).is_none();
    let attributes = diagnostics.take(bind::stage_locations(module, &variables, is_fetched)).unwrap_or_default();
    let (mut it, mut wiring) = (Connector { module, options, placements, wires: Vec::new() }, Wiring::default());
    for id in variables {
        let ports = it.ports(id, attributes[id], diagnostics);
        wiring.insert(id, diagnostics.take(ports).unwrap_or_default());
    }
    stage_io::connect(it.module, &wiring);
    it.wires
}

struct Connector<'a> {
    module: &'a mut Module,
    options: &'a Options,
    placements: &'a mut Placements,
    wires: Vec<Wire>,
}

impl Connector<'_> {
    fn ports(&mut self, id: GlobalId, attribute: Option<u32>, diagnostics: &mut Diagnostics) -> Result<Vec<Port>> {
        let (global, modes) = (self.module.globals[id].clone(), &self.module.entries[0].modes);
        let (Some(io), is_input) = (global.io.as_deref(), global.space == Space::Input) else { return Ok(Vec::new()) };
        let own = io.vertex_type(&self.module.types, global.ty);
        let is_distance = matches!(io.system, SystemValue::ClipDistance | SystemValue::CullDistance);
        let (kind, ty) = match (tessellation::computed_type(io, modes, self.options), built_in(io)) {
            _ if is_input && !global.is_used && (is_distance || !stage_io::is_needed(&global)) => return Ok(Vec::new()),
            (Some(ty), _) => (Kind::Computed, ty),
            // Direct3D ignores these after an early test, and Metal refuses them.
            _ if modes.early_depth_stencil && is_tested(io) => return Ok(Vec::new()),
            (_, Some(Some((attribute, ty)))) => (Kind::System(attribute), ty),
            (_, None) => return self.rows(id, io, own, attribute),
            // Metal shades every pixel, so the rate is always 1x1, which is 0.
            _ if io.system == SystemValue::ShadingRate => {
                if !is_input {
                    let why = "Metal has no SV_ShadingRate, and shades every pixel";
                    diagnostics.push(warning!(DroppedAttribute, global.span, "{why}"));
                }
                return Ok(Vec::new());
            }
            _ => bail!(Metal, global.span, "Metal has no {}", io.builtin.as_deref().unwrap_or(io.system.name())),
        };
        let scalars = self.module.types.leaf_count(own) as u32;
        if scalars > ty.columns() {
            bail!(Metal, global.span, "Metal has no {} of this type", io.system.name());
        }
        let adjust = match kind {
            // Metal counts from the draw's first vertex or instance, and Direct3D from zero.
            Kind::System("vertex_id") => Adjust::Subtract(self.input(&global, "base_vertex")),
            Kind::System("instance_id") => Adjust::Subtract(self.input(&global, "base_instance")),
            // Metal gives the pixel's centre to every sample.
            Kind::System("position") if is_input => {
                let is_at_sample = io.interpolation.contains(Interpolation::SAMPLE);
                Adjust::PixelPosition { sample: is_at_sample.then(|| self.input(&global, "sample_id")) }
            }
            _ => Adjust::None,
        };
        let port = Port { adjust, ..Port::new(stage_io::add_port(self.module, &global, io.clone(), ty), scalars) };
        self.wires.push(Wire { port, kind });
        Ok(vec![port])
    }

    /// A uint that the value of a variable is worked out from.
    fn input(&mut self, variable: &Global, attribute: &'static str) -> GlobalId {
        let global = self.module.globals.push(Global { name: attribute.into(), ty: Ty::UINT, ..variable.clone() });
        self.wires.push(Wire { port: Port::new(global, 1), kind: Kind::System(attribute) });
        global
    }

    fn rows(&mut self, id: GlobalId, io: &StageVariable, own: Ty, attribute: Option<u32>) -> Result<Vec<Port>> {
        let (global, (leaf, count)) = (self.module.globals[id].clone(), self.module.types.innermost(own));
        if leaf.component().bits() == 64 || count > MOST_ROWS {
            bail!(Metal, global.span, "Metal has no stage variable of this type");
        }
        let target = io.location.unwrap_or(if io.blend_index.is_some() { 0 } else { io.index });
        let first = attribute.or((io.point == Point::PixelOut).then_some(target));
        self.placements.locations[id] = first;
        let rows = stage_io::rows(&self.module.types, own);
        let port = |(at, row): (u32, Ty)| {
            let (index, location) = (io.index.saturating_add(at), first.map(|first| first.saturating_add(at)));
            // A mesh's vertices wait in threadgroup memory, which is small.
            let len = if io.point == Point::VertexIn || io.is_arrayed { row.columns() } else { 4 };
            let ty = Ty::vector(row.component().stored(), len);
            let global = stage_io::add_port(self.module, &global, StageVariable { index, location, ..io.clone() }, ty);
            let port = Port::new(global, row.columns());
            self.wires.push(Wire { port, kind: Kind::Varying });
            port
        };
        Ok((0..).zip(rows).map(port).collect())
    }
}
