//! Loops: the variables of their parameters, and the head of a `for` or `while`.

use base::HashSet;
use ir::{Op, Value, fold};

use super::Builder;
use crate::tree::{Block, Condition, Loop, Operand, Statement, VariableId};

/// A branch that opens a loop, and one of whose arms only leaves it.
#[derive(Clone, Copy)]
struct Test {
    condition: Value,
    exit: Value,
    stays_if_true: bool,
}

impl Builder<'_> {
    pub(super) fn loop_(&mut self, value: Value) {
        let (module, span, first_new) = (self.module, self.span, self.tree.variables.len());
        let construct = &module.constructs[module[value].construct()];
        let (params, firsts, body) = (&module.lists[construct.params], module.args(value), construct.regions[0]);
        let nexts = module.final_yield(body).map_or(firsts, |end| module.args(end));
        let test = self.test(value);
        let counter =
            test.and_then(|test| (0..params.len()).find(|&at| self.is_counter(value, test, params[at], nexts[at])));

        // A result that is a parameter at the first exit takes its variable.
        let results = self.results(value);
        let first_exit = self.lifetimes.exits(module, value).first().map_or(&[][..], |&exit| module.args(exit));
        let own = counter.filter(|&at| !first_exit.contains(&params[at]));
        let mut taken = HashSet::default();
        for at in (0..params.len()).filter(|&at| Some(at) != own) {
            match self.home(firsts[at]).filter(|&it| self.lifetimes.ends_at(firsts[at], value) && taken.insert(it)) {
                Some(spare) => _ = self.tree.homes.insert(params[at], spare),
                None => {
                    let declaration = self.parameter(params[at], firsts[at], nexts[at]);
                    self.push(declaration);
                }
            }
        }
        let mut shared = HashSet::default();
        for (&result, &given) in results.iter().zip(first_exit) {
            if module[given].op == Op::Param && self.lifetimes.belongs_to(given, value) && shared.insert(given) {
                self.tree.homes.insert(result, self.tree.homes[&given]);
            }
        }
        let variables = self.open(value, test.map(|test| test.exit));

        let mark = self.scope.enter();
        let start = own.map(|at| self.parameter(params[at], firsts[at], nexts[at]));
        let mut targets: Vec<_> = params.iter().map(|&param| self.home(param)).collect();
        targets.iter().flatten().for_each(|&variable| self.tree.variables[variable].is_mutable = true);
        let step = counter.zip(test).and_then(|(at, test)| Some(self.step(targets[at].take()?, nexts[at], test)));
        let mut body = self.block(body, &targets);
        self.scope.leave(mark);
        self.close(first_new, &variables);
        let condition = take_condition(&mut body);
        self.block.push((span, Statement::Loop(Box::new(Loop { source: value, start, condition, step, body }))));
    }

    fn parameter(&mut self, param: Value, first: Value, next: Value) -> Statement {
        let variable = self.new_home(param, self.wish_among([next, first]));
        Statement::Declare(variable, Some(Operand::Use(first)))
    }

    fn test(&self, value: Value) -> Option<Test> {
        let module = self.module;
        let is_spelled = |&&it: &&Value| {
            let is_operand = module[it].op == Op::If
                && self.tree.placements.is_choice(module, it)
                && !self.is_statement(self.results(it)[0]);
            self.is_statement(it) && !is_operand
        };
        let &branch =
            module.lists[module.regions(value)[0]].iter().find(is_spelled).filter(|&&it| module[it].op == Op::If)?;
        let leaves = |&it: &Value| module[it].op == Op::Exit && module[it].imm == module[value].imm;
        let exit_in = |arm: usize| self.lone_terminator(module.regions(branch)[arm]).filter(leaves);
        let exit = exit_in(1).or(exit_in(0))?;
        Some(Test { condition: module.args(branch)[0], exit, stays_if_true: exit_in(1).is_some() })
    }

    /// Whether the test looks at a parameter, which each trip changes by something from outside the loop.
    fn is_counter(&self, value: Value, test: Test, param: Value, next: Value) -> bool {
        let module = self.module;
        let is_step = matches!(module[next].op, Op::Add | Op::Sub | Op::Mul | Op::Div | Op::Shl | Op::Shr);
        if !is_step || !self.tree.is_inline(next) || !module.args(next).contains(&param) {
            return false;
        }
        let (mut is_tested, mut is_steady) = (false, true);
        self.tree.placements.mentions(module, &[test.condition], &mut |it| is_tested |= it == param);
        self.tree.placements.mentions(module, &[next], &mut |it| {
            is_steady &= it == param || !self.lifetimes.belongs_to(it, value);
        });
        is_tested && is_steady
    }

    fn step(&self, counter: VariableId, next: Value, test: Test) -> Statement {
        let (module, scalar) = (self.module, self.module.ty(next).component());
        let &[param, amount] = module.args(next) else { return Statement::Assign(counter, Operand::Use(next)) };
        let amount = module.bits(amount).filter(|_| scalar.is_integer()).map(|bits| fold::to_integer(scalar, bits));
        let is_up = match (module[next].op, amount) {
            (Op::Add, Some(1)) => true,
            (Op::Sub, Some(1)) | (Op::Add, Some(-1)) => false,
            _ => return Statement::Assign(counter, Operand::Use(next)),
        };
        // Signed overflow is undefined in some languages, so the test has to stop the counter first.
        let bounds = if is_up { [Op::Lt, Op::Le] } else { [Op::Gt, Op::Ge] };
        let is_bounded = test.stays_if_true
            && bounds.contains(&module[test.condition].op)
            && module.args(test.condition)[0] == param;
        if is_bounded || !scalar.is_signed() {
            Statement::Count { counter, is_up }
        } else {
            Statement::Assign(counter, Operand::Use(next))
        }
    }
}

/// Removes a bare `break` that opens a body, and gives the condition for going on.
fn take_condition(body: &mut Block) -> Option<Condition> {
    let (_, Statement::If(arms, otherwise)) = body.first()? else { return None };
    let ([(_, leaves, arm)], []) = (&arms[..], &otherwise[..]) else { return None };
    let [(_, Statement::Break)] = arm[..] else { return None };
    let stays = Condition { is_negated: !leaves.is_negated, ..*leaves };
    body.remove(0);
    Some(stays)
}
