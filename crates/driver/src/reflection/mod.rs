//! What an application needs to know of a compiled shader, in one form for every target.
//!
//! Offsets and sizes are in bytes, under the layout that the target and the flags give.

pub(crate) mod gather;
mod layout;
mod messages;
#[cfg(test)]
mod tests;
pub(crate) mod usage;

use serde::{Deserialize, Serialize};

pub use self::layout::{LayoutBinding, PipelineLayout};
pub use self::messages::decode_printf;
use crate::Diagnostic;

/// The version of the JSON form. A field may be added without a new one.
const VERSION: u32 = 1;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
#[non_exhaustive]
pub struct Reflection {
    /// Of the format.
    pub version: u32,
    /// `dxil`, `dxbc`, `spirv`, `msl`, `glsl` or `wgsl`.
    pub target: String,
    pub entry_points: Vec<EntryPoint>,
    /// All that were declared, in order.
    pub resources: Vec<Resource>,
    /// Each comes after those that it holds.
    pub structs: Vec<Struct>,
    pub specialization_constants: Vec<SpecializationConstant>,
    /// For DXIL, as a macro that compiles to the same bytes.
    pub root_signature: Option<String>,
    /// For Metal, the slot of a buffer that must hold the sizes of other buffers, each at its `size_index`.
    pub buffer_sizes_slot: Option<u32>,
    /// Techniques, and variables with annotations or states.
    pub effects: Vec<Effect>,
    /// The constant initializers of uniforms. The shader ignores them, so the application sets them.
    pub default_values: Vec<DefaultValue>,
    /// For GLSL and WGSL, the variables of the text that the application binds.
    pub bindings: Vec<Binding>,
    /// Every enum that has a name, used or not.
    pub enums: Vec<Enum>,
    /// With `-printf`, what the shader may write to the buffer `hlslc_printf`.
    pub messages: Vec<Message>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
#[non_exhaustive]
pub struct Enum {
    pub name: String,
    /// Its underlying type.
    pub scalar: String,
    /// Each name with its value. A `uint64_t` above the range wraps.
    pub values: Vec<(String, i64)>,
}

/// One call of `printf` or `assert`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
#[non_exhaustive]
pub struct Message {
    pub id: u32,
    /// For an assertion, the operator between its two arguments, if it has them.
    pub format: String,
    pub is_assertion: bool,
    /// The scalar of each, and how many it has.
    pub arguments: Vec<(String, u32)>,
    pub file: String,
    pub line: u32,
}

/// One that the compiler does not know, such as `[[user::Range(0, 1)]]`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
#[non_exhaustive]
pub struct Attribute {
    /// Without `user::`.
    pub name: String,
    /// A string's contents, or the text of a literal, a name or a call of those. Any other expression is empty.
    pub arguments: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
#[non_exhaustive]
pub struct DefaultValue {
    pub name: String,
    /// Its scalars in the order of an initializer list, so a matrix goes by rows. A bool is 0 or 1.
    pub values: Vec<f64>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
#[non_exhaustive]
pub struct Binding {
    /// As the text has it.
    pub name: String,
    /// As in the text's opening comment, such as `uniform_block` or `depth_texture`.
    pub kind: String,
    /// The group and binding, or OpenGL's binding point or unit. A plain uniform has none.
    pub slot: Option<Slot>,
    /// The name of the resource that it stands for, and the index if that is an array.
    pub resource: String,
    pub element: Option<u32>,
    pub is_counter: bool,
    /// The sampler that a texture of GLSL is combined with.
    pub sampler: Option<String>,
    pub sampler_element: Option<u32>,
    /// The members of WebGPU's layout entry for its kind, such as `sampleType`. For an image of GLSL, its `format`.
    pub layout: std::collections::BTreeMap<String, String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
#[non_exhaustive]
pub struct EntryPoint {
    /// As the output has it.
    pub name: String,
    /// As `[shader("…")]` spells it.
    pub stage: String,
    pub thread_group_size: Option<[u32; 3]>,
    pub inputs: Vec<StageVariable>,
    pub outputs: Vec<StageVariable>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
#[non_exhaustive]
pub struct StageVariable {
    pub name: String,
    /// Without its index.
    pub semantic: String,
    pub semantic_index: u32,
    /// As HLSL spells it.
    pub type_name: String,
    /// Its first Vulkan location, Direct3D register, or Metal attribute or colour attachment.
    pub location: Option<u32>,
    pub is_used: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ResourceKind {
    #[default]
    ConstantBuffer,
    PushConstants,
    ShaderRecord,
    TextureBuffer,
    StructuredBuffer,
    RawBuffer,
    TypedBuffer,
    Texture,
    /// A texture with its own sampler.
    SampledTexture,
    FeedbackTexture,
    SubpassInput,
    Sampler,
    ComparisonSampler,
    AccelerationStructure,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
#[non_exhaustive]
pub struct Resource {
    pub name: String,
    pub kind: ResourceKind,
    pub is_writable: bool,
    pub is_used: bool,
    /// Of a texture: `1D`, `2DArray`, `2DMS`, `Cube` and so on.
    pub shape: Option<String>,
    /// How many descriptors it is. 0 is an unbounded array.
    pub count: u32,
    /// As the source has it, such as `t3`.
    pub register: Option<String>,
    /// Where the application binds it. DXIL and Metal give none to an unused resource.
    pub slot: Option<Slot>,
    /// Where its counter is bound, on a target that keeps that apart.
    pub counter_slot: Option<Slot>,
    /// For Metal, where the buffer of sizes must hold its size in bytes, if the shader reads that.
    pub size_index: Option<u32>,
    /// A block, an element or a texel.
    pub contents: Option<Type>,
    /// From one element of a structured buffer to the next.
    pub stride: Option<u32>,
    /// Of a storage image or a typed buffer: what `vk::image_format` says, or else what the output declares.
    pub image_format: Option<String>,
    pub attributes: Vec<Attribute>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
#[non_exhaustive]
pub struct Slot {
    /// The register space or descriptor set. Metal has only 0.
    pub space: u32,
    /// The register, binding or argument index.
    pub index: u32,
}

/// A number or a struct, or an array of them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
#[non_exhaustive]
pub struct Type {
    /// Of a scalar, vector or matrix, as HLSL spells it.
    pub scalar: Option<String>,
    /// An index into the list of structs.
    pub struct_index: Option<usize>,
    /// 0 for anything but a matrix.
    pub rows: u32,
    /// 1 for a scalar, and 0 for a struct.
    pub columns: u32,
    pub is_row_major: bool,
    /// From one row to the next if it is row-major, and else one column. Absent if the scalars follow without gaps.
    pub matrix_stride: Option<u32>,
    /// The outermost first.
    pub dimensions: Vec<Dimension>,
    pub size: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
#[non_exhaustive]
pub struct Dimension {
    pub length: u32,
    pub stride: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
#[non_exhaustive]
pub struct Struct {
    pub name: String,
    pub size: u32,
    pub members: Vec<Member>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
#[non_exhaustive]
pub struct Member {
    pub name: String,
    pub offset: u32,
    #[serde(rename = "type")]
    pub ty: Type,
    /// If it is a word that holds bit-fields, those that have names, lowest first. The word has the first one's name.
    pub bit_fields: Vec<BitField>,
    /// Whether the shader reads or writes it, in any buffer. Absent from what earlier releases wrote.
    pub is_used: Option<bool>,
    /// The enum that it is declared as, or that its elements are.
    pub enum_name: Option<String>,
    pub attributes: Vec<Attribute>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
#[non_exhaustive]
pub struct BitField {
    pub name: String,
    /// Counted from the word's lowest bit.
    pub first_bit: u32,
    pub width: u32,
    pub is_signed: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
#[non_exhaustive]
pub struct SpecializationConstant {
    pub name: String,
    pub id: u32,
    pub type_name: String,
    /// The bits of its default value.
    pub default_bits: u64,
}

/// A technique, a pass or a variable of an effect. Values are the source's text.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
#[non_exhaustive]
pub struct Effect {
    pub name: String,
    pub is_technique: bool,
    /// Each is a type, a name and a value.
    pub annotations: Vec<[String; 3]>,
    /// Each is a name and a value.
    pub states: Vec<[String; 2]>,
    pub passes: Vec<Effect>,
}

impl Reflection {
    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).expect("the keys are strings") + "\n"
    }

    /// Reads what this or any earlier release wrote.
    pub fn from_json(bytes: &[u8]) -> Result<Reflection, Box<Diagnostic>> {
        let problem = match serde_json::from_str::<Reflection>(base::Source::decode(bytes).text()) {
            Ok(reflection) if reflection.version == VERSION => return Ok(reflection),
            Ok(Reflection { version, .. }) => format!("its version is {version}, and this release reads {VERSION}"),
            Err(why) => why.to_string(),
        };
        Err(Diagnostic::file_error(format!("cannot read the reflection: {problem}")).into())
    }
}
