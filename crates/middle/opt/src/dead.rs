//! Removes what has no effect: values, results, loop parameters, whole constructs, and stores that nothing reads.

use base::HashMap;
use ir::{Effect, Inst, Module, Op, Region, Value, Values};

use crate::edges::{Aliases, Edges};

/// Also puts each prelude in its place and applies the aliases. No instruction is older than `first`.
pub fn remove(
    module: &mut Module,
    body: Region,
    first: Value,
    aliases: &Aliases,
    preludes: &HashMap<Value, Region>,
) -> Region {
    let count = module.insts.len() - first.0 as usize;
    let mut it = Liveness {
        module,
        first,
        aliases,
        preludes,
        edges: Edges::default(),
        parents: vec![Value::NONE; count],
        live: vec![false; count],
        stores: HashMap::default(),
        pending: Vec::with_capacity(256),
        kept: Vec::with_capacity(256),
        notes: Vec::new(),
    };
    it.survey(body, Value::NONE);
    while let Some(value) = it.pending.pop() {
        it.follow(value);
    }
    for note in std::mem::take(&mut it.notes) {
        it.revive(note, 4);
    }
    it.sweep(body)
}

struct Liveness<'a> {
    module: &'a mut Module,
    first: Value,
    aliases: &'a Aliases,
    preludes: &'a HashMap<Value, Region>,
    edges: Edges,
    /// The construct that holds each instruction.
    parents: Vec<Value>,
    live: Vec<bool>,
    /// The stores to each variable. They live if it does.
    stores: HashMap<Value, Vec<Value>>,
    pending: Vec<Value>,
    /// The regions being rebuilt.
    kept: Vec<Value>,
    /// The `DebugValue`s.
    notes: Vec<Value>,
}

impl Liveness<'_> {
    #[inline]
    fn slot(&self, value: Value) -> Option<usize> {
        value.0.checked_sub(self.first.0).map(|slot| slot as usize)
    }

    #[inline]
    fn is_live(&self, value: Value) -> bool {
        self.slot(value).is_some_and(|slot| self.live[slot])
    }

    #[inline]
    fn mark(&mut self, value: Value) {
        if let Some(slot) = self.slot(value)
            && !std::mem::replace(&mut self.live[slot], true)
        {
            self.pending.push(value);
        }
    }

    fn survey(&mut self, region: Region, parent: Value) {
        for cursor in region.indices() {
            let value = self.module.lists.at(cursor);
            self.parents[(value.0 - self.first.0) as usize] = parent;
            self.aliases.apply(self.module, value);
            let op = self.module[value].op;
            match op.effect() {
                Effect::Write if op == Op::Store => {
                    let root = self.module.root(self.module.args(value)[0]);
                    match self.module[root].op {
                        Op::Var => self.stores.entry(root).or_default().push(value),
                        _ => self.mark(value),
                    }
                }
                Effect::Read if op == Op::DebugValue => self.notes.push(value),
                Effect::Write | Effect::Barrier => self.mark(value),
                Effect::Nested if op == Op::Call => self.mark(value),
                Effect::Nested => {
                    self.edges.note(self.module, value);
                    (0..self.module.regions(value).len())
                        .for_each(|at| self.survey(self.module.regions(value)[at], value));
                }
                Effect::Terminator => {
                    if let Some(&prelude) = self.preludes.get(&value) {
                        self.survey(prelude, parent);
                    }
                    self.edges.note(self.module, value);
                    if !matches!(op, Op::Yield | Op::Exit | Op::Unreachable) {
                        self.mark(value);
                    }
                }
                _ => {}
            }
        }
    }

    fn follow(&mut self, value: Value) {
        self.mark(self.parents[(value.0 - self.first.0) as usize]);
        let inst = self.module[value];
        match inst.op {
            Op::Param | Op::Result => {
                let sources = self.edges.sources(self.module, value);
                sources.into_iter().chain(self.edges.owner(value)).for_each(|it| self.mark(it));
            }
            Op::Var => self.stores.remove(&value).into_iter().flatten().for_each(|store| self.mark(store)),
            Op::If | Op::Switch | Op::Loop | Op::Scope => {
                // Where its exits are taken decides what runs.
                for at in 0..self.edges.ends(self.module, value).len() {
                    self.mark(self.edges.ends(self.module, value)[at]);
                }
                if matches!(inst.op, Op::If | Op::Switch) {
                    self.mark(self.module.args(value)[0]);
                }
            }
            Op::Yield | Op::Exit | Op::Composite => {}
            _ => inst.args.indices().for_each(|cursor| self.mark(self.module.lists.at(cursor))),
        }
    }

    /// Keeps a value if it only rearranges ones that live anyway.
    fn revive(&mut self, value: Value, depth: u32) -> bool {
        let Some(slot) = self.slot(value).filter(|_| !self.module.is_constant(value)) else { return true };
        let Inst { op, args, .. } = self.module[value];
        if !self.live[slot]
            && depth > 0
            && matches!(op, Op::DebugValue | Op::Extract | Op::Shuffle | Op::Construct | Op::Insert)
        {
            self.live[slot] = args.indices().all(|cursor| self.revive(self.module.lists.at(cursor), depth - 1));
        }
        self.live[slot]
    }

    fn sweep(&mut self, region: Region) -> Region {
        let start = self.kept.len();
        for cursor in region.indices() {
            let value = self.module.lists.at(cursor);
            let effect = self.module[value].op.effect();
            if effect == Effect::Terminator {
                for cursor in self.preludes.get(&value).map_or(0..0, |prelude| prelude.indices()) {
                    let value = self.module.lists.at(cursor);
                    self.kept.extend(self.is_live(value).then_some(value));
                }
            } else if !self.is_live(value) {
                continue;
            } else if effect == Effect::Nested && self.module[value].op != Op::Call {
                self.sweep_construct(value);
            }
            self.kept.push(value);
        }
        let region = self.module.lists.add(&self.kept[start..]);
        self.kept.truncate(start);
        region
    }

    fn sweep_construct(&mut self, value: Value) {
        let id = self.module[value].construct();
        let (params, results) = (self.module.constructs[id].params, self.module.constructs[id].results);
        if !params.is_empty() {
            let givers: Values =
                [value].into_iter().chain(self.module.final_yield(self.module.regions(value)[0])).collect();
            self.module.constructs[id].params = self.keep_live(params, &givers);
        }
        let ends = Values::from_slice(self.edges.ends(self.module, value));
        self.module.constructs[id].results = self.keep_live(results, &ends);
        for at in 0..self.module.constructs[id].regions.len() {
            self.module.constructs[id].regions[at] = self.sweep(self.module.constructs[id].regions[at]);
        }
    }

    /// Drops the dead ones from a list of results or parameters, and from the operands that give their values.
    fn keep_live(&mut self, list: Region, givers: &[Value]) -> Region {
        let mut count = 0;
        for at in 0..list.len() {
            let value = self.module.lists[list][at];
            if self.is_live(value) {
                self.module[value].imm = count as u64;
                for list in givers.iter().map(|&giver| self.module.insts[giver].args).chain([list]) {
                    self.module.lists[list][count] = self.module.lists[list][at];
                }
                count += 1;
            }
        }
        givers.iter().for_each(|&giver| self.module[giver].args = self.module[giver].args.take(count));
        list.take(count)
    }
}
