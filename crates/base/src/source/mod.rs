//! Source text, and locations in it that remember the includes and macros they came through.

mod excerpt;

use std::sync::{Arc, OnceLock};

pub use self::excerpt::{Excerpt, MapMark};
use crate::{Arena, Symbol};

/// The text of one file.
#[derive(Debug)]
pub struct Source {
    text: String,
    is_unicode: bool,
    line_starts: OnceLock<Vec<u32>>,
}

impl Source {
    pub fn new(text: impl Into<String>) -> Self {
        Self { text: text.into(), is_unicode: true, line_starts: OnceLock::new() }
    }

    /// Reads UTF-8, or UTF-16 with a byte-order mark. Other bytes become U+FFFD, which comments may hold.
    pub fn decode(bytes: &[u8]) -> Self {
        // A library of encodings would bring its tables, which are a tenth of the npm package.
        let utf16 = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
            let (pairs, odd) = bytes.as_chunks();
            // A last byte alone counts as half of a surrogate pair.
            let units: Vec<u16> = pairs.iter().map(|&it| unit(it)).chain(odd.iter().map(|_| 0xd800)).collect();
            String::from_utf16(&units).map_err(|_| String::from_utf16_lossy(&units))
        };
        let text = match bytes {
            [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes),
            [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes),
            [0xef, 0xbb, 0xbf, rest @ ..] | rest => {
                str::from_utf8(rest).map(String::from).map_err(|_| String::from_utf8_lossy(rest).into_owned())
            }
        };
        Self { is_unicode: text.is_ok(), ..Self::new(text.unwrap_or_else(|lossy| lossy)) }
    }

    /// False if the file was in a legacy encoding, so that some of its bytes were replaced.
    pub fn is_unicode(&self) -> bool {
        self.is_unicode
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    fn line_starts(&self) -> &[u32] {
        self.line_starts.get_or_init(|| {
            let bytes = self.text.as_bytes();
            let ends = memchr::memchr2_iter(b'\n', b'\r', bytes).filter(|&at| !bytes[at..].starts_with(b"\r\n"));
            std::iter::once(0).chain(ends.map(|at| at as u32 + 1)).collect()
        })
    }

    /// The line that holds a byte offset, counted from 1.
    pub fn line_of(&self, offset: u32) -> u32 {
        self.line_starts().partition_point(|&start| start <= offset) as u32
    }

    /// The bytes of a line counted from 1, without its ending. Empty past the last line.
    pub fn line_range(&self, line: u32) -> std::ops::Range<usize> {
        let start_of = |line: u32| self.line_starts().get(line as usize).map_or(self.text.len(), |&at| at as usize);
        let start = start_of(line.saturating_sub(1));
        start..start + self.text[start..start_of(line)].trim_end_matches(['\n', '\r']).len()
    }
}

/// A place in one inclusion of a file, or in one expansion of a macro.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Loc(pub u32);

impl Loc {
    pub const NONE: Loc = Loc(0);
    const IN_MACRO: u32 = 1 << 31;
    const IN_STREAM: u32 = 1 << 30;
    pub const STREAM_BYTES: u64 = Self::IN_STREAM as u64;

    /// A place in the preprocessed tokens, laid end to end. Such places are the same in all compiles that start with
    /// the same tokens. A [`SourceMap`] knows them once it has been given the stream.
    #[inline]
    pub fn in_stream(offset: u32, original: Loc) -> Loc {
        Loc(offset | Self::IN_STREAM | original.0 & Self::IN_MACRO)
    }

    pub fn stream_offset(self) -> Option<u32> {
        (self.0 & Self::IN_STREAM != 0).then_some(self.0 % Self::IN_STREAM)
    }

    #[inline]
    pub fn in_macro(self) -> bool {
        self.0 & Self::IN_MACRO != 0
    }

    #[inline]
    pub fn plus(self, bytes: u32) -> Loc {
        Loc(self.0.wrapping_add(bytes))
    }
}

/// From `start` up to, but not including, `end`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Span {
    pub start: Loc,
    pub end: Loc,
}

/// As an `i128`, which nothing else is, so that a hasher can leave places out.
impl std::hash::Hash for Span {
    #[inline]
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        state.write_i128(i128::from(self.start.0) << 32 | i128::from(self.end.0));
    }
}

