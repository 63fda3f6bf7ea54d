//! The DXBC writer, for shader models 4 and 5: legalised IR in, a container out.
//!
//! `select` chooses instructions on unlimited temporaries, `improve` fuses them, and `registers` packs the temporaries
//! four to a register. Resources get their registers after that, since only those that are still read take any.

mod bindings;
mod code;
mod constants;
mod declarations;
mod features;
mod improve;
mod listing;
mod opcode;
pub mod parts;
mod registers;
mod rules;
mod select;
mod tokens;

use base::Result;
use bind::signature::{Packing, Signatures};
use container::Container;
use ir::{Entry, Model, Module};

use self::bindings::Bindings;
use self::code::Code;
pub use self::listing::{forces_early_depth, instructions, listing};
pub use self::opcode::Opcode;
use self::select::Storage;

#[derive(Clone, Debug)]
pub struct Options {
    pub model: Model,
    pub unoptimised: bool,
    pub strict_ieee: bool,
    pub all_resources_bound: bool,
    /// Whether Direct3D 9's samplers have been split into a texture and a state.
    pub has_split_samplers: bool,
}

pub struct Output {
    pub container: Container<'static>,
    pub placements: ir::Placements,
    /// What a root signature must cover.
    pub bindings: Vec<rootsig::Binding>,
}

/// A shader whose code is complete.
struct Shader<'a> {
    module: &'a Module,
    entry: &'a Entry,
    options: &'a Options,
    signatures: Signatures,
    /// Its code, and then that of a hull shader's patch constants.
    phases: Vec<Code>,
    storage: Storage,
    bindings: Bindings,
}

/// The module has one entry point.
pub fn write(module: &Module, options: &Options) -> Result<Output> {
    let entry = &module.entries[0];
    let (signatures, mut storage) = (Signatures::new(module, entry, Packing::Fxc)?, Storage::default());
    let mut phases = Vec::new();
    for function in entry.functions() {
        let mut code = select::select(module, function, options.model, &signatures, &mut storage)?;
        improve::run(&mut code, options.model >= Model(5, 0));
        registers::allocate(&mut code);
        phases.push(code);
    }
    let bindings = Bindings::new(module, &phases, &signatures, &mut storage, options)?;
    let mut shader = Shader { module, entry, options, signatures, phases, storage, bindings };
    rules::check(&shader)?;
    let (placements, bindings) = (shader.placements(), shader.bindings.all.iter().map(|it| it.need(module)).collect());
    Ok(Output { container: parts::assemble(&mut shader), placements, bindings })
}

impl Shader<'_> {
    fn instructions(&self) -> impl Iterator<Item = &code::Instruction> {
        self.phases.iter().flat_map(|code| &code.instructions)
    }

    fn placements(&self) -> ir::Placements {
        let origins = self.instructions().map(|it| it.span).collect();
        let mut placements = ir::Placements { origins, ..Default::default() };
        self.bindings.all.iter().for_each(|it| placements.resources[it.resource] = Some((it.space, it.first)));
        self.signatures.place(&mut placements);
        placements
    }
}
