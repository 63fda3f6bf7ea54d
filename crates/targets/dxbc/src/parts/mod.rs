//! The parts of a DXBC container, to write and to read.

mod bytes;
pub mod definitions;
mod describe;
pub mod needs;
pub mod signature;
pub mod statistics;

use bind::signature::Side;
use container::{Container, PutWords, Tag};
use ir::{Model, Stage};

use crate::features::Features;
use crate::{Shader, declarations};

pub const DEFINITIONS: Tag = *b"RDEF";
pub const STATISTICS: Tag = *b"STAT";
/// The program of model 4, and that of model 5 or with any of its instructions.
pub const PROGRAMS: [Tag; 2] = [*b"SHDR", *b"SHEX"];

/// The program's tokens. `None` if the container is not DXBC's.
pub fn program(container: &Container) -> Option<Vec<u32>> {
    PROGRAMS.into_iter().find_map(|tag| container.get(tag)).map(bytes::words)
}

/// The bits of the optional features that the shader needs.
pub fn features(container: &Container) -> u32 {
    container.get(container::FEATURES).and_then(|part| bytes::word(part, 0)).unwrap_or(0)
}

pub(crate) fn assemble(shader: &mut Shader) -> Container<'static> {
    let mut container = Container::default();
    container.set(DEFINITIONS, describe::definitions(shader).to_bytes());

    let (shader, stage, features) = (&*shader, shader.entry.stage, Features::of(shader));
    let sides: &[Side] = match stage {
        Stage::Hull => &[Side::Input, Side::Output, Side::Patch],
        Stage::Domain => &[Side::Input, Side::Patch, Side::Output],
        _ => &[Side::Input, Side::Output],
    };
    for &side in sides {
        let has_streams = stage == Stage::Geometry && side == Side::Output && shader.options.model >= Model(5, 0);
        let (tag, part) = signature::write(
            &signature::of(shader, side),
            side,
            has_streams,
            features.contains(Features::MINIMUM_PRECISION),
        );
        container.set(tag, part);
    }
    let part = |words: &[u32]| {
        let mut part = Vec::new();
        part.put_words(words);
        part
    };
    let program = declarations::program(shader, features.global_flags(shader));
    let is_extended = shader.options.model >= Model(5, 0) || stage == Stage::Compute || !features.is_empty();
    container.set(PROGRAMS[usize::from(is_extended)], part(&program.words));
    if !features.is_empty() {
        container.set(container::FEATURES, part(&[features.bits(), 0]));
    }
    container.set(STATISTICS, part(&statistics::count(shader, program.variables)));
    container
}
