//! What every phase shares: typed ids, interned names, source locations, diagnostics and limits.

mod codes;
mod diagnostic;
mod ids;
mod interner;
pub mod limits;
mod order;
mod rewind;
mod scoped;
mod source;

pub use codes::Code;
pub use cranelift_entity::{EntityRef, PrimaryMap as Arena, SecondaryMap as Table};
pub use diagnostic::{Diagnostic, Diagnostics, Label, Result, Severity, closest};
pub use ids::{List, Pool};
pub use interner::{Interner, Symbol};
pub use order::OrderBy;
pub use rewind::{Journal, JournalMap, Marks, Rewind};
pub use rustc_hash::{FxHashMap as HashMap, FxHashSet as HashSet};
pub use scoped::ScopedSet;
pub use source::{Excerpt, Expansion, FileId, Loc, MapMark, Position, Source, SourceMap, Span};

/// The tables that every phase of one compile reads and extends.
#[derive(Clone, Default)]
pub struct Context {
    pub names: Interner,
    pub sources: SourceMap,
    pub diagnostics: Diagnostics,
}
