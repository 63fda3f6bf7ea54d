//! Reuses what a header gave in an earlier compile, if the macros and the files that it read are unchanged.
//!
//! A header counts as reading every word in its files, in the macros that those name, and that it pastes together.

use std::sync::Arc;

use base::{Excerpt, HashMap, Loc, MapMark, Span, Symbol, limits};

use super::include::folder_of;
use super::{Macro, PreprocessOptions, Run, WarningPragma};
use crate::{Lexed, Token, TokenFlags};

/// Headers further in are only kept as parts of others.
const DEEPEST: usize = 3;
/// For one header. Beyond that, a new expansion replaces the one used longest ago.
const MOST_VARIANTS: usize = 4;
/// A header of fewer tokens is read as fast as it is replayed.
const LEAST_WORK: usize = 200;
/// Tokens and words in all that are kept.
const MOST_KEPT: usize = 1 << 20;

/// What a compile has done, as far as a header's expansion depends on it.
pub(super) enum Event {
    Words(Arc<[Symbol]>),
    Pasted(Symbol),
    /// With the number of the definition that it had.
    Set(Symbol, u32),
    Tried(Arc<str>, Option<(usize, Guards)>),
    /// Something that no replay repeats, such as `__COUNTER__`.
    Unrepeatable,
}

/// A file's `#pragma once`, and its include guard.
pub(super) type Guards = (bool, Option<Symbol>);

#[derive(Default)]
pub(super) struct Expansions {
    /// By the header's path. The last one used is last.
    by_path: HashMap<Arc<str>, Vec<Arc<Expansion>>>,
    /// How often each header has been read, and not replayed, since its last replay.
    misses: HashMap<Arc<str>, usize>,
    size: usize,
}

/// A header that is being read, and how long each list was before it.
pub(super) struct Recording {
    path: Arc<str>,
    known: usize,
    surroundings: Surroundings,
    sources: MapMark,
    events: usize,
    output: usize,
    macros: usize,
    includes: usize,
    pragmas: usize,
    diagnostics: usize,
    work: usize,
}

#[derive(PartialEq)]
struct Surroundings {
    options: PreprocessOptions,
    /// Of the open files, where the search for an include starts.
    folders: Vec<String>,
    packing: TokenFlags,
}

/// A file, with its guards before the header and after it.
type Found = (Arc<Lexed>, [Guards; 2]);

struct Expansion {
    header: Arc<Lexed>,
    surroundings: Surroundings,
    words: Arc<[Symbol]>,
    /// Those of the words that were macros before it.
    outer: Vec<(Macro, Vec<Token>)>,
    tried: Vec<(Arc<str>, Option<Found>)>,
    own_guards: Guards,

    sources: Excerpt,
    tokens: Vec<Token>,
    macros: Vec<(Macro, Vec<Token>)>,
    /// Each name that it changed, with the position of its last definition.
    definitions: Vec<(Symbol, Option<usize>)>,
    includes: Vec<(Span, Arc<str>)>,
    pragmas: Vec<WarningPragma>,
    packing: TokenFlags,
    work: usize,
}

