//! Which warnings are shown, and which are errors: the `-W` flags, then the pragmas before each one.

use base::{Code, Diagnostic, Severity, SourceMap, Span, closest, warning};
use syntax::{WarningAction, WarningPragma};

/// FXC's numbers for the warnings that it shares with us.
const NUMBERED: [(&str, Code); 3] =
    [("3206", Code::Truncation), ("3205", Code::Truncation), ("3078", Code::ForRedefinition)];

/// Names that stand for several others, which may be groups too.
const GROUPS: &[(&str, &str)] = &[
    ("all", "most parentheses switch switch-bool"),
    ("most", "return-type uninitialized unused"),
    ("uninitialized", "sometimes-uninitialized"),
    ("unused", "unused-value"),
    ("unused-value", "unused-comparison"),
    (
        "parentheses",
        "logical-op-parentheses bitwise-op-parentheses shift-op-parentheses parentheses-equality dangling-else",
    ),
    ("conversion", "constant-conversion literal-conversion"),
    ("attributes", "ignored-attributes unknown-attributes"),
    ("ignored-attributes", "dropped-attributes"),
];

/// The other names that DXC knows and that can bear on HLSL. Nothing here gives those warnings.
const NOT_GIVEN: &str = "absolute-value ambiguous-macro attribute-statement attribute-type backslash-newline-escape \
    bitfield-constant-conversion bool-conversion braced-scalar-init builtin-macro-redefined c++11-compat \
    c++11-extensions c++11-narrowing c++14-extensions c++1z-extensions c++98-compat c99-extensions comment \
    conditional-uninitialized const-expr-overflow constant-logical-operand covered-switch-default deprecated \
    deprecated-declarations division-by-zero documentation double-promotion duplicate-enum endif-labels enum-compare \
    enum-conversion extra extra-semi float-conversion float-equal for-loop-analysis gcc-compat gnu \
    gnu-anonymous-struct gnu-binary-literal gnu-folding-constant gnu-static-float-init \
    gnu-zero-variadic-macro-arguments header-guard hlsl-202x-extensions hlsl-availability-constant hlsl-barrier \
    hlsl-groupshared-202x hlsl-legacy-literal hlsl-rayquery-flags ignored-pragmas ignored-qualifiers \
    implicit-fallthrough implicitly-unsigned-literal infinite-recursion inline-asm int-conversion integer-overflow \
    invalid-pp-token invalid-source-encoding invalid-token-paste keyword-macro local-type-template-args \
    logical-not-parentheses loop-analysis microsoft mismatched-tags missing-braces missing-field-initializers \
    missing-prototypes multichar narrowing newline-eof null-character old-style-cast packoffset-override pass-failed \
    payload-access-call payload-access-perf payload-access-qualifier payload-access-shader payload-access-trace \
    pedantic pragmas reserved-id-macro self-assign semantic-identifier-collision shadow shift-count-negative \
    shift-count-overflow shift-negative-value shift-overflow shorten-64-to-32 sign-compare sign-conversion \
    specifier-override static-float-init static-self-init \
    structurize-exits-lifetime-markers-conflict switch-default switch-enum tautological-compare \
    tautological-constant-out-of-range-compare trigraphs typedef-redefinition undef undefined-inline \
    undefined-internal unevaluated-expression unicode unknown-escape-sequence unknown-pragmas unreachable-code \
    unused-command-line-argument unused-const-variable unused-function unused-local-typedef unused-local-typedefs \
    unused-macros unused-parameter unused-result unused-variable variadic-macros vector-conversion vla";

fn covers(name: &str, code: Code) -> bool {
    let mut members = GROUPS.iter().filter(|group| group.0 == name).flat_map(|group| group.1.split(' '));
    name == "everything" || code.flag() == Some(name) || members.any(|member| covers(member, code))
}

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

    /// Warnings about the flags and pragmas themselves: a name that DXC does not know, or an error that cannot come.
    pub fn check_names<'a>(&'a self, pragmas: &'a [WarningPragma]) -> impl Iterator<Item = Box<Diagnostic>> {
        let flags = self.flags.iter().map(|flag| {
            let name = flag.split_once('=').map_or(flag.strip_prefix("no-").unwrap_or(flag), |it| it.1);
            (name, flag.starts_with("error="), Span::NONE)
        });
        let pragmas = pragmas.iter().map(|it| (&*it.name, it.action == WarningAction::Error, Span::new(it.loc, 1)));
        flags.chain(pragmas).filter_map(|(name, is_error, span)| {
            let given = || Code::ALL.iter().filter_map(|code| code.flag()).chain(GROUPS.iter().map(|group| group.0));
            match name {
                "" | "everything" | "error" => None,
                _ if name.starts_with(char::is_numeric) || given().any(|it| it == name) => None,
                _ if NOT_GIVEN.split(' ').any(|it| it == name) => {
                    is_error.then(|| warning!(NotImplemented, span, "the warning '{name}' is not implemented"))
                }
                _ => Some(
                    warning!(UnknownWarning, span, "there is no warning named '{name}'")
                        .suggest(closest(name, given())),
                ),
            }
        })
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
        let names = |name: &str| covers(name, code);
        for flag in &self.flags {
            match flag.split_once('=') {
                Some(("error", name)) if names(name) => level = Level { shown: true, is_error: true },
                Some(("no-error", name)) if names(name) => level.is_error = false,
                _ if flag == "error" => level.is_error |= !code.is_advice(),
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
        let (named, numbered) = (covers(name, code), NUMBERED.contains(&(name, code)));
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
