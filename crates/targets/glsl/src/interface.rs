//! The inputs and outputs that stand for an entry point's stage variables.
//!
//! A varying is named after its semantic and has four components, so that any two stages that Direct3D links also link.

use base::{Diagnostics, OrderBy, Result, bail};
use ir::{
    Global, GlobalId, Interpretation, Module, Placements, Point, Scalar, Space, Stage, StageVariable, SystemValue, Ty,
};
use legalise::stage_io::{self, Adjust, Port, Wiring};

use crate::Options;
use crate::versions::Feature;

/// One of GLSL's inputs or outputs. Its global has the variable's `io`, with the index and location of its own row.
pub struct Wire {
    pub global: GlobalId,
    /// A built-in variable as it is spelled, and what it needs.
    pub built_in: Option<(String, Option<Feature>)>,
}

const VEC4: Ty = Ty::vector(Scalar::F32, 4);
const UVEC3: Ty = Ty::vector(Scalar::U32, 3);

/// The name of a built-in variable, in which `#` counts the scalars of an array; its type; and what it needs.
#[rustfmt::skip]
fn built_in(io: &StageVariable, stage: Stage, is_input: bool, options: &Options) -> Option<(&'static str, Ty, Option<Feature>)> {
    use {Feature as F, SystemValue as Sv};
    let layers = if is_input { F::PixelLayers } else if stage == Stage::Geometry { F::Geometry } else { F::EarlyLayers };
    let has_core_draws = options.version.has(F::DrawParameters);
    let draw = |core, extended| (if has_core_draws { core } else { extended }, Ty::INT, Some(F::DrawParameters));
    Some(match (io.builtin.as_deref(), io.system) {
        (Some("PointSize"), _) => ("gl_PointSize", Ty::FLOAT, None),
        (Some("HelperInvocation"), _) => ("gl_HelperInvocation", Ty::BOOL, Some(F::HelperQuery)),
        (Some("BaseVertex"), _) | (None, Sv::StartVertexLocation) => draw("gl_BaseVertex", "gl_BaseVertexARB"),
        (Some("BaseInstance"), _) | (None, Sv::StartInstanceLocation) => draw("gl_BaseInstance", "gl_BaseInstanceARB"),
        (Some("DrawIndex"), _) => draw("gl_DrawID", "gl_DrawIDARB"),
        (Some(_), _) => return None,
        (_, Sv::Position) if stage == Stage::Pixel => ("gl_FragCoord", VEC4, None),
        (_, Sv::Position) => ("gl_Position", VEC4, None),
        (_, Sv::VertexId) => ("gl_VertexID", Ty::INT, Some(F::VertexIds)),
        (_, Sv::InstanceId) => ("gl_InstanceID", Ty::INT, Some(F::VertexIds)),
        (_, Sv::ClipDistance) => ("gl_ClipDistance[#]", Ty::FLOAT, Some(F::ClipDistances)),
        (_, Sv::CullDistance) => ("gl_CullDistance[#]", Ty::FLOAT, Some(F::CullDistances)),
        (_, Sv::RenderTargetArrayIndex) => ("gl_Layer", Ty::INT, Some(layers)),
        (_, Sv::ViewportArrayIndex) => ("gl_ViewportIndex", Ty::INT, Some(if layers == F::Geometry { F::Viewports } else { layers })),
        (_, Sv::PrimitiveId) if io.point == Point::GeometryIn => ("gl_PrimitiveIDIn", Ty::INT, None),
        (_, Sv::PrimitiveId) => ("gl_PrimitiveID", Ty::INT, (stage == Stage::Pixel).then_some(F::Geometry)),
        (_, Sv::OutputControlPointId) => ("gl_InvocationID", Ty::INT, None),
        (_, Sv::GsInstanceId) => ("gl_InvocationID", Ty::INT, Some(F::Instances)),
        (_, Sv::DomainLocation) => ("gl_TessCoord", Ty::vector(Scalar::F32, 3), None),
        (_, Sv::TessFactor) => ("gl_TessLevelOuter[#]", Ty::FLOAT, None),
        (_, Sv::InsideTessFactor) => ("gl_TessLevelInner[#]", Ty::FLOAT, None),
        (_, Sv::SampleIndex) => ("gl_SampleID", Ty::INT, Some(F::SampleVariables)),
        (_, Sv::IsFrontFace) if is_input => ("gl_FrontFacing", Ty::BOOL, None),
        (_, Sv::Coverage) if is_input => ("gl_SampleMaskIn[0]", Ty::INT, Some(F::CoverageInput)),
        (_, Sv::Coverage) => ("gl_SampleMask[0]", Ty::INT, Some(F::SampleVariables)),
        (_, Sv::Depth | Sv::DepthLessEqual | Sv::DepthGreaterEqual) if options.version.has(F::Depth) => ("gl_FragDepth", Ty::FLOAT, None),
        (_, Sv::Depth | Sv::DepthLessEqual | Sv::DepthGreaterEqual) => ("gl_FragDepthEXT", Ty::FLOAT, Some(F::Depth)),
        (_, Sv::StencilRef) => ("gl_FragStencilRefARB", Ty::INT, Some(F::Stencil)),
        (_, Sv::ViewId) if matches!(stage, Stage::Vertex | Stage::Pixel) => ("gl_ViewID_OVR", Ty::UINT, Some(F::Views)),
        (_, Sv::DispatchThreadId) => ("gl_GlobalInvocationID", UVEC3, None),
        (_, Sv::GroupId) => ("gl_WorkGroupID", UVEC3, None),
        (_, Sv::GroupThreadId) => ("gl_LocalInvocationID", UVEC3, None),
        (_, Sv::GroupIndex) => ("gl_LocalInvocationIndex", Ty::UINT, None),
        _ => return None,
    })
}

