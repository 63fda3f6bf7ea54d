//! Intrinsic functions and methods: how a row describes one, and matching a call against the rows.

mod functions;
mod methods;
mod pipeline;
mod signature;
mod special;

use base::{Result, Span};
use ir::{Atomic, Dim, ObjectKind, Op, RayValue};
use smallvec::SmallVec;
use syntax::Leniency;
use syntax::ast::Segment;

pub use self::functions::{FUNCTIONS, VULKAN};
pub(crate) use self::methods::LENGTH;
pub use self::methods::METHODS;
pub(crate) use self::pipeline::{DX, HIT_FUNCTIONS, NODE_AT, methods_of};
use crate::convert::common_shape;
use crate::init::Args;
use crate::{Checker, Elem, ExprId, ExprKind, Mode, Object, Type};

/// Every row of every table.
pub fn rows() -> impl Iterator<Item = &'static Intrinsic> {
    [FUNCTIONS, VULKAN, METHODS, DX, HIT_FUNCTIONS, pipeline::HIT_METHODS, pipeline::NODE_METHODS].into_iter().flatten()
}

/// One overload. Those of one name stand together.
#[derive(Debug)]
pub struct Intrinsic {
    pub name: &'static str,
    pub how: How,
    params: &'static [Param],
    /// How many of the last parameters may be left out.
    optional: usize,
    returns: Param,
    /// What the generic scalar type may be.
    class: Class,
    /// For a method, the objects that have it.
    owner: fn(Object) -> bool,
}

/// How an intrinsic is lowered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum How {
    /// The arguments are the operands. Matrices go row by row.
    Op(Op, u64),
    /// The arguments go to the operands that their slots name.
    Texture(Op, u64),
    Atomic(Atomic),
    /// A ray's matrix, as a float4x3.
    Transposed(Op, RayValue),
    Formula(Formula),
    Action(Action),
}

/// Arithmetic that takes several operations.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Formula {
    AddUint64,
    All,
    Any,
    ColorToBytes,
    Degrees,
    Determinant,
    Distance,
    Dot,
    Dst,
    Faceforward,
    Frexp,
    IsFinite,
    IsNormal,
    Ldexp,
    Length,
    Lit,
    Log10,
    Modf,
    Msad4,
    Mul,
    Normalize,
    Radians,
    Rcp,
    Reflect,
    Refract,
    Select,
    Sign,
    SinCos,
    SplitDouble,
    Transpose,
    WaveMatch,
}

/// Work on objects or on the pipeline that takes several operations.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    AddressLoad,
    AddressStore,
    Append,
    Assert,
    Barrier,
    CallShader,
    Clip,
    Consume,
    Dimensions,
    DispatchMesh,
    ExecutionMode,
    ExecutionModeId,
    Length,
    /// What `dx/linalg.h` is written in. It takes the operation's number, and its result's type after its name.
    LinearAlgebra,
    LoadElement,
    Nothing,
    Printf,
    RawLoad,
    RawStore,
    RenderTargetSamplePosition,
    ReportHit,
    RestartStrip,
    StreamAppend,
    TraceRay,
    TraceRayInline,
    /// An operation on hit objects, whose arguments need more than passing on.
    Hit(Op),
    /// How the inside factors come from the edges': `Add` for their mean, `Min` or `Max`.
    TessFactors(Op),
}

/// What an argument of a texture's method is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slot {
    Plain,
    Texture,
    Sampler,
    Coordinates,
    Compare,
    Bias,
    Level,
    Ddx,
    Ddy,
    Offset,
    Clamp,
    Status,
}

/// Scalar types. The first stands in for any type outside the list, unless the class is strict.
#[derive(Clone, Copy, Debug)]
struct Class {
    elems: &'static [Elem],
    is_strict: bool,
}

