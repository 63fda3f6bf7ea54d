//! The clauses, fields and named values of a root signature.

use crate::{Class, UNBOUNDED, Version};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Table,
    Constants,
    Descriptor(Class),
    /// Inside a table.
    Range(Class),
    StaticSampler,
}

/// Root parameters, in the order of their serialised type.
pub const PARAMETERS: [Kind; 5] = [
    Kind::Table,
    Kind::Constants,
    Kind::Descriptor(Class::Cbv),
    Kind::Descriptor(Class::Srv),
    Kind::Descriptor(Class::Uav),
];

impl Kind {
    pub fn name(self) -> &'static str {
        match self {
            Kind::Table => "DescriptorTable",
            Kind::Constants => "RootConstants",
            Kind::Descriptor(class) | Kind::Range(class) => ["SRV", "UAV", "CBV", "Sampler"][class as usize],
            Kind::StaticSampler => "StaticSampler",
        }
    }

    pub fn class(self) -> Class {
        match self {
            Kind::Table | Kind::Constants => Class::Cbv,
            Kind::Descriptor(class) | Kind::Range(class) => class,
            Kind::StaticSampler => Class::Sampler,
        }
    }

    /// In the order in which they are serialised.
    pub fn fields(self) -> &'static [Field] {
        use Field::*;
        match self {
            Kind::Table => &[Visibility],
            Kind::Constants => &[Visibility, Register, Space, Words],
            Kind::Descriptor(_) => &[Visibility, Register, Space, DescriptorFlags],
            Kind::Range(_) => &[Count, Register, Space, RangeFlags, Offset],
            Kind::StaticSampler => &[
                Filter,
                AddressU,
                AddressV,
                AddressW,
                Bias,
                Anisotropy,
                Comparison,
                Border,
                MinLod,
                MaxLod,
                Register,
                Space,
                Visibility,
                SamplerFlags,
            ],
        }
    }
}

