//! Gives each descriptor of the shaders the resource in its register.
//!
//! The modules are renumbered so that every variable has its own binding in set 0. A test can then use any space,
//! and stages need not agree on a register's type.

use ash::vk::{self, DescriptorType as Type};

use super::memory::Object;
use super::reflect::{self, Variable};
use super::session::{Session, create};
use super::{COUNTERS, Module};
use crate::{Class, Format, Job, Kind, Register, Resource, Result, Scalar};

/// The most that Vulkan 1.4 promises.
const PUSH_BYTES: usize = 256;

pub struct Bindings {
    pub layout: vk::PipelineLayout,
    set: vk::DescriptorSet,
    push_constants: Vec<u8>,
}

/// A variable and what it gets.
struct Slot<'a> {
    kind: Type,
    is_counter: bool,
    resource: &'a Resource,
    objects: &'a [Object<'a>],
    /// For a combined image and sampler: the `s` register with the texture's number.
    sampler: Option<&'a Object<'a>>,
}

impl Session<'_> {
    pub fn bind(&self, modules: &mut [Module], job: &Job, uploads: &[Vec<Object>]) -> Result<Bindings> {
        let mut slots = Vec::new();
        for module in modules {
            let variables = reflect::variables(&module.words)?;
            let first = slots.len() as u32;
            for variable in &variables {
                slots.push(slot(variable, &variables, &module.words, job, uploads)?);
            }
            for (binding, variable) in (first..).zip(&variables) {
                (module.words[variable.set_at], module.words[variable.binding_at]) = (0, binding);
            }
        }
        let descriptors: Vec<_> = slots.iter().map(|slot| (slot.kind, slot.objects.len() as u32)).collect();
        let (set_layouts, layout) = self.layouts(&descriptors)?;
        let sizes: Vec<_> =
            descriptors.iter().map(|&(ty, descriptor_count)| vk::DescriptorPoolSize { ty, descriptor_count }).collect();
        let info = vk::DescriptorPoolCreateInfo::default().max_sets(1).pool_sizes(&sizes);
        let pool = create!(self, create_descriptor_pool, destroy_descriptor_pool, info);
        let info = vk::DescriptorSetAllocateInfo::default().descriptor_pool(pool).set_layouts(&set_layouts);
        let set = unsafe { self.device.allocate_descriptor_sets(&info) }?[0];
        for (binding, slot) in (0..).zip(&slots) {
            for (element, object) in (0..).zip(slot.objects) {
                let write = vk::WriteDescriptorSet::default().dst_set(set).dst_binding(binding);
                self.write(write.dst_array_element(element).descriptor_type(slot.kind), slot, object)?;
            }
        }
        let mut push_constants = job.push_constants.clone();
        for &register in &job.addresses {
            let found = job.resources.iter().zip(uploads).find(|(resource, _)| resource.register == register);
            let Some(&Object::Buffer { data, .. }) = found.map(|(_, objects)| &objects[0]) else {
                return Err(failed!("{register} is not a buffer"));
            };
            push_constants.extend(self.address(data).to_le_bytes());
        }
        ensure!(push_constants.len() <= PUSH_BYTES, "more than {PUSH_BYTES} bytes of push constants");
        push_constants.resize(PUSH_BYTES, 0);
        Ok(Bindings { layout, set, push_constants })
    }

    /// For one set with these types and numbers of descriptors.
    pub fn layouts(&self, descriptors: &[(Type, u32)]) -> Result<([vk::DescriptorSetLayout; 1], vk::PipelineLayout)> {
        let describe = |(binding, &(kind, count))| {
            let entry = vk::DescriptorSetLayoutBinding::default().binding(binding).descriptor_type(kind);
            entry.descriptor_count(count).stage_flags(vk::ShaderStageFlags::ALL)
        };
        let entries: Vec<_> = (0..).zip(descriptors).map(describe).collect();
        let info = vk::DescriptorSetLayoutCreateInfo::default().bindings(&entries);
        let sets = [create!(self, create_descriptor_set_layout, destroy_descriptor_set_layout, info)];
        let push =
            [vk::PushConstantRange { stage_flags: vk::ShaderStageFlags::ALL, offset: 0, size: PUSH_BYTES as u32 }];
        let info = vk::PipelineLayoutCreateInfo::default().set_layouts(&sets).push_constant_ranges(&push);
        Ok((sets, create!(self, create_pipeline_layout, destroy_pipeline_layout, info)))
    }

    /// Records that a pipeline and the resources are in force.
    pub fn activate(&self, point: vk::PipelineBindPoint, pipeline: vk::Pipeline, bindings: &Bindings) {
        let (device, commands, layout) = (self.device, self.commands, bindings.layout);
        unsafe {
            device.cmd_bind_pipeline(commands, point, pipeline);
            device.cmd_bind_descriptor_sets(commands, point, layout, 0, &[bindings.set], &[]);
            device.cmd_push_constants(commands, layout, vk::ShaderStageFlags::ALL, 0, &bindings.push_constants);
        }
    }

    fn write(&self, write: vk::WriteDescriptorSet, slot: &Slot, object: &Object) -> Result<()> {
        let update = |write: vk::WriteDescriptorSet| unsafe { self.device.update_descriptor_sets(&[write], &[]) };
        let image = vk::DescriptorImageInfo::default().image_layout(vk::ImageLayout::GENERAL);
        match *object {
            Object::Scene(scene) => {
                let scenes = [scene];
                let mut more =
                    vk::WriteDescriptorSetAccelerationStructureKHR::default().acceleration_structures(&scenes);
                update(write.descriptor_count(1).push_next(&mut more))
            }
            Object::Sampler(sampler) => update(write.image_info(&[image.sampler(sampler)])),
            Object::Image { view, .. } => update(write.image_info(&[match slot.sampler {
                Some(&Object::Sampler(sampler)) => image.image_view(view).sampler(sampler),
                _ => image.image_view(view),
            }])),
            Object::Buffer { data, counter } => {
                let (buffer, format) = match counter {
                    Some(counter) if slot.is_counter => (counter, Format { scalar: Scalar::U32, channels: 1 }),
                    _ => (data, slot.resource.format),
                };
                let whole = vk::DescriptorBufferInfo { buffer: buffer.handle, offset: 0, range: vk::WHOLE_SIZE };
                match slot.kind {
                    Type::UNIFORM_BUFFER | Type::STORAGE_BUFFER => update(write.buffer_info(&[whole])),
                    _ => update(write.texel_buffer_view(&[self.texel_view(buffer, format)?])),
                }
            }
        }
        Ok(())
    }
}

