//! One document as one compile sees it.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use base::{FileId, Source, Span};
use driver::{Analysis, Depth};
use lsp_types::Location;
use sema::survey::Mention;
use syntax::{Lexed, Macro};

use crate::project::Project;
use crate::unit::Unit;
use crate::{guess, text};

pub struct View {
    pub path: PathBuf,
    pub text: Lexed,
    pub unit: Rc<Unit>,
    pub manifest_problem: Option<String>,
    pub analysis: Analysis,
    /// Of each of the compile's files.
    pub paths: Vec<PathBuf>,
}

/// Some bytes of a file.
#[derive(Clone)]
pub struct Place {
    pub path: PathBuf,
    pub bytes: Range<usize>,
    pub source: Arc<Source>,
}

impl Place {
    pub fn key(&self) -> (&Path, usize) {
        (&self.path, self.bytes.start)
    }

    pub fn range(&self) -> lsp_types::Range {
        text::range_of(&self.source, &self.bytes)
    }

    pub fn location(&self, project: &Project) -> Location {
        Location::new(project.uri(&self.path), self.range())
    }
}

impl View {
    pub fn of(project: &Project, path: &Path) -> View {
        let workspace = project.workspace(Some(path));
        let manifest_problem = workspace.manifest_of(path).and_then(|it| it.problem.clone());
        View { manifest_problem, ..guess::host(project, &workspace, path) }
    }

    pub fn new(project: &Project, path: &Path, unit: &Rc<Unit>, depth: &Depth) -> View {
        let (analysis, text) = (project.analyse(unit, depth), Lexed::new(project.source(path)));
        let sources = &analysis.context.sources;
        let paths = sources.files().map(|file| unit.path(sources.name(file))).collect();
        View { path: path.into(), text, unit: unit.clone(), manifest_problem: None, analysis, paths }
    }

    /// A compile that failed may have missed the file.
    pub fn reads(&self, path: &Path) -> bool {
        self.path == path || self.paths.iter().any(|it| it == path) || !self.analysis.diagnostics.is_empty()
    }

    pub fn path_of(&self, file: FileId) -> &Path {
        &self.paths[file.0 as usize]
    }

    /// Where a span stands; for a macro, where that is used. `None` for text that is in no file.
    pub fn place(&self, span: Span) -> Option<Place> {
        let sources = &self.analysis.context.sources;
        let span = sources.outermost(span);
        let (file, start) = sources.place(span.start).filter(|it| !sources.name(it.0).starts_with('<'))?;
        let end = sources.place(span.end).filter(|end| end.0 == file).map_or(start, |end| end.1.max(start));
        Some(Place {
            path: self.path_of(file).into(),
            bytes: start as usize..end as usize,
            source: sources.source(file).clone(),
        })
    }

    /// Where a name is written; for a macro, in its body. `None` if `##` made it.
    pub fn spelled(&self, span: Span, name: &str) -> Option<Place> {
        let place = self.place(Span::new(self.analysis.context.sources.spelling(span.start), name.len() as u32))?;
        let is_word = |it: char| it.is_alphanumeric() || it == '_';
        let rest = place.source.text()[place.bytes.start..].strip_prefix(name)?;
        (!rest.starts_with(is_word)).then_some(place)
    }

    pub fn name(&self, mention: &Mention) -> &str {
        &self.analysis.context.names[mention.name.symbol]
    }

    pub fn definition(&self, mention: &Mention) -> Option<Place> {
        self.spelled(mention.definition, self.name(mention)).or_else(|| self.place(mention.definition))
    }

    /// The mentions that are written in the document, with their bytes.
    pub fn own_mentions(&self) -> impl Iterator<Item = (Range<usize>, &Mention)> {
        let sources = &self.analysis.context.sources;
        let own = sources.files().filter(|&file| self.path_of(file) == self.path);
        let own: Vec<_> =
            own.map(|file| sources.start(file).0).map(|at| at..at + self.text.source().text().len() as u32).collect();
        let is_own = move |it: &&Mention| own.iter().any(|locs| locs.contains(&sources.spelling(it.name.span.start).0));
        let mentions = self.analysis.survey.mentions.iter().filter(is_own);
        mentions.filter_map(|it| Some((self.spelled(it.name.span, self.name(it))?.bytes, it)))
    }

    pub fn mention_at(&self, offset: usize) -> Option<&Mention> {
        let word = text::bytes_of(text::word_at(&self.text, offset)?);
        self.own_mentions().filter(|it| it.0 == word).map(|it| it.1).max_by_key(|it| it.is_declaration)
    }

    pub fn macros(&self) -> &[Macro] {
        self.analysis.preprocessor.as_ref().map_or(&[], |it| it.definitions())
    }

    /// The definition of the word at an offset: the last one before it, or else the first.
    pub fn macro_at(&self, offset: usize) -> Option<&Macro> {
        let context = &self.analysis.context;
        let name = context.names.get(text::word_at(&self.text, offset)?.text(self.text.names()))?;
        let file = context.sources.files().find(|&file| self.path_of(file) == self.path)?;
        let here = context.sources.reading_order(context.sources.start(file).plus(offset as u32));
        let mut named = self.macros().iter().filter(|it| it.name == name);
        named.clone().rfind(|it| context.sources.reading_order(it.span.start) <= here).or(named.next())
    }
}
