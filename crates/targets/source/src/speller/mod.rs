//! What the languages spell alike. Each takes a module whose buffers and stage variables the legaliser has made plain.

mod dispatch;
mod functions;
mod values;

use std::fmt::Display;
use std::rc::Rc;

use base::{Code, Diagnostic, Diagnostics, HashMap, Severity, SourceMap, Span};
use ir::{Element, FunctionId, GlobalId, Module, Scalar, Target, Ty, Value};

pub use self::functions::{Functions, Signature};
pub use self::values::Values;
use crate::{Declared, Expr, Language, Lines, Names, Scope, Syntax, Tree};

/// One text as it is being written.
pub struct Unit<'a> {
    pub module: &'a Module,
    pub tree: &'a Tree,
    pub names: Names,
    /// Types, variables and helpers, each after those that it uses.
    pub declarations: String,
    pub lines: Lines,
    /// Of the statement or declaration being written.
    pub span: Span,
    /// Puts a [`LOCATION_MARK`](crate::LOCATION_MARK) before each statement.
    pub marks_lines: bool,
    /// Puts a `#line` directive there, which leads a debugger back to the HLSL.
    pub sources: Option<&'a SourceMap>,
    /// What stands for each global.
    pub globals: HashMap<GlobalId, Expr>,
    pub diagnostics: &'a mut Diagnostics,
    target: Target,
    field_name: fn(&str) -> String,
    /// The name of each helper or type, by a key that describes it.
    declared: HashMap<String, String>,
    fields: HashMap<Ty, Rc<[String]>>,
    structs: HashMap<Ty, String>,
    functions: HashMap<FunctionId, String>,
}

impl<'a> Unit<'a> {
    /// `rules` make any text an identifier, and the name of a field.
    pub fn new(
        module: &'a Module,
        tree: &'a Tree,
        target: Target,
        rules: [fn(&str) -> String; 2],
        diagnostics: &'a mut Diagnostics,
    ) -> Self {
        let (declarations, lines, globals, declared, fields, structs, functions) = Default::default();
        let (names, field_name, span) =
            (Names::new(rules[0]), rules[1], module.entries.first().map_or(Span::NONE, |it| it.span));
        Unit {
            module,
            tree,
            names,
            declarations,
            lines,
            span,
            marks_lines: false,
            sources: None,
            globals,
            diagnostics,
            target,
            field_name,
            declared,
            fields,
            structs,
            functions,
        }
    }

    /// Reports an error at the current place. Writing goes on, with the result standing for any value.
    #[cold]
    pub fn fail(&mut self, code: Code, message: std::fmt::Arguments) -> Expr {
        self.report(Diagnostic::new(code, Severity::Error, self.span, message));
        Expr::atom("error")
    }

    /// Reports the error of a check, if there is one.
    pub fn check(&mut self, result: base::Result<()>) {
        result.unwrap_or_else(|fault| self.report(fault));
    }

    /// One message stands for every use.
    fn report(&mut self, diagnostic: Box<Diagnostic>) {
        if !self.diagnostics.as_slice().iter().any(|earlier| earlier.message == diagnostic.message) {
            self.diagnostics.push(diagnostic);
        }
    }

    pub fn lacks(&mut self, what: impl Display) -> Expr {
        let code = match self.target {
            Target::Metal => Code::Metal,
            Target::Wgsl => Code::Wgsl,
            _ => Code::Glsl,
        };
        let name = self.target.name();
        self.fail(code, format_args!("{name} has no {what}"))
    }

    pub fn not_implemented(&mut self, what: impl Display) -> Expr {
        let name = self.target.name();
        self.fail(Code::NotImplemented, format_args!("{what} is not implemented for {name}"))
    }

    /// Empty unless lines are asked for.
    pub fn directive(&self, span: Span) -> String {
        match self.sources.filter(|_| !span.is_none()).and_then(|it| it.position(span.start)) {
            Some(position) => format!("#line {} {}\n", position.line, crate::quoted(position.name)),
            None if self.marks_lines => format!("{}{}\n", crate::LOCATION_MARK, span.start.0),
            None => String::new(),
        }
    }

