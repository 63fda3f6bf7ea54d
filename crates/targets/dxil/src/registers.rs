//! Gives registers to the resources that name none.

use base::Result;
use bind::registers::Registers;
use ir::{Module, Origin};

use crate::Options;
use crate::resources::Binding;

/// Each takes the lowest ones that are free.
pub fn allocate(module: &Module, bindings: &mut [Binding], reserved: &[Binding], options: &Options) -> Result<()> {
    let (mut registers, bank) = (Registers::default(), |it: &Binding| (it.class.letter(), it.space));
    for binding in bindings.iter().filter(|it| it.first.is_some()) {
        registers.claim(module, binding.resource, bank(binding), binding.range())?;
    }
    reserved.iter().filter(|it| it.first.is_some()).for_each(|it| registers.reserve(bank(it), it.range()));
    let default_space = options.auto_binding_space.or((options.profile.stage != ir::Stage::Library).then_some(0));
    for binding in bindings.iter_mut().filter(|it| it.first.is_none()) {
        let resource = &module.resources[binding.resource];
        let own_space = resource.space.or((resource.origin == Origin::Globals).then_some(0));
        binding.space = own_space.or(default_space).unwrap_or(u32::MAX);
        if default_space.is_some() {
            binding.first = Some(registers.allocate(module, binding.resource, bank(binding), binding.count)?);
        }
    }
    Ok(())
}
