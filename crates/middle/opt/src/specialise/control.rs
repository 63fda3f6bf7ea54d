//! Branches, scopes and calls, and the merging of values where their paths meet.

use base::Result;
use ir::{ConstructId, Flags, FunctionId, Hint, Op, Region, Ty, Value, Values};
use smallvec::SmallVec;

use super::Specialiser;
use super::hoisting::Hoisted;
use super::memory::PROMOTED_ELEMENTS;

/// An array with more elements is kept in memory when a loop changes it.
pub(super) const MERGED_ELEMENTS: u32 = 32;

/// How a copied region ends. The terminator waits for whoever closes the real region.
pub(super) enum Flow {
    Yield(Values),
    /// Leaves the frame at this index.
    Exit(usize, Values),
    /// Its terminator is placed.
    Ended,
}

/// A construct or call that is being copied.
pub(super) struct Frame {
    /// The source's construct.
    pub source: u64,
    /// The variables that outlive it.
    pub slots: usize,
    /// Values from here on are made inside it.
    pub start: Value,
    pub edges: Vec<Edge>,
    /// What goes before it. A branch or a kept loop has this from the start.
    pub hoisted: Option<Hoisted>,
}

impl Frame {
    pub const CALL: u64 = u64::MAX;

    /// Whether it is known to become a real construct.
    pub fn stays(&self) -> bool {
        self.hoisted.is_some() || !self.edges.is_empty()
    }
}

/// A path to the end of a frame.
pub(super) struct Edge {
    pub terminator: Value,
    /// The state of the frame's slots, and then the values that the source's terminator gives.
    values: Vec<Value>,
}

/// The results that a construct needs.
struct Merge {
    start: Value,
    /// Whether it is a branch that every run of the shader comes to.
    is_certain: bool,
    results: Values,
    /// For each result, its value on each edge.
    incoming: Vec<Value>,
}