    /// Warns once of something that has no effect.
    pub fn drops(&mut self, what: &str) {
        self.report(base::warning!(DroppedAttribute, self.span, "{what} has no effect for {}", self.target.name()));
    }

    pub fn field_names(&mut self, ty: Ty) -> Rc<[String]> {
        let fields = self.module.types.as_struct(ty).map_or(&[][..], |definition| &definition.fields);
        let names = self.fields.entry(ty).or_insert_with(|| {
            let (mut scope, wanted) =
                (Scope::default(), |it: &ir::Field| (self.field_name)(if it.is_base { "base" } else { &it.name }));
            fields.iter().map(|field| scope.add(wanted(field), |_| false)).collect()
        });
        names.clone()
    }

    /// The resource that an operand names, which must be known by now.
    pub fn element(&mut self, handle: Value) -> Option<Element> {
        let (module, found) = (self.module, self.module.element_of(handle));
        match module.resource_of(handle).map(|id| module.types.innermost(module.resources[id].ty).1) {
            Some(0) => self.lacks("unbounded arrays of resources, or descriptor heaps"),
            _ if found.is_some() => return found,
            Some(_) => self.not_implemented("a computed index into so many resources"),
            None => self.not_implemented("a choice between resources"),
        };
        None
    }

    /// A global name for a resource, or for one of an array.
    pub fn name_element(&mut self, (id, index): Element, suffix: &str) -> String {
        let index = index.map(|index| format!("_{index}")).unwrap_or_default();
        self.names.global(&format!("{}{index}{suffix}", self.module.resources[id].name))
    }
}

/// A language implements these, and gets [`Language`], [`Values`] and [`Functions`].
pub trait Speller<'a>: Sized {
    fn unit(&self) -> &Unit<'a>;
    fn unit_mut(&mut self) -> &mut Unit<'a>;

    fn ty(&mut self, ty: Ty) -> String;
    fn scalar_name(&mut self, scalar: Scalar) -> &'static str;
    /// A struct's declaration, from its name and its fields.
    fn struct_text(&mut self, name: &str, fields: &[(Ty, &str)]) -> String;
    fn variable_text(&mut self, declared: Declared) -> String;
    fn number(&mut self, scalar: Scalar, bits: u64) -> Expr;
    fn zero(&mut self, ty: Ty) -> Expr;
    /// A vector, matrix, array or struct.
    fn construct(&mut self, ty: Ty, members: Vec<Expr>) -> Expr;

    /// What a pointer that is no `Field` or `Element` points to.
    fn root(&mut self, pointer: Value) -> Expr;
    /// A `Field` or `Element` that is not spelled as a member of what its operand points to.
    fn special_place(&mut self, pointer: Value) -> Option<Expr>;
    fn spec_constant(&mut self, index: usize) -> Expr;
    fn load(&mut self, value: Value) -> Expr;
    fn store(&mut self, pointer: Value, value: Expr) -> Expr;

    /// An operation that C spells with a sign, and `Select`.
    fn operator(&mut self, value: Value) -> Expr;
    /// Whether `a = a op b` may be spelled `a op= b`.
    fn compounds(&self, value: Value) -> bool;
    /// An operation on values alone that the language has a function for.
    fn function(&mut self, value: Value) -> Expr;
    /// Atomic operations, counters and the sizes of buffers. `is_read` says that the result is used.
    fn buffer_operation(&mut self, value: Value, is_read: bool) -> Option<Expr>;
    fn texture_operation(&mut self, value: Value) -> Expr;
    fn wave_operation(&mut self, value: Value) -> Expr;
    /// Barriers, derivatives, and what only some stages do. `None` if it has written a statement.
    fn stage_operation(&mut self, value: Value) -> Option<Expr>;

    fn grammar(&self) -> Syntax {
        Syntax::C
    }

    /// An element of an array, or a row of a matrix.
    fn subscript(&mut self, whole: &Expr, _: Ty, index: Expr) -> Expr {
        whole.at(index)
    }

    fn call(&self, function: &str, arguments: Vec<Expr>) -> Expr {
        Expr::call(function, arguments)
    }

    fn pointer_argument(&mut self, pointer: Value) -> Expr {
        self.place(pointer)
    }

    fn conversion(&mut self, value: Value) -> Expr {
        let module = self.unit().module;
        self.operand_as(module.args(value)[0], module.ty(value).component())
    }

    /// What a call passes after the function's own arguments.
    fn hidden_arguments(&mut self, _callee: FunctionId) -> Vec<Expr> {
        Vec::new()
    }

    /// Writes what the body of a `Loop` must start with.
    fn loop_prologue(&mut self, _: Value) {}

    /// The residency status of a read. By default no resource is partly mapped.
    fn status(&mut self, _read: Value) -> Expr {
        self.number(Scalar::U32, 1)
    }

    /// A `Handle` as a value, or an access at a byte offset.
    fn raw_operation(&mut self, _: Value) -> Expr {
        self.unit_mut().not_implemented("a resource in a variable")
    }

    fn sample_position(&mut self, _sample: Value) -> Expr {
        self.unit_mut().lacks("positions of the render target's samples")
    }

    /// `None` if it has written statements.
    fn mesh_operation(&mut self, _: Value) -> Option<Expr> {
        Some(self.unit_mut().lacks("mesh shaders"))
    }

    fn query_operation(&mut self, _: Value) -> Expr {
        self.unit_mut().lacks("ray tracing")
    }

    /// Refuses something that Metal has and hlslc does not write yet, and that the other languages lack.
    fn refuse(&mut self, what: &str) -> Expr {
        self.unit_mut().lacks(what)
    }
}

