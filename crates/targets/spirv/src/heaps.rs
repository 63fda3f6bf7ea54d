//! `-fspv-use-descriptor-heap`: the two heaps as the built-in variables of `SPV_EXT_descriptor_heap`.

use ir::{Access, Dim, Object, ObjectKind, Origin, Resource, Scalar, Ty};
use spirv::{BuiltIn, Capability, Decoration, ImageFormat, Op as Spv, StorageClass};

use crate::features::NEVER;
use crate::memory::Index;
use crate::{Id, Writer};

const CLASS: StorageClass = StorageClass::UniformConstant;

#[derive(Clone, Copy)]
pub struct Heap {
    variable: Id,
    /// A constant: the bytes from one descriptor to the next.
    stride: Id,
}

impl Writer<'_> {
    pub(crate) fn is_in_heap(&self, resource: &Resource) -> bool {
        resource.origin == Origin::Heap && self.options.bindings.native_heaps
    }

    pub(crate) fn untyped_pointer(&mut self, class: StorageClass) -> Id {
        self.out.type_of(Spv::TypeUntypedPointerKHR, &[class as u32])
    }

    /// A pointer to an image, a sampler or an acceleration structure, or in any other `class` to a buffer's block.
    pub(crate) fn heap_pointer(&mut self, id: ir::ResourceId, index: Index, ty: Id, class: StorageClass) -> Id {
        let heap = self.heap(self.module.object_of(id).is_sampler());
        let element = if class == CLASS { ty } else { self.out.type_of(Spv::TypeBufferEXT, &[class as u32]) };
        let (array, is_new) = self.out.intern_tagged(Spv::TypeRuntimeArray, None, &[element], u32::MAX);
        if is_new {
            self.out.decorations.push(Spv::DecorateId, &[array, Decoration::ArrayStrideIdEXT as u32, heap.stride]);
        }
        let (untyped, index) = (self.untyped_pointer(CLASS), self.index_id(index));
        let mut pointer = self.op_as(Spv::UntypedAccessChainKHR, untyped, &[array, heap.variable, index]);
        if class != CLASS {
            let typed = self.pointer_type(class, ty);
            pointer = self.op_as(Spv::BufferPointerEXT, typed, &[pointer]);
        }
        let owner = if class == CLASS { heap.variable } else { pointer };
        if self.module.resources[id].is_coherent
            && !self.has_memory_model()
            && self.marked.insert((owner, Decoration::Coherent))
        {
            self.out.decorate(owner, Decoration::Coherent, &[]);
        }
        pointer
    }

    fn heap(&mut self, of_samplers: bool) -> Heap {
        let heap = self.heaps[usize::from(of_samplers)].unwrap_or_else(|| self.declare_heap(of_samplers));
        self.heaps[usize::from(of_samplers)] = Some(heap);
        self.touch(heap.variable, CLASS);
        heap
    }

    fn declare_heap(&mut self, of_samplers: bool) -> Heap {
        self.require(Capability::DescriptorHeapEXT);
        self.require_extension("SPV_KHR_untyped_pointers", NEVER);
        let (uint, untyped) = (self.ty(Ty::UINT), self.untyped_pointer(CLASS));
        let variable = self.out.declare(Spv::UntypedVariableKHR, Some(untyped), &[CLASS as u32]);
        let (name, built_in) = match of_samplers {
            true => ("sampler_heap", BuiltIn::SamplerHeapEXT),
            false => ("resource_heap", BuiltIn::ResourceHeapEXT),
        };
        self.out.name(variable, name);
        self.out.decorate(variable, Decoration::BuiltIn, &[built_in as u32]);
        if of_samplers {
            let sampler = self.out.type_of(Spv::TypeSampler, &[]);
            return Heap { variable, stride: self.out.constant(Spv::ConstantSizeOfEXT, uint, &[sampler]) };
        }
        // As in Direct3D one index serves every kind of resource, so each has the room of the largest.
        let texture = Object::new(ObjectKind::Texture(Dim::D2), Access::Read, Ty::scalar(Scalar::F32));
        let kinds = [
            self.image_type(texture, ImageFormat::Unknown),
            self.out.type_of(Spv::TypeBufferEXT, &[StorageClass::Uniform as u32]),
        ];
        let ([image, buffer], bool) =
            (kinds.map(|kind| self.out.constant(Spv::ConstantSizeOfEXT, uint, &[kind])), self.ty(Ty::BOOL));
        let is_image = self.out.constant(Spv::SpecConstantOp, bool, &[Spv::UGreaterThan as u32, image, buffer]);
        Heap {
            variable,
            stride: self.out.constant(Spv::SpecConstantOp, uint, &[Spv::Select as u32, is_image, image, buffer]),
        }
    }
}
