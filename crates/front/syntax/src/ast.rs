//! The syntax tree, in flat append-only tables.

use base::{Arena, List, Pool, Span, Symbol};

use crate::{Tok, Token};

base::ids! {
    pub struct ExprId;
    pub struct StmtId;
    pub struct TypeId;
    pub struct DeclId;
    pub struct FunctionId;
    pub struct RecordId;
    pub struct EnumId;
}

#[derive(Default)]
pub struct Ast {
    pub exprs: Arena<ExprId, Expr>,
    pub stmts: Arena<StmtId, Stmt>,
    pub types: Arena<TypeId, Type>,
    pub decls: Arena<DeclId, Decl>,
    pub functions: Arena<FunctionId, Function>,
    pub records: Arena<RecordId, Record>,
    pub enums: Arena<EnumId, Enum>,
    pub expr_lists: Pool<ExprId>,
    pub stmt_lists: Pool<StmtId>,
    pub decl_lists: Pool<DeclId>,
    pub type_lists: Pool<TypeId>,
    pub segments: Pool<Segment>,
    pub template_args: Pool<TemplateArg>,
    pub template_params: Pool<TemplateParam>,
    pub attributes: Pool<Attribute>,
    pub annotations: Pool<Annotation>,
    pub dimensions: Pool<Option<ExprId>>,
    pub declarators: Pool<Declarator>,
    pub params: Pool<Param>,
    pub enumerators: Pool<Enumerator>,
    pub names: Pool<Name>,
    pub free_names: Pool<FreeName>,
    pub strings: Pool<Token>,
    /// Effect-era declarations, which mean nothing to the code and are kept for reflection.
    pub effects: Vec<Effect>,
    /// Words in text that did not parse. They may have been declared there.
    pub unparsed_words: Vec<Symbol>,
    /// The uses of `|` and `||` that come from macros, in order. No warning asks for parentheses there.
    pub from_macros: Vec<ExprId>,
}

base::rewind_fields! {
    Ast: exprs stmts types decls functions records enums expr_lists stmt_lists decl_lists type_lists segments
        template_args template_params attributes annotations dimensions declarators params enumerators names free_names strings
        effects unparsed_words from_macros
}

#[derive(Clone, Copy, Debug)]
pub struct Name {
    pub symbol: Symbol,
    pub span: Span,
}

/// A name that a template uses and does not declare, where its meaning cannot depend on the template's arguments.
#[derive(Clone, Copy, Debug)]
pub struct FreeName {
    pub name: Name,
    pub is_type: bool,
}

/// A name and its template arguments.
#[derive(Clone, Copy, Debug)]
pub struct Segment {
    pub name: Name,
    pub args: Option<List<TemplateArg>>,
}

/// `a::b<c>::d`, or `::a`.
#[derive(Clone, Copy, Debug)]
pub struct Path {
    pub global: bool,
    pub segments: List<Segment>,
}

/// A bare name may be filed under either kind; its meaning decides.
#[derive(Clone, Copy, Debug)]
pub enum TemplateArg {
    Type(TypeId),
    Expr(ExprId),
}

