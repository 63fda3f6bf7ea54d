//! What a driver makes of a shader, from `VK_KHR_pipeline_executable_properties`. Nothing runs.

use ash::vk;

use super::session::Session;
use super::{Gpu, Module, reflect};
use crate::{Cost, Job, Result};

type Api = ash::khr::pipeline_executable_properties::Device;

impl Gpu {
    /// The cost of the last module, by the names that RADV gives its statistics.
    pub fn cost(&self, modules: Vec<Module>, job: &Job) -> Result<Cost> {
        self.inspect(modules, job, vk::PipelineCreateFlags::CAPTURE_STATISTICS_KHR, |api, part| {
            let statistics = unsafe { api.get_pipeline_executable_statistics(part) }?;
            let get = |name| {
                let found = statistics.iter().find(|it| it.name_as_c_str() == Ok(name));
                found.map(|it| unsafe { it.value.u64 }).ok_or_else(|| failed!("the driver does not report {name:?}"))
            };
            Ok(Cost {
                instructions: get(c"Instructions")?,
                registers: get(c"VGPRs")?,
                spilled: get(c"Spilled VGPRs")? + get(c"Scratch size")?,
            })
        })
    }

    /// The last module in each of the driver's own forms. RADV has NIR, ACO's IR and assembly.
    pub fn listing(&self, modules: Vec<Module>, job: &Job) -> Result<String> {
        self.inspect(modules, job, vk::PipelineCreateFlags::CAPTURE_INTERNAL_REPRESENTATIONS_KHR, |api, part| {
            // `ash` only asks for the sizes.
            let mut forms = unsafe { api.get_pipeline_executable_internal_representations(part) }?;
            let mut texts: Vec<Vec<u8>> = forms.iter().map(|form| vec![0; form.data_size]).collect();
            forms.iter_mut().zip(&mut texts).for_each(|(form, text)| form.p_data = text.as_mut_ptr().cast());
            let read = api.fp().get_pipeline_executable_internal_representations_khr;
            unsafe { read(api.device(), part, &mut (forms.len() as u32), forms.as_mut_ptr()) }.result()?;
            Ok(String::from_utf8_lossy(&texts.concat()).replace('\0', "\n"))
        })
    }

    fn inspect<T>(
        &self,
        mut modules: Vec<Module>,
        job: &Job,
        flags: vk::PipelineCreateFlags,
        read: impl FnOnce(&Api, &vk::PipelineExecutableInfoKHR) -> Result<T>,
    ) -> Result<T> {
        let session = Session::idle(self);
        let mut descriptors = Vec::new();
        for module in &mut modules {
            for variable in reflect::variables(&module.words)? {
                (module.words[variable.set_at], module.words[variable.binding_at]) = (0, descriptors.len() as u32);
                descriptors.push((variable.descriptor.kind, variable.descriptor.count.unwrap_or(1024)));
            }
        }
        let layout = session.layouts(&descriptors)?.1;
        let stage = modules.last().map_or(vk::ShaderStageFlags::COMPUTE, |it| it.stage);
        let pipeline = match stage {
            vk::ShaderStageFlags::COMPUTE => session.compute_pipeline(&modules, job, layout, flags)?,
            _ => session.graphics_pipeline(&modules, job, layout, flags)?,
        };
        let api = Api::new(&self.instance, &self.device);
        let parts =
            unsafe { api.get_pipeline_executable_properties(&vk::PipelineInfoKHR::default().pipeline(pipeline)) }?;
        let index = parts
            .iter()
            .position(|it| it.stages.contains(stage))
            .ok_or_else(|| failed!("the driver dropped the shader"))?;
        read(&api, &vk::PipelineExecutableInfoKHR::default().pipeline(pipeline).executable_index(index as u32))
    }
}
