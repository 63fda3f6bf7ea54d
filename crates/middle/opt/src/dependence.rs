//! What each value is computed from: through variables, and through the conditions that decide where control goes.

use base::HashMap;
use ir::{Module, Op, Region, Value};

use crate::edges::Edges;

#[derive(Default)]
pub struct Dependence {
    edges: Edges,
    /// The construct that holds each construct, store and exit.
    parents: HashMap<Value, Value>,
    /// The stores to each variable and global.
    stores: HashMap<Value, Vec<Value>>,
}

impl Dependence {
    pub fn of(module: &Module, body: Region) -> Self {
        let mut it = Self::default();
        it.survey(module, body, Value::NONE);
        it
    }

    fn survey(&mut self, module: &Module, region: Region, parent: Value) {
        for &value in &module.lists[region] {
            let op = module[value].op;
            self.edges.note(module, value);
            if op == Op::Store {
                self.stores.entry(module.root(module.args(value)[0])).or_default().push(value);
            }
            if parent.is_some() && (matches!(op, Op::Store | Op::Exit) || !module.regions(value).is_empty()) {
                self.parents.insert(value, parent);
            }
            module.regions(value).iter().for_each(|&inner| self.survey(module, inner, value));
        }
    }

    /// Adds what a value directly depends on. A construct stands for the way that control takes through it.
    pub fn inputs(&self, module: &Module, value: Value, inputs: &mut Vec<Value>) {
        let around = |inner: Value| std::iter::successors(self.parents.get(&inner), |it| self.parents.get(it));
        match module[value].op {
            Op::Param => inputs.extend(self.edges.sources(module, value)),
            Op::Result => inputs.extend(self.edges.sources(module, value).into_iter().chain(self.edges.owner(value))),
            Op::Var | Op::Global => inputs.extend(self.stores.get(&value).into_iter().flatten()),
            Op::Store => inputs.extend(module.args(value).iter().chain(around(value))),
            op @ (Op::If | Op::Switch | Op::Loop | Op::Scope) => {
                inputs.extend(module.args(value).iter().filter(|_| op != Op::Loop));
                for &end in self.edges.ends(module, value) {
                    inputs.extend(around(end).take_while(|&&it| it != value));
                }
            }
            _ => inputs.extend(module.args(value)),
        }
    }
}
