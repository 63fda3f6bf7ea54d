//! A pixel shader's inputs, evaluated somewhere else than at the pixel.

use crate::{Id, Writer};
use base::Code;
use ir::{GlobalId, Interpolation, Op, Scalar, Space, Stage, Ty, Value};
use spirv::Capability;

impl Writer<'_> {
    /// Evaluates a pixel shader's input somewhere else than at the pixel.
    pub(crate) fn attribute(&mut self, value: Value) -> Id {
        let module = self.module;
        let (inst, args) = (&module[value], module.args(value));
        let (ty, source) = (inst.ty, &module[args[0]]);
        if !source.ty.is_pointer() || source.space != Space::Input {
            return self.fail(Code::Argument, format_args!("only an input of the pixel shader can be evaluated"));
        }
        if self.entry.stage() != Stage::Pixel {
            return self.fail(Code::Availability, format_args!("only a pixel shader can evaluate its inputs"));
        }
        let root = GlobalId(module[module.root(args[0])].imm as u32);
        if !self.entry.plan.locations.contains_key(&root) && self.stand_ins.values().any(|&port| port == root) {
            return self.lacks("evaluating this system value");
        }
        if inst.op == Op::AttributeAtVertex {
            let mut place = self.place(args[0]);
            if !self.entry.plan.locations.contains_key(&root) {
                return self.lacks("GetAttributeAtVertex on a system value");
            }
            if module.globals[root].io.as_ref().is_some_and(|io| !io.interpolation.contains(Interpolation::FLAT))
                && ty.component().is_float()
            {
                return self.fail(
                    Code::Interpolation,
                    format_args!("'GetAttributeAtVertex' needs an input that is 'nointerpolation'"),
                );
            }
            place.path[0] = self.index(args[1]);
            return self.load(&place, None);
        }
        if !ty.component().is_float() {
            return self.load_through(args[0]);
        }
        if ty.component().bits() != 32 {
            return self.lacks("evaluating an input that is not of 32 bits");
        }
        self.require(Capability::InterpolationFunction);
        let pointer = self.pointer_id(args[0]);
        match inst.op {
            Op::AttributeCentroid => glsl!(self, InterpolateAtCentroid, ty, pointer),
            Op::AttributeAtSample => glsl!(self, InterpolateAtSample, ty, pointer, self.value(args[1])),
            _ => {
                let (float2, sixteenths) = (Ty::vector(Scalar::F32, 2), self.value(args[1]));
                let sixteenths = self.convert(sixteenths, module.ty(args[1]), Scalar::F32);
                glsl!(
                    self,
                    InterpolateAtOffset,
                    ty,
                    pointer,
                    op!(self, FMul, float2, sixteenths, self.number(float2, 1.0 / 16.0))
                )
            }
        }
    }
}
