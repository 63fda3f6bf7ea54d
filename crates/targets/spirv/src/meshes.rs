//! What mesh and amplification shaders do, under Khronos's extension and under NVIDIA's.

use ir::{Ty, Value};
use spirv::{BuiltIn, Op as Spv, StorageClass};

use crate::{Id, Writer};

impl Writer<'_> {
    pub(crate) fn set_mesh_counts(&mut self, args: &[Value]) {
        let counts = self.values(args);
        if self.options.uses_nvidia_meshes() {
            self.write_count(BuiltIn::PrimitiveCountNV, counts[1]);
        } else {
            self.effect(Spv::SetMeshOutputsEXT, &counts);
        }
    }

    fn write_count(&mut self, built_in: BuiltIn, count: Id) {
        let uint = self.ty(Ty::UINT);
        effect!(self, Store, self.built_in(built_in, StorageClass::Output, uint, Ty::UINT).0, count);
    }

    pub(crate) fn dispatch_mesh(&mut self, args: &[Value]) {
        let mut operands = self.values(&args[..3]);
        if self.options.uses_nvidia_meshes() {
            let count = op!(self, IMul, Ty::UINT, op!(self, IMul, Ty::UINT, operands[0], operands[1]), operands[2]);
            return self.write_count(BuiltIn::TaskCountNV, count);
        }
        operands.push(self.pointer_id(args[3]));
        self.end_block(Spv::EmitMeshTasksEXT, &operands);
    }
}
