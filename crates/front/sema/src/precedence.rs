//! Warnings about operators and conditions that may not group as they seem to.

use base::{Span, warning};
use syntax::ast::{self, BinaryOp, Condition, ExprKind as Syntax};

use crate::{Checker, Elem, ExprId, ExprKind, Qualifiers};

fn compares(op: BinaryOp) -> bool {
    use BinaryOp::*;
    matches!(op, Lt | Gt | Le | Ge | Eq | Ne)
}

fn is_bitwise(op: BinaryOp) -> bool {
    matches!(op, BinaryOp::And | BinaryOp::Or | BinaryOp::Xor)
}

impl Checker<'_> {
    /// The operator of an operand that has no parentheses, and so shares an end with the whole.
    #[inline]
    fn bare_operator(&self, operand: ast::ExprId, whole: Span) -> Option<BinaryOp> {
        let ast::Expr { kind: Syntax::Binary(op, ..), span } = self.ast.exprs[operand] else { return None };
        (span.start == whole.start || span.end == whole.end).then_some(op)
    }

    /// `checked` holds the operands before their conversions.
    pub fn warn_of_precedence(&mut self, id: ast::ExprId, checked: [ExprId; 2]) {
        use BinaryOp::*;
        let ast::Expr { kind: Syntax::Binary(op, left, right), span } = self.ast.exprs[id] else { return };
        let inner = [left, right].map(|operand| self.bare_operator(operand, span));
        for (side, written) in [left, right].into_iter().enumerate() {
            let (Some(first), other) = (inner[side], inner[1 - side]) else { continue };
            let is_written = || self.ast.from_macros.binary_search_by_key(&id.0, |it| it.0).is_err();
            let code = match (op, first) {
                _ if is_bitwise(op) && compares(first) && !other.is_some_and(|it| compares(it) || is_bitwise(it)) => {
                    base::Code::Parentheses
                }
                (Shl | Shr, Add | Sub) if self.ty(checked[0]).is_scalar() => base::Code::SumInShift,
                (Or, And) if is_written() => base::Code::AndInBitwiseOr,
                (LogicalOr, LogicalAnd)
                    if is_written() && !self.groups_either_way(checked[side], checked[1 - side]) =>
                {
                    base::Code::AndInLogicalOr
                }
                _ => continue,
            };
            let (first, op) = (first.text(), op.text());
            let mut problem = warning!(
                Parentheses,
                self.ast.exprs[written].span,
                "'{first}' is computed before '{op}'; add parentheses"
            );
            problem.code = code;
            self.warn_once(problem);
        }
    }

    /// Whether a constant among `a && b || c` may make its grouping unimportant.
    fn groups_either_way(&self, both: ExprId, other: ExprId) -> bool {
        let (ExprKind::Conditional(a, b, _) | ExprKind::Binary(_, a, b)) = self.exprs[both].kind else { return true };
        self.known_truth(other) == Some(false) || [a, b].iter().any(|&it| self.known_truth(it) == Some(true))
    }

    /// `a + b ? c : d`, where `b` looks like the condition.
    pub fn warn_of_choice(&mut self, written: ast::ExprId, checked: ExprId, whole: Span) {
        use BinaryOp::*;
        let Some(op @ (Mul | Div | Rem | Add | Sub | Shl | Shr)) = self.bare_operator(written, whole) else { return };
        let ExprKind::Binary(_, _, mut last) = self.exprs[checked].kind else { return };
        if let (ExprKind::Convert(inner), Syntax::Binary(_, _, right)) =
            (self.exprs[last].kind, self.ast.exprs[written].kind)
            && !matches!(self.ast.exprs[right].kind, Syntax::Cast(..) | Syntax::Call(..))
        {
            last = inner;
        }
        if self.ty(last).is_scalar() && self.ty(last).elem() == Elem::Bool {
            let span = self.span(checked);
            self.warn_once(warning!(Parentheses, span, "'{}' is computed before '?:'; add parentheses", op.text()));
        }
    }

    /// A second pair of parentheses is the usual way to say that `=` is meant.
    pub fn warn_of_condition(&mut self, condition: Condition, checked: ExprId) {
        let ast::Expr { kind, span } = self.ast.exprs[condition.value];
        match (kind, condition.parenthesis, self.exprs[checked].kind) {
            (Syntax::Assign(None | Some(BinaryOp::Or), ..), None, _) => self.warn_once(warning!(
                Parentheses,
                span,
                "this condition assigns; use '==' to compare, or add parentheses"
            )),
            (Syntax::Binary(BinaryOp::Eq, left, _), Some(open), ExprKind::Binary(_, value, _))
                if !open.is_expanded()
                    && matches!(self.ast.exprs[left].kind, Syntax::Name(_) | Syntax::Member(..))
                    && matches!(self.exprs[self.root(value)].kind, ExprKind::Variable(_))
                    && !self.ty(value).has(Qualifiers::CONST)
                    && !self.is_uniform(value) =>
            {
                self.warn_once(warning!(
                    ComparisonInParentheses,
                    span,
                    "these extra parentheses suggest that '=' was meant"
                ))
            }
            _ => {}
        }
    }
}
