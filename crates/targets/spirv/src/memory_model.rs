//! The operands of loads and stores: alignment, and what the Vulkan memory model asks in place of decorations.

use ir::{Access, ResourceId};
use spirv::{Capability, MemoryAccess, Scope, StorageClass};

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
    pub(crate) fn scope_of(&self, id: ResourceId) -> Option<Scope> {
        match self.module.object_of(id).access {
            _ if !self.has_memory_model() => None,
            Access::ReadWrite if !self.module.resources[id].is_coherent => {
                self.entry.stage().has_thread_groups().then_some(Scope::Workgroup)
            }
            Access::Read => None,
            _ => Some(Scope::QueueFamily),
        }
    }

    pub(crate) fn with_access(&mut self, fixed: &[Id], place: &Place, sharing: MemoryAccess) -> Ids {
        let alignment = (place.class == StorageClass::PhysicalStorageBuffer).then(|| self.alignment(place));
        let scope = place.scope.map(|scope| self.uint(scope as u32));
        let mut mask = MemoryAccess::empty();
        mask.set(MemoryAccess::ALIGNED, alignment.is_some());
        mask.set(sharing | MemoryAccess::NON_PRIVATE_POINTER, scope.is_some());
        mask.set(MemoryAccess::VOLATILE, self.entry.volatile.contains(&place.variable));
        fixed.iter().copied().chain((!mask.is_empty()).then_some(mask.bits())).chain(alignment).chain(scope).collect()
    }
}
