//! Declares the parameters and the structs that hold an entry point's inputs and outputs.

use base::HashMap;
use ir::{Entry, GlobalId, Point, Scalar, Space, Stage, StageVariable, SystemValue, Ty};
use source::{Expr, Scope, Speller, letters};
use validate::metal::Feature;

use crate::interface::{Kind, Wire};
use crate::needs::Need;
use crate::tessellation::Points;
use crate::{Writer, names};

#[derive(Default)]
pub struct Ports {
    pub entry_name: String,
    pub points: HashMap<GlobalId, Points>,
    /// Each input that is evaluated elsewhere than at the pixel, without the call that evaluates it.
    pub interpolants: HashMap<GlobalId, Expr>,
    records: [Record; 3],
    pub parameters: Vec<String>,
    /// The parameters that tessellation adds, each with what it is for.
    pub buffers: Vec<(String, String)>,
    /// For the comment at the top.
    pub notes: Vec<String>,
    /// Of the entry point.
    pub attribute: Option<String>,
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

impl Writer<'_> {
    pub(crate) fn declare_ports(&mut self, entry: &Entry, wires: &[Wire]) {
        let module = self.module;
        let is_mesh = entry.stage == Stage::Mesh;
        for (side, name) in [(Side::Input, "in"), (Side::Output, "out"), (Side::Primitive, "face")] {
            if side != Side::Primitive || is_mesh {
                self.ports.record(side).variable = self.unit.names.global(name);
            }
        }
        self.ports.mesh_index = if is_mesh { self.unit.names.global("i") } else { String::new() };
        for &Wire { port, kind, .. } in wires {
            let (id, global) = (port.global, &module.globals[port.global]);
            let Some(io) = global.io.as_deref() else { continue };
            self.unit.span = global.span;
            let side = match io.point {
                Point::MeshPrimitiveOut => Side::Primitive,
                _ if global.space == Space::Input => Side::Input,
                _ => Side::Output,
            };
            let ty = io.vertex_type(&module.types, global.ty);
            let declared = match kind {
                Kind::Computed => self.tessellation_input(io, ty),
                Kind::System(attribute) => self.system_value(id, io, side, attribute, ty),
                Kind::Varying => self.varying(id, io, side, ty),
            };
            if io.is_arrayed {
                let is_part = kind == Kind::Varying && ty.columns() < 4;
                let field = if is_part { declared.dot(letters(0, ty.columns())) } else { declared.clone() };
                let held = self.need(Need::Global(id)).at(Expr::atom(self.ports.mesh_index.clone()));
                self.ports.record(side).copies.push(format!("{field} = {held};"));
            }
            if side != Side::Input {
                self.note_distances(io, &declared, port.scalars);
            }
            self.unit.globals.insert(id, declared);
        }
        self.complete_outputs(entry);
    }

    fn note_distances(&mut self, io: &StageVariable, field: &Expr, count: u32) {
        let culls = io.system == SystemValue::CullDistance;
        for at in (0..count).filter(|_| culls || io.system == SystemValue::ClipDistance) {
            let distance = field.dot(letters(at, 1));
            // Metal cannot cull. This clips all of a primitive that is outside at every vertex, and nothing of another.
            let distance = if culls { Expr::atom(format!("{distance} >= 0.0 ? 1.0 : -1e-20")) } else { distance };
            self.ports.clip_distances.push(((culls, io.index), distance));
        }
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

    fn system_value(&mut self, id: GlobalId, io: &StageVariable, side: Side, attribute: &'static str, ty: Ty) -> Expr {
        let (wish, name) = (&self.port_name(id), self.ty(ty));
        Feature::of_system_value(io.system).into_iter().for_each(|feature| self.require(feature));
        if side != Side::Input {
            let is_precise = attribute == "position" && (io.is_precise || self.survey.has_precise);
            let is_invariant = is_precise && self.versions.prefer(Feature::Invariance);
            self.ports.notes.extend(is_invariant.then(|| "compile with: -fpreserve-invariance".to_owned()));
            return self.field(side, wish, &name, if is_invariant { "position, invariant" } else { attribute });
        }
        // Where the shader's own value is another, that gets the name.
        let wish = match attribute {
            "position" => "raster_position",
            "vertex_id" | "instance_id" => attribute,
            _ => wish,
        };
        if ty.component() == Scalar::U32 {
            // The writer may need the same one for itself.
            self.needs.names.entry(Need::BuiltIn(attribute)).or_insert_with(|| self.unit.names.global(wish));
            return self.need(Need::BuiltIn(attribute));
        }
        let parameter = self.unit.names.global(wish);
        self.ports.parameters.push(format!("{name} {parameter} [[{attribute}]]"));
        Expr::atom(parameter)
    }
}
