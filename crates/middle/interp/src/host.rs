//! What a run is given, and what it gives back.

use base::{Diagnostic, HashMap};
use ir::ResourceId;

#[derive(Clone, Debug)]
pub struct Dispatch {
    pub groups: [u32; 3],
    /// By default, what `[WaveSize]` asks for, or 32.
    pub wave_size: Option<u32>,
    /// Instructions that the threads of one group may run between them.
    pub steps: u64,
    /// The id and the bits of each specialisation constant that is not at its default.
    pub constants: Vec<(u32, u64)>,
    /// Whether reading outside a texture, which gives zeros, is a fault.
    pub checks_texture_reads: bool,
    /// The `SV_DispatchThreadID` of a thread to trace.
    pub traced: Option<[u32; 3]>,
}

impl Default for Dispatch {
    fn default() -> Self {
        Self {
            groups: [1; 3],
            wave_size: None,
            steps: 100_000_000,
            constants: Vec::new(),
            checks_texture_reads: false,
            traced: None,
        }
    }
}

/// A resource, and an index if it is an array of them.
pub type Descriptor = (ResourceId, u32);

/// One that is absent is empty.
pub type Resources = HashMap<Descriptor, Contents>;

/// Only the fields for its kind of resource count.
#[derive(Clone, Debug, Default)]
pub struct Contents {
    pub bytes: Vec<u8>,
    pub counter: u32,
    pub image: Image,
    pub sampler: Sampler,
}

/// A texture, or a typed buffer as one row.
#[derive(Clone, Debug, Default)]
pub struct Image {
    /// The last size of an array counts its layers, six for each cube.
    pub size: [u32; 3],
    /// Mip levels, or the samples of a multisampled texture.
    pub levels: u32,
    /// Level by level. Each channel holds the bits of the shader's own scalar type.
    pub texels: Vec<[u64; 4]>,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Sampler {
    pub is_linear: bool,
    pub address: Address,
    /// Whether a comparison holds when the reference is less than the texel, equal to it, and greater.
    pub compare: [bool; 3],
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Address {
    #[default]
    Clamp,
    Repeat,
    Mirror,
    MirrorOnce,
    /// Transparent black.
    Border,
}

#[derive(Debug, Default)]
pub struct Outcome {
    /// From `printf`.
    pub printed: String,
    pub findings: Vec<Diagnostic>,
    /// A module that was lowered without debug information names only the variables that change.
    pub trace: Vec<Step>,
    pub is_trace_cut: bool,
}

/// A value that the traced lane gives a variable, or returns.
#[derive(Debug)]
pub struct Step {
    pub span: base::Span,
    pub name: String,
    pub ty: ir::Ty,
    pub scalars: Vec<(ir::Scalar, u64)>,
}
