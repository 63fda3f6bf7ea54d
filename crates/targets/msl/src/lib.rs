//! IR to Metal Shading Language that a person can read.
//!
//! As in SPIR-V, a matrix of R rows is R of
//! Metal's columns, so `m[i]` means the same in both languages. Buffers keep Direct3D's byte layout.

mod arguments;
mod arithmetic;
mod atomics;
mod buffers;
mod composites;
mod entry;
mod function;
mod instruction;
mod interface;
mod lines;
mod memory;
mod meshes;
mod names;
mod needs;
mod precise;
mod rays;
mod stage;
mod storage;
mod survey;
mod tessellation;
mod textures;
mod types;
mod varyings;
mod versions;
mod waves;

use std::collections::BTreeMap;

use base::{Code, Diagnostic, Diagnostics, HashMap, Severity, SourceMap, Span};
use ir::{FunctionId, Module};
use source::{Expr, Hints, Names, Tree};

pub use crate::lines::quoted;
pub use crate::tessellation::Indices;
pub use crate::versions::{FEATURES, Version};

#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The newest allowed.
    pub version: Version,
    pub is_ios: bool,
    pub slots: bind::MetalOptions,
    /// If a vertex shader is to be a kernel that feeds a hull shader.
    pub tessellated: Option<Indices>,
    pub entry_name: Option<String>,
    pub skips_bounds_checks: bool,
    /// No float is a NaN or an infinity.
    pub finite_math: bool,
}

impl Options {
    /// SDL gives an application no way to bind the sizes of buffers.
    pub fn checks_bounds(&self) -> bool {
        !self.skips_bounds_checks && !self.slots.sdl_order
    }

    /// Whether a discarded lane stays on as a helper of its quad.
    pub fn has_helper_lanes(&self) -> bool {
        self.allows(versions::Feature::Helpers)
    }
}

/// Writes a module's entry point, with `#line` directives if it has `sources`. The text means nothing if an error was
/// added to `diagnostics`.
pub fn write(
    module: &mut Module,
    hints: &Hints,
    options: &Options,
    sources: Option<&SourceMap>,
    diagnostics: &mut Diagnostics,
    placements: &mut ir::Placements,
) -> String {
    let wires = interface::connect(module, options, diagnostics, placements);
    let module = &*module;
    let (no_tree, tree) = (Tree::default(), std::cell::OnceCell::new());
    let mut writer = Writer {
        module,
        tree: &no_tree,
        placements,
        options,
        sources,
        needed_version: Version::NAMED[0].1,
        diagnostics,
        span: Span::NONE,
        survey: survey::Survey::of(module),
        names: Names::new(names::identifier),
        declarations: String::new(),
        definitions: String::new(),
        declared: HashMap::default(),
        storage: storage::Storage::default(),
        functions: HashMap::default(),
        need_names: HashMap::default(),
        needed: BTreeMap::new(),
        ports: stage::Ports::default(),
        body: function::Body::default(),
    };
    let [entry] = &module.entries[..] else {
        return writer.not_implemented("a library without exactly one entry point").to_string();
    };
    let Some(keyword) = writer.begin_entry(entry, &wires) else { return String::new() };
    // After the interface has its names, so that locals give way to those.
    writer.tree = tree.get_or_init(|| Tree::build(module, hints, instruction::DEMANDS, &mut writer.names));
    writer.finish_entry(entry, keyword)
}

struct Writer<'a> {
    module: &'a Module,
    tree: &'a Tree,
    options: &'a Options,
    sources: Option<&'a SourceMap>,
    /// The oldest that has all that is used.
    needed_version: Version,
    diagnostics: &'a mut Diagnostics,
    placements: &'a mut ir::Placements,
    /// Of the statement or declaration being written.
    span: Span,
    survey: survey::Survey,
    names: Names,
    /// Types, constants and helpers, each after those that it uses.
    declarations: String,
    /// The shader's own functions, callees first.
    definitions: String,
    /// The name of each helper or constant, by a key that describes it.
    declared: HashMap<String, String>,
    storage: storage::Storage,
    functions: HashMap<FunctionId, function::Written>,
    need_names: HashMap<needs::Need, String>,
    /// Everything that the entry point must provide, with its name.
    needed: BTreeMap<needs::Need, String>,
    ports: stage::Ports,
    body: function::Body,
}

impl Writer<'_> {
    /// Reports an error at the current place. Writing goes on, with the result standing for any value.
    #[cold]
    fn fail(&mut self, code: Code, message: std::fmt::Arguments) -> Expr {
        self.diagnostics.push(Diagnostic::new(code, Severity::Error, self.span, message));
        Expr::atom("error")
    }

    fn lacks(&mut self, what: &str) -> Expr {
        self.fail(Code::Metal, format_args!("Metal has no {what}"))
    }

    fn not_implemented(&mut self, what: &str) -> Expr {
        self.fail(Code::NotImplemented, format_args!("{what} is not implemented for Metal"))
    }

    /// Declares something once, and returns its name. `text` gets the name, and may declare what it uses.
    fn declare(&mut self, key: String, wish: &str, text: impl FnOnce(&mut Self, &str) -> String) -> String {
        if let Some(name) = self.declared.get(&key) {
            return name.clone();
        }
        let name = self.names.global(wish);
        let text = text(self, &name);
        self.declarations.extend([&text, "\n"]);
        self.declared.insert(key, name.clone());
        name
    }

    /// Declares a helper whose text calls it `$`.
    fn helper(&mut self, wish: &str, text: &str) -> String {
        self.declare(text.to_owned(), wish, |_, name| text.replace('$', name))
    }
}
