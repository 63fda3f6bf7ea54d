//! Versions of the language, and the first that has each feature.

use base::{Result, Span, bail};
use ir::SystemValue;

/// Major, minor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Version(pub u32, pub u32);

impl Version {
    pub const NAMED: &[(&str, Version)] = &[
        ("2.0", Version(2, 0)),
        ("2.1", Version(2, 1)),
        ("2.2", Version(2, 2)),
        ("2.3", Version(2, 3)),
        ("2.4", Version(2, 4)),
        ("3.0", Version(3, 0)),
        ("3.1", Version(3, 1)),
        ("3.2", Version(3, 2)),
    ];
}

impl Default for Version {
    fn default() -> Self {
        Version(3, 2)
    }
}

impl std::fmt::Display for Version {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{}.{}", self.0, self.1)
    }
}

macro_rules! features {
    ($($feature:ident $what:literal $macos:literal $ios:literal,)*) => {
        #[derive(Clone, Copy)]
        pub enum Feature {
            $($feature,)*
        }

        /// What does not work in every version, and the first that has it on macOS and on iOS.
        pub const FEATURES: &[(&str, [Version; 2])] =
            &[$(($what, [Version($macos / 10, $macos % 10), Version($ios / 10, $ios % 10)]),)*];
    };
}

features! {
    Layers "a render target or viewport index" 20 21,
    Shuffles "reading another lane of a wave" 20 22,
    MultisampledArrays "an array of multisampled images" 21 23,
    GroupSizes "stating the size of a thread group, which is left out before" 21 21,
    Invariance "an invariant position, which is left out before" 21 21,
    TypedBuffers "a typed buffer" 21 21,
    Stencil "SV_StencilRef" 21 21,
    Reductions "a wave vote, reduction or prefix" 21 23,
    PixelWaves "a wave or quad operation in a pixel shader" 22 23,
    LevelClamps "a clamp on the mip level" 22 22,
    LevelQueries "CalculateLevelOfDetail" 22 23,
    PrimitiveInputs "SV_PrimitiveID or SV_Barycentrics in a pixel shader" 22 23,
    ComparedLevels "a comparison at any mip level but the first" 23 20,
    Subpasses "a subpass input" 23 20,
    Views "SV_ViewID" 23 22,
    Residency "the status of a texture read" 23 22,
    WideIntegers "a 64-bit integer" 23 23,
    Interpolants "evaluating an attribute" 23 23,
    Helpers "IsHelperLane" 23 23,
    RayQueries "a ray query" 24 24,
    WideAtomics "a 64-bit atomic minimum or maximum" 24 24,
    SharedMatrices "a matrix in group-shared memory" 30 30,
    Meshes "a mesh or amplification shader" 30 30,
    ArgumentBuffers "an argument buffer, an unbounded array or a descriptor heap" 30 30,
    TexelAtomics "an atomic operation on a texture or typed buffer" 31 31,
    Fences "a memory barrier without a group sync" 32 32,
    Coherence "globallycoherent" 32 32,
}

impl Feature {
    pub fn of_system_value(value: SystemValue) -> Option<Feature> {
        Some(match value {
            SystemValue::RenderTargetArrayIndex | SystemValue::ViewportArrayIndex => Feature::Layers,
            SystemValue::PrimitiveId | SystemValue::Barycentrics => Feature::PrimitiveInputs,
            SystemValue::StencilRef => Feature::Stencil,
            SystemValue::ViewId => Feature::Views,
            _ => return None,
        })
    }
}

/// The versions that one shader may be written in.
pub struct Versions {
    /// The first that has all that is used.
    pub oldest: Version,
    newest: Version,
    is_ios: bool,
}

impl Versions {
    pub fn up_to(newest: Version, is_ios: bool) -> Versions {
        Versions { oldest: Version::NAMED[0].1, newest, is_ios }
    }

    pub fn allow(&self, feature: Feature) -> bool {
        FEATURES[feature as usize].1[usize::from(self.is_ios)] <= self.newest
    }

    /// Whether to use something that the code can do without.
    pub fn prefer(&mut self, feature: Feature) -> bool {
        self.allow(feature) && self.require(feature, Span::NONE).is_ok()
    }

    /// Only the first use of each version that is too new is an error.
    pub fn require(&mut self, feature: Feature, span: Span) -> Result<()> {
        let (what, versions) = FEATURES[feature as usize];
        let version = versions[usize::from(self.is_ios)];
        if version > self.oldest {
            self.oldest = version;
            if version > self.newest {
                bail!(Metal, span, "{what} needs -msl-version {version} or later");
            }
        }
        Ok(())
    }
}
