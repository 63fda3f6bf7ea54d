//! Shader stages, and the compute pipeline.

use std::ffi::CString;

use ash::vk;

use super::Module;
use super::descriptors::Bindings;
use super::session::{Session, create};
use crate::{Job, Result};

impl Session<'_> {
    pub fn dispatch(&self, modules: &[Module], job: &Job, bindings: &Bindings, [x, y, z]: [u32; 3]) -> Result<()> {
        ensure!(modules.len() == 1 && modules[0].stage == vk::ShaderStageFlags::COMPUTE, "expected one compute shader");
        let pipeline = self.compute_pipeline(modules, job, bindings.layout, Default::default())?;
        self.activate(vk::PipelineBindPoint::COMPUTE, pipeline, bindings);
        unsafe { self.device.cmd_dispatch(self.commands, x, y, z) };
        Ok(())
    }

    pub fn compute_pipeline(
        &self,
        modules: &[Module],
        job: &Job,
        layout: vk::PipelineLayout,
        flags: vk::PipelineCreateFlags,
    ) -> Result<vk::Pipeline> {
        self.with_stages(modules, job, |stages| {
            let info = vk::ComputePipelineCreateInfo::default().stage(stages[0]).layout(layout).flags(flags);
            unsafe { self.device.create_compute_pipelines(vk::PipelineCache::null(), &[info], None) }
        })
    }

    /// Lends `build` the description of each module's stage, and returns the one pipeline that it makes.
    pub fn with_stages(
        &self,
        modules: &[Module],
        job: &Job,
        build: impl FnOnce(
            &[vk::PipelineShaderStageCreateInfo],
        ) -> Result<Vec<vk::Pipeline>, (Vec<vk::Pipeline>, vk::Result)>,
    ) -> Result<vk::Pipeline> {
        let (mut entries, mut data) = (Vec::new(), Vec::new());
        for constant in &job.specializations {
            let (offset, size) = (data.len() as u32, constant.bytes.len());
            entries.push(vk::SpecializationMapEntry { constant_id: constant.id, offset, size });
            data.extend(&constant.bytes);
        }
        let constants = vk::SpecializationInfo::default().map_entries(&entries).data(&data);
        let names: Vec<_> = modules.iter().map(|it| CString::new(it.entry.as_str())).collect::<Result<_, _>>()?;
        let mut stages = Vec::new();
        for (module, name) in modules.iter().zip(&names) {
            let info = vk::ShaderModuleCreateInfo::default().code(&module.words);
            let handle = create!(self, create_shader_module, destroy_shader_module, info);
            let stage = vk::PipelineShaderStageCreateInfo::default().stage(module.stage).module(handle);
            stages.push(stage.name(name).specialization_info(&constants));
        }
        let (device, pipeline) =
            (self.device, build(&stages).map_err(|(_, error)| failed!("the driver refuses the pipeline: {error}"))?[0]);
        self.defer(move || unsafe { device.destroy_pipeline(pipeline, None) });
        Ok(pipeline)
    }
}
