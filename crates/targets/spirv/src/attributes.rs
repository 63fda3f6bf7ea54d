//! A pixel shader's inputs, evaluated somewhere else than at the pixel.

use ir::{GlobalId, Op, Scalar, Ty, Value};
use spirv::Capability;

use crate::{Id, Writer};

impl Writer<'_> {
    pub(crate) fn attribute(&mut self, value: Value) -> Id {
        let module = self.module;
        let (inst, args, ty) = (&module[value], module.args(value), module.ty(value));
        let root = GlobalId(module[module.root(args[0])].imm as u32);
        let is_located = self.entry.plan.locations.contains_key(&root);
        match inst.op {
            _ if !is_located && self.stand_ins.values().any(|&port| port == root) => {
                return self.lacks("evaluating this system value");
            }
            Op::AttributeAtVertex if !is_located => return self.lacks("GetAttributeAtVertex on a system value"),
            Op::AttributeAtVertex => {
                let mut place = self.place(args[0]);
                place.path[0] = self.index(args[1]);
                return self.load(&place, None);
            }
            _ if !ty.component().is_float() => return self.load_through(args[0]),
            _ => self.require(Capability::InterpolationFunction),
        }
        let pointer = self.pointer_id(args[0]);
        match inst.op {
            Op::AttributeCentroid => glsl!(self, InterpolateAtCentroid, ty, pointer),
            Op::AttributeAtSample => glsl!(self, InterpolateAtSample, ty, pointer, self.value(args[1])),
            _ => {
                let (float2, sixteenths) = (Ty::vector(Scalar::F32, 2), self.value(args[1]));
                let sixteenths = self.convert(sixteenths, module.ty(args[1]), Scalar::F32);
                let offset = op!(self, FMul, float2, sixteenths, self.number(float2, 1.0 / 16.0));
                glsl!(self, InterpolateAtOffset, ty, pointer, offset)
            }
        }
    }
}
