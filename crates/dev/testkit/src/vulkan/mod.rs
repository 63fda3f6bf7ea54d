//! Runs SPIR-V on a Vulkan driver.
//!
//! Every `unsafe` block here is a Vulkan call on handles that one `Session` made and destroys. The process is a
//! worker, so a shader that brings the driver down fails one test.

mod cost;
mod descriptors;
mod device;
mod graphics;
mod heaps;
mod memory;
mod pipeline;
mod rays;
pub mod reflect;
mod session;

use std::io::Cursor;

use ash::vk;
pub use device::Gpu;
use session::Session;

use crate::{Class, Job, Resource, Result, Shader, Stage, Work};

/// The binding of the counter of `u0` in translated DXIL. The compiler's own SPIR-V names its counters instead.
pub const COUNTERS: u32 = Class::REGISTERS.len() as u32 * Class::BINDINGS;

#[derive(Clone)]
pub struct Module {
    pub stage: vk::ShaderStageFlags,
    pub entry: String,
    pub words: Vec<u32>,
}

pub fn modules(shaders: &[Shader]) -> Result<Vec<Module>> {
    let module = |shader: &Shader| {
        let words = ash::util::read_spv(&mut Cursor::new(&shader.code))?;
        Ok(Module { stage: stage_flag(shader.stage), entry: shader.entry.clone(), words })
    };
    shaders.iter().map(module).collect()
}

pub fn stage_flag(stage: Stage) -> vk::ShaderStageFlags {
    match stage {
        Stage::Compute => vk::ShaderStageFlags::COMPUTE,
        Stage::Vertex => vk::ShaderStageFlags::VERTEX,
        Stage::Hull => vk::ShaderStageFlags::TESSELLATION_CONTROL,
        Stage::Domain => vk::ShaderStageFlags::TESSELLATION_EVALUATION,
        Stage::Geometry => vk::ShaderStageFlags::GEOMETRY,
        Stage::Pixel => vk::ShaderStageFlags::FRAGMENT,
        Stage::Amplification => vk::ShaderStageFlags::TASK_EXT,
        Stage::Mesh => vk::ShaderStageFlags::MESH_EXT,
        Stage::Library => vk::ShaderStageFlags::empty(),
    }
}

impl Gpu {
    pub fn run(&self, mut modules: Vec<Module>, mut job: Job) -> Result<Vec<Resource>> {
        modules.iter().try_for_each(|module| self.require_extensions(module))?;
        let session = Session::begin(self)?;
        let uploads: Vec<_> = job.resources.iter().map(|it| session.upload(it, &job)).collect::<Result<_>>()?;
        if modules.iter().any(heaps::are_used) {
            session.dispatch_with_heaps(&modules, &job, &uploads)?;
        } else {
            let bindings = session.bind(&mut modules, &job, &uploads)?;
            session.barrier();
            match job.work {
                Work::Dispatch(groups) if modules.iter().all(|it| it.stage == vk::ShaderStageFlags::COMPUTE) => {
                    session.dispatch(&modules, &job, &bindings, groups)?
                }
                Work::Dispatch(_) | Work::Draw { .. } => session.draw(&modules, &job, &bindings, &uploads)?,
                Work::Trace(rays) => session.trace(&modules, &job, &bindings, rays)?,
            }
        }
        session.barrier();
        let written = job.resources.iter().zip(&uploads).filter(|(resource, _)| resource.is_writable());
        written.for_each(|(resource, upload)| session.fetch(resource, upload));
        session.finish()?;
        for (resource, upload) in job.resources.iter_mut().zip(&uploads) {
            resource.elements.iter_mut().zip(upload).for_each(|(element, object)| object.read_into(element));
        }
        job.resources.retain(Resource::is_writable);
        Ok(job.resources)
    }
}
