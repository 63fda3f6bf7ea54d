//! Descriptor sets and bindings, numbered as DXC numbers them. Unused resources take numbers too.

use std::ops::Range;

use base::{HashMap, OrderBy, Result, Table, bail, error};
use ir::{Claim, Module, Object, ObjectKind, Op, Origin, Owner, Placements, Resource, ResourceId, Value};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Slot {
    pub set: u32,
    pub binding: u32,
}

impl Slot {
    pub fn plus(self, bindings: u32) -> Slot {
        Slot { binding: self.binding.wrapping_add(bindings), ..self }
    }
}

/// Push constants and shader records have neither slot.
#[derive(Clone, Copy, Debug, Default)]
pub struct Binding {
    pub slot: Option<Slot>,
    pub counter: Option<Slot>,
}

/// A flag that adds to the numbers of a class of registers.
#[derive(Clone, Copy, Debug)]
pub struct Shift {
    pub class: char,
    /// `None` for every space.
    pub space: Option<u32>,
    pub by: u32,
}

impl Shift {
    /// The last shift for a space, or else the last for all.
    pub(crate) fn find(shifts: &[Shift], class: char, space: u32) -> Option<u32> {
        let last = |space| shifts.iter().rfind(|it| it.class == class && it.space == space);
        last(Some(space)).or(last(None)).map(|shift| shift.by)
    }
}

/// A flag that places one register.
#[derive(Clone, Copy, Debug)]
pub struct RegisterBinding {
    pub class: char,
    pub index: u32,
    pub space: u32,
    pub slot: Slot,
}

#[derive(Clone, Debug, Default)]
pub struct VulkanOptions {
    pub default_set: u32,
    pub shifts: Vec<Shift>,
    /// Whether resources without a register are shifted too.
    pub shift_automatic: bool,
    pub registers: Vec<RegisterBinding>,
    /// Whether each element of an array takes a binding.
    pub flatten_arrays: bool,
    /// Whether the heaps are those of `SPV_EXT_descriptor_heap`, which take no bindings.
    pub native_heaps: bool,
    pub globals: Option<Slot>,
    pub resource_heap: Option<Slot>,
    pub sampler_heap: Option<Slot>,
    pub counter_heap: Option<Slot>,
}

