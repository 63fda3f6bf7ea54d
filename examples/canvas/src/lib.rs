//! The Vulkan that the examples share: the first Vulkan 1.3 device, and one picture to draw into. Every object lives
//! until the program ends, and the caller keeps Vulkan's rules.

#![allow(unsafe_op_in_unsafe_fn, clippy::missing_safety_doc)]

use std::ffi::CStr;

pub use ash::vk;
use ash::{Device, Entry};

pub type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

pub const SIDE: u32 = 256;
const FORMAT: vk::Format = vk::Format::R8G8B8A8_UNORM;
const AREA: vk::Rect2D =
    vk::Rect2D { offset: vk::Offset2D { x: 0, y: 0 }, extent: vk::Extent2D { width: SIDE, height: SIDE } };

pub struct Canvas {
    pub device: Device,
    memory_kinds: [vk::MemoryType; 32],
    _library: Entry,
}

pub struct Picture(Vec<u8>);

impl Canvas {
    pub unsafe fn new() -> Result<Canvas> {
        let (entry, application) = (Entry::load()?, vk::ApplicationInfo::default().api_version(vk::API_VERSION_1_3));
        let instance =
            entry.create_instance(&vk::InstanceCreateInfo::default().application_info(&application), None)?;
        let physical = *instance.enumerate_physical_devices()?.first().ok_or("there is no Vulkan device")?;
        let queues = [vk::DeviceQueueCreateInfo::default().queue_priorities(&[1.0])];
        let mut features = vk::PhysicalDeviceVulkan13Features::default().dynamic_rendering(true).synchronization2(true);
        let device = instance.create_device(
            physical,
            &vk::DeviceCreateInfo::default().queue_create_infos(&queues).push_next(&mut features),
            None,
        )?;
        let memory_kinds = instance.get_physical_device_memory_properties(physical).memory_types;
        Ok(Canvas { device, memory_kinds, _library: entry })
    }

    unsafe fn allocate(
        &self,
        needs: vk::MemoryRequirements,
        flags: vk::MemoryPropertyFlags,
    ) -> Result<vk::DeviceMemory> {
        let fits = |&kind: &u32| {
            needs.memory_type_bits >> kind & 1 == 1 && self.memory_kinds[kind as usize].property_flags.contains(flags)
        };
        let info = vk::MemoryAllocateInfo::default().memory_type_index((0..32).find(fits).ok_or("no memory fits")?);
        Ok(self.device.allocate_memory(&info.allocation_size(needs.size), None)?)
    }

    /// A buffer that holds these items, and where the program sees it.
    pub unsafe fn buffer<T: Copy>(&self, items: &[T], usage: vk::BufferUsageFlags) -> Result<(vk::Buffer, *mut T)> {
        let (device, size) = (&self.device, size_of_val(items) as u64);
        let buffer = device.create_buffer(&vk::BufferCreateInfo::default().size(size).usage(usage), None)?;
        let visible = vk::MemoryPropertyFlags::HOST_VISIBLE | vk::MemoryPropertyFlags::HOST_COHERENT;
        let memory = self.allocate(device.get_buffer_memory_requirements(buffer), visible)?;
        device.bind_buffer_memory(buffer, memory, 0)?;
        let mapped = device.map_memory(memory, 0, size, Default::default())?.cast::<T>();
        mapped.copy_from(items.as_ptr(), items.len());
        Ok((buffer, mapped))
    }

    /// From the code and the entry point of a vertex shader and of a pixel shader.
    pub unsafe fn pipeline(
        &self,
        shaders: [(&[u8], &CStr); 2],
        layout: vk::PipelineLayout,
        input: &vk::PipelineVertexInputStateCreateInfo,
    ) -> Result<vk::Pipeline> {
        let mut stages = Vec::new();
        for ((code, entry), stage) in
            shaders.into_iter().zip([vk::ShaderStageFlags::VERTEX, vk::ShaderStageFlags::FRAGMENT])
        {
            let words = ash::util::read_spv(&mut std::io::Cursor::new(code))?;
            let module = self.device.create_shader_module(&vk::ShaderModuleCreateInfo::default().code(&words), None)?;
            stages.push(vk::PipelineShaderStageCreateInfo::default().stage(stage).name(entry).module(module));
        }
        let assembly =
            vk::PipelineInputAssemblyStateCreateInfo::default().topology(vk::PrimitiveTopology::TRIANGLE_LIST);
        let viewports = [vk::Viewport::default().width(SIDE as f32).height(SIDE as f32).max_depth(1.0)];
        let viewport = vk::PipelineViewportStateCreateInfo::default().viewports(&viewports).scissors(&[AREA]);
        let raster = vk::PipelineRasterizationStateCreateInfo::default().line_width(1.0);
        let samples =
            vk::PipelineMultisampleStateCreateInfo::default().rasterization_samples(vk::SampleCountFlags::TYPE_1);
        let targets =
            [vk::PipelineColorBlendAttachmentState::default().color_write_mask(vk::ColorComponentFlags::RGBA)];
        let blend = vk::PipelineColorBlendStateCreateInfo::default().attachments(&targets);
        let mut formats = vk::PipelineRenderingCreateInfo::default().color_attachment_formats(&[FORMAT]);
        let info = vk::GraphicsPipelineCreateInfo::default()
            .stages(&stages)
            .vertex_input_state(input)
            .input_assembly_state(&assembly)
            .viewport_state(&viewport)
            .rasterization_state(&raster)
            .multisample_state(&samples)
            .color_blend_state(&blend)
            .layout(layout)
            .push_next(&mut formats);
        Ok(self.device.create_graphics_pipelines(vk::PipelineCache::null(), &[info], None).map_err(|it| it.1)?[0])
    }

