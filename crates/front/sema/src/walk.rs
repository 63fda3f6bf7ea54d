//! Visiting the parts of the typed tree.

use crate::{ExprId, ExprKind, Program, StmtId, StmtKind};

impl Program {
    /// Calls `visit` with each operand of an expression, in the order written.
    pub(crate) fn for_each_operand(&self, expr: ExprId, mut visit: impl FnMut(ExprId)) {
        use ExprKind::*;
        match self.exprs[expr].kind {
            Const(_) | String(_) | Variable(_) | This | Unchecked(..) => {}
            Field(a, _) | Swizzle(a, _) | Contents(a) | Heap(a) | Convert(a) | Unary(_, a) | Out(a) => visit(a),
            Index(a, b) | Binary(_, a, b) | Assign(a, b) | Comma(a, b) | Texel(a, b, None) => {
                [a, b].into_iter().for_each(visit)
            }
            Update { target, operand, .. } => [target, operand].into_iter().for_each(visit),
            Conditional(a, b, c) | Select(a, b, c) | Texel(a, b, Some(c)) => [a, b, c].into_iter().for_each(visit),
            Construct(list) | Call(_, list) | Intrinsic(_, list) => {
                self.expr_lists[list].iter().copied().for_each(visit)
            }
        }
    }

    /// Calls `visit` with each whole expression in a statement, and the statement that holds it.
    pub(crate) fn for_each_expr(&self, stmt: StmtId, visit: &mut impl FnMut(StmtKind, ExprId)) {
        let kind = self.stmts[stmt].kind;
        let (exprs, inner) = match kind {
            StmtKind::Break | StmtKind::Continue | StmtKind::Discard => return,
            StmtKind::Expr(expr) => ([Some(expr), None], [None; 2]),
            StmtKind::Return(value) => ([value, None], [None; 2]),
            StmtKind::Declare(variable) => ([self.variables[variable].init, None], [None; 2]),
            StmtKind::If(test, then, otherwise, _) => ([Some(test), None], [Some(then), otherwise]),
            StmtKind::Loop(it) => ([it.condition, it.step], [it.declaration, Some(it.body)]),
            StmtKind::Block(list) => return self.stmt_lists[list].iter().for_each(|&it| self.for_each_expr(it, visit)),
            StmtKind::Switch(index) => {
                visit(kind, self.switches[index].selector);
                return self.switches[index].cases.iter().for_each(|case| self.for_each_expr(case.body, visit));
            }
        };
        exprs.into_iter().flatten().for_each(|expr| visit(kind, expr));
        inner.into_iter().flatten().for_each(|stmt| self.for_each_expr(stmt, visit));
    }
}
