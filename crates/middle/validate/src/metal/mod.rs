//! What Metal lacks, or has only in later versions of its language.

mod limits;
mod operations;
mod resources;
mod versions;

pub use limits::{threadgroup_memory, varying};
pub use operations::{entry_point, wide_atomic};
pub use resources::resources;
pub use versions::{FEATURES, Feature, Version, Versions};
