//! Diagnostics: those that a test announces, those that a compiler prints, and whether they agree.

use std::path::Path;

use super::look_up;
use crate::{Result, Target};

const SEVERITIES: &[(&str, Severity)] =
    &[("error", Severity::Error), ("fatal error", Severity::Error), ("warning", Severity::Warning)];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    Warning,
    Error,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Message {
    /// Nothing for a diagnostic that has no place in the test's own file.
    pub line: Option<u32>,
    pub severity: Severity,
    pub code: String,
    /// For an expected diagnostic, any part of its words.
    pub text: String,
}

/// Reads a comment of the form `[targets] error: H0400 [words]`, if it is one and is for this target.
pub fn announced(comment: &str, line: Option<u32>, target: Target) -> Result<Option<Message>> {
    let Some((head, rest)) = comment.split_once(':') else { return Ok(None) };
    let mut words = head.split_whitespace();
    let severity = words.next_back().and_then(|word| look_up(SEVERITIES, word));
    let (Some(severity), Some(targets)) = (severity, words.map(Target::named).collect::<Option<Vec<_>>>()) else {
        return Ok(None);
    };
    let (code, text) = rest.trim().split_once(' ').unwrap_or((rest.trim(), ""));
    ensure!(is_code(code), "expected a code such as H0400, not '{code}'");
    let applies = targets.is_empty() || targets.contains(&target);
    Ok(applies.then(|| Message { line, severity, code: code.into(), text: text.trim().into() }))
}

/// The first lines of the diagnostics in a compiler's output.
pub fn read(stderr: &str, file: &Path) -> Vec<Message> {
    let read_line = |printed: &str| {
        let (severity, (place, text)) = (SEVERITIES.iter())
            .filter_map(|&(name, severity)| Some((severity, printed.split_once(&format!("{name}: "))?)))
            .min_by_key(|(_, (place, _))| place.len())?;
        let line = match place.rsplitn(4, ':').collect::<Vec<_>>()[..] {
            [" ", column, line, name] if column.parse::<u32>().is_ok() => {
                Some(line.parse().ok()?).filter(|_| Path::new(name) == file)
            }
            // No place, or the name of a program or file. Anything else is quoted source.
            [""] => None,
            [" ", name] if !name.contains(' ') => None,
            _ => return None,
        };
        let text = text.rsplit_once(" [-W").map_or(text, |(before, _)| before);
        let coded = text.strip_suffix(']').and_then(|it| it.rsplit_once(" [")).filter(|(_, code)| is_code(code));
        let (text, code) = coded.unwrap_or((text, ""));
        Some(Message { line, severity, code: code.into(), text: text.into() })
    };
    stderr.lines().filter_map(read_line).collect()
}

/// With `exact`, the two lists must pair off. Without, only lines count, and further warnings are let through.
pub fn compare(expected: &[Message], mut printed: Vec<Message>, exact: bool) -> Result<()> {
    let fits = |wanted: &Message, got: &Message| {
        let alike = match exact {
            true => wanted.line == got.line && wanted.code == got.code && got.text.contains(&wanted.text),
            // DXC's late errors have no line.
            false => wanted.line == got.line || got.line.is_none(),
        };
        alike && wanted.severity == got.severity
    };
    let mut faults = Vec::new();
    // The most particular go first, so that a bare code does not take their partner.
    let mut in_order: Vec<_> = expected.iter().collect();
    in_order.sort_by_key(|wanted| std::cmp::Reverse(wanted.text.len()));
    for wanted in in_order {
        match printed.iter().position(|got| fits(wanted, got)) {
            Some(at) if exact => drop(printed.remove(at)),
            Some(_) => {}
            None => faults.push(format!("not given: {wanted}")),
        }
    }
    let excused = |got: &Message| got.severity == Severity::Warning || expected.iter().any(|it| fits(it, got));
    faults.extend(printed.iter().filter(|got| exact || !excused(got)).map(|got| format!("not expected: {got}")));
    ensure!(faults.is_empty(), "{}", faults.join("\n"));
    Ok(())
}

fn is_code(word: &str) -> bool {
    word.strip_prefix('H').is_some_and(|digits| digits.len() == 4 && digits.bytes().all(|it| it.is_ascii_digit()))
}

impl std::fmt::Display for Message {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let place = self.line.map_or("no line".into(), |line| format!("line {line}"));
        write!(f, "{place}: {:?} {} {}", self.severity, self.code, self.text)
    }
}
