//! Simplifies control flow: guards stay flat, scopes become branches, and cheap branches become selections.

use base::HashMap;
use ir::{Builder, ConstructId, Effect, Hint, Module, Op, Region, Space, Ty, Value, Values};

use crate::dead;
use crate::edges::Aliases;

/// The most that both arms of a branch may cost together, with its selections, to be run unconditionally.
const SPECULATED: usize = 8;
const FLATTENED: usize = 256;
/// A scope with more exits stays one: each would nest a level deeper.
const STRUCTURED_EXITS: usize = 12;

/// Returns the new body, and whether it differs.
pub fn simplify(module: &mut Module, body: Region, first: Value, speculates: bool) -> (Region, bool) {
    let mut it = Shaper { b: Builder::new(module), aliases: Aliases::default(), speculates, changed: false };
    let body = it.region(body);
    let Shaper { aliases, changed, .. } = it;
    (if changed { dead::remove(module, body, first, &aliases, &HashMap::default()) } else { body }, changed)
}

struct Shaper<'a> {
    b: Builder<'a>,
    aliases: Aliases,
    speculates: bool,
    changed: bool,
}

impl Shaper<'_> {
    fn region(&mut self, region: Region) -> Region {
        if !self.b.lists[region].iter().any(|&value| !self.b.regions(value).is_empty()) {
            return region;
        }
        let mark = self.b.open();
        for cursor in region.indices() {
            let value = self.b.lists.at(cursor);
            let inst = self.b[value];
            for at in 0..self.b.regions(value).len() {
                self.b.constructs[inst.construct()].regions[at] = self.region(self.b.regions(value)[at]);
            }
            let is_replaced = match inst.op {
                Op::If => self.flatten_guard(value) || self.speculate(value),
                Op::Scope => self.structure(value),
                _ => false,
            };
            self.changed |= is_replaced;
            if !is_replaced {
                self.b.adopt(value);
            }
        }
        self.b.close(mark)
    }

    fn results(&self, construct: Value) -> Values {
        Values::from_slice(&self.b.lists[self.b.constructs[self.b[construct].construct()].results])
    }

    /// Appends all but the `Yield` of a region, and returns what that gave.
    fn splice(&mut self, region: Region) -> Values {
        region.take(region.len() - 1).indices().for_each(|cursor| self.b.adopt(self.b.lists.at(cursor)));
        Values::from_slice(self.b.args(self.b.lists[region][region.len() - 1]))
    }

    fn replace_results(&mut self, construct: Value, values: &[Value]) {
        self.results(construct).into_iter().zip(values).for_each(|(result, &value)| self.aliases.add(result, value));
    }

    /// When only one arm reaches the end, it moves after the branch.
    fn flatten_guard(&mut self, branch: Value) -> bool {
        let id = self.b[branch].construct();
        let arms = [0, 1].map(|at| self.b.regions(branch)[at]);
        let at = match arms.map(|arm| self.b.final_yield(arm).is_some()) {
            [true, false] => 0,
            [false, true] => 1,
            _ => return false,
        };
        if arms[at].len() == 1 && self.b.constructs[id].results.is_empty() {
            return false;
        }
        let mark = self.b.open();
        self.b.constructs[id].regions[at] = self.b.close_with(mark, &[]);
        self.b.adopt(branch);
        let values = self.splice(arms[at]);
        self.replace_results(branch, &values);
        self.b.constructs[id].results = Region::EMPTY;
        true
    }

    /// `None` for an instruction that must not run unless the program says so.
    fn cost(&self, value: Value) -> Option<usize> {
        let (inst, args) = (&self.b[value], self.b.args(value));
        let is_fixed = |index: Value| !index.is_some() || self.b.is_constant(index);
        match inst.op {
            Op::Yield | Op::Extract | Op::Construct | Op::Shuffle | Op::Insert | Op::Bitcast | Op::Precise => Some(0),
            Op::Contents | Op::Field | Op::DebugValue => Some(0),
            Op::Handle => (!args[0].is_some()).then_some(0),
            Op::Element => is_fixed(args[1]).then_some(0),
            Op::Load => {
                let root = self.b.root(args[0]);
                let is_block = self.b[root].op == Op::Contents
                    && self.b.types.as_object(self.b.ty(self.b.args(root)[0])).is_some_and(|it| it.class() == b'b')
                    && !self.b.args(self.b.args(root)[0]).iter().any(|index| index.is_some());
                let mut pointer = args[0];
                while pointer != root && self.b.args(pointer).get(1).is_none_or(|&index| is_fixed(index)) {
                    pointer = self.b.args(pointer)[0];
                }
                (pointer == root && (is_block || self.b[root].space == Space::Input)).then_some(1)
            }
            Op::Div | Op::Rem if !inst.ty.component().is_float() => {
                let is_safe = |at| self.b.component_bits(args[1], at).is_some_and(|bits| bits != 0);
                (0..inst.ty.columns() as usize).all(is_safe).then_some(2)
            }
            Op::Pow | Op::Exp | Op::Log | Op::Tan | Op::Asin | Op::Acos | Op::Atan | Op::Atan2 | Op::Smoothstep => {
                Some(4)
            }
            Op::Dot | Op::Any | Op::All => Some(2),
            op if op.is_componentwise() && op.effect() == Effect::Pure => Some(1),
            Op::Cross | Op::Length | Op::Distance | Op::Normalize | Op::Reflect | Op::MatMul => Some(SPECULATED),
            _ => None,
        }
    }

    fn speculate(&mut self, branch: Value) -> bool {
        let limit = match self.b.constructs[self.b[branch].construct()].hint {
            Hint::Flatten => FLATTENED,
            Hint::None => SPECULATED,
            _ => return false,
        };
        let (arms, results) = ([0, 1].map(|at| self.b.regions(branch)[at]), self.results(branch));
        let mut costs = arms.iter().flat_map(|&arm| &self.b.lists[arm]).map(|&it| self.cost(it));
        let total = costs.try_fold(results.len(), |sum, cost| Some(sum + cost?).filter(|&sum| sum <= limit));
        let is_plain = |&result: &Value| self.b.ty(result).is_scalar() || self.b.ty(result).is_vector();
        if !self.speculates || total.is_none() || !results.iter().all(is_plain) {
            return false;
        }
        for cursor in arms.into_iter().flat_map(Region::indices) {
            // It would hold whichever way the branch goes.
            let value = self.b.lists.at(cursor);
            if self.b[value].op == Op::DebugValue {
                self.b[value].op = Op::Undef;
            }
        }
        let [yes, no] = arms.map(|arm| self.splice(arm));
        let condition = self.b.args(branch)[0];
        self.b.stand_for(branch);
        let chosen: Values = yes.iter().zip(&no).map(|(&yes, &no)| self.b.select(condition, yes, no)).collect();
        self.replace_results(branch, &chosen);
        true
    }

    #[inline(always)]
    fn exits_in(&self, value: Value, scope: ConstructId) -> usize {
        match self.b[value].op {
            Op::Exit => usize::from(self.b[value].construct() == scope),
            Op::If | Op::Switch | Op::Loop | Op::Scope => self.exits_inside(value, scope),
            _ => 0,
        }
    }

    #[inline(never)]
    fn exits_inside(&self, construct: Value, scope: ConstructId) -> usize {
        let inner = self.b.regions(construct).iter().flat_map(|&region| &self.b.lists[region]);
        inner.map(|&value| self.exits_in(value, scope)).sum()
    }

    /// Replaces a scope by branches, moving what follows an early exit into the arm that does not take it.
    fn structure(&mut self, scope: Value) -> bool {
        let (id, body) = (self.b[scope].construct(), self.b.lists[self.b.regions(scope)[0]].to_vec());
        if self.exits_in(scope, id) > STRUCTURED_EXITS || !self.can_structure(&body, id) {
            return false;
        }
        let types: Vec<Ty> = self.results(scope).iter().map(|&result| self.b.ty(result)).collect();
        if let Some(values) = self.tail(&body, id, &types) {
            self.replace_results(scope, &values);
        }
        true
    }

    /// The position of the first construct that exits the scope, and each of its arms with what runs after it.
    fn split(&self, body: &[Value], scope: ConstructId) -> Option<(usize, Vec<Vec<Value>>)> {
        let at = body[..body.len() - 1].iter().position(|&value| self.exits_in(value, scope) > 0)?;
        let continued = |&arm: &Region| match self.b.final_yield(arm) {
            Some(_) => [&self.b.lists[arm.take(arm.len() - 1)], &body[at + 1..]].concat(),
            None => self.b.lists[arm].to_vec(),
        };
        Some((at, self.b.regions(body[at]).iter().map(continued).collect()))
    }

    fn can_structure(&self, body: &[Value], scope: ConstructId) -> bool {
        let Some((at, arms)) = self.split(body, scope) else { return true };
        let (branch, last) = (body[at], &self.b[body[body.len() - 1]]);
        let yields = self.b.regions(branch).iter().filter(|&&arm| self.b.final_yield(arm).is_some()).count();
        // What follows must not be copied, unless it is only the scope's end.
        let is_at_end =
            at + 2 == body.len() && (last.op == Op::Yield || last.op == Op::Exit && last.construct() == scope);
        let is_branch = self.b[branch].op == Op::If
            || self.b[branch].op == Op::Switch && self.exits_in(branch, self.b[branch].construct()) == 0;
        is_branch && (yields <= 1 || is_at_end) && arms.iter().all(|arm| self.can_structure(arm, scope))
    }

    /// Appends a body that ends where the scope does. Returns its results, unless it ends elsewhere.
    fn tail(&mut self, body: &[Value], scope: ConstructId, types: &[Ty]) -> Option<Values> {
        let Some((at, mut arms)) = self.split(body, scope) else {
            let (&last, rest) = body.split_last()?;
            rest.iter().for_each(|&value| self.b.adopt(value));
            if self.b[last].op == Op::Yield || self.exits_in(last, scope) > 0 {
                return Some(Values::from_slice(self.b.args(last)));
            }
            self.b.adopt(last);
            return None;
        };
        body[..at].iter().for_each(|&value| self.b.adopt(value));
        let (branch, results) = (self.b[body[at]], self.results(body[at]));
        let mut regions = Vec::new();
        for (index, arm) in arms.iter_mut().enumerate() {
            if let Some(end) = self.b.final_yield(self.b.regions(body[at])[index]) {
                let given = Values::from_slice(self.b.args(end));
                if at + 2 == body.len() {
                    // Each arm gets its own copy of the terminator, with its own values for the results.
                    let last = self.b[body[at + 1]];
                    let own = |&arg: &Value| {
                        let arg = self.aliases.resolve(&self.b, arg);
                        results.iter().position(|&it| it == arg).map_or(arg, |at| given[at])
                    };
                    let args: Values = self.b.lists[last.args].iter().map(own).collect();
                    *arm.last_mut()? = self.b.add(last.op, Ty::VOID, &args, last.imm);
                } else {
                    self.replace_results(body[at], &given);
                }
            }
            let mark = self.b.open();
            let values = self.tail(arm, scope, types).unwrap_or_default();
            regions.push(self.b.close_with(mark, &values));
        }
        let selector = self.b.lists[branch.args][0];
        self.b.stand_for(body[at]);
        let results = self.b.finish(branch.op, branch.construct(), &[selector], &regions, types);
        // A new branch may be cheap enough to go; the next round sees to that.
        Some(results)
    }
}
