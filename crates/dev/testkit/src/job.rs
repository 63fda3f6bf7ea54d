//! What to run and on which data, whatever the target.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Target {
    Spirv,
    Dxil,
    Metal,
    Glsl,
    Wgsl,
    Dxbc,
}

impl Target {
    pub const ALL: [Target; 6] = [Self::Spirv, Self::Dxil, Self::Metal, Self::Glsl, Self::Wgsl, Self::Dxbc];

    pub fn name(self) -> &'static str {
        ["spirv", "dxil", "metal", "glsl", "wgsl", "dxbc"][self as usize]
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|target| target.name() == name)
    }

    /// The compiler flags that choose this target.
    pub fn flags(self) -> &'static [&'static str] {
        [&["-spirv"][..], &[], &["-msl"], &["-glsl"], &["-wgsl"], &["-dxbc"]][self as usize]
    }

    /// The code of the error by which the compiler says that the target has no such thing, if that skips a test.
    pub fn lack_code(self) -> Option<&'static str> {
        match self {
            Self::Glsl => Some("H0620"),
            Self::Wgsl => Some("H0621"),
            Self::Dxbc => Some("H0510"),
            _ => None,
        }
    }

    /// The further flags that a shader needs to be found by its registers, and to draw as in Direct3D.
    pub fn binding_flags(self) -> Vec<String> {
        let shift =
            |class: Class| [format!("-fvk-{}-shift", class.letter()), class.binding(0).to_string(), "all".into()];
        match self {
            Self::Spirv => Class::REGISTERS.into_iter().flat_map(shift).collect(),
            Self::Glsl => vec!["-glsl-fix-clip-range".into(), "-glsl-flip-y".into()],
            _ => Vec::new(),
        }
    }
}

/// In the order of a pipeline.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Stage {
    Compute,
    Vertex,
    Hull,
    Domain,
    Geometry,
    Pixel,
    Amplification,
    Mesh,
    Library,
}

