//! The macros that are defined before the first line: DXC's, then the command line's.

use std::fmt::{Display, Write};

use ir::{Model, Profile, Stage};
use syntax::Dialect;

use crate::{Options, Target};

/// The release of DXC whose language this is, for shaders that ask.
const DXC_VERSION: [(&str, u32); 4] = [("MAJOR", 1), ("MINOR", 9), ("RELEASE", 2602), ("COMMITS", 0)];

/// What DXC inherits from Clang, and headers shared with C++ look for.
const CLANG_MACROS: [(&str, &str); 9] = [
    ("__clang__", "1"),
    ("__clang_major__", "3"),
    ("__clang_minor__", "7"),
    ("__llvm__", "1"),
    ("__GNUC__", "4"),
    ("__GNUC_MINOR__", "2"),
    ("__FLT_MAX__", "3.40282347e+38F"),
    ("__FLT_MIN__", "1.17549435e-38F"),
    ("__FLT_EPSILON__", "1.19209290e-7F"),
];

#[derive(Default)]
struct Directives(String);

impl Directives {
    fn define(&mut self, prefix: &str, name: &str, text: impl Display) {
        self.0.extend(["#define ", prefix, name, " "]);
        _ = write!(self.0, "{text}");
        // The comment keeps a final backslash from joining the next line.
        self.0 += " /**/\n";
    }
}

/// All that decides the macros that are the same for every stage, entry point and permutation.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct BuiltIn {
    /// Under glslang's or FXC's name, a shader must take the branches that it took there.
    is_dxc: bool,
    dialect: Dialect,
    native_16_bit: bool,
    model: Option<Model>,
    spirv_minor: Option<u32>,
}

impl BuiltIn {
    pub fn new(options: &Options, profile: Option<Profile>) -> BuiltIn {
        BuiltIn {
            is_dxc: options.glslang.is_none() && !options.dialect.fxc,
            dialect: options.dialect,
            native_16_bit: options.has_16_bit_types(),
            model: profile.map(|it| crate::profile::written(options, it).model),
            spirv_minor: (options.target == Target::SpirV).then(|| options.spirv.environment.minor_version()),
        }
    }

    pub fn directives(self) -> String {
        let mut all = Directives(String::with_capacity(2048));
        all.define("__hlslc__", "", 1);
        if self.is_dxc {
            all.define("__hlsl_dx_compiler", "", 1);
            all.define("__HLSL_VERSION", "", self.dialect.version as u32);
            DXC_VERSION.iter().for_each(|(part, value)| all.define("__DXC_VERSION_", part, value));
            CLANG_MACROS.iter().for_each(|(name, text)| all.define(name, "", text));
        }
        for &stage in Stage::ALL.iter().filter(|stage| !stage.prefix().is_empty()) {
            all.define("__SHADER_STAGE_", &stage.name().to_ascii_uppercase(), stage as u32);
        }
        if self.native_16_bit {
            all.define("__HLSL_ENABLE_16_BIT", "", 1);
        }
        if let Some(Model(major, minor)) = self.model {
            all.define("__SHADER_TARGET_", "MAJOR", major);
            all.define("__SHADER_TARGET_", "MINOR", minor);
        }
        if let Some(minor) = self.spirv_minor.filter(|_| self.is_dxc) {
            all.define("__spirv__", "", 1);
            all.define("__SPIRV_MAJOR_VERSION__", "", 1);
            all.define("__SPIRV_MINOR_VERSION__", "", minor);
        }
        if self.dialect.glslang {
            all.define("WaveActiveAllEqualBool", "", "WaveActiveAllEqual");
        }
        all.0
    }
}

/// What the command line puts between the built-in macros and the input.
pub(crate) fn from_command_line(options: &Options, profile: Option<Profile>) -> String {
    let mut all = Directives::default();
    profile.inspect(|it| all.define("__SHADER_TARGET_STAGE", "", it.stage as u32));
    options.defines.iter().for_each(|(name, text)| all.define(name, "", text.lines().next().unwrap_or("")));
    all.0.extend(options.undefines.iter().flat_map(|name| ["#undef ", name, "\n"]));
    all.0.extend(options.forced_includes.iter().flat_map(|path| ["#include \"", path, "\"\n"]));
    all.0 + &options.preamble
}
