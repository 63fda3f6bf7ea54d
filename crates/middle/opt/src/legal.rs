//! What must hold of an optimised function, and what it uses.

use base::{Result, bail, error};
use ir::{Flags, GlobalId, Hint, Module, ObjectKind, Op, Region, ResourceId, TypeKind, Value};

use crate::Policy;
use crate::edges::Edges;
use crate::specialise::is_worth_a_trial;

#[derive(Default)]
pub struct Survey {
    body: Region,
    pub size: usize,
    pub has_loops: bool,
    /// Loops that may be unrolled without being asked.
    pub has_short_loops: bool,
    pub has_variables: bool,
    pub has_chosen_handles: bool,
    /// Objects that are chosen while the shader runs, with the instruction that uses each.
    choices: Vec<(Value, Value)>,
    /// Loops that still ask to be unrolled.
    rolled: Vec<Value>,
    /// Texture offsets that are not constant, and such indices of resources if the policy minds them.
    offsets: usize,
    /// Barriers whose flags are not constant.
    fences: Vec<Value>,
    unassigned: Option<Value>,
}

impl Survey {
    pub fn of(module: &Module, policy: &Policy, function: ir::FunctionId, body: Region) -> Self {
        let mut it = Self { body, ..Self::default() };
        let function = &module.functions[function];
        let params: &[Value] = if function.is_exported { &function.params } else { &[] };
        module.walk(body, &mut |value| {
            let (inst, args) = (&module[value], module.args(value));
            let offset = match inst.op {
                Op::Sample | Op::SampleAt => module.view::<ir::view::Sample>(value).offset,
                Op::TexelLoad => module.view::<ir::view::TexelLoad>(value).offset,
                Op::Handle if policy.wants_fixed_handles => Some(args[0]).filter(|index| index.is_some()),
                _ => None,
            };
            it.offsets += usize::from(offset.is_some_and(|offset| !module.is_constant(offset)));
            it.fences.extend((inst.op == Op::Barrier && args.len() > 1).then_some(value));
            it.size += usize::from(inst.op != Op::DebugValue);
            it.has_variables |= inst.op == Op::Var;
            it.has_chosen_handles |= inst.flags.contains(Flags::CHOSEN);
            it.unassigned = it.unassigned.or(inst.flags.contains(Flags::UNASSIGNED).then_some(value));
            if inst.op == Op::Loop {
                it.has_loops = true;
                it.has_short_loops = it.has_short_loops || is_worth_a_trial(module, value, args, policy.unroll_budget);
                let is_hint = || policy.hints_barrier_loops && module.holds(module.regions(value)[0], Op::Barrier);
                let asks = matches!(module.constructs[inst.construct()].hint, Hint::Unroll(_));
                it.rolled.extend((asks && !is_hint()).then_some(value));
            }
            if !inst.op.is_componentwise() && !matches!(inst.op, Op::Yield | Op::Exit | Op::Loop | Op::DebugValue) {
                let is_set = |arg: Value| !matches!(module[arg].op, Op::Undef | Op::Zero);
                let is_chosen = |&&arg: &&Value| {
                    matches!(module[arg].op, Op::Result | Op::Param | Op::Select | Op::Undef | Op::Zero)
                        && module.types.holds_object(module.ty(arg))
                        && !params.contains(&arg)
                        && !is_value(module, module.ty(arg), policy.allows_unset_queries || is_set(arg))
                };
                it.choices.extend(args.iter().filter(is_chosen).map(|&arg| (arg, value)));
            }
        });
        it
    }

    pub fn problems(&self) -> usize {
        self.choices.len() + self.rolled.len() + self.offsets + self.fences.len()
    }

    /// Whether it lacks a constant or a resource that its caller might know.
    pub fn needs_caller(&self) -> bool {
        self.problems() > self.rolled.len()
    }

    pub fn needs_rescue(&self) -> bool {
        self.problems() > 0
    }

    pub fn check_assignments(&self, module: &Module) -> Result<()> {
        match self.unassigned {
            Some(handle) => bail!(
                ResourceChoice,
                module[handle].span,
                "only one way through this branch assigns a resource variable that is used after it"
            ),
            None => Ok(()),
        }
    }

