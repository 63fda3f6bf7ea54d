//! The resources that a shader uses: their registers, and how DXIL describes them.

use base::{HashMap, OrderBy, Result, bail};
use ir::{Access, Dim, Module, Norm, Object, ObjectKind, Origin, ResourceId, Scalar};
use rootsig::Class;

use crate::Options;
use crate::buffer_layout::Layouts;
use crate::resource_types::{self, Names};

pub use bind::registers::UNBOUNDED;

const MAX_CONSTANT_BYTES: u32 = 65536;
const MAX_STRIDE: u32 = 2048;

#[derive(Clone, Debug)]
pub struct Binding {
    pub resource: ResourceId,
    pub object: Object,
    pub class: Class,
    /// Its position among those of its class.
    pub id: u32,
    pub space: u32,
    /// `None` in a library, until it is linked.
    pub first: Option<u32>,
    pub count: u32,
    pub is_array: bool,
    pub is_from_heap: bool,
    /// The size of a constant or texture buffer, or the stride of a structured one.
    pub bytes: u32,
    pub has_counter: bool,
    pub is_coherent: bool,
    pub is_reorder_coherent: bool,
    pub has_wide_atomics: bool,
    pub names: Names,
}

impl Binding {
    fn new(module: &Module, layouts: &mut Layouts, id: ResourceId) -> Option<Self> {
        let resource = &module.resources[id];
        let (ty, count) = module.types.innermost(resource.ty);
        let object = module.types.as_object(ty)?;
        let class = match object.class() {
            _ if matches!(object.kind, ObjectKind::Feedback(_)) => Class::Uav,
            b'b' => Class::Cbv,
            b's' => Class::Sampler,
            b'u' => Class::Uav,
            _ => Class::Srv,
        };
        let bytes = match object.kind {
            ObjectKind::ConstantBuffer | ObjectKind::TextureBuffer => layouts.size(true, object.element, false),
            _ if is_structured(object) => layouts.stride(false, object.element, object.row_major),
            _ => 0,
        };
        Some(Self {
            resource: id,
            object,
            class,
            id: 0,
            space: resource.space.unwrap_or(0),
            // As in DXC, a texture may name an `s` register and a sampler a `t`, and only the number counts.
            first: resource
                .register
                .filter(|it| {
                    it.0 == class.letter() as u8 || [it.0, class.letter() as u8].iter().all(|it| b"st".contains(it))
                })
                .map(|it| it.1),
            count: if count == 0 { UNBOUNDED } else { count },
            is_array: ty != resource.ty,
            is_from_heap: resource.origin == Origin::Heap,
            bytes,
            has_counter: resource.uses_counter,
            is_coherent: resource.is_coherent && class == Class::Uav,
            is_reorder_coherent: resource.is_reorder_coherent && class == Class::Uav,
            has_wide_atomics: false,
            names: Names::default(),
        })
    }

    /// The first and last register.
    pub fn range(&self) -> (u32, u32) {
        match self.first {
            _ if self.count == UNBOUNDED => (self.first.unwrap_or(u32::MAX), u32::MAX),
            Some(first) => (first, first.saturating_add(self.count - 1)),
            None => (u32::MAX, u32::MAX.wrapping_add(self.count - 1)),
        }
    }

    /// DXIL's `ResourceKind`.
    pub fn kind(&self) -> u32 {
        match self.object.kind {
            ObjectKind::Texture(dim) | ObjectKind::SampledTexture(dim) => [1, 6, 2, 7, 3, 8, 4, 5, 9][dim as usize],
            ObjectKind::TypedBuffer => 10,
            ObjectKind::RawBuffer => 11,
            ObjectKind::StructuredBuffer | ObjectKind::AppendBuffer | ObjectKind::ConsumeBuffer => 12,
            ObjectKind::ConstantBuffer => 13,
            ObjectKind::Sampler | ObjectKind::ComparisonSampler => 14,
            ObjectKind::TextureBuffer => 15,
            ObjectKind::AccelerationStructure => 16,
            ObjectKind::Feedback(dim) => 17 + u32::from(dim == Dim::D2Array),
            _ => 0,
        }
    }

