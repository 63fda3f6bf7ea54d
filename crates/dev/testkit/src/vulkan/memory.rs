//! Buffers, images and samplers: making them from resources and reading them back.

use std::marker::PhantomData;

use ash::vk;

use super::session::{Session, create};
use crate::{Class, Element, Format, Job, Kind, Resource, Result, Sampler, Scalar, Shape};

/// Mapped for as long as its session lives.
#[derive(Clone, Copy)]
pub struct Buffer<'s> {
    pub handle: vk::Buffer,
    pub size: usize,
    pointer: *mut u8,
    session: PhantomData<&'s ()>,
}

/// One element of a resource, on the device.
pub enum Object<'s> {
    Buffer { data: Buffer<'s>, counter: Option<Buffer<'s>> },
    Image { view: vk::ImageView, view_info: vk::ImageViewCreateInfo<'static>, staging: Buffer<'s> },
    Sampler(vk::Sampler),
    Scene(vk::AccelerationStructureKHR),
}

impl Object<'_> {
    pub fn read_into(&self, element: &mut Element) {
        if let Self::Buffer { data, .. } | Self::Image { staging: data, .. } = self {
            element.bytes = data.read()[..element.bytes.len()].to_vec();
        }
        if let Self::Buffer { counter: Some(counter), .. } = self {
            element.counter = counter.read().first_chunk().copied().map(u32::from_le_bytes);
        }
    }
}

impl Buffer<'_> {
    fn read(&self) -> &[u8] {
        unsafe { std::slice::from_raw_parts(self.pointer, self.size) }
    }
}

