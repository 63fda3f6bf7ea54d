//! Constructs become blocks, and their results phis.

use base::{Result, bail};
use ir::{Effect, Hint, Op, Region, Value};

use super::Emitter;
use super::code::Scalars;
use crate::ops::Dx;
use bitcode::{Compare, Constant, Linkage, Metadata, Type, TypeKind};

pub struct Frame {
    construct: Value,
    end: bitcode::Value,
    /// The block that each path to the end comes from, and the values it brings.
    edges: Vec<(bitcode::Value, Scalars)>,
}

impl Emitter<'_> {
    /// Returns the operands of its `Yield`, if it has one, and then leaves its block open.
    pub(super) fn region(&mut self, region: Region) -> Result<Option<Scalars>> {
        let (ir, mark) = (self.ir, self.c.known.mark());
        let mut yielded = None;
        for &value in &ir.lists[region] {
            if self.c.block.is_none() {
                break;
            }
            self.mark(value, None);
            match ir[value].op {
                Op::If | Op::Switch | Op::Loop | Op::Scope => self.construct(value)?,
                Op::Yield => yielded = Some(self.given(value)),
                Op::Exit => self.exit(value),
                Op::Return => self.leave(value)?,
                op if op.effect() == Effect::Terminator => self.stop(op),
                _ => self.instruction(value)?,
            }
        }
        self.c.known.forget_since(mark);
        Ok(yielded)
    }

    /// What the phis of a construct take: scalars, and each long vector whole.
    fn given(&mut self, giver: Value) -> Scalars {
        let mut given = Scalars::new();
        for &value in self.ir.args(giver) {
            let list = self.list(value);
            if self.is_long(self.ir.ty(value)) {
                given.push(self.c.gather(&self.pool[list]));
            } else {
                given.extend_from_slice(&self.pool[list]);
            }
        }
        given
    }

    fn stop(&mut self, op: Op) {
        if op != Op::Unreachable {
            self.call(if op == Op::IgnoreHit { Dx::IgnoreHit } else { Dx::AcceptHit }, Type::VOID, Type::VOID, &[]);
        }
        // Only a library may hold an `unreachable`.
        let is_library = self.options.profile.stage == ir::Stage::Library;
        self.c.end(if is_library { bitcode::Op::Unreachable } else { bitcode::Op::Return }, &[]);
    }

    fn jump(&mut self, frame: usize, values: Scalars) {
        let from = self.c.end(bitcode::Op::Branch, &[self.frames[frame].end]);
        self.frames[frame].edges.push((from, values));
    }

    fn exit(&mut self, exit: Value) {
        let (ir, values) = (self.ir, self.given(exit));
        let target = self.frames.iter().rposition(|it| ir[it.construct].imm == ir[exit].imm).expect("exits are inside");
        self.jump(target, values);
    }

    /// DXC's own way to keep a branch that drivers would fold.
    pub(super) fn opaque_truth(&mut self) -> bitcode::Value {
        let module = &mut self.c.module;
        let global = *self.break_condition.get_or_insert_with(|| {
            let ty = module.ty(TypeKind::Array(Type::I32, 1));
            let zeros = module.constant(ty, Constant::Zero);
            module.define("dx.break.cond", zeros, 0, true, Linkage::Internal)
        });
        let zero = self.c.int(0);
        let pointer = self.c.element(&[global, zero, zero]);
        let loaded = self.c.push(bitcode::Op::Load, Type::I32, &[pointer]);
        self.c.compare(Compare::Eq, loaded, zero)
    }

    fn define_all(&mut self, values: Region, mut scalars: &[bitcode::Value]) {
        for &value in &self.ir.lists[values] {
            if self.is_long(self.ir.ty(value)) {
                let own = self.c.spread(scalars[0]);
                self.define(value, &own);
                scalars = &scalars[1..];
                continue;
            }
            let own;
            (own, scalars) = scalars.split_at(self.ir.types.leaf_count(self.ir.ty(value)) as usize);
            self.define(value, own);
        }
    }

    fn construct(&mut self, value: Value) -> Result<()> {
        let (ir, inst) = (self.ir, self.ir[value]);
        let construct = &ir.constructs[inst.construct()];
        self.c.precise = false;
        if self.conditional_discard(value) {
            return Ok(());
        }
        let (end, own) = (self.c.new_block(), self.frames.len());
        self.frames.push(Frame { construct: value, end, edges: Vec::new() });
        match inst.op {
            Op::Loop => self.repeat(value)?,
            Op::Scope => {
                if let Some(values) = self.region(construct.regions[0])? {
                    self.jump(own, values);
                }
            }
            _ => self.branch(value)?,
        }
        let edges = self.frames.pop().expect("the construct has a frame").edges;
        if edges.is_empty() {
            return Ok(());
        }
        self.c.start(end);
        let mut results = Scalars::new();
        for (at, &first) in edges[0].1.iter().enumerate() {
            let pairs: Scalars = edges.iter().flat_map(|(from, values)| [values[at], *from]).collect();
            let differs = edges.iter().any(|edge| edge.1[at] != first);
            results.push(if differs { self.c.push(bitcode::Op::Phi, self.c.ty(first), &pairs) } else { first });
        }
        self.define_all(construct.results, &results);
        Ok(())
    }

    /// `if (c) discard;` is one operation.
    fn conditional_discard(&mut self, value: Value) -> bool {
        let ir = self.ir;
        let ops = |region: Region| ir.lists[region].iter().map(|&it| ir[it].op);
        let is_it = ir[value].op == Op::If
            && ir.constructs[ir[value].construct()].results.is_empty()
            && ops(ir.regions(value)[0]).eq([Op::Discard, Op::Yield])
            && ops(ir.regions(value)[1]).eq([Op::Yield]);
        if is_it {
            let condition = self.scalar(ir.args(value)[0]);
            self.span = ir[ir.lists[ir.regions(value)[0]][0]].span;
            self.call(Dx::Discard, Type::VOID, Type::VOID, &[condition]);
        }
        is_it
    }

    fn branch(&mut self, value: Value) -> Result<()> {
        let (ir, own) = (self.ir, self.frames.len() - 1);
        let construct = &ir.constructs[ir[value].construct()];
        let selector = self.scalar(ir.args(value)[0]);
        let mut blocks: Vec<bitcode::Value> = construct.regions.iter().map(|_| self.c.new_block()).collect();
        let is_empty = |&arm: &Region| arm.len() == 1 && ir[ir.lists[arm][0]].op == Op::Yield;
        let skipped = construct.regions.iter().rposition(is_empty).filter(|_| ir[value].op == Op::If);
        let mut passed_on = Scalars::new();
        if let Some(at) = skipped {
            blocks[at] = self.frames[own].end;
            passed_on = self.given(ir.lists[construct.regions[at]][0]);
        }
        let from = if ir[value].op == Op::If {
            self.c.end(bitcode::Op::Branch, &[selector, blocks[0], blocks[1]])
        } else {
            let scalar = ir.ty(ir.args(value)[0]).component();
            let mut args = vec![selector, blocks[blocks.len() - 1]];
            args.extend(
                construct.cases.iter().flat_map(|&(bits, at)| [self.constant(scalar, bits), blocks[at as usize]]),
            );
            self.c.end(bitcode::Op::Switch, &args)
        };
        let hint = match (construct.hint, self.options.avoids_branches) {
            (Hint::Branch, _) | (Hint::None, Some(false)) => Some(1),
            (Hint::Flatten, _) | (Hint::None, Some(true)) => Some(2),
            _ => None,
        };
        if let Some(hint) = hint {
            let items = vec![Metadata::Text("dx.controlflow.hints".into()), Metadata::Value(self.c.int(hint))];
            self.c.attach("dx.controlflow.hints", Metadata::Distinct(items));
        }
        for (at, (&arm, block)) in construct.regions.iter().zip(blocks).enumerate() {
            if skipped == Some(at) {
                self.frames[own].edges.push((from, std::mem::take(&mut passed_on)));
                continue;
            }
            self.c.start(block);
            if let Some(values) = self.region(arm)? {
                self.jump(own, values);
            }
        }
        Ok(())
    }

    fn repeat(&mut self, value: Value) -> Result<()> {
        let ir = self.ir;
        let construct = &ir.constructs[ir[value].construct()];
        if self.break_condition.is_some() {
            // If a guarded exit leads straight to this header, dxil-spirv nests this loop in the one before it.
            let (truth, inside, after) = (self.opaque_truth(), self.c.new_block(), self.c.new_block());
            self.c.end(bitcode::Op::Branch, &[truth, inside, after]);
            self.c.start(inside);
            self.c.end(bitcode::Op::Branch, &[after]);
            self.c.start(after);
        }
        let (initial, header) = (self.given(value), self.c.new_block());
        let before = self.c.end(bitcode::Op::Branch, &[header]);
        self.c.start(header);
        self.c.body.has_loops = true;
        let first_phi = self.c.body.insts.len();
        let phis: Scalars =
            initial.iter().map(|&it| self.c.push(bitcode::Op::Phi, self.c.ty(it), &[it, before])).collect();
        self.define_all(construct.params, &phis);
        let exits = |it: &Self| it.frames.iter().map(|frame| frame.edges.len()).sum::<usize>();
        let (exits_before, first_inst) = (exits(self), self.c.body.insts.len());
        let Some(next) = self.region(construct.regions[0])? else { return Ok(()) };
        let leaves = |inst: &bitcode::Inst| matches!(inst.op, bitcode::Op::Return | bitcode::Op::Unreachable);
        if exits(self) == exits_before && !self.c.body.insts[first_inst..].iter().any(leaves) {
            bail!(Direct3D, ir[value].span, "this loop never ends");
        }
        self.mark(value, None);
        let latch = self.c.end(bitcode::Op::Branch, &[header]);
        if construct.hint == Hint::Loop {
            let never = Metadata::Node(vec![Metadata::Text("llvm.loop.unroll.disable".into())]);
            self.c.attach("llvm.loop", Metadata::Distinct(vec![never]));
        }
        for (at, (first, next)) in initial.into_iter().zip(next).enumerate() {
            self.c.body.insts[first_phi + at].args = self.c.body.operands.add(&[first, before, next, latch]);
        }
        Ok(())
    }
}
