//! The DXIL writer: optimised IR in, a signed container out.
//!
//! Signatures are packed and registers allocated first. `emit` then scalarises each function into `bitcode`'s small
//! model of LLVM 3.7, from which the flags, the metadata and the container's other parts are worked out.

mod assembler;
mod counters;
mod debug;
mod dependence;
mod emit;
mod flags;
mod listing;
mod metadata;
mod ops;

mod parts;
mod pipeline_state;
mod program;
mod reflection;
mod resource_types;
mod resources;
mod rules;
mod runtime_data;
mod signature;
pub mod sources;

use base::{Result, SourceMap};

use ir::{Module, Profile, Stage};

pub use assembler::assemble;
pub use bitcode::declarations;
pub use container;
pub use flags::features;
pub use listing::listing;
pub use metadata::tags::{self, field as field_tag};
use parts::program_part;
pub use pipeline_state::needs;
use program::{Program, Shader};
pub use rootsig;

#[derive(Clone, Debug)]
pub struct Options {
    pub profile: Profile,
    /// The version of the validator whose container formats to write.
    pub validator: (u32, u32),
    /// Whether to write what only that validator would refuse.
    pub skips_validation: bool,
    pub native_16_bit: bool,
    pub unoptimised: bool,
    pub packs_tightly: bool,
    pub auto_binding_space: Option<u32>,
    /// Whether an unused resource keeps others from its registers.
    pub reserves_unused: bool,
    pub all_resources_bound: bool,
    pub resources_may_alias: bool,
    /// `any`, `preserve` or `ftz`.
    pub denormals: Option<&'static str>,
    /// The hint for branches that have none.
    pub avoids_branches: Option<bool>,
    pub root_signature_version: rootsig::Version,
    pub strips_root_signature: bool,
    pub strips_reflection: bool,
}

/// What to tell a debugger, and where. The module must have been lowered for it.
pub struct DebugOptions<'a> {
    pub sources: &'a SourceMap,
    pub main_file: &'a str,
    /// The command line, without that file.
    pub arguments: &'a [String],
    /// Each as `name=value`.
    pub defines: Vec<String>,
    /// Whether the container holds it too, and not only the PDB.
    pub embeds: bool,
    /// The name of the PDB. By default it is the shader's hash.
    pub name: Option<&'a str>,
    /// Whether that hash is of the source as well as the code.
    pub hashes_source: bool,
}

pub struct Output {
    pub container: Vec<u8>,
    pub placements: ir::Placements,
    /// A container of its own, even when it is stripped from the shader's.
    pub root_signature: Option<Vec<u8>>,
    /// The parts that reflection reads, even when they are stripped. As DXC's, they are in no container.
    pub reflection: Vec<u8>,
    /// Its name and its bytes.
    pub pdb: Option<(String, Vec<u8>)>,
}

const PRODUCER: &str = concat!("hlslc ", env!("CARGO_PKG_VERSION"));

pub fn write(module: &Module, options: &Options, debug: Option<&DebugOptions>) -> Result<Output> {
    let is_library = options.profile.stage == Stage::Library;
    let mut program = Program::compile(module, options)?;

    metadata::describe(module, &mut program, options, None);
    let bitcode = program.code.bitcode();

    let runtime_data = is_library.then(|| runtime_data::write(module, &program, options)).transpose()?;
    program.code.named.clear();
    let reflector = reflection::Reflector::new(module, &program);
    metadata::describe(module, &mut program, options, Some(reflector));
    let origins = debug.map_or(Vec::new(), |_| debug::origins(module, &program.code));
    let debug_program = debug.map(|debug| {
        let named = program.code.named.len();
        debug::describe(module, &mut program, debug, !options.unoptimised);
        let part = program_part(&program.code.bitcode(), options.profile);
        program.code.named.truncate(named);
        program.code.debug = None;
        part
    });
    counters::describe(&mut program.code);
    program.code.forget_code();
    let reflection = program_part(&program.code.bitcode(), options.profile);

    let modules = parts::Modules { bitcode, reflection, debug_program, runtime_data };
    let mut output = parts::assemble(&program, &modules, options, debug);
    output.placements.origins = origins;
    Ok(output)
}
