//! The stage variables that are no system value: attributes, varyings and render targets.
//!
//! Direct3D lets a stage read fewer components than were written, and a target have more than the shader gives. Metal
//! wants the types to match, so varyings and targets always have four.

use ir::{GlobalId, Interpolation, Op, Point, SystemValue, Ty, Value};
use source::{Expr, Language};

use crate::memory::{Index, Place};
use crate::needs::Need;
use crate::stage::{Port, Side};
use crate::storage::{Form, stored_scalar};
use crate::types::flattened;
use crate::versions::Feature;
use crate::{Writer, names};

const MOST_ROWS: u32 = 128;
/// A fragment function takes 124 components, and each varying has four.
const MOST_VARYINGS: usize = 31;
const LAST_ATTRIBUTE: u32 = 30;

/// Where and how an input is interpolated: `center`, `centroid` or `sample`, and its perspective.
fn sampling(modes: Interpolation) -> (&'static str, &'static str) {
    let places = [(Interpolation::SAMPLE, "sample"), (Interpolation::CENTROID, "centroid")];
    let place = places.into_iter().find(|&(mode, _)| modes.contains(mode)).map_or("center", |(_, name)| name);
    (place, if modes.contains(Interpolation::NO_PERSPECTIVE) { "no_perspective" } else { "perspective" })
}

/// A scalar or vector as a stage's struct holds it.
fn held_as(point: Point, ty: Ty) -> Form {
    let stored = Ty::vector(stored_scalar(ty.component()), if point == Point::VertexIn { ty.columns() } else { 4 });
    if stored == ty { Form::Value } else { Form::Widened(stored) }
}

