//! Reading `-T`, and checking it against the other options.

use base::{Result, Span, bail, error};
use ir::{Model, Profile, Stage};

use crate::{Options, Target};

const NEWEST_MINOR: u8 = 10;
/// What `lib_6_x` stands for: a library that will be linked offline.
const OFFLINE_MINOR: u8 = 15;

/// The model that the options name, if it is before 6.0.
pub fn older_model(options: &Options) -> Option<Model> {
    let mut numbers = options.profile.split('_').skip(1).map(|number| number.parse().ok());
    Some(Model(numbers.next()??, numbers.next()??)).filter(|&model| model < Model(6, 0))
}

/// The profile of the output. DXBC has a model before 6.0, and 5.0 stands for any later one.
pub fn written(options: &Options, checked: Profile) -> Profile {
    let is_dxbc = options.target == Target::Dxbc;
    Profile { model: if is_dxbc { older_model(options).unwrap_or(Model(5, 0)) } else { checked.model }, ..checked }
}

fn check_for_dxbc(name: &str, options: &Options) -> Result<()> {
    let (prefix, model) = (name.split('_').next().unwrap_or(""), older_model(options));
    if prefix == "fx" || name.contains("_level_") || model.is_some_and(|it| it < Model(4, 0) || prefix == "lib") {
        bail!(NotImplemented, Span::NONE, "'{name}' is not implemented; DXBC is written for shader models 4.0 to 5.1");
    } else if matches!(prefix, "lib" | "ms" | "as")
        || options.dialect.fxc && name.contains("_6_")
        || options.native_16_bit
    {
        let what = if options.native_16_bit { "-enable-16bit-types" } else { name };
        bail!(Availability, Span::NONE, "'{what}' needs shader model 6, which DXBC does not have");
    } else if matches!(prefix, "hs" | "ds") && model.is_some_and(|it| it < Model(5, 0)) {
        bail!(Profile, Span::NONE, "'{name}' is not a profile; the first is {prefix}_5_0");
    }
    Ok(())
}

/// Shader models before 6.0 are checked as 6.0, as DXC does.
pub fn parse(options: &Options) -> Result<Profile> {
    let name = options.profile.to_ascii_lowercase();
    if name.is_empty() {
        bail!(Profile, Span::NONE, "no profile; give one such as -T ps_6_0");
    }
    if options.target == Target::Dxbc {
        check_for_dxbc(&name, options)?;
    }
    let unknown =
        || error!(Profile, Span::NONE, "'{name}' is not a profile; one is a stage and a model, such as ps_6_0");
    let [prefix, major, minor, ..] = name.split('_').collect::<Vec<_>>()[..] else { return Err(unknown()) };
    let stage = *Stage::ALL.iter().find(|stage| !prefix.is_empty() && stage.prefix() == prefix).ok_or_else(unknown)?;
    let model = match (major, minor.parse()) {
        ("4" | "5", Ok(0 | 1)) => Model(6, 0),
        ("6", Ok(minor @ 0..=NEWEST_MINOR)) if name.matches('_').count() == 2 => Model(6, minor),
        ("6", _) if stage == Stage::Library && minor == "x" => Model(6, OFFLINE_MINOR),
        _ => return Err(unknown()),
    };
    let first = match stage {
        Stage::Library => Model(6, 1),
        Stage::Mesh | Stage::Amplification => Model(6, 5),
        _ => Model(6, 0),
    };
    if model < first {
        bail!(Profile, Span::NONE, "'{name}' is not a profile; the first is {}", Profile { stage, model: first });
    }
    let has_16_bit = options.dialect.version >= syntax::Version::V2018 || options.dialect.hlslparser;
    if options.has_16_bit_types() && (model < Model(6, 2) || !has_16_bit) {
        bail!(Profile, Span::NONE, "-enable-16bit-types needs shader model 6.2 and HLSL 2018 or later");
    }
    Ok(Profile { stage, model })
}
