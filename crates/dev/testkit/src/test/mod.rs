//! A test, as its file's comments describe it.

mod directives;
mod messages;
mod resource;
mod values;

pub use messages::{Message, Severity, compare as compare_messages, read as read_messages};
pub use values::{Tolerance, Value, decode, encode};

use crate::{Job, Register, Resource, Result, Stage, Target};

#[derive(Clone, Debug, Default)]
pub struct Test {
    pub entries: Vec<Entry>,
    pub flags: Vec<String>,
    /// Whether it is compiled by `hlslc fxc`.
    pub is_fxc: bool,
    pub job: Job,
    pub expected: Vec<Expected>,
    pub needles: Vec<Needle>,
    /// The lines of its `printf`s and failed `assert`s, without their files.
    pub prints: Vec<String>,
    /// Why this target's runner cannot give the expected values. The test is validated, and counts as skipped.
    pub cannot_run: Option<String>,
    /// Whether its output is kept in the repository.
    pub has_snapshot: bool,
    /// Every diagnostic that the compiler must give. Without a list, warnings are not looked at.
    pub messages: Option<Vec<Message>>,
}

/// One run of the compiler.
#[derive(Clone, Debug)]
pub struct Entry {
    pub profile: String,
    pub stage: Stage,
    pub name: String,
}

/// What one element of a resource must hold afterwards.
#[derive(Clone, Debug)]
pub struct Expected {
    pub register: Register,
    pub element: usize,
    pub values: Vec<Value>,
    pub counter: Option<u32>,
}

/// Text that some line of the disassembly must have, or that none may have.
#[derive(Clone, Debug)]
pub struct Needle {
    pub text: String,
    pub wanted: bool,
}

impl Test {
    /// Nothing if the test is not for this target. A failure begins with the number of its line.
    pub fn parse(text: &str, target: Target) -> Result<Option<Self>> {
        directives::parse(text, target)
    }

    pub fn runs(&self) -> bool {
        !self.expected.is_empty() || !self.prints.is_empty()
    }

    pub fn is_refused(&self) -> bool {
        self.messages.iter().flatten().any(|message| message.severity == Severity::Error)
    }

    /// Compares what [`Lab::run`](crate::Lab::run) returned with the expected values.
    pub fn check_results(&self, results: &[Resource]) -> Result<()> {
        let mut faults = Vec::new();
        for expected in &self.expected {
            let resource = results.iter().find(|resource| resource.register == expected.register);
            let resource = resource.ok_or_else(|| failed!("{} did not come back", expected.register))?;
            let element = &resource.elements[expected.element];
            let place = match resource.elements.len() {
                1 => expected.register.to_string(),
                _ => format!("{} element {}", expected.register, expected.element),
            };
            faults.extend(values::mismatches(&expected.values, &element.bytes).map(|it| format!("{place} {it}")));
            if let Some(wanted) = expected.counter.filter(|&wanted| element.counter != Some(wanted)) {
                faults.push(format!("{place} counter: expected {wanted}, got {}", element.counter.unwrap_or(0)));
            }
        }
        ensure!(faults.is_empty(), "{} wrong:\n{}", faults.len(), faults[..faults.len().min(20)].join("\n"));
        Ok(())
    }
}

impl Needle {
    pub fn check(&self, disassembly: &str) -> Result<()> {
        let squeeze = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
        let pattern = squeeze(&self.text);
        let has_pieces = |line: &&str| {
            let line = squeeze(line);
            let mut pieces = pattern.split("...").map(str::trim);
            pieces.try_fold(line.as_str(), |rest, piece| Some(rest.split_once(piece)?.1)).is_some()
        };
        // Debug information holds the source, and so this very pattern.
        match (disassembly.lines().filter(|line| !line.contains("//@")).find(has_pieces), self.wanted) {
            (None, true) => Err(failed!("no line has '{pattern}':\n{disassembly}")),
            (Some(line), false) => Err(failed!("a line has '{pattern}': {}", line.trim())),
            _ => Ok(()),
        }
    }
}

/// The value that a table gives a word.
fn look_up<T: Copy>(table: &[(&str, T)], word: &str) -> Option<T> {
    table.iter().find(|(name, _)| *name == word).map(|&(_, value)| value)
}

/// The same, for a word that must be there.
fn choose<T: Copy>(table: &[(&str, T)], word: &str) -> Result<T> {
    let names = || table.iter().map(|(name, _)| *name).collect::<Vec<_>>().join(", ");
    look_up(table, word).ok_or_else(|| failed!("'{word}' is not one of {}", names()))
}

#[cfg(test)]
mod tests;
