//! What Direct3D refuses.

mod flow;
mod operations;
mod resources;
mod signatures;

pub use flow::flow;
pub use operations::operations;
pub use resources::{shared_memory, slot};
pub use signatures::{outputs, signatures};
