//! The language server: the compiler's own front end, behind the Language Server Protocol.

mod complete;
mod diagnostics;
mod highlight;
mod hover;
mod navigate;
mod project;
mod text;
mod view;

use std::path::PathBuf;
use std::rc::Rc;

use base::{HashMap, Source};

use lsp_server::{Connection, ErrorCode, Message, Notification, Request, Response};
use serde_json::{Value, json};

use crate::project::Project;
use crate::view::View;

/// Gives a command line for each source in a `shaders.toml`.
pub type ReadManifest = fn(&[u8]) -> Result<Vec<Vec<String>>, String>;

/// A request about a document.
struct Question<'a> {
    project: &'a Project,
    view: &'a View,
    params: &'a Value,
    /// Of the request's position, if it has one.
    offset: usize,
}

type Answer = Result<Value, String>;
type Handler = fn(&Question) -> Answer;

const REQUESTS: &[(&str, Handler)] = &[
    ("textDocument/codeAction", diagnostics::fixes),
    ("textDocument/completion", complete::completion),
    ("textDocument/definition", navigate::definition),
    ("textDocument/documentSymbol", navigate::symbols),
    ("textDocument/hover", hover::hover),
    ("textDocument/references", navigate::references),
    ("textDocument/rename", navigate::rename),
    ("textDocument/semanticTokens/full", highlight::tokens),
    ("textDocument/signatureHelp", complete::signature_help),
];

struct Server {
    project: Project,
    /// Of open documents, since the last change.
    views: HashMap<PathBuf, Rc<View>>,
    /// Open documents whose diagnostics are out of date. The one being typed in is last.
    stale: Vec<PathBuf>,
}

/// Serves one editor, until it leaves.
pub fn serve(read_manifest: ReadManifest) -> Result<(), String> {
    let (connection, threads) = Connection::stdio();
    listen(connection, read_manifest).map_err(|why| why.to_string())?;
    threads.join().map_err(|why| why.to_string())
}

fn listen(connection: Connection, read_manifest: ReadManifest) -> Result<(), Box<dyn std::error::Error>> {
    let params = connection.initialize(json!({
        "textDocumentSync": { "openClose": true, "change": 1, "save": true },
        "codeActionProvider": true,
        "completionProvider": { "triggerCharacters": [".", ":", "[", "\"", "/"] },
        "definitionProvider": true,
        "documentSymbolProvider": true,
        "hoverProvider": true,
        "referencesProvider": true,
        "renameProvider": true,
        "semanticTokensProvider": { "full": true, "legend": { "tokenTypes": highlight::TYPES, "tokenModifiers": ["declaration"] } },
        "signatureHelpProvider": { "triggerCharacters": ["(", ","] },
    }))?;
    let root = text::path_of(&params["rootUri"]).or_else(|| text::path_of(&params["workspaceFolders"][0]["uri"]));
    let mut server =
        Server { project: Project::new(root, read_manifest), views: HashMap::default(), stale: Vec::new() };
    for message in &connection.receiver {
        match message {
            Message::Request(request) if connection.handle_shutdown(&request)? => break,
            Message::Request(request) => connection.sender.send(server.answer(request).into())?,
            Message::Notification(notification) if notification.method == "exit" => break,
            Message::Notification(notification) => drop(server.notice(&notification)),
            Message::Response(_) => {}
        }
        // A keystroke that is already waiting would outdate them.
        while connection.receiver.is_empty()
            && let Some(path) = server.stale.pop()
        {
            let found = server.view(&path).map_or(Vec::new(), |view| diagnostics::of(&view));
            let params = json!({ "uri": server.project.uri(&path), "diagnostics": found });
            connection.sender.send(Notification::new("textDocument/publishDiagnostics".into(), params).into())?;
        }
    }
    Ok(())
}

impl Server {
    /// `None` if the document is not open.
    fn view(&mut self, path: &PathBuf) -> Option<Rc<View>> {
        let project = Some(&self.project).filter(|project| project.open.contains_key(path))?;
        Some(self.views.entry(path.clone()).or_insert_with(|| Rc::new(View::of(project, path))).clone())
    }

    fn answer(&mut self, Request { id, method, params }: Request) -> Response {
        let Some((_, handler)) = REQUESTS.iter().find(|it| it.0 == method) else {
            return Response::new_err(id, ErrorCode::MethodNotFound as i32, format!("{method} is not implemented"));
        };
        let Some(view) = text::path_of(&params["textDocument"]["uri"]).and_then(|path| self.view(&path)) else {
            return Response::new_ok(id, Value::Null);
        };
        let offset = text::offset_of(view.text.source(), &params["position"]);
        match handler(&Question { project: &self.project, view: &view, params: &params, offset }) {
            Ok(result) => Response::new_ok(id, result),
            Err(why) => Response::new_err(id, ErrorCode::RequestFailed as i32, why),
        }
    }

    fn notice(&mut self, Notification { method, params }: &Notification) -> Option<()> {
        let document = &params["textDocument"];
        let path = text::path_of(&document["uri"]);
        let text = match method.as_str() {
            "textDocument/didOpen" => document["text"].as_str(),
            "textDocument/didChange" => params["contentChanges"].as_array()?.last()?["text"].as_str(),
            "textDocument/didClose" => self.project.close(path.as_ref()?).and(None),
            "textDocument/didSave" | "workspace/didChangeWatchedFiles" => None,
            _ => return None,
        };
        match text {
            Some(text) => drop(
                self.project.open.insert(path.clone()?, (document["uri"].clone(), Source::decode(text.as_bytes()))),
            ),
            None => self.project.forget(),
        }
        self.views.retain(|_, view| text.is_some() && path.as_ref().is_some_and(|path| !view.reads(path)));
        let outdated = self.project.open.keys().filter(|open| !self.views.contains_key(*open)).cloned();
        self.stale.retain(|stale| !self.project.open.contains_key(stale) || self.views.contains_key(stale));
        self.stale.extend(outdated.filter(|open| Some(open) != path.as_ref()).chain(path.clone()));
        Some(())
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;

    #[test]
    fn a_closed_document_is_not_kept() {
        let project = Project::new(None, |_| Ok(Vec::new()));
        let mut server = Server { project, views: HashMap::default(), stale: Vec::new() };
        let document = json!({ "uri": "file:///no/such/folder/a.hlsl", "text": "static int x;" });
        let notice = |method: &str| Notification::new(method.into(), json!({ "textDocument": document }));
        server.notice(&notice("textDocument/didOpen"));
        let view = server.view(&text::path_of(&document["uri"]).unwrap()).unwrap();
        let sources = &view.analysis.context.sources;
        let own = sources.files().find(|&file| view.path_of(file) == view.path).unwrap();
        let text = Arc::downgrade(sources.source(own));
        drop(view);
        assert!(text.strong_count() > 0);
        server.notice(&notice("textDocument/didClose"));
        assert_eq!(text.strong_count(), 0);
    }
}