    pub fn is_typed(&self) -> bool {
        matches!(self.object.kind, ObjectKind::Texture(_) | ObjectKind::TypedBuffer)
    }

    pub fn is_ordered(&self) -> bool {
        self.object.access == Access::RasterizerOrdered
    }

    /// The type and count of a texel's components. Wide ones are stored as pairs of uints.
    pub fn texel(&self) -> (u32, u32) {
        let (scalar, count) = (self.object.element.component(), self.object.element.columns());
        let is_words = scalar.bits() == 64 || scalar == Scalar::Bool;
        (if is_words { component_type(Scalar::U32) } else { normalised_type(scalar, self.object.norm) }, count)
    }

    /// The two words that annotate a handle from shader model 6.6 on.
    pub fn properties(&self, alignment: u32) -> [u32; 2] {
        let flags = [
            self.class == Class::Uav,
            self.is_ordered(),
            self.is_coherent,
            self.has_counter || self.object.kind == ObjectKind::ComparisonSampler,
            self.is_reorder_coherent,
        ];
        let flags: u32 = flags.iter().zip(12..).map(|(&flag, bit)| u32::from(flag) << bit).sum();
        let detail = match self.object.kind {
            _ if self.is_typed() => self.texel().0 | self.texel().1 << 8 | self.object.count << 16,
            ObjectKind::Feedback(_) => self.object.count,
            _ => self.bytes,
        };
        [self.kind() | alignment.max(1).ilog2() << 8 | flags, detail]
    }

    /// The `PSVResourceType`.
    pub fn validation_type(&self) -> u32 {
        let shape = match self.object.kind {
            ObjectKind::RawBuffer | ObjectKind::AccelerationStructure => 1,
            _ if is_structured(self.object) => 2 + u32::from(self.has_counter),
            _ => 0,
        };
        match self.class {
            Class::Sampler => 1,
            Class::Cbv => 2,
            Class::Srv => 3 + shape,
            Class::Uav => 6 + shape,
        }
    }
}

pub fn is_structured(object: Object) -> bool {
    matches!(object.kind, ObjectKind::StructuredBuffer | ObjectKind::AppendBuffer | ObjectKind::ConsumeBuffer)
}

pub fn normalised_type(scalar: Scalar, norm: Norm) -> u32 {
    match (scalar, norm) {
        (Scalar::F16 | Scalar::MinF16, Norm::Signed) => 11,
        (Scalar::F16 | Scalar::MinF16, Norm::Unsigned) => 12,
        (Scalar::F32, Norm::Signed) => 13,
        (Scalar::F32, Norm::Unsigned) => 14,
        _ => component_type(scalar),
    }
}

/// DXIL's `ComponentType`.
pub fn component_type(scalar: Scalar) -> u32 {
    match scalar {
        Scalar::Bool => 1,
        Scalar::I16 | Scalar::MinI16 => 2,
        Scalar::U16 | Scalar::MinU16 => 3,
        Scalar::I32 => 4,
        Scalar::U32 => 5,
        Scalar::I64 => 6,
        Scalar::U64 => 7,
        Scalar::F16 | Scalar::MinF16 => 8,
        Scalar::F32 => 9,
        Scalar::F64 => 10,
    }
}

#[derive(Default)]
pub struct Resources {
    /// Those with registers, in order of declaration, and then those from the heaps.
    all: Vec<Binding>,
    bound: usize,
    positions: HashMap<ResourceId, usize>,
}

