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
mod listing;
mod names;
mod placement;
mod prepare;
mod speller;
mod statements;
mod tree;
mod uses;

pub use expr::{Expr, Level, letters, list, literal, symbol, uint_text};
pub use hints::Hints;
pub use language::{Declared, LOCATION_MARK, Language, Lines, Syntax};
pub use listing::{as_comment, binding_line, quoted};
pub use names::{Names, Reserved, Scope, plain_name};
pub use placement::{Demands, has_layer};
pub use prepare::prepare;
pub use speller::{Functions, Signature, Speller, Unit, Values};
pub use tree::{Function, Tree};
pub use uses::{Use, compares, handle_behind, uses};
