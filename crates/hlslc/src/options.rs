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
}

/// A version of HLSL.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Language {
    Hlsl2016,
    Hlsl2017,
    Hlsl2018,
    Hlsl2021,
    Hlsl202x,
}

/// The oldest Vulkan that SPIR-V must run on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Vulkan {
    V1_0,
    V1_1,
    V1_2,
    V1_3,
}

impl From<Target> for ir::Target {
    fn from(target: Target) -> ir::Target {
        match target {
            Target::Dxil => ir::Target::Dxil,
            Target::SpirV => ir::Target::Spirv,
            Target::Metal => ir::Target::Metal,
        }
    }
}

/// The options of one compile. Those without a field or a method here are set by DXC's flags, through
/// [`Options::with_flags`].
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
    /// Also give the code as text, in [`Output::text`](crate::Output::text).
    pub listing: bool,
    /// Also describe the shader's interface, in [`Output::reflection`](crate::Output::reflection).
    pub reflection: bool,
    pub(crate) runs_tests: bool,

    pub(crate) goal: Goal,
    pub(crate) undefines: Vec<String>,
    pub(crate) forced_includes: Vec<String>,
    pub(crate) legacy_pasting: bool,
    /// Source text that stands before the input.
    pub(crate) preamble: String,
    pub(crate) combines_samplers: bool,
    /// `Some` when the module must have the interface that glslang would give it.
    pub(crate) glslang: Option<crate::glslang::Mapping>,
    pub(crate) dialect: Dialect,
    pub(crate) native_16_bit: bool,
    pub(crate) row_major: bool,
    pub(crate) raw_row_major: bool,
    pub(crate) unoptimised: bool,
    pub(crate) debug_info: bool,
    /// Starts of paths, and what stands for them in debug information.
    pub(crate) path_map: Vec<(String, String)>,
    pub(crate) strict_ieee: bool,
    pub(crate) finite_math: bool,
    pub(crate) strict_availability: bool,
    pub(crate) warnings: Warnings,
    pub(crate) auto_binding_space: Option<u32>,
    pub(crate) pack_optimised: bool,
    pub(crate) direct3d: Direct3D,
    pub(crate) metal: msl::Options,
    pub(crate) spirv: spirv_writer::Options,
}

/// Where a compile stops.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Goal {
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
pub(crate) struct Direct3D {
    pub edit: crate::direct3d::Edit,
    pub validator_version: Option<(u32, u32)>,
    /// `-Vd`
    pub skip_validation: bool,
    pub root_signature_macro: Option<String>,
    pub root_signature_version: Option<String>,
    pub strip_root_signature: bool,
    pub strip_reflection: bool,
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
    pub denormals: Option<String>,
    /// `Some(true)` for `-Gfa`, `Some(false)` for `-Gfp`.
    pub avoid_branches: Option<bool>,
    pub exports: Vec<String>,
    pub export_shaders_only: bool,
    pub external_linkage: Option<bool>,
    pub payload_qualifiers: Option<bool>,
}

impl Options {
    pub fn new(target: Target, profile: &str) -> Options {
        Options { target, profile: profile.to_owned(), ..Options::default() }
    }

    /// `-E`
    pub fn with_entry(self, name: &str) -> Options {
        Options { entry: Some(name.to_owned()), ..self }
    }

    /// `-D`
    pub fn with_define(mut self, name: &str, text: &str) -> Options {
        self.defines.push((name.to_owned(), text.to_owned()));
        self
    }

    /// `-I`
    pub fn with_include_folder(mut self, folder: &str) -> Options {
        self.include_folders.push(folder.to_owned());
        self
    }

    /// `-HV`. The default is HLSL 2021.
    pub fn with_language(mut self, language: Language) -> Options {
        use syntax::Version::*;
        self.dialect.version = [V2016, V2017, V2018, V2021, V202x][language as usize];
        self
    }

    /// `-fspv-target-env`. The default is Vulkan 1.0.
    pub fn with_vulkan(mut self, version: Vulkan) -> Options {
        use spirv_writer::Environment::*;
        self.spirv.environment = [Vulkan1_0, Vulkan1_1, Vulkan1_2, Vulkan1_3][version as usize];
        self
    }

    /// `-O3`, the default, or `-Od`.
    pub fn with_optimisation(self, on: bool) -> Options {
        Options { unoptimised: !on, ..self }
    }

    /// `-Zi`
    pub fn with_debug_info(self, on: bool) -> Options {
        Options { debug_info: on, ..self }
    }

    /// `-enable-16bit-types`
    pub fn with_16_bit_types(self, on: bool) -> Options {
        Options { native_16_bit: on, ..self }
    }

    /// `-Zpr`
    pub fn with_row_major(self, on: bool) -> Options {
        Options { row_major: on, ..self }
    }

    /// `--reflect`
    pub fn with_reflection(self, on: bool) -> Options {
        Options { reflection: on, ..self }
    }

    /// Applies any of DXC's flags. Those that name output files are ignored.
    pub fn with_flags<S: AsRef<str>>(
        self,
        flags: impl IntoIterator<Item = S>,
    ) -> Result<Options, Box<crate::Diagnostic>> {
        let listing = self.listing;
        let line = crate::CommandLine { options: self, code_file: Some(String::new()), ..Default::default() }
            .extended(flags)?;
        Ok(Options { listing, ..line.options })
    }

    /// Whether the output names the source's files or lines.
    pub(crate) fn records_sources(&self) -> bool {
        self.wants_pdb() || self.spirv.debug != Default::default()
    }

    /// A path, or a flag that holds one, as debug information has it.
    pub(crate) fn remap(&self, text: &str) -> String {
        let mapped = self.path_map.iter().rev().find_map(|(old, new)| {
            let (flag, rest) = text.split_once(old.as_str()).filter(|it| it.0.is_empty() || it.0.starts_with('-'))?;
            Some([flag, new, rest].concat())
        });
        mapped.unwrap_or_else(|| text.into())
    }

    pub(crate) fn entry_name(&self) -> &str {
        self.entry.as_deref().unwrap_or("main")
    }
}
