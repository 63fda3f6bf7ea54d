//! How to check a file that no manifest lists. Its flags are not known, so the likeliest are those that suit it.

use std::path::Path;
use std::rc::Rc;

use base::{Diagnostic, Severity, Span};
use driver::Depth;
use lsp_types::DiagnosticSeverity;

use crate::diagnostics;
use crate::project::{Project, Workspace, is_shader};
use crate::unit::Unit;
use crate::view::View;

/// Shaders that a header is tried in.
const MOST_HOSTS: usize = 8;
/// Macros that are tried for one shader.
const MOST_DEFINES: usize = 4;

/// A source that has an entry point stands alone, and a header in a listed shader that includes it. Any other file
/// takes the compile that finds the fewest errors in it.
pub fn host(project: &Project, workspace: &Workspace, path: &Path) -> View {
    let view =
        |unit: Rc<Unit>| flags(project, path, &unit, if unit.has_entry() { &Depth::Write } else { &Depth::Check });
    let own = workspace.unit_of(path);
    if own.is_listed || own.has_entry() && is_shader(path) && !project.settings.names_profile() {
        return view(own);
    }
    let known = project.hosts.0.borrow().get(path).cloned();
    if let Some(unit) = known.and_then(|host| workspace.reader(&host, path)) {
        return view(unit);
    }
    let others = workspace.sources().into_iter().filter(|&it| it != path);
    let hosts = others.filter_map(|it| workspace.reader(it, path)).take(MOST_HOSTS);
    let (first, last) = if is_shader(path) { (Some(own), None) } else { (None, Some(own)) };
    let preceded = last.clone().into_iter().flat_map(|own| after_usual_header(project, workspace, own));
    let mut best: Option<(usize, View)> = None;
    for view in first.into_iter().chain(hosts).chain(last).chain(preceded).map(view) {
        let shown = diagnostics::of(project, &view);
        let errors = shown.iter().filter(|it| it.severity == Some(DiagnosticSeverity::ERROR)).count();
        let is_final = errors == 0 || view.unit.is_listed;
        if is_final || best.as_ref().is_none_or(|best| errors < best.0) {
            best = Some((errors, view));
        }
        if is_final {
            break;
        }
    }
    let (_, view) = best.expect("a file's own compile is among them");
    // A header that stands alone may be included by the next edit.
    if is_shader(path) || view.unit.source_path() != path {
        project.hosts.0.borrow_mut().insert(path.into(), view.unit.source_path());
    }
    view
}

/// A header that nothing includes may count on the one that most shaders start with.
fn after_usual_header(project: &Project, workspace: &Workspace, own: Rc<Unit>) -> Option<Rc<Unit>> {
    let first_header = |source: &Path| {
        let unit = workspace.unit_of(source);
        let read = &mut |name: &str| project.read(&unit.path(name));
        driver::dependencies(&project.compiler, &unit.source, &unit.options, read).get(1).map(|it| unit.path(it))
    };
    let firsts: Vec<_> = workspace.sources().into_iter().take(MOST_HOSTS).filter_map(first_header).collect();
    let usual = firsts.iter().max_by_key(|&it| firsts.iter().filter(|&other| other == it).count())?;
    let mut unit = Unit::clone(&own);
    unit.options.forced_includes.push(usual.to_string_lossy().into_owned());
    Some(Rc::new(unit))
}

/// Adds 16-bit types, and the macros that switch on the declarations of what it uses, as far as they mend errors.
pub fn flags(project: &Project, path: &Path, unit: &Rc<Unit>, depth: &Depth) -> View {
    let mut best = View::new(project, path, unit, depth);
    if unit.is_listed || project.settings.names_profile() {
        return best;
    }
    let attempt = |best: View, options| {
        let other = View::new(project, path, &Rc::new(Unit { options, ..Unit::clone(unit) }), depth);
        // An error is not mended by skipping its line, or by a failure before it.
        let is_mended = errors(&other).count() < errors(&best).count()
            && !other.analysis.survey.mentions.is_empty()
            && !errors(&best).any(|it| is_skipped(&other, &best, it.span));
        if is_mended { other } else { best }
    };
    if errors(&best).next().is_some() && !unit.options.native_16_bit {
        best = attempt(best, unit.options.clone().with_16_bit_types(true));
    }
    let mut tried = Vec::new();
    while tried.len() < MOST_DEFINES {
        let Some(name) = errors(&best).flat_map(|it| switches(&best, it)).find(|it| !tried.contains(it)) else { break };
        let options = best.unit.options.clone().with_define(&name, "1");
        best = attempt(best, options);
        tried.push(name);
    }
    best
}

fn errors(view: &View) -> impl Iterator<Item = &Diagnostic> {
    view.analysis.diagnostics.iter().filter(|it| it.severity == Severity::Error)
}

fn skipped(view: &View) -> impl Iterator<Item = crate::view::Place> {
    view.analysis.preprocessor.iter().flat_map(|it| &it.skipped).filter_map(|&it| view.place(it))
}

/// A guard skips a second inclusion whole, so only a branch that has newly become inactive counts.
fn is_skipped(after: &View, before: &View, span: Span) -> bool {
    let Some(place) = before.place(span) else { return false };
    let count =
        |view| skipped(view).filter(|it| it.path == place.path && it.bytes.contains(&place.bytes.start)).count();
    count(after) > count(before)
}

fn is_word(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

/// The undefined macros that guard a declaration of the name which an error starts with.
fn switches(view: &View, error: &Diagnostic) -> Vec<String> {
    let Some(place) = view.place(error.span) else { return Vec::new() };
    let name = place.source.text()[place.bytes.start..].split(|it| !is_word(it)).next().unwrap_or("");
    let declares = |text: &str| {
        text.match_indices(name).any(|(at, _)| {
            let before = text[..at].trim_end_matches([' ', '\t']);
            let follows_type = before.len() < at && before.ends_with(|it| is_word(it) || it == '>');
            follows_type && !before.ends_with("return") && !text[at + name.len()..].starts_with(is_word)
        })
    };
    let switch = |branch: crate::view::Place| {
        let text = branch.source.text();
        let directive = text[..branch.bytes.start].lines().rev().find_map(|it| it.trim_start().strip_prefix('#'))?;
        let mut words = directive.split(|it| !is_word(it) && it != '!').filter(|it| !it.is_empty() && *it != "defined");
        words.next().filter(|it| matches!(*it, "if" | "ifdef" | "elif"))?;
        // Those with two underscores are the compiler's own.
        let is_name = |it: &&str| it.starts_with(|it: char| it.is_alphabetic() || it == '_') && !it.starts_with("__");
        let is_defined = |word: &&str| view.macros().iter().any(|it| &view.analysis.context.names[it.name] == *word);
        words.next().filter(is_name).filter(|it| !is_defined(it)).map(String::from)
    };
    skipped(view)
        .filter(|it| !name.is_empty() && declares(&it.source.text()[it.bytes.clone()]))
        .filter_map(switch)
        .collect()
}
