//! The operands of loads and stores: alignment, and what the Vulkan memory model asks in place of decorations.

use ir::{Access, Resource};
use spirv::{Capability, MemoryAccess, Op as Spv, Scope, StorageClass};

use crate::instruction::NOTHING;
use crate::memory::Place;
use crate::{Id, Ids, Writer};

impl Writer<'_> {
    pub(crate) fn has_memory_model(&self) -> bool {
        self.options.memory_model || self.module.spirv.capabilities.contains(&(Capability::VulkanMemoryModel as u32))
    }

    /// The scope of an atomic or barrier for the whole device.
    pub(crate) fn device_scope(&mut self) -> Id {
        self.uint(if self.has_memory_model() { Scope::QueueFamily } else { Scope::Device } as u32)
    }

    /// Under the memory model, who is to see the writes to a resource.
    pub(crate) fn scope_of(&self, resource: &Resource) -> Option<Scope> {
        match self.shape(resource).0.access {
            _ if !self.has_memory_model() => None,
            Access::ReadWrite if !resource.is_coherent => {
                self.entry.stage().has_thread_groups().then_some(Scope::Workgroup)
            }
            Access::Read => None,
            _ => Some(Scope::QueueFamily),
        }
    }

    fn with_access(&mut self, fixed: &[Id], place: &Place, sharing: MemoryAccess) -> Ids {
        let alignment = (place.class == StorageClass::PhysicalStorageBuffer).then(|| self.alignment(place));
        let scope = place.scope.map(|scope| self.uint(scope as u32));
        let mut mask = MemoryAccess::empty();
        mask.set(MemoryAccess::ALIGNED, alignment.is_some());
        mask.set(sharing | MemoryAccess::NON_PRIVATE_POINTER, scope.is_some());
        mask.set(MemoryAccess::VOLATILE, self.entry.volatile.contains(&place.variable));
        fixed.iter().copied().chain((!mask.is_empty()).then_some(mask.bits())).chain(alignment).chain(scope).collect()
    }

    /// Loads through a pointer into a place.
    pub(crate) fn load_at(&mut self, place: &Place, pointer: Id, ty: Id) -> Id {
        let operands = self.with_access(&[pointer], place, MemoryAccess::MAKE_POINTER_VISIBLE);
        self.op_as(Spv::Load, ty, &operands)
    }

    pub(crate) fn store_at(&mut self, place: &Place, pointer: Id, id: Id) -> Id {
        let operands = self.with_access(&[pointer, id], place, MemoryAccess::MAKE_POINTER_AVAILABLE);
        self.effect(Spv::Store, &operands);
        NOTHING
    }
}
