//! Direct3D 12 root signatures: their text, their rules and their bytes.
//!
//! Every parenthesised item of the text is a [`Clause`]: a kind and a value for each [`Field`]. The tables in
//! `grammar` say which fields a kind has, and drive parsing, printing and serialising alike.

mod binary;
mod check;
mod coverage;
mod grammar;
mod parse;
mod print;
mod source;
#[cfg(test)]
mod tests;

use std::ops::Range;

use base::{Result, Span};

pub use coverage::{Binding, Shader};
pub use grammar::keywords;
use grammar::{Field, Kind};

/// The number of descriptors in a range that has no end.
pub const UNBOUNDED: u32 = u32::MAX;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Version {
    V1_0 = 1,
    #[default]
    V1_1,
    V1_2,
}

/// The kind of register that a resource takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Class {
    Srv,
    Uav,
    Cbv,
    Sampler,
}

impl Class {
    const ALL: [Class; 4] = [Class::Srv, Class::Uav, Class::Cbv, Class::Sampler];

    pub fn letter(self) -> char {
        ['t', 'u', 'b', 's'][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Visibility {
    All,
    Vertex,
    Hull,
    Domain,
    Geometry,
    Pixel,
    Amplification,
    Mesh,
}

#[derive(Clone, Debug)]
pub struct RootSignature {
    version: Version,
    flags: u32,
    flags_span: Span,
    parameters: Vec<Clause>,
    samplers: Vec<Clause>,
}

impl RootSignature {
    /// Parses and checks the text. `locate` gives the place in the source of a range of its bytes.
    pub fn parse(text: &str, version: Version, locate: &dyn Fn(Range<usize>) -> Span) -> Result<Self> {
        let signature = parse::signature(text, version, locate)?;
        signature.check()?;
        Ok(signature)
    }

    pub fn version(&self) -> Version {
        self.version
    }

    pub fn is_local(&self) -> bool {
        self.flags & grammar::LOCAL != 0
    }

    /// Marks it as a ray tracing shader's own.
    pub fn make_local(&mut self) {
        self.flags |= grammar::LOCAL;
    }

    fn empty(version: Version) -> Self {
        Self { version, flags: 0, flags_span: Span::NONE, parameters: vec![], samplers: vec![] }
    }

    /// Each clause that takes registers, with the stages that see it.
    fn ranges(&self) -> impl Iterator<Item = (&Clause, u32)> {
        self.parameters.iter().chain(&self.samplers).flat_map(|clause| {
            let ranges = if clause.kind == Kind::Table { &clause.ranges[..] } else { std::slice::from_ref(clause) };
            ranges.iter().map(|range| (range, clause.get(Field::Visibility)))
        })
    }
}

#[derive(Clone, Debug)]
struct Clause {
    kind: Kind,
    span: Span,
    /// The fields that were given. A float is its bits.
    given: Vec<(Field, u32, Span)>,
    ranges: Vec<Clause>,
}

impl Clause {
    fn new(kind: Kind, fields: impl IntoIterator<Item = (Field, u32)>) -> Self {
        let given = fields.into_iter().map(|(field, value)| (field, value, Span::NONE)).collect();
        Self { kind, span: Span::NONE, given, ranges: vec![] }
    }

    fn find(&self, field: Field) -> Option<&(Field, u32, Span)> {
        self.given.iter().find(|given| given.0 == field)
    }

    fn get(&self, field: Field) -> u32 {
        self.find(field).map_or(field.info().default, |given| given.1)
    }

    fn span_of(&self, field: Field) -> Span {
        self.find(field).map_or(self.span, |given| given.2)
    }

    /// The first and last register.
    fn registers(&self) -> (u32, u32) {
        let (first, count) = (self.get(Field::Register), self.get(Field::Count));
        (first, if count == UNBOUNDED { u32::MAX } else { first.saturating_add(count.saturating_sub(1)) })
    }
}
