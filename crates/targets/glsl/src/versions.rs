//! The versions of GLSL, and which of them has each feature.

use std::fmt;

use base::Code;
use legalise::Lacks;

use crate::Writer;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Version {
    pub number: u32,
    pub is_es: bool,
}

const fn gl(number: u32) -> Version {
    Version { number, is_es: false }
}

const fn es(number: u32) -> Version {
    Version { number, is_es: true }
}

impl Default for Version {
    fn default() -> Self {
        gl(460)
    }
}

impl fmt::Display for Version {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "GLSL {}{}.{:02}", if self.is_es { "ES " } else { "" }, self.number / 100, self.number % 100)
    }
}

impl Version {
    #[rustfmt::skip]
    pub const NAMED: &[(&str, Version)] = &[
        ("100es", es(100)), ("300es", es(300)), ("310es", es(310)), ("320es", es(320)), ("110", gl(110)), ("140", gl(140)),
        ("150", gl(150)), ("330", gl(330)), ("400", gl(400)), ("410", gl(410)), ("420", gl(420)), ("430", gl(430)),
        ("440", gl(440)), ("450", gl(450)), ("460", gl(460)),
    ];

    /// The first version of this one's family that has a feature, and an extension for earlier ones.
    fn support(self, feature: Feature) -> Support {
        feature.row().1[usize::from(self.is_es)]
    }

    pub(crate) fn has(self, feature: Feature) -> bool {
        self.number >= self.support(feature).since
    }

    fn can_have(self, feature: Feature) -> bool {
        self.has(feature) || self.support(feature).extension.is_some_and(|(since, _)| self.number >= since)
    }

    /// What the legaliser must do without.
    pub fn lacks(self) -> Lacks {
        use Feature::*;
        let core = [
            (Lacks::UNSIGNED, Integers),
            (Lacks::BIT_CASTS, BitCasts),
            (Lacks::BIT_SCANS, BitScans),
            (Lacks::UNIFORM_BLOCKS, UniformBlocks),
            (Lacks::DETERMINANT, Determinant),
            (Lacks::TEXTURES_1D, Lines),
            (Lacks::HELPER_QUERY, HelperQuery),
            (Lacks::GATHER_OFFSETS, GatherOffsets),
            (Lacks::INTEGER_MIX, IntegerMix),
        ];
        let extended =
            [(Lacks::DOUBLES, Doubles), (Lacks::GATHER, Gather)].into_iter().filter(|row| !self.can_have(row.1));
        core.into_iter().filter(|row| !self.has(row.1)).chain(extended).map(|row| row.0).collect()
    }
}

