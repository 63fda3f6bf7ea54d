//! The variables that stand for resources.

use base::Code;
use ir::{Flags, Object, ObjectKind, Op, Origin, Resource, ResourceId, Scalar, Ty, Value};
use spirv::{Capability, Decoration, ImageFormat, Op as Spv, StorageClass};

use crate::features::NEVER;
use crate::memory::{Index, Place};
use crate::type_names::type_name;
use crate::types::{BlockKey, Contents};
use crate::{Id, Writer};

/// One of the variables of a resource.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum View {
    Main,
    Counter,
    /// A raw buffer as 64-bit words, on the same binding, for atomics.
    Wide,
}

/// With the element, when arrays are flattened.
pub type Key = (ResourceId, View, Option<u32>);

#[derive(Clone, Copy)]
pub struct Descriptor {
    variable: Id,
    class: StorageClass,
    /// The type of one element: a block, image, sampled image or sampler.
    pub ty: Id,
    /// For an image or sampled image, the image's type.
    pub image: Id,
    pub format: ImageFormat,
}

fn is_block(kind: ObjectKind) -> bool {
    use ObjectKind::*;
    matches!(kind, RawBuffer | StructuredBuffer | AppendBuffer | ConsumeBuffer | ConstantBuffer | TextureBuffer)
}

/// As `[1][2]`, from an index that counts through all dimensions.
fn subscripts(types: &ir::Types, array: Ty, element: u32) -> String {
    let Some((inner, _)) = types.as_array(array) else { return String::new() };
    let stride = types.innermost(inner).1.max(1);
    format!("[{}]{}", element / stride, subscripts(types, inner, element % stride))
}

