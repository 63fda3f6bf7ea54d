//! An HLSL compiler: options in, code and diagnostics out. It never prints and never exits.
//!
//! ```no_run
//! let options = hlslc::Options::new(hlslc::Target::SpirV, "ps_6_0");
//! let output = hlslc::Compiler::new().compile_file("shader.hlsl", &options);
//! for diagnostic in &output.diagnostics {
//!     eprint!("{diagnostic}");
//! }
//! let module: Option<Vec<u8>> = output.code;
//! ```

mod explain;

pub use driver::pipeline::{Pipeline, PipelineOutput};
pub use driver::{Compiler, Output, propose_root_signature, reflection, root_signature_text};
pub use explain::explain;
pub use options::{
    CodeFormat, CommandLine, Language, Layout, Metal, Options, Register, RegisterClass, Request, Target, Vulkan,
};
pub use report::{Diagnostic, DiagnosticFormat, Location, Note, Severity};

/// The manual's examples. Only doc tests read these pages, so the crate builds without them.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/library.md")]
#[doc = include_str!("../../../docs/pipelines.md")]
mod manual {}
