//! What the targets that are text share: statements and variables from the IR, which a language then only spells.
//!
//! [`Tree::build`] decides which values get a variable and which stand inside the expression that uses them, and
//! recovers `for`, `while`, `else if` and `?:`. Expressions stay instructions of the IR. A [`Language`] spells one
//! instruction at a time, and never reads text back.

mod calls;
mod expr;
mod hints;
mod language;
mod lifetimes;
mod names;
mod placement;
mod statements;
mod tree;

pub use expr::{Expr, Level, letters, list};
pub use hints::Hints;
pub use language::{Language, Lines};
pub use names::{Names, Scope};
pub use placement::Demands;
pub use tree::{Function, Tree};
