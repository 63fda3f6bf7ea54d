//! Text to tokens. A file is lexed whole and once, whatever compiles include it.

use std::sync::Arc;

use base::{Interner, Loc, Source, Symbol};

use crate::{Tok, Token, TokenFlags};

/// A file's tokens. Their locations are byte offsets and their symbols belong to the file.
pub struct Lexed {
    pub(crate) source: Arc<Source>,
    pub(crate) tokens: Vec<Token>,
    pub(crate) names: Interner,
    /// The index of each [`Tok::Directive`].
    pub(crate) directives: Vec<u32>,
}

impl Lexed {
    pub fn new(source: Source) -> Lexed {
        let text = source.text();
        let mut lexer = Lexer {
            tokens: Vec::with_capacity((text.len() / 4 + 1).next_power_of_two().min(text.len() / 4 + (1 << 12))),
            names: Interner::with_capacity(text.len() / 64 + 8),
            word_kinds: vec![Tok::Ident],
            directives: Vec::new(),
        };
        // It is the symbol of every token that has no spelling of its own.
        lexer.names.intern("");
        lexer.run(text, source.is_unicode());
        Lexed { tokens: lexer.tokens, names: lexer.names, directives: lexer.directives, source: Arc::new(source) }
    }

    pub fn source(&self) -> &Arc<Source> {
        &self.source
    }

    /// The tokens, closed by [`Tok::End`].
    pub fn tokens(&self) -> &[Token] {
        &self.tokens
    }

    pub fn names(&self) -> &Interner {
        &self.names
    }
}

struct Lexer {
    tokens: Vec<Token>,
    names: Interner,
    /// For each symbol its kind, so that a word is matched against the keywords once.
    word_kinds: Vec<Tok>,
    directives: Vec<u32>,
}

impl Lexer {
    fn run(&mut self, text: &str, is_unicode: bool) {
        let bytes = text.as_bytes();
        let (mut at, mut flags) = (0, TokenFlags::LINE_START);
        while let Some(&byte) = bytes.get(at) {
            // The cases that make up most of a file come first.
            if byte.is_ascii_alphabetic() {
                let end = at + bytes[at..].iter().position(|&it| !IN_WORD[usize::from(it)]).unwrap_or(0);
                if bytes[end] < b'A' || bytes[end] == b'[' {
                    self.push(Tok::Ident, &text[at..end], at, flags);
                    let is_spaced = bytes[end] == b' ';
                    at = end + usize::from(is_spaced);
                    flags = if is_spaced { TokenFlags::SPACE_BEFORE } else { TokenFlags::empty() };
                    continue;
                }
            }
            if byte == b' ' || byte == b'\t' {
                at += bytes[at..].iter().position(|&it| it != byte).unwrap_or(bytes.len() - at);
                flags |= TokenFlags::SPACE_BEFORE;
                continue;
            }
            if let Some(kind) = LONE_MARKS[usize::from(byte)] {
                self.tokens.push(Token { kind, flags, len: 1, symbol: Symbol(0), loc: Loc(at as u32) });
                (at, flags) = (at + 1, TokenFlags::empty());
                continue;
            }
            let blank = match byte {
                b' ' | b'\t' | 0 | 0x0b | 0x0c | 0x1a => 1,
                b'\n' | b'\r' => {
                    flags |= TokenFlags::LINE_START;
                    1
                }
                b'/' => comment_len(&bytes[at..], is_unicode),
                b'\\' if splice_len(&bytes[at..]) > 0 => {
                    at += splice_len(&bytes[at..]);
                    continue;
                }
                0x80.. => text[at..].chars().next().filter(|&c| is_wide_blank(c)).map_or(0, char::len_utf8),
                _ => 0,
            };
            if blank > 0 {
                flags |= TokenFlags::SPACE_BEFORE;
                at += blank;
                continue;
            }
            let (kind, len) = scan(&text[at..]);
            if bytes.get(at + len) == Some(&b'\\') || kind == Tok::Unknown {
                at += self.push_spliced(&text[at..], len, at, flags);
            } else {
                self.push(kind, &text[at..at + len], at, flags);
                at += len;
            }
            flags = TokenFlags::empty();
        }
        self.push(Tok::End, "", bytes.len(), TokenFlags::LINE_START);
    }

    #[inline(always)]
    fn push(&mut self, mut kind: Tok, spelling: &str, at: usize, flags: TokenFlags) {
        let mut symbol = Symbol(0);
        if kind.has_symbol() {
            symbol = self.names.intern_inline(spelling);
            if symbol.0 as usize == self.word_kinds.len() {
                self.word_kinds.push(if kind == Tok::Ident { Tok::of_word(spelling) } else { kind });
            }
            kind = self.word_kinds[symbol.0 as usize];
        } else if kind == Tok::Hash && flags.contains(TokenFlags::LINE_START) {
            kind = Tok::Directive;
            self.directives.push(self.tokens.len() as u32);
        }
        let len = spelling.len().try_into().unwrap_or(u16::MAX);
        self.tokens.push(Token { kind, flags, len, symbol, loc: Loc(at as u32) });
    }

