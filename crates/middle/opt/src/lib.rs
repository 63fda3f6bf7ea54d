//! The optimiser: IR in, IR out.
//!
//! One round copies each function through the specialiser (which inlines, promotes, unrolls, folds and reuses
//! values as it goes), removes what is dead, and simplifies the control flow. A second round may run on the
//! much smaller result, which is last put in an order that needs fewer registers. Afterwards:
//!
//! - Only entry points, exports and the functions that they still call have bodies, each with one `Return`.
//! - No resource is a result, a loop's parameter or a `Select`.
//! - No number is undefined, except in an output where the policy asks for that.
//! - Resources and globals say whether they are used.

pub mod algebra;
mod callees;
mod dead;
mod dependence;
mod edges;
mod legal;
mod non_uniform;
mod precise;
mod schedule;
mod shape;
mod specialise;
mod uniformity;
mod unset;
mod writes;

use base::{Diagnostics, Result};
use ir::{FunctionId, Module, Region, Space, Target, Value};
use specialise::{Copies, Round};
pub use uniformity::{Doubts, Uniformity};

/// What a target wants of the optimiser.
#[derive(Clone, Debug)]
pub struct Policy {
    /// When off, only the work that makes a shader legal is done.
    pub optimise: bool,
    /// Every float operation is `precise`.
    pub strict_ieee: bool,
    /// Calls to `[noinline]` functions stay calls.
    pub keeps_no_inline: bool,
    /// A loop that may outrun the count in its `[unroll(n)]` stays a loop.
    pub keeps_long_loops: bool,
    /// A loop without attributes is unrolled if that takes no more instructions than this.
    pub unroll_budget: usize,
    /// A longer function gets no second round just for tidying, which saves it about one instruction in a thousand.
    pub tidied_size: usize,
    /// An `[unroll]` that cannot be obeyed is an error, not a hint for the driver.
    pub must_unroll: bool,
    /// On a loop with a barrier, `[unroll]` is only passed on to the driver.
    pub hints_barrier_loops: bool,
    /// An operation may use a ray query that was never made.
    pub allows_unset_queries: bool,
    /// What is stored to an output stays undefined where nothing set it, so that the writer can tell.
    pub keeps_unset_outputs: bool,
    /// A resource variable that only one arm of a branch assigns cannot be used after it.
    pub demands_assignment: bool,
    /// A loop is unrolled if that makes an index into an array of resources constant.
    pub wants_fixed_handles: bool,
    /// A member of a copy out of a buffer is read once, before the branches and loops that use it.
    pub hoists_loads: bool,
    /// Instructions are reordered to need fewer registers.
    pub schedules: bool,
}

impl Policy {
    pub fn new(target: Target, optimise: bool, strict_ieee: bool) -> Self {
        let is_dxil = target == Target::Dxil;
        Self {
            optimise,
            strict_ieee,
            keeps_no_inline: !is_dxil && target != Target::Dxbc,
            keeps_long_loops: false,
            unroll_budget: match target {
                Target::Dxil | Target::Dxbc => 64,
                Target::Spirv => 24,
                Target::Metal | Target::Glsl | Target::Wgsl => 0,
            },
            tidied_size: if is_dxil || target == Target::Spirv { 64 } else { usize::MAX },
            must_unroll: is_dxil,
            hints_barrier_loops: target == Target::Spirv,
            allows_unset_queries: is_dxil,
            keeps_unset_outputs: is_dxil,
            demands_assignment: is_dxil,
            wants_fixed_handles: false,
            hoists_loads: optimise && target == Target::Spirv,
            schedules: optimise && target == Target::Spirv,
        }
    }
}

/// The budget when unrolling is the last hope of making a shader legal.
const RESCUE_BUDGET: usize = 1 << 14;

pub fn optimise(module: &mut Module, policy: &Policy, diagnostics: &mut Diagnostics) {
    let has_kept = policy.keeps_no_inline && module.functions.values().any(|it| it.no_inline);
    if !has_kept || must_inline_all(module) {
        module.functions.values_mut().for_each(|function| function.no_inline = false);
    }
    if policy.optimise && diagnostics.take(prepare_callees(module, policy)).is_none() {
        return;
    }
    while let Some(Some(needy)) = diagnostics.take(run(module, policy)) {
        module.functions[needy].no_inline = false;
    }
}

fn prepare_callees(module: &mut Module, policy: &Policy) -> Result<()> {
    let mut copies = Copies::default();
    callees::prepare(module, |module, function| {
        let body = module.functions[function].body;
        let round = Round { function, body, is_entry: false, is_first: true, unroll_budget: 0 };
        let copy = specialise::run(module, policy, &round, &mut copies)?;
        let body = dead::remove(module, copy.body, copy.first, &copy.aliases, &copy.preludes);
        Ok(shape::simplify(module, body, copy.first, true).0)
    })
}

/// A resource in a static variable, an input evaluated in a callee, and what a `precise` value is computed from can
/// only be traced through inlined code.
fn must_inline_all(module: &Module) -> bool {
    module.has_precise
        || module.globals.values().any(|it| it.space == Space::Private && module.types.holds_object(it.ty))
        || module.insts.values().any(|inst| inst.op.is_evaluation())
}

/// Stops, with nothing changed, at a function that has to be inlined after all, and returns it.
fn run(module: &mut Module, policy: &Policy) -> Result<Option<FunctionId>> {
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
            let Some(body) = optimise_function(module, policy, function, next < entry_count, &mut copies)? else {
                return Ok(Some(function));
            };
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
    Ok(None)
}

fn optimise_function(
    module: &mut Module,
    policy: &Policy,
    function: FunctionId,
    is_entry: bool,
    copies: &mut Copies,
) -> Result<Option<Region>> {
    let (first, mut has_folded_mark) = (Value(module.insts.len() as u32), false);
    let mut round = |module: &mut Module, body, unroll_budget, is_first: bool| -> Result<(Region, bool)> {
        let copy =
            specialise::run(module, policy, &Round { function, body, is_entry, is_first, unroll_budget }, copies)?;
        has_folded_mark |= copy.has_folded_mark;
        let body = dead::remove(module, copy.body, copy.first, &copy.aliases, &copy.preludes);
        // A later round without optimisation is a rescue, and a selection may show how often a loop runs.
        Ok(shape::simplify(module, body, copy.first, policy.optimise || !is_first))
    };
    let (mut body, reshaped) = round(module, module.functions[function].body, 0, true)?;
    let mut survey = legal::Survey::of(module, policy, function, body);
    survey.check_assignments(module)?;
    let is_untidy = (reshaped || survey.has_loops) && survey.size <= policy.tidied_size;
    if survey.needs_rescue() || policy.optimise && (is_untidy || survey.has_short_loops || survey.has_variables) {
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
    if survey.needs_caller() && module.functions[function].no_inline {
        return Ok(None);
    }
    survey.check(module, policy)?;
    if survey.has_variables {
        body = unset::drop_needless_zeros(module, body);
    }
    if module.has_non_uniform || survey.has_chosen_handles {
        non_uniform::mark(module, function, body, has_folded_mark);
    }
    if module.has_precise || policy.strict_ieee {
        precise::spread(module, &mut body, policy.strict_ieee);
    }

    if policy.schedules {
        body = schedule::shorten_lives(module, body, first, survey.size);
    }

    if cfg!(debug_assertions) {
        module.verify(function, body)?;
    }
    Ok(Some(body))
}