#[derive(Clone, Copy)]
struct Support {
    since: u32,
    extension: Option<(u32, &'static str)>,
}

const NEVER: u32 = u32::MAX;

macro_rules! features {
    ($($feature:ident $what:literal $([$since:tt $($from:literal $extension:literal)?])*;)*) => {
        #[derive(Clone, Copy, PartialEq, Eq)]
        pub enum Feature {
            $($feature,)*
        }

        impl Feature {
            const ALL: &[Feature] = &[$(Feature::$feature,)*];

            fn row(self) -> (&'static str, [Support; 2]) {
                match self {
                    $(Feature::$feature => ($what, [$(Support { since: $since, extension: None$(.or(Some(($from, $extension))))? }),*]),)*
                }
            }
        }
    };
}

// For desktop and then ES: the first version with it, and the first with an extension that gives it.
features! {
    Integers "an unsigned integer, or an operation on bits," [140] [300];
    ArrayValues "an array as a value" [140] [300];
    WideMatrices "a matrix that is not square" [140] [300];
    TexelAccess "reading a texture's texels or size" [140] [300];
    Layers "an array texture" [140] [300];
    Offsets "a texel offset" [140] [300];
    Flat "an input that is not interpolated" [140] [300];
    Centroid "centroid interpolation" [140] [300];
    VertexIds "SV_VertexID or SV_InstanceID" [140] [300];
    UniformBlocks "a uniform block" [140] [300];
    Derivatives "a derivative" [110] [300 100 "GL_OES_standard_derivatives"];
    FineDerivatives "a fine derivative" [450 400 "GL_ARB_derivative_control"] [NEVER];
    PixelLevels "sampling at a level in a pixel shader" [140 110 "GL_ARB_shader_texture_lod"] [300 100 "GL_EXT_shader_texture_lod"];
    Volumes "a 3D texture" [110] [300 100 "GL_OES_texture_3D"];
    Shadows "a comparison sampler" [110] [300 100 "GL_EXT_shadow_samplers"];
    ShadowLevels "comparing at a level or with a bias in this kind of texture" [NEVER 140 "GL_EXT_texture_shadow_lod"] [NEVER 300 "GL_EXT_texture_shadow_lod"];
    Lines "a 1D texture" [110] [NEVER];
    Depth "SV_Depth" [110] [300 100 "GL_EXT_frag_depth"];
    DepthBounds "conservative depth" [420] [NEVER];
    Targets "a second render target" [110] [300 100 "GL_EXT_draw_buffers"];
    DualSource "a second source of blending" [330] [NEVER 300 "GL_EXT_blend_func_extended"];
    Stencil "SV_StencilRef" [NEVER 140 "GL_ARB_shader_stencil_export"] [NEVER];
    Locations "a location" [330] [300];
    Bindings "a binding" [420] [310];
    Determinant "a determinant" [150] [300];
    BitCasts "reinterpreting a float's bits" [330 150 "GL_ARB_shader_bit_encoding"] [300];
    BitScans "counting bits" [400] [310];
    IntegerMix "mixing integers" [450] [310];
    HalfPacking "a half in a buffer, f16tof32 or f32tof16" [420 140 "GL_ARB_shading_language_packing"] [300];
    NestedArrays "an array of arrays" [430] [310];
    NoPerspective "noperspective" [140] [NEVER 300 "GL_NV_shader_noperspective_interpolation"];
    PerSample "interpolating at a sample" [400 150 "GL_ARB_gpu_shader5"] [320 300 "GL_OES_shader_multisample_interpolation"];
    SampleVariables "SV_SampleIndex, SV_Coverage or the number of samples" [400 140 "GL_ARB_sample_shading"] [320 300 "GL_OES_sample_variables"];
    CoverageInput "SV_Coverage as an input" [400 150 "GL_ARB_gpu_shader5"] [320 300 "GL_OES_sample_variables"];
    ClipDistances "SV_ClipDistance" [140] [NEVER 300 "GL_EXT_clip_cull_distance"];
    CullDistances "SV_CullDistance" [450 140 "GL_ARB_cull_distance"] [NEVER 300 "GL_EXT_clip_cull_distance"];
    Geometry "a geometry shader, or SV_PrimitiveID," [150] [320 310 "GL_EXT_geometry_shader"];
    Instances "an instanced geometry shader" [400 150 "GL_ARB_gpu_shader5"] [320 310 "GL_EXT_geometry_shader"];
    Streams "a second stream" [400] [NEVER];
    Viewports "SV_ViewportArrayIndex" [410 150 "GL_ARB_viewport_array"] [NEVER];
    EarlyLayers "a layer or viewport before the geometry shader" [NEVER 410 "GL_ARB_shader_viewport_layer_array"] [NEVER];
    PixelLayers "a layer or viewport as a pixel's input" [430 150 "GL_ARB_fragment_layer_viewport"] [320 310 "GL_EXT_geometry_shader"];
    Views "SV_ViewID" [NEVER 330 "GL_OVR_multiview2"] [NEVER 300 "GL_OVR_multiview2"];
    DrawParameters "a draw's first vertex, instance or index" [460 440 "GL_ARB_shader_draw_parameters"] [NEVER];
    Tessellation "tessellation" [400 150 "GL_ARB_tessellation_shader"] [320 310 "GL_EXT_tessellation_shader"];
    Blocks "a block of varyings" [150] [320 310 "GL_EXT_shader_io_blocks"];
    Compute "a compute shader" [430 420 "GL_ARB_compute_shader"] [310];
    StorageBlocks "a structured or raw buffer" [430 400 "GL_ARB_shader_storage_buffer_object"] [310];
    Images "a writable texture, or earlydepthstencil," [420 140 "GL_ARB_shader_image_load_store"] [310];
    ImageSizes "the size of a writable texture" [430 420 "GL_ARB_shader_image_size"] [310];
    ImageAtomics "an atomic operation on a texture" [420 140 "GL_ARB_shader_image_load_store"] [320 310 "GL_OES_shader_image_atomic"];
    Interlock "a rasterizer-ordered view" [NEVER 420 "GL_ARB_fragment_shader_interlock"] [NEVER];
    TypedBuffers "a typed buffer" [140] [320 310 "GL_EXT_texture_buffer"];
    Multisampling "a multisampled texture" [150 140 "GL_ARB_texture_multisample"] [310];
    MultisampledLayers "a multisampled array" [150 140 "GL_ARB_texture_multisample"] [320 310 "GL_OES_texture_storage_multisample_2d_array"];
    MultisampledImages "a writable multisampled texture" [420] [NEVER];
    CubeArrays "an array of cubes" [400 140 "GL_ARB_texture_cube_map_array"] [320 310 "GL_EXT_texture_cube_map_array"];
    Gather "a gather in one instruction, or of a cube," [400 150 "GL_ARB_gpu_shader5"] [310];
    GatherOffsets "a computed offset of a gather" [400] [320];
    LevelQuery "CalculateLevelOfDetail" [400 150 "GL_ARB_texture_query_lod"] [NEVER 300 "GL_EXT_texture_query_lod"];
    LevelCounts "the number of a texture's levels" [430 140 "GL_ARB_texture_query_levels"] [NEVER];
    SampleCounts "the number of a texture's samples" [450 150 "GL_ARB_shader_texture_image_samples"] [NEVER];
    HelperQuery "IsHelperLane" [450] [310];
    Precise "precise" [400 150 "GL_ARB_gpu_shader5"] [320 310 "GL_EXT_gpu_shader5"];
    Doubles "a double" [400 150 "GL_ARB_gpu_shader_fp64"] [NEVER];
    WideIntegers "a 64-bit integer" [NEVER 400 "GL_ARB_gpu_shader_int64"] [NEVER];
    Waves "a wave operation" [NEVER 140 "GL_KHR_shader_subgroup_basic"] [NEVER 310 "GL_KHR_shader_subgroup_basic"];
}

/// For the page of features: each one, and its first versions on desktop and in ES.
pub fn feature_rows() -> impl Iterator<Item = [String; 3]> {
    let number = |number: u32| format!("{}.{:02}", number / 100, number % 100);
    let cell = move |support: Support| match (support.since, support.extension) {
        (NEVER, None) => "no".to_owned(),
        (NEVER, Some((since, _))) => format!("({})", number(since)),
        (since, None) => number(since),
        (since, Some((earlier, _))) => format!("{} ({})", number(since), number(earlier)),
    };
    Feature::ALL
        .iter()
        .map(|it| it.row())
        .map(move |(what, [gl, es])| [what.trim_end_matches(',').into(), cell(gl), cell(es)])
}

impl Writer<'_> {
    pub(crate) fn has(&self, feature: Feature) -> bool {
        self.options.version.has(feature)
    }

    /// Turns its extension on if need be. Says whether the version can have it at all.
    pub(crate) fn prefer(&mut self, feature: Feature) -> bool {
        let version = self.options.version;
        let extension =
            version.support(feature).extension.filter(|_| !version.has(feature) && version.can_have(feature));
        self.extensions.extend(extension.map(|it| it.1));
        version.can_have(feature)
    }

    pub(crate) fn require(&mut self, feature: Feature) {
        if self.prefer(feature) {
            return;
        }
        let (own, (what, supports)) = (self.options.version, feature.row());
        let first = |is_es: bool| {
            let Support { since, extension } = supports[usize::from(is_es)];
            Some(if since == NEVER { extension?.0 } else { since }).map(|number| Version { number, is_es })
        };
        let needed = first(own.is_es).or(first(!own.is_es)).unwrap_or_default();
        self.unit.fail(Code::Glsl, format_args!("{what} needs {needed}, and this is {own}"));
    }
}