bitflags::bitflags! {
    /// The keywords before a type. The bits follow the order of their tokens.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Modifiers: u64 {
        const CENTER = bit(Tok::Center);
        const GLOBALLY_COHERENT = bit(Tok::GloballyCoherent);
        const REORDER_COHERENT = bit(Tok::ReorderCoherent);
        const PRECISE = bit(Tok::Precise);
        const SAMPLE = bit(Tok::Sample);
        const INDICES = bit(Tok::Indices);
        const VERTICES = bit(Tok::Vertices);
        const PRIMITIVES = bit(Tok::Primitives);
        const PAYLOAD = bit(Tok::Payload);
        const POINT = bit(Tok::Point);
        const LINE = bit(Tok::Line);
        const LINEADJ = bit(Tok::LineAdj);
        const TRIANGLE = bit(Tok::Triangle);
        const TRIANGLEADJ = bit(Tok::TriangleAdj);
        const LINEAR = bit(Tok::Linear);
        const CENTROID = bit(Tok::Centroid);
        const NOINTERPOLATION = bit(Tok::NoInterpolation);
        const NOPERSPECTIVE = bit(Tok::NoPerspective);
        const COLUMN_MAJOR = bit(Tok::ColumnMajor);
        const ROW_MAJOR = bit(Tok::RowMajor);
        const IN = bit(Tok::In);
        const OUT = bit(Tok::Out);
        const UNIFORM = bit(Tok::Uniform);
        const SHARED = bit(Tok::Shared);
        const GROUPSHARED = bit(Tok::GroupShared);
        const SNORM = bit(Tok::SNorm);
        const UNORM = bit(Tok::UNorm);
        const CONST = bit(Tok::Const);
        const STATIC = bit(Tok::Static);
        const EXTERN = bit(Tok::Extern);
        const INLINE = bit(Tok::Inline);
        const VOLATILE = bit(Tok::Volatile);
        const EXPORT = bit(Tok::Export);
        const TYPEDEF = bit(Tok::Typedef);
        /// From `#pragma pack_matrix`.
        const PRAGMA_ROW_MAJOR = 1 << 62;
        const PRAGMA_COLUMN_MAJOR = 1 << 63;
    }
}

const fn bit(keyword: Tok) -> u64 {
    1 << keyword as u8
}

impl Modifiers {
    pub const INTERPOLATION: Self = Self::CENTER
        .union(Self::SAMPLE)
        .union(Self::LINEAR)
        .union(Self::CENTROID)
        .union(Self::NOINTERPOLATION)
        .union(Self::NOPERSPECTIVE);
    pub const PRIMITIVE: Self =
        Self::POINT.union(Self::LINE).union(Self::LINEADJ).union(Self::TRIANGLE).union(Self::TRIANGLEADJ);
    pub const MESH: Self = Self::INDICES.union(Self::VERTICES).union(Self::PRIMITIVES).union(Self::PAYLOAD);
    pub const PRAGMAS: Self = Self::PRAGMA_ROW_MAJOR.union(Self::PRAGMA_COLUMN_MAJOR);

    pub(crate) fn of(keyword: Tok) -> Self {
        if keyword == Tok::InOut { Self::IN | Self::OUT } else { Self::from_bits_retain(bit(keyword)) }
    }

