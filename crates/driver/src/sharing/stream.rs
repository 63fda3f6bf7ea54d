//! A compile's tokens as one stream, in which a place does not depend on the files that they came from.

use std::hash::BuildHasher;

use base::{Diagnostic, Loc, SourceMap};
use syntax::Token;

use super::Settings;

/// Tokens to each entry of an outline.
const BLOCK: usize = 256;
/// A longer stream is not worth the memory that keeping it takes.
pub(super) const MOST_TOKENS: usize = 1 << 20;

/// A token's end is a place too.
fn width(token: &Token) -> u32 {
    u32::from(token.len) + 1
}

/// Whether the parser and the checker can tell two tokens apart by nothing but their places.
#[inline]
fn are_alike(a: &Token, b: &Token) -> bool {
    let word = |it: &Token| {
        it.kind as u64 | u64::from(it.flags.bits()) << 8 | u64::from(it.len) << 16 | u64::from(it.symbol.0) << 32
    };
    word(a) == word(b) && a.loc.in_macro() == b.loc.in_macro()
}

/// Makes `stream` hold `tokens`, with their places in it. Returns how many it had already, unless the places run out.
pub(super) fn replace(stream: &mut Vec<Token>, tokens: &[Token]) -> Option<usize> {
    let common = stream.iter().zip(tokens).take_while(|(old, new)| are_alike(old, new)).count();
    stream.truncate(common);
    let end = stream.last().and_then(|last| Some(last.loc.stream_offset()? + width(last)));
    let mut next = u64::from(end.unwrap_or(0));
    stream.extend(tokens[common..].iter().map(|token| {
        let loc = Loc::in_stream(next as u32, token.loc);
        next += u64::from(width(token));
        Token { loc, ..*token }
    }));
    (next < Loc::STREAM_BYTES).then_some(common)
}

/// A running hash of a stream, at every block. It only guides the choice of a history, so a collision does no harm.
#[derive(Default)]
pub(super) struct Outline(Vec<u64>);

impl Outline {
    pub fn new(tokens: &[Token], settings: &Settings) -> Outline {
        let mut hash = base::HashSet::<()>::default().hasher().hash_one(settings.gist());
        let add = |block: &[Token]| {
            // Most differences shift all the later tokens, so a few show them.
            hash = block.iter().step_by(32).fold(hash, |hash, it| hash.rotate_left(5) ^ u64::from(it.symbol.0));
            hash
        };
        Outline(tokens.chunks(BLOCK).map(add).collect())
    }

    /// In tokens.
    pub fn len(&self) -> usize {
        self.0.len() * BLOCK
    }

    /// About how many tokens two streams start with.
    pub fn common(&self, other: &Outline) -> usize {
        self.0.iter().zip(&other.0).take_while(|(own, other)| own == other).count() * BLOCK
    }
}

/// Lets the places of a stream be turned into those of the compile's own files and macros.
pub(crate) fn map_stream(tokens: &[Token], sources: &mut SourceMap) {
    sources.set_stream(tokens.iter().map(|token| (token.loc, width(token))));
}

pub(crate) fn restore(diagnostics: &mut Vec<Diagnostic>, sources: &SourceMap) {
    for diagnostic in diagnostics.iter_mut() {
        diagnostic.span = sources.own_span(diagnostic.span);
        diagnostic.labels.iter_mut().for_each(|label| label.span = sources.own_span(label.span));
    }
    // A macro's argument has one place in its file, and one in the stream for each use.
    diagnostics.dedup_by(|later, earlier| later.repeats(earlier));
}
