//! References and renaming, over every compile of the workspace.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use base::Source;
use driver::Depth;
use lsp_types::{Location, ReferenceParams, RenameParams, TextEdit, WorkspaceEdit};
use sema::survey::Kind;
use syntax::{Lexed, Tok};

use crate::navigate::{Target, target};
use crate::view::{Place, View};
use crate::{Answer, Question, guess, text};

/// Places named in one warning.
const MOST_SHOWN: usize = 10;

type Key = (PathBuf, usize);

/// What the compiles say of the words that are spelled like the target.
#[derive(Default)]
struct Search {
    uses: BTreeMap<Key, Place>,
    /// Those that mean something else.
    others: BTreeSet<Key>,
    /// Whether a compile that has the target also has something else of its name and sort.
    is_ambiguous: bool,
    /// Whether `##` spells a use.
    is_pasted: bool,
    /// Those of the compiles that read the definition.
    files: BTreeSet<PathBuf>,
    /// Words that no compile reaches, and that may be uses.
    doubtful: Vec<Place>,
}

fn key(place: &Place) -> Key {
    (place.path.clone(), place.bytes.start)
}

fn is_member(kind: Option<Kind>) -> bool {
    matches!(kind, Some(Kind::Field | Kind::Method))
}

impl Search {
    fn new(&Question { project, view, .. }: &Question, target: &Target) -> Search {
        let (mut search, home) = (Search::default(), &target.definition.path);
        if let Some(bytes) = function_around(view, target) {
            search.add(view, target, &|place| place.path == *home && bytes.contains(&place.bytes.start));
            let words = words(target.definition.source.clone(), home, &target.name);
            search.settle(words.into_iter().filter(|it| bytes.contains(&it.0.bytes.start)), target, true);
            return search;
        }
        search.add(view, target, &|_| true);
        let workspace = project.workspace(Some(&view.path));
        let mut seen = BTreeSet::new();
        for unit in workspace.sources().into_iter().flat_map(|source| workspace.units_of(source)) {
            let files = project.files_of(&unit);
            if files.contains(home) {
                search.add(&guess::flags(project, home, &unit, &Depth::Check), target, &|_| true);
                seen.extend(files.iter().cloned());
            }
        }
        // Headers that no shader includes, and files that have a meaning of their own for the word.
        for file in workspace.files.difference(&seen).filter(|it| project.source(it).text().contains(&target.name)) {
            search.add(&View::of(project, file), target, &|_| true);
        }
        for file in &(&workspace.files | &search.files) {
            let source = project.source(file);
            if source.text().contains(&target.name) {
                let is_near = search.files.contains(file);
                search.settle(words(Arc::new(source), file, &target.name).into_iter(), target, is_near);
            }
        }
        search
    }

    fn add(&mut self, view: &View, Target { name, definition, kind }: &Target, is_in_scope: &dyn Fn(&Place) -> bool) {
        let is_near = view.paths.contains(&definition.path);
        self.files.extend(view.paths.iter().filter(|_| is_near).cloned());
        if kind.is_none() && is_near {
            return;
        }
        for mention in view.analysis.survey.mentions.iter().filter(|it| view.name(it) == name) {
            let is_use = view.definition(mention).is_some_and(|it| it.key() == definition.key());
            match view.spelled(mention.name.span, name) {
                Some(place) if is_use => drop(self.uses.insert(key(&place), place)),
                Some(place) if is_in_scope(&place) => {
                    let is_alike = is_member(Some(view.analysis.program.kind_of(mention.item))) == is_member(*kind);
                    self.is_ambiguous |= is_near && is_alike;
                    self.others.insert(key(&place));
                }
                Some(_) => {}
                None => self.is_pasted |= is_use,
            }
        }
    }

