//! Arguments in files: `@file`, and the rows that `hlslc build` reads.

use base::{Code, Source};

use crate::Diagnostic;
use crate::Read;

/// Response files named inside one another.
const DEPTH: u32 = 16;

/// A command line with the arguments of each `@file` in its place.
#[derive(Default)]
pub(crate) struct Expanded {
    pub words: Vec<String>,
    pub files: Vec<String>,
}

impl Expanded {
    pub fn new<S: AsRef<str>>(arguments: impl IntoIterator<Item = S>, read: Read) -> Result<Self, Box<Diagnostic>> {
        let mut expanded = Expanded::default();
        arguments.into_iter().try_for_each(|argument| expanded.add(argument.as_ref(), 0, read))?;
        Ok(expanded)
    }

    fn add(&mut self, argument: &str, depth: u32, read: Read) -> Result<(), Box<Diagnostic>> {
        let Some(path) = argument.strip_prefix('@') else {
            self.words.push(argument.to_owned());
            return Ok(());
        };
        let path = &crate::paths::native(path);
        if depth == DEPTH {
            let message = format!("response files are nested more than {DEPTH} deep");
            return Err(Diagnostic::unplaced(Code::Limit, message).into());
        }
        let rows = read(path).map_err(|why| why.to_string()).and_then(|bytes| split_rows(&bytes));
        let rows = rows.map_err(|why| Diagnostic::file_error(format!("cannot read '{path}': {why}")))?;
        self.files.push(path.to_owned());
        rows.iter().flat_map(|row| &row.1).try_for_each(|word| self.add(word, depth + 1, read))
    }
}

/// The number and the words of each line that is neither blank nor a comment.
pub fn split_rows(bytes: &[u8]) -> Result<Vec<(u32, Vec<String>)>, String> {
    let source = Source::decode(bytes);
    let mut rows = Vec::new();
    for number in 1..=source.line_of(source.text().len() as u32) {
        let line = source.text()[source.line_range(number)].trim();
        if line.is_empty() || line.starts_with('#') {
            continue;
        }
        if line.contains(['\0', char::REPLACEMENT_CHARACTER]) {
            return Err(format!("line {number} is not UTF-8, or UTF-16 with a byte-order mark"));
        }
        rows.push((number, split_words(line).ok_or_else(|| format!("line {number} has a quote that is not closed"))?));
    }
    Ok(rows)
}

/// Splits at blanks outside double quotes, and outside single ones that start a word. As on Windows, backslashes are
/// escapes only before a double quote, so paths need no care.
fn split_words(line: &str) -> Option<Vec<String>> {
    let (mut words, mut word, mut is_quoted) = (Vec::new(), None::<String>, false);
    let mut rest = line;
    while let Some(letter) = rest.chars().next() {
        let backslashes = rest.len() - rest.trim_start_matches('\\').len();
        let (text, used) = match letter {
            '\\' if rest[backslashes..].starts_with('"') => {
                word.get_or_insert_default().push_str(&rest[..backslashes / 2]);
                if backslashes % 2 == 1 { ("\"", backslashes + 1) } else { ("", backslashes) }
            }
            '\\' => (&rest[..backslashes], backslashes),
            '"' => {
                is_quoted = !is_quoted;
                ("", 1)
            }
            '\'' if word.is_none() => rest[1..].split_once('\'').map(|(inside, _)| (inside, inside.len() + 2))?,
            ' ' | '\t' if !is_quoted => {
                words.extend(word.take());
                rest = &rest[1..];
                continue;
            }
            _ => (&rest[..letter.len_utf8()], letter.len_utf8()),
        };
        word.get_or_insert_default().push_str(text);
        rest = &rest[used..];
    }
    words.extend(word);
    (!is_quoted).then_some(words)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn backslashes_escape_only_before_a_quote() {
        let words = split_words(r#"-I "C:\a b\c" -DS=\"x\" "\\host\d\\" 'e f' "'" it's"#).unwrap();
        assert_eq!(words, ["-I", r"C:\a b\c", "-DS=\"x\"", r"\\host\d\", "e f", "'", "it's"]);
    }

    #[test]
    fn empty_quotes_are_a_word() {
        assert_eq!(split_words(r#"-I ""  -E '' -spirv"#).unwrap(), ["-I", "", "-E", "", "-spirv"]);
    }

    #[test]
    fn every_line_ending_ends_a_row() {
        for ending in ["\n", "\r\n", "\r"] {
            let rows = split_rows(["# comment", "a b", "", "c"].join(ending).as_bytes()).unwrap();
            assert_eq!(rows, [(2, vec!["a".into(), "b".into()]), (4, vec!["c".to_owned()])]);
        }
    }

    #[test]
    fn a_row_that_would_be_misread_is_named() {
        let message = |bytes: &[u8]| split_rows(bytes).unwrap_err();
        assert_eq!(message(b"\n-I \"C:\\dir\\\" -spirv"), "line 2 has a quote that is not closed");
        assert_eq!(message(b"'-DA -spirv"), "line 1 has a quote that is not closed");
        assert!(message(b"# caf\xe9\n-Fo caf\xe9").starts_with("line 2 is not UTF-8"));
        assert!(message(b"-\0O\0d\0").starts_with("line 1 is not UTF-8"));
    }
}
