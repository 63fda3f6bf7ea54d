//! `VK_EXT_descriptor_heap`, which is newer than `ash`. A resource's index in its heap is its register's number.

use std::ffi::{CStr, c_void};
use std::ptr::{from_ref, null};

use ash::vk;

use super::Module;
use super::memory::{Object, sampler_info, vulkan_format};
use super::session::Session;
use crate::{Class, Job, Kind, Resource, Result};

/// Each with the type of its structure of features.
pub const EXTENSIONS: [(&CStr, i32); 2] =
    [(c"VK_KHR_shader_untyped_pointers", 1000387000), (c"VK_EXT_descriptor_heap", 1000135009)];
const RESOURCE_HEAP: vk::BufferUsageFlags = vk::BufferUsageFlags::from_raw(1 << 28);
const PIPELINE_WITH_HEAPS: vk::PipelineCreateFlags2KHR = vk::PipelineCreateFlags2KHR::from_raw(1 << 36);
const MOST_DESCRIPTORS: u64 = 64;

/// A Vulkan structure: its type, the next in its chain, and its fields.
#[repr(C)]
pub struct Structure<T>(i32, *const c_void, T);

#[repr(C)]
struct Pair<A, B>(A, B);

impl<T> Structure<T> {
    pub fn new(ty: i32, fields: T) -> Self {
        Self(ty, null(), fields)
    }
}

unsafe impl<T> vk::ExtendsPhysicalDeviceFeatures2 for Structure<T> {}
unsafe impl<T> vk::ExtendsPhysicalDeviceProperties2 for Structure<T> {}

type Write = unsafe extern "system" fn(vk::Device, u32, *const c_void, &Pair<*mut u8, usize>) -> vk::Result;
type Bind = unsafe extern "system" fn(vk::CommandBuffer, &Structure<[u64; 4]>);

pub fn are_used(module: &Module) -> bool {
    const CAPABILITY: u32 = 2 << 16 | 17;
    module.words[5..].chunks(2).take_while(|it| it[0] == CAPABILITY).any(|it| it[1] == 5128)
}

impl Session<'_> {
    pub fn dispatch_with_heaps(&self, modules: &[Module], job: &Job, uploads: &[Vec<Object>]) -> Result<()> {
        let crate::Work::Dispatch([x, y, z]) = job.work else { return Err(failed!("heaps are for compute shaders")) };
        let mut limits = Structure::new(1000135008, [0u64; 17]);
        let mut properties = vk::PhysicalDeviceProperties2::default().push_next(&mut limits);
        unsafe { self.gpu.instance.get_physical_device_properties2(self.gpu.physical, &mut properties) };
        let [_, _, _, _, sampler_reserve, _, resource_reserve, sampler, image, buffer, ..] = limits.2;
        for (of_samplers, stride, reserve, bind) in [
            (true, sampler, sampler_reserve, c"vkCmdBindSamplerHeapEXT"),
            (false, image.max(buffer), resource_reserve, c"vkCmdBindResourceHeapEXT"),
        ] {
            let bind: Bind = unsafe { std::mem::transmute(self.function(bind)?) };
            let used = stride * MOST_DESCRIPTORS;
            let mut bytes = vec![0; (used + reserve) as usize];
            let resources = job.resources.iter().zip(uploads);
            for (resource, objects) in resources.filter(|it| (it.0.kind == Kind::Sampler) == of_samplers) {
                let room = bytes.chunks_mut(stride as usize).nth(resource.register.index as usize);
                self.describe(resource, &objects[0], room.ok_or_else(|| failed!("the heap is too small"))?)?;
            }
            let address = self.address(self.buffer_for(&bytes, RESOURCE_HEAP)?);
            unsafe { bind(self.commands, &Structure::new(1000135003, [address, used + reserve, used, reserve])) };
        }
        let pipeline = self.with_stages(modules, job, |stages| {
            let mut flags = vk::PipelineCreateFlags2CreateInfoKHR::default().flags(PIPELINE_WITH_HEAPS);
            let info = vk::ComputePipelineCreateInfo::default().stage(stages[0]).push_next(&mut flags);
            unsafe { self.device.create_compute_pipelines(vk::PipelineCache::null(), &[info], None) }
        })?;
        self.barrier();
        unsafe {
            self.device.cmd_bind_pipeline(self.commands, vk::PipelineBindPoint::COMPUTE, pipeline);
            self.device.cmd_dispatch(self.commands, x, y, z);
        }
        Ok(())
    }

    fn function(&self, name: &CStr) -> Result<unsafe extern "system" fn()> {
        let found = unsafe { self.gpu.instance.get_device_proc_addr(self.device.handle(), name.as_ptr()) };
        found.ok_or_else(|| failed!("the driver lacks {name:?}"))
    }

    fn describe(&self, resource: &Resource, object: &Object, room: &mut [u8]) -> Result<()> {
        use vk::DescriptorType as Type;
        let room = Pair(room.as_mut_ptr(), room.len());
        let write = |name, info: *const c_void| {
            let write: Write = unsafe { std::mem::transmute(self.function(name)?) };
            Ok(unsafe { write(self.device.handle(), 1, info, &room) }.result()?)
        };
        let write_as = |kinds: [Type; 2], data: *const c_void| {
            let info = Structure::new(1000135002, Pair(kinds[usize::from(resource.is_writable())], data));
            write(c"vkWriteResourceDescriptorsEXT", from_ref(&info).cast())
        };
        match (object, resource.kind) {
            (Object::Sampler(_), _) => {
                write(c"vkWriteSamplerDescriptorsEXT", from_ref(&sampler_info(resource.elements[0].sampler)).cast())
            }
            (Object::Image { view_info, .. }, _) => {
                let info = Structure::new(1000135001, Pair(view_info, vk::ImageLayout::GENERAL));
                write_as([Type::SAMPLED_IMAGE, Type::STORAGE_IMAGE], from_ref(&info).cast())
            }
            (&Object::Buffer { data, .. }, kind) => {
                let range = [self.address(data), data.size as u64];
                if kind == Kind::Typed {
                    let info = Structure::new(1000135000, Pair(vulkan_format(resource.format)?, range));
                    return write_as([Type::UNIFORM_TEXEL_BUFFER, Type::STORAGE_TEXEL_BUFFER], from_ref(&info).cast());
                }
                let is_uniform = resource.register.class == Class::Cbv;
                write_as(
                    [if is_uniform { Type::UNIFORM_BUFFER } else { Type::STORAGE_BUFFER }; 2],
                    range.as_ptr().cast(),
                )
            }
            _ => Err(failed!("{} cannot be in a heap", resource.register)),
        }
    }
}
