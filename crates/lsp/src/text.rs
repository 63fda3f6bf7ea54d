//! The protocol's names for files and places. Its columns count UTF-16 units.

use std::ops::Range;
use std::path::{Component, Path, PathBuf};

use base::Source;
use lsp_types::{Position, Uri};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use syntax::{Lexed, Token};

const ESCAPED: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_').remove(b'~').remove(b':');

/// A document that is no file, such as one never saved, is named by its URI.
pub fn path_of(uri: &Uri) -> PathBuf {
    let uri = uri.as_str();
    let path = percent_decode_str(uri.strip_prefix("file://").unwrap_or(uri)).decode_utf8_lossy();
    identity(&match path.as_bytes() {
        [b'/', _, b':', ..] if cfg!(windows) => path[1..].into(),
        [first, ..] if cfg!(windows) && *first != b'/' && uri.starts_with("file://") => format!("//{path}"),
        _ => path.into(),
    })
}

/// One spelling for a file. Where names ignore case it has that of the disk, but links and mapped drives stay.
pub fn identity(path: &str) -> PathBuf {
    let path = driver::tidy(path);
    let on_disk = cfg!(any(windows, target_os = "macos")).then(|| std::fs::canonicalize(&path));
    let Some(Ok(on_disk)) = on_disk else { return path };
    let fold = |part: &Component| part.as_os_str().to_string_lossy().to_lowercase();
    let mut parts: Vec<_> = path.components().collect();
    for (part, real) in parts.iter_mut().rev().zip(on_disk.components().rev()).filter(|it| fold(it.0) == fold(&it.1)) {
        *part = real;
    }
    parts.iter().collect()
}

pub fn uri_of(path: &Path) -> Uri {
    let path = path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
    // A shared folder's host is the URI's.
    let root = if cfg!(windows) && path.starts_with("//") { "" } else { "/" };
    let parse = |root| format!("file://{root}{}", utf8_percent_encode(path.trim_start_matches('/'), ESCAPED)).parse();
    parse(root).or_else(|_| parse("///")).expect("an escaped path is a URI's")
}

pub fn offset_of(source: &Source, position: Position) -> usize {
    let [line, column] = [position.line, position.character].map(|it| it.min(1 << 30) as usize);
    let (line, mut units) = (source.line_range(line as u32 + 1), 0);
    let is_past = |&(_, letter): &(usize, char)| {
        units += letter.len_utf16();
        units > column
    };
    source.text()[line.clone()].char_indices().find(is_past).map_or(line.end, |(at, _)| line.start + at)
}

pub fn position_of(source: &Source, offset: usize) -> Position {
    let offset = source.text().floor_char_boundary(offset);
    let line = source.line_of(offset as u32);
    Position::new(line - 1, source.text()[source.line_range(line).start..offset].encode_utf16().count() as u32)
}

pub fn range_of(source: &Source, bytes: &Range<usize>) -> lsp_types::Range {
    lsp_types::Range::new(position_of(source, bytes.start), position_of(source, bytes.end))
}

/// Of a token straight from the lexer.
pub fn bytes_of(token: Token) -> Range<usize> {
    token.loc.0 as usize..token.loc.0 as usize + usize::from(token.len)
}

pub fn word_at(text: &Lexed, offset: usize) -> Option<Token> {
    text.tokens()
        .iter()
        .copied()
        .find(|&it| it.kind.is_word() && (bytes_of(it).start..=bytes_of(it).end).contains(&offset))
}

#[cfg(all(test, windows))]
mod tests {
    use super::*;

    #[test]
    fn a_uri_names_a_drive_or_a_host() {
        for (uri, path) in [("file:///Q:/a%20b/c.hlsl", r"Q:\a b\c.hlsl"), ("file://./pipe/c.hlsl", r"\\.\pipe\c.hlsl")]
        {
            assert_eq!(uri_of(Path::new(path)).as_str(), uri);
            assert_eq!(path_of(&uri.parse().unwrap()), Path::new(path));
        }
    }
}
