//! What the `-fspv-*` and `-fvk-*` flags choose.

use legalise::Lacks;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Environment {
    #[default]
    Vulkan1_0,
    Vulkan1_1,
    Vulkan1_1Spirv1_4,
    Universal1_5,
    Vulkan1_2,
    Vulkan1_3,
}

impl Environment {
    pub const NAMED: &[(&str, Environment)] = &[
        ("vulkan1.0", Self::Vulkan1_0),
        ("vulkan1.1", Self::Vulkan1_1),
        ("vulkan1.1spirv1.4", Self::Vulkan1_1Spirv1_4),
        ("vulkan1.2", Self::Vulkan1_2),
        ("vulkan1.3", Self::Vulkan1_3),
        ("universal1.5", Self::Universal1_5),
    ];

    /// The `x` of SPIR-V 1.x.
    pub fn minor_version(self) -> u32 {
        match self {
            Self::Vulkan1_0 => 0,
            Self::Vulkan1_1 => 3,
            Self::Vulkan1_1Spirv1_4 => 4,
            Self::Universal1_5 | Self::Vulkan1_2 => 5,
            Self::Vulkan1_3 => 6,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct DebugInfo {
    pub file: bool,
    pub source: bool,
    pub lines: bool,
    pub tool: bool,
    /// Scopes, inlined calls and variables too.
    pub variables: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Options {
    pub environment: Environment,
    /// The extensions allowed. Empty allows any.
    pub extensions: Vec<String>,
    pub entry_name: Option<String>,
    pub debug: DebugInfo,
    /// The command line, which a debugger uses to compile an edited shader.
    pub arguments: String,
    pub layout: layout::Family,
    /// Whether offsets that need `scalarBlockLayout` are allowed where the family promises to do without.
    pub any_layout: bool,
    pub bindings: bind::VulkanOptions,
    pub alphabetical_locations: bool,
    pub strict_ieee: bool,
    /// No operand is a NaN or an infinity.
    pub finite_math: bool,
    pub denormals: ir::Denormals,
    pub reflect: bool,
    pub preserve_bindings: bool,
    pub preserve_interface: bool,
    pub unknown_image_format: bool,
    pub pack_locations: bool,
    /// Counters are unsigned, and a member may use the padding of the one before it.
    pub is_glslang: bool,
    pub maximal_reconvergence: bool,
    pub memory_model: bool,
    pub invert_y: bool,
    pub direct3d_position_w: bool,
    pub subtract_base_instance: bool,
    pub subtract_base_vertex: bool,
}

impl Options {
    pub fn lacks(&self) -> Lacks {
        let mut lacks = Lacks::empty();
        lacks.set(Lacks::RESOURCE_ARRAYS, self.bindings.flatten_arrays);
        lacks.set(Lacks::GROUP_DISPATCH, self.uses_nvidia_meshes());
        lacks.set(Lacks::DEBUG_VALUES, !self.debug.variables);
        lacks
    }

    /// Only a module that will be linked can have exports, and Vulkan takes none of those.
    pub(crate) fn keeps_exports(&self, module: &ir::Module) -> bool {
        module.entries.is_empty() || self.environment == Environment::Universal1_5
    }

    pub(crate) fn allows(&self, extension: &str) -> bool {
        self.extensions.is_empty()
            || self.asks_for(extension)
            || extension.starts_with("SPV_KHR_") && self.asks_for("KHR")
    }

    /// Whether a flag names it, for extensions that change the code and so are not taken unasked.
    pub(crate) fn asks_for(&self, extension: &str) -> bool {
        self.extensions.iter().any(|name| name == extension)
    }

    /// As in DXC, NVIDIA's extension serves where Khronos's cannot or is not allowed.
    pub(crate) fn uses_nvidia_meshes(&self) -> bool {
        const KHRONOS: &str = "SPV_EXT_mesh_shader";
        !self.asks_for(KHRONOS) && (self.environment.minor_version() < 4 || !self.allows(KHRONOS))
    }
}
