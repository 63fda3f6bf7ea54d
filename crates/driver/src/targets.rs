//! What the front end must know of each target.

use ir::Target;
use sema::AttributeKind::{self, *};
use sema::{Destination, Rules};

pub fn rules(target: Target) -> Rules {
    let direct3d = Rules::SHADER_MODELS | Rules::DIRECT3D_LIMITS | Rules::DIRECT3D_SIGNATURES | Rules::CLIP_PLANES;
    let vulkan = Rules::VULKAN_ATTRIBUTES | Rules::VULKAN_TYPES | Rules::VULKAN_INTERFACE;
    let text = Rules::VULKAN_ATTRIBUTES | Rules::SOURCE_NAMES | Rules::DEFAULT_ORIENTATION_ALIGNS;
    match target {
        Target::Dxil => direct3d | Rules::LINKED_LIBRARIES | Rules::DEFAULT_ORIENTATION_ALIGNS,
        Target::Dxbc => direct3d | Rules::DEFAULT_VALUES,
        Target::Spirv => vulkan | Rules::COMBINED_SAMPLERS | Rules::ORIENTED_ELEMENTS,
        Target::Metal | Target::Wgsl => text,
        Target::Glsl => text | Rules::COMBINED_SAMPLERS | Rules::TESSELLATOR_IN_DOMAIN,
    }
}

pub fn destination(target: Target) -> Destination {
    let drops: fn(AttributeKind) -> bool = match target {
        Target::Dxil | Target::Dxbc => |kind| kind == Experimental,
        Target::Spirv => |kind| kind == MaxTessFactor || DIRECT3D_ONLY.contains(&kind),
        Target::Metal | Target::Glsl | Target::Wgsl => is_dropped_from_text,
    };
    Destination { name: target.name(), drops }
}

const DIRECT3D_ONLY: &[AttributeKind] = &[WaveSize, ClipPlanes, RootSignature, AllowUavCondition, Experimental];

/// The `vk::` attributes that mean the same in a shading language, or that only place what it places by its own rules.
const KEPT_IN_TEXT: &[AttributeKind] = &[
    Binding,
    CounterBinding,
    GlobalsBinding,
    CombinedImageSampler,
    ImageFormat,
    Offset,
    Location,
    Index,
    Builtin,
    PushConstant,
    ConstantId,
    InputAttachmentIndex,
];

fn is_dropped_from_text(kind: AttributeKind) -> bool {
    match kind.name().starts_with("vk::") {
        true => !KEPT_IN_TEXT.contains(&kind),
        false => DIRECT3D_ONLY.contains(&kind),
    }
}
