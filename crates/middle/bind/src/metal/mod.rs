//! The arguments of a Metal entry point: which there are, and the slot of each.

mod slots;

use std::collections::BTreeSet;

use base::{HashMap, HashSet, OrderBy, Result, Span, bail};
use ir::{Claim, Module, Origin, Owner, Placements, ResourceId};

use self::slots::Slots;
pub use self::slots::{MetalOptions, Table};

/// The table of an argument buffer's entries, after Metal's three.
const ENTRIES: u8 = 3;

/// The names of the heap of resources, and of the heap of samplers.
pub const HEAPS: [&str; 2] = ["ResourceDescriptorHeap", "SamplerDescriptorHeap"];
pub const SIZES: &str = "buffer sizes";

/// What a shader can need of a resource.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Part {
    Resource,
    Counter,
    /// In bytes, which Metal does not know. For an array of buffers, where their sizes start.
    Size,
}

/// What an entry point uses.
pub struct Wanted<'a> {
    /// In order.
    pub parts: &'a [(Part, ResourceId)],
    /// The resources whose size the source asks for. Any other size serves a bounds check.
    pub measured: &'a HashSet<ResourceId>,
    /// The names of further buffers.
    pub added: &'a [&'a str],
}

pub struct Argument {
    pub table: Table,
    pub slot: u32,
    pub holds: Holds,
}

pub enum Holds {
    /// A resource or its counter, in so many slots.
    Own(Part, ResourceId, u32),
    /// A subpass input. The slot is its render target's, and in no table.
    Attachment(ResourceId),
    /// The argument buffer of a space, with its entries in order.
    Space(u32, Vec<Entry>),
    /// One buffer of descriptors, whatever types the `views` read from it.
    Heap { is_sampler: bool, views: Vec<ResourceId> },
    /// The sizes of these buffers, each at its index.
    Sizes(Vec<(ResourceId, u32)>),
    /// By its index in [`Wanted::added`].
    Added(usize),
}

/// A member of an argument buffer.
pub struct Entry {
    pub part: Part,
    pub id: ResourceId,
    pub first: u32,
    pub count: u32,
    pub is_used: bool,
}

/// Gives out every slot, and records it in `placements`.
pub fn arguments(
    module: &Module,
    options: &MetalOptions,
    wanted: Wanted,
    placements: &mut Placements,
) -> Result<Vec<Argument>> {
    let (Wanted { parts, measured, added }, span) = (wanted, module.entries[0].span);
    let sized: Vec<ResourceId> = parts.iter().filter(|it| it.0 == Part::Size).map(|it| it.1).collect();
    // A size is of use only if its buffer is bound.
    let left = parts.iter().map(|&(part, id)| (if part == Part::Size { Part::Resource } else { part }, id)).collect();
    let (slots, size_indices) = (Slots::new(module, options)?, HashMap::default());
    let mut it = Planner { module, slots, placements, left, size_indices, arguments: Vec::new(), span };
    if options.argument_buffers {
        it.number_sizes(&sized, measured);
        it.argument_buffers()?;
    }
    it.heap(false)?;
    it.heap(true)?;
    while let Some((part, id)) = it.left.pop_first() {
        it.own_slots(part, id)?;
    }
    // Bounds checks move no other slot.
    let is_measured = sized.iter().any(|id| measured.contains(id));
    if is_measured {
        it.sizes(&sized)?;
    }
    for (index, name) in added.iter().enumerate() {
        let free = it.slots.next(Table::Buffer, 1, span)?;
        it.add_buffer(name, free, Holds::Added(index));
    }
    if !is_measured && !sized.is_empty() {
        it.sizes(&sized)?;
    }
    Ok(it.arguments)
}

struct Planner<'a> {
    module: &'a Module,
    slots: Slots<'a>,
    placements: &'a mut Placements,
    /// What has no place yet.
    left: BTreeSet<(Part, ResourceId)>,
    /// Where the size of each buffer would be among all the sizes.
    size_indices: HashMap<ResourceId, u32>,
    arguments: Vec<Argument>,
    span: Span,
}

fn owner(part: Part, id: ResourceId) -> Owner {
    if part == Part::Counter { Owner::Counter((id, None)) } else { Owner::Resource(id) }
}

