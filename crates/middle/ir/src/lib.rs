//! The intermediate representation: SSA values in structured regions.
//!
//! - A [`Module`] keeps every instruction in one arena, and a [`Value`] is the id of the instruction that makes it.
//! - A [`Region`] is a list of instructions whose last is a terminator. Constants, parameters and the results of
//!   constructs are in no region.
//! - `If`, `Switch`, `Loop` and `Scope` are [`Construct`]s. A value leaves its region only as a result.
//! - Lanes that enter a construct together meet at its end, except those that left for one further out. The lanes
//!   of a loop also meet at each iteration.
//! - [`Op`] states the operands of each operation.
//!
//! Lowering leaves calls, a `Var` for each local, and pointer parameters. After the optimiser, `Bundle`,
//! `Resources`, `StoreBack` and `Precise` are gone, every object operand is the instruction that made the object, and the only
//! calls are to functions that are not to be inlined.

mod builder;
mod constant;
pub mod debug;
mod describe;
mod differences;
pub mod fold;
mod interface;
mod module;
mod node;
mod op;
mod order;
pub mod power;
mod rewrite;
mod semantic;
mod slots;
mod stage;
mod symbols;
mod text;
mod types;
mod verify;
pub mod view;

pub use builder::Builder;
pub use differences::{DIFFERENCES, Quirks};
pub use interface::*;
pub use module::*;
pub use node::*;
pub use op::*;
pub use semantic::{Interpretation, Point, SystemValue};
pub use slots::{Claim, Owner};
pub use stage::{Denormals, Model, Profile, Stage, Target};
pub use symbols::{Symbols, plain_name};
pub use types::*;
