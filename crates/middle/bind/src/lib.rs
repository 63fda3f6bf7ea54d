//! Where resources and stage variables go.

pub mod glslang;
mod locations;
mod metal;
mod vulkan;

pub use locations::{Order, locations, packed_locations};
pub use metal::{MetalOptions, MetalSlots, Table};
pub use vulkan::{Binding, RegisterBinding, Shift, Slot, VulkanOptions, vulkan_bindings};
