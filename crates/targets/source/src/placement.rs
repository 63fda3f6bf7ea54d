//! Which values get a statement of their own, and which stand inside the expression that uses them.
//!
//! A value that is used once waits for its user. It stops waiting at a branch or loop, and if it reads memory, at
//! anything that may write.

use base::HashMap;
use ir::{Dim, Effect, FunctionId, Hint, Module, ObjectKind, Op, Region, Space, Value};

use crate::Hints;
use crate::calls::Effects;

/// A larger expression gets a variable, to keep lines readable.
const LARGEST_OPERAND: u32 = 7;
/// The same for all that a statement assigns or returns. It also bounds the depth of brackets.
const LARGEST_STATEMENT: u32 = 40;

/// What a language needs in order to spell an instruction.
#[derive(Clone, Copy)]
pub struct Demands {
    /// Whether it spells the operand at a position more than once, or not at once.
    pub repeats: fn(&Module, Value, usize) -> bool,
    /// Whether it writes lines of its own before the value's.
    pub needs_statement: fn(&Module, Value) -> bool,
    /// Whether a choice as an expression runs only one of its arms.
    pub has_lazy_choice: bool,
}

/// Whether the operand at a position is coordinates with a layer, which some languages take as an argument of its own.
pub fn has_layer(module: &Module, value: Value, position: usize) -> bool {
    let is_coordinates = match module[value].op {
        Op::Sample | Op::SampleAt | Op::Gather => position == 2,
        Op::TexelLoad | Op::TexelStore | Op::TexelAddress => position == 1,
        _ => false,
    };
    is_coordinates && module.object(module.args(value)[0]).dim().is_some_and(Dim::is_array)
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Placement {
    /// Nothing needs it, or it is in no region.
    #[default]
    Absent,
    Statement,
    Inline,
}

#[derive(Default)]
pub struct Placements {
    values: Vec<Placement>,
    uses: Vec<u32>,
    /// The branches that are spelled as an expression, by their one result.
    pub choices: HashMap<Value, Value>,
}

impl Placements {
    pub fn of(module: &Module, order: &[FunctionId], effects: &Effects, hints: &Hints, demands: Demands) -> Self {
        let count = module.insts.len();
        let found = Placements { values: vec![Placement::Absent; count], uses: vec![0; count], ..Self::default() };
        let waiting = HashMap::default();
        let mut it = Placer { module, effects, hints, demands, found, waiting, now: Time::default(), clock: 0 };
        for &function in order {
            it.count_uses(module.functions[function].body, &[]);
            it.region(module.functions[function].body);
        }
        it.found
    }

    pub fn of_value(&self, value: Value) -> Placement {
        self.values[value.0 as usize]
    }

    pub fn uses(&self, value: Value) -> u32 {
        self.uses[value.0 as usize]
    }

    /// Whether a branch is spelled as an expression.
    pub fn is_choice(&self, module: &Module, branch: Value) -> bool {
        module.lists[module.constructs[module[branch].construct()].results]
            .iter()
            .any(|it| self.choices.contains_key(it))
    }

    /// Visits the values with variables that spelling some operands mentions.
    pub fn mentions(&self, module: &Module, operands: &[Value], visit: &mut impl FnMut(Value)) {
        for &operand in operands {
            if self.of_value(operand) == Placement::Inline {
                self.mentions_in_definition(module, operand, visit);
            } else if module[operand].op.effect() != Effect::Free
                || matches!(module[operand].op, Op::Param | Op::Result)
            {
                visit(operand);
            }
        }
    }

    pub fn mentions_in_definition(&self, module: &Module, value: Value, visit: &mut impl FnMut(Value)) {
        let Some(&branch) = self.choices.get(&value) else { return self.mentions(module, module.args(value), visit) };
        self.mentions(module, &choice_operands(module, branch), visit);
    }
}

/// The condition of a branch that is an expression, and the value of each arm.
pub fn choice_operands(module: &Module, branch: Value) -> [Value; 3] {
    let given = |at: usize| module.final_yield(module.regions(branch)[at]).map_or(Value::NONE, |it| module.args(it)[0]);
    [module.args(branch)[0], given(0), given(1)]
}

/// Whether an `Insert` or `InsertAt` changes a copy. One at either end of a vector is a constructor instead.
pub fn is_update(module: &Module, value: Value) -> bool {
    let inst = &module[value];
    let is_at_end = inst.ty.is_vector() && (inst.imm == 0 || inst.imm + 1 == inst.ty.columns().into());
    inst.op == Op::InsertAt || inst.op == Op::Insert && !is_at_end
}

/// Each count is new at a point that values cannot wait past.
#[derive(Clone, Copy, Default)]
struct Time {
    run: u32,
    write: u32,
}

/// What is known of an expression.
#[derive(Clone, Copy, Default)]
struct Summary {
    size: u32,
    reads: bool,
    writes: bool,
}

impl Summary {
    fn include(&mut self, part: Summary) {
        self.size = self.size.saturating_add(part.size);
        self.reads |= part.reads;
        self.writes |= part.writes;
    }
}

struct Placer<'a> {
    module: &'a Module,
    effects: &'a Effects,
    hints: &'a Hints,
    demands: Demands,
    found: Placements,
    waiting: HashMap<Value, (Time, Summary)>,
    now: Time,
    clock: u32,
}

