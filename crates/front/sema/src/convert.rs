//! Which conversions exist, what they cost, and applying them.

use base::{Result, Span, bail, limits, warning};
use ir::{Op, fold};
use syntax::Leniency;
use syntax::Version;

use crate::Rules;
use crate::{Checker, Elem, ExprId, ExprKind, Qualifiers, Type, TypeKind};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Cast {
    Implicit,
    Explicit,
}

/// Whether one numeric shape converts to another.
#[inline]
fn shape_converts(from: Type, to: Type) -> bool {
    let is_line = |ty: Type| ty.rows() == 1 || ty.columns() == 1;
    match (from.is_matrix(), to.is_matrix()) {
        _ if from.count() == 1 || to.count() == 1 => true,
        (true, true) => from.rows() >= to.rows() && from.columns() >= to.columns(),
        _ => from.count() == to.count() || from.count() > to.count() && is_line(from) && is_line(to),
    }
}

/// The shape in which two operands meet.
#[inline]
pub fn common_shape(a: Type, b: Type) -> Option<Type> {
    match () {
        _ if b.count() == 1 && (a.count() > 1 || !a.is_scalar()) => Some(a),
        _ if a.count() == 1 => Some(b),
        _ if shape_converts(b, a) => Some(a),
        _ => shape_converts(a, b).then_some(b),
    }
}

/// The kinds of step in a conversion, from the cheapest. Each is counted in seven bits of a cost.
enum Step {
    Shape,
    Splat,
    Promotion,
    Sign = 4,
    Other = 6,
    Truncation = 8,
}

impl Step {
    const fn cost(self) -> u64 {
        1 << (7 * self as u32)
    }
}

fn elem_cost(from: Elem, to: Elem) -> u64 {
    // A conversion goes up to the common type and then down; the way up counts for more.
    let common = from.combine(to);
    let cost = |distance| [0, Step::Promotion.cost(), Step::Sign.cost(), Step::Other.cost()][usize::from(distance)];
    let up = if from.is_literal() && from.distance(common) == 0 { 0 } else { cost(from.distance(common)) << 7 };
    let down = if to == common { 0 } else { cost(to.distance(common).max(2)).max(cost(common.distance(to))) };
    // A literal prefers the type that it would have alone.
    let is_unusual = from.is_literal() && !matches!(to, Elem::I32 | Elem::F32);
    up + down + u64::from(is_unusual) * Step::Shape.cost() * (2 + u64::from(to != Elem::U32))
}

