//! Memory at device addresses: `vk::BufferPointer`, `vk::RawBufferLoad` and `vk::RawBufferStore`.
//!
//! As a value a pointer is a struct around its address, so that it can be constant. In a buffer it is a pointer.

use base::HashMap;
use ir::{Scalar, Ty, Value};
use spirv::{Capability, Decoration, Op as Spv, Scope, StorageClass};

use crate::memory::{Direction, Index, Place};
use crate::types::{BlockKey, Contents, Form};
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
    pub(crate) fn physical_form(&self) -> Form {
        Form::Buffer(self.options.layout.storage(), false)
    }

    /// A matrix has its layout only as a member, so a struct is put around it.
    fn physical_pointee(&mut self, ty: Ty) -> (Id, bool) {
        let form = self.physical_form();
        if self.holds_16_bits(ty) {
            self.require(Capability::StorageBuffer16BitAccess);
        }
        if !self.module.types.innermost(ty).0.is_matrix() {
            return (self.stored(ty, form), false);
        }
        let key = BlockKey { contents: Contents::Single(ty), form, decoration: Decoration::Block, is_read_only: false };
        (self.block_type(key, String::new()), true)
    }

    pub(crate) fn physical_pointer(&mut self, pointee: Ty) -> Id {
        if let Some(&known) = self.pointers.types.get(&pointee) {
            return known;
        }
        self.require(Capability::PhysicalStorageBufferAddresses);
        let id = if self.module.types.as_struct(pointee).is_some() && !self.module.spirv.pointers.contains_key(&pointee)
        {
            let id = self.out.id();
            self.out.declarations.push(Spv::TypeForwardPointer, &[id, CLASS as u32]);
            self.pointers.pending.push((id, pointee));
            id
        } else {
            // Only a struct can be declared forward. An array needs its element complete, so it cannot lead back here.
            let pointee = self.physical_pointee(pointee).0;
            self.pointer_type(CLASS, pointee)
        };
        self.pointers.types.insert(pointee, id);
        id
    }

    /// Defines the pointers that were declared forward.
    pub(crate) fn finish_pointers(&mut self) {
        while let Some((id, pointee)) = self.pointers.pending.pop() {
            let pointee = self.physical_pointee(pointee).0;
            self.out.declarations.push(Spv::TypePointer, &[id, CLASS as u32, pointee]);
        }
    }

    /// `alignment` is 0 if none is promised.
    pub(crate) fn place_at(&mut self, address: Value, ty: Ty, alignment: u32) -> Place {
        let address = self.value(address);
        self.place_at_id(address, ty, alignment)
    }

    pub(crate) fn place_at_id(&mut self, address: Id, ty: Ty, alignment: u32) -> Place {
        let pointer = self.physical_pointer(ty);
        let mut place =
            Place::new(self.op_as(Spv::ConvertUToPtr, pointer, &[address]), CLASS, ty, self.physical_form());
        place.path.extend(self.physical_pointee(ty).1.then_some(Index::Constant(0)));
        (place.alignment, place.scope) = (alignment, self.has_memory_model().then_some(Scope::QueueFamily));
        place
    }

    /// The alignment to state for an access. Past the start only that of the scalars is known.
    pub(crate) fn alignment(&self, place: &Place) -> u32 {
        let holds = |bytes| self.any_leaf(place.ty, Form::Value, &|leaf, _| leaf.component().bytes() == bytes);
        let natural = match self.module.types.kind(place.ty) {
            ir::TypeKind::Opaque(opaque) => opaque.align,
            _ => [8, 4, 2].into_iter().find(|&bytes| holds(bytes)).unwrap_or(4),
        };
        if place.path.is_empty() { natural.max(place.alignment) } else { natural }
    }

    /// Between a pointer of type `stored`, and its address.
    pub(crate) fn recast_address(&mut self, id: Id, stored: Id, direction: Direction) -> Id {
        match direction {
            Direction::Load => op!(self, ConvertPtrToU, ADDRESS, id),
            Direction::Store => self.op_as(Spv::ConvertUToPtr, stored, &[id]),
        }
    }
}
