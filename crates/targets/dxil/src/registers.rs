//! Gives registers to the resources that name none.

use base::{HashMap, OrderBy, Result, bail, error};
use ir::{Module, Origin, ResourceId};
use rootsig::Class;

use crate::Options;
use crate::resources::{Binding, UNBOUNDED};

/// Each takes the lowest ones that are free.
pub fn allocate(module: &Module, bindings: &mut [Binding], reserved: &[Binding], options: &Options) -> Result<()> {
    // For each class and space, the ranges that are taken, in order.
    type Taken = ((u32, u32), ResourceId);
    let mut taken: HashMap<(Class, u32), Vec<Taken>> = HashMap::default();
    for binding in bindings.iter().filter(|it| it.first.is_some()) {
        let (ranges, range) = (taken.entry((binding.class, binding.space)).or_default(), binding.range());
        if let Some(&(_, other)) = ranges.iter().find(|(other, _)| other.0 <= range.1 && range.0 <= other.1) {
            let (this, other) = (&module.resources[binding.resource], &module.resources[other]);
            let register = format!("{}{}", binding.class.letter(), range.0);
            let error = error!(Overlap, this.span, "'{}' at {register} overlaps '{}'", this.name, other.name);
            return Err(error.label(other.span, "the other resource is here"));
        }
        ranges.push((range, binding.resource));
    }
    for binding in reserved.iter().filter(|it| it.first.is_some()) {
        taken.entry((binding.class, binding.space)).or_default().push((binding.range(), binding.resource));
    }
    let default_space = options.auto_binding_space.or((options.profile.stage != ir::Stage::Library).then_some(0));
    for binding in bindings.iter_mut().filter(|it| it.first.is_none()) {
        let resource = &module.resources[binding.resource];
        let own_space = resource.space.or((resource.origin == Origin::Globals).then_some(0));
        binding.space = own_space.or(default_space).unwrap_or(u32::MAX);
        if default_space.is_none() {
            continue;
        }
        let ranges = taken.entry((binding.class, binding.space)).or_default();
        ranges.order_by(|it| it.0);
        let mut first = 0u64;
        for &((start, end), _) in ranges.iter() {
            if binding.count == UNBOUNDED || first + u64::from(binding.count) > start.into() {
                first = first.max(u64::from(end) + 1);
            }
        }
        let Ok(first) = u32::try_from(first) else {
            bail!(Register, resource.span, "no register is left for '{}' in space {}", resource.name, binding.space);
        };
        binding.first = Some(first);
        ranges.push((binding.range(), binding.resource));
    }
    Ok(())
}
