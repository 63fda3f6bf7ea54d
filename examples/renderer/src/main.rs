//! Draws a sky and two sprites into `scene.png`. Every shader, layout, slot and struct comes from the generated file.

#![allow(unsafe_op_in_unsafe_fn)]

mod shaders {
    include!(concat!(env!("OUT_DIR"), "/shaders.rs"));
}

use canvas::{Canvas, Picture, Result, vk};
use shaders::*;

const SKY: Sky = Sky { zenith: [0.0, 0.2, 0.6], _padding_12: [0; 4], horizon: [0.8, 0.8, 1.0], fog_depth: 10.0 };
const SPRITES: [Sprite; 2] = [
    Sprite { centre: [-0.5, 0.0, 5.0], radius: 0.25, colour: [1.0, 0.0, 0.0], shape: Shape_Square },
    Sprite { centre: [0.5, 0.0, 5.0], radius: 0.25, colour: [1.0, 0.0, 0.0], shape: Shape_Disc },
];
const CORNERS: [[f32; 2]; 6] = [[-1.0, -1.0], [1.0, -1.0], [-1.0, 1.0], [-1.0, 1.0], [1.0, -1.0], [1.0, 1.0]];

fn main() -> Result<()> {
    // SAFETY: every handle comes from the one device.
    let picture = unsafe { draw()? };
    picture.save("scene.png")?;
    picture.check([0, 0], [0, 51, 153, 255])?;
    picture.check([64, 128], [255, 0, 0, 255])?;
    // The disc is half lost in fog, and the sky shows at the corner of its square.
    picture.check([192, 128], [230, 102, 128, 255])?;
    picture.check([162, 98], [78, 110, 192, 255])
}

/// A pipeline's layout, and a set with each buffer at its index.
unsafe fn bind(
    canvas: &Canvas,
    bindings: &[hlslc_binding],
    buffers: &[(u32, vk::Buffer)],
) -> Result<(vk::PipelineLayout, vk::DescriptorSet)> {
    let device = &canvas.device;
    let entry = |it: &hlslc_binding| {
        vk::DescriptorSetLayoutBinding::default()
            .binding(it.index)
            .descriptor_type(vk::DescriptorType::from_raw(it.descriptor_type as i32))
            .descriptor_count(it.count)
            .stage_flags(vk::ShaderStageFlags::from_raw(it.stages))
    };
    let entries: Vec<_> = bindings.iter().map(entry).collect();
    let sets =
        [device
            .create_descriptor_set_layout(&vk::DescriptorSetLayoutCreateInfo::default().bindings(&entries), None)?];
    let size = |it: &vk::DescriptorSetLayoutBinding| vk::DescriptorPoolSize {
        ty: it.descriptor_type,
        descriptor_count: it.descriptor_count,
    };
    let sizes: Vec<_> = entries.iter().map(size).collect();
    let pool =
        device.create_descriptor_pool(&vk::DescriptorPoolCreateInfo::default().max_sets(1).pool_sizes(&sizes), None)?;
    let set = device
        .allocate_descriptor_sets(&vk::DescriptorSetAllocateInfo::default().descriptor_pool(pool).set_layouts(&sets))?
        [0];
    for entry in &entries {
        let buffer = buffers.iter().find(|it| it.0 == entry.binding).ok_or("a binding has no buffer")?.1;
        let whole = [vk::DescriptorBufferInfo::default().buffer(buffer).range(vk::WHOLE_SIZE)];
        let write = vk::WriteDescriptorSet::default().dst_set(set).dst_binding(entry.binding);
        device.update_descriptor_sets(&[write.descriptor_type(entry.descriptor_type).buffer_info(&whole)], &[]);
    }
    Ok((device.create_pipeline_layout(&vk::PipelineLayoutCreateInfo::default().set_layouts(&sets), None)?, set))
}

unsafe fn draw() -> Result<Picture> {
    let canvas = Canvas::new()?;
    let sky = canvas.buffer(&[SKY], vk::BufferUsageFlags::UNIFORM_BUFFER)?.0;
    let sprites = canvas.buffer(&SPRITES, vk::BufferUsageFlags::STORAGE_BUFFER)?.0;
    let corners = canvas.buffer(&CORNERS, vk::BufferUsageFlags::VERTEX_BUFFER)?.0;
    let for_sky = bind(&canvas, sky_spirv_bindings(), &[(sky_spirv_Sky_INDEX, sky)])?;
    let buffers = [(sprites_spirv_Sky_INDEX, sky), (sprites_spirv_sprites_INDEX, sprites)];
    let for_sprites = bind(&canvas, sprites_spirv_bindings(), &buffers)?;

    let stream = [vk::VertexInputBindingDescription::default().stride(size_of_val(&CORNERS[0]) as u32)];
    let corner = vk::VertexInputAttributeDescription::default().location(sprites_vs_spirv_CORNER0_LOCATION);
    let attributes = [corner.format(vk::Format::R32G32_SFLOAT)];
    let input = vk::PipelineVertexInputStateCreateInfo::default()
        .vertex_binding_descriptions(&stream)
        .vertex_attribute_descriptions(&attributes);
    let pipeline = |shaders: [hlslc_shader; 2], layout, input| {
        canvas.pipeline(shaders.map(|it| (it.code, it.entry)), layout, input)
    };
    let no_input = Default::default();
    let draws = [
        (pipeline([sky_vs_spirv(), sky_ps_spirv()], for_sky.0, &no_input)?, for_sky, 3, 0),
        (pipeline([sprites_vs_spirv(false), sprites_ps_spirv(false)], for_sprites.0, &input)?, for_sprites, 6, 0),
        (pipeline([sprites_vs_spirv(true), sprites_ps_spirv(true)], for_sprites.0, &input)?, for_sprites, 6, 1),
    ];
    canvas.draw(|commands| {
        let (device, graphics) = (&canvas.device, vk::PipelineBindPoint::GRAPHICS);
        device.cmd_bind_vertex_buffers(commands, 0, &[corners], &[0]);
        for (pipeline, (layout, set), vertices, instance) in draws {
            device.cmd_bind_pipeline(commands, graphics, pipeline);
            device.cmd_bind_descriptor_sets(commands, graphics, layout, 0, &[set], &[]);
            device.cmd_draw(commands, vertices, 1, 0, instance);
        }
    })
}
