//! What helps debuggers but not drivers: sources and lines, in SPIR-V's own instructions or, with scopes and
//! variables, in `NonSemantic.Shader.DebugInfo.100`.

mod scopes;
mod types;

use base::{HashMap, Span};
use ir::{Model, Value};
use spirv::{Op as Spv, SourceLanguage};

pub use self::scopes::Scopes;
use crate::assembler::text_room;
use crate::{Id, Writer};

const PRODUCER: &str = concat!("hlslc ", env!("CARGO_PKG_VERSION"));

#[derive(Default)]
pub struct Lines {
    strings: HashMap<String, Id>,
    /// The file, line and column that are in force.
    current: [u32; 3],
    /// The scope that is in force, and the call that it was inlined at.
    scope: [Id; 2],
}

impl Lines {
    /// A line holds only until its block ends.
    pub fn forget(&mut self) {
        (self.current, self.scope) = Default::default();
    }
}

/// Cuts a text into pieces that each fit in an instruction. An empty text has one piece.
fn pieces(mut text: &str) -> Vec<&str> {
    let mut pieces = Vec::new();
    while pieces.is_empty() || !text.is_empty() {
        let piece;
        (piece, text) = text.split_at(text.floor_char_boundary(text_room(3)));
        pieces.push(piece);
    }
    pieces
}

impl Writer<'_> {
    pub(crate) fn describe_source(&mut self, model: Model) {
        let (debug, sources) = (self.options.debug, self.sources);
        let head = [SourceLanguage::HLSL as u32, u32::from(model.0) * 100 + u32::from(model.1) * 10];
        if debug.tool && self.version() >= 1 {
            self.out.processes.push_text(Spv::ModuleProcessed, &[], PRODUCER);
        }
        if !debug.file {
            return self.out.sources.push(Spv::Source, &head);
        }
        for file in sources.files().filter(|&file| !sources.name(file).starts_with('<')) {
            if self.lines.strings.contains_key(&**sources.name(file)) {
                continue;
            }
            let (name, text) = (sources.name(file), sources.source(file).text());
            let head = [head[0], head[1], self.string(name)];
            if debug.variables {
                self.out.sources.push(Spv::Source, &head);
                self.declare_file(name, &if debug.source { pieces(text) } else { Vec::new() });
            } else if debug.source {
                let pieces = pieces(text);
                self.out.sources.push_text(Spv::Source, &head, pieces[0]);
                pieces[1..].iter().for_each(|piece| self.out.sources.push_text(Spv::SourceContinued, &[], piece));
            } else {
                return self.out.sources.push(Spv::Source, &head);
            }
        }
    }

    fn string(&mut self, text: &str) -> Id {
        self.lines.strings.get(text).copied().unwrap_or_else(|| {
            let id = self.out.string(text);
            self.lines.strings.insert(text.to_owned(), id);
            id
        })
    }

    /// Makes errors, and lines if they are asked for, name an instruction's place.
    #[inline]
    pub(crate) fn locate(&mut self, value: Value) {
        let span = self.module[value].span;
        if !span.is_none() {
            self.span = span;
            if self.options.debug.lines {
                self.write_line(value, span);
            }
        }
    }

    fn write_line(&mut self, value: Value, span: Span) {
        if self.options.debug.variables {
            return self.write_scoped_line(value);
        }
        if let Some(position) = self.sources.position(span.start) {
            let line = [self.string(position.name), position.line, position.column];
            if std::mem::replace(&mut self.lines.current, line) != line {
                self.out.code.push(Spv::Line, &line);
            }
        }
    }
}