pub fn vulkan_bindings(
    module: &Module,
    options: &VulkanOptions,
    placements: &mut Placements,
) -> Result<Table<ResourceId, Binding>> {
    // DXC flattens a struct of resources, and then makes room for the elements of every array.
    let counts_elements = options.flatten_arrays || module.resources.values().any(|it| it.first_member.is_some());
    let (mut widths, mut offsets) = (Table::<ResourceId, u32>::new(), Table::<ResourceId, u32>::new());
    for (id, resource) in module.resources.iter() {
        let (whole, count) = (resource.first_member.unwrap_or(id), module.types.innermost(resource.ty).1);
        offsets[id] = widths[whole];
        widths[whole] = widths[whole].saturating_add(if counts_elements { count.max(1) } else { 1 });
    }
    let mut binder = Binder { module, options, widths, bindings: Table::new(), taken: HashMap::default() };
    for slot in [options.resource_heap, options.sampler_heap, options.counter_heap].into_iter().flatten() {
        binder.take(slot, 1);
    }
    let has_slot = |it: &Resource| match it.origin {
        Origin::Variable => true,
        Origin::Block | Origin::Globals => module.types.member_count(binder.object(it).element) > 0,
        Origin::PushConstant | Origin::ShaderRecord | Origin::Heap => false,
    };
    let mut declared: Vec<_> = module.resources.iter().filter(|(_, resource)| has_slot(resource)).collect();
    // A block follows the resources that are declared inside it.
    let last_inside: HashMap<_, _> = declared.iter().filter_map(|&(id, it)| Some((it.block?, id))).collect();
    declared.order_by(|&(id, _)| last_inside.get(&id).map_or((id, false), |&last| (last, true)));
    for &(id, resource) in &declared {
        binder.bind_explicit(id, resource)?;
    }
    for &(id, resource) in &declared {
        binder.bindings[id].slot = match (resource.first_member, binder.bindings[id].slot) {
            (Some(first), _) if first != id => binder.bindings[first].slot.map(|it| it.plus(offsets[id])),
            (_, slot) => slot.or_else(|| Some(binder.next_for(id))),
        };
        if always_counts(binder.object(resource)) {
            binder.bind_counter(id);
        }
    }
    // DXC declares any other counter where it is first used, which is after every resource.
    if declared.iter().any(|(_, resource)| resource.uses_counter) {
        module
            .functions
            .values()
            .for_each(|function| module.walk(function.body, &mut |it| binder.bind_used_counter(it)));
    }
    let needs_flags = !options.registers.is_empty() && !options.native_heaps;
    for heap in module.resources.values().filter(|it| it.origin == Origin::Heap && needs_flags) {
        let is_sampler = binder.object(heap).is_sampler();
        let (slot, kind) =
            if is_sampler { (options.sampler_heap, "sampler") } else { (options.resource_heap, "resource") };
        if slot.is_none() {
            bail!(Register, heap.span, "with -fvk-bind-register, '{}' needs -fvk-bind-{kind}-heap", heap.name);
        }
    }
    if !options.native_heaps {
        binder.bind_heaps();
    }
    for (id, resource) in module.resources.iter() {
        let count = if counts_elements { module.types.innermost(resource.ty).1.max(1) } else { 1 };
        let mut settle = |owner, Slot { set, binding }| Slot {
            set,
            binding: placements.claim(module, Claim::new(owner, (set, binding), count)),
        };
        let Binding { slot, counter } = binder.bindings[id];
        let slot = slot.map(|slot| settle(Owner::Resource(id), slot));
        let counter = counter.map(|slot| settle(Owner::Counter((id, None)), slot));
        binder.bindings[id] = Binding { slot, counter };
        [placements.resources[id], placements.counters[id]] =
            [slot, counter].map(|it| it.map(|it| (it.set, it.binding)));
    }
    Ok(binder.bindings)
}

fn always_counts(object: Object) -> bool {
    matches!(object.kind, ObjectKind::AppendBuffer | ObjectKind::ConsumeBuffer)
}

struct Binder<'a> {
    module: &'a Module,
    options: &'a VulkanOptions,
    /// How many bindings each resource takes; the first of a struct takes those of all its members.
    widths: Table<ResourceId, u32>,
    bindings: Table<ResourceId, Binding>,
    /// The bindings in use in each set, sorted by their starts.
    taken: HashMap<u32, Vec<Range<u32>>>,
}

