//! Optimised IR to SPIR-V for Vulkan, word by word in one walk.
//!
//! An HLSL matrix of R rows and C columns is R vectors of C, so every matrix is its own transpose here. Types,
//! constants and variables are declared when first used.

/// Emits an instruction with a result. The operands are evaluated first, so they may emit too.
macro_rules! op {
    ($writer:expr, $op:ident, $ty:expr $(, $operand:expr)*) => {{
        let operands = [$($operand),*];
        $writer.op(spirv::Op::$op, $ty, &operands)
    }};
}

/// As `op!`, without a result.
macro_rules! effect {
    ($writer:expr, $op:ident $(, $operand:expr)*) => {{
        let operands = [$($operand),*];
        $writer.effect(spirv::Op::$op, &operands)
    }};
}

/// As `op!`, for `GLSL.std.450`.
macro_rules! glsl {
    ($writer:expr, $op:ident, $ty:expr $(, $operand:expr)*) => {{
        let operands = [$($operand),*];
        $writer.glsl(spirv::GlslStd450Op::$op, $ty, &operands)
    }};
}

mod addresses;
mod arithmetic;
mod assembler;
mod attributes;
mod buffers;
mod built_ins;
mod composites;
mod constants;
mod control;
mod debug;
mod entry;
mod features;
mod heaps;
mod hit_objects;
mod images;
mod inline;
mod instruction;
mod interface;
mod interlock;
mod listing;
mod memory;
mod memory_model;
mod meshes;
mod modes;
mod nodes;
mod options;
mod ports;
mod rays;
mod resources;
mod textures;
mod type_names;
mod types;
mod waves;

use base::{Code, Diagnostic, Diagnostics, HashMap, Severity, SourceMap, Span, Table};
use ir::{GlobalId, Model, Module, ResourceId, Ty, Value};
use smallvec::SmallVec;

use crate::assembler::Assembler;
pub use crate::listing::disassemble;
pub use crate::options::{DebugInfo, Environment, Options};

type Id = u32;
type Ids = SmallVec<[Id; 8]>;

/// Writes a module. The words mean nothing if an error was added to `diagnostics`.
pub fn write(
    module: &mut Module,
    model: Model,
    options: &Options,
    sources: &SourceMap,
    diagnostics: &mut Diagnostics,
    placements: &mut ir::Placements,
) -> Vec<u32> {
    let Some(bindings) = diagnostics.take(bind::vulkan_bindings(module, &options.bindings, placements)) else {
        return Vec::new();
    };
    validate::vulkan::declarations(module, &bindings, (options.layout, options.any_layout), diagnostics);
    validate::vulkan::operations(module, options.uses_nvidia_meshes(), options.keeps_exports(module), diagnostics);
    if diagnostics.has_errors() {
        return Vec::new();
    }
    placements.entry_name = options.entry_name.clone();
    let (stand_ins, stored) = interface::connect(module, options, diagnostics);
    let mut writer = Writer {
        module,
        stand_ins,
        stored,
        placements,
        options,
        sources,
        diagnostics,
        bindings,
        out: Assembler::default(),
        span: Span::NONE,
        ids: vec![0; module.insts.len()],
        statuses: HashMap::default(),
        small_uints: [0; 128],
        types: HashMap::default(),
        blocks: HashMap::default(),
        layouts: layout::Layouts::default(),
        descriptors: HashMap::default(),
        heaps: [None; 2],
        globals: Table::new(),
        built_ins: HashMap::default(),

        lines: debug::Lines::default(),
        scopes: debug::Scopes::default(),
        entry: entry::State::default(),
        flow: control::Flow::default(),
        pointers: addresses::Pointers::default(),
        marked: base::HashSet::default(),
    };
    writer.describe_source(model);
    writer.write_module();
    writer.out.finish(options.environment.minor_version())
}

struct Writer<'a> {
    module: &'a Module,
    options: &'a Options,
    sources: &'a SourceMap,
    diagnostics: &'a mut Diagnostics,
    placements: &'a mut ir::Placements,
    bindings: Table<ResourceId, bind::Binding>,
    out: Assembler,
    /// Of the instruction or declaration being written.
    span: Span,
    /// For each value its id, or 0.
    ids: Vec<Id>,
    /// The residency code of each sparse read.
    statuses: HashMap<Value, Id>,
    /// The constants that index most access chains; 0 until declared.
    small_uints: [Id; 128],
    types: HashMap<Ty, Id>,
    /// With their names, from which engines tell the kinds of buffer apart.
    blocks: HashMap<(types::BlockKey, String), Id>,
    layouts: layout::Layouts,
    descriptors: HashMap<resources::Key, resources::Descriptor>,
    /// Of resources, and of samplers.
    heaps: [Option<heaps::Heap>; 2],
    stand_ins: interface::StandIns,
    stored: legalise::explicit::Stored,
    globals: Table<GlobalId, Option<ports::Port>>,
    built_ins: HashMap<(spirv::BuiltIn, spirv::StorageClass, Id), Id>,

    lines: debug::Lines,
    scopes: debug::Scopes,
    entry: entry::State<'a>,
    flow: control::Flow,
    pointers: addresses::Pointers,
    /// The decorations that types already have, of those that several ports can ask for.
    marked: base::HashSet<(Id, spirv::Decoration)>,
}

impl Writer<'_> {
    /// Reports an error at the current place. Writing goes on, with the id returned standing for any value.
    #[cold]
    fn fail(&mut self, code: Code, message: std::fmt::Arguments) -> Id {
        self.diagnostics.push(Diagnostic::new(code, Severity::Error, self.span, message));
        self.out.id()
    }

    fn lacks(&mut self, what: &str) -> Id {
        self.fail(Code::Vulkan, format_args!("Vulkan has no equivalent of {what}"))
    }

    fn not_implemented(&mut self, what: &str) -> Id {
        self.fail(Code::NotImplemented, format_args!("{what} is not implemented for SPIR-V"))
    }

    /// The `x` of SPIR-V 1.x.
    fn version(&self) -> u32 {
        self.options.environment.minor_version()
    }
}
