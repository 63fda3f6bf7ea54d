//! Diagnostics as text.

use std::fmt::{self, Write};

use crate::{Diagnostic, Location, Severity};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum DiagnosticFormat {
    /// With the source line and a caret.
    #[default]
    Human,
    /// `file:line:column: error: …`, one line for each place.
    Clang,
    /// `file(line,column): error H0000: …`, which Visual Studio and MSBuild read.
    Msvc,
    /// One object on one line.
    Json,
    /// `file(line,column): error X0000: …`, with FXC's numbers.
    Fxc,
}

impl DiagnosticFormat {
    pub const NAMED: &[(&str, Self)] = &[
        ("human", Self::Human),
        ("clang", Self::Clang),
        ("msvc", Self::Msvc),
        ("msvc-fallback", Self::Msvc),
        ("json", Self::Json),
        ("fxc", Self::Fxc),
    ];
}

impl Diagnostic {
    /// The text in a format, without colours. It ends with a line break.
    pub fn render(&self, format: DiagnosticFormat) -> String {
        let kind = if self.severity == Severity::Error { "error" } else { "warning" };
        let notes = self.notes.iter().map(|note| ("note", &note.message, &note.location));
        let entries = [(kind, &self.message, &self.location)].into_iter().chain(notes);
        let line = |(index, (kind, message, at)): (usize, (&str, &String, &Option<Location>))| {
            let (code, message) = (&self.code, message.replace(['\n', '\r'], " "));
            let place = at.as_ref().map_or("hlslc".into(), |Location { file, line, column, .. }| match format {
                DiagnosticFormat::Msvc | DiagnosticFormat::Fxc => format!("{file}({line},{column})"),
                _ => format!("{file}:{line}:{column}"),
            });
            match (index, format) {
                (0, DiagnosticFormat::Msvc) => format!("{place}: {kind} {code}: {message}\n"),
                (0, DiagnosticFormat::Fxc) => {
                    format!("{place}: {kind} X{}: {message} [{code}]\n", crate::fxc::number(self))
                }
                (0, _) => format!("{place}: {kind}: {message} [{code}]\n"),
                _ => format!("{place}: {kind}: {message}\n"),
            }
        };
        match format {
            DiagnosticFormat::Human => self.to_string(),
            DiagnosticFormat::Json => serde_json::to_string(self).expect("the keys are strings") + "\n",
            _ => entries.enumerate().map(line).collect(),
        }
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut message = format!("{} [{}]", self.message, self.code);
        if let Some(flag) = self.flag {
            write!(message, " [-W{flag}]")?;
        }
        let kind = if self.severity == Severity::Error { ("error", RED) } else { ("warning", MAGENTA) };
        write_entry(f, kind, &message, self.location.as_ref())?;
        self.notes.iter().try_for_each(|note| write_entry(f, ("note", CYAN), &note.message, note.location.as_ref()))
    }
}

const RED: &str = "\x1b[1;31m";
const MAGENTA: &str = "\x1b[1;35m";
const CYAN: &str = "\x1b[1;36m";

fn write_entry(
    f: &mut fmt::Formatter,
    (kind, colour): (&str, &str),
    message: &str,
    at: Option<&Location>,
) -> fmt::Result {
    let [colour, bold, plain] = if f.alternate() { [colour, "\x1b[1m", "\x1b[0m"] } else { [""; 3] };
    let Some(Location { file, line, column, excerpt: [before, inside, after], .. }) = at else {
        return writeln!(f, "{bold}hlslc: {colour}{kind}:{plain} {message}");
    };
    writeln!(f, "{bold}{file}:{line}:{column}: {colour}{kind}:{plain} {message}")?;
    if [before, inside, after].iter().all(|part| part.is_empty()) {
        return Ok(());
    }
    let (indent, tildes) = (" ".repeat(before.chars().count()), "~".repeat(inside.chars().count().saturating_sub(1)));
    writeln!(f, "{before}{inside}{after}\n{indent}{colour}^{tildes}{plain}")
}
