//! The optimiser: IR in, IR out.
//!
//! One round copies each function through the specialiser (which inlines, promotes, unrolls, folds and reuses
//! values as it goes), removes what is dead, and simplifies the control flow. A second round runs on the much
//! smaller result. Afterwards:
//!
//! - Only entry points, exports and the functions that they still call have bodies, each with one `Return`.
//! - No object is a result, a loop's parameter or a `Select`.
//! - Resources and globals say whether they are used.

mod dead;
mod edges;
mod exits;
mod legal;
mod precise;
mod shape;
mod specialise;
mod writes;

use base::{Diagnostics, Result};
use ir::{FunctionId, Module, Region, Target};

use specialise::{Copies, Round};

/// What a target wants of the optimiser.
#[derive(Clone, Debug)]
pub struct Policy {
    /// When off, only the work that makes a shader legal is done.
    pub optimise: bool,
    /// Every float operation is `precise`.
    pub strict_ieee: bool,
    /// Calls to `[noinline]` functions stay calls.
    pub keeps_no_inline: bool,
    /// Every `Exit` leaves the innermost loop, switch or scope.
    pub single_level_exits: bool,
    /// A loop without attributes is unrolled if that takes no more instructions than this.
    pub unroll_budget: usize,
    /// An `[unroll]` that cannot be obeyed is an error, not a hint for the driver.
    pub must_unroll: bool,
    /// Which ray query an operation uses may be decided while the shader runs.
    pub chooses_queries: bool,
    /// A resource variable that only one arm of a branch assigns cannot be used after it.
    pub demands_assignment: bool,
}

impl Policy {
    pub fn new(target: Target, optimise: bool, strict_ieee: bool) -> Self {
        let is_dxil = target == Target::Dxil;
        Self {
            optimise,
            strict_ieee,
            keeps_no_inline: target == Target::Metal,
            single_level_exits: target != Target::Spirv,
            unroll_budget: match target {
                Target::Dxil => 64,
                Target::Spirv => 24,
                Target::Metal => 0,
            },
            must_unroll: is_dxil,
            chooses_queries: is_dxil,
            demands_assignment: is_dxil,
        }
    }
}

/// The budget when unrolling is the last hope of making a shader legal.
const RESCUE_BUDGET: usize = 1 << 14;

pub fn optimise(module: &mut Module, policy: &Policy, diagnostics: &mut Diagnostics) {
    diagnostics.take(run(module, policy));
}

fn run(module: &mut Module, policy: &Policy) -> Result<()> {
    let entries = module.entries.iter().flat_map(|entry| [Some(entry.function), entry.patch_function]).flatten();
    let mut functions: Vec<FunctionId> = entries.collect();
    let entry_count = functions.len();
    functions.extend(module.functions.iter().filter(|(_, it)| it.is_exported).map(|(id, _)| id));

    // Each function is copied from the bodies as lowered, so none is replaced until all are done.
    let mut bodies: Vec<(FunctionId, Region)> = Vec::new();
    let (mut next, mut done, mut copies) = (0, base::HashSet::default(), Copies::default());
    let mut uses = legal::Uses::default();
    while let Some(&function) = functions.get(next) {
        if done.insert(function) && !module.functions[function].body.is_empty() {
            let body = optimise_function(module, policy, function, next < entry_count, &mut copies)?;
            functions.extend(uses.gather(module, body));
            bodies.push((function, body));
        }
        next += 1;
    }
    module.functions.values_mut().for_each(|function| function.body = Region::EMPTY);
    for (function, body) in bodies {
        module.functions[function].body = body;
    }
    uses.mark(module);
    module.has_precise = false;
    Ok(())
}

fn optimise_function(
    module: &mut Module,
    policy: &Policy,
    function: FunctionId,
    is_entry: bool,
    copies: &mut Copies,
) -> Result<Region> {
    let mut round = |module: &mut Module, body, unroll_budget, is_first: bool| -> Result<(Region, bool)> {
        let copy =
            specialise::run(module, policy, &Round { function, body, is_entry, is_first, unroll_budget }, copies)?;
        let body = dead::remove(module, copy.body, copy.first, &copy.aliases, &copy.preludes);
        // A later round without optimisation is a rescue, and a selection may show how often a loop runs.
        Ok(shape::simplify(module, body, copy.first, policy.optimise || !is_first))
    };
    let (mut body, reshaped) = round(module, module.functions[function].body, 0, true)?;
    let mut survey = legal::Survey::of(module, policy, function, body);
    survey.check_assignments(module)?;
    if survey.needs_rescue() || policy.optimise && (reshaped || survey.has_loops || survey.has_variables) {
        body = round(module, body, if policy.optimise { policy.unroll_budget } else { 0 }, false)?.0;
        survey = legal::Survey::of(module, policy, function, body);
    }
    if survey.needs_rescue() && survey.has_loops {
        let unrolled = round(module, body, RESCUE_BUDGET, false)?.0;
        let after = legal::Survey::of(module, policy, function, unrolled);
        if after.problems() < survey.problems() {
            (body, survey) = (unrolled, after);
        }
    }
    survey.check(module, policy)?;
    if module.has_precise || policy.strict_ieee {
        precise::spread(module, &mut body, policy.strict_ieee);
    }
    if policy.single_level_exits {
        body = exits::shorten(module, body);
    }
    if cfg!(debug_assertions) {
        module.verify(function, body)?;
    }
    Ok(body)
}
