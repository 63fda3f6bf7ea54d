//! The test harness. `tests/README.md` describes the files that it reads.
//!
//! [`main`] runs a folder of tests. Other testers build a [`Job`], by hand or from a [`Test`], and give it to a
//! [`Lab`] with compiled shaders.

#[macro_use]
mod error;

mod assembled;
mod case;
mod compare;
mod dxbc_run;
#[expect(unsafe_code)]
mod dxc;
mod harness;
mod job;
mod lab;
mod linked;
mod listing;
mod pipeline;
mod prints;
mod script;
mod skips;
mod snapshot;
mod test;
mod tools;
#[cfg(feature = "dxil-spirv")]
mod translate;
#[expect(unsafe_code)]
mod vulkan;
mod worker;

pub use case::{Case, Compiler};
pub use compare::main as compare;
pub use error::{Error, Result};
pub use harness::{main, run_folder};
pub use job::*;
pub use lab::Lab;
pub use test::{Entry, Expected, Message, Needle, Severity, Test, Tolerance, Value};
