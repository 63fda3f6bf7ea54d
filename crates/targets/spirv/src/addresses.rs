//! Memory at device addresses: `vk::BufferPointer`, `vk::RawBufferLoad` and `vk::RawBufferStore`.
//!
//! As a value a pointer is a struct around its address, so that it can be constant. In a buffer it is a pointer.

use base::HashMap;
use ir::{Scalar, Ty};
use spirv::{Capability, Op as Spv, Scope, StorageClass};

use crate::memory::Place;
use crate::{Id, Writer};

const CLASS: StorageClass = StorageClass::PhysicalStorageBuffer;
pub const ADDRESS: Ty = Ty::scalar(Scalar::U64);

#[derive(Default)]
pub struct Pointers {
    /// The pointer type of each pointee.
    types: HashMap<Ty, Id>,
    /// Pointers to structs that are declared forward, because the struct may hold them.
    pending: Vec<(Id, Ty)>,
}

impl Writer<'_> {
    pub(crate) fn physical_pointer(&mut self, pointee: Ty) -> Id {
        if let Some(&known) = self.pointers.types.get(&pointee) {
            return known;
        }
        self.require(Capability::PhysicalStorageBufferAddresses);
        if self.holds_bits(pointee, 16) {
            self.require(Capability::StorageBuffer16BitAccess);
        }
        let id = if self.block_fields(pointee).is_some() {
            let id = self.out.id();
            self.out.declarations.push(Spv::TypeForwardPointer, &[id, CLASS as u32]);
            self.pointers.pending.push((id, pointee));
            id
        } else {
            // Only a struct can be declared forward. An array needs its element complete, so it cannot lead back here.
            let pointee = self.ty(pointee);
            self.pointer_type(CLASS, pointee)
        };
        self.pointers.types.insert(pointee, id);
        id
    }

    /// Defines the pointers that were declared forward.
    pub(crate) fn finish_pointers(&mut self) {
        while let Some((id, pointee)) = self.pointers.pending.pop() {
            let pointee = self.ty(pointee);
            self.out.declarations.push(Spv::TypePointer, &[id, CLASS as u32, pointee]);
        }
    }

    /// `alignment` is 0 if none is promised.
    pub(crate) fn place_at(&mut self, address: Id, ty: Ty, alignment: u32) -> Place {
        let (pointer, scope) = (self.physical_pointer(ty), self.has_memory_model().then_some(Scope::QueueFamily));
        Place { alignment, scope, ..Place::new(self.op_as(Spv::ConvertUToPtr, pointer, &[address]), CLASS, ty) }
    }

    /// The alignment to state for an access. Past the start only that of the scalars is known.
    pub(crate) fn alignment(&self, place: &Place) -> u32 {
        let holds = |bytes: u32| self.holds_bits(place.ty, 8 * bytes);
        let natural = match self.module.types.kind(place.ty) {
            ir::TypeKind::Opaque(opaque) => opaque.align,
            _ => [8, 4, 2].into_iter().find(|&bytes| holds(bytes)).unwrap_or(4),
        };
        if place.path.is_empty() { natural.max(place.alignment) } else { natural }
    }
}
