//! Turns regions into statements, and gives values their variables.

mod constructs;
mod loops;
mod naming;

use base::{HashMap, HashSet, Span};
use ir::{FunctionId, Module, Op, Region, Ty, Value};

use crate::lifetimes::Lifetimes;
use crate::placement::{Placement, is_update};
use crate::tree::{Block, Function, Operand, Statement, Tree, Variable, VariableId};
use crate::{Hints, Names, Scope};

pub fn build(module: &Module, order: &[FunctionId], hints: &Hints, names: &mut Names, tree: &mut Tree) {
    for &id in order {
        let function = &module.functions[id];
        let mut it = Builder {
            module,
            hints,
            names,
            lifetimes: Lifetimes::of(module, &tree.placements, function.body),
            tree,
            scope: Scope::default(),
            wishes: HashMap::default(),
            presets: HashMap::default(),
            block: Block::new(),
            span: function.span,
        };
        for (at, &param) in function.params.iter().enumerate() {
            let wish = function.param_names.get(at).map_or("t", |name| if name == "this" { "self" } else { name });
            it.new_home(param, wish.to_owned());
        }
        let mut body = it.block(function.body, &[]);
        body.pop_if(|(_, last)| matches!(last, Statement::Return(None)));
        tree.functions.push(Function { id, body });
    }
}

struct Builder<'a> {
    module: &'a Module,
    hints: &'a Hints,
    names: &'a mut Names,
    tree: &'a mut Tree,
    lifetimes: Lifetimes,
    scope: Scope,
    /// The name that each variable was meant to have, before any number.
    wishes: HashMap<VariableId, String>,
    /// What the variable of a result holds until its construct assigns to it.
    presets: HashMap<VariableId, Value>,
    /// The one being built.
    block: Block,
    span: Span,
}

/// The variables that a `Yield` assigns to. There is none for an operand that is dealt with elsewhere.
type Targets = [Option<VariableId>];

