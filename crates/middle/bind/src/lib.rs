//! Where resources and stage variables go.

pub mod direct3d;
pub mod glslang;
mod locations;
pub mod metal;
pub mod registers;
pub mod signature;
mod vulkan;
mod web;

pub use locations::{Order, locations, packed_locations, stage_locations, vulkan_locations};
pub use metal::MetalOptions;
pub use vulkan::{Binding, RegisterBinding, Shift, Slot, VulkanOptions, vulkan_bindings};
pub use web::{GlTable, Numbers, WEBGPU_COUNTERS, opengl_bindings, webgpu_bindings};
