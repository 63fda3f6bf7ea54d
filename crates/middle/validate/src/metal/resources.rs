//! The resources that an entry point takes.

use base::{Result, bail};
use bind::metal::Part;
use ir::{Access, Dim, Module, ObjectKind, ResourceId, Stage};

use super::{Feature, Versions};

/// On every GPU of Apple's own, outside argument buffers.
const READ_WRITE_TEXTURES: u32 = 8;

/// `is_read_write` tells the resources that have slots of their own, and are both read and written.
pub fn resources(
    module: &Module,
    parts: &[(Part, ResourceId)],
    is_read_write: &dyn Fn(ResourceId) -> bool,
    versions: &mut Versions,
) -> Result<()> {
    let mut read_write = 0u32;
    for &(part, id) in parts {
        let (resource, object, count) = (&module.resources[id], module.object_of(id), module.array_length(id));
        let has_texels = matches!(object.kind, ObjectKind::Texture(_) | ObjectKind::TypedBuffer);
        let features = [
            (count == Some(0), Feature::ArgumentBuffers),
            (resource.is_coherent && object.is_writable() && part != Part::Counter, Feature::Coherence),
            (has_texels && object.element.component().bits() == 64, Feature::TexelAtomics),
            (object.kind == ObjectKind::TypedBuffer, Feature::TypedBuffers),
            (object.kind == ObjectKind::Texture(Dim::D2MsArray), Feature::MultisampledArrays),
            (object.kind == ObjectKind::AccelerationStructure, Feature::RayQueries),
            (object.kind == ObjectKind::SubpassInput, Feature::Subpasses),
        ];
        features.into_iter().filter(|it| it.0).try_for_each(|it| versions.require(it.1, resource.span))?;

        if has_texels && is_read_write(id) {
            read_write = read_write.saturating_add(count.unwrap_or(1));
        }
        let is_ordered = object.access == Access::RasterizerOrdered && module.entries[0].stage == Stage::Pixel;
        if read_write > READ_WRITE_TEXTURES {
            let what = "slots for more than 8 textures that are both read and written";
            bail!(Metal, resource.span, "Metal has no {what}; try -msl-argument-buffers");
        } else if is_ordered && count == Some(0) && part != Part::Counter {
            let what = "an unbounded array of rasterizer-ordered views";
            bail!(NotImplemented, resource.span, "{what} is not implemented for Metal");
        }
    }
    Ok(())
}