impl Builder<'_> {
    fn push(&mut self, statement: Statement) {
        if let Statement::Assign(variable, _) | Statement::Update(variable, _) = statement {
            self.tree.variables[variable].is_mutable = true;
        }
        self.block.push((self.span, statement));
    }

    fn home(&self, value: Value) -> Option<VariableId> {
        self.tree.homes.get(&value).copied()
    }

    fn is_statement(&self, value: Value) -> bool {
        self.tree.placements.of_value(value) == Placement::Statement
    }

    fn new_variable(&mut self, wish: String, ty: Ty) -> VariableId {
        let name = self.names.local(&mut self.scope, &wish);
        let variable = self.tree.variables.push(Variable { name, ty, is_mutable: false, is_precise: false });
        self.wishes.insert(variable, wish);
        variable
    }

    fn new_home(&mut self, value: Value, wish: String) -> VariableId {
        let ty = self.module.ty(value);
        let variable = self.new_variable(wish, if self.module[value].op == Op::Var { ty.pointee() } else { ty });
        self.tree.homes.insert(value, variable);
        variable
    }

    fn declare(&mut self, value: Value, initial: Option<Operand>) -> VariableId {
        let variable = self.new_home(value, self.wish(value));
        self.push(Statement::Declare(variable, initial));
        variable
    }

    /// Whether spelling a value mentions one of some variables.
    fn mentions(&self, value: Value, is_among: impl Fn(VariableId) -> bool) -> bool {
        let mut found = false;
        self.tree.placements.mentions(self.module, &[value], &mut |it| found |= self.home(it).is_some_and(&is_among));
        found
    }

    fn block(&mut self, region: Region, targets: &Targets) -> Block {
        let (outer, mark) = (std::mem::take(&mut self.block), self.scope.enter());
        let module = self.module;
        let statements: Vec<Value> = module.lists[region].iter().copied().filter(|&it| self.is_statement(it)).collect();
        for (at, &value) in statements.iter().enumerate() {
            if !module[value].span.is_none() {
                self.span = module[value].span;
            }
            if matches!(module[value].op, Op::If | Op::Switch | Op::Scope) && at + 2 == statements.len() {
                self.forward_results(value, statements[at + 1], targets);
            }
            match (module[value].op, statements.get(at + 1)) {
                (Op::Var, Some(&next)) if self.starts_with(value, next) => self.initialise(value, next),
                (Op::Store, _) if at > 0 && self.starts_with(statements[at - 1], value) => {}
                _ => self.statement(value, targets),
            }
        }
        self.scope.leave(mark);
        std::mem::replace(&mut self.block, outer)
    }

    fn statement(&mut self, value: Value, targets: &Targets) {
        let module = self.module;
        let (inst, args) = (&module[value], module.args(value));
        match inst.op {
            Op::If => self.branch(value),
            Op::Switch => self.switch(value),
            Op::Scope => self.once(value),
            Op::Loop => self.loop_(value),
            Op::Yield => self.assign(targets, args),
            Op::Exit => {
                let results = &module.lists[module.constructs[inst.construct()].results];
                self.assign(&results.iter().map(|&result| self.home(result)).collect::<Vec<_>>(), args);
                self.push(Statement::Break);
            }
            Op::Return => self.push(Statement::Return(args.first().copied().filter(|result| result.is_some()))),
            Op::Unreachable => {}
            Op::Var | Op::RayQuery => _ = self.declare(value, None),

            Op::Load if let Some(spare) = self.spent_variable(value) => _ = self.tree.homes.insert(value, spare),
            _ if is_update(module, value) => self.update(value),
            _ if self.tree.placements.uses(value) == 0 => self.push(Statement::Perform(value)),
            _ => _ = self.declare(value, Some(Operand::Definition(value))),
        }
    }

    /// The variable that a load reads whole for the last time, which can go on holding the value.
    fn spent_variable(&self, load: Value) -> Option<VariableId> {
        let variable = self.module.args(load)[0];
        self.home(variable).filter(|_| self.module[variable].op == Op::Var && self.lifetimes.ends_at(variable, load))
    }

    /// Whether a statement gives a whole `Var` a value that does not come from it.
    fn starts_with(&self, variable: Value, statement: Value) -> bool {
        let (module, mut is_read) = (self.module, false);
        let (Op::Var, Op::Store, &[to, value]) = (module[variable].op, module[statement].op, module.args(statement))
        else {
            return false;
        };
        self.tree.placements.mentions(module, &[value], &mut |it| is_read |= it == variable);
        to == variable && !is_read
    }

    /// Declares a `Var` with its first value. One without a name only lends that value to a callee.
    fn initialise(&mut self, variable: Value, store: Value) {
        let value = self.module.args(store)[1];
        let is_lent = self.module[variable].imm == 0;
        match self.home(value).filter(|_| is_lent && self.lifetimes.ends_at(value, store)) {
            Some(spare) => _ = self.tree.homes.insert(variable, spare),
            None => {
                let new =
                    self.new_home(variable, self.wish_among(is_lent.then_some(value).into_iter().chain([variable])));
                self.push(Statement::Declare(new, Some(Operand::Use(value))));
            }
        }
    }

    fn update(&mut self, value: Value) {
        let old = self.module.args(value)[0];
        let spare = self.home(old).filter(|_| self.lifetimes.ends_at(old, value));
        let variable = spare.unwrap_or_else(|| self.declare(value, Some(Operand::Use(old))));
        self.tree.homes.insert(value, variable);
        self.push(Statement::Update(variable, value));
    }

    /// Assigns all at once: no value sees another's new contents.
    fn assign(&mut self, targets: &Targets, values: &[Value]) {
        let (mut assigned, mut assignments) = (HashSet::default(), Vec::new());
        for (&target, &value) in targets.iter().zip(values) {
            let Some(target) = target else { continue };
            let is_held = self.home(value) == Some(target) || self.presets.get(&target) == Some(&value);
            if is_held || self.module[value].op == Op::Undef {
                continue;
            }
            let mut operand = Operand::Use(value);
            if self.mentions(value, |it| assigned.contains(&it)) {
                let next = self.new_variable(format!("next_{}", self.wishes[&target]), self.module.ty(value));
                self.push(Statement::Declare(next, Some(operand)));
                operand = Operand::Copy(next);
            }
            assigned.insert(target);
            assignments.push(Statement::Assign(target, operand));
        }
        assignments.into_iter().for_each(|assignment| self.push(assignment));
    }
}
