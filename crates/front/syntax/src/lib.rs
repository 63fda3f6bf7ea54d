//! Text to syntax tree: the lexer, the preprocessor and the parser.
//!
//! Nothing here knows what a type means, and nothing opens a file.

pub mod ast;
mod dialect;
mod lexer;
pub mod literal;
mod parse;
mod preprocess;
mod token;

pub use dialect::{Dialect, Leniency, Version};
pub use lexer::Lexed;
pub use parse::{NameKind, Parser};
pub use preprocess::{
    Files, Inclusion, Macro, PreprocessOptions, Preprocessor, Vocabulary, WarningAction, WarningPragma, print_tokens,
};
pub use token::{Tok, Token, TokenFlags};