/// The compiler's output for one entry point, or for one library.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Shader {
    pub stage: Stage,
    pub entry: String,
    pub code: Vec<u8>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Job {
    pub work: Work,
    pub resources: Vec<Resource>,
    pub push_constants: Vec<u8>,
    /// Buffers whose device addresses follow the push constants.
    pub addresses: Vec<Register>,
    pub specializations: Vec<Specialization>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Work {
    /// Groups of a compute, amplification or mesh shader.
    Dispatch([u32; 3]),
    /// Instances of a list of triangles, or of patches of three if there is a hull shader.
    Draw { vertices: u32, instances: u32 },
    /// Rays of a library's generation shader.
    Trace([u32; 3]),
}

impl Default for Work {
    fn default() -> Self {
        Self::Dispatch([1; 3])
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Specialization {
    pub id: u32,
    pub scalar: Scalar,
    pub bytes: Vec<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Class {
    Cbv,
    Srv,
    Uav,
    Sampler,
    /// A render target: a two-dimensional texture. Its index is that of `SV_Target`.
    Target,
    /// One attribute of the vertices: a typed buffer. Its index is the location.
    Vertex,
}

impl Class {
    pub const REGISTERS: [Class; 4] = [Self::Cbv, Self::Srv, Self::Uav, Self::Sampler];
    /// Vulkan has one row of bindings, of which each class gets this many.
    pub const BINDINGS: u32 = 10_000;

    pub fn letter(self) -> char {
        b"btusov"[self as usize].into()
    }

    pub fn binding(self, index: u32) -> u32 {
        self as u32 * Self::BINDINGS + index
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Register {
    pub class: Class,
    pub index: u32,
    pub space: u32,
}

impl std::fmt::Display for Register {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{}{}", self.class.letter(), self.index)?;
        if self.space == 0 { Ok(()) } else { write!(f, " space{}", self.space) }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Resource {
    pub register: Register,
    pub kind: Kind,
    /// Of a typed buffer's or a texture's texels.
    pub format: Format,
    pub extent: Extent,
    /// One, or one for each element of a resource array.
    pub elements: Vec<Element>,
}

impl Resource {
    /// A constant buffer in a `b` register, else a structured buffer.
    pub fn buffer(register: Register, bytes: Vec<u8>) -> Self {
        Self {
            register,
            kind: if register.class == Class::Cbv { Kind::Constant } else { Kind::Structured },
            format: Format { scalar: Scalar::U32, channels: 1 },
            extent: Extent::default(),
            elements: vec![Element { bytes, ..Element::default() }],
        }
    }

    /// A render target of four floats a pixel, which start as zeros.
    pub fn target(index: u32, width: u32, height: u32) -> Self {
        let register = Register { class: Class::Target, index, space: 0 };
        Self {
            kind: Kind::Texture(Shape::D2),
            format: Format { scalar: Scalar::F32, channels: 4 },
            extent: Extent { size: [width, height, 1], ..Extent::default() },
            ..Self::buffer(register, vec![0; (width * height * 16) as usize])
        }
    }

    pub fn is_writable(&self) -> bool {
        matches!(self.register.class, Class::Uav | Class::Target)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Kind {
    Constant,
    Structured,
    Raw,
    Typed,
    Texture(Shape),
    Sampler,
    /// An acceleration structure: nine floats for each triangle, then six for each of this many boxes. The triangles
    /// are instance 0 and the boxes instance 1, with those hit groups and the ids 100 and 101. Nothing is opaque.
    Scene {
        boxes: u32,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Shape {
    D1,
    D1Array,
    D2,
    D2Array,
    D3,
    Cube,
    CubeArray,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Element {
    /// A texture's are mip by mip, each with all of its layers.
    pub bytes: Vec<u8>,
    /// A structured buffer's hidden counter. One that is not given starts at 0.
    pub counter: Option<u32>,
    pub sampler: Sampler,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Scalar {
    U16,
    I16,
    F16,
    U32,
    I32,
    F32,
    U64,
    I64,
    F64,
}

impl Scalar {
    pub fn size(self) -> usize {
        2 << (self as usize / 3)
    }

    pub fn is_float(self) -> bool {
        matches!(self, Self::F16 | Self::F32 | Self::F64)
    }

    pub fn is_signed(self) -> bool {
        matches!(self, Self::I16 | Self::I32 | Self::I64)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Format {
    pub scalar: Scalar,
    pub channels: u32,
}

impl Format {
    pub fn size(self) -> usize {
        self.scalar.size() * self.channels as usize
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Extent {
    pub size: [u32; 3],
    /// Six for each cube.
    pub layers: u32,
    pub mips: u32,
}

impl Default for Extent {
    fn default() -> Self {
        Self { size: [1; 3], layers: 1, mips: 1 }
    }
}

impl Extent {
    pub fn mip_size(self, mip: u32) -> [u32; 3] {
        self.size.map(|length| length.unbounded_shr(mip).max(1))
    }

    /// How many texels the mips before this one hold.
    pub fn texels_before(self, mip: u32) -> usize {
        let texels = |mip| self.mip_size(mip).iter().map(|&length| length as usize).product::<usize>();
        (0..mip).map(texels).sum::<usize>() * self.layers as usize
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sampler {
    pub linear: bool,
    pub address: Address,
    pub compare: Option<Compare>,
}

/// In Vulkan's order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Address {
    Repeat,
    Mirror,
    #[default]
    Clamp,
    Border,
    MirrorOnce,
}

/// In Vulkan's order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Compare {
    Never,
    Less,
    Equal,
    LessEqual,
    Greater,
    NotEqual,
    GreaterEqual,
    Always,
}

/// What a shader becomes on a GPU.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Cost {
    pub instructions: u64,
    /// Vector registers.
    pub registers: u64,
    /// Not 0 if it keeps values in memory.
    pub spilled: u64,
}

impl std::fmt::Display for Cost {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{:6} {:3} {:5}", self.instructions, self.registers, self.spilled)
    }
}