impl Run<'_> {
    pub(super) fn note(&mut self, event: impl FnOnce() -> Event) {
        if !self.recordings.is_empty() {
            self.events.push(event());
        }
    }

    fn guards(&self, known: usize) -> Guards {
        (self.state.files[known].once, self.state.files[known].guard)
    }

    pub(super) fn note_path(&mut self, path: &Arc<str>, known: Option<usize>) {
        let found = known.map(|known| (known, self.guards(known)));
        self.note(|| Event::Tried(path.clone(), found));
    }

    /// Says whether the header is done with. If not, it may be recorded as it is read.
    pub(super) fn replay_or_record(&mut self, known: usize, path: &Arc<str>, included_at: Span) -> bool {
        if !self.state.vocabulary.is_kept || !self.is_between_tokens || self.open.len() > DEEPEST {
            return false;
        }
        let folders = self.open.iter().map(|file| folder_of(self.context.sources.name(file.id)).to_owned()).collect();
        let surroundings = Surroundings { options: self.state.options.clone(), folders, packing: self.state.packing };
        let variants = self.state.vocabulary.expansions.by_path.get(path).cloned().unwrap_or_default();
        for (at, it) in variants.iter().enumerate().rev() {
            let is_same = Arc::ptr_eq(&it.header, &self.state.files[known].lexed) && it.surroundings == surroundings;
            if is_same
                && self.has_same_macros(it)
                && self.has_same_files(it, included_at)
                && self.replay(it, known, included_at)
            {
                let kept = &mut self.state.vocabulary.expansions;
                kept.by_path.get_mut(path).into_iter().for_each(|variants| variants[at..].rotate_left(1));
                kept.misses.remove(path);
                return true;
            }
        }
        // A header that differs each time is recorded ever less often.
        let misses = self.state.vocabulary.expansions.misses.entry(path.clone()).or_default();
        *misses += 1;
        if *misses <= 2 || misses.is_power_of_two() {
            self.recordings.push(Recording {
                path: path.clone(),
                known,
                surroundings,
                sources: self.context.sources.mark(),
                events: self.events.len(),
                output: self.output.len(),
                macros: self.state.macros.len(),
                includes: self.state.includes.len(),
                pragmas: self.state.warning_pragmas.len(),
                diagnostics: self.context.diagnostics.as_slice().len(),
                work: self.state.work,
            });
        }
        false
    }

    fn has_same_macros(&self, it: &Expansion) -> bool {
        let state = &*self.state;
        let is_same = |(old, body): &(Macro, Vec<Token>)| {
            let shape = |it: &Macro| (it.kind, it.body_span.end.0 - it.body_span.start.0, it.body.len());
            let essence = |token: &Token, of: &Macro| {
                (token.kind, token.flags, token.len, token.symbol, token.loc.0.wrapping_sub(of.body_span.start.0))
            };
            state.definition(old.name).is_some_and(|new| {
                shape(new) == shape(old)
                    && state.bodies[new.body].iter().zip(body).all(|(a, b)| essence(a, new) == essence(b, old))
            })
        };
        it.outer.iter().all(is_same)
            && it.words.iter().filter(|&&word| state.index_of(word).is_some()).count() == it.outer.len()
    }

    /// It stops at the first difference, and so asks only for files that reading the header would ask for.
    fn has_same_files(&mut self, it: &Expansion, span: Span) -> bool {
        for (path, old) in &it.tried {
            // Reading the header will report it at the right line.
            let Ok(new) = self.try_path(path, span) else { return false };
            let is_same = match (old, new) {
                (Some((lexed, [before, _])), Some(new)) => {
                    Arc::ptr_eq(lexed, &self.state.files[new].lexed) && *before == self.guards(new)
                }
                (old, new) => old.is_none() && new.is_none(),
            };
            if !is_same {
                return false;
            }
        }
        true
    }

    /// Does nothing if that would pass a limit.
    fn replay(&mut self, it: &Expansion, known: usize, included_at: Span) -> bool {
        let state = &mut *self.state;
        if state.work + it.work > limits::TOKENS || state.includes.len() + it.includes.len() > limits::INCLUDES {
            return false;
        }
        let body_of = |name| state.definition(name).map_or(Loc::NONE, |it| it.body_span.start);
        let Some(shift) = self.context.sources.append(&it.sources, included_at, body_of) else { return false };
        let (moved, first_macro) = (|token: &Token| Token { loc: shift.loc(token.loc), ..*token }, state.macros.len());
        for (definition, body) in &it.macros {
            let body = state.bodies.add(body);
            state.bodies[body].iter_mut().for_each(|token| *token = moved(token));
            let (span, body_span) = (shift.span(definition.span), shift.span(definition.body_span));
            state.macros.push(Macro { span, body_span, body, ..*definition });
        }
        state.includes.extend(it.includes.iter().map(|(span, path)| (shift.span(*span), path.clone())));
        state.warning_pragmas.extend(it.pragmas.iter().map(|pragma| WarningPragma {
            loc: shift.loc(pragma.loc),
            tokens_before: self.output.len() + pragma.tokens_before,
            ..pragma.clone()
        }));
        self.output.extend(it.tokens.iter().map(moved));
        (state.packing, state.work) = (it.packing, state.work + it.work);
        let others =
            it.tried.iter().filter_map(|(path, old)| Some((state.paths.get(path).copied()??, old.as_ref()?.1[1])));
        for (file, guards) in others.chain([(known, it.own_guards)]) {
            (state.files[file].once, state.files[file].guard) = guards;
        }
        self.note(|| Event::Words(it.words.clone()));
        for &(name, position) in &it.definitions {
            self.set_definition(name, position.map_or(0, |at| (first_macro + at + 1) as u32));
        }
        true
    }

    /// Called when a file has been left.
    pub(super) fn finish_recording(&mut self) {
        let Some(start) = self.recordings.pop_if(|it| it.surroundings.folders.len() == self.open.len()) else { return };
        let is_quiet =
            self.context.diagnostics.as_slice().len() == start.diagnostics && start.diagnostics < limits::WARNINGS;
        let is_worthwhile = is_quiet && self.state.work - start.work >= LEAST_WORK;
        let path = start.path.clone();
        if let Some(it) = is_worthwhile.then(|| self.expansion(start)).flatten() {
            let (kept, size) = (&mut self.state.vocabulary.expansions, |it: &Expansion| it.work + it.words.len());
            if kept.size + size(&it) > MOST_KEPT {
                *kept = Expansions::default();
            }
            kept.size += size(&it);
            let variants = kept.by_path.entry(path).or_default();
            variants.push(Arc::new(it));
            if variants.len() > MOST_VARIANTS {
                kept.size -= size(&variants.remove(0));
            }
        }
        if self.recordings.is_empty() {
            self.events.clear();
        }
    }

    fn expansion(&self, start: Recording) -> Option<Expansion> {
        let state = &*self.state;
        let (mut words, mut is_seen) = (Vec::new(), vec![false; self.context.names.len()]);
        let mut add = |words: &mut Vec<Symbol>, word: Symbol| {
            words.extend((!std::mem::replace(&mut is_seen[word.0 as usize], true)).then_some(word));
        };
        let mut before = HashMap::default();
        let (mut tried, mut first_guards) = (Vec::<(Arc<str>, _)>::new(), HashMap::default());
        let mut paths = base::HashSet::default();
        for event in &self.events[start.events..] {
            match *event {
                Event::Words(ref all) => all.iter().for_each(|&word| add(&mut words, word)),
                Event::Pasted(word) => add(&mut words, word),
                Event::Set(name, old) => _ = before.entry(name).or_insert(old),
                Event::Tried(ref path, found) if paths.insert(path) => {
                    let describe = |(file, guards): (usize, Guards)| {
                        (
                            state.files[file].lexed.clone(),
                            [*first_guards.entry(file).or_insert(guards), self.guards(file)],
                        )
                    };
                    tried.push((path.clone(), found.map(describe)));
                }
                Event::Tried(..) => {}
                Event::Unrepeatable => return None,
            }
        }
        let with_body = |it: &Macro| (*it, state.bodies[it.body].to_vec());
        let (mut outer, mut next) = (Vec::new(), 0);
        while let Some(&word) = words.get(next) {
            let index =
                before.get(&word).map_or(state.index_of(word), |&number: &u32| (number as usize).checked_sub(1));
            if let Some(definition) = index.map(|index| &state.macros[index]) {
                state.bodies[definition.body]
                    .iter()
                    .filter(|it| it.kind.is_word())
                    .for_each(|it| add(&mut words, it.symbol));
                outer.push(with_body(definition));
            }
            next += 1;
        }
        let relative =
            |it: &WarningPragma| WarningPragma { tokens_before: it.tokens_before - start.output, ..it.clone() };
        Some(Expansion {
            header: state.files[start.known].lexed.clone(),
            surroundings: start.surroundings,
            words: words.into(),
            outer,
            tried,
            own_guards: self.guards(start.known),
            sources: self.context.sources.since(start.sources),
            tokens: self.output[start.output..].into(),
            macros: state.macros[start.macros..].iter().map(with_body).collect(),
            definitions: before
                .into_keys()
                .map(|name| (name, state.index_of(name).map(|it| it - start.macros)))
                .collect(),
            includes: state.includes[start.includes..].into(),
            pragmas: state.warning_pragmas[start.pragmas..].iter().map(relative).collect(),
            packing: state.packing,
            work: state.work - start.work,
        })
    }

    pub(super) fn set_definition(&mut self, name: Symbol, number: u32) {
        let old = self.state.index_of(name).map_or(0, |index| index as u32 + 1);
        self.note(|| Event::Set(name, old));
        self.state.set_definition(name, number);
    }
}