impl Placer<'_> {
    fn effect(&self, value: Value) -> Effect {
        let (module, op) = (self.module, self.module[value].op);
        match op {
            Op::Call => self.effects[&module.callee(value)],
            Op::Load
                if matches!(
                    module[module.args(value)[0]].space,
                    Space::ReadBuffer | Space::Constant | Space::Input
                ) =>
            {
                Effect::Pure
            }
            _ => op.effect(),
        }
    }

    /// Whether a value is as plain as a name, so that each use spells it anew.
    fn is_repeated(&self, value: Value) -> bool {
        let (module, inst) = (self.module, &self.module[value]);
        let is_plain = match inst.op {
            Op::Field | Op::Element | Op::Contents | Op::Handle | Op::RawAddress | Op::TexelAddress => return true,
            Op::Status => return true,
            Op::Extract | Op::Shuffle => true,
            Op::Transpose | Op::Recast => {
                module[module.args(value)[0]].op == Op::Load && self.is_repeated(module.args(value)[0])
            }
            Op::Construct => module.splat_of(value).is_some(),
            Op::Load => inst.ty.is_numeric() && is_fixed_place(module, module.args(value)[0]),
            _ => false,
        };
        is_plain && !self.hints.has_variable(module, value)
    }

    /// The operands that spelling an instruction spells.
    fn operands<'m>(module: &'m Module, value: &Value) -> &'m [Value] {
        let args = module.args(*value);
        if module.splat_of(*value).is_some() { &args[..1] } else { args }
    }

    /// `results` are those that the region yields. A legalising pass may leave one that nothing reads.
    fn count_uses(&mut self, region: Region, results: &[Value]) {
        let module = self.module;
        for &value in module.lists[region].iter().rev() {
            let own = matches!(module[value].op, Op::If | Op::Switch | Op::Scope)
                .then(|| &module.lists[module.constructs[module[value].construct()].results]);
            module.regions(value).iter().for_each(|&inner| self.count_uses(inner, own.unwrap_or_default()));
            let (uses, is_repeated) = (self.found.uses(value), self.is_repeated(value));
            if uses == 0 && self.effect(value) <= Effect::Convergent || module[value].op == Op::DebugValue {
                continue;
            }
            self.found.values[value.0 as usize] = if is_repeated { Placement::Inline } else { Placement::Statement };
            for (at, operand) in Self::operands(module, &value).iter().enumerate() {
                if module[value].op == Op::Yield && results.get(at).is_some_and(|&result| self.found.uses(result) == 0)
                {
                    continue;
                }
                let each = 1 + u32::from((self.demands.repeats)(module, value, at));
                let count = &mut self.found.uses[operand.0 as usize];
                *count = count.saturating_add(each.saturating_mul(if is_repeated { uses } else { 1 }));
            }
        }
    }

    fn tick(&mut self) -> u32 {
        self.clock += 1;
        self.clock
    }

    /// Returns what its terminator's operands come to.
    fn region(&mut self, region: Region) -> Summary {
        let (module, mut last) = (self.module, Summary::default());
        // The statement before, if it has an effect and a value that is used once.
        let mut writer = None;
        self.now.run = self.tick();
        for &value in &module.lists[region] {
            if self.found.of_value(value) != Placement::Statement {
                continue;
            }
            let (op, effect) = (module[value].op, self.effect(value));
            let assigns = effect == Effect::Terminator || op == Op::Loop;
            let is_whole = assigns || matches!(op, Op::Store | Op::If | Op::Switch);
            let largest = if is_whole { LARGEST_STATEMENT } else { LARGEST_OPERAND };
            let takes_named = assigns || op == Op::Store && module[module.args(value)[0]].op == Op::Var;
            last = Summary { size: 1, reads: effect == Effect::Read, writes: false };
            if let Some(writer) = writer.take().filter(|&it| module.args(value) == [it])
                && matches!(op, Op::If | Op::Switch | Op::Yield | Op::Return)
            {
                (self.found.values[writer.0 as usize], last.writes) = (Placement::Inline, true);
            }
            Self::operands(module, &value)
                .iter()
                .for_each(|&operand| self.take(operand, largest, takes_named, &mut last));

            if !module.regions(value).is_empty() {
                self.construct(value, last);
            } else if effect > Effect::Convergent {
                self.now.write = self.tick();
                writer = (self.found.uses(value) == 1 && !self.needs_statement(value)).then_some(value);
            } else if effect <= Effect::Read && !self.needs_statement(value) {
                self.wait(value, last);
            }
        }
        last
    }

    fn needs_statement(&self, value: Value) -> bool {
        matches!(self.module[value].op, Op::Var | Op::RayQuery)
            || is_update(self.module, value)
            || (self.demands.needs_statement)(self.module, value)
    }

    fn wait(&mut self, value: Value, summary: Summary) {
        if self.found.uses(value) == 1 {
            self.waiting.insert(value, (self.now, summary));
        }
    }

    /// Makes an operand a part of its user, if it still waits and is small enough.
    fn take(&mut self, operand: Value, largest: u32, takes_named: bool, user: &mut Summary) {
        let module = self.module;
        if self.found.of_value(operand) == Placement::Inline {
            let inner = Self::operands(module, &operand);
            return inner.iter().for_each(|&inner| self.take(inner, LARGEST_OPERAND, false, user));
        }
        let Some((since, summary)) = self.waiting.remove(&operand) else { return };
        let is_fresh = since.run == self.now.run && (!summary.reads || since.write == self.now.write);
        if is_fresh && summary.size <= largest && (takes_named || !self.is_named(operand)) {
            self.found.values[operand.0 as usize] = Placement::Inline;
            user.include(summary);
        }
    }

    fn is_named(&self, value: Value) -> bool {
        let arms = self.found.choices.get(&value).map(|&branch| choice_operands(self.module, branch));
        self.hints.has_variable(self.module, value)
            || arms.is_some_and(|it| self.hints.has_variable(self.module, it[1]))
    }

    fn construct(&mut self, value: Value, mut whole: Summary) {
        let (module, before) = (self.module, self.now);
        for &region in module.regions(value) {
            let arm = self.region(region);
            whole.include(Summary { size: arm.size - 1, ..arm });
        }
        let may_be_eager = self.demands.has_lazy_choice
            || !whole.writes && !module.regions(value).iter().any(|&arm| module.holds(arm, Op::Call));
        match self.choice_result(value).filter(|_| whole.size <= LARGEST_STATEMENT && may_be_eager) {
            Some(result) => {
                self.now = before;
                self.found.choices.insert(result, value);
                self.found.values[result.0 as usize] = Placement::Statement;
                if whole.writes { self.now.write = self.tick() } else { self.wait(result, whole) }
            }
            None => self.now.run = self.tick(),
        }
    }

    /// The result of a branch whose arms only compute a scalar or vector.
    fn choice_result(&self, value: Value) -> Option<Value> {
        let (module, construct) = (self.module, &self.module.constructs[self.module[value].construct()]);
        let &[result] = &module.lists[construct.results] else { return None };
        let is_silent = |&it: &Value| match module[it].op {
            Op::Yield => true,
            Op::If if self.found.is_choice(module, it) => {
                let inner = module.lists[module.constructs[module[it].construct()].results][0];
                self.found.of_value(inner) == Placement::Inline
            }
            _ => self.found.of_value(it) != Placement::Statement,
        };
        let is_plain = module[value].op == Op::If && construct.hint != Hint::Branch && self.found.uses(result) > 0;
        let is_small = module.ty(result).is_scalar() || module.ty(result).is_vector();
        (is_plain && is_small && construct.regions.iter().all(|&arm| module.lists[arm].iter().all(is_silent)))
            .then_some(result)
    }
}

/// Whether a pointer leads, by constant steps, into an input or a constant buffer.
fn is_fixed_place(module: &Module, pointer: Value) -> bool {
    let (inst, args) = (&module[pointer], module.args(pointer));
    match inst.op {
        Op::Global => inst.space == Space::Input,
        Op::Contents => {
            module.object(args[0]).kind == ObjectKind::ConstantBuffer
                && !module.args(args[0]).iter().any(|it| it.is_some())
        }
        Op::Field => is_fixed_place(module, args[0]),
        Op::Element => module.is_constant(args[1]) && is_fixed_place(module, args[0]),
        _ => false,
    }
}
