//! Initializers and constructors, which fill a type scalar by scalar.

use base::{List, Result, Span, bail};
use smallvec::SmallVec;
use syntax::Leniency;
use syntax::ast;

use crate::{Checker, ExprId, ExprKind, Type, TypeKind};

pub type Args = SmallVec<[ExprId; 8]>;

impl Checker<'_> {
    /// An expression or a list in braces, as the type. An array with no length gets one.
    pub fn initializer(&mut self, init: ast::ExprId, ty: Type) -> Result<ExprId> {
        let ast::Expr { kind, span } = self.ast.exprs[init];
        let ast::ExprKind::List(items) = kind else {
            if matches!(kind, ast::ExprKind::Comma(..)) && ty.is_vector() {
                self.report(base::warning!(
                    CommaInInit,
                    span,
                    "only the last of these values is used; '{}(…)' builds a vector",
                    self.show(ty)
                ));
            }
            let value = self.expr(init)?;
            return self.convert(value, ty);
        };
        let mut values = Args::new();
        self.list_items(items, &mut values)?;
        let ty = match self.types.as_array(ty) {
            Some((element, 0)) => {
                let len = self.leaf_count(&values).div_ceil(self.types.summary(element).leaves.max(1));
                self.array_of(element, len.clamp(1, u32::MAX.into()) as u32, span)?
            }
            _ => ty,
        };
        self.construct(ty, &mut values, span)
    }

    fn list_items(&mut self, items: List<ast::ExprId>, values: &mut Args) -> Result<()> {
        for &item in &self.ast.expr_lists[items] {
            match self.ast.exprs[item].kind {
                ast::ExprKind::List(inner) => self.list_items(inner, values)?,
                ast::ExprKind::Effect if self.body.function.is_none() => {
                    values.push(self.add(ExprKind::Const(0), Type::INT, self.ast.exprs[item].span))
                }
                _ => values.push(self.expr(item)?),
            }
        }
        Ok(())
    }

    /// Whether an initializer holds something that only the effects framework reads.
    pub fn is_for_effects(&self, init: ast::ExprId) -> bool {
        self.allows(Leniency::WholeEffects)
            && match self.ast.exprs[init].kind {
                ast::ExprKind::Effect => true,
                ast::ExprKind::Name(name) => self.text(name) == "NULL",
                ast::ExprKind::List(items) => self.ast.expr_lists[items].iter().any(|&it| self.is_for_effects(it)),
                _ => false,
            }
    }

    fn leaf_count(&self, values: &[ExprId]) -> u64 {
        values.iter().fold(0, |count, &value| count.saturating_add(self.types.summary(self.ty(value)).leaves))
    }

    /// `T(a, b)`
    pub fn constructor(&mut self, ty: Type, args: &mut [ExprId], span: Span) -> Result<ExprId> {
        let is_lenient = self.allows(Leniency::ListsAsValues);
        match *args {
            [only] if ty.is_scalar() && self.types.summary(self.ty(only)).leaves == 1 || is_lenient => {
                self.cast(only, ty, span)
            }
            [only] if !ty.is_numeric() => self.cast(only, ty, span),
            [] if self.types.as_object(ty).is_some() => Ok(self.add(ExprKind::Construct(List::EMPTY), ty, span)),
            _ if ty.is_numeric() || is_lenient => self.construct(ty, args, span),
            _ => bail!(
                Initializer,
                span,
                "'{}' has no constructor; only numbers, vectors and matrices do",
                self.show(ty)
            ),
        }
    }

    fn construct(&mut self, ty: Type, values: &mut [ExprId], span: Span) -> Result<ExprId> {
        self.require_complete(ty, span)?;
        let wanted = self.check_value_size(ty, span)?;
        let holds_objects = self.types.summary(ty).objects;
        for value in values.iter_mut().filter(|_| !holds_objects) {
            *value = self.see_through(*value);
        }
        let given = self.leaf_count(values);
        if given == 0 && self.allows(Leniency::ListsAsValues) {
            let zero = self.add(ExprKind::Const(0), Type::INT, span);
            return Ok(self.converted(zero, ty));
        }
        if given != wanted {
            let amount = if given < wanted { "few" } else { "many" };
            bail!(Initializer, span, "too {amount} elements for '{}': expected {wanted}, have {given}", self.show(ty));
        }
        let mut leaves = Vec::new();
        let uniform =
            Some(self.types.innermost(ty)).filter(|inner| inner.is_numeric()).map(|it| Type::scalar(it.elem()));
        if uniform.is_none() {
            self.types.for_each_leaf(ty, &mut |leaf, count| leaves.extend(std::iter::repeat_n(leaf, count as usize)));
        }
        let mut next = 0;
        for value in values.iter_mut() {
            let (from, first) = (self.ty(*value), next);
            let leaf = |index: usize| uniform.or_else(|| leaves.get(index).copied()).unwrap_or(Type::VOID);
            let mut fits = !matches!(self.types.kind(from), TypeKind::Void | TypeKind::String);
            self.types.for_each_leaf(from, &mut |source, count| {
                let targets = (next..next + count as usize).map(leaf);
                fits &= targets.into_iter().all(|target| {
                    source.is_numeric() == target.is_numeric()
                        && self.can_convert(source, target, crate::convert::Cast::Implicit)
                });
                next += count as usize;
            });
            if !fits {
                bail!(
                    Conversion,
                    self.span(*value),
                    "'{}' cannot initialize this part of '{}'",
                    self.show(from),
                    self.show(ty)
                );
            }
            if from.is_literal() || from.is_numeric() && uniform.is_some() {
                *value = if next == first + 1 || uniform.is_some() {
                    self.converted(*value, from.with_elem(leaf(first).elem()))
                } else {
                    self.settle(*value)
                };
            } else if self.types.kind(from) == TypeKind::Heap {
                *value = self.converted(*value, leaf(first));
            }
        }
        let list = self.expr_lists.add(values);
        Ok(self.add(ExprKind::Construct(list), ty.bare(), span))
    }
}
