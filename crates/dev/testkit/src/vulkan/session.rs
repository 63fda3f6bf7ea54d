//! One command buffer, and the objects that live as long as it does.

use std::cell::RefCell;

use ash::vk;

use super::Gpu;
use crate::Result;

pub struct Session<'a> {
    pub gpu: &'a Gpu,
    pub device: &'a ash::Device,
    pub commands: vk::CommandBuffer,
    cleanups: RefCell<Vec<Box<dyn FnOnce() + 'a>>>,
}

/// Makes an object with the first method of the device, which the session will destroy with the second.
macro_rules! create {
    ($session:expr, $create:ident, $destroy:ident, $info:expr) => {{
        let device = $session.device;
        let handle = unsafe { device.$create(&$info, None) }?;
        $session.defer(move || unsafe { device.$destroy(handle, None) });
        handle
    }};
}
pub(super) use create;

impl<'a> Session<'a> {
    /// One that can make objects but record nothing.
    pub fn idle(gpu: &'a Gpu) -> Self {
        Self { gpu, device: &gpu.device, commands: Default::default(), cleanups: Default::default() }
    }

    pub fn begin(gpu: &'a Gpu) -> Result<Self> {
        let mut this = Self::idle(gpu);
        let info = vk::CommandPoolCreateInfo::default().queue_family_index(gpu.queue_family);
        let pool = create!(this, create_command_pool, destroy_command_pool, info);
        let info = vk::CommandBufferAllocateInfo::default().command_pool(pool).command_buffer_count(1);
        this.commands = unsafe { this.device.allocate_command_buffers(&info) }?[0];
        unsafe { this.device.begin_command_buffer(this.commands, &Default::default()) }?;
        Ok(this)
    }

    pub fn defer(&self, cleanup: impl FnOnce() + 'a) {
        self.cleanups.borrow_mut().push(Box::new(cleanup));
    }

    /// Makes all that was written so far visible to every later command and to the host.
    pub fn barrier(&self) {
        let all = vk::PipelineStageFlags::ALL_COMMANDS;
        let barrier = vk::MemoryBarrier::default()
            .src_access_mask(vk::AccessFlags::MEMORY_WRITE)
            .dst_access_mask(vk::AccessFlags::MEMORY_READ | vk::AccessFlags::MEMORY_WRITE);
        let later = all | vk::PipelineStageFlags::HOST;
        unsafe {
            self.device.cmd_pipeline_barrier(self.commands, all, later, Default::default(), &[barrier], &[], &[])
        };
    }

    /// Executes the commands and waits for them.
    pub fn finish(&self) -> Result<()> {
        self.barrier();
        let commands = [self.commands];
        unsafe {
            self.device.end_command_buffer(self.commands)?;
            let submit = vk::SubmitInfo::default().command_buffers(&commands);
            self.device.queue_submit(self.gpu.queue, &[submit], vk::Fence::null())?;
            Ok(self.device.queue_wait_idle(self.gpu.queue)?)
        }
    }
}

impl Drop for Session<'_> {
    fn drop(&mut self) {
        self.cleanups.take().into_iter().rev().for_each(|cleanup| cleanup());
    }
}
