//! Finding, entering and skipping included files.

use std::path::Path;
use std::sync::{Arc, Weak};

use base::{HashMap, Interner, Result, Span, Symbol, bail, error, limits};

use super::replay::{Event, Expansions};
use super::{Inclusion, OpenFile, Run};
use crate::token::spell;
use crate::{Lexed, Tok, Token};

#[derive(Clone)]
pub(super) struct KnownFile {
    pub path: Arc<str>,
    pub lexed: Arc<Lexed>,
    /// The compile's symbol for each of the file's.
    pub symbols: Arc<[Symbol]>,
    /// The macro whose `#ifndef` encloses the whole file.
    pub guard: Option<Symbol>,
    pub once: bool,
}

/// What compiles with one interner leave to later ones.
#[derive(Default)]
pub struct Vocabulary {
    /// For the file last read at each path, the symbols that its words have. It keeps no file alive.
    words: HashMap<Arc<str>, Words>,
    /// Whether another compile is likely, so that the expansions of headers are worth keeping.
    pub is_kept: bool,
    pub(super) expansions: Expansions,
}

type Words = (Weak<Lexed>, Arc<[Symbol]>);

impl Vocabulary {
    fn symbols(&mut self, path: &Arc<str>, file: &Arc<Lexed>, names: &mut Interner) -> Arc<[Symbol]> {
        if let Some((_, symbols)) = self.words.get(path).filter(|known| known.0.as_ptr() == Arc::as_ptr(file)) {
            return symbols.clone();
        }
        let symbols: Arc<[Symbol]> =
            (0..file.names.len() as u32).map(|index| names.adopt(&file.names, Symbol(index))).collect();
        if self.words.len() == self.words.capacity() {
            self.words.retain(|_, words| words.0.strong_count() > 0);
            // So that the next sweep is as many insertions away as it will have entries.
            self.words.reserve(self.words.len());
        }
        self.words.insert(path.clone(), (Arc::downgrade(file), symbols.clone()));
        symbols
    }
}

pub(super) struct HeaderName {
    name: String,
    /// With any backslashes.
    spelling: String,
    angled: bool,
    span: Span,
}

