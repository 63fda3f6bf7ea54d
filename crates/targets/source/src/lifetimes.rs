//! Where each variable's value is last needed, so that another value can take its variable over.

use base::HashMap;
use ir::{Module, Op, Region, Value};

use crate::placement::{Placement, Placements};

/// Positions count the statements of a function in the order of its text.
#[derive(Default)]
pub struct Lifetimes {
    /// Where each statement starts and ends. Only a construct ends later than it starts.
    extents: HashMap<Value, (u32, u32)>,
    last_uses: HashMap<Value, u32>,
    /// The innermost loop around each statement and result, and each parameter's own.
    loops: HashMap<Value, Value>,
    /// The `Exit`s of each construct.
    exits: HashMap<u64, Vec<Value>>,
    position: u32,
}

impl Lifetimes {
    pub fn of(module: &Module, placements: &Placements, body: Region) -> Self {
        let mut it = Self::default();
        it.region(module, placements, body, Value::NONE);
        it
    }

    fn region(&mut self, module: &Module, placements: &Placements, region: Region, innermost: Value) {
        for &value in module.lists[region].iter().filter(|&&it| placements.of_value(it) == Placement::Statement) {
            self.position += 1;
            let (inst, start) = (&module[value], self.position);
            let construct = (!module.regions(value).is_empty()).then(|| &module.constructs[inst.construct()]);
            let results = construct.map_or(&[][..], |it| &module.lists[it.results]);
            self.loops.extend(results.iter().chain([&value]).map(|&it| (it, innermost)));
            let mut note = |used| _ = self.last_uses.insert(used, start);
            match construct {
                Some(_) if placements.is_choice(module, value) => {
                    if placements.of_value(results[0]) == Placement::Statement {
                        placements.mentions_in_definition(module, results[0], &mut note);
                    }
                }
                Some(construct) => {
                    placements.mentions(module, module.args(value), &mut note);
                    self.loops.extend(module.lists[construct.params].iter().map(|&param| (param, value)));
                    let around = if inst.op == Op::Loop { value } else { innermost };
                    construct.regions.iter().for_each(|&inner| self.region(module, placements, inner, around));
                }
                None => placements.mentions(module, module.args(value), &mut note),
            }
            if inst.op == Op::Exit {
                self.exits.entry(inst.imm).or_default().push(value);
            }
            self.extents.insert(value, (start, self.position));
        }
    }

    pub fn exits(&self, module: &Module, construct: Value) -> &[Value] {
        self.exits.get(&module[construct].imm).map_or(&[], Vec::as_slice)
    }

    /// Whether nothing needs a value once a statement has begun.
    pub fn ends_at(&self, value: Value, statement: Value) -> bool {
        self.ends_by(value, statement, self.extents[&statement].0)
    }

    /// Whether nothing needs a value after a construct.
    pub fn ends_within(&self, value: Value, construct: Value) -> bool {
        self.ends_by(value, construct, self.extents[&construct].1)
    }

    /// A value from outside a loop is needed again on the next trip.
    fn ends_by(&self, value: Value, statement: Value, position: u32) -> bool {
        let innermost = |it| self.loops.get(&it).copied().unwrap_or(Value::NONE);
        innermost(value) == innermost(statement) && self.last_uses.get(&value).is_none_or(|&last| last <= position)
    }

    /// Whether a value is made inside a loop, at the loop's own level.
    pub fn belongs_to(&self, value: Value, loop_: Value) -> bool {
        self.loops.get(&value) == Some(&loop_)
    }
}
