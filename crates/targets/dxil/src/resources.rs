//! The resources that a shader uses: their registers, and how DXIL describes them.

use base::{HashMap, Result};
use bind::direct3d::{Slot, dxil_slots};
use ir::{Dim, Module, Norm, ObjectKind, ResourceId, Scalar, Stage};
use rootsig::Class;

use crate::Options;
use crate::resource_types::{self, Names};

/// It dereferences to its slot.
#[derive(Clone, Debug)]
pub struct Binding {
    pub slot: Slot,
    pub has_counter: bool,
    pub is_coherent: bool,
    pub is_reorder_coherent: bool,
    pub has_wide_atomics: bool,
    pub names: Names,
}

impl std::ops::Deref for Binding {
    type Target = Slot;

    fn deref(&self) -> &Slot {
        &self.slot
    }
}

impl Binding {
    pub fn plain(slot: Slot) -> Self {
        let (has_counter, is_coherent, is_reorder_coherent, has_wide_atomics, names) = Default::default();
        Self { slot, has_counter, is_coherent, is_reorder_coherent, has_wide_atomics, names }
    }

    fn declared(module: &Module, slot: Slot) -> Self {
        let (resource, is_view) = (&module.resources[slot.resource], slot.class == Class::Uav);
        let (is_coherent, is_reorder_coherent) =
            (resource.is_coherent && is_view, resource.is_reorder_coherent && is_view);
        Self { has_counter: resource.uses_counter, is_coherent, is_reorder_coherent, ..Self::plain(slot) }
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
            _ if self.object.is_structured() => 2 + u32::from(self.has_counter),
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
    pub fn new(module: &Module, is_used: &[bool], options: &Options) -> Result<Self> {
        let is_library = options.profile.stage == Stage::Library;
        let default_space = options.auto_binding_space.or((!is_library).then_some(0));
        let slots = dxil_slots(module, is_used, default_space, options.reserves_unused)?;
        let profile = (!options.skips_validation).then_some(options.profile);
        slots.iter().try_for_each(|slot| validate::direct3d::slot(module, slot, profile))?;
        let mut it = Self::of(slots.into_iter().map(|slot| Binding::declared(module, slot)).collect());
        resource_types::name_all(module, &mut it.all[..it.bound], is_library);
        Ok(it)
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