/// Named values. A name is the prefix and one of the words.
#[derive(Clone, Copy)]
pub struct Names(pub &'static str, pub &'static [(&'static str, u32)]);

#[derive(Clone, Copy)]
pub enum Syntax {
    Register,
    /// A number, or one of the names.
    Number(Names),
    Float,
    Choice(Names),
    /// Like a choice, but a name has two parts: a reduction and a kind of filtering.
    Filter,
    /// 0, or names joined by `|`.
    Flags(Names),
}

pub struct FieldInfo {
    pub name: &'static str,
    pub syntax: Syntax,
    pub default: u32,
    pub since: Version,
}

macro_rules! fields {
    ($($field:ident $name:literal $syntax:expr, $default:expr, $since:ident;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Field { $($field,)* }

        impl Field {
            pub fn info(self) -> &'static FieldInfo {
                use Syntax::*;
                const ALL: &[FieldInfo] =
                    &[$(FieldInfo { name: $name, syntax: $syntax, default: $default, since: Version::$since },)*];
                &ALL[self as usize]
            }
        }
    };
}

fields! {
    Register "register" Register, 0, V1_0;
    Space "space" Number(NONE), 0, V1_0;
    Visibility "visibility" Choice(VISIBILITIES), 0, V1_0;
    Words "num32BitConstants" Number(NONE), 0, V1_0;
    Count "numDescriptors" Number(Names("", &[("unbounded", UNBOUNDED)])), 1, V1_0;
    Offset "offset" Number(Names("", &[("DESCRIPTOR_RANGE_OFFSET_APPEND", APPEND)])), APPEND, V1_0;
    DescriptorFlags "flags" Flags(Names("", RANGE_FLAGS.split_at(3).0)), 0, V1_1;
    RangeFlags "flags" Flags(Names("", RANGE_FLAGS)), 0, V1_1;
    Filter "filter" Filter, 0x55, V1_0;
    AddressU "addressU" Choice(ADDRESS_MODES), 1, V1_0;
    AddressV "addressV" Choice(ADDRESS_MODES), 1, V1_0;
    AddressW "addressW" Choice(ADDRESS_MODES), 1, V1_0;
    Bias "mipLODBias" Float, 0, V1_0;
    Anisotropy "maxAnisotropy" Number(NONE), 16, V1_0;
    Comparison "comparisonFunc" Choice(COMPARISONS), 4, V1_0;
    Border "borderColor" Choice(BORDERS), 2, V1_0;
    MinLod "minLOD" Float, 0, V1_0;
    MaxLod "maxLOD" Float, f32::MAX.to_bits(), V1_0;
    SamplerFlags "flags" Flags(Names("", &[("UINT_BORDER_COLOR", 1), ("NON_NORMALIZED_COORDINATES", 2)])), 0, V1_2;
}

const NONE: Names = Names("", &[]);
pub const APPEND: u32 = u32::MAX;

pub const INPUT_LAYOUT: u32 = 0x1;
pub const LOCAL: u32 = 0x80;
pub const RESOURCE_HEAP: u32 = 0x400;
pub const SAMPLER_HEAP: u32 = 0x800;
/// The flag that shuts a stage out, by visibility.
pub const DENY: [u32; 8] = [0, 0x2, 0x4, 0x8, 0x10, 0x20, 0x100, 0x200];

pub const ROOT_FLAGS: Names = Names(
    "",
    &[
        ("ALLOW_INPUT_ASSEMBLER_INPUT_LAYOUT", INPUT_LAYOUT),
        ("DENY_VERTEX_SHADER_ROOT_ACCESS", DENY[1]),
        ("DENY_HULL_SHADER_ROOT_ACCESS", DENY[2]),
        ("DENY_DOMAIN_SHADER_ROOT_ACCESS", DENY[3]),
        ("DENY_GEOMETRY_SHADER_ROOT_ACCESS", DENY[4]),
        ("DENY_PIXEL_SHADER_ROOT_ACCESS", DENY[5]),
        ("ALLOW_STREAM_OUTPUT", 0x40),
        ("LOCAL_ROOT_SIGNATURE", LOCAL),
        ("DENY_AMPLIFICATION_SHADER_ROOT_ACCESS", DENY[6]),
        ("DENY_MESH_SHADER_ROOT_ACCESS", DENY[7]),
        ("CBV_SRV_UAV_HEAP_DIRECTLY_INDEXED", RESOURCE_HEAP),
        ("SAMPLER_HEAP_DIRECTLY_INDEXED", SAMPLER_HEAP),
    ],
);

pub const DESCRIPTORS_VOLATILE: u32 = 0x1;
pub const DATA_STATIC: u32 = 0x8;
pub const DATA_FLAGS: u32 = 0xe;

/// The first three also apply to root descriptors.
const RANGE_FLAGS: &[(&str, u32)] = &[
    ("DATA_VOLATILE", 0x2),
    ("DATA_STATIC_WHILE_SET_AT_EXECUTE", 0x4),
    ("DATA_STATIC", DATA_STATIC),
    ("DESCRIPTORS_VOLATILE", DESCRIPTORS_VOLATILE),
    ("DESCRIPTORS_STATIC_KEEPING_BUFFER_BOUNDS_CHECKS", 0x10000),
];

const VISIBILITIES: Names = Names(
    "SHADER_VISIBILITY_",
    &[
        ("ALL", 0),
        ("VERTEX", 1),
        ("HULL", 2),
        ("DOMAIN", 3),
        ("GEOMETRY", 4),
        ("PIXEL", 5),
        ("AMPLIFICATION", 6),
        ("MESH", 7),
    ],
);

const ADDRESS_MODES: Names =
    Names("TEXTURE_ADDRESS_", &[("WRAP", 1), ("MIRROR", 2), ("CLAMP", 3), ("BORDER", 4), ("MIRROR_ONCE", 5)]);

const COMPARISONS: Names = Names(
    "COMPARISON_",
    &[
        ("NONE", 0),
        ("NEVER", 1),
        ("LESS", 2),
        ("EQUAL", 3),
        ("LESS_EQUAL", 4),
        ("GREATER", 5),
        ("NOT_EQUAL", 6),
        ("GREATER_EQUAL", 7),
        ("ALWAYS", 8),
    ],
);

const BORDERS: Names = Names(
    "STATIC_BORDER_COLOR_",
    &[
        ("TRANSPARENT_BLACK", 0),
        ("OPAQUE_BLACK", 1),
        ("OPAQUE_WHITE", 2),
        ("OPAQUE_BLACK_UINT", 3),
        ("OPAQUE_WHITE_UINT", 4),
    ],
);

pub const REDUCTION_MASK: u32 = 0x180;
pub const COMPARISON_FILTER: u32 = 0x80;

const REDUCTIONS: [(&str, u32); 4] =
    [("FILTER_", 0), ("FILTER_COMPARISON_", COMPARISON_FILTER), ("FILTER_MINIMUM_", 0x100), ("FILTER_MAXIMUM_", 0x180)];

const FILTERS: &[(&str, u32)] = &[
    ("MIN_MAG_MIP_POINT", 0x00),
    ("MIN_MAG_POINT_MIP_LINEAR", 0x01),
    ("MIN_POINT_MAG_LINEAR_MIP_POINT", 0x04),
    ("MIN_POINT_MAG_MIP_LINEAR", 0x05),
    ("MIN_LINEAR_MAG_MIP_POINT", 0x10),
    ("MIN_LINEAR_MAG_POINT_MIP_LINEAR", 0x11),
    ("MIN_MAG_LINEAR_MIP_POINT", 0x14),
    ("MIN_MAG_MIP_LINEAR", 0x15),
    ("ANISOTROPIC", 0x55),
];

impl Syntax {
    /// Every name that it takes, as a prefix, a word and a value.
    pub fn names(self) -> impl Iterator<Item = (&'static str, &'static str, u32)> {
        let groups = match self {
            Syntax::Number(names) | Syntax::Choice(names) | Syntax::Flags(names) => {
                [(names, 0), (NONE, 0), (NONE, 0), (NONE, 0)]
            }
            Syntax::Filter => REDUCTIONS.map(|(prefix, bits)| (Names(prefix, FILTERS), bits)),
            Syntax::Register | Syntax::Float => [(NONE, 0); 4],
        };
        (groups.into_iter()).flat_map(|(names, bits)| names.1.iter().map(move |word| (names.0, word.0, word.1 | bits)))
    }
}

/// Every word of the grammar, for an editor.
pub fn keywords() -> Vec<String> {
    let kinds = PARAMETERS.into_iter().chain([Kind::Range(Class::Sampler), Kind::StaticSampler]);
    let fields = kinds.clone().flat_map(Kind::fields).filter(|&&field| field != Field::Register).map(|it| it.info());
    let values = fields.clone().map(|field| field.syntax).chain([Syntax::Flags(ROOT_FLAGS)]).flat_map(Syntax::names);
    let names = kinds.map(Kind::name).chain(fields.map(|field| field.name)).chain(["RootFlags"]);
    let words: std::collections::BTreeSet<_> =
        names.map(String::from).chain(values.map(|(prefix, word, _)| [prefix, word].concat())).collect();
    words.into_iter().collect()
}
