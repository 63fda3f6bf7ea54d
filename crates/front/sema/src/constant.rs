//! Evaluating constant expressions. A value is the flat list of its scalars.

use base::{Result, bail};
use ir::{Op, Scalar, fold};
use smallvec::{SmallVec, smallvec};
use syntax::Leniency;
use syntax::ast;

use crate::intrinsic::How;
use crate::{Checker, ExprId, ExprKind, Type};

pub type Scalars = SmallVec<[u64; 4]>;

/// Larger values are left to the optimiser.
const MOST_SCALARS: u64 = 1 << 16;

impl Checker<'_> {
    pub fn constant(&self, id: ExprId) -> Option<Scalars> {
        let ty = self.ty(id);
        match self.exprs[id].kind {
            ExprKind::Const(bits) => Some(smallvec![bits]),
            ExprKind::Variable(id) => self.variables[id].value.as_deref().map(Scalars::from_slice),
            ExprKind::Field(object, index) => {
                let fields = &self.types.records[self.types.as_record(self.ty(object))?].fields;
                let first = fields[..index as usize].iter().map(|field| self.types.summary(field.ty).leaves).sum();
                self.constant_part(object, first, ty)
            }
            ExprKind::Index(base, index) => {
                self.constant_part(base, self.constant(index)?[0].checked_mul(self.types.summary(ty).leaves)?, ty)
            }
            ExprKind::Swizzle(base, picks) => {
                let (all, columns) = (self.constant(base)?, self.ty(base).columns() as usize);
                Some(
                    picks
                        .as_slice()
                        .iter()
                        .map(|&pick| all[usize::from(pick) / 4 * columns + usize::from(pick) % 4])
                        .collect(),
                )
            }
            ExprKind::Convert(value) => {
                let (from, mut all) = (self.ty(value), self.typed_scalars(&[value])?);
                if from.is_matrix() && ty.is_matrix() && all.len() > 1 {
                    all = all
                        .chunks(from.columns() as usize)
                        .flat_map(|row| &row[..ty.columns() as usize])
                        .copied()
                        .collect();
                }
                self.fill(ty, all.iter().copied().cycle())
            }
            ExprKind::Construct(list) => self.fill(ty, self.typed_scalars(&self.expr_lists[list])?.into_iter()),
            ExprKind::Unary(op, a) => self.fold(op, &[a], ty),
            ExprKind::Binary(_, a, _) if ty.is_scalar() && !self.ty(a).is_scalar() => None,
            ExprKind::Binary(op, a, b) => self.fold(op, &[a, b], ty),
            ExprKind::Conditional(test, yes, no) => self.constant(if self.constant(test)?[0] != 0 { yes } else { no }),
            ExprKind::Select(test, yes, no) => self.fold(Op::Select, &[test, yes, no], ty),
            ExprKind::Intrinsic(row, list) => match row.how {
                How::Op(op, _) if op.is_componentwise() => self.fold(op, &self.expr_lists[list], ty),
                _ => None,
            },
            _ => None,
        }
    }

    fn constant_part(&self, whole: ExprId, first: u64, ty: Type) -> Option<Scalars> {
        let range = first as usize..first.checked_add(self.types.summary(ty).leaves)? as usize;
        match self.exprs[whole].kind {
            ExprKind::Variable(id) => self.variables[id].value.as_ref()?.get(range).map(Scalars::from_slice),
            _ => self.constant(whole)?.get(range).map(Scalars::from_slice),
        }
    }

    fn typed_scalars(&self, values: &[ExprId]) -> Option<SmallVec<[(Scalar, u64); 4]>> {
        let mut all = SmallVec::new();
        for &value in values {
            let mut scalars = self.constant(value)?.into_iter();
            self.types.for_each_leaf(self.ty(value), &mut |leaf, count| {
                all.extend(scalars.by_ref().take(count as usize).map(|bits| (leaf.elem().scalar(), bits)));
            });
        }
        Some(all)
    }

    fn fill(&self, ty: Type, mut scalars: impl Iterator<Item = (Scalar, u64)>) -> Option<Scalars> {
        let summary = self.types.summary(ty);
        if summary.objects || summary.leaves > MOST_SCALARS || ty == Type::VOID || self.has_bit_fields(ty) {
            return None;
        }
        let mut all = Scalars::new();
        self.types.for_each_leaf(ty, &mut |leaf, count| {
            let taken = scalars.by_ref().take(count as usize);
            all.extend(taken.map(|(from, bits)| fold::convert(from, leaf.elem().scalar(), bits)));
        });
        (all.len() as u64 == summary.leaves).then_some(all)
    }

    fn has_bit_fields(&self, ty: Type) -> bool {
        let fields =
            self.types.as_record(self.types.innermost(ty)).map_or(&[][..], |id| &self.types.records[id].fields);
        fields.iter().any(|field| field.bits.is_some() || self.has_bit_fields(field.ty))
    }

    fn fold(&self, op: Op, operands: &[ExprId], ty: Type) -> Option<Scalars> {
        let values = operands.iter().map(|&operand| self.constant(operand)).collect::<Option<SmallVec<[_; 3]>>>()?;
        let (from, to) = (self.ty(operands[0]).elem().scalar(), ty.elem().scalar());
        let component = |index: usize| {
            let args: Scalars = values.iter().map(|value| value[index % value.len()]).collect();
            fold::component(op, from, to, &args)
        };
        (0..ty.count() as usize).map(component).collect()
    }

    pub fn constant_as(&mut self, expr: ast::ExprId, ty: Type) -> Result<u64> {
        let value = self.expr(expr)?;
        let value = self.cast(value, ty, self.span(value))?;
        let Some(scalars) = self.constant(value) else {
            bail!(NotConstant, self.span(value), "this must be a constant")
        };
        Ok(scalars[0])
    }

    /// Any constant number, as an integer.
    pub fn whole_number(&mut self, expr: ast::ExprId) -> Result<i64> {
        let value = self.expr(expr)?;
        if self.ty(value).is_numeric() && !self.ty(value).is_scalar() && !self.allows(Leniency::VectorsAsScalars) {
            bail!(NotConstant, self.span(value), "this must be a scalar, not a '{}'", self.show(self.ty(value)));
        }
        self.constant_as(expr, Type::scalar(crate::Elem::I64)).map(|bits| bits as i64)
    }

    pub fn integer(&mut self, expr: ast::ExprId) -> Result<i64> {
        let value = self.expr(expr)?;
        self.integer_value(value)
    }

    pub fn integer_value(&self, value: ExprId) -> Result<i64> {
        let ty = self.types.underlying(self.ty(value));
        match self.constant(value).as_deref() {
            Some(&[bits]) if ty.is_numeric() && !ty.elem().is_float() => {
                Ok(fold::to_integer(ty.elem().scalar(), bits) as i64)
            }
            _ => bail!(NotConstant, self.span(value), "this must be an integer constant"),
        }
    }
}
