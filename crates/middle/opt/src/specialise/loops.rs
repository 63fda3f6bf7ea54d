//! Loops: unrolled by trial, or copied with a parameter for each value that they change.

use base::{Result, limits};
use ir::{Flags, Hint, Module, Op, Quirks, Space, Ty, Value, Values};

use super::Specialiser;
use super::control::Flow;
use super::hoisting::Hoisted;

/// An `[unroll]` loop none of whose branches fold is given up after this many trips.
const BLIND_TRIPS: u32 = 64;
/// A loop that failed this often is not tried again, lest nested trials multiply.
const FAILURES: u32 = 4;

/// What to undo when an attempt at a loop is abandoned.
struct Attempt {
    marks: (usize, usize),
    state: Vec<Value>,
    first: Value,
    placed: usize,
}

/// A loop's parameters, and their first values.
#[derive(Default)]
struct Header {
    params: Values,
    initial: Values,
}

/// Whether a loop with these first values might unroll within a budget.
pub fn is_worth_a_trial(module: &Module, source: Value, args: &[Value], budget: usize) -> bool {
    if budget == 0 || !args.iter().any(|&arg| module.is_constant(arg)) {
        return false;
    }
    let mut size = 0;
    module.walk(module.regions(source)[0], &mut |value| size += usize::from(module[value].op != Op::DebugValue));
    size <= budget + 8
}

