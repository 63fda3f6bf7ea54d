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
                let (given, each) = (self.leaf_count(&values), self.types.summary(element).leaves.max(1));
                let is_short = given % each != 0 && self.allows(Leniency::PaddedLists);
                let len = if is_short { items.len() as u64 } else { given.div_ceil(each) };
                self.array_of(element, len.clamp(1, u32::MAX.into()) as u32, span)?
            }
            _ => ty,
        };
        if self.allows(Leniency::PaddedLists) && self.leaf_count(&values) < self.check_value_size(ty, span)? {
            let mut padded = Args::new();
            self.pad(init, ty, &mut values.into_iter(), &mut padded);
            values = padded;
        }
        self.construct(ty, &mut values, span)
    }

    /// Gives each member of a type one item of a list, and zeros for what that lacks. `values` are the list's leaves.
    fn pad(&mut self, item: ast::ExprId, ty: Type, values: &mut dyn Iterator<Item = ExprId>, padded: &mut Args) {
        let (ast::Expr { kind, span }, start) = (self.ast.exprs[item], padded.len());
        if let ast::ExprKind::List(items) = kind {
            for (at, &item) in self.ast.expr_lists[items].iter().enumerate() {
                let member = match self.types.kind(ty) {
                    TypeKind::Array(element, _) => element,
                    TypeKind::Record(id) => self.types.records[id].fields.get(at).map_or(Type::INT, |it| it.ty),
                    _ if ty.is_matrix() => Type::vector(ty.elem(), ty.columns()),
                    _ => Type::INT,
                };
                self.pad(item, member, values, padded);
            }
        } else {
            padded.extend(values.next());
        }
        let missing = self.types.summary(ty).leaves.saturating_sub(self.leaf_count(&padded[start..]));
        padded.extend(std::iter::repeat_n(self.add(ExprKind::Const(0), Type::INT, span), missing as usize));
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
            [.., last] if self.allows(Leniency::PaddedLists) && ty.is_numeric() && self.ty(last).is_vector() => {
                let (at, own) = (args.len() - 1, self.ty(last));
                let room = u64::from(ty.count()).saturating_sub(self.leaf_count(&args[..at])) as u32;
                if (1..own.count()).contains(&room) {
                    args[at] = self.narrowed(last, Type::vector(own.elem(), room));
                }
                self.construct(ty, args, span)
            }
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
