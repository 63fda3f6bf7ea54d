//! An entry point's parameters and result, as stage variables with semantics.

mod variables;

use base::{Result, Span, bail, closest, error};
use ir::{Interpolation, Interpretation, Modes, Point, Space, Stage, StageVariable, SystemValue, Topology};
use syntax::Leniency;
use syntax::ast::{Modifiers, Name};

use crate::Rules;
use crate::{
    Annotations, AttributeKind, Binding, Checker, FunctionId, Io, Mode, ObjectClass, Qualifiers, Signature, Storage,
    Type, Uniform, Variable, VariableId,
};

const INTERPOLATIONS: [(Modifiers, Interpolation); 5] = [
    (Modifiers::LINEAR, Interpolation::LINEAR),
    (Modifiers::CENTROID, Interpolation::CENTROID),
    (Modifiers::NOINTERPOLATION, Interpolation::FLAT),
    (Modifiers::NOPERSPECTIVE, Interpolation::NO_PERSPECTIVE),
    (Modifiers::SAMPLE, Interpolation::SAMPLE),
];

/// Each with its count of vertices.
const PRIMITIVES: [(Modifiers, Topology, u32); 5] = [
    (Modifiers::POINT, Topology::Point, 1),
    (Modifiers::LINE, Topology::Line, 2),
    (Modifiers::TRIANGLE, Topology::Triangle, 3),
    (Modifiers::LINEADJ, Topology::LineAdjacency, 4),
    (Modifiers::TRIANGLEADJ, Topology::TriangleAdjacency, 6),
];

/// Other names of system values.
const DIRECT3D_9: &[(&str, Point, SystemValue)] = &[
    ("POSITION", Point::VertexOut, SystemValue::Position),
    ("POSITION", Point::PixelIn, SystemValue::Position),
    ("VPOS", Point::PixelIn, SystemValue::Position),
    ("VFACE", Point::PixelIn, SystemValue::IsFrontFace),
    ("COLOR", Point::PixelOut, SystemValue::Target),
    ("DEPTH", Point::PixelOut, SystemValue::Depth),
];
const HLSLPARSER: &[(&str, Point, SystemValue)] = &[
    ("BASEVERTEX", Point::VertexIn, SystemValue::StartVertexLocation),
    ("BASEINSTANCE", Point::VertexIn, SystemValue::StartInstanceLocation),
    ("VERTEX_ID", Point::VertexIn, SystemValue::VertexId),
    ("INSTANCE_ID", Point::VertexIn, SystemValue::InstanceId),
    ("TARGET_INDEX", Point::VertexOut, SystemValue::RenderTargetArrayIndex),
    ("TARGET_INDEX", Point::PixelIn, SystemValue::RenderTargetArrayIndex),
    ("SAMPLE_ID", Point::PixelIn, SystemValue::SampleIndex),
    ("SAMPLE_MASK", Point::PixelOut, SystemValue::Coverage),
    ("DEPTH_GT", Point::PixelOut, SystemValue::DepthGreaterEqual),
    ("DEPTH_LT", Point::PixelOut, SystemValue::DepthLessEqual),
    // `COLOR0_1` is the second source of blending, which is `SV_Target1` to Direct3D.
    ("COLOR0_", Point::PixelOut, SystemValue::Target),
];

/// The most stage variables in one parameter.
const MOST_LEAVES: u64 = 1 << 14;

/// The points of a stage's plain inputs and outputs.
fn points(stage: Stage, is_patch_function: bool) -> (Point, Option<Point>) {
    match stage {
        Stage::Vertex => (Point::VertexIn, Some(Point::VertexOut)),
        Stage::Pixel => (Point::PixelIn, Some(Point::PixelOut)),
        Stage::Hull if is_patch_function => (Point::PatchIn, Some(Point::PatchOut)),
        Stage::Hull => (Point::HullIn, Some(Point::HullControlPointOut)),
        Stage::Domain => (Point::DomainIn, Some(Point::DomainOut)),
        Stage::Geometry => (Point::GeometryIn, None),
        Stage::Mesh => (Point::MeshIn, None),
        Stage::Amplification => (Point::AmplificationIn, None),
        _ => (Point::ComputeIn, None),
    }
}

/// A declaration that is being taken apart.
#[derive(Clone, Copy)]
struct Part<'a> {
    name: &'a str,
    is_parameter: bool,

    ty: Type,
    modifiers: Modifiers,
    details: &'a Annotations,
    span: Span,
}

/// What a parameter or field passes down to the fields inside it.
struct Walk<'a> {
    point: Point,
    stream: u32,
    is_arrayed: bool,
    /// An outer semantic, with its next index. It overrides those inside.
    semantic: Option<(Name, u32)>,
    location: Option<u32>,
    /// Which element of the enclosing arrays of structs this is.
    element: u32,
    /// Whether resources are left out, rather than refused.
    skips_resources: bool,
    /// Inside an array or matrix that is split: which piece comes next, and how many there are.
    piece: Option<(u32, u32)>,
    /// Whether no leaf has come since a struct began.
    is_first: bool,
    seen: &'a mut Seen,
}

