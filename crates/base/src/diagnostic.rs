//! Errors and warnings as data. Rendering them is the business of the public crate.

use crate::{Code, HashMap, Span, limits};

pub type Result<T, E = Box<Diagnostic>> = std::result::Result<T, E>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    Warning,
    Error,
}

/// Another place that explains a diagnostic. Without a place it is a plain note.
#[derive(Clone, Debug)]
pub struct Label {
    pub span: Span,
    pub message: String,
}

#[derive(Clone, Debug)]
pub struct Diagnostic {
    pub code: Code,
    pub severity: Severity,
    pub span: Span,
    pub message: String,
    pub labels: Vec<Label>,
    /// Text that, put in place of the span, mends the problem.
    pub fix: Option<String>,
}

/// An error, boxed: `error!(Code, span, "format", args…)`.
#[macro_export]
macro_rules! error {
    ($code:ident, $span:expr, $($message:tt)+) => {
        $crate::Diagnostic::new($crate::Code::$code, $crate::Severity::Error, $span, format_args!($($message)+))
    };
}

/// A warning, boxed: `warning!(Code, span, "format", args…)`.
#[macro_export]
macro_rules! warning {
    ($code:ident, $span:expr, $($message:tt)+) => {
        $crate::Diagnostic::new($crate::Code::$code, $crate::Severity::Warning, $span, format_args!($($message)+))
    };
}

/// Returns an error from the enclosing function.
#[macro_export]
macro_rules! bail {
    ($($arguments:tt)+) => {
        return Err($crate::error!($($arguments)+))
    };
}

impl Diagnostic {
    #[cold]
    #[inline(never)]
    pub fn new(code: Code, severity: Severity, span: Span, message: std::fmt::Arguments) -> Box<Self> {
        Box::new(Self { code, severity, span, message: message.to_string(), labels: Vec::new(), fix: None })
    }

    pub fn repeats(&self, earlier: &Diagnostic) -> bool {
        (self.span, self.code) == (earlier.span, earlier.code) && !self.span.is_none()
    }

    pub fn label(mut self: Box<Self>, span: Span, message: impl Into<String>) -> Box<Self> {
        self.labels.push(Label { span, message: message.into() });
        self
    }

    pub fn note(self: Box<Self>, message: impl Into<String>) -> Box<Self> {
        self.label(Span::NONE, message)
    }

    /// Adds "did you mean" when there is a candidate.
    pub fn suggest(mut self: Box<Self>, candidate: Option<&str>) -> Box<Self> {
        if let Some(candidate) = candidate {
            self.message += &format!("; did you mean '{candidate}'?");
            self.fix = Some(candidate.to_owned());
        }
        self
    }
}

/// The diagnostics of one compile, in the order found.
#[derive(Clone, Debug, Default)]
pub struct Diagnostics {
    list: Vec<Diagnostic>,
    errors: usize,
    /// How many of each kind, since one kind may be harmless and another fail the compile.
    warnings: HashMap<Code, usize>,
    /// Warnings that nothing will show.
    muted: Vec<Code>,
}

impl Diagnostics {
    #[cold]
    #[expect(clippy::boxed_local, reason = "diagnostics travel boxed, to keep results small")]
    pub fn push(&mut self, diagnostic: Box<Diagnostic>) {
        let is_error = diagnostic.severity == Severity::Error;
        if !is_error && !self.wants(diagnostic.code) {
            return;
        }
        self.errors += usize::from(is_error);
        let repeated = self.list.last().is_some_and(|last| diagnostic.repeats(last));
        let room = if is_error {
            self.errors <= limits::ERRORS
        } else {
            let count = self.warnings.entry(diagnostic.code).or_default();
            *count += usize::from(!repeated);
            *count <= limits::WARNINGS
        };
        if room && !repeated {
            self.list.push(*diagnostic);
        } else if is_error && self.errors == limits::ERRORS + 1 {
            self.list.push(*error!(Limit, diagnostic.span, "more than {} errors; stopping here", limits::ERRORS));
        }
    }

    /// Takes back the warnings of one kind.
    pub fn retract(&mut self, code: Code) {
        self.list.retain(|it| it.code != code || it.severity == Severity::Error);
    }

    pub fn mute(&mut self, codes: impl IntoIterator<Item = Code>) {
        self.muted = codes.into_iter().collect();
    }

    pub fn muted(&self) -> &[Code] {
        &self.muted
    }

    /// Whether a warning may be shown, and so is worth looking for.
    pub fn wants(&self, code: Code) -> bool {
        !self.muted.contains(&code)
    }

    /// Keeps the error of a failed step, and returns the value of a successful one.
    pub fn take<T>(&mut self, result: Result<T>) -> Option<T> {
        result.map_err(|diagnostic| self.push(diagnostic)).ok()
    }

    pub fn error_count(&self) -> usize {
        self.errors
    }

    pub fn has_errors(&self) -> bool {
        self.errors > 0
    }

    /// Whether so many errors were found that work should stop.
    pub fn is_full(&self) -> bool {
        self.errors > limits::ERRORS
    }

    pub fn as_slice(&self) -> &[Diagnostic] {
        &self.list
    }

    pub fn as_mut_slice(&mut self) -> &mut [Diagnostic] {
        &mut self.list
    }

    pub fn into_vec(self) -> Vec<Diagnostic> {
        self.list
    }
}

/// The candidate that `name` is most likely a misspelling of.
pub fn closest<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let (lower, reach) = (name.to_ascii_lowercase(), (name.len() / 3).min(4));
    let near =
        candidates.into_iter().filter(|it| *it != name && it.len().abs_diff(name.len()) <= reach && it.len() < 200);
    let scored = near.map(|candidate| (strsim::osa_distance(&lower, &candidate.to_ascii_lowercase()), candidate));
    scored.filter(|&(distance, _)| distance <= reach).min().map(|(_, candidate)| candidate)
}
