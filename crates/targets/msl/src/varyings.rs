//! The stage variables that are no system value: attributes, varyings and render targets.

use ir::{GlobalId, Interpolation, Op, Point, StageVariable, Ty, Value};
use source::{Expr, Language, Speller, Values};

use crate::needs::Need;
use crate::stage::Side;
use crate::versions::Feature;
use crate::{Writer, names};

/// A fragment function takes 124 components, and each varying has four.
const MOST_VARYINGS: usize = 31;
const LAST_ATTRIBUTE: u32 = 30;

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
            (Point::VertexIn, _) if location > LAST_ATTRIBUTE => {
                self.unit.lacks("more than 31 vertex attributes").to_string()
            }
            (Point::VertexIn, _) => format!("attribute({location})"),
            (Point::PixelOut, Some(index)) => format!("color({location}), index({index})"),
            (Point::PixelOut, None) => format!("color({location})"),
            (Point::PixelIn, _) if self.ports.record(side).fields.len() >= MOST_VARYINGS => {
                self.unit.lacks("more than 31 varyings; put several in one vector").to_string()
            }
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
        let id = GlobalId(module[args[0]].imm as u32);
        let io = (module[args[0]].op == Op::Global).then(|| module.globals[id].io.as_deref()).flatten();
        let field = match self.ports.interpolants.get(&id).filter(|_| io.is_some()) {
            Some(field) => field.clone(),
            None if io.is_some_and(|io| is_flat(io, inst.ty)) => return self.place(args[0]),
            None => return self.unit.not_implemented("evaluating anything but a varying"),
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