impl Resources {
    pub fn new(module: &Module, layouts: &mut Layouts, is_used: &[bool], options: &Options) -> Result<Self> {
        let is_heap = |id: ResourceId| module.resources[id].origin == Origin::Heap;
        let mut ids: Vec<ResourceId> = module.resources.keys().filter(|id| is_used[id.0 as usize]).collect();
        ids.order_by(|&id| (is_heap(id), module.resources[id].origin != Origin::Globals, declaration_turn(module, id)));
        let mut all: Vec<Binding> = ids.iter().filter_map(|&id| Binding::new(module, layouts, id)).collect();
        let (bound, mut counts) = (all.iter().filter(|it| !is_heap(it.resource)).count(), [0; 4]);
        for binding in &mut all[..bound] {
            binding.id = counts[binding.class as usize];
            counts[binding.class as usize] += 1;
        }
        all.iter().try_for_each(|binding| check(module, binding, options))?;
        let reserved = module.resources.keys().filter(|id| options.reserves_unused && !is_used[id.0 as usize]);
        let reserved: Vec<Binding> = reserved.filter_map(|id| Binding::new(module, layouts, id)).collect();
        crate::registers::allocate(module, &mut all[..bound], &reserved, options)?;
        resource_types::name_all(module, &mut all[..bound], options.profile.stage == ir::Stage::Library);
        Ok(Self::of(all))
    }

    /// Those from the heaps come last.
    pub fn of(all: Vec<Binding>) -> Self {
        let positions = all.iter().enumerate().map(|(at, it)| (it.resource, at)).collect();
        Self { bound: all.partition_point(|it| !it.is_from_heap), all, positions }
    }

    /// `None` for a resource that only dead code uses.
    pub fn find(&self, id: ResourceId) -> Option<&Binding> {
        Some(&self.all[*self.positions.get(&id)?])
    }

    pub fn set_wide_atomics(&mut self, id: ResourceId) {
        self.all[self.positions[&id]].has_wide_atomics = true;
    }

    pub fn bound(&self) -> &[Binding] {
        &self.all[..self.bound]
    }

    pub fn of_class(&self, class: Class) -> impl Iterator<Item = &Binding> {
        self.bound().iter().filter(move |binding| binding.class == class)
    }
}

/// DXC makes resources of the members of structs after the others, by constant buffer, and of texture buffers last.
fn declaration_turn(module: &Module, id: ResourceId) -> (bool, Option<Option<ResourceId>>) {
    let resource = &module.resources[id];
    let object = module.types.as_object(module.types.innermost(resource.ty).0);
    let is_texture_buffer = object.is_some_and(|object| object.kind == ObjectKind::TextureBuffer);
    (is_texture_buffer, resource.name.contains('.').then_some(resource.block))
}

fn check(module: &Module, binding: &Binding, options: &Options) -> Result<()> {
    let resource = &module.resources[binding.resource];
    let (name, span, bytes) = (&resource.name, resource.span, binding.bytes);
    if binding.kind() == 0 || matches!(binding.object.kind, ObjectKind::SampledTexture(_)) {
        bail!(Direct3D, span, "'{name}' has a type that only Vulkan has");
    }
    if binding.count != UNBOUNDED && binding.first.is_some_and(|first| first.checked_add(binding.count - 1).is_none()) {
        bail!(Register, span, "the registers of '{name}' go past the last one");
    }
    if options.skips_validation {
        return Ok(());
    }
    if binding.is_ordered()
        && resource.origin != Origin::Heap
        && !matches!(options.profile.stage, ir::Stage::Pixel | ir::Stage::Library)
    {
        bail!(Direct3D, span, "only a pixel shader can use the rasterizer-ordered view '{name}'");
    }
    if binding.is_reorder_coherent && options.profile.model.1 < 9 {
        bail!(Availability, span, "'reordercoherent' needs shader model 6.9");
    }
    if binding.is_coherent && matches!(binding.object.kind, ObjectKind::AppendBuffer | ObjectKind::ConsumeBuffer) {
        bail!(Direct3D, span, "an append or consume buffer cannot be 'globallycoherent'");
    }
    if binding.class == Class::Uav
        && binding.object.dim().is_some_and(Dim::is_multisampled)
        && options.profile.model.1 < 7
    {
        bail!(Availability, span, "a writable multisampled texture needs shader model 6.7");
    }
    if binding.class == Class::Cbv && bytes > MAX_CONSTANT_BYTES {
        bail!(Direct3D, span, "constant buffer '{name}' has {bytes} bytes; the limit is {MAX_CONSTANT_BYTES}");
    }
    if is_structured(binding.object) && bytes > MAX_STRIDE {
        bail!(Direct3D, span, "an element of '{name}' has {bytes} bytes; the limit is {MAX_STRIDE}");
    }
    Ok(())
}
