//! An entry point's inputs and outputs.
//!
//! Stages are matched by semantic, as in Direct3D. A variable that Metal can hold as it is declared is used in place.
//! Any other gets a local variable, which is copied from or to Metal's pieces.

use base::{Code, Diagnostic, HashMap, Severity};
use ir::{Entry, GlobalId, Interpolation, Point, Scalar, Space, Stage, StageVariable, SystemValue, Ty};

use crate::instruction::sample_offset;
use crate::memory::Place;
use crate::needs::Need;
use crate::storage::Form;
use crate::tessellation::Points;
use crate::types::flattened;
use crate::versions::Feature;
use crate::{Writer, names};
use source::{Expr, Language, Scope, letters};

#[derive(Default)]
pub struct Ports {
    pub stage: Option<Stage>,
    pub entry_name: String,
    /// What stands for each input and output in the entry point's body.
    pub variables: HashMap<GlobalId, Place>,
    pub points: HashMap<GlobalId, Points>,
    /// The rows of each input that is evaluated elsewhere than at the pixel, without the call that evaluates them.
    pub interpolants: HashMap<GlobalId, Vec<Place>>,
    records: [Record; 3],
    pub parameters: Vec<String>,
    /// The parameters that tessellation adds, each with what it is for.
    pub buffers: Vec<(String, String)>,
    /// For the comment at the top.
    pub notes: Vec<String>,
    /// Of the entry point.
    pub attribute: Option<String>,
    /// The type of what an object function passes on.
    pub payload: String,
    /// The vertex or primitive that a mesh shader is handing over.
    pub mesh_index: String,
    /// The clip distances, each with its place among them.
    pub clip_distances: Vec<((bool, u32), Expr)>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Side {
    Input,
    Output,
    Primitive,
}

/// A struct of stage variables.
#[derive(Default)]
pub struct Record {
    pub variable: String,
    pub fields: Vec<String>,
    /// The statements that fill an output from other variables.
    pub copies: Vec<String>,
    names: Scope,
    pub semantics: Scope,
}

impl Ports {
    pub fn record(&mut self, side: Side) -> &mut Record {
        &mut self.records[side as usize]
    }
}

/// A stage variable, or one vertex's or primitive's part of it.
pub struct Port<'a> {
    pub id: GlobalId,
    pub io: &'a StageVariable,
    pub side: Side,
    pub ty: Ty,
    /// Where the shader keeps it, if that is already settled.
    pub held: Option<Expr>,
}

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

fn feature_of(io: &StageVariable) -> Option<Feature> {
    Some(match io.system {
        SystemValue::RenderTargetArrayIndex | SystemValue::ViewportArrayIndex => Feature::Layers,
        SystemValue::PrimitiveId | SystemValue::Barycentrics => Feature::PrimitiveInputs,
        SystemValue::StencilRef => Feature::Stencil,
        SystemValue::ViewId => Feature::Views,
        _ => return None,
    })
}

