//! The parse and check of one stream of tokens, with checkpoints that it can be rewound to.

use base::{Code, Context, Diagnostic, Diagnostics, Marks, Rewind, limits};
use syntax::ast::DeclId;
use syntax::{Parser, Token};

use super::stream::{self, Outline};
use crate::fingerprint::Digests;
use crate::front::Front;

/// The least number of tokens from one checkpoint to the next.
const STRIDE: usize = 256;

/// What decides the meaning of a declaration, beside the tokens before it.
#[derive(Clone)]
pub(crate) struct Settings {
    pub language: sema::Options,
    pub muted: Vec<Code>,
}

impl Settings {
    /// The ones that tend to differ within a build, and that no check can do without.
    pub(super) fn gist(&self) -> impl std::hash::Hash {
        let sema::Options { profile, dialect, native_16_bit, .. } = self.language;
        (profile.model.1, dialect, native_16_bit)
    }
}

/// The end of a top-level declaration, with no error before it.
#[derive(Clone, Copy, Default)]
struct Checkpoint {
    token: usize,
    decls: usize,
    parsing: Progress,
    checking: Progress,
    reliance: sema::Reliance,
}

/// What one phase has left at its checkpoints.
#[derive(Default)]
struct PhaseLog {
    marks: Vec<u32>,
    warnings: Vec<Diagnostic>,
}

/// The part of a log that belongs to a checkpoint.
#[derive(Clone, Copy, Default)]
struct Progress {
    marks: (usize, usize),
    warnings: usize,
}

impl PhaseLog {
    fn mark(&mut self, tables: &mut [&mut dyn Rewind], warnings: &[Diagnostic]) -> Progress {
        let start = self.marks.len();
        tables.iter_mut().for_each(|table| table.mark(&mut self.marks));
        self.warnings.extend_from_slice(warnings);
        Progress { marks: (start, self.marks.len()), warnings: self.warnings.len() }
    }

    /// Also gives the warnings up to there again.
    fn rewind(&mut self, to: Progress, tables: &mut [&mut dyn Rewind], diagnostics: &mut Diagnostics) {
        self.marks.truncate(to.marks.1);
        let marks = &mut Marks(&self.marks[to.marks.0..]);
        tables.iter_mut().for_each(|table| table.rewind(marks));
        self.warnings.truncate(to.warnings);
        self.warnings.iter().for_each(|warning| diagnostics.push(warning.clone().into()));
    }
}

pub(crate) struct History {
    pub front: Front,
    pub digests: Digests,
    pub(super) outline: Outline,
    settings: Settings,
    stream: Vec<Token>,
    decls: Vec<DeclId>,
    /// The first is before any token.
    checkpoints: Vec<Checkpoint>,
    parsing: PhaseLog,
    checking: PhaseLog,
}

impl History {
    pub(super) fn new(settings: Settings) -> History {
        let (mut front, mut parsing, mut checking) =
            (Front::new(settings.language.dialect), PhaseLog::default(), PhaseLog::default());
        let start = Checkpoint {
            parsing: parsing.mark(&mut [&mut front.parser, &mut front.ast], &[]),
            checking: checking.mark(&mut [&mut front.checked], &[]),
            ..Checkpoint::default()
        };
        let (digests, outline, stream, decls) = Default::default();
        History { front, digests, outline, settings, stream, decls, checkpoints: vec![start], parsing, checking }
    }

    /// About how many of another stream's tokens it has checked, as they would be for that one's stage and target.
    pub(super) fn serves(&self, outline: &Outline, settings: &Settings) -> usize {
        let holds = |it: &Checkpoint| it.reliance.holds(&self.settings.language, &settings.language);
        let first_lost = self.checkpoints.get(self.checkpoints.partition_point(holds));
        self.outline.common(outline).min(first_lost.map_or(usize::MAX, |it| it.token))
    }

    /// Takes other tokens, and drops the checkpoints that do not hold for them.
    pub(super) fn aim_at(&mut self, tokens: &[Token], outline: Outline, settings: Settings) -> Option<()> {
        let common = stream::replace(&mut self.stream, tokens)?;
        let is_akin = settings.muted == self.settings.muted && settings.language.are_akin(&self.settings.language);
        let holds = |checkpoint: &Checkpoint| {
            is_akin
                && checkpoint.reliance.holds(&self.settings.language, &settings.language)
                && (common == tokens.len() || checkpoint.token + Parser::LOOKAHEAD <= common)
        };
        self.checkpoints.truncate(self.checkpoints.partition_point(holds).max(1));
        self.digests.keep_for(common);
        self.front.parser.dialect = settings.language.dialect;
        (self.outline, self.settings) = (outline, settings);
        Some(())
    }

    /// Parses from the last checkpoint to the end. Returns that checkpoint's number.
    pub fn parse(&mut self, context: &mut Context) -> usize {
        let (first, Front { parser, ast, .. }) = (self.checkpoints.len() - 1, &mut self.front);
        let mut checkpoint = self.checkpoints[first];
        self.parsing.rewind(checkpoint.parsing, &mut [parser, ast], &mut context.diagnostics);
        self.decls.truncate(checkpoint.decls);
        while checkpoint.token + 1 < self.stream.len() {
            let known = context.diagnostics.as_slice().len();
            checkpoint.token = parser.parse_part(
                &self.stream,
                checkpoint.token..checkpoint.token + STRIDE,
                &mut self.decls,
                ast,
                context,
            );
            checkpoint.parsing = self.parsing.mark(&mut [parser, ast], &context.diagnostics.as_slice()[known..]);
            self.checkpoints.push(Checkpoint { decls: self.decls.len(), ..checkpoint });
        }
        first
    }

    /// Checks what `parse` has added after a checkpoint, and then the whole.
    pub fn check(mut self, first: usize, language: &sema::Options, context: &mut Context) -> History {
        let (ast, mut checked, mut sound) = (&self.front.ast, self.front.checked, first);
        self.checking.rewind(self.checkpoints[first].checking, &mut [&mut checked], &mut context.diagnostics);
        checked.reliance.set(self.checkpoints[first].reliance);
        checked.make_room(ast, context);
        for at in first + 1..self.checkpoints.len() {
            let known = context.diagnostics.as_slice().len();
            checked = checked.extend(
                ast,
                &self.decls[self.checkpoints[at - 1].decls..self.checkpoints[at].decls],
                language,
                context,
            );
            let found = context.diagnostics.as_slice();
            if !context.diagnostics.has_errors() && found.len() < limits::WARNINGS {
                self.checkpoints[at].checking = self.checking.mark(&mut [&mut checked], &found[known..]);
                (self.checkpoints[at].reliance, sound) = (checked.reliance.get(), at);
            }
        }
        self.checkpoints.truncate(sound + 1);
        self.front.checked = checked.finish(ast, language, context);
        self
    }
}
