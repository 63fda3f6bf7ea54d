//! What a module shares with the world: resources, globals, stage variables and entry points.

use base::Span;

use crate::{FunctionId, GlobalId, Interpretation, Point, ResourceId, Space, Stage, SystemValue, Ty, Value};

/// In glslang's dialect, the block for the data of global structs that also hold resources.
pub const MIXED_BLOCK: &str = "$Mixed";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Origin {
    /// A variable. One inside a struct is named `outer.inner`.
    #[default]
    Variable,
    /// `cbuffer` or `tbuffer`.
    Block,
    /// `$Globals`, in the place of its first member.
    Globals,
    PushConstant,
    ShaderRecord,
    /// `ResourceDescriptorHeap` or `SamplerDescriptorHeap`, as an unbounded array. There is one for each type read.
    Heap,
}

#[derive(Clone, Debug, Hash)]
pub struct Resource {
    pub name: String,
    /// An object, or an array of them with any number of dimensions.
    pub ty: Ty,
    pub origin: Origin,
    /// The letter and number in `register(…)`.
    pub register: Option<(u8, u32)>,
    pub space: Option<u32>,
    /// The binding, and the set if given, in `vk::binding`.
    pub binding: Option<(u32, Option<u32>)>,
    pub counter_binding: Option<u32>,
    /// As spelled in `vk::image_format`.
    pub image_format: Option<String>,
    pub input_attachment: Option<u32>,
    /// `vk::combinedImageSampler`
    pub is_combined: bool,
    pub is_coherent: bool,
    /// `reordercoherent`
    pub is_reorder_coherent: bool,
    pub user_attributes: Vec<crate::UserAttribute>,
    pub decorations: Vec<Decoration>,
    /// The `cbuffer` or `tbuffer` that it is declared in.
    pub block: Option<ResourceId>,
    /// If it is part of a global struct, that struct's first resource.
    pub first_member: Option<ResourceId>,
    /// Set by the optimiser, as is `uses_counter`.
    pub is_used: bool,
    pub uses_counter: bool,
    /// What `Contents` points to, where the legaliser has given the buffer a type of the target's.
    pub stored: Option<Ty>,
    pub span: Span,
}

impl Resource {
    pub fn new(name: impl Into<String>, ty: Ty, origin: Origin, span: Span) -> Self {
        Self {
            name: name.into(),
            ty,
            origin,
            register: None,
            space: None,
            binding: None,
            counter_binding: None,
            image_format: None,
            input_attachment: None,
            is_combined: false,
            is_coherent: false,
            is_reorder_coherent: false,
            user_attributes: Vec::new(),
            block: None,
            first_member: None,
            decorations: Vec::new(),
            is_used: false,
            uses_counter: false,
            stored: None,
            span,
        }
    }
}

#[derive(Clone, Debug, Hash)]
pub struct Global {
    pub name: String,
    pub ty: Ty,
    pub space: Space,
    /// A constant, or `Value::NONE`. Entry points begin by storing any other initial value.
    pub init: Value,
    /// For an input or output with a semantic or a `vk::builtin`.
    pub io: Option<Box<StageVariable>>,
    /// For a field of a later element of an array of structs: the same field of the first element.
    pub continues: Option<GlobalId>,
    pub decorations: Vec<Decoration>,
    /// Set by the optimiser.
    pub is_used: bool,
    pub span: Span,
}

impl Global {
    pub fn new(name: impl Into<String>, ty: Ty, space: Space, span: Span) -> Self {
        let (name, decorations) = (name.into(), Vec::new());
        Self { name, ty, space, init: Value::NONE, io: None, continues: None, decorations, is_used: false, span }
    }
}

bitflags::bitflags! {
    /// The modifiers as written. Integers are flat whatever these say.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Interpolation: u8 {
        const LINEAR = 1;
        const CENTROID = 2;
        const FLAT = 4;
        const NO_PERSPECTIVE = 8;
        const SAMPLE = 16;
    }
}

/// One leaf of an entry point's parameters or result. Its global has the declared type: a number, or an array of
/// them, inside one more array if it `is_arrayed`. A writer converts where its target demands another.
#[derive(Clone, Debug, Hash)]
pub struct StageVariable {
    /// As written, without the index.
    pub semantic: String,
    pub index: u32,
    /// With the index, if one was written or inherited.
    pub spelling: String,
    /// What the name says; `interpretation` says whether it counts here.
    pub system: SystemValue,
    pub point: Point,
    pub interpretation: Interpretation,
    pub interpolation: Interpolation,
    /// Whether the outermost array counts vertices, control points or primitives.
    pub is_arrayed: bool,
    /// Whether it is a mesh shader's `indices`, which has no semantic.
    pub is_indices: bool,
    /// Whether it is a whole parameter, and neither a field nor the result.
    pub is_parameter: bool,
    /// Whether it begins a struct, and whether its semantic is that of a struct around it.
    pub is_first_field: bool,
    /// Whether it was declared `min10float`.
    pub is_coarse: bool,
    pub inherits: bool,
    pub row_major: bool,
    pub is_precise: bool,
    pub norm: crate::Norm,
    pub stream: u32,
    /// If it is an element or row of a variable that was split: its position, and how many there are.
    pub piece: Option<(u32, u32)>,
    pub location: Option<u32>,
    /// `vk::index`
    pub blend_index: Option<u32>,
    /// As spelled in `vk::builtin`.
    pub builtin: Option<String>,
}

