//! Text to syntax tree: the lexer, the preprocessor and the parser.
//!
//! Nothing here knows what a type means, and nothing opens a file.

pub mod ast;
mod lexer;
pub mod literal;
mod parse;
mod preprocess;
mod token;

pub use lexer::Lexed;
pub use parse::{NameKind, Parser};
pub use preprocess::{
    Files, Macro, PreprocessOptions, Preprocessor, Vocabulary, WarningAction, WarningPragma, print_tokens,
};
pub use token::{Tok, Token, TokenFlags};

/// The language version, as `-HV` names it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Version {
    V2015 = 2015,
    V2016 = 2016,
    V2017 = 2017,
    V2018 = 2018,
    #[default]
    V2021 = 2021,
    /// The number is what DXC defines `__HLSL_VERSION` as.
    V202x = 2029,
}

/// Which HLSL is being read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Dialect {
    pub version: Version,
    /// Accept what glslang's HLSL front end accepts.
    pub glslang: bool,
    /// Accept Direct3D 9's samplers, semantics and writable globals.
    pub direct3d9: bool,
    /// Accept hlslparser's semantics, and kernels that leave their group size to the application.
    pub hlslparser: bool,
}

impl Dialect {
    /// Whether what only the older compilers accept is refused.
    pub fn is_strict(self) -> bool {
        !(self.glslang || self.direct3d9 || self.hlslparser)
    }
}