    /// Lexes a token that a backslash and a line break may run through. Returns the bytes it takes.
    #[cold]
    fn push_spliced(&mut self, text: &str, len: usize, at: usize, flags: TokenFlags) -> usize {
        if text.starts_with("/*") {
            self.push(Tok::Unknown, "/*", at, flags);
            return text.len();
        }
        let quoted = text.starts_with(['"', '\'']);
        let (mut joined, mut ends, mut next) = (String::new(), Vec::new(), 0);
        while let Some(c) = text[next..].chars().next() {
            match splice_len(&text.as_bytes()[next..]) {
                0 if matches!(c, '\n' | '\r') => break,
                // Anything but a literal in quotes is short, or made of word characters.
                0 if !quoted && joined.len() > len + 3 && !c.is_alphanumeric() && c != '_' => break,
                0 => {
                    joined.push(c);
                    next += c.len_utf8();
                    ends.resize(joined.len(), next);
                }
                splice => next += splice,
            }
        }
        let (kind, len) = scan(&joined);
        self.push(kind, &joined[..len], at, flags);
        ends[len - 1]
    }
}

fn is_wide_blank(c: char) -> bool {
    c.is_whitespace() || c == '\u{feff}'
}

/// The length of a backslash with the line break after it, or 0.
fn splice_len(bytes: &[u8]) -> usize {
    let [b'\\', rest @ ..] = bytes else { return 0 };
    let blanks = rest.iter().take_while(|byte| matches!(byte, b' ' | b'\t')).count();
    match rest[blanks..] {
        [b'\r', b'\n', ..] => blanks + 3,
        [b'\r' | b'\n', ..] => blanks + 2,
        _ => 0,
    }
}

/// The length of the comment that `bytes` begins with, or 0.
fn comment_len(bytes: &[u8], is_unicode: bool) -> usize {
    match bytes.get(1) {
        Some(b'*') => {
            memchr::memchr_iter(b'/', bytes).find(|&at| at > 2 && bytes[at - 1] == b'*').map_or(0, |at| at + 1)
        }
        Some(b'/') => {
            let mut at = 2;
            while let Some(found) = memchr::memchr3(b'\n', b'\r', b'\\', &bytes[at..]) {
                at += found;
                if bytes[at] != b'\\' {
                    return at;
                }
                // In Shift-JIS and GBK the second byte of a character can be that of a backslash.
                at += if is_unicode || bytes[at - 1].is_ascii() { splice_len(&bytes[at..]).max(1) } else { 1 };
            }
            bytes.len()
        }
        _ => 0,
    }
}

/// The marks that begin no longer token.
static LONE_MARKS: [Option<Tok>; 256] = {
    use Tok::*;
    let (mut table, marks, mut index) =
        ([None; 256], [LParen, RParen, Comma, Semi, LBracket, RBracket, LBrace, RBrace], 0);
    while index < marks.len() {
        table[b"(),;[]{}"[index] as usize] = Some(marks[index]);
        index += 1;
    }
    table
};

static IN_WORD: [bool; 256] = {
    let mut table = [false; 256];
    let mut byte = 0u8;
    while byte < 128 {
        table[byte as usize] = byte.is_ascii_alphanumeric() || byte == b'_' || byte == b'$';
        byte += 1;
    }
    table
};

