//! The declarations of a document, and of the workspace.

use std::collections::BTreeMap;
use std::path::Path;
use std::rc::Rc;

use lsp_types::{DocumentSymbolParams, SymbolInformation, SymbolKind, WorkspaceSymbolParams};
use sema::survey::Kind;

use crate::project::Project;
use crate::view::{Place, View};
use crate::{Answer, Question};

/// In one answer. The editor asks again as the query grows.
const MOST_SYMBOLS: usize = 256;

/// `None` for what no outline shows.
fn symbol_kind(kind: Kind) -> Option<SymbolKind> {
    Some(match kind {
        Kind::Local | Kind::Parameter => return None,
        Kind::Namespace => SymbolKind::NAMESPACE,
        Kind::Type => SymbolKind::CLASS,
        Kind::Method => SymbolKind::METHOD,
        Kind::Field => SymbolKind::FIELD,
        Kind::Enum => SymbolKind::ENUM,
        Kind::Function => SymbolKind::FUNCTION,
        Kind::Global => SymbolKind::VARIABLE,
        Kind::Constant => SymbolKind::CONSTANT,
        Kind::Struct => SymbolKind::STRUCT,
    })
}

fn declared(project: &Project, view: &View) -> Vec<SymbolInformation> {
    let declared = view.own_mentions().filter(|it| it.1.is_declaration);
    let declared = declared.filter_map(|(_, it)| {
        Some((view.spelled(it.name.span, view.name(it))?, symbol_kind(view.analysis.program.kind_of(it.item))?))
    });
    let macros = view.macros().iter().filter_map(|it| view.place(it.span)).filter(|it| it.path == view.path);
    let all = declared.chain(macros.map(|it| (it, SymbolKind::CONSTANT)));
    let all: BTreeMap<_, _> = all.map(|it| (it.0.bytes.start, it)).collect();
    #[expect(deprecated, reason = "the struct has no default")]
    let symbol = |(place, kind): (Place, SymbolKind)| {
        let (name, location) = (place.source.text().get(place.bytes.clone())?.into(), place.location(project));
        Some(SymbolInformation { name, kind, location, tags: None, deprecated: None, container_name: None })
    };
    all.into_values().filter_map(symbol).collect()
}

pub fn of_document(question: &Question, _: DocumentSymbolParams) -> Answer<Vec<SymbolInformation>> {
    Ok(Some(declared(question.project, question.view)))
}

/// Those whose names hold the query, in any case.
pub fn of_workspace(project: &Project, params: WorkspaceSymbolParams) -> Vec<SymbolInformation> {
    let query = params.query.to_lowercase();
    let matches = |text: &str| text.to_lowercase().contains(&query);
    let of_file =
        |path: &Path| project.symbols.get(path.into(), || Rc::from(declared(project, &View::of(project, path))));
    let workspace = project.workspace(project.open.keys().next().map(|it| &**it));
    // Headers that the build includes may have any extension.
    let mut files = workspace.files.clone();
    for source in workspace.sources() {
        files.extend(project.files_of(&workspace.unit_of(source)).iter().cloned());
    }
    let likely = files.iter().filter(|it| matches(project.source(it).text()));
    likely.flat_map(|it| of_file(it).to_vec()).filter(|it| matches(&it.name)).take(MOST_SYMBOLS).collect()
}