    /// Runs the commands that `record` gives, on a picture that starts black.
    pub unsafe fn draw(&self, record: impl FnOnce(vk::CommandBuffer)) -> Result<Picture> {
        let device = &self.device;
        let info =
            vk::ImageCreateInfo::default().image_type(vk::ImageType::TYPE_2D).format(FORMAT).extent(AREA.extent.into());
        let info = info.mip_levels(1).array_layers(1).samples(vk::SampleCountFlags::TYPE_1);
        let image = device.create_image(
            &info.usage(vk::ImageUsageFlags::COLOR_ATTACHMENT | vk::ImageUsageFlags::TRANSFER_SRC),
            None,
        )?;
        device.bind_image_memory(
            image,
            self.allocate(device.get_image_memory_requirements(image), Default::default())?,
            0,
        )?;
        let whole =
            vk::ImageSubresourceRange::default().aspect_mask(vk::ImageAspectFlags::COLOR).level_count(1).layer_count(1);
        let info = vk::ImageViewCreateInfo::default().image(image).view_type(vk::ImageViewType::TYPE_2D).format(FORMAT);
        let view = device.create_image_view(&info.subresource_range(whole), None)?;
        let mut pixels = vec![0u8; (SIDE * SIDE * 4) as usize];
        let (buffer, mapped) = self.buffer(&pixels, vk::BufferUsageFlags::TRANSFER_DST)?;

        let pool = device.create_command_pool(&Default::default(), None)?;
        let commands = device.allocate_command_buffers(
            &vk::CommandBufferAllocateInfo::default().command_pool(pool).command_buffer_count(1),
        )?[0];
        let (stages, layout) = (vk::PipelineStageFlags2::ALL_COMMANDS, vk::ImageLayout::GENERAL);
        let wait = |old_layout| {
            let barrier = vk::ImageMemoryBarrier2::default()
                .image(image)
                .subresource_range(whole)
                .old_layout(old_layout)
                .new_layout(layout);
            let barrier =
                barrier.src_stage_mask(stages).src_access_mask(vk::AccessFlags2::MEMORY_WRITE).dst_stage_mask(stages);
            let barriers = [barrier.dst_access_mask(vk::AccessFlags2::MEMORY_READ | vk::AccessFlags2::MEMORY_WRITE)];
            device.cmd_pipeline_barrier2(commands, &vk::DependencyInfo::default().image_memory_barriers(&barriers));
        };
        device.begin_command_buffer(commands, &Default::default())?;
        wait(vk::ImageLayout::UNDEFINED);
        let targets = [vk::RenderingAttachmentInfo::default()
            .image_view(view)
            .image_layout(layout)
            .load_op(vk::AttachmentLoadOp::CLEAR)];
        device.cmd_begin_rendering(
            commands,
            &vk::RenderingInfo::default().render_area(AREA).layer_count(1).color_attachments(&targets),
        );
        record(commands);
        device.cmd_end_rendering(commands);
        wait(layout);
        let layers = vk::ImageSubresourceLayers::default().aspect_mask(vk::ImageAspectFlags::COLOR).layer_count(1);
        let copy = vk::BufferImageCopy::default().image_subresource(layers).image_extent(AREA.extent.into());
        device.cmd_copy_image_to_buffer(commands, image, layout, buffer, &[copy]);
        device.end_command_buffer(commands)?;
        device.queue_submit(
            device.get_device_queue(0, 0),
            &[vk::SubmitInfo::default().command_buffers(&[commands])],
            vk::Fence::null(),
        )?;
        device.device_wait_idle()?;
        mapped.copy_to(pixels.as_mut_ptr(), pixels.len());
        Ok(Picture(pixels))
    }
}

impl Picture {
    pub fn save(&self, path: &str) -> Result<()> {
        let mut encoder = png::Encoder::new(std::fs::File::create(path)?, SIDE, SIDE);
        encoder.set_color(png::ColorType::Rgba);
        Ok(encoder.write_header()?.write_image_data(&self.0)?)
    }

    pub fn check(&self, [x, y]: [u32; 2], wanted: [u8; 4]) -> Result<()> {
        let found = &self.0[(y * SIDE + x) as usize * 4..][..4];
        match found.iter().zip(wanted).all(|(found, wanted)| found.abs_diff(wanted) < 3) {
            true => Ok(()),
            false => Err(format!("the pixel {x},{y} is {found:?}, not {wanted:?}").into()),
        }
    }
}