/// The kind and length of the token that a non-empty text begins with. Every word is an `Ident`.
#[inline(always)]
pub(crate) fn scan(text: &str) -> (Tok, usize) {
    use Tok::*;
    let bytes = text.as_bytes();
    let next = |n: usize| bytes.get(n).copied().unwrap_or(0);
    let or_assign = |plain, assign| if next(1) == b'=' { (assign, 2) } else { (plain, 1) };
    match bytes[0] {
        b'a'..=b'z' | b'A'..=b'Z' | b'_' | b'$' => (Ident, word_len(text)),
        b'0'..=b'9' => (Number, number_len(bytes)),
        b'(' => (LParen, 1),
        b')' => (RParen, 1),
        b',' => (Comma, 1),
        b';' => (Semi, 1),
        b'[' => (LBracket, 1),
        b']' => (RBracket, 1),
        b'{' => (LBrace, 1),
        b'}' => (RBrace, 1),
        b'?' => (Question, 1),
        b'~' => (Tilde, 1),
        b'.' if next(1).is_ascii_digit() => (Number, number_len(bytes)),
        b'.' if bytes.starts_with(b"...") => (Ellipsis, 3),
        b'.' => (Dot, 1),
        b':' if next(1) == b':' => (ColonColon, 2),
        b':' => (Colon, 1),
        b'#' if next(1) == b'#' => (HashHash, 2),
        b'#' => (Hash, 1),
        b'+' if next(1) == b'+' => (PlusPlus, 2),
        b'+' => or_assign(Plus, PlusEq),
        b'-' if next(1) == b'-' => (MinusMinus, 2),
        b'-' if next(1) == b'>' => (Arrow, 2),
        b'-' => or_assign(Minus, MinusEq),
        b'&' if next(1) == b'&' => (AmpAmp, 2),
        b'&' => or_assign(Amp, AmpEq),
        b'|' if next(1) == b'|' => (PipePipe, 2),
        b'|' => or_assign(Pipe, PipeEq),
        b'<' if next(1) == b'<' && next(2) == b'=' => (ShlEq, 3),
        b'<' if next(1) == b'<' => (Shl, 2),
        b'<' => or_assign(Less, LessEq),
        b'>' if next(1) == b'>' && next(2) == b'=' => (ShrEq, 3),
        b'>' if next(1) == b'>' => (Shr, 2),
        b'>' => or_assign(Greater, GreaterEq),
        b'*' => or_assign(Star, StarEq),
        b'/' if next(1) == b'*' => (Unknown, 2),
        b'/' => or_assign(Slash, SlashEq),
        b'%' => or_assign(Percent, PercentEq),
        b'^' => or_assign(Caret, CaretEq),
        b'!' => or_assign(Bang, BangEq),
        b'=' => or_assign(Eq, EqEq),
        b'"' => quoted(bytes, String),
        b'\'' => quoted(bytes, Char),
        _ => match word_len(text) {
            0 => (Unknown, text.ceil_char_boundary(1)),
            len => (Ident, len),
        },
    }
}

#[inline(always)]
fn word_len(text: &str) -> usize {
    let bytes = text.as_bytes();
    let ascii = bytes.iter().position(|&byte| !IN_WORD[usize::from(byte)]).unwrap_or(bytes.len());
    if bytes.get(ascii).is_none_or(u8::is_ascii) {
        return ascii;
    }
    text.find(|c: char| !c.is_alphanumeric() && c != '_' && c != '$').unwrap_or(text.len())
}

/// C's preprocessing number, cut short before a swizzle such as `1.xxx` or `0.5.rr`.
fn number_len(bytes: &[u8]) -> usize {
    let (mut len, mut has_point) = (0, false);
    loop {
        match bytes[len..] {
            [b'.', b'x' | b'r', ..] => return len,
            [b'.', ..] if !has_point => has_point = true,
            [b'#', b'I', b'N', b'F', ..] if bytes[len - 1] == b'.' => {}
            [b'+' | b'-', ..] if bytes[len - 1] | 32 == if bytes[1] | 32 == b'x' { b'p' } else { b'e' } => {}
            [byte, ..] if IN_WORD[usize::from(byte)] => {}
            _ => return len,
        }
        len += 1;
    }
}

/// A literal up to its closing quote. One that never closes takes the rest of the line.
fn quoted(bytes: &[u8], kind: Tok) -> (Tok, usize) {
    let mut len = 1;
    loop {
        match bytes[len..] {
            [] | [b'\n' | b'\r', ..] => return (Tok::Unknown, len),
            [b'\\', b'\\' | b'"' | b'\'', ..] => len += 2,
            [byte, ..] if byte == bytes[0] => return (kind, len + 1),
            _ => len += 1,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lex(text: &str) -> Vec<String> {
        lex_bytes(text.as_bytes())
    }

    fn lex_bytes(bytes: &[u8]) -> Vec<String> {
        let lexed = Lexed::new(Source::decode(bytes));
        lexed.tokens[..lexed.tokens.len() - 1].iter().map(|token| token.text(&lexed.names).to_owned()).collect()
    }

    #[test]
    fn a_number_stops_before_a_swizzle() {
        assert_eq!(
            lex("1.xx 0.5f.rgb 1e-3 0xE+1 1.#INF"),
            ["1", ".", "xx", "0.5f", ".", "rgb", "1e-3", "0xE", "+", "1", "1.#INF"]
        );
    }

    #[test]
    fn a_splice_joins_the_halves_of_a_token() {
        assert_eq!(lex("ab\\\r\ncd +\\\n= \"x\\\ny\" a\\\n b"), ["abcd", "+=", "\"xy\"", "a", "b"]);
    }

    #[test]
    fn a_legacy_character_does_not_continue_a_comment() {
        assert_eq!(lex_bytes(b"// \x95\\\nkept // \\\nlost"), ["kept"]);
        assert_eq!(lex("// café\\\nlost\nkept // \u{fffd}\\\nlost"), ["kept"]);
    }
}
