//! Semantic tokens. Inactive branches are sent as comments, which every editor dims.

use std::collections::BTreeMap;

use lsp_types::{Position, SemanticToken, SemanticTokenType as Type, SemanticTokens, SemanticTokensParams};

use crate::{Answer, Question, text};

/// One for each `Kind`, in its order, and then two more.
pub const TYPES: [Type; 13] = [
    Type::VARIABLE,
    Type::PARAMETER,
    Type::VARIABLE,
    Type::ENUM_MEMBER,
    Type::PROPERTY,
    Type::FUNCTION,
    Type::METHOD,
    Type::STRUCT,
    Type::ENUM,
    Type::TYPE,
    Type::NAMESPACE,
    Type::MACRO,
    Type::COMMENT,
];
const MACRO: usize = 11;
const INACTIVE: usize = 12;

pub fn tokens(&Question { view, .. }: &Question, _: SemanticTokensParams) -> Answer<SemanticTokens> {
    let (source, names) = (view.text.source(), &view.analysis.context.names);
    // By start: the end, the type, and whether it is a declaration.
    let mut all = BTreeMap::new();
    let macros: base::HashSet<&str> = view.macros().iter().map(|it| &names[it.name]).collect();
    let words = view.text.tokens().iter().filter(|it| it.kind.is_word() && macros.contains(it.text(view.text.names())));
    all.extend(words.map(|&it| text::bytes_of(it)).map(|bytes| (bytes.start, (bytes.end, MACRO, false))));
    for (bytes, mention) in view.own_mentions() {
        all.insert(
            bytes.start,
            (bytes.end, view.analysis.program.kind_of(mention.item) as usize, mention.is_declaration),
        );
    }
    let sources = &view.analysis.context.sources;
    // A later inclusion may be skipped whole by its guard.
    let first = sources.files().find(|&file| view.path_of(file) == view.path);
    let skipped = view.analysis.preprocessor.iter().flat_map(|it| &it.skipped);
    for place in skipped.filter(|it| sources.place(it.start).map(|it| it.0) == first).filter_map(|&it| view.place(it)) {
        for line in source.line_of(place.bytes.start as u32)..=source.line_of(place.bytes.end as u32) {
            let bytes = source.line_range(line);
            all.insert(bytes.start, (bytes.end, INACTIVE, false));
        }
    }
    let (mut data, mut last, mut covered) = (Vec::new(), Position::default(), 0);
    for (start, (end, kind, is_declaration)) in all {
        let [from, to] = [start, end].map(|at| text::position_of(source, at));
        if start >= covered && from.line == to.line && from.character < to.character {
            data.push(SemanticToken {
                delta_line: from.line - last.line,
                delta_start: from.character - if from.line == last.line { last.character } else { 0 },
                length: to.character - from.character,
                token_type: kind as u32,
                token_modifiers_bitset: is_declaration.into(),
            });
            (last, covered) = (from, end);
        }
    }
    Ok(Some(SemanticTokens { result_id: None, data }))
}