impl Writer<'_> {
    pub(crate) fn varying(&mut self, port: Port, first_attribute: u32) -> Place {
        let (module, Port { id, io, side, ty: declared, .. }) = (self.module, &port);
        let (wish, is_input) = (&self.port_name(*id), *side == Side::Input);
        let (leaf, count) = module.types.innermost(*declared);
        if leaf.component().bits() == 64 || count > MOST_ROWS {
            return Place::new(self.lacks("stage variable of this type"), *declared, Form::Value, "thread");
        }
        self.placements.locations[*id] = match io.point {
            Point::VertexIn => Some(first_attribute),
            point => (point == Point::PixelOut).then_some(io.location.unwrap_or(io.index)),
        };
        let is_flat = io.interpolation.contains(Interpolation::FLAT) || !leaf.component().is_float();
        let is_evaluated = self.survey.evaluated.contains(id) && !is_flat;
        let is_in_place = port.held.is_none() && leaf == *declared && !leaf.is_matrix() && !is_evaluated;
        let mut whole = port.held.clone().or_else(|| (!is_in_place).then(|| self.variable(wish, *declared, None)));

        let mut form = Form::Value;
        for (at, (row, ty)) in (0..).zip(self.rows(whole.as_ref().unwrap_or(&Expr::atom("")), *declared)) {
            let attributes = self.attributes(&port, at, first_attribute, is_flat, is_evaluated);
            let mut piece = Place::new(Expr::atom(""), ty, held_as(io.point, ty), "thread");
            let mut name = self.stored(ty, piece.form);
            let (place, perspective) = sampling(io.interpolation);
            if is_evaluated {
                self.require(Feature::Interpolants);
                name = format!("interpolant<{name}, interpolation::{perspective}>");
            }
            piece.expr = self.field(*side, wish, &name, &attributes);
            if is_evaluated {
                self.ports.interpolants.entry(*id).or_default().push(piece.clone());
                let sample = (place == "sample").then(|| self.need(Need::BuiltIn("sample_id")));
                piece.expr = piece.expr.method(&format!("interpolate_at_{place}"), sample);
            }
            if is_in_place {
                (whole, form) = (Some(piece.expr), piece.form);
            } else if is_input {
                let value = self.unpack(piece);
                self.line(format_args!("{row} = {value};"));
            } else {
                let copy = self.pack(&piece, &row);
                self.ports.record(*side).copies.push(copy);
            }
        }
        let variable = Place::new(whole.unwrap_or(Expr::atom("")), *declared, form, "thread");
        let culls = io.system == SystemValue::CullDistance;
        if (culls || io.system == SystemValue::ClipDistance) && !is_input {
            let distances = self.unpack(variable.clone());
            for distance in self.scalars(&distances, *declared) {
                // Metal cannot cull. This clips all of a primitive that is outside at every vertex, and nothing of another.
                let distance = if culls { Expr::atom(format!("{distance} >= 0.0 ? 1.0 : -1e-20")) } else { distance };
                self.ports.clip_distances.push(((culls, io.index), distance));
            }
        }
        variable
    }

    /// Those of one row of a variable.
    fn attributes(&mut self, port: &Port, row: u32, first_attribute: u32, is_flat: bool, is_evaluated: bool) -> String {
        let (io, (place, perspective)) = (port.io, sampling(port.io.interpolation));
        let semantic = format!("{}_{}", names::field(&io.semantic).to_ascii_uppercase(), io.index.saturating_add(row));
        let user = format!("user({})", self.ports.record(port.side).semantics.add(semantic, |_| false));
        match (io.point, io.blend_index) {
            (Point::VertexIn, _) if first_attribute.saturating_add(row) > LAST_ATTRIBUTE => {
                self.lacks("more than 31 vertex attributes").to_string()
            }
            (Point::VertexIn, _) => format!("attribute({})", first_attribute + row),
            (Point::PixelOut, Some(index)) => format!("color({}), index({index})", io.location.unwrap_or(0)),
            (Point::PixelOut, None) => format!("color({})", io.location.unwrap_or(io.index).saturating_add(row)),
            (Point::PixelIn, _) if self.ports.record(port.side).fields.len() >= MOST_VARYINGS => {
                self.lacks("more than 31 varyings; put several in one vector").to_string()
            }
            (Point::PixelIn, _) if is_flat => format!("{user}, flat"),
            (Point::PixelIn, _) if !is_evaluated && (place, perspective) != ("center", "perspective") => {
                format!("{user}, {place}_{perspective}")
            }
            _ => user,
        }
    }

    /// Evaluates a pixel shader's input somewhere else than at the pixel.
    pub(crate) fn attribute(&mut self, value: Value) -> Expr {
        let module = self.module;
        let (inst, args) = (&module[value], module.args(value));
        let root = module.root(args[0]);
        let id = GlobalId(module[root].imm as u32);
        let io = (module[root].op == Op::Global).then(|| module.globals[id].io.as_ref()).flatten();
        let is_flat =
            io.is_some_and(|io| io.interpolation.contains(Interpolation::FLAT)) || !inst.ty.component().is_float();
        let pieces = match self.ports.interpolants.get(&id).filter(|_| io.is_some()) {
            Some(pieces) => pieces.clone(),
            None if io.is_some() && is_flat => return self.load(args[0]),
            None => return self.not_implemented("evaluating anything but a varying"),
        };
        let (method, argument) = match inst.op {
            Op::AttributeCentroid => ("interpolate_at_centroid", None),
            Op::AttributeAtSample => ("interpolate_at_sample", Some(self.operand(args[1]).to_string())),
            // Metal measures from the pixel's corner.
            _ => ("interpolate_at_offset", Some(format!("float2({}) / 16.0 + 0.5", self.operand(args[1])))),
        };
        let rows: Vec<Expr> = pieces
            .into_iter()
            .map(|mut piece| {
                piece.expr = piece.expr.method(method, &argument);
                self.unpack(piece)
            })
            .collect();
        let mut path = Vec::new();
        let mut pointer = args[0];
        while pointer != root {
            path.push(self.index(module.args(pointer)[1]));
            pointer = module.args(pointer)[0];
        }
        self.part_of_rows(module.globals[id].ty, &rows, path)
    }

    /// The part of a value that some indices lead to, innermost first, from the value's scalars and vectors.
    fn part_of_rows(&mut self, ty: Ty, rows: &[Expr], mut path: Vec<Index>) -> Expr {
        let (types, flat) = (&self.module.types, flattened(ty));
        let (count, member) = (types.member_count(ty) as usize, types.member(ty, 0));
        let whole = if flat.is_scalar() || flat.is_vector() {
            rows[0].clone()
        } else if let Some(&Index::Known(at)) = path.last() {
            path.pop();
            let own = rows.chunks(rows.len() / count).nth((at as usize).min(count - 1)).unwrap_or(rows);
            return self.part_of_rows(member, own, path);
        } else {
            let members =
                rows.chunks(rows.len() / count).map(|own| self.part_of_rows(member, own, Vec::new())).collect();
            self.construct(ty, members)
        };
        let start = Place::new(whole, ty, Form::Value, "thread");
        path.into_iter().rev().fold(start, |place, index| self.descend(place, index)).expr
    }
}