/// Whether it is declared by the shader. Between the stages before the rasteriser, so is a layer or viewport.
fn is_declared(io: &StageVariable) -> bool {
    let is_index = matches!(io.system, SystemValue::RenderTargetArrayIndex | SystemValue::ViewportArrayIndex);
    io.builtin.is_none()
        && (matches!(io.interpretation, Interpretation::Arbitrary | Interpretation::Target)
            || is_index && io.is_arrayed)
}

/// Makes the wires, and sends every access of a stage variable through them.
pub fn connect(
    module: &mut Module,
    options: &Options,
    diagnostics: &mut Diagnostics,
    placements: &mut Placements,
) -> Vec<Wire> {
    let stages = [Stage::Vertex, Stage::Pixel, Stage::Compute, Stage::Geometry, Stage::Hull, Stage::Domain];
    let [entry] = &module.entries[..] else { return Vec::new() };
    if !stages.contains(&entry.stage) {
        return Vec::new();
    }
    let (stage, mut variables) = (entry.stage, entry.interface.clone());
    variables.retain(|&id| module.globals[id].io.is_some());
    let locations = diagnostics.take(bind::stage_locations(module, &variables, |io| {
        is_declared(io) && matches!(io.point, Point::VertexIn | Point::PixelOut)
    }));
    placements.locations = locations.unwrap_or_default();
    // Distances are packed in the order of their semantics' indices.
    variables.order_by(|&id| {
        module.globals[id].io.as_ref().filter(|io| io.interpretation == Interpretation::ClipCull).map(|io| io.index)
    });
    let mut it = Connector { module, options, stage, wires: Vec::new(), counts: Vec::new() };
    let mut wiring = Wiring::default();
    for id in variables {
        wiring.insert(id, diagnostics.take(it.ports(id, placements.locations[id])).unwrap_or_default());
    }
    stage_io::connect(it.module, &wiring);
    it.wires
}

struct Connector<'a> {
    module: &'a mut Module,
    options: &'a Options,
    stage: Stage,
    wires: Vec<Wire>,
    /// Each element of a built-in array that is taken, by its name and point.
    counts: Vec<(&'static str, Point)>,
}

impl Connector<'_> {
    fn ports(&mut self, id: GlobalId, location: Option<u32>) -> Result<Vec<Port>> {
        let global = self.module.globals[id].clone();
        let (Some(io), is_input) = (global.io.as_deref(), global.space == Space::Input) else { return Ok(Vec::new()) };
        let own = io.vertex_type(&self.module.types, global.ty);
        let (rows, scalars) = (stage_io::rows(&self.module.types, own), self.module.types.leaf_count(own) as u32);
        if is_input && !stage_io::is_needed(&global) {
            return Ok(Vec::new());
        } else if is_declared(io) {
            let row = |(at, row): (u32, Ty)| {
                let io = StageVariable {
                    index: io.index.saturating_add(at),
                    location: location.map(|first| first.saturating_add(at)),
                    ..io.clone()
                };
                let len = if matches!(io.point, Point::VertexIn | Point::PixelOut) { row.columns() } else { 4 };
                let scalar = if row.component() == Scalar::Bool { Scalar::U32 } else { row.component() };
                let is_data = io.point == Point::PixelOut && !self.options.version.has(Feature::Flat);
                let built_in = is_data.then(|| {
                    (
                        format!("gl_FragData[{}]", io.location.unwrap_or(0)),
                        (io.location > Some(0)).then_some(Feature::Targets),
                    )
                });
                let global = self.wire(&global, io, if is_data { VEC4 } else { Ty::vector(scalar, len) }, built_in);
                Port::new(global, row.columns())
            };
            return Ok((0..).zip(rows).map(row).collect());
        }
        let Some((name, ty, feature)) = built_in(io, self.stage, is_input, self.options) else {
            // OpenGL shades every pixel, which is the rate 0, and a culled primitive has no pixels.
            if is_input && matches!(io.system, SystemValue::ShadingRate | SystemValue::CullPrimitive) {
                return Ok(Vec::new());
            }
            bail!(Glsl, global.span, "GLSL has no {} in this stage", io.builtin.as_deref().unwrap_or(io.system.name()));
        };
        let is_drawn = !is_input && !io.is_arrayed && (self.options.flips_y || self.options.fixes_clip_range);
        let adjust = match name {
            "gl_FragCoord" => Adjust::PixelPosition { sample: None },
            "gl_Position" if is_drawn => {
                Adjust::Position { flips_y: self.options.flips_y, widens_z: self.options.fixes_clip_range }
            }
            _ => Adjust::None,
        };
        let (count, each) = if name.contains('#') { (scalars, 1) } else { (1, scalars.min(ty.columns())) };
        if name.contains("Distance")
            && self.counts.iter().filter(|&&it| it == (name, io.point)).count() + count as usize > 8
        {
            bail!(Glsl, global.span, "GLSL has no room for more than 8 distances");
        }
        let port = |_| {
            let at = self.counts.iter().filter(|&&it| it == (name, io.point)).count();
            self.counts.push((name, io.point));
            let global = self.wire(&global, io.clone(), ty, Some((name.replace('#', &at.to_string()), feature)));
            Port { adjust, ..Port::new(global, each) }
        };
        Ok((0..count).map(port).collect())
    }

    fn wire(
        &mut self,
        variable: &Global,
        io: StageVariable,
        ty: Ty,
        built_in: Option<(String, Option<Feature>)>,
    ) -> GlobalId {
        let global = stage_io::add_port(self.module, variable, io, ty);
        self.wires.push(Wire { global, built_in });
        global
    }
}
