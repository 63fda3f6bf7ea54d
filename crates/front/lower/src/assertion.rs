//! `assert`, which on failure hands on the operands of its comparison.

use ir::{Hint, Op, Ty, Value, Values};
use sema::{ExprId, ExprKind, Type};

use crate::Lowerer;

const OPERATORS: [(Op, &str); 6] =
    [(Op::Eq, "=="), (Op::Ne, "!="), (Op::Lt, "<"), (Op::Le, "<="), (Op::Gt, ">"), (Op::Ge, ">=")];

impl Lowerer<'_> {
    pub fn assertion(&mut self, condition: ExprId) {
        let (mut terms, mut pending, span) = (Vec::new(), vec![condition], self.b.span);
        // Each side of `&&` is tested by itself, so that the one at fault shows.
        while let Some(term) = pending.pop() {
            let is_false = |id: ExprId| matches!(self.program.exprs[id].kind, ExprKind::Const(0));
            match self.program.exprs[term].kind {
                _ if self.program.ty(term).bare() != Type::BOOL => terms.push(term),
                ExprKind::Conditional(left, right, otherwise) if is_false(otherwise) => pending.extend([right, left]),
                ExprKind::Binary(Op::And, left, right) => pending.extend([right, left]),
                _ => terms.push(term),
            }
        }
        let (scope, mark) = (self.b.begin(Hint::None), self.b.open());
        for term in terms {
            let value = self.value(term);
            self.b.span = span;
            let holds = self.reduce_rows(value, Op::And, |l, row| l.truth(Op::All, row));
            let (operator, operands) = self.comparison(value);
            self.b.names.push(operator.into());
            let name = self.b.names.len() as u64 - 1;
            self.branch(holds, Hint::None, |l, truth| {
                if !truth {
                    l.b.push(Op::DebugBreak, Ty::VOID, &operands, name);
                    l.b.exit(scope, &[]);
                }
            });
        }
        let body = self.b.close_with(mark, &[]);
        self.b.finish(Op::Scope, scope, &[], &[body], &[]);
    }

    fn comparison(&self, mut value: Value) -> (&'static str, Values) {
        while matches!(self.b[value].op, Op::All | Op::Any | Op::Convert) {
            value = self.b.args(value)[0];
        }
        let operator = OPERATORS.iter().find(|it| it.0 == self.b[value].op);
        operator.map_or(("", Values::new()), |it| (it.1, self.b.args(value).into()))
    }
}