#[derive(Clone, Copy, Debug)]
enum Kind {
    Generic,
    Fixed(Elem),
    Half,
    /// The scalar type of the object's texels.
    Component,
    /// The object's element.
    Element,
    Object(fn(Object) -> bool),
    Struct,
    /// A built-in struct.
    Named(&'static str),
    /// An object with the element of the method's own.
    Made(ObjectKind),
    Void,
    /// The row's signature is checked in `special`.
    Special,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Shape {
    /// The shape that all such arguments have in common.
    Shared,
    /// The same, but never a matrix.
    SharedVector,
    /// A scalar, if 1.
    Vector(u32),
    Matrix(u32, u32),
    Axes,
    Coordinates,
    /// Coordinates, and a level if the texture has levels.
    Location,
}

#[derive(Clone, Copy, Debug)]
struct Param {
    kind: Kind,
    shape: Shape,
    mode: Mode,
    slot: Slot,
}

impl Param {
    const fn new(kind: Kind, shape: Shape) -> Param {
        Param { kind, shape, mode: Mode::In, slot: Slot::Plain }
    }

    const fn of(elem: Elem, len: u32) -> Param {
        Param::new(Kind::Fixed(elem), Shape::Vector(len))
    }

    /// A fixed scalar type in the shared shape.
    const fn each(elem: Elem) -> Param {
        Param::new(Kind::Fixed(elem), Shape::Shared)
    }

    const fn other(kind: Kind) -> Param {
        Param::new(kind, Shape::Vector(1))
    }

    const fn mode(self, mode: Mode) -> Param {
        Param { mode, ..self }
    }

    const fn slot(self, slot: Slot) -> Param {
        Param { slot, ..self }
    }
}

const VOID: Param = Param::other(Kind::Void);
const SPECIAL: Param = Param::other(Kind::Special);
const BOOL: Param = Param::of(Elem::Bool, 1);
const INT: Param = Param::of(Elem::I32, 1);
const UINT: Param = Param::of(Elem::U32, 1);
const FLOAT: Param = Param::of(Elem::F32, 1);
const FLOAT2: Param = Param::of(Elem::F32, 2);
const FLOAT3: Param = Param::of(Elem::F32, 3);
const FLOAT3X4: Param = Param::new(Kind::Fixed(Elem::F32), Shape::Matrix(3, 4));
const FLOAT4X3: Param = Param::new(Kind::Fixed(Elem::F32), Shape::Matrix(4, 3));
const RAY: Param = Param::other(Kind::Named("RayDesc"));
const POSITIONS: Param = Param::other(Kind::Named("BuiltInTrianglePositions"));
const SCENE: Param = Param::other(Kind::Object(|it| it.kind() == Some(ObjectKind::AccelerationStructure)));

const fn op(op: Op) -> How {
    How::Op(op, 0)
}

impl Intrinsic {
    const fn new(name: &'static str, params: &'static [Param], returns: Param, how: How) -> Self {
        Self { name, how, params, optional: 0, returns, class: Class { elems: &[], is_strict: false }, owner: |_| true }
    }

    const fn optional(self, optional: usize) -> Self {
        Self { optional, ..self }
    }

    pub(crate) fn applies_to(&self, object: Object) -> bool {
        (self.owner)(object)
    }

    /// The slot of each argument after a method's object.
    pub fn slots(&self, object: Option<Object>) -> impl Iterator<Item = Slot> + use<> {
        present(self.params, object).map(|param| param.slot)
    }

    pub(crate) fn has_effects(&self) -> bool {
        match self.how {
            How::Op(op, _) => op.effect() >= ir::Effect::Write,
            how => matches!(
                how,
                How::Atomic(_) | How::Action(Action::Consume | Action::LinearAlgebra | Action::Hit(Op::HitTrace))
            ),
        }
    }
}

/// A cube takes no offset, and a texture that has its own sampler takes no other.
fn present(params: &'static [Param], object: Option<Object>) -> impl Iterator<Item = &'static Param> {
    params.iter().filter(move |param| match param.slot {
        Slot::Offset => !object.and_then(Object::dim).is_some_and(Dim::is_cube),
        Slot::Sampler => !matches!(object.and_then(Object::kind), Some(ObjectKind::SampledTexture(_))),
        _ => true,
    })
}

pub(crate) fn named(table: &'static [Intrinsic], name: &str) -> &'static [Intrinsic] {
    let rows = &table[table.iter().position(|row| row.name == name).unwrap_or(table.len())..];
    &rows[..rows.iter().take_while(|row| row.name == name).count()]
}

/// The types of a call's parameters and of its result.
struct Fit {
    params: SmallVec<[(Type, Mode); 8]>,
    returns: Type,
}

impl Checker<'_> {
    pub(crate) fn call_intrinsic(
        &mut self,
        rows: &'static [Intrinsic],
        object: Option<ExprId>,
        segment: Segment,
        args: &[ExprId],
        span: Span,
    ) -> Result<ExprId> {
        let owner = object.and_then(|object| self.types.as_object(self.ty(object)));
        for row in rows.iter().filter(|row| owner.is_none_or(row.owner)) {
            let fit = match (row.how, row.returns.kind) {
                (How::Formula(Formula::Select), _) if let [test, yes, no] = *args => {
                    self.note(segment.name, crate::survey::Item::Intrinsic(row, owner), false);
                    return self.select(test, yes, no, span).map(|value| self.without_half(value));
                }
                (_, Kind::Special) => self.fit_special(row, owner, segment, args)?,
                _ if segment.args.is_some() => None,
                _ => self.fit(row, owner, args),
            };
            let is_callable = |fit: &Fit| {
                let fits = |(&arg, &(ty, mode))| self.argument_cost(self.ty(arg), ty, mode).is_some();
                fit.params.len() == args.len() && args.iter().zip(&fit.params).all(fits)
            };
            let Some(fit) = fit.filter(is_callable) else { continue };
            self.note(segment.name, crate::survey::Item::Intrinsic(row, owner), false);
            self.check_arguments(row, owner, &fit, args, span)?;
            let mut passed = Args::new();
            for (&arg, &(ty, mode)) in args.iter().zip(&fit.params) {
                let arg = match row.how {
                    How::Atomic(atomic) if mode == Mode::In => self.atomic_operand(atomic, arg, ty),
                    _ => arg,
                };
                passed.push(self.pass(arg, ty, mode)?);
            }
            passed.insert_many(0, self.check_pipeline_call(row, object, args, span)?);
            let list = self.expr_lists.add(&passed);
            let call = self.add(ExprKind::Intrinsic(row, list), fit.returns, span);
            if row.name == "GetRenderTargetSampleCount" && self.allows(Leniency::SampleCountAsVector) {
                return Ok(self.converted(call, Type::vector(Elem::U32, 1)));
            }
            return Ok(if object.is_none() && segment.args.is_none() { self.without_half(call) } else { call });
        }
        let mut problem = self.no_overload(segment.name, args, span);
        for row in rows.iter().filter(|row| owner.is_some_and(row.owner) && !matches!(row.returns.kind, Kind::Special))
        {
            let (returns, params) = row.signature(owner, &self.show(owner.map_or(Type::VOID, |it| it.element)));
            problem = problem.note(format!("it is declared as '{returns} {}({})'", row.name, params.join(", ")));
        }
        Err(problem)
    }

    /// Where `half` has 32 bits, DXC's functions return `float` for it. Only overloads can tell.
    fn without_half(&mut self, value: ExprId) -> ExprId {
        let ty = self.ty(value);
        if ty.is_numeric() && ty.elem().is_wide_half() && !self.allows(Leniency::LooseIntrinsicTypes) {
            return self.converted(value, ty.with_elem(Elem::F32));
        }
        value
    }

    /// The shape in which two arguments meet. Unlike operands, they are cut to the least of each measure.
    fn shared_shape(&self, a: Type, b: Type) -> Option<Type> {
        match (a.is_matrix(), b.is_matrix()) {
            _ if a.is_scalar() || b.is_scalar() => Some(if a.is_scalar() { b } else { a }),
            _ if self.allows(Leniency::LooseIntrinsicShapes)
                && let Some(common) = common_shape(a, b) =>
            {
                Some(common)
            }
            (true, true) => Some(Type::matrix(a.elem(), a.rows().min(b.rows()), a.columns().min(b.columns()))),
            (false, false) => Some(Type::vector(a.elem(), a.columns().min(b.columns()))),
            _ => None,
        }
    }

    /// The member of a class in which some arguments meet.
    fn generic_elem(&self, class: Class, args: impl Iterator<Item = ExprId>) -> Option<Elem> {
        let (mut common, mut literal) = (None::<Elem>, None::<Elem>);
        for arg in args {
            let ty = Some(self.types.underlying(self.ty(arg))).filter(|ty| ty.is_numeric())?;
            common = Some(common.map_or(ty.elem(), |common| common.combine(ty.elem())));
            literal = Some(literal.map_or(self.settled_elem(arg), |it| it.combine(self.settled_elem(arg))));
        }
        let elem = if common?.is_literal() { literal? } else { common? };
        let elem = if matches!(elem, Elem::PackedI8 | Elem::PackedU8) { Elem::U32 } else { elem };
        match () {
            _ if class.elems.contains(&elem) => Some(elem),
            _ if self.allows(Leniency::IntegerIntrinsicArguments) && class.elems.contains(&elem.unsigned()) => {
                Some(elem.unsigned())
            }
            _ if self.allows(Leniency::IntegerIntrinsicArguments) && elem.is_float() && class.elems[0].is_float() => {
                Some(class.elems[0])
            }
            _ if class.is_strict && !common?.is_literal() => None,
            _ => class.elems.first().copied(),
        }
    }

    fn fit(&mut self, row: &Intrinsic, owner: Option<Object>, args: &[ExprId]) -> Option<Fit> {
        let required = present(&row.params[..row.params.len() - row.optional], owner).count();
        if args.len() < required || args.len() > present(row.params, owner).count() {
            return None;
        }
        let pairs = || present(row.params, owner).zip(args.iter().copied());
        let mut generic =
            pairs().filter(|(param, _)| matches!(param.kind, Kind::Generic)).map(|pair| pair.1).peekable();
        let elem = if generic.peek().is_some() { self.generic_elem(row.class, generic)? } else { Elem::F32 };
        let mut shared = Type::FLOAT;
        let is_misshapen = |(param, arg): (&Param, ExprId)| match (param.kind, param.shape, self.ty(arg)) {
            (Kind::Generic, Shape::SharedVector, ty) => ty.is_matrix(),
            (Kind::Generic, Shape::Vector(len), ty) => {
                ty.is_matrix()
                    || ty.is_vector() && (len == 1 && !self.allows(Leniency::VectorsAsScalars) || ty.count() < len)
            }
            _ => false,
        };
        if !self.allows(Leniency::LooseIntrinsicShapes) && pairs().any(is_misshapen) {
            return None;
        }
        for (param, arg) in pairs().filter(|(param, _)| matches!(param.shape, Shape::Shared | Shape::SharedVector)) {
            let ty = Some(self.types.underlying(self.ty(arg))).filter(|ty| ty.is_numeric())?;
            let is_line = ty.rows() == 1 || ty.columns() == 1;
            shared = self.shared_shape(
                shared,
                match param.shape {
                    Shape::SharedVector if ty.is_matrix() => is_line.then(|| Type::vector(elem, ty.count()))?,
                    _ => ty,
                },
            )?;
        }
        let dim = owner.and_then(Object::dim);
        let type_of = |c: &mut Self, param: &Param, arg: Option<ExprId>| {
            let elem = match param.kind {
                Kind::Generic => elem,
                Kind::Fixed(elem) => elem,
                Kind::Half => c.half(),
                Kind::Component => c.types.innermost(owner?.element).elem(),
                Kind::Element => return Some(owner?.element.bare()),
                Kind::Object(accepts) => return c.object_argument(arg?, accepts),
                Kind::Struct => {
                    return arg
                        .map(|arg| c.see_through(arg))
                        .map(|it| c.ty(it))
                        .filter(|&ty| c.types.as_record(ty).is_some());
                }
                Kind::Named(name) => return Some(c.builtin_struct(name)),
                Kind::Made(kind) => return Some(c.made_object(kind, owner.map_or(Type::VOID, |it| it.element))),
                Kind::Void | Kind::Special => return Some(Type::VOID),
            };
            let has_levels = dim.is_some_and(|dim| !dim.is_multisampled()) && !owner.is_some_and(Object::is_writable);
            Some(match param.shape {
                Shape::Shared | Shape::SharedVector => shared.with_elem(elem),
                Shape::Vector(len) => Type::scalar_or_vector(elem, len),
                Shape::Matrix(rows, columns) => Type::matrix(elem, rows, columns),
                Shape::Axes => Type::scalar_or_vector(elem, dim?.axes()),
                Shape::Coordinates => Type::scalar_or_vector(elem, dim?.coordinates()),
                Shape::Location => {
                    Type::scalar_or_vector(elem, dim.map_or(1, Dim::coordinates) + u32::from(has_levels))
                }
            })
        };
        let params =
            pairs().map(|(param, arg)| Some((type_of(self, param, Some(arg))?, param.mode))).collect::<Option<_>>()?;
        Some(Fit { params, returns: type_of(self, &row.returns, None)? })
    }

    /// The type of an argument that must be an object. A heap's sampler is whichever kind is needed.
    fn object_argument(&mut self, arg: ExprId, accepts: fn(Object) -> bool) -> Option<Type> {
        let ty = self.ty(arg);
        if self.types.kind(ty) != crate::TypeKind::Heap {
            return self.types.as_object(ty).is_some_and(accepts).then_some(ty);
        }
        let kinds = [ObjectKind::Sampler, ObjectKind::ComparisonSampler, ObjectKind::AccelerationStructure];
        let plain = |kind| Object {
            class: crate::ObjectClass::Resource(kind, ir::Access::Read),
            element: Type::VOID,
            count: 0,
        };
        let object = kinds.map(plain).into_iter().find(|&it| accepts(it))?;
        Some(self.types.intern(crate::TypeKind::Object(object)))
    }
}
