//! Setting options without flags.

use std::path::Path;

use bind::{RegisterBinding, Shift, Slot};
use layout::Family;

use crate::{Options, Target};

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

/// How SPIR-V lays out buffers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Layout {
    /// DXC's default: std140 and std430, with vectors aligned to their scalars.
    Relaxed,
    Direct3D,
    OpenGl,
    Scalar,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RegisterClass {
    /// `b`
    ConstantBuffer,
    /// `t`
    ReadOnly,
    /// `s`
    Sampler,
    /// `u`
    Writable,
}

impl RegisterClass {
    fn letter(self) -> char {
        ['b', 't', 's', 'u'][self as usize]
    }
}

/// As in `register(t3, space1)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Register {
    pub class: RegisterClass,
    pub index: u32,
    pub space: u32,
}

/// The `-msl-` flags. Start from `Metal::default()`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Metal {
    /// The newest allowed, as major and minor.
    pub version: (u32, u32),
    pub ios: bool,
    pub argument_buffers: bool,
    pub bounds_checks: bool,
}

impl Default for Metal {
    fn default() -> Metal {
        let msl::Version(major, minor) = msl::Version::default();
        Metal { version: (major, minor), ios: false, argument_buffers: false, bounds_checks: true }
    }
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
    pub fn with_include_folder(mut self, folder: impl AsRef<Path>) -> Options {
        self.include_folders.push(folder.as_ref().to_string_lossy().into_owned());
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

    /// `-printf`, or with the index and the space of a `u` register, `-printf-register`.
    pub fn with_printf(self, register: Option<(u32, u32)>) -> Options {
        Options { printf: Some(register), ..self }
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

    /// `-fvk-use-dx-layout` and its kin, for SPIR-V. The other targets keep Direct3D's bytes.
    pub fn with_layout(mut self, layout: Layout) -> Options {
        self.spirv.layout = match layout {
            Layout::Relaxed => Family::default(),
            Layout::Direct3D => Family::DirectX,
            Layout::OpenGl => Family::OpenGl,
            Layout::Scalar => Family::Scalar,
        };
        self
    }

    /// `-fvk-t-shift`, `-msl-t-shift` and their kin: adds to the numbers of a class's registers in a space, or in all.
    pub fn with_binding_shift(mut self, class: RegisterClass, space: Option<u32>, by: u32) -> Options {
        let shift = Shift { class: class.letter(), space, by };
        self.spirv.bindings.shifts.push(shift);
        self.metal.slots.shifts.push(shift);
        self.wgsl.shifts.push(shift);
        self
    }

    /// `-fvk-bind-register` and `-msl-bind-register`. Metal has no sets.
    pub fn with_binding(mut self, register: Register, set: u32, binding: u32) -> Options {
        let Register { class, index, space } = register;
        let placed = RegisterBinding { class: class.letter(), index, space, slot: Slot { binding, set } };
        self.spirv.bindings.registers.push(placed);
        self.metal.slots.registers.push(RegisterBinding { slot: Slot { binding, set: 0 }, ..placed });
        self
    }

    /// `-fvk-bind-globals`
    pub fn with_globals_binding(mut self, set: u32, binding: u32) -> Options {
        self.spirv.bindings.globals = Some(Slot { binding, set });
        self
    }

    /// `-glsl-version`, such as `300, true` for GLSL ES 3.00. The default is GLSL 4.60.
    pub fn with_glsl_version(mut self, number: u32, is_es: bool) -> Options {
        self.glsl.version = glsl::Version { number, is_es };
        self
    }

    pub fn with_metal(mut self, metal: Metal) -> Options {
        self.metal.version = msl::Version(metal.version.0, metal.version.1);
        self.metal.is_ios = metal.ios;
        self.metal.slots.argument_buffers = metal.argument_buffers;
        self.metal.skips_bounds_checks = !metal.bounds_checks;
        self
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
}
