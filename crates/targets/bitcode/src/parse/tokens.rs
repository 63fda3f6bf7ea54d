//! The words of LLVM's text form.

use std::borrow::Cow;

use base::{Code, Diagnostic, Result, Severity, Span};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A keyword or a number.
    Word,
    /// `name:`
    Label,
    /// `%name`, `@name`, `!name` and `#0`.
    Local,
    Global,
    Node,
    Attributes,
    /// `"text"` and `!"text"`.
    Text,
    NodeText,
    Punctuation,
    End,
}

#[derive(Clone, Copy)]
pub struct Token<'a> {
    pub kind: Kind,
    /// Without its sigil and quotes.
    pub text: &'a str,
    line: u32,
}

impl<'a> Token<'a> {
    pub fn is(&self, text: &str) -> bool {
        matches!(self.kind, Kind::Word | Kind::Punctuation) && self.text == text
    }

    /// With each `\XX` replaced.
    pub fn bytes(&self) -> Cow<'a, [u8]> {
        let (mut rest, mut bytes) = (self.text, Vec::new());
        while let Some((before, after)) = rest.split_once('\\') {
            let byte = after.get(..2).and_then(|digits| u8::from_str_radix(digits, 16).ok());
            bytes.extend(before.bytes().chain([byte.unwrap_or(b'\\')]));
            rest = if byte.is_some() { &after[2..] } else { after.strip_prefix('\\').unwrap_or(after) };
        }
        if bytes.is_empty() { rest.as_bytes().into() } else { [&bytes, rest.as_bytes()].concat().into() }
    }

    pub fn unescaped(&self) -> String {
        String::from_utf8_lossy(&self.bytes()).into_owned()
    }

    pub fn error(&self, message: impl std::fmt::Display) -> Box<Diagnostic> {
        Diagnostic::new(Code::Container, Severity::Error, Span::NONE, format_args!("line {}: {message}", self.line))
    }

    pub fn unbuilt(&self, what: impl std::fmt::Display) -> Box<Diagnostic> {
        let mut error = self.error(format_args!("assembling {what} is not implemented"));
        error.code = Code::NotImplemented;
        error
    }
}

pub struct Tokens<'a> {
    /// The last is `End`.
    pub all: Vec<Token<'a>>,
    pub at: usize,
}

fn word_length(text: &str) -> usize {
    text.bytes().position(|it| !it.is_ascii_alphanumeric() && !b"._$-+\\".contains(&it)).unwrap_or(text.len())
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str) -> Result<Self> {
        let (mut all, mut line) = (Vec::with_capacity(text.len() / 4), 0);
        for mut rest in text.lines() {
            line += 1;
            loop {
                rest = rest.trim_ascii_start();
                let (mut kind, start) = match rest.as_bytes() {
                    [] | [b';' | 0, ..] => break,
                    [b'%', ..] => (Kind::Local, 1),
                    [b'@', ..] => (Kind::Global, 1),
                    [b'#', ..] => (Kind::Attributes, 1),
                    [b'!', b'"', ..] => (Kind::NodeText, 1),
                    [b'!', next, ..] if *next != b'{' => (Kind::Node, 1),
                    [b'"', ..] => (Kind::Text, 0),
                    _ if word_length(rest) > 0 => (Kind::Word, 0),
                    _ => (Kind::Punctuation, 0),
                };
                let text;
                (text, rest) = match rest[start..].strip_prefix('"') {
                    Some(quoted) => {
                        let unclosed = || Token { kind, text: "", line }.error("a quote is not closed");
                        quoted.split_once('"').ok_or_else(unclosed)?
                    }
                    None if kind == Kind::Punctuation => rest.split_at(rest.ceil_char_boundary(1)),
                    None => rest[start..].split_at(word_length(&rest[start..])),
                };
                if let (Kind::Word | Kind::Text, Some(after)) = (kind, rest.strip_prefix(':')) {
                    (kind, rest) = (Kind::Label, after);
                }
                all.push(Token { kind, text, line });
            }
        }
        all.push(Token { kind: Kind::End, text: "the end", line });
        Ok(Self { all, at: 0 })
    }

    pub fn ahead(&self, count: usize) -> Token<'a> {
        self.all[(self.at + count).min(self.all.len() - 1)]
    }

    pub fn peek(&self) -> Token<'a> {
        self.ahead(0)
    }

    pub fn bump(&mut self) -> Token<'a> {
        let token = self.peek();
        self.at += 1;
        token
    }

    pub fn eat(&mut self, text: &str) -> bool {
        let is_next = self.peek().is(text);
        self.at += usize::from(is_next);
        is_next
    }

    /// Skips any of the words, and says whether `wanted` was among them.
    pub fn eat_all(&mut self, words: &[&str], wanted: &str) -> bool {
        let start = self.at;
        while words.iter().any(|word| self.eat(word)) {}
        self.all.get(start..self.at).unwrap_or_default().iter().any(|token| token.is(wanted))
    }

    pub fn unexpected(&self, wanted: impl std::fmt::Display) -> Box<Diagnostic> {
        self.peek().error(format_args!("expected {wanted}, not '{}'", self.peek().text))
    }

    pub fn expect(&mut self, text: &str) -> Result<()> {
        if self.eat(text) { Ok(()) } else { Err(self.unexpected(format_args!("'{text}'"))) }
    }

    pub fn of_kind(&mut self, kind: Kind, wanted: &str) -> Result<Token<'a>> {
        if self.peek().kind == kind { Ok(self.bump()) } else { Err(self.unexpected(wanted)) }
    }

    pub fn number<T: std::str::FromStr>(&mut self) -> Result<T> {
        let number = Some(self.peek()).filter(|it| it.kind == Kind::Word).and_then(|it| it.text.parse().ok());
        let number = number.ok_or_else(|| self.unexpected("a number"))?;
        self.at += 1;
        Ok(number)
    }

    /// The value in a table that the next word names.
    pub fn choice<T: Copy>(&mut self, table: &[(&str, T)]) -> Option<T> {
        table.iter().find(|it| self.eat(it.0)).map(|it| it.1)
    }
}
