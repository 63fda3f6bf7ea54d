//! Versions of HLSL, and what the older compilers accept beyond them.

/// The language version, as `-HV` names it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Version {
    V2015 = 2015,
    V2016 = 2016,
    V2017 = 2017,
    V2018 = 2018,
    #[default]
    V2021 = 2021,
    /// The number is what DXC defines `__HLSL_VERSION` as.
    V202x = 2029,
}

/// Which HLSL is being read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Dialect {
    pub version: Version,
    /// Accept what glslang's HLSL front end accepts.
    pub glslang: bool,
    /// Accept Direct3D 9's samplers, semantics and writable globals.
    pub direct3d9: bool,
    /// Accept hlslparser's semantics, and kernels that leave their group size to the application.
    pub hlslparser: bool,
    /// Accept what FXC accepts.
    pub fxc: bool,
}

impl Dialect {
    #[inline]
    pub fn allows(self, leniency: Leniency) -> bool {
        let chosen =
            [(self.glslang, GLSLANG), (self.direct3d9, DIRECT3D9), (self.hlslparser, HLSLPARSER), (self.fxc, FXC)];
        chosen.iter().any(|&(is_chosen, dialect)| is_chosen && leniency.dialects() & dialect != 0)
    }
}

const GLSLANG: u8 = 1;
const DIRECT3D9: u8 = 2;
const HLSLPARSER: u8 = 4;
const FXC: u8 = 8;
const LOOSE: u8 = GLSLANG | DIRECT3D9 | HLSLPARSER;
const OLDER: u8 = LOOSE | FXC;

