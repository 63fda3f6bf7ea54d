//! `dx::HitObject` and reordering, in `SPV_EXT_shader_invocation_reorder`. The legaliser has made each object a variable.

use ir::{Op, Scalar, Ty, Value};
use spirv::{Capability, Op as Spv, StorageClass};

use crate::addresses::ADDRESS;
use crate::{Id, Writer};

impl Writer<'_> {
    pub(crate) fn hit_variable(&mut self) -> Id {
        self.require(Capability::ShaderInvocationReorderEXT);
        let ty = self.out.type_of(Spv::TypeHitObjectEXT, &[]);
        self.local_of(ty)
    }

    pub(crate) fn hit_operation(&mut self, value: Value) -> Id {
        let module = self.module;
        let (inst, args) = (&module[value], module.args(value));
        let mut ids = self.values(args);
        // What makes an object names its variable last.
        ids.rotate_right(matches!(inst.op, Op::HitMiss | Op::HitFromQuery | Op::HitTrace).into());
        let op = match inst.op {
            Op::HitConstant => {
                let record = op!(self, HitObjectGetShaderRecordBufferHandleEXT, Ty::vector(Scalar::U32, 2), ids[0]);
                let offset = self.convert(ids[1], Ty::UINT, Scalar::U64);
                let address = op!(self, IAdd, ADDRESS, op!(self, Bitcast, ADDRESS, record), offset);
                let place = self.place_at(address, Ty::UINT, 0);
                return self.load(&place, None);
            }
            Op::HitFromQuery => {
                let (zero, attributes) = (self.uint(0), ids.get(3).copied().unwrap_or_else(|| self.no_attributes()));
                let kind = ids.get(2).copied().unwrap_or(zero);
                return effect!(self, HitObjectRecordFromQueryEXT, ids[0], ids[1], zero, attributes, kind);
            }
            Op::Reorder if module.bits(args[2]) == Some(0) => {
                return effect!(self, ReorderThreadWithHitObjectEXT, ids[0]);
            }
            Op::Reorder => Spv::ReorderThreadWithHitObjectEXT,
            Op::HitNop => Spv::HitObjectRecordEmptyEXT,
            Op::HitMiss => Spv::HitObjectRecordMissEXT,
            Op::HitTrace => Spv::HitObjectTraceRayEXT,
            Op::HitInvoke => Spv::HitObjectExecuteShaderEXT,
            Op::HitAttributes => Spv::HitObjectGetAttributesEXT,
            _ => Spv::HitObjectSetShaderBindingTableRecordIndexEXT,
        };
        self.effect(op, &ids)
    }

    /// The instruction names a variable even for a triangle, whose attributes come from the query.
    fn no_attributes(&mut self) -> Id {
        let (class, ty) = (StorageClass::HitObjectAttributeEXT, self.ty(Ty::vector(Scalar::F32, 2)));
        let variable = self.variable(class, ty, None, "");
        self.touch(variable, class);
        variable
    }
}
