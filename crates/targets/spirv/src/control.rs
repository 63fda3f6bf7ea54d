//! Structured regions to blocks, merges and phis.
//!
//! The legaliser has left only the exits that SPIR-V has: `break`, and `continue`.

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

/// An open construct.
struct Frame {
    construct: ConstructId,
    merge: Id,
    /// The block that each branch to the merge comes from, and the results that it brings.
    edges: Vec<(Id, Ids)>,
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
                    self.exit(inst.construct(), values);
                }
                Op::If => self.write_if(value),
                Op::Switch | Op::Scope => self.write_switch(value),
                Op::Loop => self.write_loop(value),
                _ => self.instruction(value),
            }
        }
        self.flow.block.map(|_| Ids::new())
    }

    /// Records an edge from the open block to a construct's merge, and returns the label to branch to.
    fn add_edge(&mut self, target: ConstructId, values: Ids) -> Id {
        let frame =
            self.flow.frames.iter_mut().rfind(|it| it.construct == target).expect("an exit is inside its target");
        frame.edges.extend(self.flow.block.map(|from| (from, values)));
        frame.merge
    }

    fn exit(&mut self, target: ConstructId, values: Ids) {
        let label = self.add_edge(target, values);
        self.end_block(Spv::Branch, &[label]);
    }

    fn push_frame(&mut self, construct: ConstructId, merge: Id) {
        self.flow.frames.push(Frame { construct, merge, edges: Vec::new() });
    }

    /// Writes a region of a construct, which ends at its merge.
    fn arm(&mut self, construct: ConstructId, region: Region) {
        if let Some(values) = self.region(region) {
            self.exit(construct, values);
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
                // A break or continue needs no merge block of its own.
                let values = self.values(module.args(exit));
                let (out, on) = (self.add_edge(module[exit].construct(), values), self.out.id());
                self.end_block(
                    Spv::BranchConditional,
                    &if arm == 0 { [condition, out, on] } else { [condition, on, out] },
                );
                self.open_block(on);
                for (result, &given) in module.lists[construct.results].iter().zip(module.args(other)) {
                    self.ids[result.0 as usize] = self.value(given);
                }
                return;
            }
        }
        let merge = self.out.id();
        self.push_frame(id, merge);
        let mut labels = [self.out.id(), self.out.id()];
        if let Some((arm, only)) = [1, 0].into_iter().find_map(|arm| Some((arm, empty[arm]?))) {
            let values = self.values(module.args(only));
            labels[arm] = self.add_edge(id, values);
        }
        self.effect(Spv::SelectionMerge, &[merge, selection_control(construct.hint)]);
        self.end_block(Spv::BranchConditional, &[condition, labels[0], labels[1]]);
        for (label, &region) in labels.into_iter().zip(&construct.regions).filter(|&(label, _)| label != merge) {
            self.open_block(label);
            self.arm(id, region);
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
        self.push_frame(id, merge);
        // For a default with a block of its own, some drivers test every label again.
        let is_lone = default > 0 && construct.cases.iter().all(|case| case.1 as usize != default);
        if let Some(only) = self.only(construct.regions[default], Op::Yield).filter(|_| is_lone) {
            let values = self.values(module.args(only));
            labels[default] = self.add_edge(id, values);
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
            self.arm(id, construct.regions[index]);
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

        self.push_frame(id, merge);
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
        let Some(at) = legalise::continue_scope(module, body) else {
            let nexts = self.sequence(body);
            if self.flow.block.is_some() {
                self.end_block(Spv::Branch, &[next]);
            }
            self.open_block(next);
            return nexts;
        };
        self.sequence(&body[..at]);
        let scope = module[body[at]].construct();
        self.push_frame(scope, next);
        self.arm(scope, module.constructs[scope].regions[0]);
        let is_reached = self.flow.frames.last().is_some_and(|frame| !frame.edges.is_empty());
        if !is_reached {
            self.flow.frames.pop();
            self.open_block(next);
            return None;
        }
        self.merge();
        self.sequence(&body[at + 1..])
    }

    /// Closes the innermost frame: opens its merge block, and makes its results.
    fn merge(&mut self) {
        let Some(Frame { construct, merge, edges }) = self.flow.frames.pop() else { return };
        self.open_block(merge);
        let Some((_, firsts)) = edges.first() else { return self.end_block(Spv::Unreachable, &[]) };
        for (at, &result) in self.module.lists[self.module.constructs[construct].results].iter().enumerate() {
            let operands: Ids = edges.iter().flat_map(|(from, values)| [values[at], *from]).collect();
            self.check_length(operands.len());
            let differs = edges.iter().any(|edge| edge.1[at] != firsts[at]);
            self.ids[result.0 as usize] =
                if differs { self.phi(self.module.ty(result), &operands) } else { firsts[at] };
        }
    }

    fn phi(&mut self, ty: Ty, operands: &[u32]) -> Id {
        let id = self.op(Spv::Phi, ty, operands);
        self.relax(id, ty);
        id
    }
}

fn selection_control(hint: Hint) -> u32 {
    match hint {
        Hint::Flatten => SelectionControl::FLATTEN.bits(),
        Hint::Branch => SelectionControl::DONT_FLATTEN.bits(),
        _ => 0,
    }
}
