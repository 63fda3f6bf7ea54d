//! Hunts wrong results: random programs run on every target, and all must agree. `docs/testing.md` has the commands.

mod blame;
mod buffers;
pub mod damage;
pub mod folding;
mod generate;
mod reduce;
mod runners;

pub use generate::{Feature, program};
pub use reduce::reduce;
pub use runners::{Bench, DxcMode, Host, Runner};
