//! Typed tree to IR. Only what the entry points and exports reach is lowered, each function once.

mod action;
mod aliases;
mod assertion;
mod call;
mod clip_planes;
mod convert;
mod debug;
mod entry;
mod expr;
mod formula;
mod function;
mod hit_object;
mod intrinsic;
mod mangle;
mod place;
mod statics;
mod stmt;
mod tessellation;
mod types;
mod uniform;
mod vulkan;

use base::{Context, Diagnostics, HashMap, Interner, Span, Table, error};
use ir::{Builder, GlobalId, Module, Quirks, ResourceId, Space, Ty, Value};
use sema::{FunctionId, Options, Program, Type, VariableId};

/// Lowers a program that was checked without errors. The only errors here are for what is not implemented.
pub fn lower(program: &Program, options: &Options, context: &mut Context, storage: Option<ir::Storage>) -> Module {
    // Growing would copy the tables, and reserving far too much would cost a tiny shader another huge page.
    let fresh = || ir::Storage::for_instructions((8 * program.exprs.len()).next_power_of_two().clamp(64, 1 << 14));
    let mut module = Module::in_storage(storage.unwrap_or_else(fresh));
    module.debug = options.debug_variables.then(Box::default);
    module.quirks = options.quirks;
    module.quirks.set(Quirks::WHOLE_POWERS, options.dialect.version == syntax::Version::V2016);
    module.quirks.set(Quirks::INVERTED_COMPARISONS, options.dialect.allows(syntax::Leniency::InvertedComparisons));
    module.quirks.set(Quirks::RECIPROCAL_DIVISORS, options.dialect.allows(syntax::Leniency::ReciprocalDivisors));
    let mut lowerer = Lowerer {
        program,
        options,
        names: &context.names,
        sources: &context.sources,
        params: Vec::new(),
        diagnostics: &mut context.diagnostics,
        b: Builder::new(&mut module),
        types: HashMap::default(),
        homes: Table::with_capacity(program.variables.len()),
        functions: HashMap::default(),
        pending: Vec::new(),
        statics: statics::Statics::default(),
        heaps: HashMap::default(),
        shared_globals: HashMap::default(),
        streams: Vec::new(),
        vulkan: vulkan::State::default(),
        this: Value::NONE,
        returns_precise: false,
        references: HashMap::default(),
        targets: Vec::new(),
    };
    lowerer.declare_uniforms();
    if lowerer.diagnostics.has_errors() {
        return module;
    }
    let initializer = lowerer.b.functions.push(ir::Function::new("initialize_statics", Ty::VOID, Span::NONE));
    program.entries.iter().for_each(|entry| lowerer.entry_point(entry, initializer));
    for &export in &program.exports {
        let function = lowerer.function(export);
        lowerer.b.functions[function].is_exported = true;
    }
    program.eager_statics.iter().for_each(|&variable| drop(lowerer.variable(variable)));
    loop {
        if let Some(function) = lowerer.pending.pop() {
            lowerer.define(function);
        } else if !lowerer.lower_deferred_static() {
            break;
        }
    }
    lowerer.finish_statics(initializer);
    lowerer.finish_vulkan();
    let references = lowerer.references;
    if module.quirks.contains(Quirks::COPIES_ALIASED_SHARED) {
        aliases::copy_aliased(&mut module, references);
    }
    module.subobjects.clone_from(&program.subobjects);
    module
}

struct Lowerer<'a> {
    program: &'a Program,
    options: &'a Options,
    names: &'a Interner,
    sources: &'a base::SourceMap,
    /// Those of the function being lowered, when a debugger is to see them.
    params: Vec<VariableId>,
    diagnostics: &'a mut Diagnostics,
    b: Builder<'a>,
    /// The key says whether the type's objects are left out.
    types: HashMap<(Type, bool), Ty>,
    homes: Table<VariableId, place::Home>,
    functions: HashMap<FunctionId, ir::FunctionId>,
    pending: Vec<FunctionId>,
    statics: statics::Statics,
    heaps: HashMap<(Ty, bool, bool), ResourceId>,
    /// Payloads and attributes, one of each type.
    shared_globals: HashMap<(Space, Ty), GlobalId>,
    streams: Vec<entry::Stream>,
    vulkan: vulkan::State,
    this: Value,
    returns_precise: bool,
    /// For each call, the positions of the arguments that it writes in shared memory.
    references: HashMap<Value, Vec<usize>>,
    /// The open loops and switches.
    targets: Vec<stmt::Target>,
}

impl Lowerer<'_> {
    fn not_implemented(&mut self, what: &str) {
        self.diagnostics.push(error!(NotImplemented, self.b.span, "{what} is not implemented"));
    }
}
