//! The stage variables that are no system value: attributes, varyings and render targets.

use ir::{GlobalId, Interpolation, Op, Point, StageVariable, Ty, Value};
use source::{Expr, Language, Speller, Values};
use validate::metal::Feature;

use crate::needs::Need;
use crate::stage::Side;
use crate::{Writer, names};

/// Where and how an input is interpolated: `center`, `centroid` or `sample`, and its perspective.
fn sampling(modes: Interpolation) -> (&'static str, &'static str) {
    let places = [(Interpolation::SAMPLE, "sample"), (Interpolation::CENTROID, "centroid")];
    let place = places.into_iter().find(|&(mode, _)| modes.contains(mode)).map_or("center", |(_, name)| name);
    (place, if modes.contains(Interpolation::NO_PERSPECTIVE) { "no_perspective" } else { "perspective" })
}

fn is_flat(io: &StageVariable, ty: Ty) -> bool {
    io.interpolation.contains(Interpolation::FLAT) || !ty.component().is_float()
}

impl Writer<'_> {
    /// Declares its field, and returns what reads or writes that.
    pub(crate) fn varying(&mut self, id: GlobalId, io: &StageVariable, side: Side, ty: Ty) -> Expr {
        let (wish, is_evaluated) = (self.port_name(id), self.survey.evaluated.contains(&id) && !is_flat(io, ty));
        let name = self.ty(if io.is_arrayed { Ty::vector(ty.component(), 4) } else { ty });
        self.unit.check(validate::metal::varying(io, self.ports.record(side).fields.len(), self.unit.span));
        let attributes = self.attributes(io, side, ty, is_evaluated);
        if !is_evaluated {
            return self.field(side, &wish, &name, &attributes);
        }
        self.require(Feature::Interpolants);
        let (place, perspective) = sampling(io.interpolation);
        let field = self.field(side, &wish, &format!("interpolant<{name}, interpolation::{perspective}>"), &attributes);
        self.ports.interpolants.insert(id, field.clone());
        let sample = (place == "sample").then(|| self.need(Need::BuiltIn("sample_id")));
        field.method(&format!("interpolate_at_{place}"), sample)
    }

    fn attributes(&mut self, io: &StageVariable, side: Side, ty: Ty, is_evaluated: bool) -> String {
        let ((place, perspective), location) = (sampling(io.interpolation), io.location.unwrap_or(0));
        let semantic = format!("{}_{}", names::field(&io.semantic).to_ascii_uppercase(), io.index);
        let user = format!("user({})", self.ports.record(side).semantics.add(semantic, |_| false));
        match (io.point, io.blend_index) {
            (Point::VertexIn, _) => format!("attribute({location})"),
            (Point::PixelOut, Some(index)) => format!("color({location}), index({index})"),
            (Point::PixelOut, None) => format!("color({location})"),
            (Point::PixelIn, _) if is_flat(io, ty) => format!("{user}, flat"),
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
        let id = module.global_at(args[0]);
        let field = match id.and_then(|id| module.globals[id].io.as_deref()) {
            _ if let Some(field) = id.and_then(|id| self.ports.interpolants.get(&id)) => field.clone(),
            Some(io) if is_flat(io, inst.ty) => return self.place(args[0]),
            _ => return self.unit.not_implemented("evaluating anything but a varying"),
        };
        let (method, argument) = match inst.op {
            Op::AttributeCentroid => ("interpolate_at_centroid", None),
            Op::AttributeAtSample => ("interpolate_at_sample", Some(self.operand(args[1]).to_string())),
            // Metal measures from the pixel's corner.
            _ => ("interpolate_at_offset", Some(format!("float2({}) / 16.0 + 0.5", self.operand(args[1])))),
        };
        field.method(method, argument)
    }
}
