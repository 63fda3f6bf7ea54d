//! Refuses what an API's validator or driver would, where that only shows once dead code is gone.

pub mod direct3d;
pub mod metal;
pub mod vulkan;