    pub fn check(&self, module: &Module, policy: &Policy) -> Result<()> {
        if let Some(&(object, user)) = self.choices.first() {
            let span = module[user].span;
            let origins = self.origins(module, object);
            if origins.is_empty() {
                bail!(ResourceChoice, span, "this resource variable is used before any resource is assigned to it");
            }
            let mut error = error!(ResourceChoice, span, "which resource this is must be known when compiling");
            for origin in origins.into_iter().take(2) {
                error = error.label(
                    module[origin].span,
                    match module[origin].op {
                        Op::Handle => {
                            format!("it can be '{}'", module.resources[ResourceId(module[origin].imm as u32)].name)
                        }
                        _ => "it can be this one".to_owned(),
                    },
                );
            }
            return Err(error.note("only a choice among the elements of one array can wait until the shader runs"));
        }
        if let Some(&barrier) = self.fences.first() {
            bail!(Immediate, module[barrier].span, "a barrier's flags must be known when compiling");
        }
        match self.rolled.first() {
            Some(&rolled) if policy.must_unroll => {
                let error = error!(Unroll, module[rolled].span, "cannot unroll this loop: its trip count is not known");
                Err(error.note("give a bound with [unroll(n)], or remove the attribute"))
            }
            _ => Ok(()),
        }
    }

    /// The objects that a choice is between.
    fn origins(&self, module: &Module, choice: Value) -> Vec<Value> {
        let (edges, mut seen, mut next) = (Edges::of(module, self.body), vec![choice], 0);
        while let Some(&value) = seen.get(next).filter(|_| next < 64) {
            let selected = if module[value].op == Op::Select { &module.args(value)[1..] } else { &[] };
            for source in edges.sources(module, value).iter().chain(selected) {
                seen.extend((!seen.contains(source)).then_some(source));
            }
            next += 1;
        }
        seen.retain(|&value| matches!(module[value].op, Op::Handle | Op::RayQuery));
        seen
    }
}

/// Whether all the objects in a type can be chosen like numbers.
fn is_value(module: &Module, ty: ir::Ty, are_queries: bool) -> bool {
    match module.types.kind(ty) {
        TypeKind::Object(it) if it.kind == ObjectKind::RayQuery => are_queries,
        TypeKind::Object(it) => matches!(it.kind, ObjectKind::HitObject | ObjectKind::LinearMatrix),
        TypeKind::Array(element, _) | TypeKind::Pointer(element) => is_value(module, element, are_queries),
        TypeKind::Struct(it) => it.fields.iter().all(|field| is_value(module, field.ty, are_queries)),
        _ => true,
    }
}

#[derive(Default)]
pub struct Uses {
    /// Each with whether its counter is used.
    resources: Vec<(u64, bool)>,
    globals: Vec<u64>,
}

impl Uses {
    /// Returns the functions that the body calls.
    pub fn gather(&mut self, module: &Module, body: Region) -> Vec<ir::FunctionId> {
        let mut callees = Vec::new();
        module.walk(body, &mut |value| {
            let (inst, args) = (&module[value], module.args(value));
            match inst.op {
                Op::Handle => self.resources.push((inst.imm, false)),
                Op::Increment | Op::Decrement if module[args[0]].op == Op::Handle => {
                    self.resources.push((module[args[0]].imm, true))
                }
                op => {
                    callees.extend((op == Op::Call).then_some(ir::FunctionId(inst.imm as u32)));
                    self.globals
                        .extend(args.iter().filter(|&&arg| module[arg].op == Op::Global).map(|&arg| module[arg].imm));
                }
            }
        });
        callees
    }

    pub fn mark(self, module: &mut Module) {
        for (id, uses_counter) in self.resources {
            let resource = &mut module.resources[ResourceId(id as u32)];
            resource.is_used = true;
            resource.uses_counter |= uses_counter;
        }
        self.globals.into_iter().for_each(|id| module.globals[GlobalId(id as u32)].is_used = true);
    }
}