impl Specialiser<'_> {
    /// Copies a construct, call or terminator. Returns how the region ends, if it ends here.
    pub(super) fn control(&mut self, source: Value) -> Result<Option<Flow>> {
        let (inst, args) = (self.b[source], self.operands(source));
        let flow = match inst.op {
            Op::Yield => return Ok(Some(Flow::Yield(args))),
            Op::Exit | Op::Return => {
                let target = if inst.op == Op::Exit { inst.imm } else { Frame::CALL };
                let frame = self.frames.iter().rposition(|frame| frame.source == target);
                return Ok(Some(Flow::Exit(frame.expect("an exit is inside its target"), args)));
            }
            Op::Call => return self.call(source, &args),
            Op::If | Op::Switch => self.branch(source, args[0])?,
            Op::Scope => self.scope(inst.imm, self.b.regions(source)[0])?,
            Op::Loop => self.copy_loop(source, &args)?,
            _ => {
                self.b.push(inst.op, Ty::VOID, &[], 0);
                Flow::Ended
            }
        };
        let Flow::Yield(values) = flow else { return Ok(Some(flow)) };
        for (cursor, value) in self.b.constructs[inst.construct()].results.indices().zip(values) {
            self.map[self.b.lists.at(cursor).0 as usize] = value;
        }
        Ok(None)
    }

    fn call(&mut self, source: Value, args: &[Value]) -> Result<Option<Flow>> {
        let inst = self.b[source];
        let callee = &self.b.functions[FunctionId(inst.imm as u32)];
        let is_exponent = |&arg: &Value| {
            let ty = self.b.ty(arg);
            ty.is_numeric() && !ty.is_matrix() && self.b.whole_exponent(arg).is_some()
        };
        let makes_product = callee.no_inline
            && args.iter().any(is_exponent)
            && self.writes.of(&self.b, callee.body, base::limits::INLINED_DEPTH).has_power;
        // Objects, and pointers to anything but variables, cannot cross a call.
        let can_stay = |&arg: &Value| {
            let inst = &self.b[arg];
            !self.b.types.holds_object(inst.ty)
                && (!inst.ty.is_pointer()
                    || inst.op == Op::Var
                    || self.is_promoted(arg) && self.is_local(arg)
                    || self.is_small_constant(arg))
        };
        let stays = callee.no_inline && !makes_product && !self.b.types.holds_object(callee.returns);
        if callee.body.is_empty() || !self.round.is_first || stays && args.iter().all(can_stay) {
            self.map[source.0 as usize] = self.with_spills(inst, args);
            return Ok(None);
        }
        for (param, &arg) in callee.params.iter().zip(args) {
            self.map[param.0 as usize] = arg;
        }
        let (body, caller) = (callee.body, self.enter_call(FunctionId(inst.imm as u32)));
        let flow = self.scope(Frame::CALL, body)?;
        self.call = caller;
        Ok(match flow {
            Flow::Yield(values) => {
                self.map[source.0 as usize] = values.first().copied().unwrap_or_else(|| self.b.undef(inst.ty));
                None
            }
            flow => Some(flow),
        })
    }

    /// Starts a frame, and returns its index.
    pub(super) fn enter(&mut self, source: u64) -> usize {
        self.frames.push(Frame {
            source,
            slots: self.state.len(),
            start: self.next_value(),
            edges: Vec::new(),
            hoisted: None,
        });
        self.frames.len() - 1
    }

    pub(super) fn scope(&mut self, source: u64, region: Region) -> Result<Flow> {
        let marks = (self.b.open(), self.numbering.mark());
        self.enter(source);
        let flow = self.region(region)?;
        Ok(self.end_scope(marks, flow))
    }

    /// Ends the innermost frame, whose one region is open. Unless something left it early, it leaves no trace.
    pub(super) fn end_scope(&mut self, marks: (usize, usize), flow: Flow) -> Flow {
        let own = self.frames.len() - 1;
        let flow = match flow {
            Flow::Exit(frame, values) if frame == own => Flow::Yield(values),
            flow => flow,
        };
        if !self.frames[own].stays() {
            self.frames.pop();
            self.b.dissolve(marks.0);
            return flow;
        }
        let region = self.seal(marks, flow);
        let id = self.b.begin(Hint::None);
        self.finish(Op::Scope, id, &[], &[region])
    }

    /// Closes a region of the innermost frame with the terminator for its flow.
    pub(super) fn seal(&mut self, marks: (usize, usize), flow: Flow) -> Region {
        let edge = match flow {
            Flow::Yield(values) => Some((Op::Yield, self.frames.len() - 1, values)),
            Flow::Exit(frame, values) => Some((Op::Exit, frame, values)),
            Flow::Ended => None,
        };
        if let Some((op, frame, values)) = edge {
            let terminator = self.b.push(op, Ty::VOID, &[], 0);
            let frame = &mut self.frames[frame];
            frame.edges.push(Edge { terminator, values: [&self.state[..frame.slots], &values].concat() });
        }
        self.numbering.forget_since(marks.1);
        self.b.close(marks.0)
    }

    fn branch(&mut self, source: Value, selector: Value) -> Result<Flow> {
        let (inst, selector) = (self.b[source], self.place(selector));
        let regions = SmallVec::<[Region; 2]>::from_slice(self.b.regions(source));
        let construct = &self.b.constructs[inst.construct()];
        if let Some(bits) = self.b.bits(selector).or(self.is_undef(selector).then_some(0)) {
            self.folded_branches += 1;
            let taken = match inst.op {
                Op::If => usize::from(bits == 0),
                _ => construct.cases.iter().find(|case| case.0 == bits).map_or(regions.len() - 1, |it| it.1 as usize),
            };
            return self.scope(inst.imm, regions[taken]);
        }
        let (hint, cases) = (construct.hint, construct.cases.clone());
        self.last_branch = self.next_value();
        let (own, before) = (self.enter(inst.imm), SmallVec::<[Value; 32]>::from_slice(&self.state));
        self.frames[own].hoisted = Some(Hoisted::default());
        let mut copies = SmallVec::<[Region; 2]>::new();
        for region in regions {
            let marks = (self.b.open(), self.numbering.mark());
            let flow = match self.region(region)? {
                Flow::Exit(frame, values) if frame == own => Flow::Yield(values),
                flow => flow,
            };
            copies.push(self.seal(marks, flow));
            self.state.copy_from_slice(&before);
        }
        let id = self.b.begin(hint);
        self.b.constructs[id].cases = cases;
        self.b.span = inst.span;
        self.follow(source);
        Ok(self.finish(inst.op, id, &[selector], &copies))
    }

    /// Ends the innermost frame as a real construct, with a result for each value that differs between its edges.
    pub(super) fn finish(&mut self, op: Op, id: ConstructId, args: &[Value], regions: &[Region]) -> Flow {
        let Frame { slots, start, edges, hoisted, .. } = self.frames.pop().expect("a frame is open");
        hoisted.into_iter().for_each(|hoisted| self.land(hoisted));
        let is_certain = op == Op::If && self.policy.demands_assignment && self.is_always_reached();
        let mut merge = Merge { start, is_certain, results: Values::new(), incoming: Vec::new() };
        let (mut given, before) = (Values::new(), self.b.debug.is_some().then(|| self.state[..slots].to_vec()));
        for at in 0..edges.iter().map(|edge| edge.values.len()).min().unwrap_or(0) {
            let mut value = edges[0].values[at];
            if value >= start || edges[1..].iter().any(|edge| edge.values[at] != value) {
                value = self.merge(&mut merge, edges.iter().map(|edge| edge.values[at]).collect());
            }
            if at < slots { self.state[at] = value } else { given.push(value) }
        }
        for (at, edge) in edges.iter().enumerate() {
            let marks = (self.b.open(), self.numbering.mark());
            let values: Values =
                merge.incoming.iter().skip(at).step_by(edges.len()).map(|&it| self.place(it)).collect();
            self.numbering.forget_since(marks.1);
            let (prelude, values) = (self.b.close(marks.0), self.b.lists.add(&values));
            if !prelude.is_empty() {
                self.preludes.insert(edge.terminator, prelude);
            }
            let terminator = &mut self.b[edge.terminator];
            (terminator.args, terminator.imm) = (values, if terminator.op == Op::Exit { id.0.into() } else { 0 });
        }
        self.b.constructs[id].results = self.b.lists.add(&merge.results);
        self.b.constructs[id].regions = regions.into();
        self.b.push(op, Ty::VOID, args, id.0.into());
        self.placed += 2 + merge.results.len();
        if edges.is_empty() {
            self.b.push(Op::Unreachable, Ty::VOID, &[], 0);
            return Flow::Ended;
        }
        before.into_iter().flatten().enumerate().for_each(|(slot, old)| self.describe_slot(slot, old));
        Flow::Yield(given)
    }

    pub(super) fn is_always_reached(&self) -> bool {
        self.frames.iter().all(|frame| frame.source == Frame::CALL && frame.edges.is_empty())
    }

    /// The value after a construct, from that on each of its edges. Nothing is placed.
    fn merge(&mut self, merge: &mut Merge, mut values: Values) -> Value {
        values.iter_mut().for_each(|value| *value = self.aliases.resolve(&self.b, *value));
        let Some(&first) = values.iter().find(|&&value| !self.is_undef(value)) else { return values[0] };
        let ty = self.b.ty(first);
        values.iter_mut().for_each(|value| *value = self.zero_if_unset(*value));
        // An object that only some paths set is that object on all.
        let is_whole = self.b.types.member_count(ty) == 0;
        let mut defined = values.iter().copied().filter(|&value| !is_whole || !self.is_undef(value));
        let is_unassigned =
            merge.is_certain && self.b[first].op == Op::Handle && values.iter().any(|&it| self.is_undef(it));
        if defined.all(|value| self.is_same(value, first)) && !self.is_inside(first, merge.start) && !is_unassigned {
            return first;
        }
        // An array that is held as its elements would otherwise be built anew on each edge.
        let is_in_pieces = self.b.types.as_array(ty).is_some_and(|(_, len)| len <= PROMOTED_ELEMENTS)
            && values.iter().any(|&value| self.b[value].op == Op::Construct);
        if is_in_pieces || self.is_split(ty) {
            return self.build(ty, |it, index| {
                let members = values.iter().map(|&value| it.member(value, index)).collect();
                it.merge(merge, members)
            });
        }
        if !ty.is_numeric()
            && let Some(handle) = self.common_resource(&values)
        {
            let mut index = self.b.args(handle)[0];
            if index.is_some() {
                let fallback = if self.is_inside(index, merge.start) { self.b.uint(0) } else { index };
                let indices = values.iter().map(|&it| self.b.args(it).first().copied().unwrap_or(fallback)).collect();
                index = self.merge(merge, indices);
            }
            let handle = self.chosen_handle(handle, index, &values);
            self.b[handle].flags.set(Flags::UNASSIGNED, is_unassigned);
            return handle;
        }
        let result = self.b.add(Op::Result, ty, &[], merge.results.len() as u64);
        self.b[result].span = self.b.span;
        self.note_range(result, &values);
        merge.results.push(result);
        merge.incoming.extend(values);
        result
    }

    pub(super) fn index_of_handle(&mut self, handle: Value) -> Value {
        if self.is_undef(handle) { self.b.undef(Ty::UINT) } else { self.b.args(handle)[0] }
    }

    /// Whether values of this type cross the end of a construct member by member.
    pub(super) fn is_split(&self, ty: Ty) -> bool {
        match self.b.types.as_array(ty) {
            Some((_, len)) => len > 0 && (len <= MERGED_ELEMENTS || self.b.types.holds_object(ty)),
            None => self.b.types.as_struct(ty).is_some(),
        }
    }

    pub(super) fn is_same(&self, a: Value, b: Value) -> bool {
        let (a, b) = (self.aliases.resolve(&self.b, a), self.aliases.resolve(&self.b, b));
        let (x, y) = (&self.b[a], &self.b[b]);
        a == b
            || (x.op, x.ty, x.imm, x.flags) == (y.op, y.ty, y.imm, y.flags)
                && self.is_floating(a)
                && self.b.args(a).iter().zip(self.b.args(b)).all(|(&a, &b)| self.is_same(a, b))
    }

    fn is_inside(&self, value: Value, start: Value) -> bool {
        let value = self.aliases.resolve(&self.b, value);
        match self.b[value].op {
            _ if value < start => false,
            _ if self.is_floating(value) => self.b.args(value).iter().any(|&arg| self.is_inside(arg, start)),
            Op::Param | Op::Result => true,
            op => op.effect() != ir::Effect::Free,
        }
    }
}
