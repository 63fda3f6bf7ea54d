//! The files and expansions that one header adds to a map, in a form that another map can take.

use super::{Expansion, File, Loc, SourceMap, Span};
use crate::Symbol;

/// How far a map has grown.
#[derive(Clone, Copy)]
pub struct MapMark {
    files: usize,
    expansions: usize,
    next_in_file: u32,
    next_in_macro: u32,
}

pub struct Excerpt {
    files: Vec<File>,
    expansions: Vec<Expansion>,
    start: MapMark,
    end: MapMark,
}

/// Moves the locations of an excerpt to where a map has put it.
#[derive(Clone, Copy)]
pub struct Shift([u32; 2]);

impl Shift {
    #[inline]
    pub fn loc(self, loc: Loc) -> Loc {
        loc.plus(self.0[usize::from(loc.in_macro())])
    }

    pub fn span(self, span: Span) -> Span {
        Span { start: self.loc(span.start), end: self.loc(span.end) }
    }
}

impl SourceMap {
    pub fn mark(&self) -> MapMark {
        let SourceMap { next_in_file, next_in_macro, .. } = *self;
        MapMark { files: self.files.len(), expansions: self.expansions.len(), next_in_file, next_in_macro }
    }

    pub fn since(&self, start: MapMark) -> Excerpt {
        let (files, expansions) = (&self.files.as_values_slice()[start.files..], &self.expansions[start.expansions..]);
        Excerpt { files: files.into(), expansions: expansions.into(), start, end: self.mark() }
    }

    /// `body_of` says where this map has the body of a macro from outside the excerpt. `None` if there is no room.
    pub fn append(&mut self, it: &Excerpt, included_at: Span, body_of: impl Fn(Symbol) -> Loc) -> Option<Shift> {
        let file_end = self.next_in_file.checked_add(it.end.next_in_file - it.start.next_in_file)?;
        let macro_end = self.next_in_macro.checked_add(it.end.next_in_macro - it.start.next_in_macro)?;
        if file_end >= Loc::IN_STREAM || macro_end & Loc::IN_STREAM != 0 {
            return None;
        }
        let shift = Shift([file_end.wrapping_sub(it.end.next_in_file), macro_end.wrapping_sub(it.end.next_in_macro)]);
        (self.next_in_file, self.next_in_macro) = (file_end, macro_end);
        for (at, file) in it.files.iter().enumerate() {
            let included_at = if at == 0 { included_at } else { shift.span(file.included_at) };
            self.files.push(File { start: shift.loc(file.start), included_at, ..file.clone() });
        }
        self.expansions.extend(it.expansions.iter().map(|&Expansion { start, body, name, call }| Expansion {
            start: shift.loc(start),
            body: if body.0 < it.start.next_in_file { body_of(name) } else { shift.loc(body) },
            name,
            call: shift.span(call),
        }));
        Some(shift)
    }
}
