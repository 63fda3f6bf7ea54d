//! From the syntax of a type to the type.

use base::{List, Result, Span, bail, limits};
use syntax::Leniency;
use syntax::ast::{self, Modifiers, Name, Segment};

use crate::Rules;
use crate::scope::{Entity, Want};
use crate::{Checker, Elem, ExprId, ExprKind, Progress, Qualifiers, Type, TypeKind, follow_on};

const QUALIFIERS: [(Modifiers, Qualifiers); 8] = [
    (Modifiers::PRECISE, Qualifiers::PRECISE),
    (Modifiers::CONST, Qualifiers::CONST),
    (Modifiers::ROW_MAJOR, Qualifiers::ROW_MAJOR),
    (Modifiers::COLUMN_MAJOR, Qualifiers::COLUMN_MAJOR),
    (Modifiers::SNORM, Qualifiers::SNORM),
    (Modifiers::UNORM, Qualifiers::UNORM),
    (Modifiers::GLOBALLY_COHERENT, Qualifiers::COHERENT),
    (Modifiers::REORDER_COHERENT, Qualifiers::REORDER_COHERENT),
];

const ORIENTATION: Qualifiers = Qualifiers::ROW_MAJOR.union(Qualifiers::COLUMN_MAJOR);

impl Checker<'_> {
    /// The type, with a class template's instance left to be made when it is needed.
    pub fn resolve(&mut self, id: ast::TypeId) -> Result<Type> {
        let ast::Type { kind, modifiers, span } = self.ast.types[id];
        let ty = match kind {
            ast::TypeKind::Name(symbol) => {
                let name = Name { symbol, span };
                let entity = self.lookup(name, None, Want::Type)?;
                self.type_named(entity, Segment { name, args: None })?
            }
            ast::TypeKind::Path(path) => self.nested(span, |c| {
                let (scope, last) = c.split_path(path)?;
                let entity = c.lookup(last.name, scope, Want::Type)?;
                c.type_named(entity, last)
            })?,
            ast::TypeKind::Unsigned(None) => Type::UINT,
            ast::TypeKind::Unsigned(Some(signed)) => match self.resolve(signed)? {
                ty if ty.is_numeric() && ty.elem().is_integer() => ty.with_elem(ty.elem().unsigned()),
                ty => bail!(InvalidType, span, "'{}' cannot be unsigned", self.show(ty)),
            },
            ast::TypeKind::Record(record) => self.record(record)?,
            ast::TypeKind::Enum(id) => self.enumeration(id, span)?,
            ast::TypeKind::Decltype(written, is_wrapped) => {
                let outer = std::mem::replace(&mut self.body.is_unevaluated, true);
                let expr = self.expr(written);
                self.body.is_unevaluated = outer;
                self.declared_type(expr?, is_wrapped)
            }
            ast::TypeKind::Auto => bail!(InvalidType, span, "'auto' is not allowed here"),
            ast::TypeKind::Array(element, dimensions) => {
                let element = self.resolve(element)?;
                self.with_dimensions(element, dimensions, span)?
            }
        };
        if modifiers.is_empty() { Ok(ty) } else { self.qualify(ty, modifiers, span) }
    }

    /// As in C++, a name or a field has its declared type, and any other place is a reference. An assignment is not.
    fn declared_type(&self, expr: ExprId, is_wrapped: bool) -> Type {
        use ExprKind::*;
        let is_name = matches!(self.exprs[expr].kind, Variable(_) | Field(..));
        let is_place = !matches!(self.exprs[expr].kind, Assign(..) | Update { .. } | Comma(..))
            && matches!(self.exprs[self.root(expr)].kind, Variable(_) | This | Contents(_));
        match self.ty(expr) {
            ty if is_name && !is_wrapped => ty,
            ty if is_place => ty.with(Qualifiers::REFERENCE),
            ty => ty.without(Qualifiers::REFERENCE),
        }
    }

    pub fn resolve_complete(&mut self, id: ast::TypeId) -> Result<Type> {
        let ty = self.resolve(id)?;
        self.require_complete(ty, self.ast.types[id].span).map(|()| ty)
    }

    #[inline]
    pub fn type_named(&mut self, entity: Entity, segment: Segment) -> Result<Type> {
        let Name { symbol, span } = segment.name;
        match entity {
            Entity::Type(Type::ERROR) => Err(follow_on()),
            Entity::Type(ty) if segment.args.is_none() => {
                if ty.is_numeric()
                    && (ty.has(Qualifiers::WAS_MIN_10) || matches!(ty.elem(), Elem::Min10Float | Elem::Min12Int))
                    && self.text(symbol).starts_with("min1")
                    && !self.allows(Leniency::NoLints)
                {
                    self.report(base::warning!(Truncation, span, "'{}' is promoted to 16 bits", self.text(symbol)));
                }
                Ok(ty)
            }
            Entity::Builtin(builtin) => {
                let args = self.template_args(segment.args.unwrap_or_default())?;
                self.builtin_type(builtin, symbol, &args, span)
            }
            _ => match self.template_of(entity).map(|template| self.instance(template, segment)).transpose()? {
                Some(Entity::Type(ty)) => Ok(ty),
                None if matches!(entity, Entity::Type(_)) => {
                    bail!(Template, span, "'{}' is not a template", self.text(symbol))
                }
                _ => bail!(NameKind, span, "'{}' is not a type", self.text(symbol)),
            },
        }
    }

    pub fn qualify(&mut self, mut ty: Type, modifiers: Modifiers, span: Span) -> Result<Type> {
        let inner = self.types.innermost(ty);
        let written = QUALIFIERS.iter().filter(|it| modifiers.contains(it.0));
        let mut qualifiers = written.fold(Qualifiers::empty(), |all, it| all | it.1);
        let norms = Qualifiers::SNORM | Qualifiers::UNORM;
        if qualifiers.contains(ORIENTATION) || qualifiers.contains(norms) {
            bail!(Modifier, span, "these modifiers contradict each other");
        }
        if qualifiers.intersects(ORIENTATION) {
            // A template's argument may bring an orientation that its user cannot know of.
            let is_checked = !self.allows(Leniency::RepeatedOrientation) && !self.scopes.all[self.scope].in_template;
            if is_checked && ty.qualifiers().union(qualifiers).contains(ORIENTATION) {
                bail!(Modifier, span, "this type already has the other orientation");
            }
            if (!inner.is_matrix() || is_checked && !ty.is_matrix()) && !self.allows(Leniency::OrientationAnywhere) {
                bail!(Modifier, span, "an orientation applies only to a matrix, not to '{}'", self.show(ty));
            }
            ty = ty.without(ORIENTATION);
        } else if (ty.is_matrix() || inner.is_matrix() && self.allows(Leniency::OrientationAnywhere))
            && !ty.has(ORIENTATION)
        {
            qualifiers.set(Qualifiers::ROW_MAJOR, modifiers.contains(Modifiers::PRAGMA_ROW_MAJOR));
            qualifiers.set(Qualifiers::COLUMN_MAJOR, modifiers.contains(Modifiers::PRAGMA_COLUMN_MAJOR));
        }
        if qualifiers.intersects(norms) && !(inner.is_numeric() && inner.elem().is_float()) {
            bail!(Modifier, span, "'snorm' and 'unorm' apply only to floats, not to '{}'", self.show(ty));
        }
        if qualifiers.intersects(Qualifiers::COHERENT | Qualifiers::REORDER_COHERENT)
            && !self.types.as_object(inner).is_some_and(|it| it.is_writable())
            && !self.allows(Leniency::LooseModifiers)
        {
            bail!(Modifier, span, "'globallycoherent' applies only to a UAV, not to '{}'", self.show(ty));
        }
        Ok(ty.with(qualifiers))
    }

    /// For Direct3D, DXC drops the orientation of a type's template argument, whether a keyword or a pragma gave it.
    pub fn as_template_argument(&self, ty: Type) -> Type {
        match self.allows(Leniency::TypedefOrientation) {
            true if ty.is_matrix() && !ty.has(ORIENTATION) => ty.with(Qualifiers::COLUMN_MAJOR),
            keeps if keeps || !ty.has(ORIENTATION) || self.follows(Rules::ORIENTED_ELEMENTS) => ty,
            _ => ty.without(ORIENTATION),
        }
    }

    /// `ty[a][b]`. Only the first length may be left out.
    #[inline]
    pub fn with_dimensions(&mut self, mut ty: Type, dimensions: List<Option<ast::ExprId>>, span: Span) -> Result<Type> {
        for &len in self.ast.dimensions[dimensions].iter().rev() {
            self.require_complete(ty, span)?;
            let len = len.map(|len| self.array_length(len)).transpose()?;
            ty = self.array_of(ty, len.unwrap_or(0), span)?;
        }
        Ok(ty)
    }

    fn array_length(&mut self, expr: ast::ExprId) -> Result<u32> {
        let span = self.ast.exprs[expr].span;
        let len =
            if self.allows(syntax::Leniency::FloatsAsIntegers) { self.whole_number(expr) } else { self.integer(expr) };
        match len? {
            len @ 1..=0xffff_ffff => Ok(len as u32),
            ..=0 => bail!(InvalidType, span, "an array must have at least one element"),
            _ => bail!(Limit, span, "an array has more than {} scalars", limits::TYPE_SCALARS),
        }
    }

    pub fn array_of(&mut self, element: Type, len: u32, span: Span) -> Result<Type> {
        if element.bare() == Type::STRING && !self.allows(Leniency::WholeEffects) {
            bail!(InvalidType, span, "an array cannot hold strings");
        }
        let ty = self.types.array(element, len);
        self.check_size(ty, span).map(|()| ty)
    }

    pub fn check_size(&self, ty: Type, span: Span) -> Result<()> {
        let summary = self.types.summary(ty);
        if summary.leaves > limits::TYPE_SCALARS && summary.data {
            bail!(Limit, span, "a type has more than {} scalars", limits::TYPE_SCALARS);
        }
        if self.types.is_full() {
            bail!(Limit, span, "there are too many distinct types");
        }
        if summary.depth > limits::TYPE_DEPTH {
            bail!(Limit, span, "types are nested more than {} levels deep", limits::TYPE_DEPTH);
        }
        Ok(())
    }

    #[inline]
    pub fn require_complete(&mut self, ty: Type, span: Span) -> Result<()> {
        let is_complete = match self.types.kind(ty) {
            TypeKind::Error => return Err(follow_on()),
            TypeKind::Void | TypeKind::Array(_, 0) => false,
            TypeKind::Record(record) => {
                self.instantiate(ty, span)?;
                self.types.records[record].progress == Progress::Complete
            }
            _ => true,
        };
        if !is_complete {
            bail!(Incomplete, span, "the type '{}' is incomplete", self.show(ty));
        }
        Ok(())
    }

    /// `half`, in whichever width it has.
    pub fn half(&self) -> Elem {
        match self.options.native_16_bit {
            true => Elem::F16,
            false if self.follows(crate::Rules::MEDIUM_HALF) => Elem::MediumHalf,
            false => Elem::Half,
        }
    }
}