macro_rules! leniencies {
    ($($(#[$doc:meta])* $name:ident = $dialects:expr,)*) => {
        /// Something that DXC refuses or reads otherwise, and another compiler accepts.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Leniency {
            $($(#[$doc])* $name,)*
        }

        impl Leniency {
            #[inline]
            fn dialects(self) -> u8 {
                match self {
                    $(Leniency::$name => $dialects,)*
                }
            }
        }
    };
}

leniencies! {
    /// A struct with neither a name nor a variable.
    UnnamedStructs = LOOSE,
    /// Initialisers on variables that cannot have one.
    InitialisedGlobals = GLSLANG | DIRECT3D9,
    /// A `const` global with a value is `static`.
    StaticConstGlobals = GLSLANG | HLSLPARSER,
    /// Attributes that clash, or stand where they mean nothing.
    MisplacedAttributes = GLSLANG,
    /// `row_major` on a type that has an orientation, or on an array.
    RepeatedOrientation = LOOSE,
    /// `row_major` on what is no matrix.
    OrientationAnywhere = GLSLANG,
    /// An entry point without `numthreads` and its kin.
    MissingStageAttributes = GLSLANG | HLSLPARSER,
    /// `outputcontrolpoints(0)`.
    NoControlPoints = OLDER,
    /// Empty lists, and lists in casts, constructors and assignments.
    ListsAsValues = GLSLANG,
    /// Features of one stage in another.
    AnyStage = GLSLANG,
    /// A vector as a constant, a count, an index or an intrinsic's argument that needs fewer components.
    VectorsAsScalars = OLDER,
    /// A vector as the condition of a statement.
    VectorConditions = GLSLANG,
    /// A `case` after an initialised variable of the same block.
    JumpsOverInitialisers = GLSLANG,
    /// A member declared under the name of another scope.
    QualifiedMembers = OLDER,
    /// A value after a field, which is ignored.
    FieldInitialisers = GLSLANG,
    /// Registers that overlap, repeat or are of another class.
    LooseRegisters = GLSLANG,
    /// A register of another class still places a resource.
    AnyRegisterClass = GLSLANG | DIRECT3D9,
    /// `layout(…)`, `spv::` attributes, and names in either case.
    GlslAttributes = GLSLANG,
    /// Arguments of an intrinsic whose shapes differ.
    LooseIntrinsicShapes = LOOSE,
    /// Arguments of an intrinsic keep their own scalar types.
    LooseIntrinsicTypes = OLDER,
    /// Signed arguments for unsigned ones, and sampling of integers.
    IntegerIntrinsicArguments = GLSLANG,
    /// A function that fits exactly hides the intrinsic of its name.
    OverloadedIntrinsics = GLSLANG,
    /// An argument with more components than its parameter.
    TruncatedArguments = GLSLANG,
    /// An `out` argument of another shape than its parameter.
    LooseOutArguments = LOOSE,
    /// Default arguments that repeat or leave gaps.
    LooseDefaults = GLSLANG,
    /// An output stream without `inout`.
    StreamsByValue = GLSLANG,
    /// A function that can end without its value.
    MissingReturns = GLSLANG,
    /// `sampler2D` and its kin are `SamplerState`.
    ShapedSamplerStates = GLSLANG | FXC,
    /// A struct or matrix as a texel.
    StructTexels = GLSLANG | FXC,
    /// Modifiers that repeat, clash or mean nothing where they stand.
    LooseModifiers = GLSLANG,
    /// A `typedef` in a block or a struct.
    TypedefsAnywhere = GLSLANG,
    /// A type of the user's named `string`.
    StringAsName = LOOSE,
    /// The variable of a `for` ends with the loop in every version.
    ScopedLoopVariables = GLSLANG,
    /// An escape beyond a byte.
    WideEscapes = OLDER,
    /// The suffix `L` always means 64 bits.
    WideLongs = GLSLANG,
    /// Operators on bools, minimum-precision integers and structs.
    LooseOperands = GLSLANG,
    /// `&&`, `||` and `?:` evaluate every operand in every version.
    EagerLogic = GLSLANG,
    /// Semantics that are missing, repeated or out of place.
    UncheckedSemantics = GLSLANG,
    /// A matrix with the semantic of a system value.
    MatricesAsSystemValues = OLDER,
    /// `PSIZE` sets the size of points.
    PointSize = HLSLPARSER,
    /// The closest overload is the one with the same vector sizes, and then the nearest kind of scalar.
    NearestOverloads = GLSLANG,
    /// `==` and `!=` compare whole matrices, arrays and structs.
    WholeComparisons = GLSLANG,
    /// Zeros fill a short list, and a constructor's last argument may be too long.
    PaddedLists = GLSLANG,
    /// Prototypes share a result type, and a comma may end a declaration.
    LooseLists = GLSLANG,
    /// A struct that is defined in another is also known outside it.
    OuterStructNames = GLSLANG,
    /// Every variable in a `cbuffer` is a member, and a `const` global without a value is zero.
    LastStorage = GLSLANG,
    /// A struct's arrays are stage variables element by element, and its fields keep their own semantics.
    FlattenedVaryings = GLSLANG,
    /// A struct's resources take consecutive bindings, and its data lies outside the block of globals.
    FlattenedUniforms = GLSLANG,
    /// An array or either kind of patch is an input for each vertex, and control points match by position.
    ArraysAsPatches = GLSLANG,
    /// A `uniform` parameter of an entry point is a global.
    UniformParameters = GLSLANG | DIRECT3D9 | FXC,
    /// Structs and arrays convert to whatever has as many scalars.
    FlatConversions = GLSLANG,
    /// Arrays and structs convert to each other, and sample counts need not match.
    LooseAggregates = OLDER,
    /// None of the warnings that DXC has from Clang.
    NoLints = GLSLANG | FXC,
    /// Outside a pixel shader, `Sample` reads level 0.
    SamplesWithoutDerivatives = GLSLANG,
    /// Lists of attributes, lists as defaults, empty labels, and more of the effect syntax.
    LooseSyntax = OLDER,
    /// `>>` closes two templates in every version.
    JoinedAngles = GLSLANG,
    /// Modifiers as the names of variables.
    KeywordsAsNames = GLSLANG,
    /// A `cbuffer` without a name.
    UnnamedBlocks = GLSLANG,
    /// An `snorm` or `unorm` input is interpolated like any float.
    InterpolatedNorms = FXC,
    /// `WaveSize` is unknown, and so ignored.
    NoWaveSize = FXC,
    /// A uniform's name includes its namespaces.
    QualifiedUniforms = FXC,
    /// A variable of an interface's type, whose class the application chooses.
    ClassLinkage = FXC,
    /// The offset in `register(t0[2])` is added.
    RegisterOffsets = GLSLANG | FXC,
    /// An array's length and a `case` label may be floats.
    FloatsAsIntegers = FXC,
    /// `numthreads` and the like, with too few or too many arguments, are ignored.
    MiscountedAttributes = FXC,
    /// An attribute may name a `static` variable. One whose argument is not known is ignored.
    VariablesInAttributes = FXC,
    /// A function has the attributes of its first declaration alone.
    FirstAttributes = FXC,
    /// Integer literals have 32 bits, and those that are not decimal are unsigned.
    NarrowLiterals = FXC,
    /// `!(a < b)` is `a >= b`, even for a NaN.
    InvertedComparisons = FXC,
    /// A float is divided by a constant through its reciprocal.
    ReciprocalDivisors = FXC,
    /// An output is converted by the casts on its argument, and a cast names a corner of a matrix.
    CastsAsPlaces = FXC,
    /// `Store` converts its value to `uint`.
    WordStores = FXC,
    /// Any function that fits hides the intrinsic of its name.
    HiddenIntrinsics = FXC,
    /// `noise` may be called where it is never run.
    Noise = FXC,
    /// `GetRenderTargetSampleCount` gives a `uint1`.
    SampleCountAsVector = FXC,
    /// Textures and buffers have a `Length`.
    ResourceLengths = FXC,
    /// Macros in `#pragma pack_matrix` are not expanded.
    VerbatimPacking = FXC,
    /// A buffer's matrices lie by columns, unless a `typedef` says otherwise.
    TypedefOrientation = FXC,
    /// `c1x`, `SPACE1` and a `b` without a number.
    LooseRegisterNames = FXC,
    /// A register's profile must be the shader's own. From model 5.1 the first register counts, whatever its profile.
    ExactRegisterProfiles = FXC,
    /// The texture of Direct3D 9's sampler does not follow the sampler's register.
    UnplacedImages = FXC,
    /// Of several semantics, the last counts.
    LastSemantic = FXC,
    /// Inputs with one semantic are one input, and an array of structs does not count its fields' semantics up.
    SharedSemantics = FXC,
    /// The semantics in a geometry shader's input win over that of the parameter.
    PrimitiveSemantics = FXC,
    /// A field has the interpolation modes of its struct as well as its own.
    MergedInterpolation = FXC,
    /// The resources in an entry point's input are globals.
    ResourcesInInputs = FXC,
    /// Outside an entry point's parameters, a patch is an array.
    PatchesAsArrays = FXC,
    /// A function's type may be named like a modifier.
    ModifiersAsTypes = FXC,
    /// `FLOAT`, `Matrix`, `String`, `texture2D` and their kin.
    OlderTypeNames = FXC,
    /// `fxgroup`, arrays of strings, `NULL`, and shaders or states among the items of an initialiser.
    WholeEffects = FXC,
}