/// A semantic that is in use.
#[derive(PartialEq, Eq)]
struct Claim {
    point: Point,
    stream: u32,
    /// In upper case.
    name: String,
    indices: std::ops::Range<u32>,
    /// How many scalars it has, and whether they are floats.
    shape: (u64, bool),
}

type Seen = Vec<Claim>;

impl Checker<'_> {
    pub fn signature(
        &mut self,
        id: FunctionId,
        stage: Stage,
        is_patch_function: bool,
        uniform_arguments: &[crate::VariableId],
        modes: &mut Modes,
    ) -> Result<Signature> {
        let function = self.functions[id].clone();
        let (mut seen, points) = (Seen::new(), points(stage, is_patch_function));
        let name = self.text(function.name).to_owned();
        let part = Part {
            name: &name,
            is_parameter: false,
            ty: function.returns,
            modifiers: function.modifiers,
            details: &function.details,
            span: function.span,
        };
        let result = match points.1 {
            _ if function.returns.bare() == Type::VOID => None,
            Some(point) => Some(self.stage_io(part, point, 0, point == Point::HullControlPointOut, &mut seen)?),
            None => bail!(EntryPoint, function.span, "a {} entry point must return void", stage.name()),
        };
        self.check_parameter_kinds(id, stage)?;
        let (mut params, mut arguments) = (Vec::new(), uniform_arguments.iter());
        for (index, &param) in function.params.iter().enumerate() {
            let is_uniform = self.variables[param].modifiers.contains(Modifiers::UNIFORM);
            params.push(match stage.is_ray_tracing() {
                _ if is_uniform && let Some(&argument) = arguments.next() => Binding::Uniform(argument),
                true => self.ray_binding(param, index, stage)?,
                false if let Some(port) = self.node_port_index(id, param, stage)? => Binding::Node(port),
                false => self.binding(param, stage, points, modes, &mut seen)?,
            });
        }

        let needed = match stage {
            Stage::AnyHit | Stage::ClosestHit => 2,
            Stage::Miss | Stage::Callable => 1,
            _ => 0,
        };
        if params.len() < needed {
            bail!(EntryPoint, function.span, "a {} entry point takes {needed} parameters", stage.name());
        }
        Ok(Signature { function: id, result, params })
    }

    /// A mesh or geometry shader has one of each special kind of parameter.
    fn check_parameter_kinds(&self, id: FunctionId, stage: Stage) -> Result<()> {
        let (function, mut kinds, mut counts) = (&self.functions[id], Modifiers::empty(), Vec::new());
        for param in function.params.iter().map(|&param| &self.variables[param]) {
            let (primitive, mesh) = (param.modifiers & Modifiers::PRIMITIVE, param.modifiers & Modifiers::MESH);
            if stage == Stage::Geometry && !primitive.is_empty() && !primitive.contains(kinds & Modifiers::PRIMITIVE) {
                bail!(EntryPoint, param.span, "a geometry shader takes one kind of primitive");
            }
            if stage == Stage::Mesh && kinds.intersects(mesh) {
                bail!(EntryPoint, param.span, "a mesh shader has only one '{}' parameter", mesh.keyword());
            }
            if mesh.contains(Modifiers::PAYLOAD) && param.modifiers.contains(Modifiers::OUT) {
                bail!(EntryPoint, param.span, "a payload must be an 'in' parameter");
            }
            counts.extend(
                self.types
                    .as_array(param.ty)
                    .filter(|_| mesh.intersects(Modifiers::INDICES | Modifiers::PRIMITIVES))
                    .map(|it| it.1),
            );
            kinds |= primitive | mesh;
        }
        let missing = (Modifiers::VERTICES | Modifiers::INDICES) - kinds;
        if stage == Stage::Mesh
            && self.follows(Rules::VULKAN_INTERFACE)
            && !missing.is_empty()
            && kinds.intersects(Modifiers::MESH - Modifiers::PAYLOAD)
        {
            bail!(EntryPoint, function.span, "this mesh shader needs an '{}' parameter", missing.keyword());
        }
        if counts.windows(2).any(|pair| pair[0] != pair[1]) && counts.iter().all(|&count| count <= 256) {
            bail!(EntryPoint, function.span, "the primitives and the indices must be equally many");
        }
        Ok(())
    }

    fn ray_binding(&mut self, param: VariableId, index: usize, stage: Stage) -> Result<Binding> {
        let Variable { ty, span, .. } = self.variables[param];
        let (space, mode) = match (stage, index) {
            (Stage::AnyHit | Stage::ClosestHit | Stage::Miss, 0) => (Space::IncomingRayPayload, Mode::InOut),
            (Stage::AnyHit | Stage::ClosestHit, 1) => (Space::HitAttribute, Mode::In),
            (Stage::Callable, 0) => (Space::IncomingCallableData, Mode::InOut),
            _ => bail!(EntryPoint, span, "a {} entry point has no such parameter", stage.name()),
        };
        if self.mode(param) != mode || self.types.as_record(ty).is_none() || self.types.summary(ty).objects {
            let mode = if mode == Mode::In { "in" } else { "inout" };
            bail!(Payload, span, "this parameter must be an '{mode}' struct of plain data");
        }
        if space == Space::IncomingRayPayload {
            self.check_payload_type(ty, span)?;
        }
        Ok(Binding::Global(space))
    }

    fn binding(
        &mut self,
        id: VariableId,
        stage: Stage,
        points: (Point, Option<Point>),
        modes: &mut Modes,
        seen: &mut Seen,
    ) -> Result<Binding> {
        let variable = self.variables[id].clone();
        let (name, mode) = (self.text(variable.name).to_owned(), self.mode(id));
        let Variable { ty, modifiers, span, .. } = variable;
        let part = Part { name: &name, is_parameter: true, ty, modifiers, details: &variable.details, span };
        let object = self.types.as_object(ty);
        if object.is_some_and(|it| it.is_patch() && it.count > 32) {
            bail!(InvalidType, span, "a patch must have between 1 and 32 control points");
        }
        let primitive = PRIMITIVES.iter().find(|it| modifiers.contains(it.0)).filter(|_| stage == Stage::Geometry);
        let mut arrayed = |c: &mut Self, ty, point, count| {
            Ok(Binding::Stage {
                input: Some(c.stage_io(Part { ty, ..part }, point, 0, true, seen)?),
                output: None,
                count: Some(count),
            })
        };
        match (self.patch_of(part, stage, points.0).or(object.map(|it| (it.class, it.element, it.count))), stage) {
            (Some((ObjectClass::OutputPatch, element, count)), Stage::Hull) if points.0 == Point::PatchIn => {
                return arrayed(self, element, Point::HullControlPointOut, count);
            }
            (Some((ObjectClass::InputPatch, element, count)), Stage::Hull) => {
                modes.input_control_points = count;
                return arrayed(self, element, Point::HullControlPointIn, count);
            }
            (Some((ObjectClass::OutputPatch, element, count)), Stage::Geometry)
                if self.allows(Leniency::ArraysAsPatches) =>
            {
                return arrayed(self, element, Point::GeometryVertexIn, count);
            }
            (Some((ObjectClass::InputPatch, element, count)), Stage::Geometry) => {
                modes.input_control_points = count;
                // Vulkan has no patches here, so the primitive with as many vertices stands in.
                if !self.follows(Rules::DIRECT3D_SIGNATURES) {
                    let Some(primitive) = PRIMITIVES.iter().find(|it| it.2 == count) else {
                        bail!(Vulkan, span, "Vulkan has no primitive of {count} vertices");
                    };
                    modes.input_primitive = Some(primitive.1);
                }
                return arrayed(self, element, Point::GeometryVertexIn, count);
            }
            (Some((ObjectClass::OutputPatch, element, count)), Stage::Domain) => {
                modes.input_control_points = count;
                return arrayed(self, element, Point::DomainControlPointIn, count);
            }
            (Some((ObjectClass::Stream(topology), element, _)), Stage::Geometry)
                if mode == Mode::InOut && modes.streams < 4 =>
            {
                (modes.output_topology, modes.streams) = (Some(topology), modes.streams + 1);
                let io =
                    self.stage_io(Part { ty: element, ..part }, Point::GeometryOut, modes.streams - 1, false, seen)?;
                return Ok(Binding::Stream(io, modes.streams - 1));
            }
            (Some((ObjectClass::Resource(..), ..)) | None, _) => {}
            _ => bail!(EntryPoint, span, "a {} entry point cannot take this '{}'", stage.name(), self.show(ty)),
        }
        if let Some(&(_, topology, vertices)) = primitive {
            let Some((element, _)) =
                self.types.as_array(ty).filter(|it| it.1 == vertices || !self.follows(Rules::DIRECT3D_SIGNATURES))
            else {
                bail!(EntryPoint, span, "this primitive must be an array of {vertices} vertices");
            };
            modes.input_primitive = Some(topology);
            return arrayed(
                self,
                element,
                Point::GeometryVertexIn,
                self.types.as_array(ty).map_or(vertices, |it| it.1),
            );
        }
        if stage == Stage::Mesh && modifiers.intersects(Modifiers::MESH) {
            return self.mesh_binding(part, mode, modes, seen);
        }
        let is_legacy = self.allows(Leniency::UniformParameters);
        if modifiers.contains(Modifiers::UNIFORM) && is_legacy
            || self.types.as_object(self.types.innermost(ty)).is_some()
        {
            if mode == Mode::Out && !is_legacy {
                bail!(Intangible, span, "a '{}' cannot be a stage output", self.show(ty));
            }
            let uniform = self.variables.push(Variable { storage: Storage::Uniform, is_written: false, ..variable });
            self.uniforms.push(Uniform::Parameter(uniform));
            return Ok(Binding::Uniform(uniform));
        }
        if mode == Mode::In && self.types.summary(ty).objects && self.allows(Leniency::ResourcesInInputs) {
            let io = self.stage_io(part, points.0, 0, false, seen)?;
            let uniform = self.variables.push(Variable { storage: Storage::Uniform, is_written: false, ..variable });
            self.uniforms.push(Uniform::Resources(uniform));
            return Ok(Binding::Mixed(io, uniform));
        }
        let input = (mode != Mode::Out).then(|| self.stage_io(part, points.0, 0, false, seen)).transpose()?;
        let output = match points.1 {
            _ if mode == Mode::In => None,
            Some(point) => Some(self.stage_io(part, point, 0, point == Point::HullControlPointOut, seen)?),
            None => bail!(Semantic, span, "a {} entry point has no plain outputs", stage.name()),
        };
        Ok(Binding::Stage { input, output, count: None })
    }

    /// The patch that glslang takes a parameter for, whatever it is declared as.
    fn patch_of(&self, part: Part, stage: Stage, point: Point) -> Option<(ObjectClass, Type, u32)> {
        let patch = self.types.as_object(part.ty).filter(|it| it.is_patch()).map(|it| (it.element, it.count));
        let is_factors =
            part.details.semantic.is_some_and(|it| self.text(it.symbol).to_ascii_uppercase().ends_with("TESSFACTOR"));
        let is_plain =
            !is_factors && !part.modifiers.intersects(Modifiers::OUT | Modifiers::UNIFORM | Modifiers::PRIMITIVE);
        let array = self.types.as_array(part.ty).filter(|_| is_plain && !self.types.summary(part.ty).objects);
        let (class, (element, count)) = match stage {
            _ if !self.allows(Leniency::ArraysAsPatches) => return None,
            Stage::Hull if point == Point::HullIn => (ObjectClass::InputPatch, patch.or(array)?),
            Stage::Domain => (ObjectClass::OutputPatch, patch.or(array)?),
            Stage::Geometry => (ObjectClass::OutputPatch, array?),
            _ => return None,
        };
        Some((class, element, count))
    }

    fn mesh_binding(&mut self, part: Part, mode: Mode, modes: &mut Modes, seen: &mut Seen) -> Result<Binding> {
        if part.modifiers.contains(Modifiers::PAYLOAD) {
            return Ok(Binding::Global(Space::TaskPayload));
        }
        let Some((ty, count @ 1..=256)) = self.types.as_array(part.ty).filter(|_| mode == Mode::Reference) else {
            bail!(EntryPoint, part.span, "a mesh output must be an 'out' array of at most 256 elements");
        };
        let is_vertices = part.modifiers.contains(Modifiers::VERTICES);
        *(if is_vertices { &mut modes.max_vertices } else { &mut modes.max_primitives }) = count;
        let corners = [Topology::Point, Topology::Line, Topology::Triangle]
            .iter()
            .position(|&it| Some(it) == modes.output_topology);
        let corners = corners.map_or(3, |index| index as u32 + 1);
        if part.modifiers.contains(Modifiers::INDICES)
            && !(ty.is_numeric()
                && ty.elem().is_integer()
                && (ty.count() == corners
                    || self.follows(Rules::DIRECT3D_SIGNATURES) && ty.count() == 3 && corners == 1))
        {
            bail!(EntryPoint, part.span, "this topology's indices must be vectors of {corners} uints");
        }
        let point = if is_vertices { Point::MeshOut } else { Point::MeshPrimitiveOut };
        Ok(Binding::MeshOutput(self.stage_io(Part { ty, ..part }, point, 0, true, seen)?, count))
    }
}

fn direction(point: Point) -> &'static str {
    use Point::*;
    let outputs =
        [VertexOut, HullControlPointOut, PatchOut, DomainOut, GeometryOut, PixelOut, MeshOut, MeshPrimitiveOut];
    if outputs.contains(&point) { "output" } else { "input" }
}

/// `TEXCOORD3` is `TEXCOORD` and 3.
pub fn split_index(semantic: &str) -> (&str, u32) {
    let name = semantic.trim_end_matches(|it: char| it.is_ascii_digit());
    (name, if name.len() == semantic.len() { 0 } else { semantic[name.len()..].parse().unwrap_or(u32::MAX) })
}
