//! Inlay hints: a parameter's name at its argument, and a member's offset after its declaration.

use std::collections::{BTreeMap, BTreeSet};

use lsp_types::{InlayHint, InlayHintKind, InlayHintParams};
use sema::survey::Item;
use syntax::{Tok, Token};

use crate::{Answer, Question, hover, text};

pub fn hints(question @ &Question { view, .. }: &Question, params: InlayHintParams) -> Answer<Vec<InlayHint>> {
    let (source, tokens, program) = (view.text.source(), view.text.tokens(), &view.analysis.program);
    let shown = text::offset_of(source, params.range.start)..=text::offset_of(source, params.range.end);
    let reflection = std::cell::LazyCell::new(|| hover::reflect(question, &view.unit));
    // By offset: the text, and whether it names a parameter. A header may be read twice.
    let mut all = BTreeMap::new();
    for (bytes, mention) in view.own_mentions().filter(|it| shown.contains(&it.0.start)) {
        let after =
            &tokens[tokens.partition_point(|&it| text::bytes_of(it).start < bytes.end && it.kind != Tok::End)..];
        match mention.item {
            Item::Function(id) if !mention.is_declaration => {
                let (params, arguments) = (&program.functions[id].params, arguments(after));
                // A comma between template arguments, or a macro, can hide where arguments start.
                for (&param, argument) in params.iter().zip(&arguments).filter(|_| arguments.len() == params.len()) {
                    let name = &view.analysis.context.names[program.variables[param].name];
                    let is_named = argument.iter().any(|it| it.kind.is_word() && it.text(view.text.names()) == name);
                    if let Some(&first) = argument.first().filter(|_| !is_named && !name.is_empty()) {
                        all.insert(text::bytes_of(first).start, (format!("{name}:"), true));
                    }
                }
            }
            _ if mention.is_declaration
                && let Some(owner) = hover::owner_of(view, mention) =>
            {
                let structs = reflection.iter().flat_map(|it| hover::layouts(it, owner, mention));
                let members = structs.flat_map(|it| &it.members).filter(|it| it.name == view.name(mention));
                let offsets: BTreeSet<_> = members.map(|it| it.offset).collect();
                let end = after.iter().find(|it| matches!(it.kind, Tok::Semi | Tok::Comma));
                if let Some(&end) = end.filter(|_| !offsets.is_empty()) {
                    let offsets: Vec<_> = offsets.iter().map(u32::to_string).collect();
                    all.insert(text::bytes_of(end).end, (format!("offset {}", offsets.join(" or ")), false));
                }
            }
            _ => {}
        }
    }
    let hint = |(offset, (label, is_parameter)): (usize, (String, bool))| InlayHint {
        position: text::position_of(source, offset),
        label: label.into(),
        kind: is_parameter.then_some(InlayHintKind::PARAMETER),
        padding_left: Some(!is_parameter),
        padding_right: Some(is_parameter),
        text_edits: None,
        tooltip: None,
        data: None,
    };
    Ok(Some(all.into_iter().map(hint).collect()))
}

/// The tokens of each argument, if a list of them starts here.
fn arguments(tokens: &[Token]) -> Vec<&[Token]> {
    let (mut all, mut start, mut depth) = (Vec::new(), 1, 0);
    for (index, token) in tokens.iter().enumerate() {
        match token.kind {
            Tok::LParen => depth += 1,
            _ if index == 0 => break,
            Tok::LBracket | Tok::LBrace => depth += 1,
            Tok::Comma | Tok::RParen if depth == 1 => {
                all.push(&tokens[std::mem::replace(&mut start, index + 1)..index]);
                if token.kind == Tok::RParen {
                    return all;
                }
            }
            Tok::RParen | Tok::RBracket | Tok::RBrace => depth -= 1,
            Tok::Semi => break,
            _ => {}
        }
    }
    Vec::new()
}