impl Writer<'_> {
    pub(crate) fn is_block(&self, handle: Value) -> bool {
        is_block(self.module.object(handle).kind)
    }

    pub(crate) fn counter_type(&self) -> Ty {
        if self.options.is_glslang { Ty::UINT } else { Ty::INT }
    }

    pub(crate) fn is_non_uniform(&self, handle: Value) -> bool {
        self.module[handle].flags.contains(Flags::NON_UNIFORM)
    }

    /// Declares the variables of a resource that nothing may use.
    pub(crate) fn keep_resource(&mut self, id: ResourceId) {
        let resource = &self.module.resources[id];
        let (object, count) = (self.module.object_of(id), self.module.array_length(id));
        let is_unbound = self.bindings[id].slot.is_none() && matches!(resource.origin, Origin::Block | Origin::Globals);
        if is_unbound
            || self.is_in_heap(resource)
            || resource.is_combined && object.is_sampler()
            || matches!(object.kind, ObjectKind::Feedback(_))
        {
            return;
        }
        let flattened = count.filter(|&count| count > 0 && self.options.bindings.flatten_arrays);
        for element in (0..flattened.unwrap_or(1)).map(|element| flattened.and(Some(element))) {
            self.descriptor((id, View::Main, element));
            if self.bindings[id].counter.is_some() {
                self.descriptor((id, View::Counter, element));
            }
        }
    }

    /// The descriptor that a handle names, and its place.
    pub(crate) fn locate_handle(&mut self, handle: Value, view: View) -> (Descriptor, Place) {
        let module = self.module;
        let inst = &module[handle];
        if inst.op != Op::Handle {
            let id = self.fail(Code::ResourceChoice, format_args!("this does not lead to one global resource"));
            let class = StorageClass::Uniform;
            let descriptor = Descriptor { variable: id, class, ty: id, image: id, format: ImageFormat::Unknown };
            return (descriptor, Place::new(id, class, Ty::UINT));
        }
        let id = ResourceId(inst.imm as u32);
        let (object, count) = (module.object_of(id), module.array_length(id));
        let mut index = module.args(handle).first().filter(|index| index.is_some()).map(|&index| self.index(index));
        let mut element = None;
        if self.options.bindings.flatten_arrays && count.is_some_and(|count| count > 0) {
            element = Some(match index.take() {
                Some(Index::Constant(number)) => number,
                _ => {
                    self.not_implemented("this variable index into a flattened array of resources");
                    0
                }
            });
        }
        let descriptor = match index.take_if(|_| self.is_in_heap(&module.resources[id])) {
            Some(index) => self.heap_descriptor(id, view, index),
            None => self.descriptor((id, view, element)),
        };
        let word = Ty::scalar(if view == View::Wide { Scalar::U64 } else { Scalar::U32 });
        let mut place = Place::new(descriptor.variable, descriptor.class, word);
        place.block = Some(descriptor.ty);
        place.scope = self.scope_of(id);
        place.path.extend(index);
        if let Some(Index::Dynamic(_)) = index {
            place.is_non_uniform = self.is_non_uniform(handle);
            self.require_indexing(object, place.is_non_uniform);
        }
        (descriptor, place)
    }

    fn heap_descriptor(&mut self, id: ResourceId, view: View, index: Index) -> Descriptor {
        if view == View::Counter {
            self.not_implemented("a counter in the heap of -fspv-use-descriptor-heap");
        }
        let (resource, object) = (&self.module.resources[id], self.module.object_of(id));
        let it = if is_block(object.kind) {
            self.block_descriptor(resource, object, view)
        } else {
            self.opaque(resource, object)
        };
        Descriptor { variable: self.heap_pointer(id, index, it.ty, it.class), ..it }
    }

    pub(crate) fn descriptor_place(&mut self, handle: Value, view: View) -> Place {
        self.locate_handle(handle, view).1
    }

    /// The block of a constant buffer, or the array of a structured one.
    pub(crate) fn contents(&mut self, handle: Value, ty: Ty) -> Place {
        if matches!(self.module.object(handle).kind, ObjectKind::Node(_)) {
            return self.records(handle);
        }
        let mut place = Place { ty, ..self.descriptor_place(handle, View::Main) };
        if self.block_fields(ty).is_none() {
            place.path.push(Index::Constant(0));
            place.block = None;
        }
        place
    }

    /// Loads an image, a sampler or an acceleration structure. A ray query is its variable.
    pub(crate) fn object(&mut self, handle: Value) -> Id {
        self.load_handle(handle).1
    }

    pub(crate) fn load_handle(&mut self, handle: Value) -> (Descriptor, Id) {
        let (descriptor, place) = self.locate_handle(handle, View::Main);
        let pointer = self.chain_as(&place, descriptor.ty);
        let loaded = self.op_as(Spv::Load, descriptor.ty, &[pointer]);
        (descriptor, self.mark_non_uniform(loaded, place.is_non_uniform))
    }

    fn require_indexing(&mut self, object: Object, is_non_uniform: bool) {
        use Capability::*;
        let (dynamic, non_uniform) = match (object.kind, object.is_writable()) {
            (ObjectKind::AccelerationStructure, _) => return,
            (ObjectKind::ConstantBuffer, _) => (None, UniformBufferArrayNonUniformIndexing),
            (kind, _) if is_block(kind) => (None, StorageBufferArrayNonUniformIndexing),
            (ObjectKind::TypedBuffer, false) => {
                (Some(UniformTexelBufferArrayDynamicIndexing), UniformTexelBufferArrayNonUniformIndexing)
            }
            (ObjectKind::TypedBuffer, true) => {
                (Some(StorageTexelBufferArrayDynamicIndexing), StorageTexelBufferArrayNonUniformIndexing)
            }
            (ObjectKind::SubpassInput | ObjectKind::SubpassInputMs, _) => {
                (Some(InputAttachmentArrayDynamicIndexing), InputAttachmentArrayNonUniformIndexing)
            }
            (_, true) => (None, StorageImageArrayNonUniformIndexing),
            (_, false) => (None, SampledImageArrayNonUniformIndexing),
        };
        // DXC asks for no capability for a uniform index, and an application may not have enabled its feature.
        if is_non_uniform {
            [Some(ShaderNonUniform), dynamic, Some(non_uniform)].into_iter().flatten().for_each(|it| self.require(it));
        }
    }

    fn descriptor(&mut self, key: Key) -> Descriptor {
        let descriptor = self.declared_descriptor(key);
        self.touch(descriptor.variable, descriptor.class);
        if key.1 == View::Counter && self.options.reflect {
            self.descriptor((key.0, View::Main, key.2));
        }
        descriptor
    }

    fn declared_descriptor(&mut self, key: Key) -> Descriptor {
        self.descriptors.get(&key).copied().unwrap_or_else(|| {
            let span = std::mem::replace(&mut self.span, self.module.resources[key.0].span);
            let descriptor = self.declare_descriptor(key);
            self.span = span;
            self.descriptors.insert(key, descriptor);
            descriptor
        })
    }

    fn declare_descriptor(&mut self, (id, view, element): Key) -> Descriptor {
        // What a decoration names must come before its target.
        let names_counter = self.options.reflect && view == View::Main && self.bindings[id].counter.is_some();
        let counter = names_counter.then(|| self.declared_descriptor((id, View::Counter, element)).variable);
        let resource = &self.module.resources[id];
        let (object, count) = (self.module.object_of(id), self.module.array_length(id));
        let mut descriptor = if is_block(object.kind) {
            self.block_descriptor(resource, object, view)
        } else {
            let descriptor = self.opaque(resource, object);
            let format = descriptor.format as usize;
            self.placements.formats[id] = (format != 0).then(|| crate::images::FORMATS[format]);
            descriptor
        };
        let ty = match count.filter(|_| element.is_none()) {
            Some(count) => self.array_type(descriptor.ty, count, 0),
            None => descriptor.ty,
        };
        if count == Some(0) {
            self.require(Capability::RuntimeDescriptorArray);
        }
        let prefix = if view == View::Counter { "counter.var." } else { "" };
        let suffix = element.map(|element| subscripts(&self.module.types, resource.ty, element)).unwrap_or_default();
        let variable = self.variable(descriptor.class, ty, None, &[prefix, &resource.name, &suffix].concat());
        descriptor.variable = variable;

        let binding = self.bindings[id];
        if let Some(slot) = if view == View::Counter { binding.counter } else { binding.slot } {
            self.out.decorate(variable, Decoration::DescriptorSet, &[slot.set]);
            self.out.decorate(variable, Decoration::Binding, &[slot.binding.wrapping_add(element.unwrap_or(0))]);
        } else if view == View::Counter {
            self.lacks("a counter on this buffer");
        }
        if (resource.is_coherent || object.access == ir::Access::RasterizerOrdered) && !self.has_memory_model() {
            self.out.decorate(variable, Decoration::Coherent, &[]);
        }
        if !is_block(object.kind) {
            self.relax(variable, object.element);
        }
        if let Some(index) = resource.input_attachment {
            self.out.decorate(variable, Decoration::InputAttachmentIndex, &[index]);
        }
        match view {
            View::Main => self.apply_decorations(variable, &resource.decorations),
            View::Wide => {
                let words = self.descriptor((id, View::Main, element)).variable;
                [variable, words].into_iter().for_each(|alias| self.out.decorate(alias, Decoration::Aliased, &[]));
            }
            View::Counter => {}
        }
        if let Some(counter) = counter {
            self.require_extension("SPV_GOOGLE_hlsl_functionality1", NEVER);
            self.out.decorations.push(Spv::DecorateId, &[variable, Decoration::CounterBuffer as u32, counter]);
        }
        if self.options.reflect && view == View::Main {
            self.reflect_type(variable, resource, object);
        }
        descriptor
    }

    fn block_descriptor(&mut self, resource: &Resource, object: Object, view: View) -> Descriptor {
        use Capability::{StorageBuffer16BitAccess, StoragePushConstant16, UniformAndStorageBuffer16BitAccess};
        let storage = if self.version() >= 3 { StorageClass::StorageBuffer } else { StorageClass::Uniform };
        let (class, short) = match (resource.origin, object.kind) {
            (Origin::PushConstant, _) => (StorageClass::PushConstant, StoragePushConstant16),
            (Origin::ShaderRecord, _) => (StorageClass::ShaderRecordBufferKHR, StorageBuffer16BitAccess),
            (_, ObjectKind::ConstantBuffer) => (StorageClass::Uniform, UniformAndStorageBuffer16BitAccess),
            _ => (storage, StorageBuffer16BitAccess),
        };
        if class == StorageClass::ShaderRecordBufferKHR {
            self.require(self.ray_tracing());
        }
        if self.holds_bits(object.element, 16) {
            self.require(short);
        }
        let is_storage = object.kind != ObjectKind::ConstantBuffer;
        let key = BlockKey {
            contents: match view {
                View::Main if object.kind == ObjectKind::RawBuffer => Contents::Words(Scalar::U32),
                View::Main => Contents::Stored(resource.stored.unwrap_or(Ty::UINT)),
                View::Counter => Contents::Stored(self.counter_type()),
                View::Wide => Contents::Words(Scalar::U64),
            },
            decoration: if is_storage && class == StorageClass::Uniform {
                Decoration::BufferBlock
            } else {
                Decoration::Block
            },
            is_read_only: is_storage && !object.is_writable(),
        };
        let element = type_name(self.module, object.element);
        let vendor = if self.ray_tracing() == Capability::RayTracingNV { "NV" } else { "KHR" };
        let name = match (view, resource.origin) {
            (View::Counter, _) => "type.ACSBuffer.counter".to_owned(),
            (_, Origin::Block | Origin::Globals) => format!("type.{}", resource.name),
            (_, Origin::PushConstant) => format!("type.PushConstant.{element}"),
            (_, Origin::ShaderRecord) => format!("type.ShaderRecordBuffer{vendor}.{element}"),
            _ if object.kind == ObjectKind::RawBuffer => format!("type.{}", object.name()),
            _ => format!("type.{}.{element}", object.name()),
        };
        Descriptor { variable: 0, class, ty: self.block_type(key, name), image: 0, format: ImageFormat::Unknown }
    }

    /// The type of an object that belongs to no resource.
    pub(crate) fn handle_type(&mut self, ty: Ty, object: Object) -> Id {
        let stored = self.stored.contents.get(&ty).copied();
        let resource = Resource { stored, ..Resource::new("", ty, Origin::Variable, self.span) };
        if is_block(object.kind) {
            self.block_descriptor(&resource, object, View::Main).ty
        } else {
            self.opaque(&resource, object).ty
        }
    }

    fn opaque(&mut self, resource: &Resource, object: Object) -> Descriptor {
        let (mut image, mut format) = (0, ImageFormat::Unknown);
        let ty = match object.kind {
            ObjectKind::Sampler | ObjectKind::ComparisonSampler => self.out.type_of(Spv::TypeSampler, &[]),
            ObjectKind::AccelerationStructure => {
                self.require(if self.entry.stage().is_ray_tracing() {
                    self.ray_tracing()
                } else {
                    Capability::RayQueryKHR
                });
                self.out.type_of(Spv::TypeAccelerationStructureKHR, &[])
            }
            ObjectKind::Feedback(_) => self.lacks("a feedback texture"),
            kind => {
                format = self.image_format(resource, object);
                image = self.image_type(object, format);
                let is_combined = resource.is_combined || matches!(kind, ObjectKind::SampledTexture(_));
                if is_combined { self.out.type_of(Spv::TypeSampledImage, &[image]) } else { image }
            }
        };
        Descriptor { variable: 0, class: StorageClass::UniformConstant, ty, image, format }
    }
}
