//! The graphics pipeline, with vertex or mesh shaders.

use ash::vk;

use super::Module;
use super::descriptors::Bindings;
use super::memory::{Object, vulkan_format};
use super::session::Session;
use crate::{Class, Extent, Job, Resource, Result, Work};

/// The resources of a class, each with its place in the job.
fn of_class(job: &Job, class: Class) -> impl Iterator<Item = (usize, &Resource)> {
    job.resources.iter().enumerate().filter(move |(_, it)| it.register.class == class)
}

/// For each render target up to the last, its place in the job.
fn targets(job: &Job) -> Vec<Option<usize>> {
    let count = of_class(job, Class::Target).map(|(_, it)| it.register.index + 1).max().unwrap_or(0);
    (0..count)
        .map(|index| of_class(job, Class::Target).find(|(_, it)| it.register.index == index).map(|it| it.0))
        .collect()
}

fn area(job: &Job) -> (vk::Rect2D, u32) {
    let Extent { size: [width, height, _], layers, .. } =
        of_class(job, Class::Target).next().map_or(Extent::default(), |it| it.1.extent);
    (vk::Rect2D::default().extent(vk::Extent2D { width, height }), layers)
}

impl Session<'_> {
    pub fn draw(&self, modules: &[Module], job: &Job, bindings: &Bindings, uploads: &[Vec<Object>]) -> Result<()> {
        let attachment = |target: Option<usize>| match target.map(|at| &uploads[at][0]) {
            Some(&Object::Image { view, .. }) => {
                vk::RenderingAttachmentInfo::default().image_view(view).image_layout(vk::ImageLayout::GENERAL)
            }
            _ => vk::RenderingAttachmentInfo::default(),
        };
        let attachments: Vec<_> = targets(job).into_iter().map(attachment).collect();
        let buffer = |(at, _): (usize, _)| {
            if let Object::Buffer { data, .. } = uploads[at][0] { Some(data.handle) } else { None }
        };
        let (buffers, (area, layers)): (Vec<_>, _) =
            (of_class(job, Class::Vertex).filter_map(buffer).collect(), area(job));
        let pipeline = self.graphics_pipeline(modules, job, bindings.layout, Default::default())?;
        self.activate(vk::PipelineBindPoint::GRAPHICS, pipeline, bindings);
        let rendering =
            vk::RenderingInfo::default().render_area(area).layer_count(layers).color_attachments(&attachments);
        unsafe {
            self.device.cmd_begin_rendering(self.commands, &rendering);
            if !buffers.is_empty() {
                self.device.cmd_bind_vertex_buffers(self.commands, 0, &buffers, &vec![0; buffers.len()]);
            }
            match job.work {
                Work::Draw { vertices, instances } => self.device.cmd_draw(self.commands, vertices, instances, 0, 0),
                Work::Dispatch([x, y, z]) | Work::Trace([x, y, z]) => ash::ext::mesh_shader::Device::new(
                    &self.gpu.instance,
                    self.device,
                )
                .cmd_draw_mesh_tasks(self.commands, x, y, z),
            }
            self.device.cmd_end_rendering(self.commands);
        }
        Ok(())
    }

    /// Nothing is culled or blended. As in Direct3D, y points up and clockwise triangles face the front.
    pub fn graphics_pipeline(
        &self,
        modules: &[Module],
        job: &Job,
        layout: vk::PipelineLayout,
        flags: vk::PipelineCreateFlags,
    ) -> Result<vk::Pipeline> {
        let format = |target: Option<usize>| {
            target.map_or(Ok(vk::Format::UNDEFINED), |at| vulkan_format(job.resources[at].format))
        };
        let formats: Vec<_> = targets(job).into_iter().map(format).collect::<Result<_>>()?;
        let (mut streams, mut attributes) = (Vec::new(), Vec::new());
        for (binding, (_, resource)) in (0..).zip(of_class(job, Class::Vertex)) {
            let (location, format) = (resource.register.index, vulkan_format(resource.format)?);
            streams.push(
                vk::VertexInputBindingDescription::default().binding(binding).stride(resource.format.size() as u32),
            );
            attributes.push(vk::VertexInputAttributeDescription { location, binding, format, offset: 0 });
        }
        let areas = [area(job).0];
        let vk::Extent2D { width, height } = areas[0].extent;
        let viewports =
            [vk::Viewport::default().y(height as f32).width(width as f32).height(-(height as f32)).max_depth(1.0)];
        let has_patches = modules.iter().any(|it| it.stage == vk::ShaderStageFlags::TESSELLATION_CONTROL);
        let topology =
            if has_patches { vk::PrimitiveTopology::PATCH_LIST } else { vk::PrimitiveTopology::TRIANGLE_LIST };
        self.with_stages(modules, job, |stages| {
            let input = vk::PipelineVertexInputStateCreateInfo::default()
                .vertex_binding_descriptions(&streams)
                .vertex_attribute_descriptions(&attributes);
            let assembly = vk::PipelineInputAssemblyStateCreateInfo::default().topology(topology);
            let patches = vk::PipelineTessellationStateCreateInfo::default().patch_control_points(3);
            let viewport = vk::PipelineViewportStateCreateInfo::default().viewports(&viewports).scissors(&areas);
            let raster = vk::PipelineRasterizationStateCreateInfo::default()
                .front_face(vk::FrontFace::CLOCKWISE)
                .line_width(1.0);
            let samples =
                vk::PipelineMultisampleStateCreateInfo::default().rasterization_samples(vk::SampleCountFlags::TYPE_1);
            let masks = vec![
                vk::PipelineColorBlendAttachmentState::default()
                    .color_write_mask(vk::ColorComponentFlags::RGBA);
                formats.len()
            ];
            let blend = vk::PipelineColorBlendStateCreateInfo::default().attachments(&masks);
            let mut rendering = vk::PipelineRenderingCreateInfo::default().color_attachment_formats(&formats);
            let info = vk::GraphicsPipelineCreateInfo::default()
                .stages(stages)
                .vertex_input_state(&input)
                .input_assembly_state(&assembly)
                .tessellation_state(&patches)
                .viewport_state(&viewport)
                .rasterization_state(&raster)
                .multisample_state(&samples)
                .color_blend_state(&blend)
                .layout(layout)
                .flags(flags)
                .push_next(&mut rendering);
            unsafe { self.device.create_graphics_pipelines(vk::PipelineCache::null(), &[info], None) }
        })
    }
}
