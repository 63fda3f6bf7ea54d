//! `printf` and `assert`: their text, and the code that writes their values to a buffer.
//!
//! The buffer's first word counts the words that shaders have asked for. Each record after it is its length in words,
//! the id of its [`Message`], and the scalars of its arguments, each in one word or in two with the low one first.

mod conversion;
mod text;
mod write;

use ir::Scalar;
pub use text::{Argument, assertion, format, number};
pub use write::{BUFFER, to_buffer};

/// One call of `printf` or `assert`.
#[derive(Clone, Debug)]
pub struct Message {
    /// A hash of the rest, so that many shaders can share a buffer.
    pub id: u32,
    pub format: String,
    pub is_assertion: bool,
    /// Each one's scalar in the buffer, and how many it has.
    pub arguments: Vec<(Scalar, u32)>,
    pub file: String,
    pub line: u32,
}

/// The words before a record's arguments.
pub const HEADER_WORDS: u32 = 2;
