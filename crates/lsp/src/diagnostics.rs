//! Errors and warnings in a document, and their fixes.

use base::Severity;
use lsp_types::{CodeAction, CodeActionKind, Diagnostic, DiagnosticRelatedInformation, DiagnosticSeverity};
use lsp_types::{NumberOrString, Range, TextEdit, WorkspaceEdit};

use crate::Question;
use crate::project::Project;
use crate::view::View;

pub fn of(project: &Project, view: &View) -> Vec<Diagnostic> {
    let manifest = view.manifest_problem.iter().map(|why| error(Range::default(), why.clone()));
    manifest.chain(view.analysis.diagnostics.iter().filter_map(|it| convert(project, view, it))).collect()
}

fn error(range: Range, message: String) -> Diagnostic {
    Diagnostic {
        range,
        message,
        severity: Some(DiagnosticSeverity::ERROR),
        source: Some("hlslc".into()),
        ..Default::default()
    }
}

/// An error in an included file is shown at the `#include`.
fn convert(project: &Project, view: &View, diagnostic: &base::Diagnostic) -> Option<Diagnostic> {
    let (sources, is_error) = (&view.analysis.context.sources, diagnostic.severity == Severity::Error);
    let trail =
        std::iter::successors(Some(diagnostic.span), |span| Some(sources.included_at(sources.place(span.start)?.0)));
    let mut places = trail.filter_map(|span| view.place(span)).enumerate().peekable();
    let origin = places.peek().map(|first| first.1.clone());
    let (depth, range) = match places.find(|(_, place)| place.path == view.path) {
        Some((depth, place)) if depth == 0 || is_error => (depth, place.range()),
        None if origin.is_none() && view.unit.source_path() == view.path => (0, Range::default()),
        _ => return None,
    };
    let (mut message, mut related) = (diagnostic.message.clone(), Vec::new());
    let origin = origin.filter(|_| depth > 0).map(|place| (Some(place), "the error is here"));
    for (place, note) in
        origin.into_iter().chain(diagnostic.labels.iter().map(|it| (view.place(it.span), &*it.message)))
    {
        match place {
            Some(it) => {
                related.push(DiagnosticRelatedInformation { location: it.location(project), message: note.into() })
            }
            None => message += &format!("\n{note}"),
        }
    }
    Some(Diagnostic {
        severity: Some(if is_error { DiagnosticSeverity::ERROR } else { DiagnosticSeverity::WARNING }),
        code: Some(NumberOrString::String(diagnostic.code.to_string())),
        related_information: Some(related),
        ..error(range, if depth > 0 { format!("in an included file: {message}") } else { message })
    })
}

pub fn fixes(&Question { project, view, .. }: &Question, lines: Range) -> Vec<CodeAction> {
    let action = |diagnostic: &base::Diagnostic| {
        let fix = diagnostic.fix.as_ref().filter(|_| !diagnostic.span.start.in_macro())?;
        let place = view.place(diagnostic.span).filter(|place| place.path == view.path)?;
        let edits = vec![TextEdit::new(place.range(), fix.clone())];
        (lines.start.line..=lines.end.line).contains(&place.range().start.line).then_some(CodeAction {
            title: format!("{} '{fix}'", if place.bytes.is_empty() { "Insert" } else { "Change to" }),
            kind: Some(CodeActionKind::QUICKFIX),
            diagnostics: Some(vec![convert(project, view, diagnostic)?]),
            edit: Some(WorkspaceEdit::new([(project.uri(&view.path), edits)].into())),
            ..Default::default()
        })
    };
    view.analysis.diagnostics.iter().filter_map(action).collect()
}
