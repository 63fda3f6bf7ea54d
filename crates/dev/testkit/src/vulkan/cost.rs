//! What a driver makes of a shader, from `VK_KHR_pipeline_executable_properties`. Nothing runs.

use ash::vk;

use super::session::Session;
use super::{Gpu, Module, reflect};
use crate::{Cost, Job, Result};

impl Gpu {
    /// The cost of the last module, by the names that RADV gives its statistics.
    pub fn cost(&self, mut modules: Vec<Module>, job: &Job) -> Result<Cost> {
        let session = Session::idle(self);
        let mut descriptors = Vec::new();
        for module in &mut modules {
            for variable in reflect::variables(&module.words)? {
                (module.words[variable.set_at], module.words[variable.binding_at]) = (0, descriptors.len() as u32);
                descriptors.push((variable.descriptor.kind, variable.descriptor.count.unwrap_or(1024)));
            }
        }
        let (layout, flags) = (session.layouts(&descriptors)?.1, vk::PipelineCreateFlags::CAPTURE_STATISTICS_KHR);
        let stage = modules.last().map_or(vk::ShaderStageFlags::COMPUTE, |it| it.stage);
        let pipeline = match stage {
            vk::ShaderStageFlags::COMPUTE => session.compute_pipeline(&modules, job, layout, flags)?,
            _ => session.graphics_pipeline(&modules, job, layout, flags)?,
        };
        let api = ash::khr::pipeline_executable_properties::Device::new(&self.instance, &self.device);
        let parts =
            unsafe { api.get_pipeline_executable_properties(&vk::PipelineInfoKHR::default().pipeline(pipeline)) }?;
        let index = parts
            .iter()
            .position(|it| it.stages.contains(stage))
            .ok_or_else(|| failed!("the driver dropped the shader"))?;
        let part = vk::PipelineExecutableInfoKHR::default().pipeline(pipeline).executable_index(index as u32);
        let statistics = unsafe { api.get_pipeline_executable_statistics(&part) }?;
        let get = |name| {
            let found = statistics.iter().find(|it| it.name_as_c_str() == Ok(name));
            found.map(|it| unsafe { it.value.u64 }).ok_or_else(|| failed!("the driver does not report {name:?}"))
        };
        Ok(Cost {
            instructions: get(c"Instructions")?,
            registers: get(c"VGPRs")?,
            spilled: get(c"Spilled VGPRs")? + get(c"Scratch size")?,
        })
    }
}
