//! What the editor may ask, and who answers.

use lsp_server::ErrorCode;
use lsp_types::request::*;
use lsp_types::*;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{Answer, Question, Server, State, choices, complete, diagnostics, highlight, hints, hover, navigate};
use crate::{symbols, text, uses};

type Reply = Result<Value, (ErrorCode, String)>;

/// What the requests about a document have in common.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Subject {
    text_document: TextDocumentIdentifier,
    #[serde(default)]
    position: Position,
}

fn parse<T: DeserializeOwned>(params: &Value) -> Result<T, (ErrorCode, String)> {
    T::deserialize(params).map_err(|why| (ErrorCode::InvalidParams, why.to_string()))
}

fn reply(answer: Result<impl Serialize, String>) -> Reply {
    let value = answer.and_then(|it| serde_json::to_value(it).map_err(|why| why.to_string()));
    value.map_err(|why| (ErrorCode::RequestFailed, why))
}

impl Server {
    pub(crate) fn answer(&mut self, method: &str, params: Value) -> Reply {
        match method {
            Initialize::METHOD => reply(self.initialize(parse(&params)?)),
            Shutdown::METHOD => {
                self.state = State::ShutDown;
                self.stale.clear();
                Ok(Value::Null)
            }
            CodeActionRequest::METHOD => self.about(&params, actions),
            Completion::METHOD => self.about(&params, complete::completion),
            DocumentSymbolRequest::METHOD => self.about(&params, symbols::of_document),
            GotoDefinition::METHOD => self.about(&params, navigate::definition),
            HoverRequest::METHOD => self.about(&params, hover::hover),
            InlayHintRequest::METHOD => self.about(&params, hints::hints),
            References::METHOD => self.about(&params, uses::references),
            Rename::METHOD => {
                // No file may be missed, even if the editor has not said that it is there.
                self.project.forget_folders();
                self.project.forget(false);
                self.about(&params, uses::rename)
            }
            SemanticTokensFullRequest::METHOD => self.about(&params, highlight::tokens),
            SignatureHelpRequest::METHOD => self.about(&params, complete::signature_help),
            WorkspaceSymbolRequest::METHOD => reply(Ok(symbols::of_workspace(&self.project, parse(&params)?))),
            ExecuteCommand::METHOD => reply(self.execute(parse(&params)?)),
            "hlslc/entryPoints" => self.about(&params, |it, _: Value| Ok(Some(crate::entries::of(it.view)))),
            _ => Err((ErrorCode::MethodNotFound, format!("{method} is not implemented"))),
        }
    }

    fn about<P: DeserializeOwned, R: Serialize>(
        &mut self,
        params: &Value,
        handler: fn(&Question, P) -> Answer<R>,
    ) -> Reply {
        let Subject { text_document, position } = parse(params)?;
        let Some(view) = self.view(&text::path_of(&text_document.uri)) else { return Ok(Value::Null) };
        let offset = text::offset_of(view.text.source(), position);
        reply(handler(&Question { project: &self.project, view: &view, offset }, parse(params)?))
    }

    fn initialize(&mut self, params: Start) -> Result<InitializeResult, String> {
        let folders = params.workspace_folders.into_iter().flatten().map(|it| it.uri);
        self.project.roots = params.root_uri.into_iter().chain(folders).map(|uri| text::path_of(&uri)).collect();
        self.project.roots.dedup();
        let problem = self.configure(params.initialization_options).err();
        self.project.warnings.get_mut().extend(problem.map(|why| format!("cannot read the settings: {why}")));
        let has = |pointer: &str| params.capabilities.pointer(pointer) == Some(&Value::Bool(true));
        self.refreshes = ["inlayHint", "semanticTokens"].map(|it| has(&format!("/workspace/{it}/refreshSupport")));
        self.outputs.can_show = has("/window/showDocument/support");
        self.state = State::Running;
        let server_info = ServerInfo { name: "hlslc".into(), version: Some(env!("CARGO_PKG_VERSION").into()) };
        Ok(InitializeResult { capabilities: capabilities(), server_info: Some(server_info) })
    }
}

/// The part of `InitializeParams` that matters. A capability newer than `lsp_types` must not stop the server.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Start {
    root_uri: Option<Uri>,
    workspace_folders: Option<Vec<WorkspaceFolder>>,
    initialization_options: Value,
    capabilities: Value,
}

fn capabilities() -> ServerCapabilities {
    let triggers = |letters: &str| Some(letters.chars().map(String::from).collect());
    let legend = SemanticTokensLegend {
        token_types: highlight::TYPES.into(),
        token_modifiers: vec![SemanticTokenModifier::DECLARATION],
    };
    let sync = TextDocumentSyncOptions {
        open_close: Some(true),
        change: Some(TextDocumentSyncKind::FULL),
        save: Some(true.into()),
        ..Default::default()
    };
    let kinds = vec![CodeActionKind::QUICKFIX, choices::CHOICE, choices::OUTPUT];
    let tokens =
        SemanticTokensOptions { legend, full: Some(SemanticTokensFullOptions::Bool(true)), ..Default::default() };
    ServerCapabilities {
        text_document_sync: Some(sync.into()),
        code_action_provider: Some(CodeActionOptions { code_action_kinds: Some(kinds), ..Default::default() }.into()),
        completion_provider: Some(CompletionOptions { trigger_characters: triggers(".:[\"/"), ..Default::default() }),
        definition_provider: Some(OneOf::Left(true)),
        document_symbol_provider: Some(OneOf::Left(true)),
        execute_command_provider: Some(ExecuteCommandOptions {
            commands: [choices::CHOOSE, choices::SHOW_OUTPUT].map(String::from).into(),
            ..Default::default()
        }),
        hover_provider: Some(true.into()),
        inlay_hint_provider: Some(OneOf::Left(true)),
        references_provider: Some(OneOf::Left(true)),
        rename_provider: Some(OneOf::Left(true)),
        semantic_tokens_provider: Some(tokens.into()),
        signature_help_provider: Some(SignatureHelpOptions {
            trigger_characters: triggers("(,"),
            ..Default::default()
        }),
        workspace_symbol_provider: Some(OneOf::Left(true)),
        ..Default::default()
    }
}

fn actions(question: &Question, params: CodeActionParams) -> Answer<Vec<CodeAction>> {
    let mut all = diagnostics::fixes(question, params.range);
    // These hold for the whole file, and would light a bulb on every line.
    if params.context.only.is_some() || params.context.trigger_kind != Some(CodeActionTriggerKind::AUTOMATIC) {
        all.extend(choices::actions(question));
    }
    // A kind stands for those below it too.
    let is_within = |kind: &CodeActionKind, wanted: &CodeActionKind| {
        let rest = kind.as_str().strip_prefix(wanted.as_str());
        wanted.as_str().is_empty() || rest.is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
    };
    if let Some(only) = &params.context.only {
        all.retain(|action| action.kind.as_ref().is_some_and(|kind| only.iter().any(|it| is_within(kind, it))));
    }
    Ok(Some(all))
}