impl Span {
    pub const NONE: Span = Span { start: Loc::NONE, end: Loc::NONE };

    #[inline]
    pub fn new(start: Loc, len: u32) -> Span {
        Span { start, end: start.plus(len) }
    }

    #[inline]
    pub fn to(self, last: Span) -> Span {
        Span { start: self.start, end: last.end }
    }

    pub fn is_none(self) -> bool {
        self.start == Loc::NONE
    }
}

crate::ids! {
    /// One inclusion of a file.
    pub struct FileId;
}

#[derive(Clone)]
struct File {
    start: Loc,
    name: Arc<str>,
    source: Arc<Source>,
    included_at: Span,
    renumberings: Vec<Renumbering>,
}

/// The effect of a `#line` directive.
#[derive(Clone)]
struct Renumbering {
    from_line: u32,
    line: u32,
    name: Arc<str>,
}

/// One use of a macro. Its locations mirror those of the macro's body.
#[derive(Clone, Copy)]
pub struct Expansion {
    start: Loc,
    body: Loc,
    pub name: Symbol,
    pub call: Span,
}

/// A location as people read it: after `#line`, and counted from 1. Columns count bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position<'a> {
    pub name: &'a str,
    pub line: u32,
    pub column: u32,
}

#[derive(Clone)]
pub struct SourceMap {
    files: Arena<FileId, File>,
    expansions: Vec<Expansion>,
    /// For each token of the stream, its offset there and its own location.
    stream: Vec<(u32, Loc)>,
    next_in_file: u32,
    next_in_macro: u32,
}

impl Default for SourceMap {
    fn default() -> Self {
        Self {
            files: Arena::new(),
            expansions: Vec::new(),
            stream: Vec::new(),
            next_in_file: 1,
            next_in_macro: Loc::IN_MACRO,
        }
    }
}

impl SourceMap {
    /// Gives an inclusion its locations, or `None` when there are none left.
    pub fn add_file(&mut self, name: Arc<str>, source: Arc<Source>, included_at: Span) -> Option<FileId> {
        let start = Loc(self.next_in_file);
        let end = u32::try_from(source.text.len() + 1).ok()?.checked_add(start.0)?;
        self.next_in_file = Some(end).filter(|&end| end < Loc::IN_STREAM)?;
        Some(self.files.push(File { start, name, source, included_at, renumberings: Vec::new() }))
    }

    pub fn rename_files(&mut self, rename: impl Fn(&str) -> String) {
        for file in self.files.values_mut() {
            file.name = rename(&file.name).into();
            file.renumberings.iter_mut().for_each(|change| change.name = rename(&change.name).into());
        }
    }

    /// Gives an expansion its locations and returns the first, or `None` when there are none left.
    #[inline]
    pub fn add_expansion(&mut self, name: Symbol, body: Span, call: Span) -> Option<Loc> {
        let start = Loc(self.next_in_macro);
        self.next_in_macro =
            start.0.checked_add(body.end.0 - body.start.0 + 1).filter(|end| end & Loc::IN_STREAM == 0)?;
        self.expansions.push(Expansion { start, body: body.start, name, call });
        Some(start)
    }

    /// Makes the line after the one at `directive` count as `line`, optionally of another file.
    pub fn renumber(&mut self, directive: Loc, line: u32, name: Option<Arc<str>>) {
        let Some((id, offset)) = self.place(directive) else { return };
        let file = &mut self.files[id];
        let name = name.unwrap_or_else(|| file.renumberings.last().map_or(&file.name, |last| &last.name).clone());
        file.renumberings.push(Renumbering { from_line: file.source.line_of(offset) + 1, line, name });
    }

    pub fn files(&self) -> impl Iterator<Item = FileId> + use<> {
        self.files.keys()
    }

    pub fn start(&self, file: FileId) -> Loc {
        self.files[file].start
    }

    pub fn name(&self, file: FileId) -> &Arc<str> {
        &self.files[file].name
    }

    pub fn source(&self, file: FileId) -> &Arc<Source> {
        &self.files[file].source
    }

    pub fn included_at(&self, file: FileId) -> Span {
        self.files[file].included_at
    }

