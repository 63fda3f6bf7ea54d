//! One compile, and what tells it from the others of its source.

use std::path::PathBuf;

use hlslc::{Options, Target};
use serde::{Deserialize, Serialize};

use crate::text;

/// Each with its name in a manifest, its name in prose, and the extension of its listing.
pub const TARGETS: [(Target, [&str; 3]); 6] = [
    (Target::Dxil, ["dxil", "DXIL", "ll"]),
    (Target::Dxbc, ["dxbc", "DXBC", "asm"]),
    (Target::SpirV, ["spirv", "SPIR-V", "spvasm"]),
    (Target::Metal, ["msl", "Metal", "metal"]),
    (Target::Glsl, ["glsl", "GLSL", "glsl"]),
    (Target::Wgsl, ["wgsl", "WGSL", "wgsl"]),
];
/// Without an entry point, a file is checked as a library, which allows every stage's features.
pub const LIBRARY: &str = "lib_6_8";

pub fn names_of(target: Target) -> [&'static str; 3] {
    TARGETS.iter().find(|it| it.0 == target).unwrap_or(&TARGETS[0]).1
}

pub fn target_named(name: &str) -> Option<Target> {
    TARGETS.iter().find(|it| it.1[0] == name).map(|it| it.0)
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default)]
pub struct Choice {
    pub target: String,
    /// Empty for a file that is checked as a library.
    pub entry: String,
    pub profile: String,
    /// The defines that not every compile of the source has.
    pub permutation: Vec<String>,
}

impl Choice {
    /// In the entry point, the permutation and the target.
    pub fn differences(&self, other: &Choice) -> [bool; 3] {
        [
            (&self.entry, &self.profile) != (&other.entry, &other.profile),
            self.permutation != other.permutation,
            self.target != other.target,
        ]
    }
}

#[derive(Clone)]
pub struct Unit {
    /// What its paths are relative to.
    pub folder: PathBuf,
    pub source: String,
    pub options: Options,
    pub choice: Choice,
    pub is_listed: bool,
}

impl Unit {
    pub fn path(&self, name: &str) -> PathBuf {
        text::identity(&self.folder.join(name).to_string_lossy())
    }

    pub fn source_path(&self) -> PathBuf {
        self.path(&self.source)
    }

    /// Whether it can be compiled to the end.
    pub fn has_entry(&self) -> bool {
        !self.choice.entry.is_empty()
    }

    pub fn with_target(&self, target: Target) -> Unit {
        let mut unit = self.clone();
        (unit.options.target, unit.choice.target) = (target, names_of(target)[0].into());
        unit
    }

    /// For a source that no manifest lists.
    pub fn with_entry(&self, entry: &str, profile: &str) -> Unit {
        let mut unit = self.clone();
        (unit.options.entry, unit.options.profile) = (Some(entry.into()), profile.into());
        (unit.choice.entry, unit.choice.profile) = (entry.into(), profile.into());
        unit
    }
}
