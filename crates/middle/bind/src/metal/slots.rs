//! Metal's slots. A register keeps its number where it can, and everything else takes the next free one.

use std::collections::BTreeMap;

use base::{OrderBy, Result, Span, bail};
use ir::{Claim, Module, ObjectKind, Origin, Owner, Resource, ResourceId};

use crate::{RegisterBinding, Shift};

/// One of Metal's three argument tables.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Table {
    Buffer,
    Texture,
    Sampler,
}

impl Table {
    pub fn name(self) -> &'static str {
        ["buffer", "texture", "sampler"][self as usize]
    }

    fn len(self) -> u32 {
        [31, 128, 16][self as usize]
    }

    pub(super) fn claim(self, owner: Owner, first: u32, count: u32) -> Claim {
        Claim { table: self as u8, limit: self.len(), ..Claim::new(owner, (0, first), count) }
    }
}

#[derive(Clone, Debug, Default)]
pub struct MetalOptions {
    pub shifts: Vec<Shift>,
    /// The slot is each one's binding.
    pub registers: Vec<RegisterBinding>,
    /// SDL's order: in each table, `b` registers, then `t`, then `u`.
    pub sdl_order: bool,
    /// The resources of each space are the entries of one buffer.
    pub argument_buffers: bool,
}

impl MetalOptions {
    /// Whether a flag decides a resource's slot.
    pub fn places(&self, resource: &Resource) -> bool {
        let is_chosen =
            |(class, index): (u8, u32)| self.chosen(class.into(), index, resource.space.unwrap_or(0)).is_some();
        self.sdl_order || !self.argument_buffers && resource.register.is_some_and(is_chosen)
    }

    /// The slot that a flag gives a register.
    fn chosen(&self, class: char, index: u32, space: u32) -> Option<u32> {
        let mapped = self.registers.iter().rfind(|it| (it.class, it.index, it.space) == (class, index, space));
        mapped.map(|it| it.slot.binding).or(Shift::find(&self.shifts, class, space).map(|by| index.saturating_add(by)))
    }
}

/// Hands out slots.
pub(super) struct Slots<'a> {
    module: &'a Module,
    /// A bit for each slot in use.
    taken: [u128; 3],
    kept: base::Table<ResourceId, Option<u32>>,
}

impl<'a> Slots<'a> {
    /// Reserves the slots of registers, used or not, so that an edit to the code moves none of those.
    pub fn new(module: &'a Module, options: &MetalOptions) -> Result<Self> {
        let mut slots = Slots { module, taken: [0; 3], kept: base::Table::new() };
        if options.argument_buffers {
            slots.spaces().into_keys().for_each(|space| _ = slots.take(Table::Buffer, space, 1));
            return Ok(slots);
        }
        let mut registered: Vec<_> =
            module.resources.iter().filter_map(|(id, it)| Some((id, it, it.register?))).collect();
        // Of two resources with one register, the one in use gets it.
        registered.order_by(|(_, resource, _)| !resource.is_used);
        for &(id, resource, (class, index)) in &registered {
            let ((table, count), space) = (slots.needs(id), resource.space.unwrap_or(0));
            let Some(first) = options.chosen(class.into(), index, space) else { continue };
            if slots.take(table, first, count) {
                slots.kept[id] = Some(first);
            } else if resource.is_used {
                let (name, table) = (&resource.name, table.name());
                bail!(
                    Overlap,
                    resource.span,
                    "the flags put '{name}' at {table}({first}), which is taken or does not exist"
                );
            }
        }
        if options.sdl_order {
            registered.order_by(|&(_, resource, (class, index))| (class, resource.space, index));
        }
        for (id, resource, (class, index)) in registered {
            let (table, count) = slots.needs(id);
            let is_bounded = module.types.innermost(resource.ty).1 > 0;
            let is_plain = class == b"bts"[table as usize] && is_bounded && resource.space.unwrap_or(0) == 0;
            slots.kept[id] = match slots.kept[id] {
                None if options.sdl_order && table != Table::Sampler => {
                    Some(slots.next(table, count, resource.span)?)
                }
                None if is_plain || options.sdl_order => slots.take(table, index, count).then_some(index),
                chosen => chosen,
            };
        }
        Ok(slots)
    }

    /// The entries of each space's argument buffer: `b` registers in order, then `s`, `t` and `u`, then the rest.
    pub fn spaces(&self) -> BTreeMap<u32, Vec<ResourceId>> {
        let mut members: Vec<_> = self.module.resources.iter().collect();
        members.retain(|(_, it)| {
            !matches!(it.origin, Origin::PushConstant | Origin::Heap) && it.input_attachment.is_none()
        });
        members.order_by(|(_, it)| it.register.unwrap_or((u8::MAX, 0)));
        let mut spaces = BTreeMap::<u32, Vec<_>>::new();
        members.into_iter().for_each(|(id, it)| spaces.entry(it.space.unwrap_or(0)).or_default().push(id));
        spaces
    }

    /// The slot of a space's argument buffer, which is its number if Metal has that many.
    pub fn of_space(&mut self, space: u32, span: Span) -> Result<u32> {
        if space < Table::Buffer.len() { Ok(space) } else { self.next(Table::Buffer, 1, span) }
    }

    /// The table of a resource, and how many slots it takes. An unbounded array is one argument buffer.
    pub fn needs(&self, id: ResourceId) -> (Table, u32) {
        use ObjectKind::*;
        let (element, count) = self.module.types.innermost(self.module.resources[id].ty);
        match self.module.types.as_object(element).map(|object| object.kind) {
            _ if count == 0 => (Table::Buffer, 1),
            Some(Sampler | ComparisonSampler) => (Table::Sampler, count),
            Some(Texture(_) | SampledTexture(_) | Feedback(_) | TypedBuffer) => (Table::Texture, count),
            _ => (Table::Buffer, count),
        }
    }

    /// The first slot of a resource. Ask once for each.
    pub fn place(&mut self, id: ResourceId) -> Result<u32> {
        let (table, count) = self.needs(id);
        self.kept[id].map_or_else(|| self.next(table, count, self.module.resources[id].span), Ok)
    }

    pub fn next(&mut self, table: Table, count: u32, span: Span) -> Result<u32> {
        match (0..table.len()).find(|&first| self.take(table, first, count)) {
            Some(first) => Ok(first),
            None => bail!(Metal, span, "this does not fit in Metal's {} {} slots", table.len(), table.name()),
        }
    }

    fn take(&mut self, table: Table, first: u32, count: u32) -> bool {
        if first.saturating_add(count) > table.len() {
            return false;
        }
        let (bits, taken) = (u128::MAX >> (128 - count) << first, &mut self.taken[table as usize]);
        let is_free = *taken & bits == 0;
        *taken |= if is_free { bits } else { 0 };
        is_free
    }
}
