//! The inputs and outputs that stand for an entry point's stage variables.
//!
//! A varying is named after its semantic and has four components, so that any two stages that Direct3D links also link.

use base::{Diagnostics, Result, bail};
use ir::{Interpretation, Module, Placements, Point, Scalar, Stage, StageVariable, SystemValue, Ty};
use legalise::stage_io::{self, Adjust, Form, Kind, Variable, Wire};

use crate::Options;
use crate::versions::Feature;

const VEC4: Ty = Ty::vector(Scalar::F32, 4);
const UVEC3: Ty = Ty::vector(Scalar::U32, 3);

/// The name of a built-in variable, in which `#` counts the scalars of an array; its type; and what it needs.
#[rustfmt::skip]
pub fn built_in(io: &StageVariable, stage: Stage, is_input: bool, options: &Options) -> Option<(&'static str, Ty, Option<Feature>)> {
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
    let (stage, variables) = (entry.stage, stage_io::variables(module, entry));
    let has_location = |io: &StageVariable| is_declared(io) && matches!(io.point, Point::VertexIn | Point::PixelOut);
    placements.locations =
        diagnostics.take(bind::stage_locations(module, &variables, has_location)).unwrap_or_default();
    stage_io::adapt(module, &variables, diagnostics, &mut |_, it, _| {
        form(it, placements.locations[it.id], stage, options)
    })
}

/// Whether it is an element of `gl_FragData`, as every target is in the oldest versions.
pub fn is_data(io: &StageVariable, options: &Options) -> bool {
    io.interpretation == Interpretation::Target && !options.version.has(Feature::Flat)
}

fn form(it: &Variable, location: Option<u32>, stage: Stage, options: &Options) -> Result<Form> {
    let (io, is_input) = (it.io, it.is_input());
    if it.is_needless() {
        return Ok(Form::Absent);
    } else if is_declared(io) {
        let len = if matches!(io.point, Point::VertexIn | Point::PixelOut) { it.row.columns() } else { 4 };
        let scalar = if it.row.component() == Scalar::Bool { Scalar::U32 } else { it.row.component() };
        return Ok(Form::Rows(if is_data(io, options) { VEC4 } else { Ty::vector(scalar, len) }, location));
    }
    let Some((name, ty, _)) = built_in(io, stage, is_input, options) else {
        // OpenGL shades every pixel, which is the rate 0, and a culled primitive has no pixels.
        if is_input && matches!(io.system, SystemValue::ShadingRate | SystemValue::CullPrimitive) {
            return Ok(Form::Absent);
        }
        bail!(Glsl, it.global.span, "GLSL has no {} in this stage", it.system_name());
    };
    let is_drawn = !is_input && !io.is_arrayed && (options.flips_y || options.fixes_clip_range);
    let adjust = match name {
        _ if name.contains('#') => return Ok(Form::Scalars(Kind::System(name), ty)),
        "gl_FragCoord" => Adjust::PixelPosition { sample: None },
        "gl_Position" if is_drawn => Adjust::Position { flips_y: options.flips_y, widens_z: options.fixes_clip_range },
        _ => Adjust::None,
    };
    Ok(Form::Whole(Kind::System(name), ty, adjust))
}
