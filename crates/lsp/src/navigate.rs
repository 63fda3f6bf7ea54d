//! Definitions.

use lsp_types::{GotoDefinitionParams, Location};

use crate::view::Place;
use crate::{Answer, Question, text};

/// What the word at a position stands for.
pub struct Target {
    pub name: String,
    pub definition: Place,
    /// `None` for a macro.
    pub kind: Option<sema::survey::Kind>,
}

pub fn target(&Question { view, offset, .. }: &Question) -> Option<Target> {
    let name = text::word_at(&view.text, offset)?.text(view.text.names()).to_owned();
    Some(match view.mention_at(offset) {
        Some(it) => {
            Target { name, definition: view.definition(it)?, kind: Some(view.analysis.program.kind_of(it.item)) }
        }
        None => Target { name, definition: view.place(view.macro_at(offset)?.span)?, kind: None },
    })
}

pub fn definition(
    question @ &Question { project, view, offset }: &Question,
    _: GotoDefinitionParams,
) -> Answer<Location> {
    let is_here = |span| view.place(span).is_some_and(|it| it.path == view.path && it.bytes.contains(&offset));
    let mut includes = view.analysis.preprocessor.iter().flat_map(|it| &it.includes);
    Ok(match includes.find(|(span, name)| is_here(*span) && !name.starts_with('<')) {
        Some((_, name)) => Some(Location::new(project.uri(&view.unit.path(name)), Default::default())),
        None => target(question).map(|it| it.definition.location(project)),
    })
}
