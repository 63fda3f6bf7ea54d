//! Statements.

use base::{List, Result, Span, bail, error};
use ir::Hint;
use syntax::Leniency;
use syntax::Version;
use syntax::ast::{self, Condition, StmtKind as Syntax};

use crate::attribute::Subject;
use crate::scope::ScopeId;
use crate::{Checker, ExprId, Loop, Stmt, StmtId, StmtKind, Type, follow_on};

/// An open loop or switch.
#[derive(Clone, Copy, Default)]
pub struct Breakable {
    is_loop: bool,
    has_continue: bool,
}

/// What the end of a block goes back to.
pub struct OuterBlock {
    locals: usize,
    start: usize,
    scope: ScopeId,
}

impl Checker<'_> {
    #[inline]
    pub fn add_stmt(&mut self, kind: StmtKind, span: Span) -> StmtId {
        self.stmts.push(Stmt { kind, span })
    }

    pub fn emit(&mut self, kind: StmtKind, span: Span) {
        let stmt = self.add_stmt(kind, span);
        self.body.stmts.push(stmt);
    }

    /// The outermost block shares its names with the parameters.
    pub fn function_body(&mut self, id: ast::StmtId) -> StmtId {
        self.gathered(self.ast.stmts[id].span, |c| c.contents(id))
    }

    /// Checks a statement without giving a block a scope of its own.
    fn contents(&mut self, id: ast::StmtId) {
        self.note_place(id, false);
        match self.ast.stmts[id].kind {
            Syntax::Block(list) => self.ast.stmt_lists[list].iter().for_each(|&stmt| self.stmt(stmt)),
            _ => self.stmt(id),
        }
    }

    /// What `run` emits, as one statement.
    fn gathered(&mut self, span: Span, run: impl FnOnce(&mut Self)) -> StmtId {
        let start = self.body.stmts.len();
        run(self);
        self.gather_from(start, span)
    }

    pub fn gather_from(&mut self, start: usize, span: Span) -> StmtId {
        let stmt = match self.body.stmts[start..] {
            [only] => only,
            ref all => {
                let list = self.program.stmt_lists.add(all);
                self.add_stmt(StmtKind::Block(list), span)
            }
        };
        self.body.stmts.truncate(start);
        stmt
    }

    fn scoped<T>(&mut self, run: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.open_block();
        let result = run(self);
        self.close_block(outer);
        result
    }

    pub fn header(&mut self, declare: impl FnOnce(&mut Self)) {
        let start = self.body.stmts.len();
        declare(self);
        for &stmt in &self.body.stmts[start..] {
            if let StmtKind::Declare(id) = self.program.stmts[stmt].kind {
                self.body.header_variables.insert(id);
            }
        }
    }

    pub fn open_block(&mut self) -> OuterBlock {
        let locals = self.locals.len();
        OuterBlock { locals, start: std::mem::replace(&mut self.body.block_start, locals), scope: self.scope }
    }

    pub fn close_block(&mut self, outer: OuterBlock) {
        self.locals.truncate(outer.locals);
        (self.body.block_start, self.scope) = (outer.start, outer.scope);
    }

    pub fn branch(&mut self, id: ast::StmtId) -> StmtId {
        self.gathered(self.ast.stmts[id].span, |c| c.scoped(|c| c.contents(id)))
    }

    pub fn stmt(&mut self, id: ast::StmtId) {
        self.note_place(id, false);
        let checked = self.nested(self.ast.stmts[id].span, |c| c.try_stmt(id, Hint::None));
        self.attempt(checked);
        self.note_place(id, true);
    }

    fn try_stmt(&mut self, id: ast::StmtId, hint: Hint) -> Result<()> {
        let ast::Stmt { kind, span } = self.ast.stmts[id];
        match kind {
            Syntax::Empty | Syntax::Error => {}
            Syntax::Expr(expr) => {
                let expr = self.discarded(expr, span)?;
                self.emit(StmtKind::Expr(expr), span);
            }
            Syntax::Decl(decl) => self.declaration(decl),
            Syntax::Block(_) => {
                let block = self.branch(id);
                // Only the declarations that stand directly in a switch reach its other cases.
                let list = self.stmt_lists.add(&[block]);
                self.emit(StmtKind::Block(list), span);
            }
            Syntax::Attributed(attributes, inner) => return self.attributed(attributes, inner),
            Syntax::If { condition, then, otherwise } => self.scoped(|c| {
                let condition = c.condition(condition);
                let (then, otherwise) = (c.branch(then), otherwise.map(|otherwise| c.branch(otherwise)));
                condition.inspect(|&condition| c.emit(StmtKind::If(condition, then, otherwise, hint), span));
            }),
            Syntax::For { init, condition, step, body }
                if self.since(Version::V2021) || self.allows(Leniency::ScopedLoopVariables) =>
            {
                self.scoped(|c| {
                    c.header(|c| c.stmt(init));
                    c.repeat(condition, step, body, true, hint, span);
                })
            }
            Syntax::For { init, condition, step, body } => {
                let first = self.locals.len();
                let outer = std::mem::replace(&mut self.body.block_start, first);
                self.header(|c| c.stmt(init));
                self.body.block_start = outer;
                for local in self.locals.since(first).to_vec() {
                    let hidden = self.locals.named(local.name, outer).nth(1).map(|it| it.span);
                    hidden.inspect(|&hidden| {
                        self.warn_of_loop_variable(ast::Name { symbol: local.name, span: local.span }, hidden)
                    });
                    self.body.loop_variables.insert(local.entity);
                }
                self.repeat(condition, step, body, true, hint, span);
            }
            Syntax::While { condition, body } => self.repeat(Some(condition), None, body, true, hint, span),
            Syntax::Do { body, condition } => self.repeat(Some(condition), None, body, false, hint, span),
            Syntax::Switch { selector, body } => self.scoped(|c| c.switch(selector, body, hint, span))?,
            Syntax::Case(value) if self.body.breakables.iter().any(|it| !it.is_loop) => {
                self.nested_label(value, span)?
            }
            Syntax::Case(_) => bail!(Jump, span, "a case label must be inside a switch"),
            Syntax::Break if self.body.breakables.is_empty() => {
                bail!(Jump, span, "'break' must be inside a loop or switch")
            }
            Syntax::Break => self.emit(StmtKind::Break, span),
            Syntax::Continue => {
                let is_in_switch = self.body.breakables.last().is_some_and(|it| !it.is_loop);
                self.fxc_refuses(is_in_switch, base::Code::Jump, span, "'continue' inside a switch");
                let target = self.body.breakables.iter_mut().rfind(|it| it.is_loop);
                target.ok_or_else(|| error!(Jump, span, "'continue' must be inside a loop"))?.has_continue = true;
                self.emit(StmtKind::Continue, span);
            }
            Syntax::Discard => self.emit(StmtKind::Discard, span),
            Syntax::Return(value) => {
                self.return_value(value, span)?;
                self.body.may_be_dead = true;
            }
        }
        Ok(())
    }

    fn attributed(&mut self, attributes: List<ast::Attribute>, inner: ast::StmtId) -> Result<()> {
        let subject = match self.ast.stmts[inner].kind {
            Syntax::For { .. } | Syntax::While { .. } | Syntax::Do { .. } => Subject::LOOP,
            Syntax::If { .. } => Subject::IF,
            Syntax::Switch { .. } => Subject::SWITCH,
            _ => Subject::empty(),
        };
        let hint = self.attributes(attributes, subject).hint();
        self.nested(self.ast.stmts[inner].span, |c| c.try_stmt(inner, hint))
    }

    /// An expression whose value is not used.
    fn discarded(&mut self, written: ast::ExprId, whole: Span) -> Result<ExprId> {
        let expr = self.expr(written)?;
        self.warn_if_unused(expr, whole);
        let is_write = matches!(self.exprs[expr].kind, crate::ExprKind::Assign(..) | crate::ExprKind::Update { .. });
        self.warn_of_order(expr, is_write.into());
        Ok(self.settle(expr))
    }

    fn condition(&mut self, condition: Condition) -> Option<ExprId> {
        condition.declaration.inspect(|&decl| self.header(|c| c.declaration(decl)));
        let checked = self.deciding(condition.value).and_then(|value| {
            self.warn_of_condition(condition, value);
            self.warn_of_order(value, 0);
            self.truth(value)
        });
        self.attempt(checked)
    }

    fn repeat(
        &mut self,
        condition: Option<Condition>,
        step: Option<ast::ExprId>,
        body: ast::StmtId,
        tests_first: bool,
        hint: Hint,
        span: Span,
    ) {
        self.scoped(|c| {
            let start = c.body.stmts.len();
            let mut test = condition.filter(|_| tests_first).and_then(|condition| c.condition(condition));
            let declaration = (c.body.stmts.len() > start).then(|| c.gather_from(start, span));
            let step = step.map(|step| c.discarded(step, c.ast.exprs[step].span)).and_then(|step| c.attempt(step));
            c.body.breakables.push(Breakable { is_loop: true, ..Breakable::default() });
            let body = c.branch(body);
            let Breakable { has_continue, .. } = c.body.breakables.pop().unwrap_or_default();
            if !tests_first {
                test = condition.and_then(|condition| c.condition(condition));
            }
            let it = Loop { declaration, condition: test, step, body, tests_first, has_continue, hint };
            c.emit(StmtKind::Loop(it), span);
        })
    }

    fn return_value(&mut self, value: Option<ast::ExprId>, span: Span) -> Result<()> {
        let returns = self.functions[self.body.function.ok_or_else(follow_on)?].returns.bare();
        let value = match value {
            Some(value) if returns == Type::VOID => {
                let value = self.expr(value)?;
                if self.ty(value) != Type::VOID {
                    bail!(Jump, span, "a void function cannot return a value");
                }
                self.fxc_refuses(true, base::Code::Jump, span, "a void function to return a call");
                self.emit(StmtKind::Expr(value), span);
                None
            }
            Some(value) => Some(self.initializer(value, returns)?),
            None if returns == Type::VOID => None,
            None => bail!(Jump, span, "this function must return a '{}'", self.show(returns)),
        };
        value.inspect(|&value| self.warn_of_order(value, 0));
        self.emit(StmtKind::Return(value), span);
        Ok(())
    }
}
