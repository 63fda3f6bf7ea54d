//! The typed tree. Every conversion is explicit, and every name is resolved.

use base::{Journal, List, Pool, Span, Symbol};
use ir::{Hint, Modes, Op, Stage, StageVariable};
use syntax::ast::{self, Ast, Modifiers, Name, Register};

use crate::intrinsic::Intrinsic;
use crate::scope::ScopeId;
use crate::{Arg, Attributes, Type, Types};

base::ids! {
    pub struct ExprId;
    pub struct StmtId;
    pub struct VariableId;
    pub struct FunctionId;
    pub struct BlockId;
}

#[derive(Default)]
pub struct Program {
    pub types: Types,
    pub exprs: Journal<ExprId, Expr>,
    pub stmts: Journal<StmtId, Stmt>,
    pub expr_lists: Pool<ExprId>,
    pub stmt_lists: Pool<StmtId>,
    pub switches: Vec<Switch>,
    pub strings: Vec<String>,
    pub variables: Journal<VariableId, Variable>,
    pub functions: Journal<FunctionId, Function>,
    pub blocks: Journal<BlockId, Block>,
    /// What the application provides, in the order declared.
    pub uniforms: Vec<Uniform>,
    /// The scalars of each uniform's initializer, where they are known.
    pub defaults: Vec<(VariableId, Vec<f64>)>,
    /// Static variables whose initializers may have effects, and so run even if the variable is not used.
    pub eager_statics: Vec<VariableId>,
    pub entries: Vec<EntryPoint>,
    pub exports: Vec<FunctionId>,
    pub subobjects: Vec<ir::Subobject>,
    /// The capabilities and extensions on aliases of ordinary types.
    pub requirements: Vec<crate::Attribute>,
    /// What initializers and default arguments outside any function use.
    pub(crate) global_uses: Uses,
    /// Those of its calls that initialize a static.
    pub(crate) static_calls: Vec<(FunctionId, Span)>,
    /// The functions that the entry points and exports reach.
    pub(crate) reached: Vec<FunctionId>,
    /// The types of Direct3D 9's samplers that have been named.
    pub(crate) shaped_samplers: Vec<(Type, crate::direct3d9::Shape)>,
    /// In that dialect, the names of a function or parameter in two of its declarations.
    pub(crate) redeclarations: Vec<[Span; 2]>,
    /// Names that templates use where nothing declares them, and whether each must be a type.
    pub(crate) undeclared: Vec<(Name, bool)>,
}

base::rewind_fields! {
    Program: types exprs stmts expr_lists stmt_lists switches strings variables functions blocks uniforms defaults eager_statics
        entries exports subobjects requirements global_uses static_calls reached shaped_samplers redeclarations undeclared
}

impl Program {
    pub(crate) fn make_room(&mut self, ast: &Ast) {
        // Conversions add to the count.
        self.exprs.reserve((ast.exprs.len() * 5 / 4).saturating_sub(self.exprs.len()));
        self.stmts.reserve(ast.stmts.len().saturating_sub(self.stmts.len()));
        self.variables.reserve(
            (ast.decls.len() * 2)
                .min(ast.declarators.items() + ast.params.items())
                .saturating_sub(self.variables.len()),
        );
        self.functions.reserve(ast.functions.len().saturating_sub(self.functions.len()));
    }

    #[inline]
    pub fn ty(&self, expr: ExprId) -> Type {
        self.exprs[expr].ty
    }

    /// Whether a conversion keeps the first scalars of its operand as they are.
    pub fn is_view(&self, cast: ExprId, operand: ExprId) -> bool {
        let (to, from) = (self.ty(cast), self.ty(operand));
        let (inner_to, inner_from) = (self.types.innermost(to), self.types.innermost(from));
        if [to, from].iter().all(|&ty| self.types.as_record(ty).is_some() && self.types.summary(ty).leaves <= 1 << 12) {
            return self.types.leaves(from).starts_with(&self.types.leaves(to)) && !self.types.summary(from).objects;
        }
        inner_to.is_numeric()
            && inner_from.is_numeric()
            && inner_to.elem() == inner_from.elem()
            && self.types.summary(to).leaves <= self.types.summary(from).leaves
            && !(to.is_matrix() && from.is_matrix() && to.rows() > 1 && to.columns() < from.columns())
    }

    /// Whether a conversion is between numbers, and adds no components.
    pub fn narrows_number(&self, cast: ExprId, operand: ExprId) -> bool {
        let (to, from) = (self.ty(cast), self.ty(operand));
        to.is_numeric() && from.is_numeric() && to.count() <= from.count()
    }