    /// A word that no compile reaches, as in an inactive branch, is a use if it can mean nothing else.
    fn settle(&mut self, words: impl Iterator<Item = (Place, Tok)>, target: &Target, is_near: bool) {
        for (place, before) in words {
            let is_known = self.uses.contains_key(&key(&place)) || self.others.contains(&key(&place));
            let fits = match before {
                // A macro knows no scopes.
                _ if target.kind.is_none() => Some(true),
                Tok::Dot => Some(is_member(target.kind)),
                // A member alone may be a variable, and a word after a colon a semantic.
                Tok::Colon if target.name.chars().all(|it| !it.is_lowercase()) => None,
                _ => (!is_member(target.kind)).then_some(true),
            };
            match fits {
                _ if is_known => {}
                Some(true) if is_near && !self.is_ambiguous => drop(self.uses.insert(key(&place), place)),
                Some(false) => {}
                _ => self.doubtful.push(place),
            }
        }
    }
}

/// The bytes of the function that a local variable or a parameter belongs to.
fn function_around(view: &View, target: &Target) -> Option<Range<usize>> {
    target.kind.filter(|it| matches!(it, Kind::Local | Kind::Parameter))?;
    let extents = view.analysis.program.functions.values().filter_map(|it| view.place(it.span.to(it.extent)));
    let (path, start) = target.definition.key();
    extents.into_iter().find(|it| it.path == path && it.bytes.contains(&start)).map(|it| it.bytes)
}

/// Each with the kind of the token before it. A file's name in angle brackets has no words.
fn words(source: Arc<Source>, path: &Path, name: &str) -> Vec<(Place, Tok)> {
    let lexed = Lexed::new(Source::new(source.text()));
    let befores = [Tok::End].into_iter().chain(lexed.tokens().iter().map(|it| it.kind));
    let is_include = |at: u32| {
        let line = source.text()[source.line_range(source.line_of(at))].trim_start();
        line.strip_prefix('#').is_some_and(|it| it.trim_start().starts_with("include") && it.contains('<'))
    };
    let named = lexed.tokens().iter().zip(befores).filter(|it| it.0.kind.is_word() && it.0.text(lexed.names()) == name);
    let place = |token| Place { path: path.into(), bytes: text::bytes_of(token), source: source.clone() };
    named.filter(|it| !is_include(it.0.loc.0)).map(|(&token, before)| (place(token), before)).collect()
}

pub fn references(question: &Question, params: ReferenceParams) -> Answer<Vec<Location>> {
    Ok(target(question).map(|target| {
        let uses = Search::new(question, &target).uses.into_values();
        let wanted = uses.filter(|it| params.context.include_declaration || it.key() != target.definition.key());
        wanted.map(|place| place.location(question.project)).collect()
    }))
}

pub fn rename(question @ &Question { project, .. }: &Question, params: RenameParams) -> Answer<WorkspaceEdit> {
    let new = params.new_name;
    if !matches!(Lexed::new(Source::new(&*new)).tokens(), [word, _] if word.kind == Tok::Ident && usize::from(word.len) == new.len())
    {
        return Err(format!("'{new}' is not a name"));
    }
    let target = target(question).ok_or("only what the source declares can be renamed")?;
    let Search { uses, is_pasted, doubtful, .. } = Search::new(question, &target);
    if is_pasted {
        return Err(format!("a macro pastes '{}' together, so it cannot be renamed", target.name));
    }
    if !doubtful.is_empty() {
        let line = |it: &Place| format!("{}:{}", it.path.display(), it.range().start.line + 1);
        let shown: Vec<_> = doubtful.iter().take(MOST_SHOWN).map(line).collect();
        let rest = if doubtful.len() > MOST_SHOWN {
            format!(" and {} more", doubtful.len() - MOST_SHOWN)
        } else {
            String::new()
        };
        project.warnings.borrow_mut().push(format!(
            "'{}' is not renamed where no compile reaches it and it may mean something else: {}{rest}",
            target.name,
            shown.join(", ")
        ));
    }
    let mut changes: HashMap<_, Vec<_>> = HashMap::new();
    for place in uses.values() {
        changes.entry(project.uri(&place.path)).or_default().push(TextEdit::new(place.range(), new.clone()));
    }
    Ok(Some(WorkspaceEdit::new(changes)))
}