impl StageVariable {
    /// What one vertex has of a variable of type `whole`.
    pub fn vertex_type(&self, types: &crate::Types, whole: Ty) -> Ty {
        if self.is_arrayed { types.member(whole, 0) } else { whole }
    }

    /// One without modifiers or attributes.
    pub fn new(semantic: &str, index: u32, point: Point) -> Self {
        let system = SystemValue::named(semantic).unwrap_or(SystemValue::Arbitrary);
        Self {
            semantic: semantic.into(),
            index,
            spelling: semantic.into(),
            system,
            point,
            interpretation: system.at(point),
            interpolation: Interpolation::empty(),
            is_arrayed: false,
            is_indices: false,
            is_parameter: false,
            is_first_field: false,
            is_coarse: false,
            inherits: false,
            row_major: false,
            is_precise: false,
            norm: crate::Norm::None,
            stream: 0,
            piece: None,
            location: None,
            blend_index: None,
            builtin: None,
        }
    }
}

#[derive(Clone, Debug, Hash)]
pub struct SpecConstant {
    pub name: String,
    pub id: u32,
    pub default: Value,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Topology {
    Point,
    Line,
    Triangle,
    LineAdjacency,
    TriangleAdjacency,
    TriangleCw,
    TriangleCcw,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Domain {
    Isoline,
    Triangle,
    Quad,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Partitioning {
    Integer,
    Pow2,
    FractionalOdd,
    FractionalEven,
}

/// A root signature's text, and for each piece of it the offset at which it starts and where that was written.
#[derive(Clone, Debug, Default, Hash)]
pub struct RootSignatureText {
    pub text: String,
    pub pieces: Vec<(usize, Span)>,
}

/// What an entry point's attributes and parameter types say of how it runs.
#[derive(Clone, Debug, Default, Hash)]
pub struct Modes {
    pub threads: [u32; 3],
    /// The id of a specialization constant that replaces a count of threads.
    pub thread_constants: [Option<u32>; 3],
    /// Minimum, maximum and preferred; 0 where not given.
    pub wave_size: [u32; 3],
    /// Bytes of group-shared memory, in place of Direct3D's usual limit.
    pub shared_limit: Option<u32>,
    pub early_depth_stencil: bool,
    pub wave_ops_include_helper_lanes: bool,
    /// The names of `vk::` attributes that take no argument, such as `post_depth_coverage`.
    pub vulkan: Vec<&'static str>,
    pub input_primitive: Option<Topology>,
    /// Of a geometry, hull or mesh shader.
    pub output_topology: Option<Topology>,
    /// Of a geometry or mesh shader.
    pub max_vertices: u32,
    pub max_primitives: u32,
    pub instances: u32,
    pub streams: u32,
    pub domain: Option<Domain>,
    pub partitioning: Option<Partitioning>,
    pub input_control_points: u32,
    pub output_control_points: u32,
    /// The bits of a float.
    pub max_tess_factor: Option<u32>,
    pub root_signature: Option<RootSignatureText>,
    pub node: Option<Box<crate::Node>>,
}

#[derive(Clone, Debug, Hash)]
pub struct Entry {
    pub name: String,
    /// The symbol that DXC gives it in a library.
    pub mangled: String,
    pub stage: Stage,
    /// It takes and returns nothing: it reads and writes `interface`.
    pub function: FunctionId,
    /// A hull shader's other half, of the same form. It runs once for a patch, after every control point.
    pub patch_function: Option<FunctionId>,
    /// Inputs and outputs, used or not, and incoming payloads and attributes. The order is that of the parameters,
    /// with the result before them.
    pub interface: Vec<GlobalId>,
    pub modes: Modes,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quads {
    /// Of four threads.
    Rows,
    Squares,
}

impl Entry {
    /// Whether it runs in a thread group that it can see.
    pub fn has_group(&self) -> bool {
        self.stage.has_thread_groups()
            && self.modes.node.as_ref().is_none_or(|node| node.launch != crate::Launch::Thread)
    }

    /// How its thread group divides into quads, if it has one that does.
    pub fn quads(&self) -> Option<Quads> {
        match self.modes.threads {
            _ if !self.has_group() => None,
            [x, 1, 1] => (x % 4 == 0).then_some(Quads::Rows),
            [x, y, _] => (x % 2 == 0 && y % 2 == 0).then_some(Quads::Squares),
        }
    }

    /// Its own function, and a hull shader's other one.
    pub fn functions(&self) -> impl Iterator<Item = FunctionId> + use<> {
        [self.function].into_iter().chain(self.patch_function)
    }
}

/// A part of a ray tracing pipeline's state that a DXIL library carries.
#[derive(Clone, Debug, Hash)]
pub struct Subobject {
    pub name: String,
    pub kind: SubobjectKind,
    /// Its fields, in order: those that are strings, and those that are numbers.
    pub strings: Vec<RootSignatureText>,
    pub numbers: Vec<u32>,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum SubobjectKind {
    StateObjectConfig,
    GlobalRootSignature,
    LocalRootSignature,
    Association,
    ShaderConfig,
    PipelineConfig,
    PipelineConfigWithFlags,
    TriangleHitGroup,
    ProceduralHitGroup,
}

/// From `vk::ext_decorate` and its kin.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Decoration {
    pub decoration: u32,
    /// Literal words; strings are already packed.
    pub words: Vec<u32>,
    pub is_string: bool,
    /// Whether the words are written as the ids of uint constants.
    pub are_ids: bool,
}

/// An operand of a type's declaration.
#[derive(Clone, Copy, Debug, Hash)]
pub enum SpirvOperand {
    Type(Ty),
    /// The id of a constant.
    Id(Value),
    Literal(Value),
}

/// What an [`Opaque`](crate::Opaque) type stands for. The opcode is 0 until a `vk::ext_type` is defined.
#[derive(Clone, Debug, Default, Hash)]
pub struct SpirvType {
    pub opcode: u32,
    pub operands: Vec<SpirvOperand>,
}

#[derive(Clone, Debug, Hash)]
pub struct SpirvInstruction {
    pub opcode: u32,
    /// The extended instruction set, or empty.
    pub set: String,
    /// Bit `i` says that operand `i`, a constant, is written as a literal.
    pub literals: u64,
    /// Of its result.
    pub decorations: Vec<Decoration>,
}

/// What the source asks of the SPIR-V writer directly.
#[derive(Clone, Debug, Default)]
pub struct InlineSpirv {
    pub instructions: Vec<SpirvInstruction>,
    pub types: Vec<SpirvType>,
    /// Each `vk::BufferPointer`, which is a struct of one uint64 here, and what it points to.
    pub pointers: base::HashMap<Ty, Ty>,
    /// From `vk::ext_storage_class`.
    pub storage_classes: base::HashMap<GlobalId, u32>,
    pub capabilities: Vec<u32>,
    pub extensions: Vec<String>,
    /// Each is the mode and its operands, and whether those are ids of uint constants.
    pub execution_modes: Vec<(Vec<u32>, bool)>,
}

/// A resource, with its index if it is one of an array.
pub type Element = (ResourceId, Option<u32>);

/// A variable of GLSL or WGSL that the application binds.
#[derive(Clone, Debug)]
pub struct Binding {
    /// As the text has it.
    pub name: String,
    pub kind: &'static str,
    pub group: Option<u32>,
    pub slot: Option<u32>,
    pub resource: Element,
    pub sampler: Option<Element>,
    pub is_counter: bool,
    /// Members of WebGPU's layout entry, such as `("sampleType", "depth")`.
    pub layout: Vec<(&'static str, String)>,
}

impl Binding {
    pub fn new(name: &str, kind: &'static str, resource: Element, slot: Option<u32>) -> Self {
        Self {
            name: name.into(),
            kind,
            group: None,
            slot,
            resource,
            sampler: None,
            is_counter: false,
            layout: Vec::new(),
        }
    }
}

/// Where a writer put things, for reflection.
#[derive(Clone, Debug, Default)]
pub struct Placements {
    /// The space or set, and the first register, binding or slot.
    pub resources: base::Table<ResourceId, Option<(u32, u32)>>,
    pub counters: base::Table<ResourceId, Option<(u32, u32)>>,
    /// The first location, register or attribute.
    pub locations: base::Table<GlobalId, Option<u32>>,
    /// Metal's buffer of the other buffers' sizes.
    pub sizes: Option<u32>,
    /// Where in that buffer each one's size is.
    pub size_indices: base::Table<ResourceId, Option<u32>>,
    /// If it is not the source's.
    pub entry_name: Option<String>,
    pub bindings: Vec<Binding>,
    /// Of each instruction of DXBC, or of DXIL with debug information.
    pub origins: Vec<Span>,
    pub claims: Vec<crate::Claim>,
    /// The format that the output declares for an image, as `vk::image_format` spells it.
    pub formats: base::Table<ResourceId, Option<&'static str>>,
}
