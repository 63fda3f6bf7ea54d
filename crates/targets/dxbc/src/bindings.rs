//! The resources that the code uses, and the registers that FXC would give them.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use base::{OrderBy, Result, Table, bail};
use bind::direct3d::Slot;
use bind::registers::{Registers, UNBOUNDED, range};
use bind::signature::{Side, Signatures};
use ir::{Model, Module, Norm, ObjectKind, Origin, ResourceId, Scalar, SystemValue};
use layout::Rule;
use rootsig::Class;

use crate::Options;
use crate::code::Code;
use crate::opcode::File;
use crate::select::Storage;

/// How the code reads a constant or texture buffer.
#[derive(Clone, Default)]
pub struct Reads {
    /// In bytes. For a computed index, that of the first element.
    pub offsets: Vec<u32>,
    pub indexed_offsets: Vec<u32>,
}

/// It dereferences to its slot.
pub struct Binding {
    slot: Slot,
    /// The elements that are used. In model 5.1, 0 stands for all.
    pub elements: BTreeMap<u32, Reads>,
    pub has_counter: bool,
}

impl std::ops::Deref for Binding {
    type Target = Slot;

    fn deref(&self) -> &Slot {
        &self.slot
    }
}

pub struct Bindings {
    /// Samplers, textures, views and constant buffers, each in the order of their registers.
    pub all: Vec<Binding>,
    positions: Table<ResourceId, usize>,
}

impl Bindings {
    pub fn new(
        module: &Module,
        phases: &[Code],
        signatures: &Signatures,
        storage: &mut Storage,
        options: &Options,
    ) -> Result<Self> {
        let has_ranges = options.model >= Model(5, 1);
        let mut used = BTreeMap::<ResourceId, BTreeMap<u32, Reads>>::new();
        let mut images = Vec::new();
        for (_, place, component) in phases.iter().flat_map(Code::fixed_words).filter(|it| it.1.file.is_bound()) {
            let id = ResourceId(place.id);
            if options.has_split_samplers && !used.contains_key(&id) && module.resources[id].name.ends_with(".image") {
                images.push(whole(module, id));
            }
            let element = place.outer.filter(|_| !has_ranges).map_or(0, |it| it.offset);
            let reads = used.entry(id).or_default().entry(element).or_default();
            if let Some(row) = place.row {
                reads.offsets.push(16 * row.offset + 4 * component);
                reads.indexed_offsets.extend(row.plus.map(|_| 16 * row.offset));
            }
        }
        for &(id, offset) in &storage.texture_buffer_reads {
            used.get_mut(&id).into_iter().flat_map(BTreeMap::values_mut).for_each(|reads| reads.offsets.push(offset));
        }
        let declared = module.resources.keys().filter(|id| used.contains_key(id) || !has_ranges).collect::<Vec<_>>();
        let mut all: Vec<Binding> =
            declared.iter().map(|&id| Binding::new(module, id, used.remove(&id), storage)).collect();
        allocate(module, &mut all, signatures, &images, has_ranges)?;

        all.retain(|it| !it.elements.is_empty());
        let order = |class| [Class::Sampler, Class::Srv, Class::Uav, Class::Cbv].iter().position(|&it| it == class);
        all.order_by(|it| (order(it.class), it.space, it.first));
        let (mut positions, mut counts) = (Table::new(), [0; 4]);
        for (at, binding) in all.iter_mut().enumerate() {
            (positions[binding.resource], binding.slot.id) = (at, counts[binding.class as usize]);
            counts[binding.class as usize] += 1;
        }
        Ok(Bindings { all, positions })
    }

    pub fn get(&self, resource: u32) -> &Binding {
        &self.all[self.positions[ResourceId(resource)]]
    }

    pub fn of_class(&self, class: Class) -> impl Iterator<Item = &Binding> {
        self.all.iter().filter(move |it| it.class == class)
    }
}

/// The first resource of the struct that holds one.
fn whole(module: &Module, id: ResourceId) -> ResourceId {
    module.resources[id].first_member.unwrap_or(id)
}