impl Checker<'_> {
    pub fn can_convert(&self, from: Type, to: Type, cast: Cast) -> bool {
        if from.is_numeric() && to.is_numeric() {
            return shape_converts(from, to);
        }
        match (self.types.kind(from), self.types.kind(to)) {
            _ if from.bare() == to.bare() || self.shapes_sampler(from, to) => true,
            (TypeKind::Void | TypeKind::String, _) | (_, TypeKind::Void | TypeKind::String | TypeKind::Heap) => false,
            (TypeKind::Enum(id), TypeKind::Numeric) => cast == Cast::Explicit || !self.types.enums[id].is_scoped,
            (TypeKind::Numeric | TypeKind::Enum(_), TypeKind::Enum(_)) => cast == Cast::Explicit,
            (TypeKind::Heap, TypeKind::Object(object)) => object.kind().is_some(),
            (TypeKind::Object(a), TypeKind::Object(b)) => {
                a.class == b.class
                    && a.element.bare() == b.element.bare()
                    && (a.count == b.count
                        || a.dim().is_some_and(ir::Dim::is_multisampled) && self.allows(Leniency::LooseAggregates))
            }
            (TypeKind::Object(block), _) if block.is_block() => self.can_convert(block.element, to, cast),
            (TypeKind::Array(element, len), TypeKind::Object(patch))
                if patch.is_patch() && self.allows(Leniency::PatchesAsArrays) =>
            {
                (element.bare(), len) == (patch.element.bare(), patch.count)
            }
            (TypeKind::Array(a, _), TypeKind::Array(b, 0)) | (TypeKind::Array(a, 0), TypeKind::Array(b, _)) => a == b,
            (_, TypeKind::Array(_, 0)) => false,
            (TypeKind::Array(..), TypeKind::Record(_)) | (TypeKind::Record(_), TypeKind::Array(..))
                if cast == Cast::Implicit && self.since(Version::V2021) && !self.allows(Leniency::LooseAggregates) =>
            {
                false
            }
            _ => self.types.derives_from(from, to) || self.can_flatten(from, to, cast),
        }
    }

    /// Conversions that pair up the scalars and objects of aggregates.
    fn can_flatten(&self, from: Type, to: Type, cast: Cast) -> bool {
        let (source, target) = (self.types.summary(from), self.types.summary(to));
        if source.leaves.max(target.leaves) > limits::VALUE_SCALARS && source.leaves > 1 {
            return false;
        }
        if cast == Cast::Explicit {
            let is_splat = source.leaves == 1
                && self.types.underlying(from).is_numeric()
                && (self.types.as_object(to).is_none()
                    || !self.follows(Rules::DIRECT3D_LIMITS)
                    || self.allows(Leniency::FlatConversions));
            if is_splat || !source.objects && !target.objects {
                return is_splat || source.leaves >= target.leaves;
            }
        } else if source.leaves != target.leaves
            || from.is_numeric() != to.is_numeric() && !self.allows(Leniency::FlatConversions)
            || self.since(Version::V2021)
                && !self.allows(Leniency::FlatConversions)
                && [from, to]
                    .iter()
                    .all(|&ty| self.types.as_record(ty).is_some_and(|id| self.types.records[id].is_named))
        {
            return false;
        }
        let leaves = |ty| self.types.leaves(ty);
        let fits = |(a, b): (&Type, Type)| match (a.is_numeric(), b.is_numeric()) {
            (true, true) => {
                cast == Cast::Explicit || *a == b || a.is_literal() || self.allows(Leniency::FlatConversions)
            }
            (false, false) => *a == b || self.types.kind(*a) == TypeKind::Heap,
            _ => false,
        };
        source.leaves >= target.leaves && leaves(from).iter().zip(leaves(to)).all(fits)
    }

    /// The cost of an implicit conversion, for choosing among overloads.
    pub fn conversion_cost(&self, from: Type, to: Type) -> Option<u64> {
        if from.bare() == to.bare() {
            return Some(0);
        }
        if !self.can_convert(from, to, Cast::Implicit) {
            return None;
        }
        let number = self.types.underlying(from);
        if !number.is_numeric() || !to.is_numeric() {
            let mut ancestors = std::iter::successors(Some(from), |&ty| self.types.base(ty));
            let steps = ancestors.position(|ty| ty.bare() == to.bare());
            return Some(steps.map_or(Step::Other.cost(), |steps| steps as u64 * Step::Promotion.cost()));
        }
        let shape = match number.count().cmp(&to.count()) {
            std::cmp::Ordering::Less => Step::Splat.cost(),
            std::cmp::Ordering::Greater => Step::Truncation.cost(),
            _ => u64::from(from.bare() != to.with_elem(from.elem())) * Step::Shape.cost(),
        };
        if from.is_numeric() {
            return Some(shape + elem_cost(number.elem(), to.elem()));
        }
        // An enum is as far from one number as from another, but for a bool. Its own type only breaks ties.
        let steps = Step::Other.cost() * (128 + u64::from(to.elem() == Elem::Bool));
        Some(shape + steps + Step::Shape.cost() * u64::from(number.elem().distance(to.elem())))
    }

    #[inline]
    pub fn convert(&mut self, value: ExprId, to: Type) -> Result<ExprId> {
        let (from, span) = (self.ty(value), self.span(value));
        if from.bare() == to.bare() {
            if !from.is_numeric() {
                self.warn_of_coherence(value, to);
            }
            return Ok(value);
        }
        self.instantiate(to, span)?;
        if !self.can_convert(from, to, Cast::Implicit) {
            bail!(Conversion, span, "cannot implicitly convert from '{}' to '{}'", self.show(from), self.show(to));
        }
        self.warn_of_loss(value, to);
        Ok(self.narrowed(value, to))
    }

    pub fn cast(&mut self, value: ExprId, to: Type, span: Span) -> Result<ExprId> {
        let from = self.ty(value);
        if to.bare() == Type::VOID {
            let value = self.settle(value);
            return Ok(self.add(ExprKind::Convert(value), Type::VOID, span));
        }
        self.require_complete(to, span)?;
        if !self.can_convert(from, to, Cast::Explicit) {
            bail!(Conversion, span, "cannot convert from '{}' to '{}'", self.show(from), self.show(to));
        }
        Ok(self.converted(value, to.without(Qualifiers::CONST)))
    }

    /// Converts, with a warning if components are lost.
    #[inline]
    pub fn narrowed(&mut self, value: ExprId, to: Type) -> ExprId {
        let from = self.ty(value);
        if from.is_numeric() && to.is_numeric() && from.count() > to.count() {
            self.report(warning!(Truncation, self.span(value), "implicit truncation of vector type"));
        }
        self.converted(value, to)
    }

    /// Applies a conversion that is known to exist.
    pub fn converted(&mut self, value: ExprId, to: Type) -> ExprId {
        let crate::Expr { kind, ty: from, span } = self.exprs[value];
        if from.bare() == to.bare() {
            return value;
        }
        let (source, target) = (self.types.underlying(from), self.types.underlying(to));
        let is_pending = from.is_literal() && target.is_numeric() && !to.is_literal();
        let kind = match (kind, self.types.kind(from)) {
            (ExprKind::Const(bits), _) if target.is_scalar() => {
                ExprKind::Const(fold::convert(source.elem().scalar(), target.elem().scalar(), bits))
            }
            (ExprKind::Heap(_), _) if self.types.as_object(to).is_some() => kind,
            (ExprKind::Conditional(condition, yes, no), kind) if is_pending || kind == TypeKind::Heap => {
                ExprKind::Conditional(condition, self.converted(yes, to), self.converted(no, to))
            }
            (ExprKind::Const(_), _) => ExprKind::Convert(value),
            _ if from.is_literal() && !to.is_literal() => {
                let wanted = Some(target.elem()).filter(|it| is_pending && it.is_float() == from.elem().is_float());
                let elem = wanted.filter(|it| it.rank() >= 32 && it.is_integer() || it.is_float());
                let value = self.retype(value, elem.unwrap_or_else(|| self.settled_elem(value)));
                return self.converted(value, to);
            }
            (_, TypeKind::Object(block)) if block.is_block() && self.types.as_object(to).is_none() => {
                let contents = self.see_through(value);
                return self.converted(contents, to);
            }
            (_, TypeKind::Array(..))
                if [from, to].iter().any(|&ty| matches!(self.types.as_array(ty), Some((_, 0)))) =>
            {
                return value;
            }
            _ if self.types.derives_from(from, to) => {
                return self.types.as_record(to).and_then(|base| self.as_base(value, base, span).ok()).unwrap_or(value);
            }
            _ => ExprKind::Convert(value),
        };
        self.add(kind, to.without(Qualifiers::CONST), span)
    }

    /// Computes an expression of literals in a real type.
    fn retype(&mut self, value: ExprId, elem: Elem) -> ExprId {
        let crate::Expr { kind, ty, span } = self.exprs[value];
        if !ty.is_literal() {
            return self.converted(value, ty.with_elem(elem));
        }
        let is_sign_sensitive = matches!(kind, ExprKind::Binary(Op::Div | Op::Rem | Op::Shr, ..));
        let own = if is_sign_sensitive && elem.is_integer() { self.settled_elem(value) } else { elem };
        let kind = match kind {
            ExprKind::Const(bits) => ExprKind::Const(fold::convert(ty.elem().scalar(), own.scalar(), bits)),
            ExprKind::Unary(op, a) => ExprKind::Unary(op, self.retype(a, own)),
            ExprKind::Binary(op, a, b) => ExprKind::Binary(op, self.retype(a, own), self.retype(b, own)),
            ExprKind::Conditional(test, a, b) => ExprKind::Conditional(test, self.retype(a, own), self.retype(b, own)),
            ExprKind::Select(test, a, b) => ExprKind::Select(test, self.retype(a, own), self.retype(b, own)),
            ExprKind::Comma(a, b) => ExprKind::Comma(a, self.retype(b, own)),
            ExprKind::Swizzle(a, picks) => ExprKind::Swizzle(self.retype(a, own), picks),
            ExprKind::Index(a, index) => ExprKind::Index(self.retype(a, own), index),
            ExprKind::Convert(a) if self.ty(a).elem() == ty.elem() => ExprKind::Convert(self.retype(a, own)),
            ExprKind::Convert(a) => ExprKind::Convert(self.settle(a)),
            _ => ExprKind::Convert(value),
        };
        let retyped = self.add(kind, ty.with_elem(own), span);
        self.converted(retyped, ty.with_elem(elem))
    }

    /// The type that a literal takes when nothing asks for another.
    pub fn settled_elem(&self, value: ExprId) -> Elem {
        let expr = self.exprs[value];
        match (expr.ty.elem(), expr.kind) {
            (Elem::LiteralFloat, _) => Elem::F32,
            (Elem::LiteralInt, ExprKind::Const(bits)) if i32::try_from(bits as i64).is_ok() => Elem::I32,
            (Elem::LiteralInt, ExprKind::Const(bits)) => {
                if bits >> 32 == 0 {
                    Elem::U32
                } else {
                    Elem::I64
                }
            }
            (
                Elem::LiteralInt,
                ExprKind::Binary(_, a, b) | ExprKind::Conditional(_, a, b) | ExprKind::Select(_, a, b),
            ) => self.settled_elem(a).combine(self.settled_elem(b)),
            (Elem::LiteralInt, ExprKind::Convert(a) | ExprKind::Swizzle(a, _)) => self.settled_elem(a),
            (Elem::LiteralInt, _) => Elem::I32,
            (elem, _) => elem,
        }
    }

    #[inline]
    pub fn settle(&mut self, value: ExprId) -> ExprId {
        if self.ty(value).is_literal() { self.retype(value, self.settled_elem(value)) } else { value }
    }
}