    /// Takes each token's location and its width in the stream. Only the first call counts.
    pub fn set_stream(&mut self, tokens: impl Iterator<Item = (Loc, u32)>) {
        let mut end = 0;
        let place = |(loc, width): (Loc, u32)| {
            end += width;
            (end - width, loc)
        };
        if self.stream.is_empty() {
            self.stream = tokens.map(place).collect();
        }
    }

    /// In a file or a macro, and not in the stream.
    #[inline]
    pub fn own(&self, loc: Loc) -> Loc {
        let Some(offset) = loc.stream_offset() else { return loc };
        let token = self.stream[..self.stream.partition_point(|it| it.0 <= offset)].last();
        token.map_or(Loc::NONE, |&(start, own)| own.plus(offset - start))
    }

    pub fn own_span(&self, span: Span) -> Span {
        Span { start: self.own(span.start), end: self.own(span.end) }
    }

    /// The innermost macro use that `loc` came from.
    pub fn expansion(&self, loc: Loc) -> Option<Expansion> {
        let loc = Some(self.own(loc)).filter(|loc| loc.in_macro())?;
        let after = self.expansions.partition_point(|expansion| expansion.start.0 <= loc.0);
        after.checked_sub(1).map(|index| self.expansions[index])
    }

    /// Where the text at `loc` is written: for a macro, in its definition.
    pub fn spelling(&self, loc: Loc) -> Loc {
        let loc = self.own(loc);
        self.expansion(loc).map_or(loc, |expansion| expansion.body.plus(loc.0 - expansion.start.0))
    }

    /// The text of a file that `span` stands for: for a macro, its outermost use.
    pub fn outermost(&self, span: Span) -> Span {
        let mut span = self.own_span(span);
        while let Some(expansion) = self.expansion(span.start) {
            span.start = expansion.call.start;
        }
        while let Some(expansion) = self.expansion(span.end) {
            span.end = expansion.call.end;
        }
        span
    }

    /// The file and byte offset of the outermost use of `loc`.
    pub fn place(&self, loc: Loc) -> Option<(FileId, u32)> {
        let loc = self.outermost(Span::new(loc, 0)).start;
        let after = self.files.as_values_slice().partition_point(|file| file.start.0 <= loc.0);
        let id = FileId(after.checked_sub(1)? as u32);
        let file = &self.files[id];
        Some((id, file.source.text.floor_char_boundary((loc.0 - file.start.0) as usize) as u32))
    }

    pub fn position(&self, loc: Loc) -> Option<Position<'_>> {
        let (id, offset) = self.place(loc)?;
        let file = &self.files[id];
        let line = file.source.line_of(offset);
        let column = offset - file.source.line_range(line).start as u32 + 1;
        let after = file.renumberings.partition_point(|change| change.from_line <= line);
        Some(match after.checked_sub(1).map(|index| &file.renumberings[index]) {
            Some(change) => {
                Position { name: &change.name, line: change.line.saturating_add(line - change.from_line), column }
            }
            None => Position { name: &file.name, line, column },
        })
    }

    /// A key that sorts locations in the order that the preprocessor met them.
    pub fn reading_order(&self, mut loc: Loc) -> Vec<u32> {
        let mut key = Vec::new();
        while let Some((file, offset)) = self.place(loc) {
            key.push(offset);
            loc = self.files[file].included_at.start;
        }
        key.reverse();
        key
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_line_ending_counts_once() {
        let source = Source::new("a\r\nb\rc\nd");
        assert_eq!([0, 3, 5, 7].map(|offset| source.line_of(offset)), [1, 2, 3, 4]);
        assert_eq!(&source.text()[source.line_range(1)], "a");
    }

    #[test]
    fn utf16_reads_like_utf8() {
        assert_eq!(Source::decode(b"\xff\xfea\0b\0").text(), "ab");
        assert_eq!(Source::decode(b"\xef\xbb\xbfab").text(), "ab");
    }

    #[test]
    fn a_place_in_a_macro_reports_its_use() {
        let mut map = SourceMap::default();
        let file = map.add_file("f".into(), Arc::new(Source::new("#define M x\nM")), Span::NONE).unwrap();
        let start = map.start(file);
        let inside = map.add_expansion(Symbol(0), Span::new(start.plus(10), 1), Span::new(start.plus(12), 1)).unwrap();
        assert_eq!(map.position(inside), Some(Position { name: "f", line: 2, column: 1 }));
        assert_eq!(map.spelling(inside), start.plus(10));
    }
}