impl Writer<'_> {
    pub(crate) fn port(&mut self, id: GlobalId) -> Place {
        let known = self.ports.variables.get(&id).cloned();
        known.unwrap_or_else(|| {
            let error = self.not_implemented("a stage variable without a semantic");
            Place::new(error, self.module.globals[id].ty, Form::Value, "thread")
        })
    }

    /// Declares the interface, and writes the statements that copy inputs to local variables.
    pub(crate) fn declare_ports(&mut self, entry: &Entry) {
        let module = self.module;
        let is_mesh = entry.stage == Stage::Mesh;
        for (side, name) in [(Side::Input, "in"), (Side::Output, "out"), (Side::Primitive, "face")] {
            if side != Side::Primitive || is_mesh {
                self.ports.record(side).variable = self.names.global(name);
            }
        }
        self.ports.mesh_index = if is_mesh { self.names.global("i") } else { String::new() };
        let all: Vec<_> =
            entry.interface.iter().filter_map(|&id| Some((id, &**module.globals[id].io.as_ref()?))).collect();
        let mut fetched = all.clone();
        fetched.retain(|(_, io)| io.point == Point::VertexIn && built_in(io).is_none());
        let firsts =
            self.diagnostics.take(bind::locations(module, &fetched, bind::Order::Declaration)).unwrap_or_default();
        let attributes: HashMap<GlobalId, u32> = fetched.iter().map(|&(id, _)| id).zip(firsts).collect();
        for (id, io) in all {
            let global = &module.globals[id];
            // Merely declaring these makes a pixel shader run for each sample.
            let is_per_sample =
                io.system == SystemValue::SampleIndex || io.interpolation.contains(Interpolation::SAMPLE);
            let is_placed = self.ports.variables.contains_key(&id) || self.ports.points.contains_key(&id);
            if global.space == Space::Input && !global.is_used && !is_per_sample || is_placed || io.is_indices {
                continue;
            }
            self.span = global.span;
            let side = match io.point {
                Point::MeshPrimitiveOut => Side::Primitive,
                _ if global.space == Space::Input => Side::Input,
                _ => Side::Output,
            };
            let held = io.is_arrayed.then(|| self.need(Need::Global(id)).at(Expr::atom(self.ports.mesh_index.clone())));
            let port = Port {
                id,
                io,
                side,
                ty: if io.is_arrayed { module.types.member(global.ty, 0) } else { global.ty },
                held,
            };
            let made = self.tessellation_input(entry, io);
            let ty = port.ty;
            let variable = match (made, built_in(io)) {
                (Some((given, ty)), _) => self.as_declared(&port, given, ty),
                // Direct3D ignores these after an early test, and Metal refuses them.
                _ if entry.modes.early_depth_stencil && is_tested(io) => self.variable(&self.port_name(id), ty, None),
                (_, Some(Some((attribute, ty)))) => self.system_value(port, attribute, ty),
                (_, Some(None)) if io.system == SystemValue::ShadingRate => self.shading_rate(port),
                (_, Some(None)) => self.lacks(io.builtin.as_deref().unwrap_or(io.system.name())),
                (_, None) => {
                    let place = self.varying(port, attributes.get(&id).copied().unwrap_or(0));
                    self.ports.variables.insert(id, place);
                    continue;
                }
            };
            self.ports.variables.insert(id, Place::new(variable, ty, Form::Value, "thread"));
        }
        self.complete_outputs(entry);
    }

    /// Adds what Metal's rasteriser wants in one piece, or wants whether the shader writes it or not.
    fn complete_outputs(&mut self, entry: &Entry) {
        let mut distances = std::mem::take(&mut self.ports.clip_distances);
        let Record { variable, fields, copies, names, .. } = self.ports.record(Side::Output);
        if !distances.is_empty() {
            distances.sort_by_key(|&(index, _)| index);
            let name = names.add("clip_distance".to_owned(), |_| false);
            fields.push(format!("float {name} [[clip_distance]] [{}];", distances.len()));
            copies.extend(
                distances.iter().enumerate().map(|(at, (_, from))| format!("{variable}.{name}[{at}] = {from};")),
            );
        }
        let is_drawn = entry.stage == Stage::Mesh || entry.stage != Stage::Pixel && !fields.is_empty();
        let is_position = |io: &StageVariable| io.system == SystemValue::Position && io.point != Point::VertexIn;
        let outputs = entry.interface.iter().map(|&id| &self.module.globals[id]).filter(|it| it.space == Space::Output);
        if is_drawn && !outputs.filter_map(|it| it.io.as_deref()).any(is_position) {
            self.field(Side::Output, "position", "float4", "position");
        }
    }

    /// The name of the parameter or field; for the entry point's result, of its semantic.
    pub(crate) fn port_name(&self, id: GlobalId) -> String {
        let global = &self.module.globals[id];
        match &global.io {
            Some(io) if global.name == self.module.entries[0].name => {
                io.spelling.to_ascii_lowercase().replace("sv_", "")
            }
            _ => global.name.rsplit('.').next().unwrap_or("").to_owned(),
        }
    }

    pub(crate) fn field(&mut self, side: Side, wish: &str, ty: &str, attributes: &str) -> Expr {
        let record = self.ports.record(side);
        let name = record.names.add(names::field(wish), |_| false);
        record.fields.push(format!("{ty} {name} [[{attributes}]];"));
        Expr::atom(record.variable.clone()).dot(&name)
    }

    fn system_value(&mut self, port: Port, attribute: &'static str, ty: Ty) -> Expr {
        let (wish, name) = (&self.port_name(port.id), self.ty(ty));
        feature_of(port.io).into_iter().for_each(|feature| self.require(feature));
        if self.module.types.leaf_count(port.ty) > ty.columns().into() {
            return self.lacks(&format!("{attribute} of this type"));
        }
        if port.side != Side::Input {
            let is_precise = attribute == "position" && (port.io.is_precise || self.survey.has_precise);
            let is_invariant = is_precise && self.prefer(Feature::Invariance);
            self.ports.notes.extend(is_invariant.then(|| "compile with: -fpreserve-invariance".to_owned()));
            let attributes = if is_invariant { "position, invariant" } else { attribute };
            let (field, is_same) = (self.field(port.side, wish, &name, attributes), self.ty(port.ty) == name);
            let local = match port.held {
                None if is_same => return field,
                held => held.unwrap_or_else(|| self.variable(wish, port.ty, None)),
            };
            let mut parts: Vec<Expr> = self.scalars(&local, port.ty);
            parts.resize(ty.columns() as usize, Expr::atom("0"));
            let value = if is_same { local.clone() } else { Expr::call(&name, parts) };
            self.ports.record(port.side).copies.push(format!("{field} = {value};"));
            return local;
        }
        // Metal counts from the draw's first vertex or instance, and Direct3D from zero.
        let base =
            [("vertex_id", "base_vertex"), ("instance_id", "base_instance")].into_iter().find(|it| it.0 == attribute);
        let mut given = if ty.component() == Scalar::U32 {
            // The writer may need the same one for itself.
            if base.is_none() {
                self.need_names.entry(Need::BuiltIn(attribute)).or_insert_with(|| self.names.global(wish));
            }
            self.need(Need::BuiltIn(attribute))
        } else {
            // The shader's own variable for a position is another, so it gets the name.
            let parameter = self.names.global(if attribute == "position" { "raster_position" } else { wish });
            self.ports.parameters.push(format!("{name} {parameter} [[{attribute}]]"));
            Expr::atom(parameter)
        };
        if let Some((_, base)) = base {
            given = Expr::binary(&given, "-", &self.need(Need::BuiltIn(base)));
        } else if attribute == "position" {
            let mut xy = given.dot("xy");
            // Metal gives the pixel's centre to every sample.
            if port.io.interpolation.contains(Interpolation::SAMPLE) {
                xy = Expr::binary(&xy, "+", &sample_offset(&self.need(Need::BuiltIn("sample_id"))));
            }
            given = Expr::atom(format!("float4({xy}, {given}.z, 1.0 / {given}.w)"));
        } else if port.ty == ty {
            return given;
        }
        self.as_declared(&port, given, ty)
    }

    /// Metal shades every pixel, so the rate is always 1x1, which is 0.
    fn shading_rate(&mut self, port: Port) -> Expr {
        if port.side != Side::Input {
            let why = format_args!("Metal has no SV_ShadingRate, and shades every pixel");
            self.diagnostics.push(Diagnostic::new(Code::DroppedAttribute, Severity::Warning, self.span, why));
        }
        let zero = self.zero(port.ty);
        port.held.unwrap_or_else(|| self.variable(&self.port_name(port.id), port.ty, Some(&zero)))
    }

    /// An input in the type that the shader declares, from a scalar or vector of type `ty`.
    fn as_declared(&mut self, port: &Port, given: Expr, ty: Ty) -> Expr {
        let (wish, declared) = (&self.port_name(port.id), port.ty);
        let leaves = self.module.types.leaf_count(declared) as u32;
        if leaves > ty.columns() {
            return self.lacks(&format!("{} of this type", port.io.system.name()));
        }
        if flattened(declared).is_numeric() && !flattened(declared).is_matrix() {
            let wanted = self.convert(
                Self::truncate(given, ty.columns(), leaves),
                Ty::vector(ty.component(), leaves),
                declared.component(),
            );
            return self.variable(wish, declared, Some(&wanted));
        }
        let local = self.variable(wish, declared, None);
        for (index, part) in (0..).zip(self.scalars(&local, declared)) {
            let value = self.member_of(&given, ty, index);
            self.line(format_args!("{part} = {value};"));
        }
        local
    }

    /// The vectors and scalars of a value, with their types.
    pub(crate) fn rows(&mut self, whole: &Expr, ty: Ty) -> Vec<(Expr, Ty)> {
        let (types, flat) = (&self.module.types, flattened(ty));
        if flat.is_scalar() || flat.is_vector() {
            return vec![(whole.clone(), flat)];
        }
        let each = (0..types.member_count(ty)).flat_map(|index| {
            let member = self.member_of(whole, ty, index);
            self.rows(&member, types.member(ty, index))
        });
        each.collect()
    }

    pub(crate) fn scalars(&mut self, whole: &Expr, ty: Ty) -> Vec<Expr> {
        let rows = self.rows(whole, ty).into_iter();
        rows.flat_map(|(row, ty)| {
            (0..ty.columns()).map(move |index| if ty.is_scalar() { row.clone() } else { row.dot(letters(index, 1)) })
        })
        .collect()
    }
}
