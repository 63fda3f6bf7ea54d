//! IR to Metal Shading Language that a person can read.
//!
//! [`prepare`] runs before the optimiser and [`write`] after it. As in SPIR-V, a matrix of R rows is R of Metal's
//! columns, so `m[i]` means the same in both languages. Buffers keep Direct3D's byte layout.

mod arguments;
mod arithmetic;
mod buffers;
mod control;
mod entry;
mod expr;
mod function;
mod lines;
mod memory;
mod meshes;
mod names;
mod needs;
mod quads;
mod rays;
mod stage;
mod storage;
mod tessellation;
mod textures;
mod types;
mod varyings;
mod versions;
mod waves;

use std::collections::BTreeMap;

use base::{Code, Diagnostic, Diagnostics, HashMap, HashSet, Severity, SourceMap, Span};
use ir::{FunctionId, Module, Op, Ty};

use crate::expr::Expr;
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
}

/// The variable that each expression of the source was assigned to, by the expression's place.
#[derive(Default)]
pub struct SourceNames(HashMap<(Span, Ty), usize>);

/// Marks the functions that can stay functions, and notes the names that the optimiser is about to drop.
pub fn prepare(module: &mut Module) -> SourceNames {
    let mut names = HashMap::default();
    for (value, inst) in module.insts.iter() {
        if let (Op::Store, &[to, from]) = (inst.op, module.args(value))
            && module[to].op == Op::Var
            && module[to].imm != 0
            && module[from].op != Op::Load
        {
            names.entry((module[from].span, module.ty(from))).or_insert(module[to].imm as usize);
        }
    }
    names.retain(|(span, _), _| !span.is_none());
    let mut merged: HashSet<FunctionId> = HashSet::default();
    for entry in &module.entries {
        for wrapper in entry.patch_function.into_iter().chain([entry.function]) {
            merged.insert(wrapper);
            module.walk(module.functions[wrapper].body, &mut |value| {
                merged.extend((module[value].op == Op::Call).then_some(FunctionId(module[value].imm as u32)));
            });
        }
    }
    module.functions.iter_mut().for_each(|(id, function)| function.no_inline = !merged.contains(&id));
    SourceNames(names)
}

/// Writes a module's entry point, with `#line` directives if it has `sources`. The text means nothing if an error was added to `diagnostics`.
pub fn write(
    module: &Module,
    source_names: &SourceNames,
    options: &Options,
    sources: Option<&SourceMap>,
    diagnostics: &mut Diagnostics,
    placements: &mut ir::Placements,
) -> String {
    let mut writer = Writer {
        module,
        placements,
        source_names,
        options,
        sources,
        needed_version: Version::NAMED[0].1,
        diagnostics,
        span: Span::NONE,
        survey: function::Survey::of(module),
        taken: names::Taken::default(),
        declarations: String::new(),
        definitions: String::new(),
        declared: HashMap::default(),
        types: HashMap::default(),
        layouts: layout::Layouts::default(),
        naturals: HashMap::default(),
        functions: HashMap::default(),
        needed: BTreeMap::new(),
        ports: stage::Ports::default(),
        body: function::Body::default(),
    };
    match &module.entries[..] {
        [entry] => writer.write_entry(entry),
        _ => writer.not_implemented("a library without exactly one entry point").text,
    }
}

struct Writer<'a> {
    module: &'a Module,
    source_names: &'a SourceNames,
    options: &'a Options,
    sources: Option<&'a SourceMap>,
    /// The oldest that has all that is used.
    needed_version: Version,
    diagnostics: &'a mut Diagnostics,
    placements: &'a mut ir::Placements,
    /// Of the instruction or declaration being written.
    span: Span,
    survey: function::Survey,
    taken: names::Taken,
    /// Types, constants and helpers, each after those that it uses.
    declarations: String,
    /// The shader's own functions, callees first.
    definitions: String,
    /// The name of each helper or constant, by a key that describes it.
    declared: HashMap<String, String>,
    types: HashMap<(Ty, storage::Form), String>,
    layouts: layout::Layouts,
    naturals: HashMap<(Ty, layout::Rule, bool), Option<layout::Layout>>,
    functions: HashMap<FunctionId, function::Written>,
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
        let name = self.taken.global(wish);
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
