//! Debug information, as it is written beside a module's code.

use base::HashMap;

use super::Value;

/// An item of metadata. These are numbered before all others, so that one can name another by its position.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Record {
    Text(String),
    Value(Value),
    /// A code and its fields.
    Fields(u32, Vec<u64>),
}

/// A line, a column, a scope and the call that it was inlined at, the last two as [`Debug::add`] returns them.
pub type Location = [u64; 4];

/// A call that tells the debugger where a variable, or a piece of one, is.
#[derive(Clone, Debug)]
pub struct Note {
    /// The instruction that it comes before.
    pub before: u32,
    pub callee: u32,
    /// The value, as a record if it is a constant and else as the instruction.
    pub value: Result<u64, u32>,
    /// The offset that `llvm.dbg.value` takes, and `llvm.dbg.declare` does not.
    pub offset: Option<Value>,
    pub variable: u64,
    pub piece: u64,
    pub location: Location,
}

#[derive(Clone, Debug, Default)]
pub struct Lines {
    /// One for each instruction.
    pub locations: Vec<Location>,
    pub notes: Vec<Note>,
}

#[derive(Clone, Debug, Default)]
pub struct Debug {
    pub records: Vec<Record>,
    known: HashMap<Record, u64>,
    /// The compile unit.
    pub unit: u64,
    pub functions: HashMap<u32, Lines>,
}

impl Debug {
    /// Returns its number plus one, since 0 stands for none.
    pub fn add(&mut self, record: Record) -> u64 {
        *self.known.entry(record).or_insert_with_key(|record| {
            self.records.push(record.clone());
            self.records.len() as u64
        })
    }

    /// The same for a node that is unlike any other.
    pub fn add_distinct(&mut self, code: u32, fields: &[u64]) -> u64 {
        self.records.push(Record::Fields(code, [&[1], fields].concat()));
        self.records.len() as u64
    }
}
