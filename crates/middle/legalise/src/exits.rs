//! Makes every exit leave only the innermost loop, switch or scope, as `break` does.
//!
//! A longer exit becomes a short one that sets a flag, and a test of the flag after each construct that it crosses.
//! SPIR-V has a `continue` too, which may cross switches and scopes, and whose own scope is in the way of no `break`.

use ir::{Builder, ConstructId, Effect, Hint, Module, Op, Region, Ty, Value, Values};

pub fn shorten(module: &mut Module, body: Region, has_continue: bool) -> Region {
    Shortener { b: Builder::new(module), has_continue, next: None }.region(body, &mut Vec::new())
}

/// The position in a loop's body of the scope that `continue` leaves, if only straight code follows it.
pub fn continue_scope(module: &Module, body: &[Value]) -> Option<usize> {
    let is_straight =
        |op: Op| !matches!(op, Op::Discard | Op::Barrier | Op::DispatchMesh) && op.effect() < Effect::Nested;
    let last_construct = body.iter().rposition(|&it| module[it].op != Op::Yield && !is_straight(module[it].op));
    last_construct.filter(|&at| module[body[at]].op == Op::Scope)
}

struct Shortener<'a> {
    b: Builder<'a>,
    has_continue: bool,
    /// The scope that `continue` leaves in the innermost loop.
    next: Option<ConstructId>,
}

impl Shortener<'_> {
    /// Adds to `exits` those that leave the innermost construct that can be left.
    fn region(&mut self, region: Region, exits: &mut Vec<Value>) -> Region {
        if let Some(&last) = self.b.lists[region].last()
            && !self.b.lists[region].iter().any(|&value| !self.b.regions(value).is_empty())
        {
            exits.extend(self.is_break(last).then_some(last));
            return region;
        }
        let mark = self.b.open();
        for (at, cursor) in region.indices().enumerate() {
            let value = self.b.lists.at(cursor);
            let inst = self.b[value];
            let (mut inner, outer_next) = (Vec::new(), self.next);
            let is_open = inst.op == Op::If || inst.op == Op::Scope && Some(inst.construct()) == self.next;
            if inst.op == Op::Loop && self.has_continue {
                let body = &self.b.lists[self.b.regions(value)[0]];
                self.next = continue_scope(&self.b, body).map(|at| self.b[body[at]].construct());
            }
            for at in 0..self.b.regions(value).len() {
                let found = if is_open { &mut *exits } else { &mut inner };
                self.b.constructs[inst.construct()].regions[at] = self.region(self.b.regions(value)[at], found);
            }
            self.next = outer_next;
            exits.extend(self.is_break(value).then_some(value));
            self.b.adopt(value);
            if inner.iter().any(|&exit| self.b[exit].imm != inst.imm) {
                let is_last = self.b[self.b.lists[region][at + 1]].op == Op::Unreachable;
                self.relay(value, inner, exits, is_last);
                if self.b.is_terminated() {
                    break;
                }
            }
        }
        self.b.close(mark)
    }

    fn is_break(&self, value: Value) -> bool {
        self.b[value].op == Op::Exit && Some(self.b[value].construct()) != self.next
    }

    /// `is_last` says that no path reaches the construct's own end.
    fn relay(&mut self, construct: Value, mut ends: Vec<Value>, exits: &mut Vec<Value>, is_last: bool) {
        let id = self.b[construct].construct();
        let mut targets: Vec<ConstructId> =
            ends.iter().map(|&it| self.b[it].construct()).filter(|&it| it != id).collect();
        targets.sort_unstable();
        targets.dedup();
        if self.b[construct].op != Op::Loop {
            ends.extend(self.b.regions(construct).iter().filter_map(|&it| self.b.final_yield(it)));
        }
        let target_of = |b: &Module, end: Value| if b[end].op == Op::Exit { b[end].construct() } else { id };

        // The results are the construct's own, and then for each target a flag and that target's.
        let mut results = Values::from_slice(&self.b.lists[self.b.constructs[id].results]);
        let mut operands: Vec<Values> = Vec::new();
        for &end in &ends {
            let is_own = target_of(&self.b, end) == id;
            operands.push(if is_own { self.b.args(end).into() } else { self.undefined(&results) });
        }
        self.b.stand_for(construct);
        for (at, &target) in targets.iter().enumerate() {
            let is_certain = is_last && at + 1 == targets.len();
            let Some(&sample) = ends.iter().find(|&&end| target_of(&self.b, end) == target) else { continue };
            let (wanted, start) = (Values::from_slice(self.b.args(sample)), results.len());
            let types = wanted.iter().map(|&it| self.b.ty(it)).chain((!is_certain).then_some(Ty::BOOL));
            for ty in types.collect::<Vec<_>>() {
                results.push(self.b.add(Op::Result, ty, &[], results.len() as u64));
            }
            for (&end, operands) in ends.iter().zip(&mut operands) {
                let is_taken = target_of(&self.b, end) == target;
                operands.extend(if is_taken { self.b.args(end).into() } else { self.undefined(&wanted) });
                operands.extend((!is_certain).then(|| self.b.bool(is_taken)));
            }
            let mark = self.b.open();
            let onwards = self.b.push(Op::Exit, Ty::VOID, &results[start..][..wanted.len()], target.0.into());
            exits.extend(self.is_break(onwards).then_some(onwards));
            if is_certain {
                let exit = self.b.close(mark);
                self.b.adopt(self.b.lists[exit][0]);
            } else {
                let taken = self.b.close(mark);
                let mark = self.b.open();
                let (skipped, test) = (self.b.close_with(mark, &[]), self.b.begin(Hint::None));
                self.b.finish(Op::If, test, &[results[results.len() - 1]], &[taken, skipped], &[]);
            }
        }
        self.b.constructs[id].results = self.b.lists.add(&results);
        for (end, operands) in ends.into_iter().zip(operands) {
            self.b[end].args = self.b.lists.add(&operands);
            if self.b[end].op == Op::Exit {
                self.b[end].imm = id.0.into();
            }
        }
    }

    fn undefined(&mut self, like: &[Value]) -> Values {
        like.iter().map(|&value| self.b.module.undef(self.b.module.ty(value))).collect()
    }
}
