//! Stages, shader models and targets.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Target {
    Spirv,
    Dxil,
    Metal,
    Glsl,
    Wgsl,
    Dxbc,
}

impl Target {
    /// As messages spell it.
    pub fn name(self) -> &'static str {
        match self {
            Target::Spirv => "SPIR-V",
            Target::Dxil => "DXIL",
            Target::Metal => "Metal",
            Target::Glsl => "GLSL",
            Target::Wgsl => "WGSL",
            Target::Dxbc => "DXBC",
        }
    }
}

/// What becomes of 32-bit floats that are too small to be normal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Denormals {
    #[default]
    Any,
    Preserve,
    Flush,
}

impl Denormals {
    pub const NAMED: &[(&str, Self)] = &[("any", Self::Any), ("preserve", Self::Preserve), ("ftz", Self::Flush)];

    pub fn name(self) -> &'static str {
        Self::NAMED[self as usize].0
    }
}

macro_rules! stages {
    ($($stage:ident $name:literal $prefix:literal,)*) => {
        /// The numbers are DXIL's.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Stage {
            $($stage,)*
        }

        impl Stage {
            pub const ALL: &[Stage] = &[$(Stage::$stage,)*];

            /// As `[shader("…")]` spells it.
            pub fn name(self) -> &'static str {
                (const { &[$($name,)*] })[self as usize]
            }

            /// The start of its profiles' names; empty for a stage that only libraries hold.
            pub fn prefix(self) -> &'static str {
                (const { &[$($prefix,)*] })[self as usize]
            }
        }
    };
}

stages! {
    Pixel "pixel" "ps", Vertex "vertex" "vs", Geometry "geometry" "gs", Hull "hull" "hs", Domain "domain" "ds",
    Compute "compute" "cs", Library "library" "lib",
    RayGeneration "raygeneration" "", Intersection "intersection" "", AnyHit "anyhit" "", ClosestHit "closesthit" "",
    Miss "miss" "", Callable "callable" "",
    Mesh "mesh" "ms", Amplification "amplification" "as", Node "node" "",
}

impl Stage {
    pub fn is_ray_tracing(self) -> bool {
        (Stage::RayGeneration..=Stage::Callable).contains(&self)
    }

    pub fn has_thread_groups(self) -> bool {
        matches!(self, Stage::Compute | Stage::Mesh | Stage::Amplification | Stage::Node)
    }
}

/// A shader model: major, minor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Model(pub u8, pub u8);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Profile {
    pub stage: Stage,
    pub model: Model,
}

impl std::fmt::Display for Profile {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{}_{}_{}", self.stage.prefix(), self.model.0, self.model.1)
    }
}
