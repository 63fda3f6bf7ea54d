//! Root signatures in containers.

use base::{Result, Span, bail, error};
use container::Container;
use ir::RootSignatureText;
use rootsig::{RootSignature, Version};

use crate::flags::Flags;
pub use crate::pipeline_state::visibility;
use crate::{Shader, pipeline_state};

/// An error points into the literal that holds the token.
pub fn parse(source: &RootSignatureText, version: Version) -> Result<RootSignature> {
    let locate = |range: std::ops::Range<usize>| {
        let Some(&(start, span)) =
            source.pieces[..source.pieces.partition_point(|piece| piece.0 <= range.start)].last()
        else {
            return Span::NONE;
        };
        // The text starts after the quote. Escapes make it shorter than the literal, never longer.
        let inside = Span::new(span.start.plus((1 + range.start - start) as u32), range.len() as u32);
        if inside.end.0 <= span.end.0 { inside } else { span }
    };
    RootSignature::parse(&source.text, version, &locate)
}

/// A container that holds nothing else.
pub fn package(bytes: &[u8]) -> Vec<u8> {
    Container { parts: vec![(container::ROOT_SIGNATURE, bytes.into())] }.write()
}

/// The root signature in a container.
pub fn extract(container: &[u8]) -> Result<RootSignature> {
    match Container::read(container)?.get(container::ROOT_SIGNATURE) {
        Some(part) => RootSignature::from_bytes(part),
        None => bail!(Container, Span::NONE, "the container has no root signature"),
    }
}

/// What a root signature must offer the shader in a container.
pub fn needs(container: &[u8]) -> Result<rootsig::Shader> {
    let container = Container::read(container)?;

    let state = container.get(container::PIPELINE_STATE).and_then(pipeline_state::read);
    let (visibility, bindings) =
        state.ok_or_else(|| error!(Container, Span::NONE, "the container holds no single shader"))?;
    let features =
        container.get(container::FEATURES).and_then(|part| part.first_chunk()).map_or(0, |it| u64::from_le_bytes(*it));
    let has = |flag: Flags| features & flag.features() != 0;
    Ok(rootsig::Shader {
        visibility,
        bindings,
        uses_resource_heap: has(Flags::RESOURCE_HEAP),
        uses_sampler_heap: has(Flags::SAMPLER_HEAP),
    })
}

/// The container with another root signature.
pub fn replace(container: &[u8], signature: &RootSignature) -> Result<Vec<u8>> {
    let mut changed = Container::read(container)?;
    changed.set(container::ROOT_SIGNATURE, signature.to_bytes());
    Ok(changed.write())
}

impl Shader<'_> {
    pub(crate) fn needs(&self, module: &ir::Module, resources: &crate::resources::Resources) -> rootsig::Shader {
        let binding = |it: &crate::resources::Binding| {
            let (resource, (first, last)) = (&module.resources[it.resource], it.range());
            let needs_table = matches!(it.validation_type(), 3 | 6 | 9);
            rootsig::Binding {
                name: resource.name.clone(),
                span: resource.span,
                class: it.class,
                space: it.space,
                first,
                last,
                needs_table,
            }
        };
        rootsig::Shader {
            visibility: pipeline_state::visibility(self.entry.stage),
            bindings: resources.bound().iter().map(binding).collect(),
            uses_resource_heap: self.flags.contains(Flags::RESOURCE_HEAP),
            uses_sampler_heap: self.flags.contains(Flags::SAMPLER_HEAP),
        }
    }
}
