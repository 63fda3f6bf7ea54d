//! Completion and signature help. The text before the cursor says what is asked, however broken the rest is.

use driver::{Analysis, Depth};
use lsp_types::{
    CompletionItem, CompletionItemKind as ItemKind, CompletionParams, ParameterInformation, ParameterLabel,
};
use lsp_types::{SignatureHelp, SignatureHelpParams, SignatureInformation};
use sema::AttributeKind;
use sema::survey::Kind;
use syntax::{Tok, Token};

use crate::text::bytes_of;
use crate::{Answer, Question};

fn item_kind(kind: Kind) -> ItemKind {
    match kind {
        Kind::Method => ItemKind::METHOD,
        Kind::Function => ItemKind::FUNCTION,
        Kind::Field => ItemKind::FIELD,
        Kind::Local | Kind::Parameter | Kind::Global => ItemKind::VARIABLE,
        Kind::Type => ItemKind::CLASS,
        Kind::Namespace => ItemKind::MODULE,
        Kind::Enum => ItemKind::ENUM,
        Kind::Constant => ItemKind::CONSTANT,
        Kind::Struct => ItemKind::STRUCT,
    }
}

fn words<S: AsRef<str>>(kind: ItemKind, labels: impl IntoIterator<Item = S>) -> Vec<CompletionItem> {
    let item = |label: S| CompletionItem { label: label.as_ref().into(), kind: Some(kind), ..Default::default() };
    labels.into_iter().map(item).collect()
}

fn tokens_before<'a>(question: &Question<'a>) -> &'a [Token] {
    let tokens = question.view.text.tokens();
    &tokens[..tokens.partition_point(|&it| bytes_of(it).start < question.offset && it.kind != Tok::End)]
}

pub fn completion(
    question @ &Question { view, offset, .. }: &Question,
    _: CompletionParams,
) -> Answer<Vec<CompletionItem>> {
    let (source, mut tokens) = (view.text.source(), tokens_before(question));
    let line = &source.text()[source.line_range(source.line_of(offset as u32)).start..offset];
    if let Some(name) = line.trim_start().strip_prefix('#').and_then(|rest| rest.trim_start().strip_prefix("include")) {
        return Ok(name.trim_start().strip_prefix(['"', '<']).map(|typed| files(question, typed)));
    }
    let (last, end) = tokens.last().map_or((Tok::End, 0), |&it| (it.kind, bytes_of(it).end));
    let gap = source.text().get(end..offset).unwrap_or("");
    if gap.rsplit('\n').next().is_some_and(|it| it.contains("//"))
        || gap.rfind("/*") > gap.rfind("*/")
        || last == Tok::Number && end >= offset
    {
        return Ok(None);
    }
    if last == Tok::String && end > offset || last == Tok::Unknown && end >= offset {
        return Ok(words(ItemKind::KEYWORD, rootsig::keywords()).into());
    }
    if last.is_word() && end >= offset {
        tokens = &tokens[..tokens.len() - 1];
    }
    let attributes = AttributeKind::all().map(AttributeKind::name);
    let statement =
        tokens.rsplit(|it| matches!(it.kind, Tok::Semi | Tok::LBrace | Tok::RBrace)).next().unwrap_or_default();
    let opens_attribute = |before: &[Token]| {
        matches!(before.last().map(|it| it.kind), None | Some(Tok::LParen | Tok::Comma | Tok::LBracket))
            || line.trim_start().starts_with('[') && !line.contains(']')
    };
    Ok(Some(match statement {
        [.., open, _, colons]
            if (open.kind, colons.kind) == (Tok::LBracket, Tok::ColonColon) && line.contains("[[") =>
        {
            words(ItemKind::KEYWORD, attributes.filter_map(|name| name.strip_prefix("vk::")))
        }
        [before @ .., open] if open.kind == Tok::LBracket && opens_attribute(before) => {
            words(ItemKind::KEYWORD, attributes.filter(|name| !name.starts_with("layout::")))
        }
        [before @ .., colon]
            if colon.kind == Tok::Colon
                && !before
                    .iter()
                    .any(|it| matches!(it.kind, Tok::Question | Tok::Case | Tok::Default | Tok::Struct)) =>
        {
            let semantics = ir::SystemValue::ALL.iter().map(|it| it.name()).filter(|name| name.starts_with("SV_"));
            words(
                ItemKind::KEYWORD,
                semantics.chain(["POSITION", "NORMAL", "TANGENT", "COLOR", "TEXCOORD", "register", "packoffset"]),
            )
        }
        _ => names(question, tokens),
    }))
}

fn files(&Question { project, view, .. }: &Question, typed: &str) -> Vec<CompletionItem> {
    let folders = view.unit.options.include_folders.iter().map(|folder| view.unit.path(folder));
    let inner = typed.rfind(['/', '\\']).map_or(String::new(), |slash| typed[..slash].replace('\\', "/"));
    let folders = view.path.parent().map(Into::into).into_iter().chain(folders);
    let folders: Vec<std::path::PathBuf> = folders.map(|folder| folder.join(&inner)).collect();
    let entries = folders.iter().filter_map(|folder| std::fs::read_dir(folder).ok()).flatten().flatten();
    let unsaved = project.open.keys().filter(|it| folders.iter().any(|folder| it.parent() == Some(folder))).cloned();
    let paths = entries.map(|it| it.path()).chain(unsaved);
    let entries = paths.filter_map(|it| Some((it.file_name()?.to_string_lossy().into_owned(), it.is_dir())));
    let shown: std::collections::BTreeSet<_> = entries.filter(|it| !it.0.starts_with('.')).collect();
    shown
        .into_iter()
        .flat_map(|(name, is_folder)| words(if is_folder { ItemKind::FOLDER } else { ItemKind::FILE }, [name]))
        .collect()
}

