//! What the editor tells the server.

use base::Source;
use lsp_types::notification::*;
use lsp_types::*;
use serde_json::{Value, from_value};

use crate::{Server, manifest, publish, text};

impl Server {
    pub(crate) fn notice(&mut self, method: &str, params: Value) -> serde_json::Result<()> {
        match method {
            DidOpenTextDocument::METHOD => {
                let document = from_value::<DidOpenTextDocumentParams>(params)?.text_document;
                self.set_text(document.uri, &document.text);
            }
            DidChangeTextDocument::METHOD => {
                let DidChangeTextDocumentParams { text_document, content_changes } = from_value(params)?;
                content_changes.last().into_iter().for_each(|it| self.set_text(text_document.uri.clone(), &it.text));
            }
            DidCloseTextDocument::METHOD => {
                let uri = from_value::<DidCloseTextDocumentParams>(params)?.text_document.uri;
                self.project.close(&text::path_of(&uri));
                self.outbox.push(publish(uri, Vec::new()));
                self.outdate(None);
            }
            DidSaveTextDocument::METHOD => {
                self.files_changed([from_value::<DidSaveTextDocumentParams>(params)?.text_document.uri]);
            }
            DidChangeWatchedFiles::METHOD => {
                let changes = from_value::<DidChangeWatchedFilesParams>(params)?.changes;
                if changes.iter().any(|it| it.typ != FileChangeType::CHANGED) {
                    self.project.forget_folders();
                }
                self.files_changed(changes.into_iter().map(|it| it.uri));
            }
            DidChangeConfiguration::METHOD => {
                self.configure(from_value::<DidChangeConfigurationParams>(params)?.settings)?
            }
            _ => {}
        }
        Ok(())
    }

    /// The settings stand alone, or under the server's name.
    pub(crate) fn configure(&mut self, settings: Value) -> serde_json::Result<()> {
        let settings = settings.get("hlslc").cloned().unwrap_or(settings);
        if settings.is_object() {
            self.project.settings = from_value(settings)?;
            self.reconfigure();
        }
        Ok(())
    }

    fn set_text(&mut self, uri: Uri, text: &str) {
        // An editor that sends a byte-order mark counts it as a column.
        let source = Source::new(text.strip_prefix('\u{feff}').map_or_else(|| text.into(), |rest| format!(" {rest}")));
        let path = text::path_of(&uri);
        self.project.edit(&path, uri, source);
        self.outdate(Some(&path));
    }

    fn files_changed(&mut self, uris: impl IntoIterator<Item = Uri>) {
        if uris.into_iter().any(|uri| text::path_of(&uri).ends_with(manifest::NAME)) {
            return self.reconfigure();
        }
        self.project.forget(false);
        self.outdate(None);
    }
}