    /// The expression that a chain of fields, swizzles and subscripts starts from.
    pub fn root(&self, mut expr: ExprId) -> ExprId {
        loop {
            match self.exprs[expr].kind {
                ExprKind::Field(inner, _) | ExprKind::Swizzle(inner, _) | ExprKind::Index(inner, _) => expr = inner,
                ExprKind::Assign(inner, _) | ExprKind::Update { target: inner, gives_old: false, .. } => expr = inner,
                ExprKind::Comma(_, inner) | ExprKind::Out(inner) => expr = inner,
                _ => return expr,
            }
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Expr {
    pub kind: ExprKind,
    pub ty: Type,
    pub span: Span,
}

/// Up to four components. Of a matrix, each is its row times four plus its column.
#[derive(Clone, Copy, Debug)]
pub struct Picks {
    pub picks: [u8; 4],
    pub len: u8,
}

impl Picks {
    pub fn as_slice(&self) -> &[u8] {
        &self.picks[..self.len.into()]
    }
}

#[derive(Clone, Copy, Debug)]
pub enum ExprKind {
    /// The bits of a scalar, as the IR has them.
    Const(u64),
    String(u32),
    Variable(VariableId),
    This,
    Field(ExprId, u32),
    Swizzle(ExprId, Picks),
    /// Of an array, a patch, a vector or a matrix.
    Index(ExprId, ExprId),
    /// The block of a constant buffer, the elements of a structured one, or what a `vk::BufferPointer` points to.
    Contents(ExprId),
    /// Texture or typed buffer, coordinates, and a level or sample.
    Texel(ExprId, ExprId, Option<ExprId>),
    /// A descriptor of the expression's type, by its index.
    Heap(ExprId),
    /// Any conversion of a value: of numbers by their shapes, and of aggregates scalar by scalar.
    Convert(ExprId),
    /// The scalars and objects of the operands, in order, fill the type.
    Construct(List<ExprId>),
    Unary(Op, ExprId),
    /// The operands have one type. `Eq` and `Ne` of matrices, arrays or structs give one bool if that is the type.
    Binary(Op, ExprId, ExprId),
    Assign(ExprId, ExprId),
    /// `target op= operand`, computed in the operand's type.
    Update {
        op: Op,
        target: ExprId,
        operand: ExprId,
        gives_old: bool,
    },
    /// Evaluates only the operand that it picks.
    Conditional(ExprId, ExprId, ExprId),
    /// Evaluates both, and picks each component.
    Select(ExprId, ExprId, ExprId),
    Comma(ExprId, ExprId),
    /// A method's object is the first argument.
    Call(FunctionId, List<ExprId>),
    Intrinsic(&'static Intrinsic, List<ExprId>),
    /// An argument that is written, with the type of its parameter.
    Out(ExprId),
    /// A default argument in a template or a struct, which each call that needs it checks.
    Unchecked(ast::ExprId, ScopeId),
}

#[derive(Clone, Copy, Debug)]
pub struct Stmt {
    pub kind: StmtKind,
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub enum StmtKind {
    Expr(ExprId),
    Declare(VariableId),
    Block(List<StmtId>),
    If(ExprId, StmtId, Option<StmtId>, Hint),
    Loop(Loop),
    /// Indexes `Program::switches`.
    Switch(usize),
    Break,
    Continue,
    Discard,
    Return(Option<ExprId>),
}

#[derive(Clone, Copy, Debug)]
pub struct Loop {
    /// A variable that the condition declares.
    pub declaration: Option<StmtId>,
    pub condition: Option<ExprId>,
    pub step: Option<ExprId>,
    pub body: StmtId,
    pub tests_first: bool,
    pub has_continue: bool,
    pub hint: Hint,
}

#[derive(Clone, Debug)]
pub struct Switch {
    pub selector: ExprId,
    pub cases: Vec<Case>,
    /// Those declared between the labels, which every later case can see.
    pub variables: Vec<VariableId>,
    pub hint: Hint,
    pub(crate) is_exhaustive: bool,
}

#[derive(Clone, Debug)]
pub struct Case {
    pub labels: Vec<u64>,
    pub is_default: bool,
    pub body: StmtId,
    /// Whether its end can be reached.
    pub falls_through: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    In,
    Out,
    InOut,
    /// The argument itself, with no copy.
    Reference,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Storage {
    Local,
    Param(Mode),
    Static,
    GroupShared,
    /// Listed in `Program::uniforms`, or in a block.
    Uniform,
    SpecConstant,
    /// From `vk::ext_builtin_input`, `vk::ext_builtin_output` or `vk::ext_storage_class`.
    Builtin,
}

/// What few declarations have.
#[derive(Clone, Debug, Default)]
pub struct Annotations {
    pub attributes: Attributes,
    pub semantic: Option<Name>,
    pub registers: Vec<Register>,
    pub pack_offset: Option<u32>,
    /// The stages that read and that write a payload's field, a bit each: caller, closest hit, miss, any hit.
    pub payload_access: Option<(u8, u8)>,
}

#[derive(Clone, Debug, Default)]
pub struct Details(pub(crate) Option<Box<Annotations>>);

impl std::ops::Deref for Details {
    type Target = Annotations;

    fn deref(&self) -> &Annotations {
        static NONE: Annotations = Annotations {
            attributes: Attributes(Vec::new()),
            semantic: None,
            registers: Vec::new(),
            pack_offset: None,
            payload_access: None,
        };
        self.0.as_deref().unwrap_or(&NONE)
    }
}

#[derive(Clone, Debug)]
pub struct Variable {
    pub name: Symbol,
    pub span: Span,
    pub ty: Type,
    pub storage: Storage,
    pub modifiers: Modifiers,
    /// Of a parameter, its default.
    pub init: Option<ExprId>,
    /// The scalars of a constant whose value is known.
    pub value: Option<Box<[u64]>>,
    pub is_written: bool,
    /// Whether an atomic operation reaches it, so that a copy would be wrong.
    pub is_atomic: bool,
    /// The namespaces around it, innermost first. Only a library's globals have them.
    pub path: Box<[Symbol]>,
    pub details: Details,
}

#[derive(Clone, Debug)]
pub struct Block {
    pub name: Name,
    pub is_texture: bool,
    pub members: Vec<VariableId>,
    pub details: Details,
}

#[derive(Clone, Copy, Debug)]
pub enum Uniform {
    Variable(VariableId),
    /// Of an entry point.
    Parameter(VariableId),
    /// The resources in an entry point's input.
    Resources(VariableId),
    Block(BlockId),
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Uses {
    pub calls: Vec<(FunctionId, Span)>,
    /// Methods called on `this`, or on a part of it.
    pub own_methods: Vec<FunctionId>,
    pub needs: Vec<Need>,
    /// Calls that must not be reached, with the reason.
    pub refused_calls: Vec<(Span, &'static str)>,
}

base::rewind_fields!(Uses: calls own_methods needs refused_calls);

/// What a use of a feature asks of every entry point that reaches it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Need {
    pub name: &'static str,
    /// The least shader model 6.
    pub minor: u8,
    /// Empty for any.
    pub stages: &'static [Stage],
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct Function {
    pub name: Symbol,
    pub span: Span,
    /// The type of `this`.
    pub this: Option<Type>,
    pub returns: Type,
    pub params: Vec<VariableId>,
    pub modifiers: Modifiers,
    pub details: Details,
    pub body: Option<StmtId>,
    /// The text of its body.
    pub extent: Span,
    pub writes_this: bool,
    pub args: Vec<Arg>,
    /// The namespaces and structs around it, innermost first. Only a library's functions and tests have them.
    pub path: Vec<Symbol>,
    pub(crate) is_const: bool,
    /// Where the names in its body are looked up.
    pub(crate) scope: ScopeId,
    pub(crate) source: ast::FunctionId,
    /// Whether it comes from a template, and its body waits for a use.
    pub(crate) is_waiting: bool,
    pub(crate) uses: Uses,
}

/// A parameter or result, as the stage variables that it is made of.
#[derive(Clone, Debug)]
pub enum Io {
    Leaf {
        name: String,
        ty: Type,
        span: Span,
        variable: Box<StageVariable>,
        attributes: Attributes,
    },
    /// One for each field of a struct, or each element of an array of structs.
    Parts(Type, Vec<Io>),
}

/// Where an entry point's argument comes from and goes.
#[derive(Clone, Debug)]
pub enum Binding {
    /// `count` is the length of an array of vertices or control points around the input.
    Stage {
        input: Option<Io>,
        output: Option<Io>,
        count: Option<u32>,
    },
    /// An input that holds resources, which are those of a uniform. In the `Io`, each is a part with no parts.
    Mixed(Io, VariableId),
    /// A mesh shader's vertices, primitives or indices, with their count.
    MeshOutput(Io, u32),
    Stream(Io, u32),
    Global(ir::Space),
    Uniform(VariableId),
    /// The index of a node's port.
    Node(usize),
}

#[derive(Clone, Debug)]
pub struct Signature {
    pub function: FunctionId,
    pub result: Option<Io>,
    pub params: Vec<Binding>,
}

#[derive(Clone, Debug)]
pub struct EntryPoint {
    pub stage: Stage,
    pub main: Signature,
    pub patch: Option<Signature>,
    pub modes: Modes,
}
