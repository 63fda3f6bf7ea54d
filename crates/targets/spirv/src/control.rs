//! Structured regions to blocks, merges and phis.
//!
//! SPIR-V can break only from the innermost loop or switch. An exit that goes further breaks from that one with a
//! flag and its values in phis, and goes on from just after it.

use ir::{ConstructId, Hint, Op, Region, Scalar, Ty, Value};
use smallvec::SmallVec;
use spirv::{LoopControl, Op as Spv, SelectionControl};

use crate::constants::literal;
use crate::{Id, Ids, Writer};

#[derive(Default)]
pub struct Flow {
    /// The label of the open block; `None` where nothing can be reached.
    pub block: Option<Id>,
    frames: Vec<Frame>,
    /// Access chains and vectors made in the open regions, and so usable from here.
    pub chains: Vec<(Value, Id)>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Selection,
    Switch,
    Loop,
    /// A scope whose end is its loop's continue target.
    Continue,
}

/// An open construct.
struct Frame {
    construct: ConstructId,
    kind: Kind,
    merge: Id,
    edges: Vec<Edge>,
}

/// A branch to a frame's merge block.
struct Edge {
    from: Id,
    /// The depth of the frame whose results the values are. If it is further out, the edge only passes through.
    target: usize,
    values: Ids,
}

