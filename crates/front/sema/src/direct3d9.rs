//! Direct3D 9's samplers, which bring their texture with them.
//!
//! A plain `sampler` is a state until it meets one that has a shape. If reached code makes them meet, the program is
//! checked again, with that shape on each declaration that the sampler passes through.

use base::{HashMap, HashSet, Result, Span, Symbol, bail};
use ir::{Access, Dim, ObjectKind};
use syntax::ast::{self, Name};

use crate::Rules;
use crate::{Arg, Checker, Elem, ExprId, ExprKind, FunctionId, Object, ObjectClass, StmtKind, Storage, Type, TypeKind};

/// What follows `sampler` in a type's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shape(u8);

/// Those after the first four are hlslparser's.
const SHAPES: [(&str, Dim, ObjectKind); 7] = [
    ("1D", Dim::D1, ObjectKind::Sampler),
    ("2D", Dim::D2, ObjectKind::Sampler),
    ("3D", Dim::D3, ObjectKind::Sampler),
    ("CUBE", Dim::Cube, ObjectKind::Sampler),
    ("2DShadow", Dim::D2, ObjectKind::ComparisonSampler),
    ("2DMS", Dim::D2Ms, ObjectKind::Sampler),
    ("2DArray", Dim::D2Array, ObjectKind::Sampler),
];

const TEXEL: Type = Type::vector(Elem::F32, 4);

impl Shape {
    pub fn after(prefix: &str, name: &str) -> Option<Shape> {
        let rest = name.strip_prefix(prefix)?;
        SHAPES.iter().position(|it| it.0 == rest).map(|index| Shape(index as u8))
    }

    pub fn is_hlslparsers(self) -> bool {
        self.0 >= 4
    }

    pub fn dim(self) -> Dim {
        SHAPES[usize::from(self.0)].1
    }
}

/// What the first check found out for the second.
#[derive(Default)]
pub struct SamplerShapes {
    /// By the name in a declaration.
    shapes: HashMap<Span, Shape>,
    /// Other functions may use a sampler in another shape.
    reached: HashSet<ast::FunctionId>,
}

/// Which declarations pass a sampler to one another, and which of them must have a shape.
#[derive(Default)]
struct Flows {
    links: HashMap<Span, Vec<Span>>,
    shaped: Vec<(Span, Shape)>,
}

impl Flows {
    fn link(&mut self, a: Span, b: Span) {
        self.links.entry(a).or_default().push(b);
        self.links.entry(b).or_default().push(a);
    }
}

