//! Which values and which code differ between the lanes that run together.

use base::HashSet;
use ir::{ConstructId, Effect, FunctionId, GlobalId, Module, Op, Region, Space, SystemValue, Value};

/// Divergence reaches one more link of a chain through a loop with each pass.
const MOST_PASSES: usize = 16;

#[derive(Default)]
pub struct Uniformity {
    /// Values that differ between lanes, and variables whose contents do.
    varying: HashSet<Value>,
    /// Barriers and derivatives that only some lanes reach.
    partly_reached: HashSet<Value>,
    /// Constructs that only some lanes leave at an `Exit`.
    left_early: HashSet<ConstructId>,
    /// If not, more may vary than it says.
    pub is_complete: bool,
}

/// Which results count as differing between lanes, beyond those whose operands do.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Doubts {
    /// Only what depends on which thread it is.
    Ids,
    /// Also calls, and what they may have written.
    Calls,
    /// Also every read of writable memory, as in WGSL's analysis.
    Memory,
}

impl Uniformity {
    pub fn of(module: &Module, function: FunctionId, body: Region) -> Self {
        Self::judge(module, function, body, Doubts::Calls)
    }

    pub fn judge(module: &Module, function: FunctionId, body: Region, doubts: Doubts) -> Self {
        let function = &module.functions[function];
        let has_calls = function.no_inline || module.holds(body, Op::Call);
        let mut it = Self { varying: function.params.iter().copied().collect(), ..Self::default() };
        for _ in 0..MOST_PASSES {
            let known = it.varying.len() + it.left_early.len();
            Pass { module, has_calls, doubts, found: &mut it }.region(body, &mut Vec::new(), false);
            it.is_complete = known == it.varying.len() + it.left_early.len();
            if it.is_complete {
                break;
            }
        }
        it
    }

    pub fn varies(&self, value: Value) -> bool {
        self.varying.contains(&value)
    }

    pub fn is_partly_reached(&self, value: Value) -> bool {
        self.partly_reached.contains(&value)
    }
}

struct Pass<'a> {
    module: &'a Module,
    /// If so, other functions may write static variables.
    has_calls: bool,
    doubts: Doubts,
    found: &'a mut Uniformity,
}

/// A construct being walked, and whether its own condition splits the lanes.
type Open = (Value, bool);