impl Run<'_> {
    pub(super) fn include(&mut self, directive: Span, line: &[Token]) -> Result<()> {
        let header = match self.header_name(line)? {
            Some(header) => header,
            None => {
                bail!(Directive, line.first().map_or(directive, |it| it.span()), "expected \"FILENAME\" or <FILENAME>")
            }
        };
        let Some((known, path)) = self.find(&header)? else {
            let other = (0..self.places(&header)).find_map(|place| {
                let path = self.path_at(place, &header);
                self.files.in_other_case(&path)
            });
            let hint = other.map(|other| format!("; '{other}' differs only in case")).unwrap_or_default();
            bail!(Include, header.span, "'{}' file not found{hint}", header.name);
        };
        self.state.includes.push((header.span, path.clone()));
        if self.state.includes.len() > limits::INCLUDES {
            bail!(Limit, header.span, "more than {} files are included", limits::INCLUDES);
        }
        let KnownFile { once, guard, .. } = self.state.files[known];
        if once || guard.is_some_and(|guard| self.state.index_of(guard).is_some()) {
            return Ok(());
        }
        if self.open.len() > limits::INCLUDE_DEPTH {
            bail!(Limit, header.span, "#include is nested more than {} deep", limits::INCLUDE_DEPTH);
        }
        if self.replay_or_record(known, &path, header.span) { Ok(()) } else { self.enter(known, path, header.span) }
    }

    /// Reads `"name"` or `<name>`, which macros may spell.
    pub(super) fn header_name(&mut self, tokens: &[Token]) -> Result<Option<HeaderName>> {
        let mut expanded = Vec::new();
        let tokens = match tokens.first() {
            Some(first) if first.kind.is_word() => {
                self.expand_list(tokens, &mut expanded)?;
                &expanded
            }
            _ => tokens,
        };
        let close = tokens.iter().position(|token| token.kind == Tok::Greater);
        let (name, angled, span) = match (tokens, close) {
            ([first, ..], _) if first.kind == Tok::String => {
                (self.text(*first).trim_matches('"').to_owned(), false, first.span())
            }
            ([first, ..], Some(close)) if first.kind == Tok::Less => {
                (spell(&tokens[1..close], &self.context.names), true, first.span().to(tokens[close].span()))
            }
            _ => return Ok(None),
        };
        Ok(Some(HeaderName { name: name.replace('\\', "/"), spelling: name, angled, span }))
    }

    fn places(&self, header: &HeaderName) -> usize {
        let includers = if header.angled { 0 } else { self.open.len() };
        includers + self.state.options.include_folders.len() + 1
    }

    /// Beside each open file, innermost first, then in the include folders, then in the working folder.
    fn path_at(&self, place: usize, header: &HeaderName) -> Arc<str> {
        let includers = if header.angled { 0 } else { self.open.len() };
        let folder = if place < includers {
            folder_of(self.context.sources.name(self.open[includers - 1 - place].id))
        } else {
            self.state.options.include_folders.get(place - includers).map_or("", String::as_str)
        };
        join(folder, &header.name)
    }

    /// Looks in each place, and then among the built-in headers.
    pub(super) fn find(&mut self, header: &HeaderName) -> Result<Option<(usize, Arc<str>)>> {
        let inclusion = Inclusion { spelling: &header.spelling, is_angled: header.angled, depth: self.open.len() };
        if let Some(path) = self.files.locate(inclusion).map(Arc::from) {
            self.note(|| Event::Unrepeatable);
            return Ok(self.try_path(&path, header.span)?.map(|known| (known, path)));
        }
        for place in 0..self.places(header) {
            let path = self.path_at(place, header);
            if let Some(known) = self.try_path(&path, header.span)? {
                return Ok(Some((known, path)));
            }
        }
        let path: Arc<str> = ["<built-in>/", &header.name].concat().into();
        Ok(self.try_path(&path, header.span)?.map(|known| (known, path)))
    }

    pub(super) fn try_path(&mut self, path: &Arc<str>, span: Span) -> Result<Option<usize>> {
        if let Some(&known) = self.state.paths.get(path) {
            self.note_path(path, known);
            return Ok(known);
        }
        let loaded = self.files.load(path).map_err(|why| error!(File, span, "cannot read '{path}': {why}"))?;
        let known = loaded.map(|lexed| self.remember(path.clone(), lexed));
        self.state.paths.insert(path.clone(), known);
        self.note_path(path, known);

        Ok(known)
    }

    /// The index of a file, which it shares with every other path to it.
    pub(super) fn remember(&mut self, path: Arc<str>, lexed: Arc<Lexed>) -> usize {
        let same =
            |file: &KnownFile| file.lexed.source.text() == lexed.source.text() && self.files.is_same(&file.path, &path);
        if let Some(known) = self.state.files.iter().position(same) {
            return known;
        }
        let symbols = self.state.vocabulary.symbols(&path, &lexed, &mut self.context.names);
        self.state.files.push(KnownFile { path, lexed, symbols, guard: None, once: false });
        self.state.files.len() - 1
    }

    pub(super) fn enter(&mut self, known: usize, path: Arc<str>, included_at: Span) -> Result<()> {
        let KnownFile { lexed, symbols, .. } = self.state.files[known].clone();
        self.spend(lexed.tokens.len(), included_at)?;
        let Some(id) = self.context.sources.add_file(path, lexed.source.clone(), included_at) else {
            bail!(Limit, included_at, "the included files hold more than 1 GiB of text");
        };
        let (start, outer_conditionals) = (self.context.sources.start(id), self.conditionals.len());
        self.note(|| Event::Words(symbols.clone()));
        self.output.reserve(lexed.tokens.len());
        self.open.push(OpenFile { known, id, start, lexed, symbols, next: 0, outer_conditionals });
        Ok(())
    }
}

/// With its last separator.
pub(super) fn folder_of(path: &str) -> &str {
    &path[..path.rfind(['/', '\\']).map_or(0, |slash| slash + 1)]
}

/// The name has forward slashes. On Windows it takes the folder's separator, and as in DXC `/b.h` is relative.
fn join(folder: &str, name: &str) -> Arc<str> {
    let root = if cfg!(windows) { "//" } else { "/" };
    if name.starts_with(root) || name.as_bytes().get(1) == Some(&b':') {
        return name.into();
    }
    let name = name.trim_start_matches('/');
    if cfg!(windows) && folder.contains('\\') {
        // After `\\?\`, Windows itself reads neither `/` nor `..`, and `Path` does it instead.
        return Path::new(&folder.replace('/', "\\")).join(name.replace('/', "\\")).to_string_lossy().into();
    }
    let slash = if folder.is_empty() || folder.ends_with(['/', '\\']) { "" } else { "/" };
    [folder, slash, name].concat().into()
}
