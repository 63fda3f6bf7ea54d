//! What to compile and how, and the command lines of DXC, FXC, glslang and glslc that say so.

mod command_line;
mod flags;
mod fxc;
mod glslang;
mod options;
pub mod paths;
pub mod profile;
mod response_file;
mod setters;
mod warnings;

pub use command_line::{CodeFormat, CommandLine, Request};
pub use flags::flag_names;
pub use fxc::fxc_help;
pub use glslang::{glslang_help, glslc_help};
pub use options::{Direct3D, Goal, Options, Target};
use report::{Diagnostic, DiagnosticFormat};
pub use response_file::split_rows;
pub use setters::{Language, Layout, Metal, Register, RegisterClass, Vulkan};

/// Gives the bytes of a file.
pub type Read<'a> = &'a mut dyn FnMut(&str) -> std::io::Result<Vec<u8>>;
