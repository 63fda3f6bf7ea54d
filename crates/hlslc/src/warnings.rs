//! Which warnings are shown, and which are errors: the `-W` flags, then the pragmas before each one.

use base::{Code, Diagnostic, Severity, SourceMap};
use syntax::{WarningAction, WarningPragma};

/// FXC's numbers for the warnings that it shares with us.
const NUMBERED: [(&str, Code); 3] =
    [("3206", Code::Truncation), ("3205", Code::Truncation), ("3078", Code::ForRedefinition)];

#[derive(Clone, Debug, Default)]
pub struct Warnings {
    pub silent: bool,
    pub are_errors: bool,
    /// What followed each `-W`, in order.
    pub flags: Vec<String>,
}

#[derive(Clone, Copy)]
struct Level {
    shown: bool,
    is_error: bool,
}

impl Warnings {
    pub fn apply(&self, mut all: Vec<Diagnostic>, pragmas: &[WarningPragma], sources: &SourceMap) -> Vec<Diagnostic> {
        let mut orders = None;
        all.retain_mut(|diagnostic| {
            if diagnostic.severity == Severity::Error {
                return true;
            }
            let orders: &Vec<_> =
                orders.get_or_insert_with(|| pragmas.iter().map(|it| sources.reading_order(it.loc)).collect());
            let here = sources.reading_order(diagnostic.span.start);
            let before = pragmas.iter().zip(orders).filter(|(_, order)| **order < here).map(|(pragma, _)| pragma);
            let level = after_pragmas(self.level(diagnostic.code), diagnostic.code, before);
            if level.is_error {
                diagnostic.severity = Severity::Error;
            }
            level.shown && (!self.silent || level.is_error && !self.are_errors)
        });
        all
    }

    /// The warnings that are off, and that no pragma turns on.
    pub fn muted(&self, pragmas: &[WarningPragma]) -> impl Iterator<Item = Code> {
        let turns_on = |it: &WarningPragma| matches!(it.action, WarningAction::Warn | WarningAction::Error);
        let may_change = pragmas.iter().any(turns_on);
        Code::ALL.iter().copied().filter(move |&code| !may_change && code.flag().is_some() && !self.level(code).shown)
    }

    fn level(&self, code: Code) -> Level {
        let mut level = Level {
            shown: !code.is_opt_in(),
            is_error: self.are_errors && !code.is_advice() || code == Code::MissingReturn,
        };
        let names = |name: &str| code.flag() == Some(name) || name == "everything";
        for flag in &self.flags {
            match flag.split_once('=') {
                Some(("error", name)) if names(name) => level = Level { shown: true, is_error: true },
                Some(("no-error", name)) if names(name) => level.is_error = false,
                _ if names(flag) => level.shown = true,
                _ if flag.strip_prefix("no-").is_some_and(names) => level.shown = false,
                _ => {}
            }
        }
        level
    }
}

fn after_pragmas<'a>(mut level: Level, code: Code, pragmas: impl Iterator<Item = &'a WarningPragma>) -> Level {
    let mut saved = Vec::new();
    for WarningPragma { action, name, .. } in pragmas {
        let (named, numbered) = (code.flag() == Some(name) || name == "everything", NUMBERED.contains(&(name, code)));
        match action {
            WarningAction::Push => saved.push(level),
            WarningAction::Pop => level = saved.pop().unwrap_or(level),
            WarningAction::Ignore if named || numbered => level.shown = false,
            WarningAction::Warn if named || numbered => level.shown = true,
            // DXC does not read FXC's numbers, so one must never fail a build.
            WarningAction::Error if named => level = Level { shown: true, is_error: true },
            _ => {}
        }
    }
    level
}
