//! Syntax tree to typed tree: names, types, conversions, overloads, templates, constants, attributes and semantics.
//!
//! Every function body is checked, except that a template's is checked once for each use. An error ends the
//! statement or declaration that holds it, and checking goes on with the next.

mod attribute;
mod availability;
mod builtin;
mod call;
mod constant;
mod convert;
mod decl;
mod deduce;
mod describe;
mod direct3d9;
mod elem;
mod entry;
mod expr;
mod flow;
mod function;
mod fxc;
mod glslang;
mod hit_object;
mod init;
pub mod intrinsic;
mod lint;
mod locals;
mod member;
mod nested_labels;
mod node;
mod operator;
mod payload;
mod precedence;
mod reach;
mod record;
mod register;
mod reliance;
mod resolve;
mod rules;
mod scope;
mod signature;
mod stage_rules;
mod stmt;
mod subobject;
pub mod survey;
mod switch;
mod technique;
mod template;
mod tree;
mod types;
mod unset;
mod user_attribute;
mod variable;
mod vulkan;
mod walk;

use base::{Context, Diagnostic, Journal, JournalMap, OrderBy, Result, Span, Symbol, bail, error, limits};
use ir::Profile;
use syntax::ast::{self, Ast};
use syntax::{Dialect, Leniency, Version};

pub use attribute::{Attribute, AttributeKind, Attributes};
pub use builtin::name_kind;
pub use elem::Elem;
pub use reliance::Reliance;
pub use rules::{Destination, Rules};
use scope::{Entity, ScopeId, Scopes};
use template::{Template, TemplateId};
pub use tree::*;
pub use types::*;
pub use vulkan::VulkanTemplate;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Options {
    pub dialect: Dialect,
    pub rules: Rules,
    pub destination: Destination,
    pub quirks: ir::Quirks,
    pub profile: Profile,
    /// In FXC's dialect, the model before 6.0 that is written. The profile then has 6.0.
    pub older_model: Option<ir::Model>,
    pub entry: String,
    pub native_16_bit: bool,
    /// The orientation of matrices that name none.
    pub row_major: bool,
    /// Whether matrices in raw buffers lie row by row, whatever their orientation.
    pub raw_row_major: bool,
    /// Whether ray payloads say which stages read and write their fields.
    pub payload_qualifiers: bool,
    /// Whether a library exports functions that are not marked `export`.
    pub external_linkage: bool,
    /// Whether the IR keeps blocks, variables and inlined calls for a debugger.
    pub debug_variables: bool,
    /// Functions that a library exports because the command line names them.
    pub named_exports: Vec<String>,
    /// Whether features that the target lacks are errors even in code that is never run.
    pub strict_availability: bool,
    /// Whether every texture brings its own sampler, and the source's samplers are dropped.
    pub combines_samplers: bool,
    /// Whether a false `assert` stops the shader. Only the interpreter can do that.
    pub checks_assertions: bool,
    /// The semantics of outputs that count as `precise`. One without an index means index 0.
    pub precise_outputs: Vec<String>,
    /// Whether the entry points are the functions marked `[test]`.
    pub runs_tests: bool,
}

/// The declarations checked so far.
#[derive(Default)]
pub struct Checked {
    pub program: Program,
    scopes: Scopes,
    templates: Journal<TemplateId, Template>,
    instances: JournalMap<(TemplateId, Vec<Arg>), Entity>,
    specializations: template::Specializations,
    late_definitions: Vec<template::LateDefinition>,
    unchecked: Vec<(FunctionId, Span, u32)>,
    locals: locals::Locals,
    literals: JournalMap<Symbol, (Elem, u64)>,
    numbers: Vec<ExprId>,
    vulkan_types: JournalMap<(Symbol, Vec<Arg>), Type>,
    notes: Option<Box<survey::Notes>>,
    sampler_shapes: Option<direct3d9::SamplerShapes>,
    /// Whoever rewinds must restore this.
    pub reliance: std::cell::Cell<Reliance>,
}

// No local outlasts a declaration, and neither an editor's check nor a second one is ever rewound.
base::rewind_fields! {
    Checked: program scopes templates instances specializations late_definitions unchecked literals numbers vulkan_types;
    except reliance locals notes sampler_shapes
}

/// Moves what outlasts one run of the checker from one struct to another.
macro_rules! carry {
    ($from:ident => $to:ident { $($rest:tt)* }) => {
        carry!($from $to [program scopes templates instances specializations late_definitions unchecked locals literals numbers vulkan_types notes
            sampler_shapes reliance] $($rest)*)
    };
    ($from:ident $to:ident [$($field:ident)*] $($rest:tt)*) => { $to { $($field: $from.$field,)* $($rest)* } };
}

impl Checked {
    /// Saves the tables from growing bit by bit.
    pub fn make_room(&mut self, ast: &Ast, context: &Context) {
        self.program.make_room(ast);
        // About half of all declarations are local.
        self.scopes.make_room(ast.decls.len() / 2, context.names.len());
    }

    pub fn extend(self, ast: &Ast, decls: &[ast::DeclId], options: &Options, context: &mut Context) -> Checked {
        let mut checker = self.resume(ast, options, context);
        decls.iter().for_each(|&decl| checker.declaration(decl));
        carry!(checker => Checked {})
    }

