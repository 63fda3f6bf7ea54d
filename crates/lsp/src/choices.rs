//! Choosing a source's entry point, permutation and target, and showing what that compile gives.

use std::fs;
use std::path::PathBuf;

use base::HashMap;
use hlslc::DiagnosticFormat;
use lsp_types::request::ShowDocument;
use lsp_types::{CodeAction, CodeActionKind, Command, ExecuteCommandParams, MessageType, ShowDocumentParams, Uri};
use serde_json::json;
use tempfile::TempDir;

use crate::project::Project;
use crate::unit::{Choice, TARGETS, Unit, names_of};
use crate::view::View;
use crate::{Question, Server, entries, message, text};

pub const CHOICE: CodeActionKind = CodeActionKind::new("source.hlslc.choose");
pub const OUTPUT: CodeActionKind = CodeActionKind::new("source.hlslc.output");
/// Takes a source's URI and a [`Choice`].
pub const CHOOSE: &str = "hlslc.choose";
/// Takes a document's URI, and gives that of a file with its listing.
pub const SHOW_OUTPUT: &str = "hlslc.showOutput";

/// The listings that have been asked for. They are files, since every editor can show those.
#[derive(Default)]
pub struct Outputs {
    pub can_show: bool,
    folder: Option<TempDir>,
    /// By document.
    files: HashMap<PathBuf, PathBuf>,
}

impl Outputs {
    fn write(&mut self, project: &Project, view: &View) -> std::io::Result<PathBuf> {
        let folder = match &self.folder {
            Some(folder) => folder,
            None => self.folder.insert(TempDir::with_prefix("hlslc-")?),
        };
        // Documents in different folders may have one name.
        let inner = self.files.get(&view.path).and_then(|it| it.parent());
        let inner = inner.map_or_else(|| folder.path().join(self.files.len().to_string()), PathBuf::from);
        let name = view.unit.source_path().with_extension(names_of(view.unit.options.target)[2]);
        let file = inner.join(name.file_name().unwrap_or_default());
        fs::create_dir_all(inner)?;
        fs::write(&file, listing(project, view))?;
        self.files.insert(view.path.clone(), file.clone());
        Ok(file)
    }

    pub fn refresh(&mut self, project: &Project, view: &View) {
        if self.files.contains_key(&view.path) {
            let problem = self.write(project, view).err();
            project.warnings.borrow_mut().extend(problem.map(|why| format!("cannot write the output: {why}")));
        }
    }
}

/// The code, or else why there is none. Without a chosen entry point it is the first one's.
fn listing(project: &Project, view: &View) -> String {
    let first = entries::of(view).into_iter().next().filter(|_| !view.unit.has_entry());
    let mut unit = first.map_or_else(|| Unit::clone(&view.unit), |it| view.unit.with_entry(&it.name, &profile_of(&it)));
    unit.options.listing = true;
    let output = project.compiler.compile(&unit.source, &unit.options, &mut |name| project.read(&unit.path(name)));
    output.text.unwrap_or_else(|| output.diagnostics.iter().map(|it| it.render(DiagnosticFormat::Human)).collect())
}

fn profile_of(entry: &entries::Entry) -> String {
    format!("{}_6_8", entry.stage)
}

/// One for each compile that differs from the document's in a single way.
pub fn actions(&Question { project, view, .. }: &Question) -> Vec<CodeAction> {
    let (source, current) = (view.unit.source_path(), &view.unit.choice);
    let mut others: Vec<Choice> = if view.unit.is_listed {
        project.workspace(Some(&source)).units_of(&source).iter().map(|it| it.choice.clone()).collect()
    } else {
        let entry = |it: entries::Entry| Choice { profile: profile_of(&it), entry: it.name, ..current.clone() };
        let targets = TARGETS.map(|it| Choice { target: it.1[0].into(), ..current.clone() });
        entries::of(view).into_iter().map(entry).chain(targets).collect()
    };
    others.sort_by_key(|it| it.differences(current).map(|differs| !differs));
    let action = |kind, title: String, command: &str, arguments| {
        let command = Some(Command::new(title.clone(), command.into(), Some(arguments)));
        CodeAction { title, kind: Some(kind), command, ..Default::default() }
    };
    let choose = |choice: Choice| {
        let title = match choice.differences(current) {
            [true, false, false] => format!("Use the entry point {} ({})", choice.entry, choice.profile),
            [false, true, false] if choice.permutation.is_empty() => "Use the permutation without defines".into(),
            [false, true, false] => format!("Use the permutation {}", choice.permutation.join(" ")),
            [false, false, true] => format!("Use the target {}", choice.target),
            _ => return None,
        };
        Some(action(CHOICE, title, CHOOSE, vec![json!(project.uri(&source)), json!(choice)]))
    };
    let title = format!("Show the {} output", names_of(view.unit.options.target)[1]);
    let show = action(OUTPUT, title, SHOW_OUTPUT, vec![json!(project.uri(&view.path))]);
    [show].into_iter().chain(others.into_iter().filter_map(choose)).collect()
}

impl Server {
    pub(crate) fn execute(&mut self, params: ExecuteCommandParams) -> Result<Option<Uri>, String> {
        let misuse = |why: serde_json::Error| format!("wrong arguments for {}: {why}", params.command);
        match &*params.command {
            CHOOSE => {
                let (uri, choice): (Uri, Choice) = serde_json::from_value(params.arguments.into()).map_err(misuse)?;
                self.project.chosen.insert(text::path_of(&uri), choice);
                self.reconfigure();
                Ok(None)
            }
            SHOW_OUTPUT => {
                let (uri,): (Uri,) = serde_json::from_value(params.arguments.into()).map_err(misuse)?;
                let view = self.view(&text::path_of(&uri)).ok_or("the document is not open")?;
                let file = self
                    .outputs
                    .write(&self.project, &view)
                    .map_err(|why| format!("cannot write the output: {why}"))?;
                let uri = text::uri_of(&file);
                if self.outputs.can_show {
                    let params = ShowDocumentParams {
                        uri: uri.clone(),
                        external: None,
                        take_focus: Some(true),
                        selection: None,
                    };
                    self.ask::<ShowDocument>(params);
                } else {
                    self.outbox.push(message(MessageType::INFO, format!("The output is in {}", file.display())));
                }
                Ok(Some(uri))
            }
            other => Err(format!("the command {other} is not implemented")),
        }
    }
}