impl Specialiser<'_> {
    pub(super) fn copy_loop(&mut self, source: Value, args: &[Value]) -> Result<Flow> {
        let hint = self.b.constructs[self.b[source].construct()].hint;
        let is_wanted = match hint {
            Hint::Unroll(_) => !self.is_left_to_driver(source),
            Hint::Loop => false,
            _ => is_worth_a_trial(&self.b, source, args, self.round.unroll_budget),
        };
        if is_wanted && self.failed_unrolls.get(&source).is_none_or(|&failures| failures < FAILURES) {
            if let Some(flow) = self.unroll(source, args, hint)? {
                return Ok(flow);
            }
            *self.failed_unrolls.entry(source).or_default() += 1;
        }
        self.keep_loop(source, args, hint)
    }

    /// A loop that waits at a barrier on each trip gains little from copies, unless they keep an array in registers.
    fn is_left_to_driver(&mut self, source: Value) -> bool {
        if !self.policy.hints_barrier_loops || self.round.unroll_budget == crate::RESCUE_BUDGET {
            return false;
        }
        let writes = self.writes.of(&self.b, self.b.regions(source)[0], limits::INLINED_DEPTH);
        let is_own_aggregate = |&root: &Value| {
            matches!(self.b[root].space, Space::Function | Space::Private) && !self.b.ty(root).pointee().is_numeric()
        };
        writes.has_barrier && !writes.roots.iter().any(is_own_aggregate)
    }

    fn begin_attempt(&mut self, source: Value) -> Attempt {
        let (marks, first) = ((self.b.open(), self.numbering.mark()), self.next_value());
        self.enter(self.b[source].imm);
        Attempt { marks, state: self.state.clone(), first, placed: self.placed }
    }

    fn abandon(&mut self, attempt: Attempt) {
        self.b.close(attempt.marks.0);
        self.numbering.forget_since(attempt.marks.1);
        self.frames.pop();
        self.frames.iter_mut().for_each(|frame| frame.edges.retain(|edge| edge.terminator < attempt.first));
        (self.state, self.placed) = (attempt.state, attempt.placed);
    }

    fn bind_params(&mut self, source: Value, values: &[Value]) {
        for (cursor, &value) in self.b.constructs[self.b[source].construct()].params.indices().zip(values) {
            self.map[self.b.lists.at(cursor).0 as usize] = value;
        }
    }

    /// Copies the body until it no longer comes round. `None` if it still does after too many copies.
    fn unroll(&mut self, source: Value, args: &[Value], hint: Hint) -> Result<Option<Flow>> {
        let body = self.b.regions(source)[0];
        let attempt = self.begin_attempt(source);
        let (mut values, mut blind_trips) = (Values::from_slice(args), 0);
        let is_bounded = self.b.quirks.contains(Quirks::UNROLL_COUNT_BOUNDS) && !self.policy.keeps_long_loops;
        let most_trips = if self.policy.must_unroll { limits::FORCED_UNROLL_TRIPS } else { limits::UNROLL_TRIPS };
        for trip in 1.. {
            self.bind_params(source, &values);
            let folded = self.folded_branches;
            values = match self.region(body)? {
                Flow::Yield(_) if is_bounded && hint == Hint::Unroll(trip) => {
                    return Ok(Some(self.end_scope(attempt.marks, Flow::Yield(Values::new()))));
                }
                Flow::Yield(next) => next,
                flow => return Ok(Some(self.end_scope(attempt.marks, flow))),
            };
            blind_trips += u32::from(self.folded_branches == folded);
            let is_hopeless = match hint {
                Hint::Unroll(0) => trip > most_trips || blind_trips > BLIND_TRIPS,
                Hint::Unroll(_) if is_bounded => false,
                Hint::Unroll(count) if self.policy.keeps_long_loops => trip > count,
                Hint::Unroll(count) => trip > most_trips.max(count) || blind_trips > count.min(BLIND_TRIPS),
                _ => {
                    let is_too_long = self.placed - attempt.placed > self.round.unroll_budget;
                    is_too_long || trip > limits::UNROLL_TRIPS || blind_trips > 0
                }
            };
            if is_hopeless {
                break;
            }
        }
        self.abandon(attempt);
        Ok(None)
    }

    /// The slots that a loop may change. Loads of other memory that it may change are forgotten.
    fn changed_slots(&mut self, source: Value) -> Vec<usize> {
        let writes = self.writes.of(&self.b, self.b.regions(source)[0], limits::INLINED_DEPTH);
        let mut pointers: Vec<Value> = writes.roots.iter().map(|root| self.map[root.0 as usize]).collect();
        let mut slots = Vec::new();
        // Another thread's writes to a buffer are seen afresh on each trip.
        self.numbering.clobber(Space::WriteBuffer);
        if writes.is_opaque {
            self.numbering.clobber_all();
        }
        while let Some(pointer) = pointers.pop() {
            let root = self.b.root(pointer);
            match self.b[root].op {
                Op::None => slots.push(self.b[root].imm as usize),
                Op::Bundle => pointers.extend(self.b.args(root)),
                _ => self.numbering.clobber_all(),
            }
        }
        slots.sort_unstable();
        slots.dedup();
        slots
    }

    fn keep_loop(&mut self, source: Value, args: &[Value], hint: Hint) -> Result<Flow> {
        let (body, span) = (self.b.regions(source)[0], self.b[source].span);
        let slots = self.changed_slots(source);
        let before: Vec<Value> = slots.iter().map(|&slot| self.state[slot]).chain(args.iter().copied()).collect();
        // An object is assumed to stay within its resource. If it does not, what came round guides another attempt.
        let mut guides = before.clone();
        let mut gives_up = false;
        loop {
            let widen_all = |it: &mut Self| {
                let mut header = Header::default();
                let widen = |(at, (&first, &guide))| {
                    let slot: Option<&usize> = slots.get(at);
                    it.widen(&mut header, slot.copied(), first, (!gives_up).then_some(guide))
                };
                (before.iter().zip(&guides).enumerate().map(widen).collect::<Vec<Value>>(), header)
            };
            // Twice, because the first values are placed before the loop starts and its parameters after.
            let initial: Values = widen_all(self).1.initial.iter().map(|&value| self.place(value)).collect();
            let attempt = self.begin_attempt(source);
            self.last_branch = attempt.first;
            self.frames.last_mut().expect("the attempt has a frame").hoisted = Some(Hoisted::default());
            let (during, header) = widen_all(self);
            let header = Header { initial, ..header };
            slots.iter().zip(&during).for_each(|(&slot, &value)| self.state[slot] = value);
            self.bind_params(source, &during[slots.len()..]);

            let mut next = header.initial.clone();
            let flow = match self.region(body)? {
                Flow::Yield(values) => {
                    let after: Vec<Value> = slots.iter().map(|&slot| self.state[slot]).chain(values).collect();
                    if !during.iter().zip(&after).all(|(&shape, &value)| self.gather(shape, value, &mut next)) {
                        gives_up = guides != before;
                        guides = after;
                        self.abandon(attempt);
                        continue;
                    }
                    self.b.push(Op::Yield, Ty::VOID, &next, 0);
                    Flow::Ended
                }
                flow => flow,
            };
            let region = self.seal(attempt.marks, flow);
            self.state = attempt.state;
            self.b.span = span;
            self.follow(source);
            for ((&param, initial), next) in header.params.iter().zip(&header.initial).zip(next) {
                if self.is_same(next, param) || self.is_same(next, *initial) {
                    self.aliases.add(param, *initial);
                }
            }
            let id = self.b.begin(hint);
            self.b.constructs[id].params = self.b.lists.add(&header.params);
            return Ok(self.finish(Op::Loop, id, &header.initial, &[region]));
        }
    }

    /// A value like `first` whose parts that may change are parameters. Nothing is placed.
    fn widen(&mut self, header: &mut Header, slot: Option<usize>, first: Value, guide: Option<Value>) -> Value {
        let ty = self.b.ty(first);
        if self.is_split(ty) {
            let holds_object = self.b.types.holds_object(ty);
            return self.build(ty, |it, index| {
                let member = it.member(first, index);
                let guide = guide.filter(|_| holds_object).map(|guide| it.member(guide, index));
                it.widen(header, slot, member, guide)
            });
        }
        if let Some(guide) = guide.filter(|_| self.b.types.holds_object(ty)) {
            if let Some(handle) = self.common_resource(&[first, guide]) {
                let mut index = self.b.args(handle)[0];
                if index.is_some() {
                    let first = self.index_of_handle(first);
                    index = self.widen(header, None, first, None);
                }
                return self.handle(ty, self.b[handle].imm, index, Flags::CHOSEN);
            } else if guide == first {
                return first;
            }
        }
        if let Some(slot) = slot.filter(|_| self.b.types.as_array(ty).is_some() && !self.b.types.holds_object(ty)) {
            self.pin(slot, ty);
        }
        let param = self.b.add(Op::Param, ty, &[], header.params.len() as u64);
        self.b[param].span = self.b.span;

        header.params.push(param);
        header.initial.push(first);
        param
    }

    /// Finds in `value` the next value of each parameter in `shape`. False if it has another shape.
    fn gather(&mut self, shape: Value, value: Value, next: &mut [Value]) -> bool {
        let (inst, start) = (self.b[shape], self.frames[self.frames.len() - 1].start);
        match inst.op {
            Op::Param if shape >= start => {
                next[inst.imm as usize] = if self.is_same(shape, value) { shape } else { self.place(value) };
                true
            }
            Op::Construct => (0..inst.args.len() as u32).all(|index| {
                let (shape, value) = (self.member(shape, index), self.member(value, index));
                self.gather(shape, value, next)
            }),
            Op::Handle if self.common_resource(&[shape, value]).is_some() => {
                let (index, next_index) = (self.b.args(shape)[0], self.index_of_handle(value));
                !index.is_some() || self.gather(index, next_index, next)
            }
            _ => !self.b.types.holds_object(inst.ty) || self.is_same(shape, value),
        }
    }
}