/// The `a.b[i].` or `a::` that some tokens end with.
fn receiver(mut tokens: &[Token]) -> &[Token] {
    let all = tokens;
    while let [rest @ .., Token { kind: Tok::Dot | Tok::ColonColon, .. }] = tokens {
        tokens = rest;
        while let [inside @ .., Token { kind: Tok::RParen | Tok::RBracket, .. }] = tokens {
            tokens = &inside[..opener(inside).map_or(0, |it| it.0)];
        }
        if let [rest @ .., last] = tokens
            && (last.kind <= Tok::Payload || last.kind == Tok::This)
        {
            tokens = rest;
        }
    }
    &all[tokens.len()..]
}

/// The index of the last bracket that is still open, and the commas after it.
fn opener(tokens: &[Token]) -> Option<(usize, usize)> {
    let (mut depth, mut commas) = (0, 0);
    for (index, token) in tokens.iter().enumerate().rev() {
        match token.kind {
            Tok::Semi | Tok::LBrace | Tok::RBrace => break,
            Tok::LParen | Tok::LBracket if depth == 0 => return Some((index, commas)),
            Tok::LParen | Tok::LBracket => depth -= 1,
            Tok::RParen | Tok::RBracket => depth += 1,
            Tok::Comma if depth == 0 => commas += 1,
            _ => {}
        }
    }
    None
}

/// Finds what could follow some tokens.
fn ask(&Question { project, view, offset, .. }: &Question, before: &[Token]) -> Analysis {
    let expression: String =
        receiver(before).iter().flat_map(|it| [it.text(view.text.names()), " "]).chain(["hlslc_name"]).collect();
    let is_file = |name: &str| view.unit.path(name) == view.path;
    project.analyse(&view.unit, &Depth::Complete { is_file: &is_file, offset: offset as u32, expression: &expression })
}

fn names(question: &Question, before: &[Token]) -> Vec<CompletionItem> {
    let (Analysis { program, survey, context, .. }, mut seen) = (ask(question, before), base::HashSet::default());
    let item = |(name, item): &(String, _)| CompletionItem {
        kind: Some(item_kind(program.kind_of(*item))),
        ..CompletionItem::new_simple(name.clone(), program.describe(*item, name, &context.names).text)
    };
    let mut items: Vec<_> = survey.candidates.iter().filter(|it| seen.insert(&*it.0)).map(item).collect();
    if receiver(before).is_empty() {
        let macros = question.view.macros().iter().map(|it| &question.view.analysis.context.names[it.name]);
        items.extend(words(ItemKind::CONSTANT, macros.filter(|name| seen.insert(name))));
        items.extend(words(ItemKind::KEYWORD, Tok::KEYWORDS.iter().filter(|&&word| word != Tok::Reserved.text())));
    }
    items
}

pub fn signature_help(question: &Question, _: SignatureHelpParams) -> Answer<SignatureHelp> {
    let mut tokens = tokens_before(question);
    let (before, name, commas) = loop {
        let Some((open, commas)) = opener(tokens) else { return Ok(None) };
        match &tokens[..=open] {
            [before @ .., name, open] if name.kind == Tok::Ident && open.kind == Tok::LParen => {
                break (before, name, commas);
            }
            _ => tokens = &tokens[..open],
        }
    };
    let (Analysis { program, survey, context, .. }, name) =
        (ask(question, before), name.text(question.view.text.names()));
    let overloads = survey
        .candidates
        .iter()
        .filter(|it| it.0 == name && matches!(program.kind_of(it.1), Kind::Function | Kind::Method));
    let overloads: Vec<_> = overloads.map(|it| program.describe(it.1, name, &context.names)).collect();
    let active = overloads.iter().position(|it| it.params.len() > commas).unwrap_or(0);
    let signature = |it: &sema::survey::Description| {
        // By position, because parameters can be spelled alike.
        let units = |text: &str| text.encode_utf16().count() as u32;
        let mut at = units(it.text.split('(').next().unwrap_or("")) + 1;
        let label = |param: &String| {
            let start = at;
            at += units(param) + units(", ");
            ParameterInformation {
                label: ParameterLabel::LabelOffsets([start, start + units(param)]),
                documentation: None,
            }
        };
        let parameters = Some(it.params.iter().map(label).collect());
        SignatureInformation { label: it.text.clone(), parameters, documentation: None, active_parameter: None }
    };
    let signatures: Vec<_> = overloads.iter().map(signature).collect();
    let help =
        SignatureHelp { signatures, active_signature: Some(active as u32), active_parameter: Some(commas as u32) };
    Ok(Some(help).filter(|it| !it.signatures.is_empty()))
}
