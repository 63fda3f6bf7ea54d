//! Regions, constructs and calls.

use base::{Code, Result, bail, limits};
use ir::{Effect, Fence, FunctionId, Hint, Op, Quirks, Region, Value};
use smallvec::SmallVec;

use crate::value::Val;
use crate::{Lanes, Machine, Place};

/// Direct3D's limit, which bounds the memory of a run.
const MOST_THREADS: u32 = 1024;

impl Machine<'_> {
    pub fn run_group(&mut self, group: [u32; 3]) -> Result<()> {
        if self.lanes > MOST_THREADS {
            bail!(Limit, self.entry.span, "a group has more than {MOST_THREADS} threads");
        }
        let is_traced = |&lane: &u32| Some(self.dispatch_thread_id(group, lane)) == self.dispatch.traced;
        self.traced = self.dispatch.traced.and_then(|_| (0..self.lanes).find(is_traced));
        self.begin(Place::Group(group));
        let ended = self.run_entry(self.lanes);
        self.traced.into_iter().for_each(|lane| self.report_nan(lane));
        ended
    }

    /// Forgets the lanes that ran before.
    pub fn begin(&mut self, place: Place) {
        // A NaN in a buffer may be meant, so a compute shader's are looked for only on request.
        let is_watched = self.traced.is_some() || !matches!(place, Place::Group(_));
        self.first_nans = vec![None; if is_watched { self.lanes as usize } else { 0 }];
        (self.place, self.steps) = (place, 0);
        self.variables.clear();
        self.accesses.clear();
    }

    /// On the first lanes.
    pub fn run_entry(&mut self, count: u32) -> Result<()> {
        self.call(Value::NONE, self.entry.function, (0..count).collect()).map(drop)
    }

    fn call(&mut self, call: Value, function: FunctionId, lanes: Lanes) -> Result<Lanes> {
        let (module, function) = (self.module, &self.module.functions[function]);
        if self.calls.len() > limits::INLINED_DEPTH as usize {
            bail!(Limit, self.span, "calls are nested more than {} deep", limits::INLINED_DEPTH);
        }
        if function.body.is_empty() {
            return self.not_implemented("a function of another library");
        }
        self.pass(module.args(call), &function.params, &lanes);
        self.calls.push((call, Lanes::new()));
        self.region(function.body, lanes, &[])?;
        let mut returned = self.calls.pop().unwrap_or((call, Lanes::new())).1;
        returned.sort_unstable();
        Ok(returned)
    }

    /// All values are read before any is written, since a loop may permute its parameters.
    fn pass(&mut self, values: &[Value], receivers: &[Value], lanes: &[u32]) {
        for &lane in lanes.iter().filter(|_| !values.is_empty()) {
            let read: SmallVec<[_; 8]> = values.iter().map(|&value| self.get(value, lane)).collect();
            receivers.iter().zip(read).for_each(|(&receiver, value)| self.set(receiver, lane, value));
        }
    }

    /// Returns the lanes that reach its `Yield`, whose operands go to `receivers`.
    fn region(&mut self, region: Region, mut lanes: Lanes, receivers: &[Value]) -> Result<Lanes> {
        let module = self.module;
        for &value in &module.lists[region] {
            let (Some(&first), inst, args) = (lanes.first(), &module[value], module.args(value)) else { break };
            self.span = if inst.span.is_none() { self.span } else { inst.span };
            self.steps += lanes.len() as u64;
            if self.steps > self.dispatch.steps {
                let message = format_args!(
                    "the group is still running after {} steps; --steps raises this limit",
                    self.dispatch.steps
                );
                return Err(self.problem(Code::Limit, self.span, first, message));
            }
            match inst.op {
                Op::Yield => {
                    self.pass(args, receivers, &lanes);
                    return Ok(lanes);
                }
                Op::Exit => {
                    self.pass(args, &module.lists[module.constructs[inst.construct()].results], &lanes);
                    self.left.entry(inst.construct()).or_default().append(&mut lanes);
                }
                Op::Return => {
                    self.traced
                        .filter(|lane| lanes.contains(lane))
                        .into_iter()
                        .for_each(|lane| self.trace(value, lane));
                    let depth = self.calls.len() - 1;
                    self.pass(args, &[self.calls[depth].0], &lanes);
                    self.calls[depth].1.append(&mut lanes);
                }
                Op::DebugBreak => {
                    if let Some(&lane) = lanes.iter().find(|&&lane| inst.imm != 0 && !self.is_helper(lane)) {
                        let message = self.assertion(value, lane);
                        return Err(self.problem(Code::Assertion, self.span, lane, format_args!("{message}")));
                    }
                }
                Op::Discard if !self.helpers.is_empty() => {
                    lanes.iter().for_each(|&lane| self.helpers[lane as usize] = true);
                    lanes.retain(|&lane| !self.helpers[lane as usize & !3..][..4].iter().all(|&it| it));
                }
                Op::Barrier => self.barrier(value, &lanes),
                op if op.effect() == Effect::Nested => {
                    lanes = stacker::maybe_grow(1 << 17, 1 << 22, || self.nested(value, lanes))?
                }
                // Helpers are no part of the wave, but need answers that let their loops end.
                op if op.effect() == Effect::Convergent && !op.needs_quad() && !self.helpers.is_empty() => {
                    let (helpers, others): (Lanes, Lanes) = lanes.iter().partition(|&&lane| self.is_helper(lane));
                    [helpers, others].iter().try_for_each(|lanes| self.wave_operation(value, lanes))?
                }
                op if op.effect() == Effect::Convergent => self.wave_operation(value, &lanes)?,
                _ => {
                    for &lane in &lanes {
                        let is_dropped = self.is_helper(lane) && module.is_seen_outside(value);
                        let result = if is_dropped { Val::Bits(0) } else { self.evaluate(value, lane)? };
                        if !self.first_nans.is_empty() {
                            self.watch(value, &result, lane);
                        }
                        self.set(value, lane, result);
                    }
                }
            }
        }
        Ok(Lanes::new())
    }

    fn nested(&mut self, value: Value, mut lanes: Lanes) -> Result<Lanes> {
        let (module, inst) = (self.module, &self.module[value]);
        if inst.op == Op::Call {
            return self.call(value, FunctionId(inst.imm as u32), lanes);
        }
        let (construct, args, mut finished) = (&module.constructs[inst.construct()], module.args(value), Lanes::new());
        if inst.op == Op::Loop {
            self.pass(args, &module.lists[construct.params], &lanes);
            let (is_bounded, mut trips) = (module.quirks.contains(Quirks::UNROLL_COUNT_BOUNDS), 0u32);
            while !lanes.is_empty() {
                lanes = self.region(construct.regions[0], lanes, &module.lists[construct.params])?;
                trips = trips.saturating_add(1);
                if is_bounded && construct.hint == Hint::Unroll(trips) {
                    finished.append(&mut lanes);
                }
            }
        }
        let mut chosen: Vec<_> = lanes.iter().map(|&lane| (self.choose(value, lane), lane)).collect();
        chosen.sort_unstable();
        for together in chosen.chunk_by(|a, b| a.0 == b.0) {
            let lanes = together.iter().map(|it| it.1).collect();
            finished.extend(self.region(construct.regions[together[0].0], lanes, &module.lists[construct.results])?);
        }
        finished.extend(self.left.remove(&inst.construct()).unwrap_or_default());
        finished.sort_unstable();
        Ok(finished)
    }

    /// The region of an `If`, `Switch` or `Scope` that a lane enters.
    fn choose(&mut self, value: Value, lane: u32) -> usize {
        let (module, inst) = (self.module, &self.module[value]);
        let Some(&selector) = module.args(value).first() else { return 0 };
        let (selector, construct) = (self.scalar(selector, lane), &module.constructs[inst.construct()]);
        match inst.op {
            Op::If => usize::from(selector == 0),
            _ => construct
                .cases
                .iter()
                .find(|case| case.0 == selector)
                .map_or(construct.regions.len() - 1, |case| case.1 as usize),
        }
    }

    fn barrier(&mut self, value: Value, lanes: &[u32]) {
        let more = self.module.args(value).get(1).map_or(0, |&bits| self.scalar(bits, lanes[0]));
        if (self.module[value].imm | more) & Fence::GROUP_SYNC.bits() == 0 {
            return;
        }
        self.accesses.clear();
        if let Some(absent) = (0..self.lanes).find(|&lane| lanes.get(lane as usize) != Some(&lane)) {
            let message = format_args!(
                "{} of {} threads reach this barrier, and {:?} does not",
                lanes.len(),
                self.lanes,
                self.thread_id(absent)
            );
            self.report(*self.problem(Code::DivergentBarrier, self.span, lanes[0], message));
        }
    }
}
