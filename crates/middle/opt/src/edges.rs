//! Which terminators give each result and parameter its values, and substitutions of one value for another.

use base::{Arena, HashMap};
use ir::{Inst, Module, Op, Region, Value};
use smallvec::SmallVec;

/// Values that turned out to equal others.
#[derive(Default)]
pub struct Aliases(HashMap<Value, Value>);

impl Aliases {
    pub fn add(&mut self, value: Value, equal: Value) {
        self.0.insert(value, equal);
    }

    #[inline]
    pub fn resolve(&self, module: &Module, value: Value) -> Value {
        self.resolve_among(&module.insts, value)
    }

    #[inline]
    fn resolve_among(&self, insts: &Arena<Value, Inst>, mut value: Value) -> Value {
        while matches!(insts[value].op, Op::Param | Op::Result | Op::Precise)
            && let Some(&equal) = self.0.get(&value)
        {
            value = equal;
        }
        value
    }

    /// Rewrites the operands of one instruction.
    #[inline]
    pub fn apply(&self, module: &mut Module, value: Value) {
        if self.0.is_empty() {
            return;
        }
        for arg in &mut module.lists[module.insts[value].args] {
            *arg = self.resolve_among(&module.insts, *arg);
        }
    }
}

/// The terminators that reach the end of each construct, and the construct of each result and parameter.
#[derive(Default)]
pub struct Edges {
    ends: HashMap<u64, SmallVec<[Value; 2]>>,
    owners: HashMap<Value, Value>,
}

impl Edges {
    pub fn of(module: &Module, body: Region) -> Self {
        let mut edges = Self::default();
        module.walk(body, &mut |value| edges.note(module, value));
        edges
    }

    #[inline]
    pub fn note(&mut self, module: &Module, value: Value) {
        let inst = &module[value];
        match inst.op {
            Op::Exit => self.ends.entry(inst.imm).or_default().push(value),
            Op::If | Op::Switch | Op::Loop | Op::Scope => {
                let construct = &module.constructs[inst.construct()];
                let owned = module.lists[construct.params].iter().chain(&module.lists[construct.results]);
                self.owners.extend(owned.map(|&it| (it, value)));
                if inst.op != Op::Loop {
                    let yields = construct.regions.iter().filter_map(|&region| module.final_yield(region));
                    self.ends.entry(inst.imm).or_default().extend(yields);
                }
            }
            _ => {}
        }
    }

    pub fn ends(&self, module: &Module, construct: Value) -> &[Value] {
        self.ends.get(&module[construct].imm).map_or(&[], |ends| ends)
    }

    pub fn owner(&self, value: Value) -> Option<Value> {
        self.owners.get(&value).copied()
    }

    /// The values that a result or a loop's parameter can take.
    pub fn sources(&self, module: &Module, value: Value) -> SmallVec<[Value; 4]> {
        let Some(owner) = self.owner(value) else { return SmallVec::new() };
        let operand = |giver: Value| module.args(giver)[module[value].imm as usize];
        if module[value].op == Op::Param {
            [owner].into_iter().chain(module.final_yield(module.regions(owner)[0])).map(operand).collect()
        } else {
            self.ends(module, owner).iter().copied().map(operand).collect()
        }
    }
}
