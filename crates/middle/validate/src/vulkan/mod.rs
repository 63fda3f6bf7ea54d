//! What Vulkan refuses.

mod declarations;
mod operations;

pub use declarations::declarations;
pub use operations::operations;