impl Pass<'_> {
    fn varies(&self, value: Value) -> bool {
        self.found.varies(value)
    }

    /// Returns the outermost open construct that some lanes have left by its end.
    fn region(&mut self, region: Region, open: &mut Vec<Open>, mut is_split: bool) -> usize {
        let (module, mut left) = (self.module, usize::MAX);
        for &value in &module.lists[region] {
            let (inst, args) = (&module[value], module.args(value));
            let has_varying_operand = args.iter().any(|&arg| self.varies(arg));
            if is_split && matches!(inst.op.effect(), Effect::Barrier | Effect::Derivative) {
                self.found.partly_reached.insert(value);
            }
            match inst.op {
                Op::If | Op::Switch | Op::Loop | Op::Scope => {
                    let construct = &module.constructs[inst.construct()];
                    let is_loop = inst.op == Op::Loop;
                    self.pass(args, &module.lists[construct.params], false);
                    let splits =
                        if is_loop { self.found.left_early.contains(&inst.construct()) } else { has_varying_operand };
                    open.push((value, splits));
                    let inner = construct.regions.iter().map(|&it| self.region(it, open, is_split || splits)).min();
                    open.pop();
                    left = left.min(inner.filter(|&depth| depth < open.len()).unwrap_or(usize::MAX));
                    is_split |= left != usize::MAX;
                }
                Op::Yield | Op::Exit => {
                    let is_target = |it: &Open| inst.op == Op::Yield || module[it.0].imm == inst.imm;
                    let Some(depth) = open.iter().rposition(is_target) else { continue };
                    let (target, is_partial) = (&module[open[depth].0], open[depth..].iter().any(|it| it.1));
                    let construct = &module.constructs[target.construct()];
                    let goes_round = target.op == Op::Loop && inst.op == Op::Yield;
                    let receivers = &module.lists[if goes_round { construct.params } else { construct.results }];
                    self.pass(
                        args,
                        receivers,
                        !goes_round && (is_partial || self.found.left_early.contains(&target.construct())),
                    );
                    if inst.op == Op::Exit && is_partial {
                        self.found.left_early.extend(open[depth..].iter().map(|it| module[it.0].construct()));
                        left = left.min(depth);
                    }
                }
                Op::Store if is_split || has_varying_operand => {
                    let root = module.root(args[0]);
                    self.found
                        .varying
                        .extend(matches!(module[root].space, Space::Function | Space::Private).then_some(root));
                }
                _ if self.makes_varying(value, has_varying_operand) => drop(self.found.varying.insert(value)),
                _ => {}
            }
        }
        left
    }

    fn pass(&mut self, values: &[Value], receivers: &[Value], by_several_paths: bool) {
        for (&value, &receiver) in values.iter().zip(receivers) {
            if by_several_paths || self.varies(value) {
                self.found.varying.insert(receiver);
            }
        }
    }

    fn makes_varying(&self, value: Value, has_varying_operand: bool) -> bool {
        let (module, inst) = (self.module, &self.module[value]);
        let is_writable = || match module
            .args(value)
            .first()
            .map(|&first| (module[first].space, module.types.as_object(module.ty(first))))
        {
            Some((_, Some(object))) => object.is_writable() && inst.op != Op::Size && !inst.ty.is_pointer(),
            Some((space, _)) => {
                inst.op == Op::Load && matches!(space, Space::Workgroup | Space::WriteBuffer | Space::Private)
            }
            None => false,
        };
        match inst.op {
            _ if self.doubts == Doubts::Memory && (is_writable() || inst.op.effect() == Effect::Convergent) => true,
            Op::Call if self.doubts == Doubts::Ids => has_varying_operand,
            Op::Load if module[module.args(value)[0]].space == Space::Input => {
                let global = &module.globals[GlobalId(module[module.root(module.args(value)[0])].imm as u32)];
                !global.io.as_ref().is_some_and(|io| matches!(io.system, SystemValue::GroupId | SystemValue::ViewId))
            }
            Op::Load
                if self.has_calls
                    && self.doubts != Doubts::Ids
                    && module[module.args(value)[0]].space == Space::Private =>
            {
                true
            }
            Op::Call | Op::WaveMatch | Op::WaveMultiPrefix | Op::WaveMultiPrefixCountBits | Op::ReadClock => true,
            Op::NodePort | Op::NodeAllocate | Op::HitTrace | Op::HitFromQuery | Op::InlineSpirv | Op::LinearAlgebra => {
                true
            }
            Op::Load if is_per_lane(module[module.args(value)[0]].space) => true,
            Op::WaveReadFirst
            | Op::WaveReduce
            | Op::WaveAny
            | Op::WaveAll
            | Op::WaveAllEqual
            | Op::WaveBallot
            | Op::WaveCountBits => false,
            Op::WaveReadAt => self.varies(module.args(value)[1]),
            Op::WaveLaneIndex | Op::WaveIsFirstLane | Op::IsHelperLane | Op::Atomic | Op::Increment | Op::Decrement => {
                true
            }
            Op::WavePrefix
            | Op::WavePrefixCountBits
            | Op::RayValue
            | Op::RayCandidate
            | Op::RayCommitted
            | Op::RayQueryProceed => true,
            Op::AttributeCentroid | Op::AttributeAtSample | Op::AttributeSnapped | Op::AttributeAtVertex => true,
            _ => has_varying_operand,
        }
    }
}

fn is_per_lane(space: Space) -> bool {
    use Space::*;
    matches!(space, RayPayload | IncomingRayPayload | HitAttribute | CallableData | IncomingCallableData)
}