impl Session<'_> {
    pub fn upload(&self, resource: &Resource, job: &Job) -> Result<Vec<Object<'_>>> {
        let upload = |element: &Element| {
            Ok(match resource.kind {
                Kind::Sampler => Object::Sampler(self.sampler(element.sampler)?),
                Kind::Scene { boxes } => Object::Scene(self.scene(&element.bytes, boxes)?),
                Kind::Texture(shape) => self.image(resource, shape, &element.bytes, image_format(resource, job)?)?,
                Kind::Structured if resource.is_writable() => {
                    let counter = self.buffer(&element.counter.unwrap_or(0).to_le_bytes())?;
                    Object::Buffer { data: self.buffer(&element.bytes)?, counter: Some(counter) }
                }
                kind => {
                    // DXIL reads constants in whole rows.
                    let (mut bytes, unit) = (element.bytes.clone(), if kind == Kind::Constant { 16 } else { 1 });
                    bytes.resize(bytes.len().next_multiple_of(unit), 0);
                    Object::Buffer { data: self.buffer(&bytes)?, counter: None }
                }
            })
        };
        resource.elements.iter().map(upload).collect()
    }

    /// Records the copies that bring a resource's images back to where the host reads them.
    pub fn fetch(&self, resource: &Resource, objects: &[Object]) {
        for object in objects {
            if let Object::Image { view_info, staging, .. } = object {
                let (layout, regions) = (vk::ImageLayout::GENERAL, regions(resource, view_info.format));
                unsafe {
                    self.device.cmd_copy_image_to_buffer(
                        self.commands,
                        view_info.image,
                        layout,
                        staging.handle,
                        &regions,
                    )
                };
            }
        }
    }

    pub fn buffer(&self, bytes: &[u8]) -> Result<Buffer<'_>> {
        self.buffer_for(bytes, Default::default())
    }

    pub fn buffer_for(&self, bytes: &[u8], more: vk::BufferUsageFlags) -> Result<Buffer<'_>> {
        use vk::BufferUsageFlags as Usage;
        ensure!(!bytes.is_empty(), "a buffer is empty");
        let mut usage = Usage::TRANSFER_SRC
            | Usage::TRANSFER_DST
            | Usage::UNIFORM_BUFFER
            | Usage::STORAGE_BUFFER
            | Usage::UNIFORM_TEXEL_BUFFER
            | Usage::STORAGE_TEXEL_BUFFER
            | Usage::VERTEX_BUFFER
            | Usage::SHADER_DEVICE_ADDRESS;
        if self.gpu.has(vk::KHR_RAY_TRACING_PIPELINE_NAME) {
            usage |= Usage::SHADER_BINDING_TABLE_KHR;
        }
        if self.gpu.has(vk::KHR_ACCELERATION_STRUCTURE_NAME) {
            usage |=
                Usage::ACCELERATION_STRUCTURE_STORAGE_KHR | Usage::ACCELERATION_STRUCTURE_BUILD_INPUT_READ_ONLY_KHR;
        }
        let info = vk::BufferCreateInfo::default().size(bytes.len() as u64).usage(usage | more);
        let handle = create!(self, create_buffer, destroy_buffer, info);
        let mapped = vk::MemoryPropertyFlags::HOST_VISIBLE | vk::MemoryPropertyFlags::HOST_COHERENT;
        let memory = self.allocate(unsafe { self.device.get_buffer_memory_requirements(handle) }, mapped)?;
        unsafe {
            self.device.bind_buffer_memory(handle, memory, 0)?;
            let pointer = self.device.map_memory(memory, 0, vk::WHOLE_SIZE, Default::default())?.cast::<u8>();
            pointer.copy_from_nonoverlapping(bytes.as_ptr(), bytes.len());
            Ok(Buffer { handle, size: bytes.len(), pointer, session: PhantomData })
        }
    }

    pub fn texel_view(&self, buffer: Buffer, format: Format) -> Result<vk::BufferView> {
        let format = vulkan_format(format)?;
        self.gpu.require_format(format, vk::FormatFeatureFlags::UNIFORM_TEXEL_BUFFER)?;
        let info = vk::BufferViewCreateInfo::default().buffer(buffer.handle).format(format).range(vk::WHOLE_SIZE);
        Ok(create!(self, create_buffer_view, destroy_buffer_view, info))
    }

    fn allocate(&self, needs: vk::MemoryRequirements, kind: vk::MemoryPropertyFlags) -> Result<vk::DeviceMemory> {
        let mut flags = vk::MemoryAllocateFlagsInfo::default().flags(vk::MemoryAllocateFlags::DEVICE_ADDRESS);
        let info = vk::MemoryAllocateInfo::default().allocation_size(needs.size).push_next(&mut flags);
        let info = info.memory_type_index(self.gpu.memory_type(needs.memory_type_bits, kind)?);
        Ok(create!(self, allocate_memory, free_memory, info))
    }

    pub fn address(&self, buffer: Buffer) -> vk::DeviceAddress {
        unsafe { self.device.get_buffer_device_address(&vk::BufferDeviceAddressInfo::default().buffer(buffer.handle)) }
    }

    fn image(&self, resource: &Resource, shape: Shape, bytes: &[u8], format: vk::Format) -> Result<Object<'_>> {
        use vk::{FormatFeatureFlags as Feature, ImageType as Image, ImageUsageFlags as Usage};
        let extent = resource.extent;
        let needed = extent.texels_before(extent.mips) * resource.format.size();
        ensure!(bytes.len() == needed, "{} needs {needed} bytes, not {}", resource.register, bytes.len());
        let image_type = match shape {
            Shape::D1 | Shape::D1Array => Image::TYPE_1D,
            Shape::D3 => Image::TYPE_3D,
            _ => Image::TYPE_2D,
        };
        let (usage, feature) = match resource.is_writable() {
            true if resource.register.class == Class::Target => (Usage::COLOR_ATTACHMENT, Feature::COLOR_ATTACHMENT),
            true => (Usage::STORAGE, Feature::STORAGE_IMAGE),
            false => (Usage::SAMPLED, Feature::SAMPLED_IMAGE),
        };
        self.gpu.require_format(format, feature)?;
        let is_cube = matches!(shape, Shape::Cube | Shape::CubeArray);
        let info = vk::ImageCreateInfo::default()
            .flags(if is_cube { vk::ImageCreateFlags::CUBE_COMPATIBLE } else { Default::default() })
            .image_type(image_type)
            .format(format)
            .extent(extent_3d(extent.size))
            .mip_levels(extent.mips)
            .array_layers(extent.layers)
            .samples(vk::SampleCountFlags::TYPE_1)
            .usage(usage | Usage::TRANSFER_SRC | Usage::TRANSFER_DST);
        let image = create!(self, create_image, destroy_image, info);
        let needs = unsafe { self.device.get_image_memory_requirements(image) };
        let memory = self.allocate(needs, vk::MemoryPropertyFlags::DEVICE_LOCAL)?;
        unsafe { self.device.bind_image_memory(image, memory, 0) }?;
        let info = view_info(resource, shape, image, format);
        let (view, whole) = (create!(self, create_image_view, destroy_image_view, info), info.subresource_range);

        let (staging, layout, all) =
            (self.buffer(bytes)?, vk::ImageLayout::GENERAL, vk::PipelineStageFlags::ALL_COMMANDS);
        let barrier = vk::ImageMemoryBarrier::default().image(image).new_layout(layout).subresource_range(whole);
        let barrier = barrier.dst_access_mask(vk::AccessFlags::TRANSFER_WRITE);
        unsafe {
            self.device.cmd_pipeline_barrier(self.commands, all, all, Default::default(), &[], &[], &[barrier]);
            self.device.cmd_copy_buffer_to_image(
                self.commands,
                staging.handle,
                image,
                layout,
                &regions(resource, format),
            );
        }
        Ok(Object::Image { view, view_info: info, staging })
    }

    fn sampler(&self, sampler: Sampler) -> Result<vk::Sampler> {
        Ok(create!(self, create_sampler, destroy_sampler, sampler_info(sampler)))
    }
}