    /// The keyword of the first modifier.
    pub fn keyword(self) -> &'static str {
        Tok::KEYWORDS.get((self.bits().trailing_zeros() as usize).wrapping_sub(1)).unwrap_or(&"")
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Type {
    pub kind: TypeKind,
    pub modifiers: Modifiers,
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub enum TypeKind {
    Name(Symbol),
    Path(Path),
    /// `unsigned`, alone or before a signed integer type.
    Unsigned(Option<TypeId>),
    Record(RecordId),
    Enum(EnumId),
    /// With whether the expression has parentheses of its own.
    Decltype(ExprId, bool),
    Auto,
    /// `T[2][3]` where no name stands between, as in a cast.
    Array(TypeId, List<Option<ExprId>>),
}

#[derive(Clone, Copy, Debug)]
pub struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub enum ExprKind {
    Number(Symbol),
    Char(Symbol),
    Bool(bool),
    /// Adjacent literals, which join.
    String(List<Token>),
    Name(Symbol),
    Path(Path),
    This,
    /// A type that no expression could spell, before the arguments of a constructor.
    Type(TypeId),
    Unary(UnaryOp, ExprId),
    Binary(BinaryOp, ExprId, ExprId),
    Assign(Option<BinaryOp>, ExprId, ExprId),
    Conditional(ExprId, ExprId, ExprId),
    Comma(ExprId, ExprId),
    Cast(TypeId, ExprId),
    Call(ExprId, List<ExprId>),
    Index(ExprId, ExprId),
    /// `a.b`
    Member(ExprId, Name),
    /// `a.b<c>` or `a.Base::b`
    MemberPath(ExprId, Path),
    Sizeof(TemplateArg),
    /// `{ a, b }`
    List(List<ExprId>),
    /// `compile ps_2_0 f()` or `asm { … }`, or a list of such.
    Effect,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UnaryOp {
    Plus,
    Minus,
    Not,
    Complement,
    Step { increment: bool, postfix: bool },
}

macro_rules! binary_ops {
    ($($op:ident $token:ident $precedence:literal $($assign:ident)?,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum BinaryOp {
            $($op,)*
        }

        impl BinaryOp {
            /// The operator and its precedence; higher binds tighter.
            #[inline]
            pub(crate) fn of(token: Tok) -> Option<(BinaryOp, u8)> {
                match token {
                    $(Tok::$token => Some((BinaryOp::$op, $precedence)),)*
                    _ => None,
                }
            }

            #[inline]
            pub(crate) fn of_assignment(token: Tok) -> Option<BinaryOp> {
                match token {
                    $($(Tok::$assign => Some(BinaryOp::$op),)?)*
                    _ => None,
                }
            }

            pub fn text(self) -> &'static str {
                match self {
                    $(BinaryOp::$op => Tok::$token.text(),)*
                }
            }
        }
    };
}

binary_ops! {
    Mul Star 10 StarEq, Div Slash 10 SlashEq, Rem Percent 10 PercentEq,
    Add Plus 9 PlusEq, Sub Minus 9 MinusEq,
    Shl Shl 8 ShlEq, Shr Shr 8 ShrEq,
    Lt Less 7, Gt Greater 7, Le LessEq 7, Ge GreaterEq 7,
    Eq EqEq 6, Ne BangEq 6,
    And Amp 5 AmpEq, Xor Caret 4 CaretEq, Or Pipe 3 PipeEq,
    LogicalAnd AmpAmp 2, LogicalOr PipePipe 1,
}

#[derive(Clone, Copy, Debug)]
pub struct Stmt {
    pub kind: StmtKind,
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub enum StmtKind {
    Empty,
    Expr(ExprId),
    Decl(DeclId),
    Block(List<StmtId>),
    Attributed(List<Attribute>, StmtId),
    If {
        condition: Condition,
        then: StmtId,
        otherwise: Option<StmtId>,
    },
    For {
        init: StmtId,
        condition: Option<Condition>,
        step: Option<ExprId>,
        body: StmtId,
    },
    While {
        condition: Condition,
        body: StmtId,
    },
    Do {
        body: StmtId,
        condition: Condition,
    },
    Switch {
        selector: Condition,
        body: StmtId,
    },
    /// A label alone; what it labels is the next statement of the block. `None` is `default`.
    Case(Option<ExprId>),
    Break,
    Continue,
    Discard,
    Return(Option<ExprId>),
    /// Text that did not parse.
    Error,
}

/// `x > 0`, or `int x = f()`, whose value is then the name.
#[derive(Clone, Copy, Debug)]
pub struct Condition {
    pub declaration: Option<DeclId>,
    pub value: ExprId,
    /// The parenthesis that opens it, if a pair stands around the whole.
    pub parenthesis: Option<Token>,
}

/// `[name(args)]`, `[[scope::name(args)]]`, or one item of glslang's `layout(name = arg)`.
#[derive(Clone, Copy, Debug)]
pub struct Attribute {
    pub scope: Option<Symbol>,
    pub name: Name,
    pub args: List<ExprId>,
}

/// What follows a colon in a declarator.
#[derive(Clone, Copy, Debug)]
pub enum Annotation {
    Semantic(Name),
    Register(Register),
    /// glslang's `layout(…)`.
    Layout(List<Attribute>),
    PackOffset {
        bytes: u32,
        span: Span,
    },
    /// `read(stages)` or `write(stages)` on a payload's field.
    Access {
        write: bool,
        stages: List<Name>,
    },
}

#[derive(Clone, Copy, Debug)]
pub struct Register {
    /// As in `register(ps_5_0, t0)`.
    pub profile: Option<Symbol>,
    /// The lower-case letter and the number.
    pub slot: Option<(u8, u32)>,
    /// As in `register(t0[2])`.
    pub offset: Option<ExprId>,
    pub space: Option<u32>,
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub struct Declarator {
    /// The empty name for a parameter or bit-field without one.
    pub name: Name,
    /// `S::` in the definition of a static member.
    pub qualifier: List<Segment>,
    pub dimensions: List<Option<ExprId>>,
    pub annotations: List<Annotation>,
    pub bit_width: Option<ExprId>,
    pub init: Option<ExprId>,
}

#[derive(Clone, Copy, Debug)]
pub struct Param {
    pub attributes: List<Attribute>,
    pub ty: TypeId,
    pub declarator: Declarator,
}

#[derive(Clone, Copy, Debug)]
pub struct Function {
    pub attributes: List<Attribute>,
    pub returns: TypeId,
    /// Dimensions after the parameter list, when it returns an array.
    pub dimensions: List<Option<ExprId>>,
    pub qualifier: List<Segment>,
    /// An operator is named as `operator+`.
    pub name: Segment,
    pub params: List<Param>,
    pub annotations: List<Annotation>,
    pub is_const: bool,
    pub body: Option<StmtId>,
}

#[derive(Clone, Copy, Debug)]
pub struct Record {
    pub attributes: List<Attribute>,
    pub is_interface: bool,
    pub is_class: bool,
    pub is_final: bool,
    pub name: Option<Path>,
    pub bases: List<TypeId>,
    /// `None` for `struct S` without braces.
    pub members: Option<List<DeclId>>,
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub struct Enum {
    pub name: Option<Name>,
    pub scoped: bool,
    pub underlying: Option<TypeId>,
    pub enumerators: Option<List<Enumerator>>,
}

#[derive(Clone, Copy, Debug)]
pub struct Enumerator {
    pub name: Name,
    pub value: Option<ExprId>,
}

#[derive(Clone, Copy, Debug)]
pub struct TemplateParam {
    pub name: Name,
    pub kind: TemplateParamKind,
    pub default: Option<TemplateArg>,
}

#[derive(Clone, Copy, Debug)]
pub enum TemplateParamKind {
    Type,
    Value(TypeId),
    Template,
}

#[derive(Clone, Copy, Debug)]
pub struct Decl {
    pub kind: DeclKind,
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub enum DeclKind {
    /// Variables, fields or, with that modifier, typedefs. With no declarator it only defines its type.
    Variables {
        attributes: List<Attribute>,
        ty: TypeId,
        declarators: List<Declarator>,
    },
    Function(FunctionId),
    /// `using Name = T;`
    Alias {
        attributes: List<Attribute>,
        name: Name,
        ty: TypeId,
    },
    /// `using a::b;`
    Using(Path),
    UsingNamespace(Path),
    Namespace {
        name: Option<Name>,
        members: List<DeclId>,
    },
    NamespaceAlias {
        name: Name,
        target: Path,
    },
    /// `cbuffer` or `tbuffer`.
    Buffer {
        attributes: List<Attribute>,
        is_texture: bool,
        name: Name,
        annotations: List<Annotation>,
        members: List<DeclId>,
    },
    Template {
        params: List<TemplateParam>,
        decl: DeclId,
        free_names: List<FreeName>,
    },
    /// `template struct S<int>;`
    Instantiation(DeclId),
    StaticAssert {
        condition: ExprId,
        message: Option<ExprId>,
    },
    Empty,
}

/// A technique, a pass, or a variable with annotations or states. Values are kept as text.
#[derive(Clone, Debug, Default)]
pub struct Effect {
    pub name: String,
    pub is_technique: bool,
    /// Each has a type, a name and a value.
    pub annotations: Vec<[String; 3]>,
    /// Each has a name and a value.
    pub states: Vec<[String; 2]>,
    pub passes: Vec<Effect>,
    /// Of a pass.
    pub shaders: Vec<Compiled>,
}

/// `compile vs_2_0 function(arguments)`, or the same through `CompileShader`.
#[derive(Clone, Debug)]
pub struct Compiled {
    pub profile: String,
    pub function: String,
    pub arguments: List<ExprId>,
    pub span: Span,
}