    /// Does what needs the whole file. The program can be lowered only if no error was reported.
    pub fn finish(self, ast: &Ast, options: &Options, context: &mut Context) -> Checked {
        let mut checker = self.resume(ast, options, context);
        checker.finish();
        // The `return` may be in what could not be parsed.
        if !ast.unparsed_words.is_empty() {
            checker.context.diagnostics.retract(base::Code::MissingReturn);
        }
        carry!(checker => Checked {})
    }

    /// After `finish`: if uses have given plain samplers a shape, checks the same declarations again with it.
    pub fn shape_samplers(self, ast: &Ast, decls: &[ast::DeclId], options: &Options, context: &mut Context) -> Checked {
        if self.program.shaped_samplers.is_empty() || context.diagnostics.has_errors() {
            return self;
        }
        let checker = self.resume(ast, options, context);
        let sampler_shapes = checker.infer_sampler_shapes(&checker.reached);
        if sampler_shapes.is_none() {
            return carry!(checker => Checked {});
        }
        let warnings = context.diagnostics.clone();
        let again = Checked { sampler_shapes, ..Checked::default() };
        let again = again.extend(ast, decls, options, context).finish(ast, options, context);
        for problem in std::mem::replace(&mut context.diagnostics, warnings).into_vec() {
            if problem.severity == base::Severity::Error {
                context.diagnostics.push(problem.into());
            }
        }
        again
    }

    fn resume<'a>(self, ast: &'a Ast, options: &'a Options, context: &'a mut Context) -> Checker<'a> {
        let (scope, body) = (ScopeId::GLOBAL, function::Body::default());
        carry!(self => Checker { ast, options, context, scope, body, block: None, depth: 0, template_depth: 0 })
    }
}

struct Checker<'a> {
    ast: &'a Ast,
    options: &'a Options,
    context: &'a mut Context,
    program: Program,
    scopes: Scopes,
    /// The innermost scope that is not a block.
    scope: ScopeId,
    templates: Journal<TemplateId, Template>,
    instances: JournalMap<(TemplateId, Vec<Arg>), Entity>,
    specializations: template::Specializations,
    late_definitions: Vec<template::LateDefinition>,
    /// Functions from templates that are used, each with the place and depth of its first use.
    unchecked: Vec<(FunctionId, Span, u32)>,
    body: function::Body,
    locals: locals::Locals,
    /// The `cbuffer` or `tbuffer` that is open.
    block: Option<BlockId>,
    literals: JournalMap<Symbol, (Elem, u64)>,
    /// The constants that were written as numbers, in order.
    numbers: Vec<ExprId>,
    vulkan_types: JournalMap<(Symbol, Vec<Arg>), Type>,
    /// What an editor wants to know, if one is asking.
    notes: Option<Box<survey::Notes>>,
    /// Only in the second check of a program with Direct3D 9's samplers.
    sampler_shapes: Option<direct3d9::SamplerShapes>,
    reliance: std::cell::Cell<Reliance>,
    depth: u32,
    template_depth: u32,
}

/// An error that follows from one already reported.
fn follow_on() -> Box<Diagnostic> {
    error!(Internal, Span::NONE, "")
}

impl Checker<'_> {
    fn finish(&mut self) {
        self.check_instances();
        // An instance's own error says more.
        if !self.context.diagnostics.has_errors() {
            self.report_undeclared_in_templates();
        }
        if !self.context.diagnostics.has_errors() {
            let first = self.context.diagnostics.as_slice().len();
            self.entry_points();
            self.check_reachable();
            // A function that calls itself can be nothing else, so that comes first.
            self.context.diagnostics.as_mut_slice()[first..].order_by(|it| it.code != base::Code::Recursion);
        }
    }

    fn report(&mut self, problem: Box<Diagnostic>) {
        if !problem.message.is_empty() {
            self.context.diagnostics.push(problem);
        }
    }

    /// Reports a breach of a rule that only Direct3D has. Elsewhere it is a portability warning.
    fn direct3d_refuses(&mut self, mut problem: Box<Diagnostic>) {
        if !self.follows(Rules::DIRECT3D_LIMITS) {
            (problem.code, problem.severity) = (base::Code::Portability, base::Severity::Warning);
            problem.message.insert_str(0, "for Direct3D, ");
        }
        self.report(problem);
    }

    fn attempt<T>(&mut self, result: Result<T>) -> Option<T> {
        result.map_err(|problem| self.report(problem)).ok()
    }

    /// Runs one level of a recursion whose depth the input decides.
    #[inline]
    fn nested<T>(&mut self, span: Span, run: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.depth >= limits::TREE_DEPTH {
            bail!(Limit, span, "code is nested more than {} levels deep", limits::TREE_DEPTH);
        }
        self.depth += 1;
        let result = run(self);
        self.depth -= 1;
        result
    }

    #[inline]
    fn text(&self, symbol: Symbol) -> &str {
        &self.context.names[symbol]
    }

    fn show(&self, ty: Type) -> String {
        self.types.name(ty, &self.context.names)
    }

    fn since(&self, version: Version) -> bool {
        self.options.dialect.version >= version
    }

    #[inline]
    fn allows(&self, leniency: Leniency) -> bool {
        self.options.dialect.allows(leniency)
    }
}

impl std::ops::Deref for Checker<'_> {
    type Target = Program;

    #[inline]
    fn deref(&self) -> &Program {
        &self.program
    }
}

impl std::ops::DerefMut for Checker<'_> {
    #[inline]
    fn deref_mut(&mut self) -> &mut Program {
        &mut self.program
    }
}
