//! Branches, switches and scopes, and the variables of their results.

use base::{HashMap, HashSet};
use ir::{Op, Region, Value};

use super::{Builder, Targets};
use crate::tree::{Case, Condition, Operand, Statement, VariableId};

impl Builder<'_> {
    pub(super) fn results(&self, construct: Value) -> Vec<Value> {
        self.module.lists[self.module.constructs[self.module[construct].construct()].results].to_vec()
    }

    /// The terminators that give a construct its results.
    pub(super) fn ends(&self, construct: Value) -> Vec<Value> {
        let module = self.module;
        let arms = if module[construct].op == Op::Loop { &[] } else { module.regions(construct) };
        let yields = arms.iter().filter_map(|&arm| module.final_yield(arm));
        self.lifetimes.exits(module, construct).iter().copied().chain(yields).collect()
    }

    /// Lets a construct assign straight to the variables that the `Yield` after it would pass its results on to.
    pub(super) fn forward_results(&mut self, construct: Value, next: Value, targets: &Targets) {
        let (module, placements) = (self.module, &self.tree.placements);
        if module[next].op != Op::Yield || placements.is_choice(module, construct) {
            return;
        }
        // An early assignment must not be seen by the operands that are assigned later.
        let mut mentioned: HashSet<VariableId> = HashSet::default();
        placements.mentions(module, module.args(next), &mut |it| mentioned.extend(self.home(it)));
        let given: HashMap<Value, Option<VariableId>> =
            module.args(next).iter().copied().zip(targets.iter().copied()).collect();
        for result in self.results(construct) {
            let target = given.get(&result).copied().flatten().filter(|target| !mentioned.contains(target));
            if let Some(target) = target.filter(|_| self.tree.placements.uses(result) == 1) {
                self.tree.homes.insert(result, target);
            }
        }
    }

    /// Gives each result a variable: that of a value which it replaces, or a new one. `default` is a terminator that
    /// does nothing else, so that its operands may as well be the first values.
    pub(super) fn open(&mut self, construct: Value, default: Option<Value>) -> Vec<Option<VariableId>> {
        let (module, results, ends) = (self.module, self.results(construct), self.ends(construct));
        let mut taken: HashSet<VariableId> = results.iter().filter_map(|&result| self.home(result)).collect();
        for (at, &result) in results.iter().enumerate() {
            if self.home(result).is_some() || self.tree.placements.uses(result) == 0 {
                continue;
            }
            let incoming = || ends.iter().map(|&end| module.args(end)[at]);
            let may_share = module[construct].op != Op::Loop;
            let ended = incoming().filter(|&it| may_share && self.lifetimes.ends_within(it, construct));
            if let Some(spare) = ended.filter_map(|it| self.home(it)).find(|it| !taken.contains(it)) {
                self.tree.homes.insert(result, spare);
                taken.insert(spare);
                continue;
            }
            let is_at_hand = |&it: &Value| module.is_constant(it) || may_share && self.home(it).is_some();
            let initial = default.map(|end| module.args(end)[at]).filter(is_at_hand);
            let variable = self.new_home(result, self.wish_among([result].into_iter().chain(incoming())));
            self.push(Statement::Declare(variable, initial.map(Operand::Use)));
            self.presets.extend(initial.map(|initial| (variable, initial)));
        }
        results.iter().map(|&result| self.home(result)).collect()
    }

    /// Forgets the first values of the variables that `open` declared.
    pub(super) fn close(&mut self, first_new: usize, variables: &Targets) {
        for variable in variables.iter().flatten().filter(|it| it.0 as usize >= first_new) {
            self.presets.remove(variable);
        }
    }

    /// The terminator of a region that has no other statement.
    pub(super) fn lone_terminator(&self, region: Region) -> Option<Value> {
        let (&last, rest) = self.module.lists[region].split_last()?;
        (!rest.iter().any(|&it| self.is_statement(it))).then_some(last)
    }

    pub(super) fn branch(&mut self, value: Value) {
        let (module, span) = (self.module, self.span);
        if self.tree.placements.is_choice(module, value) {
            let result = self.results(value)[0];
            if self.is_statement(result) {
                self.declare(result, Some(Operand::Definition(result)));
            }
            return;
        }
        let (arms, first_new) = (module.regions(value), self.tree.variables.len());
        let lone =
            arms.iter().rev().filter_map(|&arm| self.lone_terminator(arm)).find(|&it| module[it].op == Op::Yield);
        let targets = self.open(value, lone);
        let (mut then, mut otherwise) = (self.block(arms[0], &targets), self.block(arms[1], &targets));
        self.close(first_new, &targets);

        let is_negated = then.is_empty();
        if is_negated {
            std::mem::swap(&mut then, &mut otherwise);
        }
        let mut chain = vec![(span, Condition { value: module.args(value)[0], is_negated }, then)];
        if let [(_, Statement::If(links, last))] = &mut otherwise[..] {
            chain.append(links);
            otherwise = std::mem::take(last);
        }
        self.block.push((span, Statement::If(chain, otherwise)));
    }

    pub(super) fn switch(&mut self, value: Value) {
        let (module, span, first_new) = (self.module, self.span, self.tree.variables.len());
        let construct = &module.constructs[module[value].construct()];
        let default = construct.regions.last().and_then(|&it| self.lone_terminator(it));
        let targets = self.open(value, default.filter(|&it| module[it].op == Op::Yield));
        let mut labels = vec![Vec::new(); construct.regions.len()];
        construct.cases.iter().for_each(|&(bits, region)| labels[region as usize].push(bits));

        let mut cases = Vec::new();
        for (index, (&region, labels)) in construct.regions.iter().zip(labels).enumerate() {
            let is_default = index + 1 == construct.regions.len();
            if is_default || !labels.is_empty() {
                let mut body = self.block(region, &targets);
                body.extend(module.final_yield(region).map(|_| (self.span, Statement::Break)));
                cases.push(Case { labels, is_default, body });
            }
        }
        self.close(first_new, &targets);
        self.block.push((span, Statement::Switch(module.args(value)[0], cases)));
    }

    pub(super) fn once(&mut self, value: Value) {
        let span = self.span;
        let targets = self.open(value, None);
        let body = self.block(self.module.regions(value)[0], &targets);
        self.block.push((span, Statement::Once(body)));
    }
}
