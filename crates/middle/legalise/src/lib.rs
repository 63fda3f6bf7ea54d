//! Rewrites the IR into what a target can say, so that its writer only has to spell it.

mod bounds;
mod chains;
mod discards;
mod exits;
mod expand;
mod formulas;
mod half_stores;
mod helper_lanes;
mod payloads;
mod ranges;
mod ray_queries;
mod rules;
mod tables;
mod texture_fences;
mod wave_loops;
mod zero_fills;

use base::Result;
use ir::{Model, Module, Profile, Region, Target};

/// What the flags change for Metal.
#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    pub skips_bounds_checks: bool,
    /// A discarded lane stops at once, so that a derivative after it would lack a neighbour.
    pub discard_ends_lane: bool,
}

/// The passes that leave work for the optimiser.
pub fn before_optimiser(module: &mut Module, target: Target, profile: Profile) {
    if target == Target::Dxil && profile.model < Model(6, 6) {
        helper_lanes::track_discards(module);
    }
}

pub fn after_optimiser(module: &mut Module, target: Target, options: Options) -> Result<()> {
    // Exits are shortened last, since the other passes add some and need to see where each one leads.
    match target {
        Target::Dxil => {
            each_body(module, payloads::separate);
            each_body(module, zero_fills::roll);
            each_body(module, wave_loops::guard_exits);
            each_body(module, exits::shorten);
        }
        Target::Spirv => {
            each_body(module, ray_queries::number);
            each_body(module, wave_loops::pin_indices);
            expand::run(module, rules::spirv);
            each_body(module, half_stores::join);
        }
        Target::Metal => {
            each_body(module, ray_queries::number);
            texture_fences::insert(module);
            discards::guard(module, options.discard_ends_lane);
            if !options.skips_bounds_checks {
                each_body(module, bounds::guard);
            }
            expand::run(module, rules::metal);
            tables::without_matrices(module);
            each_body(module, chains::flatten);
            each_body(module, exits::shorten);
        }
    }
    if cfg!(debug_assertions) {
        module.functions.iter().try_for_each(|(id, function)| module.verify(id, function.body))?;
    }
    Ok(())
}

fn each_body(module: &mut Module, mut pass: impl FnMut(&mut Module, Region) -> Region) {
    for id in module.functions.keys() {
        let body = module.functions[id].body;
        if !body.is_empty() {
            module.functions[id].body = pass(module, body);
        }
    }
}