impl Planner<'_> {
    /// With argument buffers the sizes are numbered in the order of the entries, those that the source asks for first.
    fn number_sizes(&mut self, sized: &[ResourceId], measured: &HashSet<ResourceId>) {
        let mut order: Vec<ResourceId> = self.slots.spaces().into_values().flatten().collect();
        order.retain(|id| sized.binary_search(id).is_ok());
        order.order_by(|id| !measured.contains(id));
        let mut next = 0u32;
        for id in order {
            self.size_indices.insert(id, next);
            next = next.saturating_add(self.slots.needs(id).1);
        }
        let in_heap = sized.iter().filter(|&&id| self.module.resources[id].origin == Origin::Heap);
        self.size_indices.extend(in_heap.map(|&id| (id, next)));
    }

    /// Every declared resource has its entries, so that an edit to the code moves none of them.
    fn argument_buffers(&mut self) -> Result<()> {
        for (space, ids) in self.slots.spaces() {
            let counters = ids.iter().map(|&id| (Part::Counter, id)).filter(|it| self.left.contains(it));
            let members: Vec<_> = ids.iter().map(|&id| (Part::Resource, id)).chain(counters).collect();
            if !members.iter().any(|member| self.left.contains(member)) {
                continue;
            }
            let free = self.slots.of_space(space, self.span)?;
            let (slot, mut entries, mut next) = (self.claim_buffer(&format!("space {space}"), free), Vec::new(), 0u32);
            for (part, id) in members {
                let (count, is_used) = (self.slots.needs(id).1, self.left.remove(&(part, id)));
                let claim = Claim { table: ENTRIES, ..Claim::new(owner(part, id), (space, next), count) };
                let first = self.placements.claim(self.module, claim);
                if is_used {
                    self.record(part, id, (slot, first));
                }
                entries.push(Entry { part, id, first, count, is_used });
                next = next.saturating_add(count);
            }
            entries.order_by(|it| it.first);
            self.arguments.push(Argument { table: Table::Buffer, slot, holds: Holds::Space(space, entries) });
        }
        Ok(())
    }

    fn heap(&mut self, is_sampler: bool) -> Result<()> {
        let module = self.module;
        let is_view = |&(part, id): &(Part, ResourceId)| {
            let is_in_heap = part == Part::Resource && module.resources[id].origin == Origin::Heap;
            is_in_heap && module.object_of(id).is_sampler() == is_sampler
        };
        let views: Vec<ResourceId> = self.left.extract_if(.., is_view).map(|it| it.1).collect();
        if views.is_empty() {
            return Ok(());
        }
        let free = self.slots.next(Table::Buffer, 1, self.span)?;
        let slot = self.claim_buffer(HEAPS[usize::from(is_sampler)], free);
        for &id in &views {
            self.size_indices.entry(id).or_insert(slot);
            self.record(Part::Resource, id, (0, slot));
        }
        self.arguments.push(Argument { table: Table::Buffer, slot, holds: Holds::Heap { is_sampler, views } });
        Ok(())
    }

    fn own_slots(&mut self, part: Part, id: ResourceId) -> Result<()> {
        let (resource, (table, count)) = (&self.module.resources[id], self.slots.needs(id));
        let (table, free) = match (part, resource.input_attachment) {
            (Part::Counter, _) => (Table::Buffer, self.slots.next(Table::Buffer, count, resource.span)?),
            (_, None) => (table, self.slots.place(id)?),
            (_, Some(slot)) => {
                self.arguments.push(Argument { table, slot, holds: Holds::Attachment(id) });
                return Ok(());
            }
        };
        let slot = self.placements.claim(self.module, table.claim(owner(part, id), free, count));
        self.record(part, id, (0, slot));
        self.size_indices.extend((part == Part::Resource).then_some((id, slot)));
        self.arguments.push(Argument { table, slot, holds: Holds::Own(part, id, count) });
        Ok(())
    }

    fn sizes(&mut self, sized: &[ResourceId]) -> Result<()> {
        let Ok(free) = self.slots.next(Table::Buffer, 1, self.span) else {
            let advice = "free one, or pass -msl-no-bounds-checks";
            bail!(Metal, self.span, "no buffer slot is left for the sizes of buffers; {advice}");
        };
        let indices: Vec<_> = sized.iter().map(|&id| (id, self.size_indices.get(&id).copied().unwrap_or(0))).collect();
        indices.iter().for_each(|&(id, index)| self.placements.size_indices[id] = Some(index));
        self.placements.sizes = Some(self.add_buffer(SIZES, free, Holds::Sizes(indices)));
        Ok(())
    }

    fn add_buffer(&mut self, name: &str, free: u32, holds: Holds) -> u32 {
        let slot = self.claim_buffer(name, free);
        self.arguments.push(Argument { table: Table::Buffer, slot, holds });
        slot
    }

    /// The slot of a buffer that the source does not declare: a pipeline's choice, or else the free one.
    fn claim_buffer(&mut self, name: &str, free: u32) -> u32 {
        self.placements.claim(self.module, Table::Buffer.claim(Owner::named(name), free, 1))
    }

    fn record(&mut self, part: Part, id: ResourceId, place: (u32, u32)) {
        let places = if part == Part::Counter { &mut self.placements.counters } else { &mut self.placements.resources };
        places[id] = Some(place);
    }
}
