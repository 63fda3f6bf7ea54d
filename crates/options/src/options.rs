//! What to compile, and how.

use syntax::Dialect;

use crate::warnings::Warnings;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Target {
    /// A signed DXIL container, for Direct3D 12.
    #[default]
    Dxil,
    /// A SPIR-V module, for Vulkan.
    SpirV,
    /// Metal Shading Language source.
    Metal,
    /// GLSL source, for OpenGL, OpenGL ES and WebGL.
    Glsl,
    /// WGSL source, for WebGPU.
    Wgsl,
    /// A signed DXBC container of shader model 4 or 5, for Direct3D 11.
    Dxbc,
}

impl From<Target> for ir::Target {
    fn from(target: Target) -> ir::Target {
        match target {
            Target::Dxil => ir::Target::Dxil,
            Target::SpirV => ir::Target::Spirv,
            Target::Metal => ir::Target::Metal,
            Target::Glsl => ir::Target::Glsl,
            Target::Wgsl => ir::Target::Wgsl,
            Target::Dxbc => ir::Target::Dxbc,
        }
    }
}

/// The options of one compile. Set them with the `with_` methods, or with DXC's flags through [`Options::with_flags`].
/// The fields from `runs_tests` on are the compiler's own, and any release may change them.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    pub target: Target,
    /// The stage and shader model, such as `ps_6_0`.
    pub profile: String,
    /// The entry point. `None` means `main`.
    pub entry: Option<String>,
    /// Macros, each a name and its replacement text.
    pub defines: Vec<(String, String)>,
    pub include_folders: Vec<String>,
    /// Also give the code as text, in the output's `text`.
    pub listing: bool,
    /// Also describe the shader's interface, in the output's `reflection`.
    pub reflection: bool,
    pub runs_tests: bool,
    /// `Some` for a stage of a pipeline.
    pub link: Option<link::Link>,
    /// `Some` if `printf` and `assert` write to a buffer. It may hold that one's register and space.
    pub printf: Option<Option<(u32, u32)>>,

    pub goal: Goal,
    pub undefines: Vec<String>,
    pub forced_includes: Vec<String>,
    pub legacy_pasting: bool,
    /// Source text that stands before the input.
    pub preamble: String,
    pub combines_samplers: bool,
    /// `Some` when the module must have the interface that glslang would give it.
    pub glslang: Option<bind::glslang::Mapping>,
    pub dialect: Dialect,
    pub native_16_bit: bool,
    pub row_major: bool,
    pub raw_row_major: bool,
    pub unoptimised: bool,
    pub debug_info: bool,
    /// Starts of paths, and what stands for them in debug information.
    pub path_map: Vec<(String, String)>,
    pub strict_ieee: bool,
    /// Semantics.
    pub precise_outputs: Vec<String>,
    pub finite_math: bool,
    pub denormals: Option<ir::Denormals>,
    pub strict_availability: bool,
    pub warnings: Warnings,
    pub auto_binding_space: Option<u32>,
    pub pack_optimised: bool,
    pub direct3d: Direct3D,
    pub metal: msl::Options,
    pub glsl: glsl::Options,
    pub wgsl: wgsl::Options,
    /// For GLSL and WGSL.
    pub skips_bounds_checks: bool,
    pub spirv: spirv_writer::Options,
}

/// Where a compile stops.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Goal {
    #[default]
    Code,
    Dependencies,
    Preprocessed,
    /// The IR as text, before and after optimisation.
    Ir,
    /// The IR as lowered, for the interpreter.
    Module,
    /// As far as the language server asks.
    Survey,
    /// The input is a DXIL container.
    Container,
}

/// The flags that only DXIL heeds.
#[derive(Clone, Debug, Default)]
pub struct Direct3D {
    pub edit: dxil::container::Edit,
    /// `-link`: the input lists libraries, with `;` between them.
    pub links_libraries: bool,
    /// `-linkable`
    pub is_linkable: bool,
    /// `-recompile`: the input is a container or a PDB, whose debug information has the source.
    pub recompiles: bool,
    /// The container whose `VERS` part to copy.
    pub version_file: Option<String>,
    pub binding_table_file: Option<String>,
    pub binding_table_macro: Option<String>,
    pub pdb_in_private: bool,
    pub validator_version: Option<(u32, u32)>,
    /// `-Vd`
    pub skip_validation: bool,
    pub root_signature_macro: Option<String>,
    pub root_signature_version: dxil::rootsig::Version,
    pub strip_root_signature: bool,
    pub strip_reflection: bool,
    /// `-Qkeep_reflect_in_dxil`, under which reflection works even on a stripped container.
    pub keep_reflection: bool,
    pub strip_private: bool,
    pub private_file: Option<String>,
    /// `-Zs`
    pub pdb_only: bool,
    /// `-Qembed_debug` or `-Qstrip_debug`
    pub embed_debug: Option<bool>,
    /// A file, or a folder if it ends with a separator.
    pub pdb_path: Option<String>,
    pub hash_source: bool,
    /// The command line without its input, for debug information.
    pub arguments: Vec<String>,
    pub all_resources_bound: bool,
    pub resources_may_alias: bool,
    pub legacy_reservation: bool,
    /// `Some(true)` for `-Gfa`, `Some(false)` for `-Gfp`.
    pub avoid_branches: Option<bool>,
    pub exports: Vec<String>,
    pub export_shaders_only: bool,
    pub external_linkage: Option<bool>,
    pub payload_qualifiers: Option<bool>,
}

impl Options {
    /// The same options for a compile that stops elsewhere.
    pub fn with_goal(&self, goal: Goal) -> Options {
        Options { goal, ..self.clone() }
    }

    pub fn wants_pdb(&self) -> bool {
        self.debug_info || self.direct3d.pdb_only
    }

    /// The version, if the profile asks for a root signature alone.
    pub fn root_signature_profile(&self) -> Option<dxil::rootsig::Version> {
        crate::flags::choice(&self.profile, crate::flags::ROOT_SIGNATURES).ok()
    }

    /// Whether the output names the source's files or lines.
    pub fn records_sources(&self) -> bool {
        let has_debug_info = self.wants_pdb() || self.spirv.debug != Default::default();
        has_debug_info && self.target != Target::Dxbc || self.printf.is_some()
    }

    /// Whether the output keeps the source's functions and variables for a debugger that has no debug information.
    pub fn mirrors_source(&self) -> bool {
        self.target == Target::SpirV && self.unoptimised && !self.spirv.debug.variables
    }

    /// A path, or a flag that holds one, as debug information has it.
    pub fn remap(&self, text: &str) -> String {
        let mapped = self.path_map.iter().rev().find_map(|(old, new)| {
            let (flag, rest) = text.split_once(old.as_str()).filter(|it| it.0.is_empty() || it.0.starts_with('-'))?;
            Some([flag, new, rest].concat())
        });
        mapped.unwrap_or_else(|| text.into())
    }

    /// hlslparser's `half` has 16 bits in Metal. In GLSL it is only a precision.
    #[doc(hidden)]
    pub fn has_16_bit_types(&self) -> bool {
        self.native_16_bit && !(self.dialect.hlslparser && self.target == Target::Glsl)
    }

    pub fn entry_name(&self) -> &str {
        self.entry.as_deref().unwrap_or("main")
    }
}