pub fn sampler_info(sampler: Sampler) -> vk::SamplerCreateInfo<'static> {
    let (linear, address) = (i32::from(sampler.linear), vk::SamplerAddressMode::from_raw(sampler.address as i32));
    vk::SamplerCreateInfo::default()
        .min_filter(vk::Filter::from_raw(linear))
        .mag_filter(vk::Filter::from_raw(linear))
        .mipmap_mode(vk::SamplerMipmapMode::from_raw(linear))
        .address_mode_u(address)
        .address_mode_v(address)
        .address_mode_w(address)
        .max_lod(vk::LOD_CLAMP_NONE)
        .compare_enable(sampler.compare.is_some())
        .compare_op(vk::CompareOp::from_raw(sampler.compare.map_or(0, |it| it as i32)))
}

/// Only a depth format is sure to allow comparison, so a texture that may be compared gets one if its values fit.
fn image_format(resource: &Resource, job: &Job) -> Result<vk::Format> {
    let format = vulkan_format(resource.format)?;
    let compares = job.resources.iter().flat_map(|it| &it.elements).any(|it| it.sampler.compare.is_some());
    let mut texels = resource.elements.iter().flat_map(|it| it.bytes.as_chunks().0).map(|&it| f32::from_le_bytes(it));
    let fits = format == vk::Format::R32_SFLOAT && texels.all(|it| (0.0..=1.0).contains(&it));
    let is_depth = compares && fits && !resource.is_writable() && resource.kind != Kind::Texture(Shape::D3);
    Ok(if is_depth { vk::Format::D32_SFLOAT } else { format })
}

fn aspect(format: vk::Format) -> vk::ImageAspectFlags {
    if format == vk::Format::D32_SFLOAT { vk::ImageAspectFlags::DEPTH } else { vk::ImageAspectFlags::COLOR }
}

fn view_info(
    resource: &Resource,
    shape: Shape,
    image: vk::Image,
    format: vk::Format,
) -> vk::ImageViewCreateInfo<'static> {
    use vk::ImageViewType as View;
    let view_type = match shape {
        Shape::D1 => View::TYPE_1D,
        Shape::D1Array => View::TYPE_1D_ARRAY,
        Shape::D2 => View::TYPE_2D,
        Shape::D2Array => View::TYPE_2D_ARRAY,
        Shape::D3 => View::TYPE_3D,
        Shape::Cube => View::CUBE,
        Shape::CubeArray => View::CUBE_ARRAY,
    };
    let whole = vk::ImageSubresourceRange::default()
        .aspect_mask(aspect(format))
        .level_count(resource.extent.mips)
        .layer_count(resource.extent.layers);
    vk::ImageViewCreateInfo::default().image(image).view_type(view_type).subresource_range(whole).format(format)
}

fn regions(resource: &Resource, format: vk::Format) -> Vec<vk::BufferImageCopy> {
    let extent = resource.extent;
    let region = |mip| {
        let layers = vk::ImageSubresourceLayers::default().aspect_mask(aspect(format));
        vk::BufferImageCopy::default()
            .buffer_offset((extent.texels_before(mip) * resource.format.size()) as u64)
            .image_subresource(layers.mip_level(mip).layer_count(extent.layers))
            .image_extent(extent_3d(extent.mip_size(mip)))
    };
    (0..extent.mips).map(region).collect()
}

fn extent_3d([width, height, depth]: [u32; 3]) -> vk::Extent3D {
    vk::Extent3D { width, height, depth }
}

pub fn vulkan_format(format: Format) -> Result<vk::Format> {
    use vk::Format as F;
    let by_channels = match format.scalar {
        Scalar::U16 => [F::R16_UINT, F::R16G16_UINT, F::R16G16B16_UINT, F::R16G16B16A16_UINT],
        Scalar::I16 => [F::R16_SINT, F::R16G16_SINT, F::R16G16B16_SINT, F::R16G16B16A16_SINT],
        Scalar::F16 => [F::R16_SFLOAT, F::R16G16_SFLOAT, F::R16G16B16_SFLOAT, F::R16G16B16A16_SFLOAT],
        Scalar::U32 => [F::R32_UINT, F::R32G32_UINT, F::R32G32B32_UINT, F::R32G32B32A32_UINT],
        Scalar::I32 => [F::R32_SINT, F::R32G32_SINT, F::R32G32B32_SINT, F::R32G32B32A32_SINT],
        Scalar::F32 => [F::R32_SFLOAT, F::R32G32_SFLOAT, F::R32G32B32_SFLOAT, F::R32G32B32A32_SFLOAT],
        Scalar::U64 => [F::R64_UINT, F::R64G64_UINT, F::R64G64B64_UINT, F::R64G64B64A64_UINT],
        Scalar::I64 => [F::R64_SINT, F::R64G64_SINT, F::R64G64B64_SINT, F::R64G64B64A64_SINT],
        Scalar::F64 => [F::R64_SFLOAT, F::R64G64_SFLOAT, F::R64G64B64_SFLOAT, F::R64G64B64A64_SFLOAT],
    };
    let found = by_channels.get((format.channels as usize).wrapping_sub(1));
    found.copied().ok_or_else(|| failed!("a texel has 1 to 4 channels"))
}