impl Writer<'_> {
    pub(crate) fn open_block(&mut self, label: Id) {
        self.out.code.push(Spv::Label, &[label]);
        self.flow.block = Some(label);
        self.lines.forget();
    }

    pub(crate) fn end_block(&mut self, op: Spv, operands: &[u32]) {
        self.out.code.push(op, operands);
        self.flow.block = None;
    }

    /// Writes a region, and returns what it yields if it gets that far.
    pub(crate) fn region(&mut self, region: Region) -> Option<Ids> {
        let chains = self.flow.chains.len();
        let yielded = self.sequence(&self.module.lists[region]);
        self.forget_since(chains);
        yielded
    }

    /// Leaves the reach of what was made after the first `chains`.
    pub(crate) fn forget_since(&mut self, chains: usize) {
        for (value, _) in self.flow.chains.drain(chains..).filter(|&(value, _)| self.module.ty(value).is_vector()) {
            self.ids[value.0 as usize] = 0;
        }
    }

    pub(crate) fn sequence(&mut self, values: &[Value]) -> Option<Ids> {
        let module = self.module;
        for &value in values {
            self.flow.block?;
            let inst = &module[value];
            self.locate(value);
            match inst.op {
                Op::Yield => return Some(self.values(module.args(value))),
                Op::Exit => {
                    let values = self.values(module.args(value));
                    self.exit(self.depth_of(inst.construct()), values);
                }
                Op::If => self.write_if(value),
                Op::Switch | Op::Scope => self.write_switch(value),
                Op::Loop => self.write_loop(value),
                _ => self.instruction(value),
            }
        }
        self.flow.block.map(|_| Ids::new())
    }

    fn depth_of(&self, construct: ConstructId) -> usize {
        self.flow.frames.iter().rposition(|frame| frame.construct == construct).expect("an exit is inside its target")
    }

    /// The frame whose merge an exit can branch to: its target, or the innermost loop or switch in the way.
    fn first_hop(&self, target: usize) -> usize {
        let frames = &self.flow.frames;
        let blocks = |kind| kind == Kind::Loop || kind == Kind::Switch && frames[target].kind != Kind::Continue;
        (target + 1..frames.len()).rfind(|&depth| blocks(frames[depth].kind)).unwrap_or(target)
    }

    /// Records an edge from the open block, and returns the label to branch to.
    fn add_edge(&mut self, hop: usize, target: usize, values: Ids) -> Id {
        let frame = &mut self.flow.frames[hop];
        frame.edges.extend(self.flow.block.map(|from| Edge { from, target, values }));
        frame.merge
    }

    fn exit(&mut self, target: usize, values: Ids) {
        let label = self.add_edge(self.first_hop(target), target, values);
        self.end_block(Spv::Branch, &[label]);
    }

    /// A break or continue needs no merge block of its own.
    fn exit_if(&mut self, condition: Id, when: bool, target: usize, values: Ids) {
        let (out, on) = (self.add_edge(self.first_hop(target), target, values), self.out.id());
        self.end_block(Spv::BranchConditional, &if when { [condition, out, on] } else { [condition, on, out] });
        self.open_block(on);
    }

    fn push_frame(&mut self, construct: ConstructId, kind: Kind, merge: Id) -> usize {
        self.flow.frames.push(Frame { construct, kind, merge, edges: Vec::new() });
        self.flow.frames.len() - 1
    }

    /// Writes a region that ends at the merge of the innermost frame.
    fn arm(&mut self, region: Region) {
        if let Some(values) = self.region(region) {
            self.exit(self.flow.frames.len() - 1, values);
        }
    }

    /// The one instruction of a region, if that is all it holds.
    fn only(&self, region: Region, op: Op) -> Option<Value> {
        if let [value] = self.module.lists[region] { Some(value).filter(|&it| self.module[it].op == op) } else { None }
    }

    fn write_if(&mut self, value: Value) {
        let module = self.module;
        let id = module[value].construct();
        let construct = &module.constructs[id];
        let condition = self.value(module.args(value)[0]);
        let empty = [0, 1].map(|arm| self.only(construct.regions[arm], Op::Yield));
        for arm in [0, 1] {
            if let (Some(exit), Some(other)) = (self.only(construct.regions[arm], Op::Exit), empty[1 - arm]) {
                let values = self.values(module.args(exit));
                self.exit_if(condition, arm == 0, self.depth_of(module[exit].construct()), values);
                let results = self.values(module.args(other));
                return self.set_results(id, &results);
            }
        }
        let merge = self.out.id();
        let depth = self.push_frame(id, Kind::Selection, merge);
        let mut labels = [self.out.id(), self.out.id()];
        if let Some((arm, only)) = [1, 0].into_iter().find_map(|arm| Some((arm, empty[arm]?))) {
            let values = self.values(module.args(only));
            labels[arm] = self.add_edge(depth, depth, values);
        }
        self.effect(Spv::SelectionMerge, &[merge, selection_control(construct.hint)]);
        self.end_block(Spv::BranchConditional, &[condition, labels[0], labels[1]]);
        for (label, &region) in labels.into_iter().zip(&construct.regions).filter(|&(label, _)| label != merge) {
            self.open_block(label);
            self.arm(region);
        }
        self.merge();
    }

    /// A scope is a switch with only a default.
    fn write_switch(&mut self, value: Value) {
        let module = self.module;
        let id = module[value].construct();
        let construct = &module.constructs[id];
        let (selector, scalar) = match module.args(value).first() {
            Some(&selector) => (self.value(selector), module.ty(selector).component()),
            None => (self.uint(0), Scalar::U32),
        };
        let mut labels: Ids = construct.regions.iter().map(|_| self.out.id()).collect();
        let (merge, default) = (self.out.id(), labels.len() - 1);
        let depth = self.push_frame(id, Kind::Switch, merge);
        // For a default with a block of its own, some drivers test every label again.
        let is_lone = default > 0 && construct.cases.iter().all(|case| case.1 as usize != default);
        if let Some(only) = self.only(construct.regions[default], Op::Yield).filter(|_| is_lone) {
            let values = self.values(module.args(only));
            labels[default] = self.add_edge(depth, depth, values);
        }
        let mut operands = Ids::from_slice(&[selector, labels[default]]);
        for &(bits, region) in &construct.cases {
            operands.extend(literal(scalar, bits));
            operands.push(labels[region as usize]);
        }
        self.check_length(operands.len());
        self.effect(Spv::SelectionMerge, &[merge, selection_control(construct.hint)]);
        self.end_block(Spv::Switch, &operands);
        let mut is_target = vec![false; labels.len()];
        construct.cases.iter().for_each(|&(_, region)| is_target[region as usize] = true);
        is_target[default] = labels[default] != merge;
        for index in (0..labels.len()).filter(|&index| is_target[index]) {
            self.open_block(labels[index]);
            self.arm(construct.regions[index]);
        }
        self.merge();
    }

    fn write_loop(&mut self, value: Value) {
        let module = self.module;
        let id = module[value].construct();
        let construct = &module.constructs[id];
        let (params, firsts) = (&module.lists[construct.params], self.values(module.args(value)));
        let Some(before) = self.flow.block else { return };
        let [header, body, next, merge] = [(); 4].map(|()| self.out.id());
        self.end_block(Spv::Branch, &[header]);
        self.open_block(header);
        // Where each phi's value and block for the next trip will go.
        let mut holes: SmallVec<[usize; 8]> = SmallVec::new();
        for (&param, first) in params.iter().zip(firsts) {
            self.ids[param.0 as usize] = self.phi(module.ty(param), &[first, before, 0, 0]);
            holes.push(self.out.code.0.len() - 2);
        }
        let control = match construct.hint {
            Hint::Unroll(_) => LoopControl::UNROLL,
            Hint::Loop => LoopControl::DONT_UNROLL,
            _ => LoopControl::NONE,
        };
        self.effect(Spv::LoopMerge, &[merge, next, control.bits()]);
        self.end_block(Spv::Branch, &[body]);
        self.open_block(body);

        self.push_frame(id, Kind::Loop, merge);
        let chains = self.flow.chains.len();
        let nexts = self.loop_body(&module.lists[construct.regions[0]], next);
        self.forget_since(chains);
        let nexts = nexts.unwrap_or_else(|| params.iter().map(|&param| self.undef(module.ty(param))).collect());
        for (hole, value) in holes.into_iter().zip(nexts) {
            self.out.code.0[hole..hole + 2].copy_from_slice(&[value, next]);
        }
        self.end_block(Spv::Branch, &[header]);
        self.merge();
    }

    /// Writes a loop's body and its continue block `next`, which it leaves open.
    fn loop_body(&mut self, body: &[Value], next: Id) -> Option<Ids> {
        let module = self.module;
        // `continue` leaves a scope. If only straight code follows that, it is the continue block.
        let is_straight =
            |op: Op| !matches!(op, Op::Discard | Op::Barrier | Op::DispatchMesh) && op.effect() < ir::Effect::Nested;
        let last_construct = body.iter().rposition(|&it| module[it].op != Op::Yield && !is_straight(module[it].op));
        let Some(at) = last_construct.filter(|&at| module[body[at]].op == Op::Scope) else {
            let nexts = self.sequence(body);
            if self.flow.block.is_some() {
                self.end_block(Spv::Branch, &[next]);
            }
            self.open_block(next);
            return nexts;
        };
        self.sequence(&body[..at]);
        let scope = module[body[at]].construct();
        self.push_frame(scope, Kind::Continue, next);
        self.arm(module.constructs[scope].regions[0]);
        let is_reached = self.flow.frames.last().is_some_and(|frame| !frame.edges.is_empty());
        if !is_reached {
            self.flow.frames.pop();
            self.open_block(next);
            return None;
        }
        self.merge();
        self.sequence(&body[at + 1..])
    }

    /// Closes the innermost frame: opens its merge block, makes its results, and sends passing exits on.
    fn merge(&mut self) {
        let Some(Frame { construct, merge, edges, .. }) = self.flow.frames.pop() else { return };
        let depth = self.flow.frames.len();
        self.open_block(merge);
        if edges.is_empty() {
            return self.end_block(Spv::Unreachable, &[]);
        }
        let mut targets: SmallVec<[usize; 2]> = edges.iter().map(|edge| edge.target).collect();
        targets.sort_unstable();
        targets.dedup();
        // Every phi comes before the first branch. The last target needs no flag: it is what remains.
        let mut arrivals: SmallVec<[(usize, Option<Id>, Ids); 2]> = SmallVec::new();
        for (index, &target) in targets.iter().enumerate() {
            let owner = self.flow.frames.get(target).map_or(construct, |frame| frame.construct);
            let flag = (index + 1 < targets.len())
                .then(|| self.join(Ty::BOOL, &edges, |w, edge| w.scalar(Scalar::Bool, (edge.target == target).into())));
            let results = self.module.lists[self.module.constructs[owner].results].iter().enumerate();
            let values = results.map(|(at, &result)| {
                let ty = self.module.ty(result);
                self.join(ty, &edges, |w, edge| if edge.target == target { edge.values[at] } else { w.undef(ty) })
            });
            arrivals.push((target, flag, values.collect()));
        }
        for (target, flag, values) in arrivals {
            match flag {
                Some(flag) => self.exit_if(flag, true, target, values),
                None if target == depth => self.set_results(construct, &values),
                None => self.exit(target, values),
            }
        }
    }

    /// The value that differs by the edge taken.
    fn join(&mut self, ty: Ty, edges: &[Edge], value: impl Fn(&mut Self, &Edge) -> Id) -> Id {
        let operands: Ids = edges.iter().flat_map(|edge| [value(self, edge), edge.from]).collect();
        self.check_length(operands.len());
        if operands.chunks(2).all(|pair| pair[0] == operands[0]) { operands[0] } else { self.phi(ty, &operands) }
    }

    fn phi(&mut self, ty: Ty, operands: &[u32]) -> Id {
        let id = self.op(Spv::Phi, ty, operands);
        self.relax(id, ty);
        id
    }

    fn set_results(&mut self, construct: ConstructId, values: &[Id]) {
        for (result, &id) in self.module.lists[self.module.constructs[construct].results].iter().zip(values) {
            self.ids[result.0 as usize] = id;
        }
    }
}

fn selection_control(hint: Hint) -> u32 {
    match hint {
        Hint::Flatten => SelectionControl::FLATTEN.bits(),
        Hint::Branch => SelectionControl::DONT_FLATTEN.bits(),
        _ => 0,
    }
}
