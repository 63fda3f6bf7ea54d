//! Definitions, references, renaming and the outline.

use std::collections::BTreeMap;
use std::rc::Rc;

use base::Source;
use driver::Depth;
use sema::survey::Kind;
use serde_json::{Value, json};
use syntax::{Lexed, Tok};

use crate::view::{Place, View};
use crate::{Answer, Question, text};

/// What the word at a position stands for.
struct Target {
    name: String,
    definition: Place,
    is_macro: bool,
}

fn target(&Question { view, offset, .. }: &Question) -> Option<Target> {
    let name = text::word_at(&view.text, offset)?.text(view.text.names()).to_owned();
    Some(match view.mention_at(offset) {
        Some(mention) => Target { name, definition: view.definition(mention)?, is_macro: false },
        None => Target { name, definition: view.place(view.macro_at(offset)?.span)?, is_macro: true },
    })
}

pub fn definition(question @ &Question { project, view, offset, .. }: &Question) -> Answer {
    let is_here = |span| view.place(span).is_some_and(|it| it.path == view.path && it.bytes.contains(&offset));
    let mut includes = view.analysis.preprocessor.iter().flat_map(|it| &it.includes);
    Ok(match includes.find(|(span, name)| is_here(*span) && !name.starts_with('<')) {
        Some((_, name)) => {
            json!({ "uri": project.uri(&view.unit.path(name)), "range": text::range_of(view.text.source(), &(0..0)) })
        }
        None => target(question).map(|it| it.definition.location(project)).into(),
    })
}

/// In this compile, and in every other that reads the definition. `None` stands for a use that `##` spells.
fn uses(&Question { project, view, .. }: &Question, target: &Target) -> Vec<Option<Place>> {
    let (around, home) = (project.units_around(&view.path), &target.definition.path);
    let is_local = view.analysis.survey.mentions.iter().any(|it| {
        let is_inside = matches!(view.analysis.program.kind_of(it.item), Kind::Local | Kind::Parameter);
        is_inside
            && view.name(it) == target.name
            && view.definition(it).is_some_and(|it| it.key() == target.definition.key())
    });
    let others = around.as_deref().unwrap_or_default().iter();
    let others = others.filter(|unit| !is_local && !Rc::ptr_eq(unit, &view.unit) && project.includes(unit, home));
    let mut all = uses_in(view, target);
    others.for_each(|unit| all.extend(uses_in(&View::new(project, home, unit, &Depth::Check), target)));
    all.sort_by(|a, b| a.as_ref().map(Place::key).cmp(&b.as_ref().map(Place::key)));
    all.dedup_by(|a, b| a.as_ref().map(Place::key) == b.as_ref().map(Place::key));
    all
}

fn uses_in(view: &View, Target { name, definition, is_macro }: &Target) -> Vec<Option<Place>> {
    if !is_macro {
        let named = view.analysis.survey.mentions.iter().filter(|it| view.name(it) == name);
        let same = named.filter(|it| view.definition(it).is_some_and(|it| it.key() == definition.key()));
        return same.map(|it| view.spelled(it.name.span, name)).collect();
    }
    // A macro knows no scopes, so every such word is a use.
    let (sources, mut all) = (&view.analysis.context.sources, Vec::new());
    for file in sources.files().filter(|&file| sources.source(file).text().contains(name)) {
        let lexed = Lexed::new(Source::new(sources.source(file).text()));
        let words = lexed.tokens().iter().filter(|it| it.kind.is_word() && it.text(lexed.names()) == name);
        all.extend(
            words.filter_map(|it| view.spelled(base::Span::new(sources.start(file).plus(it.loc.0), 0), name)).map(Some),
        );
    }
    all
}

pub fn references(question: &Question) -> Answer {
    let Some(target) = target(question) else { return Ok(Value::Null) };
    let has_definition = question.params["context"]["includeDeclaration"] != false;
    let wanted = uses(question, &target)
        .into_iter()
        .flatten()
        .filter(|it| has_definition || it.key() != target.definition.key());
    Ok(wanted.map(|place| place.location(question.project)).collect())
}

pub fn rename(question: &Question) -> Answer {
    let new = question.params["newName"].as_str().unwrap_or("");
    if !matches!(Lexed::new(Source::new(new)).tokens(), [word, _] if word.kind == Tok::Ident && usize::from(word.len) == new.len())
    {
        return Err(format!("'{new}' is not a name"));
    }
    let target = target(question).ok_or("only what the source declares can be renamed")?;
    let mut changes: BTreeMap<String, Vec<Value>> = BTreeMap::new();
    for place in uses(question, &target) {
        let place =
            place.ok_or_else(|| format!("a macro pastes '{}' together, so it cannot be renamed", target.name))?;
        let uri = question.project.uri(&place.path).as_str().unwrap_or("").to_owned();
        changes.entry(uri).or_default().push(json!({ "range": place.range(), "newText": new }));
    }
    Ok(json!({ "changes": changes }))
}

/// The protocol's number for a kind of symbol, if the outline shows it.
fn symbol_kind(kind: Kind) -> Option<u32> {
    Some(match kind {
        Kind::Local | Kind::Parameter => return None,
        Kind::Namespace => 3,
        Kind::Type => 5,
        Kind::Method => 6,
        Kind::Field => 8,
        Kind::Enum => 10,
        Kind::Function => 12,
        Kind::Global => 13,
        Kind::Constant => 14,
        Kind::Struct => 23,
    })
}

pub fn symbols(&Question { project, view, .. }: &Question) -> Answer {
    let declared = view.own_mentions().filter(|it| it.1.is_declaration);
    let declared = declared.map(|(bytes, it)| (bytes, symbol_kind(view.analysis.program.kind_of(it.item))));
    let macros = view.macros().iter().filter_map(|it| view.place(it.span)).filter(|it| it.path == view.path);
    let all = declared.chain(macros.map(|it| (it.bytes, symbol_kind(Kind::Constant))));
    let all: BTreeMap<_, _> = all.filter_map(|(bytes, kind)| Some(((bytes.start, bytes.end), kind?))).collect();
    let source = view.text.source();
    let symbol = |((start, end), kind): ((usize, usize), u32)| {
        let location = json!({ "uri": project.uri(&view.path), "range": text::range_of(source, &(start..end)) });
        Some(json!({ "name": source.text().get(start..end)?, "kind": kind, "location": location }))
    };
    Ok(all.into_iter().filter_map(symbol).collect())
}