fn slot<'a>(
    variable: &Variable,
    all: &[Variable],
    words: &[u32],
    job: &'a Job,
    uploads: &'a [Vec<Object<'a>>],
) -> Result<Slot<'a>> {
    let (name, descriptor) = (&variable.name, variable.descriptor);
    let owner = name.strip_prefix("counter.var.").and_then(|owner| all.iter().find(|it| it.name == owner));
    let placed = owner.unwrap_or(variable);
    let (space, binding) = (words[placed.set_at], words[placed.binding_at]);
    let class = Class::REGISTERS.get((binding / Class::BINDINGS) as usize).copied().unwrap_or(Class::Uav);
    let register = Register { class, index: binding % Class::BINDINGS, space };
    // An array covers as many registers as it has elements.
    let find = |wanted: Register| {
        let mut resources = job.resources.iter().zip(uploads);
        let found = resources.find_map(|(resource, objects)| {
            let Register { class, index, space } = resource.register;
            let rest = objects.get(wanted.index.checked_sub(index)? as usize..)?;
            (class == wanted.class && space == wanted.space && !rest.is_empty()).then_some((resource, rest))
        });
        found.ok_or_else(|| failed!("the shader has '{name}' in {wanted}, where the test binds nothing"))
    };
    let (resource, objects) = find(register)?;
    let count = descriptor.count.map_or(objects.len(), |count| count as usize);
    ensure!(count <= objects.len(), "the shader has {count} elements in {register}, the test {}", objects.len());

    let is_counter = owner.is_some() || binding >= COUNTERS;
    let fitting: &[Type] = match (resource.kind, class) {
        (Kind::Structured, Class::Uav) if is_counter => &[Type::STORAGE_BUFFER, Type::STORAGE_TEXEL_BUFFER],
        _ if is_counter => &[],
        (Kind::Constant, Class::Cbv) => &[Type::UNIFORM_BUFFER],
        (Kind::Constant | Kind::Structured | Kind::Raw, _) => &[Type::STORAGE_BUFFER],
        (Kind::Typed, Class::Uav) => &[Type::STORAGE_TEXEL_BUFFER],
        (Kind::Typed, _) => &[Type::UNIFORM_TEXEL_BUFFER],
        (Kind::Texture(shape), _) if descriptor.shape != Some(shape) => &[],
        (Kind::Texture(_), Class::Uav) => &[Type::STORAGE_IMAGE],
        (Kind::Texture(_), _) => &[Type::SAMPLED_IMAGE, Type::COMBINED_IMAGE_SAMPLER],
        (Kind::Sampler, _) => &[Type::SAMPLER],
        (Kind::Scene { .. }, _) => &[Type::ACCELERATION_STRUCTURE_KHR],
    };
    let (kind, shape) = (descriptor.kind, descriptor.shape);
    ensure!(fitting.contains(&kind), "the shader has {kind:?} {shape:?} in {register}, the test {:?}", resource.kind);
    let sampler = match kind {
        Type::COMBINED_IMAGE_SAMPLER => find(Register { class: Class::Sampler, ..register })?.1.first(),
        _ => None,
    };
    Ok(Slot { kind, is_counter, resource, objects: &objects[..count], sampler })
}