impl Binder<'_> {
    fn bind_explicit(&mut self, id: ResourceId, resource: &Resource) -> Result<()> {
        let (set, width) = (self.set(resource), self.widths[id].max(1));
        let slot = match (resource.binding, resource.register) {
            _ if resource.first_member.is_some_and(|first| first != id) => None,
            _ if resource.origin == Origin::Globals && self.options.globals.is_some() => self.options.globals,
            _ if !self.options.registers.is_empty() => Some(self.mapped(resource)?),
            (Some((binding, _)), _) => Some(Slot { set, binding }),
            (None, Some((class, index))) => {
                // A combined sampler must land on its texture.
                let class = if resource.is_combined { b't' } else { class };
                Some(Slot { set, binding: index.wrapping_add(self.shift(class, set)) })
            }
            (None, None) => None,
        };
        let has_counter = resource.uses_counter || always_counts(self.object(resource));
        let counter = resource.counter_binding.filter(|_| has_counter).map(|binding| Slot { set, binding });
        // DXC leaves the number that `-fvk-bind-globals` names free for others.
        let reserved = slot.filter(|_| resource.origin != Origin::Globals);
        [reserved, counter].into_iter().flatten().for_each(|slot| self.take(slot, width));
        self.bindings[id] = Binding { slot, counter };
        Ok(())
    }

    /// The slot that `-fvk-bind-register` gives.
    fn mapped(&self, resource: &Resource) -> Result<Slot> {
        let (name, space) = (&resource.name, resource.space.unwrap_or(self.options.default_set));
        let Some((class, index)) = resource.register else {
            let need = if resource.origin == Origin::Globals { "-fvk-bind-globals" } else { "a register" };
            bail!(Register, resource.span, "with -fvk-bind-register, '{name}' needs {need}");
        };
        let found =
            self.options.registers.iter().rfind(|it| (it.class, it.index, it.space) == (class.into(), index, space));
        found.map(|it| it.slot).ok_or_else(|| error!(Register, resource.span, "no -fvk-bind-register places '{name}'"))
    }

    fn bind_used_counter(&mut self, value: Value) {
        let module = self.module;
        if matches!(module[value].op, Op::Increment | Op::Decrement) && module[module.args(value)[0]].op == Op::Handle {
            let id = ResourceId(module[module.args(value)[0]].imm as u32);
            if module.resources[id].origin != Origin::Heap {
                self.bind_counter(id);
            }
        }
    }

    fn bind_counter(&mut self, id: ResourceId) {
        if self.bindings[id].counter.is_none() {
            self.bindings[id].counter = Some(self.next_for(id));
        }
    }

    /// Every view of one heap shares a binding.
    fn bind_heaps(&mut self) {
        let (module, options) = (self.module, self.options);
        let heaps = || module.resources.iter().filter(|(_, resource)| resource.origin == Origin::Heap);
        for (samplers, mut slot) in [(false, options.resource_heap), (true, options.sampler_heap)] {
            for (id, resource) in heaps() {
                if self.object(resource).is_sampler() == samplers {
                    self.bindings[id].slot = Some(*slot.get_or_insert_with(|| self.next_free(0, 0, 1)));
                }
            }
        }
        let mut slot = options.counter_heap;
        for (id, _) in heaps().filter(|(_, resource)| resource.uses_counter) {
            self.bindings[id].counter = Some(*slot.get_or_insert_with(|| self.next_free(0, 0, 1)));
        }
    }

    fn next_for(&mut self, id: ResourceId) -> Slot {
        let resource = &self.module.resources[id];
        let set = self.set(resource);
        let from = if self.options.shift_automatic { self.shift(self.object(resource).class(), set) } else { 0 };
        self.next_free(set, from, self.widths[id].max(1))
    }

    fn next_free(&mut self, set: u32, mut binding: u32, width: u32) -> Slot {
        for range in self.taken.get(&set).into_iter().flatten() {
            if range.start < binding.saturating_add(width) {
                binding = binding.max(range.end);
            }
        }
        self.take(Slot { set, binding }, width);
        Slot { set, binding }
    }

    fn take(&mut self, Slot { set, binding }: Slot, width: u32) {
        let (ranges, end) = (self.taken.entry(set).or_default(), binding.saturating_add(width));
        let at = ranges.partition_point(|range| range.start <= binding);
        match ranges[..at].last_mut().filter(|before| before.end >= binding) {
            Some(before) => before.end = before.end.max(end),
            None => ranges.insert(at, binding..end),
        }
    }

    fn set(&self, resource: &Resource) -> u32 {
        resource.binding.map_or(resource.space, |(_, set)| set).unwrap_or(self.options.default_set)
    }

    fn shift(&self, class: u8, set: u32) -> u32 {
        Shift::find(&self.options.shifts, class.into(), set).unwrap_or(0)
    }

    fn object(&self, resource: &Resource) -> Object {
        let types = &self.module.types;
        types.as_object(types.innermost(resource.ty).0).expect("a resource is an object or an array of them")
    }
}
