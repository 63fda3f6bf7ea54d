//! What mesh and amplification shaders do, under Khronos's extension and under NVIDIA's.

use ir::{Fence, Op, Space, Stage, Ty, Value};
use spirv::{BuiltIn, Decoration, Op as Spv, StorageClass};

use crate::memory::Place;
use crate::types::Form;
use crate::{Id, Ids, Writer};

impl Writer<'_> {
    pub(crate) fn is_unreadable(&self, pointer: Value) -> bool {
        self.module[pointer].space == Space::Output
            && self.entry.stage() == Stage::Mesh
            && !self.options.uses_nvidia_meshes()
    }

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
        self.barrier(Fence::GROUP_SHARED | Fence::GROUP_SYNC);
        let (mut operands, ty) = (self.values(&args[..3]), self.module.ty(args[3]).pointee());
        if self.options.uses_nvidia_meshes() {
            let is_first =
                op!(self, IEqual, Ty::BOOL, self.read_built_in(BuiltIn::LocalInvocationIndex, Ty::UINT), self.uint(0));
            return self.only_if(is_first, |w| {
                let count = op!(w, IMul, Ty::UINT, op!(w, IMul, Ty::UINT, operands[0], operands[1]), operands[2]);
                w.write_count(BuiltIn::TaskCountNV, count);
                let payload = w.load_through(args[3]);
                for index in 0..w.module.types.member_count(ty) {
                    let place = w.task_variable(ty, index);
                    let member = op!(w, CompositeExtract, place.ty, payload, index);
                    w.store(&place, None, member);
                }
            });
        }
        operands.push(if self.entry.plan.payload.is_some() && self.module[args[3]].op == Op::Global {
            self.pointer_id(args[3])
        } else {
            // Only a whole global can be the payload, so anything else is copied into one.
            let (class, ty) = (StorageClass::TaskPayloadWorkgroupEXT, self.ty(ty));
            let payload = self.variable(class, ty, None, "payload");
            self.touch(payload, class);
            effect!(self, Store, payload, self.load_through(args[3]));
            payload
        });
        self.end_block(Spv::EmitMeshTasksEXT, &operands);
    }

    /// NVIDIA's payload is a stage variable for each field.
    fn task_variable(&mut self, payload: Ty, index: u32) -> Place {
        let types = &self.module.types;
        let class = if self.entry.stage() == Stage::Mesh { StorageClass::Input } else { StorageClass::Output };
        let ty = types.member(payload, index);
        let variable = self.entry.task_fields.get(&(payload, index)).copied().unwrap_or_else(|| {
            let name = types.as_struct(payload).map_or("", |it| &it.fields[index as usize].name);
            let stored = self.stored(ty, Form::Interface);
            let variable = self.variable(class, stored, None, name);
            let offset =
                self.layouts.offsets(types, payload, self.options.layout.storage()).get(index as usize).copied();
            self.out.decorate(variable, Decoration::PerTaskNV, &[]);
            self.out.decorate(variable, Decoration::Offset, &[offset.unwrap_or(0)]);
            self.entry.task_fields.insert((payload, index), variable);
            variable
        });
        self.touch(variable, class);
        Place::new(variable, class, ty, Form::Interface)
    }

    fn is_nvidia_payload(&self, pointer: Value) -> bool {
        let inst = &self.module[pointer];
        inst.space == Space::TaskPayload && inst.op == Op::Global && self.options.uses_nvidia_meshes()
    }

    /// The place of a field, if the pointer leads to NVIDIA's payload.
    pub(crate) fn task_field(&mut self, pointer: Value, index: u32) -> Option<Place> {
        self.is_nvidia_payload(pointer).then(|| self.task_variable(self.module.ty(pointer).pointee(), index))
    }

    pub(crate) fn load_task(&mut self, pointer: Value) -> Option<Id> {
        let ty = self.is_nvidia_payload(pointer).then(|| self.module.ty(pointer).pointee())?;
        let count = self.module.types.member_count(ty);
        let field = |index| {
            let place = self.task_variable(ty, index);
            self.load(&place, None)
        };
        let fields: Ids = (0..count).map(field).collect();
        Some(self.construct(ty, &fields))
    }
}
