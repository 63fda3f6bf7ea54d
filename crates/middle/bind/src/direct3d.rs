//! A resource as Direct3D binds it, and the registers that DXC gives out.

use base::{OrderBy, Result};
use ir::{Access, Dim, Module, Object, ObjectKind, Origin, ResourceId};
use layout::{Layouts, Rule};
use rootsig::Class;

use crate::registers::{Bank, Range, Registers, UNBOUNDED, range};

/// The register or space of a library's resource that has none until it is linked.
pub const UNPLACED: u32 = u32::MAX;

#[derive(Clone, Copy, Debug)]
pub struct Slot {
    pub resource: ResourceId,
    pub object: Object,
    pub class: Class,
    /// Its position among those of its class.
    pub id: u32,
    pub space: u32,
    pub first: u32,
    /// Whether the source names its register.
    pub is_placed: bool,
    pub count: u32,
    pub is_array: bool,
    pub is_from_heap: bool,
    /// The size of a constant or texture buffer, or the stride of a structured one.
    pub bytes: u32,
}

impl Slot {
    /// One that has no register and no size yet.
    pub fn plain(resource: ResourceId, object: Object, class: Class) -> Slot {
        let (id, space, is_placed, is_array, is_from_heap, bytes) = Default::default();
        Slot { resource, object, class, id, space, first: UNPLACED, is_placed, count: 1, is_array, is_from_heap, bytes }
    }

    /// As the source declares it. `blocks` is the layout of constant and texture buffers.
    pub fn declared(module: &Module, id: ResourceId, layouts: &mut Layouts, blocks: Rule) -> Slot {
        let (resource, object, types) = (&module.resources[id], module.object_of(id), &module.types);
        let class = match object.class() {
            _ if matches!(object.kind, ObjectKind::Feedback(_)) => Class::Uav,
            b'b' => Class::Cbv,
            b's' => Class::Sampler,
            b'u' => Class::Uav,
            _ => Class::Srv,
        };
        // To DXC, a texture may name an `s` register and a sampler a `t`, and only the number counts.
        let are_mixed = |letter: u8| [letter, class.letter() as u8].iter().all(|it| b"st".contains(it));
        let named =
            resource.register.filter(|it| it.0 == class.letter() as u8 || blocks != Rule::Fxc && are_mixed(it.0));
        let (one, count) = types.innermost(resource.ty);
        Slot {
            space: resource.space.unwrap_or(0),
            first: named.map_or(UNPLACED, |it| it.1),
            is_placed: named.is_some(),
            count: if count == 0 { UNBOUNDED } else { count },
            is_array: one != resource.ty,
            is_from_heap: resource.origin == Origin::Heap,
            bytes: match () {
                _ if object.is_block() => layouts.of(types, object.element, false, blocks).size,
                _ if object.is_structured() => layouts.stride(types, object.element, object.row_major, Rule::Scalar),
                _ => 0,
            },
            ..Slot::plain(id, object, class)
        }
    }

    pub fn bank(&self) -> Bank {
        (self.class.letter(), self.space)
    }

    /// As in DXC, that of one without a register wraps around.
    pub fn range(&self) -> Range {
        match self.first {
            UNPLACED if self.count != UNBOUNDED => (UNPLACED, UNPLACED.wrapping_add(self.count - 1)),
            first => range(first, self.count),
        }
    }

    pub fn is_typed(&self) -> bool {
        matches!(self.object.kind, ObjectKind::Texture(_) | ObjectKind::TypedBuffer)
    }

    pub fn is_multisampled(&self) -> bool {
        self.object.dim().is_some_and(Dim::is_multisampled)
    }

    pub fn is_ordered(&self) -> bool {
        self.object.access == Access::RasterizerOrdered
    }

    /// What a root signature must offer it.
    pub fn need(&self, module: &Module) -> rootsig::Binding {
        let (resource, (first, last)) = (&module.resources[self.resource], self.range());
        let is_plain = self.object.is_structured()
            || matches!(self.object.kind, ObjectKind::RawBuffer | ObjectKind::AccelerationStructure);
        let needs_table = matches!(self.class, Class::Srv | Class::Uav) && (!is_plain || resource.uses_counter);
        let (name, span, Slot { class, space, .. }) = (resource.name.clone(), resource.span, *self);
        rootsig::Binding { name, span, class, space, first, last, needs_table }
    }
}

/// The used resources in DXC's order, with those from the heaps last. One that names no register takes the lowest that
/// are free in `default_space`. Without that it stays [`UNPLACED`].
pub fn dxil_slots(
    module: &Module,
    is_used: &[bool],
    default_space: Option<u32>,
    reserves_unused: bool,
) -> Result<Vec<Slot>> {
    let mut layouts = Layouts::default();
    let mut declared = |id| Slot::declared(module, id, &mut layouts, Rule::dxil(module.resources[id].origin));
    let (used, unused): (Vec<_>, Vec<_>) = module.resources.keys().partition(|id| is_used[id.0 as usize]);
    let mut all: Vec<Slot> = used.into_iter().map(&mut declared).collect();
    all.order_by(|it| declaration_turn(module, it));
    let (bound, mut counts, mut registers) = (all.partition_point(|it| !it.is_from_heap), [0; 4], Registers::default());
    for slot in &mut all[..bound] {
        slot.id = counts[slot.class as usize];
        counts[slot.class as usize] += 1;
        if slot.is_placed {
            registers.claim(module, slot.resource, slot.bank(), slot.range())?;
        }
    }
    let reserved = unused.into_iter().filter(|_| reserves_unused).map(declared);
    reserved.filter(|it| it.is_placed).for_each(|it| registers.reserve(it.bank(), it.range()));
    for slot in all[..bound].iter_mut().filter(|it| !it.is_placed) {
        let resource = &module.resources[slot.resource];
        let own_space = resource.space.or((resource.origin == Origin::Globals).then_some(0));
        slot.space = own_space.or(default_space).unwrap_or(UNPLACED);
        if default_space.is_some() {
            slot.first = registers.allocate(module, slot.resource, slot.bank(), slot.count)?;
        }
    }
    Ok(all)
}

/// DXC makes resources of the members of structs after the others, by constant buffer, and of texture buffers last.
fn declaration_turn(module: &Module, slot: &Slot) -> (bool, bool, bool, Option<Option<ResourceId>>) {
    let resource = &module.resources[slot.resource];
    let (is_texture_buffer, is_member) = (slot.object.kind == ObjectKind::TextureBuffer, resource.name.contains('.'));
    (slot.is_from_heap, resource.origin != Origin::Globals, is_texture_buffer, is_member.then_some(resource.block))
}
