//! Diagnostics as callers see them.

mod fxc;
mod render;

use base::{Code, Interner, SourceMap, Span};
pub use render::DiagnosticFormat;
use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Severity {
    Warning,
    Error,
}

/// An error or a warning. `{}` prints it as the program does; `{:#}` adds a terminal's colours.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Diagnostic {
    pub severity: Severity,
    /// A stable code, such as `H0400`.
    pub code: String,
    /// The name by which `-Wno-…` silences it.
    pub flag: Option<&'static str>,
    pub message: String,
    pub location: Option<Location>,
    pub notes: Vec<Note>,
    /// Text that mends the problem when it replaces the location's.
    pub fix: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Note {
    pub message: String,
    pub location: Option<Location>,
}

/// A place in the source, after `#line`. Lines and columns count from 1, and columns count bytes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Location {
    pub file: String,
    pub line: u32,
    pub column: u32,
    /// How many bytes of the line it covers.
    pub length: u32,
    /// The text of the line before, in and after the place, cut short if long.
    #[serde(skip)]
    pub(crate) excerpt: [String; 3],
}

/// Bytes of a line shown on each side of a place.
const EXCERPT_REACH: usize = 160;
/// Macro expansions named under one diagnostic.
const MOST_EXPANSIONS: usize = 4;

impl Location {
    fn of(span: Span, sources: &SourceMap) -> Option<Location> {
        let span = sources.outermost(span);
        let (position, (file, start)) = (sources.position(span.start)?, sources.place(span.start)?);
        let source = sources.source(file);
        let (text, line) = (source.text(), source.line_range(source.line_of(start)));
        let start = (start as usize).min(line.end);
        let end = sources.place(span.end).filter(|end| end.0 == file).map_or(start, |end| end.1 as usize);
        let within_line = |at: usize| text.floor_char_boundary(at.clamp(line.start, line.end));
        let end = within_line(end.clamp(start, start + EXCERPT_REACH));
        let cuts = [within_line(start.saturating_sub(EXCERPT_REACH)), start, end, within_line(end + EXCERPT_REACH)];
        let printable = |text: &str| text.replace('\t', "    ").replace(char::is_control, " ");
        let excerpt = [0, 1, 2].map(|part| printable(&text[cuts[part]..cuts[part + 1]]));
        Some(Location {
            file: position.name.to_owned(),
            line: position.line,
            column: position.column,
            length: (end - start) as u32,
            excerpt,
        })
    }
}

impl Diagnostic {
    /// An error about a file that cannot be read or written, for programs to report in the compiler's form.
    pub fn file_error(message: String) -> Diagnostic {
        Diagnostic::unplaced(Code::File, message)
    }

    pub fn unplaced(code: Code, message: String) -> Diagnostic {
        let (severity, code) = (Severity::Error, code.to_string());
        Diagnostic { severity, code, flag: None, message, location: None, notes: Vec::new(), fix: None }
    }

    pub fn resolve(raw: &base::Diagnostic, sources: &SourceMap, names: &Interner) -> Diagnostic {
        let note = |message, span| Note { message, location: Location::of(span, sources) };
        let mut notes = Vec::new();
        let mut loc = raw.span.start;
        while let Some(expansion) = sources.expansion(loc).filter(|_| notes.len() < MOST_EXPANSIONS) {
            let message = format!("expanded from macro '{}'", &names[expansion.name]);
            notes.insert(0, note(message, Span::new(sources.spelling(loc), 0)));
            loc = expansion.call.start;
        }
        notes.extend(raw.labels.iter().map(|label| note(label.message.clone(), label.span)));
        let mut place = sources.place(raw.span.start);
        while let Some(include) = place.map(|(file, _)| sources.included_at(file)).filter(|span| !span.is_none()) {
            let mut included = note("included from here".to_owned(), include);
            included.location.iter_mut().for_each(|location| location.excerpt = Default::default());
            notes.push(included);
            place = sources.place(include.start);
        }
        Diagnostic {
            severity: if raw.severity == base::Severity::Error { Severity::Error } else { Severity::Warning },
            code: raw.code.to_string(),
            flag: raw.code.flag(),
            message: raw.message.clone(),
            location: Location::of(raw.span, sources),
            notes,
            fix: raw.fix.clone().filter(|_| !raw.span.start.in_macro()),
        }
    }
}

impl std::error::Error for Diagnostic {}
