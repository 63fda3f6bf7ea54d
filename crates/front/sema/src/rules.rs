//! The rules that hold for some targets only. The caller says which; nothing here knows a target.

use crate::AttributeKind;

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Rules: u16 {
        /// A feature needs the shader model that brought it.
        const SHADER_MODELS = 1;
        /// Direct3D's limits and refusals are errors. Without this, most are portability warnings.
        const DIRECT3D_LIMITS = 1 << 1;
        /// Stage variables lie in registers, and each row has a semantic index.
        const DIRECT3D_SIGNATURES = 1 << 2;
        /// A library may call what another one defines.
        const LINKED_LIBRARIES = 1 << 3;
        /// The namespace `vk` exists, and its attributes count.
        const VULKAN_ATTRIBUTES = 1 << 4;
        /// Buffer pointers and types spelled in SPIR-V.
        const VULKAN_TYPES = 1 << 5;
        /// Vulkan's rules for stage variables, group sizes and image formats.
        const VULKAN_INTERFACE = 1 << 6;
        /// Direct3D 9's sampler is one object, not a texture and a state.
        const COMBINED_SAMPLERS = 1 << 7;
        /// A matrix keeps its orientation as a template's argument, and so as a buffer's element.
        const ORIENTED_ELEMENTS = 1 << 8;
        const CLIP_PLANES = 1 << 9;
        /// A uniform's initialiser is kept for reflection.
        const DEFAULT_VALUES = 1 << 15;
        /// The IR keeps the names of parameters and variables.
        const SOURCE_NAMES = 1 << 10;
        /// Without 16-bit types, `half` may have less precision than `float`.
        const MEDIUM_HALF = 1 << 11;
        /// The domain shader states the partitioning and topology.
        const TESSELLATOR_IN_DOMAIN = 1 << 12;
        /// Each element of an array and each row of a matrix is a stage variable of its own.
        const SPLIT_VARYINGS = 1 << 13;
        /// In a struct, a matrix starts a constant register if it would under the default orientation.
        const DEFAULT_ORIENTATION_ALIGNS = 1 << 14;
    }
}

/// What messages say of the output.
#[derive(Clone, Copy, Debug)]
pub struct Destination {
    pub name: &'static str,
    /// Whether an attribute has no effect there.
    pub drops: fn(AttributeKind) -> bool,
}

impl PartialEq for Destination {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Eq for Destination {}
