//! OpenGL's binding points and WebGPU's bindings. Unused resources take numbers too, so that stages and edits agree.

use base::{HashSet, OrderBy, Result, Table, bail};
use ir::{Module, ObjectKind, Origin, Resource, ResourceId};

use crate::Shift;

/// Numbers in several spaces: OpenGL's tables, or WebGPU's groups.
#[derive(Default)]
pub struct Numbers {
    /// The space and the first number of each resource.
    pub resources: Table<ResourceId, Option<(u32, u32)>>,
    taken: HashSet<(u32, u32)>,
}

/// Elements of a longer array share the numbers that follow with other resources, since no device has so many.
const LONGEST: u32 = 1024;

impl Numbers {
    fn take(&mut self, space: u32, first: u32, count: u32) -> bool {
        let numbers = (first..first.saturating_add(count.clamp(1, LONGEST))).map(|number| (space, number));
        let is_free = !numbers.clone().any(|it| self.taken.contains(&it));
        self.taken.extend(numbers.filter(|_| is_free));
        is_free
    }

    /// The first free run from a number on.
    pub fn next(&mut self, space: u32, from: u32, count: u32) -> u32 {
        (from..u32::MAX).find(|&first| self.take(space, first, count)).unwrap_or(from)
    }

    /// `wanted` gives a resource's space, the number that it asks for, and where to look for another.
    fn assign(&mut self, module: &Module, wanted: impl Fn(ResourceId, &Resource) -> Option<(u32, Option<u32>, u32)>) {
        let mut all: Vec<_> = module.resources.iter().filter_map(|(id, it)| Some((id, it, wanted(id, it)?))).collect();
        all.retain(|&(id, it, _)| self.resources[id].is_none() && it.origin != Origin::Heap);
        let count = |it: &Resource| module.types.innermost(it.ty).1;
        // Of two resources with one register, the one in use gets it.
        let mut asking = all.clone();
        asking.order_by(|(_, it, _)| (!it.is_used, it.space.unwrap_or(0)));
        for (id, it, (space, number, _)) in asking {
            self.resources[id] = number.filter(|&first| self.take(space, first, count(it))).map(|first| (space, first));
        }
        for (id, it, (space, _, from)) in all {
            if self.resources[id].is_none() {
                self.resources[id] = Some((space, self.next(space, from, count(it))));
            }
        }
    }
}

/// One of OpenGL's sets of binding points.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum GlTable {
    UniformBlock,
    StorageBlock,
    Texture,
    Image,
}

impl GlTable {
    pub fn of(object: ir::Object) -> Option<GlTable> {
        Some(match object.kind {
            _ if object.is_block() => GlTable::UniformBlock,
            _ if object.is_structured() || object.kind == ObjectKind::RawBuffer => GlTable::StorageBlock,
            ObjectKind::Texture(_) | ObjectKind::TypedBuffer if object.is_writable() => GlTable::Image,
            ObjectKind::Texture(_) | ObjectKind::SampledTexture(_) | ObjectKind::TypedBuffer => GlTable::Texture,
            _ => return None,
        })
    }

    pub fn name(self) -> &'static str {
        ["uniform_block", "storage_block", "texture", "image"][self as usize]
    }

    /// How many points a stage can count on.
    pub fn per_stage(self) -> u32 {
        [12, 8, 16, 8][self as usize]
    }
}

/// A register keeps its number if devices have it. Among storage blocks, `u` registers come before `t` registers.
pub fn opengl_bindings(module: &Module) -> Numbers {
    let table = |id| GlTable::of(module.object_of(id));
    let mut demands = [0u32; 4];
    for (id, table) in module.resources.keys().filter_map(|id| Some((id, table(id)? as usize))) {
        demands[table] = demands[table].saturating_add(module.types.innermost(module.resources[id].ty).1);
    }
    let mut numbers = Numbers::default();
    numbers.assign(module, |id, it| {
        let table = table(id).filter(|&table| it.is_used || demands[table as usize] <= table.per_stage())?;
        let keeps = table != GlTable::StorageBlock || module.object_of(id).is_writable();
        let number = it.register.filter(|_| keeps).map(|register| register.1).or(it.binding.map(|binding| binding.0));
        Some((table as u32, number.filter(|&number| number < table.per_stage()), 0))
    });
    numbers
}

/// Where the registers of each class start, unless a flag says otherwise, and then where counters do.
const WEBGPU_SHIFTS: [(char, u32); 4] = [('b', 0), ('t', 100), ('s', 300), ('u', 400)];
pub const WEBGPU_COUNTERS: u32 = 500;

/// A space is a group. `vk::binding` is taken as it is.
pub fn webgpu_bindings(module: &Module, shifts: &[Shift]) -> Result<Numbers> {
    let mut numbers = Numbers::default();
    let mut placed: Vec<_> = module.resources.iter().filter_map(|(id, it)| Some((id, it, it.binding?))).collect();
    // Vulkan gives a whole array, a struct of resources, or a texture with its sampler one binding. Those give way.
    let is_shared =
        |it: &Resource| it.is_combined || it.first_member.is_some() || module.types.as_array(it.ty).is_some();
    placed.order_by(|(_, it, _)| (!it.is_used, is_shared(it)));
    for (id, it, (first, set)) in placed {
        let group = set.or(it.space).unwrap_or(0);
        if numbers.take(group, first, module.types.innermost(it.ty).1) {
            numbers.resources[id] = Some((group, first));
        } else if it.is_used && !is_shared(it) {
            bail!(Overlap, it.span, "'{}' asks for binding {first} of group {group}, which is taken", it.name);
        }
    }
    numbers.assign(module, |id, it| {
        let (class, group) = (
            char::from(module.object_of(id).class()),
            it.binding.and_then(|binding| binding.1).or(it.space).unwrap_or(0),
        );
        let usual = WEBGPU_SHIFTS.iter().find(|row| row.0 == class).map_or(0, |row| row.1);
        let shift = Shift::find(shifts, class, group).unwrap_or(usual);
        Some((group, it.register.map(|register| register.1.saturating_add(shift)), shift))
    });
    Ok(numbers)
}
