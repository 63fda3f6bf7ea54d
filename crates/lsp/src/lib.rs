//! The language server: the compiler's own front end, behind the Language Server Protocol.

// `Uri` caches its parts, and hashes only its text.
#![expect(clippy::mutable_key_type)]

mod choices;
mod complete;
mod diagnostics;
mod entries;
mod guess;
mod highlight;
mod hints;
mod hover;
mod manifest;
mod navigate;
mod notifications;
mod project;
mod requests;
mod symbols;
mod text;
mod unit;
mod uses;
mod view;

use std::path::{Path, PathBuf};
use std::rc::Rc;

use base::HashMap;
pub use lsp_server::Message;
use lsp_server::{Connection, ErrorCode, Notification, Request, Response};
use lsp_types::notification::{self, Notification as _};
use lsp_types::request::{self, Request as _};
use lsp_types::{MessageType, PublishDiagnosticsParams, ShowMessageParams, Uri};

pub use crate::manifest::ReadManifest;
use crate::project::Project;
use crate::view::View;

/// A request about a document.
struct Question<'a> {
    project: &'a Project,
    view: &'a View,
    /// Of the request's position, if it has one.
    offset: usize,
}

type Answer<T> = Result<Option<T>, String>;

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    New,
    Running,
    ShutDown,
}

/// A server without a transport.
pub struct Server {
    state: State,
    project: Project,
    /// Of open documents, since the last change.
    views: HashMap<PathBuf, Rc<View>>,
    /// Open documents whose diagnostics are out of date. The one being typed in is last.
    stale: Vec<PathBuf>,
    outputs: choices::Outputs,
    /// Whether the editor asks again for hints and for semantic tokens when it is told to.
    refreshes: [bool; 2],
    outbox: Vec<Message>,
    requests_sent: i32,
}

/// Serves one editor, until it leaves. Says whether it asked for a shutdown first.
pub fn serve(read_manifest: ReadManifest) -> Result<bool, String> {
    let (connection, threads) = Connection::stdio();
    let mut server = Server::new(read_manifest);
    let send = |message| connection.sender.send(message).map_err(|why| why.to_string());
    for message in &connection.receiver {
        if matches!(&message, Message::Notification(it) if it.method == notification::Exit::METHOD) {
            break;
        }
        server.handle(message).into_iter().try_for_each(send)?;
        // A keystroke that is already waiting would outdate them.
        while connection.receiver.is_empty()
            && let Some(diagnostics) = server.next_diagnostics()
        {
            send(diagnostics)?;
        }
    }
    drop(connection);
    threads.join().map_err(|why| why.to_string())?;
    Ok(server.state == State::ShutDown)
}

impl Server {
    pub fn new(read_manifest: ReadManifest) -> Server {
        Server {
            state: State::New,
            project: Project::new(read_manifest),
            views: HashMap::default(),
            stale: Vec::new(),
            outputs: choices::Outputs::default(),
            refreshes: [false; 2],
            outbox: Vec::new(),
            requests_sent: 0,
        }
    }

    /// Gives what is to be sent in return.
    pub fn handle(&mut self, message: Message) -> Vec<Message> {
        match message {
            Message::Request(Request { id, method, params }) => {
                let answer = match (self.state, method == request::Initialize::METHOD) {
                    (State::New, true) | (State::Running, false) => self.answer(&method, params),
                    (State::New, _) => Err((ErrorCode::ServerNotInitialized, "initialize must come first".into())),
                    (State::Running, _) => Err((ErrorCode::InvalidRequest, "initialize may be sent only once".into())),
                    (State::ShutDown, _) => Err((ErrorCode::InvalidRequest, "only exit may follow shutdown".into())),
                };
                self.outbox.extend(self.project.warnings.take().into_iter().map(warning));
                self.outbox.push(Message::from(match answer {
                    Ok(result) => Response::new_ok(id, result),
                    Err((code, why)) => Response::new_err(id, code as i32, why),
                }));
            }
            Message::Notification(Notification { method, params }) if self.state == State::Running => {
                let problem = self.notice(&method, params).err();
                self.outbox.extend(problem.map(|why| warning(format!("cannot follow {method}: {why}"))));
            }
            _ => {}
        }
        std::mem::take(&mut self.outbox)
    }

    /// Checks one more of the documents that have changed.
    pub fn next_diagnostics(&mut self) -> Option<Message> {
        let path = self.stale.pop()?;
        let view = self.view(&path)?;
        self.outputs.refresh(&self.project, &view);
        Some(publish(self.project.uri(&path), diagnostics::of(&self.project, &view)))
    }

    /// `None` if the document is not open.
    fn view(&mut self, path: &Path) -> Option<Rc<View>> {
        let project = Some(&self.project).filter(|project| project.open.contains_key(path))?;
        Some(self.views.entry(path.into()).or_insert_with(|| Rc::new(View::of(project, path))).clone())
    }

    /// After a change to one document's text, or else to anything.
    fn outdate(&mut self, changed: Option<&Path>) {
        self.views.retain(|_, view| changed.is_some_and(|path| !view.reads(path)));
        self.stale.retain(|stale| self.views.contains_key(stale));
        self.stale.extend(self.project.open.keys().filter(|open| !self.views.contains_key(*open)).cloned());
        self.stale.sort_by_key(|stale| Some(&**stale) == changed);
    }

    /// After a change of settings, or of the chosen compile.
    fn reconfigure(&mut self) {
        self.project.forget(true);
        self.outdate(None);
        if self.refreshes[0] {
            self.ask::<request::InlayHintRefreshRequest>(());
        }
        if self.refreshes[1] {
            self.ask::<request::SemanticTokensRefresh>(());
        }
    }

    fn ask<R: request::Request>(&mut self, params: R::Params) {
        self.requests_sent += 1;
        self.outbox.push(Request::new(self.requests_sent.into(), R::METHOD.into(), params).into());
    }
}

fn publish(uri: Uri, diagnostics: Vec<lsp_types::Diagnostic>) -> Message {
    let params = PublishDiagnosticsParams { uri, diagnostics, version: None };
    Notification::new(notification::PublishDiagnostics::METHOD.into(), params).into()
}

fn warning(text: String) -> Message {
    message(MessageType::WARNING, text)
}

fn message(typ: MessageType, message: String) -> Message {
    let params = ShowMessageParams { typ, message };
    Notification::new(notification::ShowMessage::METHOD.into(), params).into()
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use serde_json::json;

    use super::*;

    #[test]
    fn a_closed_document_is_not_kept() {
        let mut server = Server::new(|_, _| Ok(Vec::new()));
        let uri = "file:///no/such/folder/a.hlsl";
        let document =
            json!({ "textDocument": { "uri": uri, "languageId": "", "version": 1, "text": "static int x;" } });
        server.notice("textDocument/didOpen", document.clone()).unwrap();
        let view = server.view(&text::path_of(&uri.parse().unwrap())).unwrap();
        let sources = &view.analysis.context.sources;
        let own = sources.files().find(|&file| view.path_of(file) == view.path).unwrap();
        let text = Arc::downgrade(sources.source(own));
        drop(view);
        assert!(text.strong_count() > 0);
        server.notice("textDocument/didClose", document).unwrap();
        assert_eq!(text.strong_count(), 0);
    }
}
