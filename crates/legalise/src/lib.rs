//! Rewrites the IR into what a target can say, so that its writer only has to spell it.

mod exits;
mod half_stores;
mod helper_lanes;
mod payloads;
mod ray_queries;
mod remainders;
mod wave_loops;
mod zero_fills;

use base::Result;
use ir::{Model, Module, Profile, Region, Target};

type Pass = fn(&mut Module, Region) -> Region;

/// The passes that leave work for the optimiser.
pub fn before_optimiser(module: &mut Module, target: Target, profile: Profile) {
    if target == Target::Dxil && profile.model < Model(6, 6) {
        helper_lanes::track_discards(module);
    }
}

pub fn after_optimiser(module: &mut Module, target: Target) -> Result<()> {
    // Exits are shortened last, since the other passes add some and need to see where each one leads.
    let passes: &[Pass] = match target {
        Target::Dxil => &[payloads::separate, zero_fills::roll, wave_loops::guard_exits, exits::shorten],
        Target::Spirv => &[ray_queries::number, wave_loops::pin_indices, remainders::expand, half_stores::join],
        Target::Metal => &[ray_queries::number, exits::shorten],
    };
    for id in module.functions.keys() {
        let body = module.functions[id].body;
        if !body.is_empty() {
            module.functions[id].body = passes.iter().fold(body, |body, pass| pass(module, body));
            if cfg!(debug_assertions) {
                module.verify(id, module.functions[id].body)?;
            }
        }
    }
    Ok(())
}
