//! Replaces instructions in one walk.

use base::HashMap;

use crate::{Builder, Flags, Module, Op, Region, Value};

impl Module {
    /// Rebuilds a body. `replace` sees each instruction in order, with its operands already replaced, and may append
    /// others before it. `None` keeps the instruction, and goes on into its regions. `Some` drops it for that value.
    pub fn rewrite(&mut self, body: Region, mut replace: impl FnMut(&mut Builder, Value) -> Option<Value>) -> Region {
        rewrite(&mut Builder::new(self), body, &mut Replaced::default(), &mut replace)
    }

    /// Whether any instruction of a region, at any depth, passes a test.
    pub fn any(&self, region: Region, test: &impl Fn(Value) -> bool) -> bool {
        let is_inside = |value| self.regions(value).iter().any(|&inner| self.any(inner, test));
        self.lists[region].iter().any(|&value| test(value) || is_inside(value))
    }

    /// Whether a region has an operation, at any depth.
    pub fn holds(&self, region: Region, op: Op) -> bool {
        self.any(region, &|value| self[value].op == op)
    }

    /// Whether an instruction writes what outlasts its lane, which a helper lane must not.
    pub fn is_seen_outside(&self, value: Value) -> bool {
        match self[value].op {
            Op::Store | Op::StoreBack => self[self.args(value)[0]].space == crate::Space::WriteBuffer,
            op => matches!(op, Op::RawStore | Op::TexelStore | Op::Atomic | Op::Increment | Op::Decrement | Op::Printf),
        }
    }

    pub fn final_yield(&self, region: Region) -> Option<Value> {
        self.lists[region].last().copied().filter(|&last| self[last].op == Op::Yield)
    }
}

#[derive(Default)]
struct Replaced {
    values: HashMap<Value, Value>,
    /// A bit for the low bits of each, which saves most lookups.
    filter: [u64; 16],
    /// For each sparse read that was replaced, the one whose `Status` stands for its own.
    reads: HashMap<Value, Value>,
}

impl Replaced {
    fn insert(&mut self, old: Value, new: Value) {
        self.filter[old.0 as usize / 64 % 16] |= 1 << (old.0 % 64);
        self.values.insert(old, new);
    }

    fn apply(&self, value: &mut Value) {
        if self.filter[value.0 as usize / 64 % 16] >> (value.0 % 64) & 1 != 0 {
            *value = self.values.get(value).copied().unwrap_or(*value);
        }
    }
}

fn rewrite(
    b: &mut Builder,
    region: Region,
    replaced: &mut Replaced,
    replace: &mut dyn FnMut(&mut Builder, Value) -> Option<Value>,
) -> Region {
    let mark = b.open();
    for cursor in region.indices() {
        let value = b.lists.at(cursor);
        if !replaced.values.is_empty() {
            let args = b[value].args;
            match (b[value].op == Op::Status).then(|| replaced.reads.get(&b.lists[args][0])).flatten() {
                Some(&read) => b.lists[args][0] = read,
                None => b.lists[args].iter_mut().for_each(|arg| replaced.apply(arg)),
            }
        }
        b.stand_for(value);
        let before = b.appended().len();
        match replace(b, value) {
            Some(new) => {
                replaced.insert(value, new);
                if b[value].flags.contains(Flags::SPARSE)
                    && let Some(&read) = b.appended()[before..].iter().rfind(|&&it| b[it].op.has_status())
                {
                    b[read].flags |= Flags::SPARSE;
                    replaced.reads.insert(value, read);
                }
            }
            None => {
                for at in 0..b.regions(value).len() {
                    let (id, inner) = (b[value].construct(), b.regions(value)[at]);
                    b.constructs[id].regions[at] = rewrite(b, inner, replaced, replace);
                }
                b.adopt(value);
            }
        }
    }
    b.close(mark)
}

impl Builder<'_> {
    /// An `If` whose arms `fill` writes, for true and for false. They may give its result.
    pub fn branch(
        &mut self,
        condition: Value,
        mut fill: impl FnMut(&mut Self, bool) -> Option<Value>,
    ) -> Option<Value> {
        let (id, mut result) = (self.begin(crate::Hint::None), None);
        let arms = [true, false].map(|truth| {
            let mark = self.open();
            let given = fill(self, truth);
            result = result.or(given.map(|value| self.ty(value)));
            self.close_with(mark, given.as_slice())
        });
        self.finish(Op::If, id, &[condition], &arms, result.as_slice()).first().copied()
    }

    /// Runs what `fill` writes only where a condition holds.
    pub fn when(&mut self, condition: Value, mut fill: impl FnMut(&mut Self)) {
        self.branch(condition, |b, truth| {
            if truth {
                fill(b);
            }
            None
        });
    }
}