/// Before model 5.1, a resource that is not used still keeps others from the registers that it names.
/// `images` lists Direct3D 9's samplers as the code first reads their textures.
fn allocate(
    module: &Module,
    all: &mut [Binding],
    signatures: &Signatures,
    images: &[ResourceId],
    has_ranges: bool,
) -> Result<()> {
    let mut registers = Registers::default();
    let targets = signatures.sides[Side::Output as usize].iter().filter(|it| it.system == SystemValue::Target);
    let last_target = targets.map(|it| it.indices[0]).max().filter(|_| !has_ranges);
    last_target.into_iter().for_each(|last| registers.reserve(('u', 0), (0, last)));
    for binding in all.iter().filter(|it| it.is_placed) {
        let resource = &module.resources[binding.resource];
        for &element in binding.elements.keys() {
            let own = range(binding.first.saturating_add(element), if has_ranges { binding.count } else { 1 });
            if let Some(last) = last_target.filter(|&last| binding.class == Class::Uav && own.0 <= last) {
                let (name, next) = (&resource.name, last + 1);
                bail!(
                    Register,
                    resource.span,
                    "views share their slots with render targets, so '{name}' must be at u{next} or later"
                );
            }
            registers.claim(module, binding.resource, binding.bank(), own)?;
        }
        registers.reserve(binding.bank(), range(binding.first, binding.count));
    }
    // The members of a struct take a run of registers in each class, as an array would.
    let mut runs = BTreeMap::<_, Vec<&mut Binding>>::new();
    for binding in all.iter_mut().filter(|it| !it.is_placed) {
        runs.entry((whole(module, binding.resource), binding.bank())).or_default().push(binding);
    }
    let measure = |((whole, _), run): (_, Vec<_>)| {
        let first: &Binding = run.first().map(|it: &&mut Binding| &**it)?;
        let image = images.iter().position(|&it| it == whole).filter(|_| first.class == Class::Srv);
        let is_sampler = first.class == Class::Sampler && !has_ranges;
        let length = run_length(&run, is_sampler || image.is_some())?;
        // The longest samplers come first, and so do the textures of Direct3D 9's.
        let priority = if is_sampler { total(&run) } else { image.map_or(0, |_| length) };
        let is_named = module.resources[first.resource].origin != Origin::Globals;
        Some(((is_named, length == UNBOUNDED, Reverse(priority), image), length, run))
    };
    let mut runs: Vec<_> = runs.into_iter().filter_map(measure).collect();
    runs.order_by(|it| it.0);
    for (_, length, run) in runs {
        let mut next = registers.allocate(module, run[0].resource, run[0].bank(), length)?;
        run.into_iter().for_each(|it| (it.slot.first, next) = (next, next.saturating_add(it.count)));
    }
    Ok(())
}

fn total(run: &[&mut Binding]) -> u32 {
    run.iter().fold(0, |sum, it| sum.saturating_add(it.count))
}

/// `None` if none is used. A run that is cut ends with the last one that is.
fn run_length(run: &[&mut Binding], is_cut: bool) -> Option<u32> {
    let last = run.iter().rposition(|it| !it.elements.is_empty())?;
    Some(if is_cut { total(&run[..last]).saturating_add(run[last].used_count()) } else { total(run) })
}

impl Binding {
    fn new(module: &Module, id: ResourceId, elements: Option<BTreeMap<u32, Reads>>, storage: &mut Storage) -> Binding {
        let slot = Slot::declared(module, id, &mut storage.layouts, Rule::Fxc);
        let has_counter = module.resources[id].uses_counter && slot.object.kind == ObjectKind::StructuredBuffer;
        Binding { slot, elements: elements.unwrap_or_default(), has_counter }
    }

    /// Up to the last element that is used.
    pub fn used_count(&self) -> u32 {
        self.elements.keys().last().map_or(0, |last| last + 1)
    }

    pub fn file(&self) -> File {
        [File::Resource, File::View, File::ConstantBuffer, File::Sampler][self.class as usize]
    }

    /// Its shape, as tokens number them.
    pub fn dimension(&self) -> u32 {
        match self.object.kind {
            ObjectKind::Texture(dim) => [2, 7, 3, 8, 4, 9, 5, 6, 10][dim as usize],
            ObjectKind::RawBuffer => 11,
            _ if self.object.is_structured() => 12,
            _ => 1,
        }
    }

    /// The type of each of a texel's components, four bits for each.
    pub fn return_types(&self) -> u32 {
        let (scalar, is_pair) = (self.object.element.component(), self.object.element.columns() > 1);
        match self.object.norm {
            _ if !self.is_typed() => 0x6666,
            // A double, its second half, and what is unused.
            _ if scalar == Scalar::F64 => {
                if is_pair {
                    0x8787
                } else {
                    0x9987
                }
            }
            Norm::Unsigned => 0x1111,
            Norm::Signed => 0x2222,
            Norm::None if scalar.is_float() => 0x5555,
            Norm::None if scalar.is_signed() => 0x3333,
            Norm::None => 0x4444,
        }
    }
}