impl<'a, T: Speller<'a>> Language<'a> for T {
    fn module(&self) -> &'a Module {
        self.unit().module
    }

    fn tree(&self) -> &'a Tree {
        self.unit().tree
    }

    fn syntax(&self) -> Syntax {
        self.grammar()
    }

    fn lines<'s>(&'s mut self) -> &'s mut Lines
    where
        'a: 's,
    {
        &mut self.unit_mut().lines
    }

    fn locate(&mut self, span: Span) {
        if !span.is_none() {
            self.unit_mut().span = span;
        }
    }

    fn line(&mut self, text: impl Display) {
        let directive = self.unit().directive(self.unit().span);
        self.lines().text += &directive;
        self.lines().push(text);
    }

    fn declare_variable(&mut self, declared: Declared) -> String {
        self.variable_text(declared)
    }

    fn literal(&mut self, scalar: Scalar, bits: u64) -> Expr {
        self.number(scalar, bits)
    }

    fn member(&mut self, whole: &Expr, ty: Ty, index: u32) -> Expr {
        self.member_of(whole, ty, index)
    }

    fn definition(&mut self, value: Value) -> Expr {
        let outer = self.unit().span;
        self.locate(self.module()[value].span);
        let expr = dispatch::instruction(self, value, true);
        self.unit_mut().span = outer;
        expr.unwrap_or_else(|| Expr::atom("error"))
    }

    fn perform(&mut self, value: Value) {
        if let Some(expr) = dispatch::instruction(self, value, false) {
            self.line(format_args!("{expr};"));
        }
    }

    fn compound_operator(&mut self, value: Value) -> Option<&'static str> {
        let inst = &self.module()[value];
        crate::symbol(inst.op, inst.ty.component())
            .filter(|_| inst.ty.component() != Scalar::Bool && self.compounds(value))
    }

    fn compound_operand(&mut self, value: Value, operand: Value) -> Expr {
        let mixes = matches!(self.module()[value].op, ir::Op::Add | ir::Op::Sub | ir::Op::Mul | ir::Op::Div);
        if mixes { self.scalar_if_splat(operand) } else { self.operand(operand) }
    }

    fn begin_loop(&mut self, value: Value) {
        self.loop_prologue(value);
    }
}

/// Implements methods of [`Speller`] by a writer's own, which stand in the files of their topics.
#[macro_export]
macro_rules! forward {
    ($($method:ident($($name:ident: $ty:ty),*) -> $returns:ty = $own:ident;)*) => {
        $(fn $method(&mut self, $($name: $ty),*) -> $returns {
            self.$own($($name),*)
        })*
    };
}