impl Checker<'_> {
    fn resource(&mut self, kind: ObjectKind, element: Type) -> Type {
        let class = ObjectClass::Resource(kind, Access::Read);
        self.types.intern(TypeKind::Object(Object { class, element, count: 0 }))
    }

    /// `sampler2D`, or hlslparser's `sampler2D<half>`, whose precision is only a hint.
    pub fn shaped_sampler(&mut self, shape: Shape, args: &[Arg], span: Span) -> Result<Type> {
        match *args {
            [] => Ok(self.sampler_type(shape)),
            [Arg::Type(ty)] if ty.is_scalar() && ty.elem().is_float() => Ok(self.sampler_type(shape)),
            _ => bail!(Template, span, "a sampler holds 'float' or 'half'"),
        }
    }

    /// One object, or a struct of a texture and its state.
    fn sampler_type(&mut self, shape: Shape) -> Type {
        if let Some(known) = self.shaped_samplers.iter().find(|it| it.1 == shape) {
            return known.0;
        }
        let (name, dim, state) = SHAPES[usize::from(shape.0)];
        let ty = if self.follows(Rules::COMBINED_SAMPLERS) {
            self.resource(ObjectKind::SampledTexture(dim), TEXEL)
        } else {
            let name: Symbol = self.context.names.intern(&format!("sampler{name}"));
            let (image, state) = (self.resource(ObjectKind::Texture(dim), TEXEL), self.resource(state, Type::VOID));
            self.plain_struct(name, &[("image", image), ("state", state)])
        };
        self.shaped_samplers.push((ty, shape));
        ty
    }

    fn shape_of(&self, ty: Type) -> Option<Shape> {
        self.shaped_samplers.iter().find(|it| it.0 == ty.bare()).map(|it| it.1)
    }

    fn is_plain_sampler(&self, ty: Type) -> bool {
        self.types.as_object(self.types.innermost(ty)).is_some_and(|it| it.kind() == Some(ObjectKind::Sampler))
    }

    /// Whether a conversion is one that the second check will not need.
    pub fn shapes_sampler(&self, from: Type, to: Type) -> bool {
        let meets = |plain, other| self.shape_of(other).is_some() && self.is_plain_sampler(plain);
        self.sampler_shapes.is_none() && (meets(from, to) || meets(to, from))
    }

    /// The type of a declaration, with the shape that its uses have given it.
    #[inline]
    pub fn with_inferred_shape(&mut self, ty: Type, name: Span) -> Type {
        match self.sampler_shapes.as_ref().and_then(|it| it.shapes.get(&name)) {
            Some(&shape) if self.is_plain_sampler(ty) && self.types.as_array(ty).is_none() => {
                self.sampler_type(shape).with(ty.qualifiers())
            }
            _ => ty,
        }
    }

    pub fn skips_body(&self, source: ast::FunctionId) -> bool {
        self.sampler_shapes.as_ref().is_some_and(|it| !it.reached.contains(&source))
    }

    /// `None` if no plain sampler needs a shape.
    pub fn infer_sampler_shapes(&self, reached: &[FunctionId]) -> Option<SamplerShapes> {
        let mut flows = Flows::default();
        self.redeclarations.iter().for_each(|&[earlier, later]| flows.link(earlier, later));
        for function in reached.iter().map(|&id| &self.functions[id]) {
            function.body.inspect(|&body| {
                self.for_each_expr(body, &mut |stmt, value| {
                    let target = match stmt {
                        StmtKind::Return(_) => Some(function.span),
                        StmtKind::Declare(id) => Some(self.variables[id].span),
                        _ => None,
                    };
                    self.follow_into(target, value, &mut flows);
                })
            });
        }
        for variable in self.variables.values().filter(|it| it.storage == Storage::Static) {
            variable.init.inspect(|&init| self.follow_into(Some(variable.span), init, &mut flows));
        }
        let mut shapes = HashMap::default();
        for (start, shape) in flows.shaped {
            let mut open = vec![start];
            while let Some(next) = open.pop() {
                shapes.entry(next).or_insert(shape);
                open.extend(flows.links.remove(&next).unwrap_or_default());
            }
        }
        let reached = reached.iter().map(|&id| self.functions[id].source).collect();
        (!shapes.is_empty()).then_some(SamplerShapes { shapes, reached })
    }

    fn follow_into(&self, target: Option<Span>, value: ExprId, flows: &mut Flows) {
        if let (Some(target), Some(source)) = (target, self.follow(value, flows)) {
            flows.link(target, source);
        }
    }

    /// Notes the flows within an expression. If it is a plain sampler, returns a name for where it comes from.
    fn follow(&self, expr: ExprId, flows: &mut Flows) -> Option<Span> {
        let crate::Expr { kind, ty, span } = self.exprs[expr];
        let mut sources = Vec::new();
        self.for_each_operand(expr, |operand| sources.push(self.follow(operand, flows)));
        let own = match kind {
            ExprKind::Variable(id) => self.variables[id].span,
            ExprKind::Field(object, index) => {
                self.types.records[self.types.as_record(self.ty(object))?].fields[index as usize].span
            }
            ExprKind::Call(id, _) => {
                for (&param, source) in self.functions[id].params.iter().rev().zip(sources.into_iter().rev()) {
                    source.inspect(|&source| flows.link(self.variables[param].span, source));
                }
                self.functions[id].span
            }
            ExprKind::Convert(operand) => {
                flows.shaped.extend(sources[0].zip(self.shape_of(ty)));
                flows.shaped.extend(self.shape_of(self.ty(operand)).map(|shape| (span, shape)));
                sources[0].unwrap_or(span)
            }
            ExprKind::Construct(_) if let Some(record) = self.types.as_record(ty) => {
                let fields = self.types.records[record].fields.iter().filter(|it| self.is_plain_sampler(it.ty));
                fields.zip(sources.into_iter().flatten()).for_each(|(field, source)| flows.link(field.span, source));
                span
            }
            ExprKind::Intrinsic(..) => span,
            _ => {
                sources.into_iter().flatten().for_each(|source| flows.link(span, source));
                span
            }
        };
        self.is_plain_sampler(ty).then_some(own)
    }

    /// Without the dialect, DXC still knows `tex2D` and its kin, and refuses only the calls that are reached.
    /// FXC does the same with `noise`.
    pub fn unreachable_call(&mut self, name: Name, args: &[ExprId], span: Span) -> Option<ExprId> {
        let text = self.text(name.symbol);
        if text == "noise" && self.allows(syntax::Leniency::Noise) && matches!(*args, [it] if self.ty(it).is_numeric())
        {
            self.uses().refused_calls.push((span, "'noise' is only for Direct3D 9's texture shaders"));
            return Some(self.add(ExprKind::Const(0), Type::FLOAT, span));
        }
        let stem = ["bias", "grad", "lod", "proj"].iter().find_map(|it| text.strip_suffix(it)).unwrap_or(text);
        Shape::after("tex", stem).filter(|shape| !shape.is_hlslparsers() && self.body.function.is_some())?;
        if !matches!(*args, [sampler, _] | [sampler, _, _, _] if self.is_plain_sampler(self.ty(sampler))) {
            return None;
        }
        self.uses().refused_calls.push((span, "this function is Direct3D 9's, which -Gec accepts"));
        let zero = self.add(ExprKind::Const(0), Type::FLOAT, span);
        Some(self.converted(zero, TEXEL))
    }

    /// `float4(a, b) = value` writes to `a` and `b`.
    pub fn write_to_parts(&mut self, parts: base::List<ExprId>) -> Result<()> {
        for mut part in Vec::from(&self.expr_lists[parts]) {
            while let ExprKind::Convert(inner) = self.exprs[part].kind {
                part = inner;
            }
            if matches!(self.exprs[part].kind, ExprKind::Construct(_)) {
                bail!(NotImplemented, self.span(part), "assigning to a constructor within another is not implemented");
            }
            self.write_to(part)?;
        }
        Ok(())
    }
}
