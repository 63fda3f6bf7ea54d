//! `case` labels inside a branch or a loop, which structured code cannot jump to.
//!
//! The labels of such a switch are numbered from 1, and a variable holds the number of the chosen one. Code before that
//! label is skipped, branches steer towards it, and the label itself clears the variable.

use base::{Span, error};
use ir::{Hint, Op};
use syntax::Leniency;
use syntax::ast::{self, Modifiers, StmtKind as Syntax};

use crate::stmt::Breakable;
use crate::{
    Case, Checker, Details, ExprId, ExprKind, Loop, StmtId, StmtKind, Storage, Switch, Type, Variable, VariableId,
};

/// The statement that stands for a label, and the label's value unless it is `default`.
pub type Label = (StmtId, Option<u64>);

struct Seek<'a> {
    target: VariableId,
    labels: &'a [Label],
    /// How many labels lie before the statement at hand.
    passed: usize,
    /// The variables that a label can see.
    variables: Vec<VariableId>,
    initialized: Option<Span>,
}

impl Checker<'_> {
    /// Whether a statement has a label of the switch around it, inside some statement that is not a block.
    pub fn has_nested_label(&self, id: ast::StmtId, is_nested: bool) -> bool {
        let has = |id| self.has_nested_label(id, true);
        match self.ast.stmts[id].kind {
            Syntax::Case(_) => is_nested,
            Syntax::Block(list) => self.ast.stmt_lists[list].iter().any(|&it| self.has_nested_label(it, is_nested)),
            Syntax::If { then, otherwise, .. } => has(then) || otherwise.is_some_and(has),
            Syntax::For { body, .. } | Syntax::While { body, .. } | Syntax::Do { body, .. } => has(body),
            Syntax::Attributed(_, inner) => has(inner),
            _ => false,
        }
    }

    pub fn nested_label(&mut self, value: Option<ast::ExprId>, span: Span) -> base::Result<()> {
        let value = value.map(|value| self.label_value(value)).transpose()?;
        let stmt = self.add_stmt(StmtKind::Block(base::List::EMPTY), span);
        self.body.stmts.push(stmt);
        self.body.labels.push((stmt, value));
        Ok(())
    }

    pub fn switch_with_nested_labels(&mut self, mut choice: Switch, body: ast::StmtId, span: Span) {
        let outer = std::mem::take(&mut self.body.labels);
        self.body.breakables.push(Breakable::default());
        let body = self.branch(body);
        self.body.breakables.pop();
        let labels = std::mem::replace(&mut self.body.labels, outer);
        let none = self.add(ExprKind::Const(0), Type::UINT, span);
        let target = self.program.variables.push(Variable {
            name: self.context.names.intern("label"),
            span: Span::NONE,
            ty: Type::UINT,
            storage: Storage::Local,
            modifiers: Modifiers::empty(),
            init: Some(none),
            value: None,
            is_written: true,
            is_atomic: false,
            path: Box::default(),
            details: Details(None),
        });
        let (scalar, mut seen) = (self.ty(choice.selector).elem().scalar(), base::HashSet::default());
        for (number, &(label, value)) in (1..).zip(&labels) {
            let value = value.map(|value| ir::fold::truncate(scalar, value));
            if !seen.insert(value) {
                self.report(error!(Jump, self.stmts[label].span, "this switch already has such a label"));
            }
            let (labels, body) = (Vec::from_iter(value), self.set_target(target, number, span));
            choice.cases.push(Case { labels, is_default: value.is_none(), body, falls_through: false });
        }
        let mut seek = Seek { target, labels: &labels, passed: 0, variables: Vec::new(), initialized: None };
        self.steer(body, &mut seek);
        let is_exhaustive = seen.contains(&None);
        let (labels, falls_through) = ((1..=labels.len() as u64).collect(), self.can_complete(body));
        let cases = vec![Case { labels, is_default: is_exhaustive, body, falls_through }];
        let selector = self.add(ExprKind::Variable(target), Type::UINT, span);
        self.emit(StmtKind::Declare(target), span);
        for switch in [choice, Switch { selector, cases, variables: seek.variables, hint: Hint::None, is_exhaustive }] {
            self.switches.push(switch);
            self.emit(StmtKind::Switch(self.switches.len() - 1), span);
        }
    }

    fn set_target(&mut self, target: VariableId, number: u64, span: Span) -> StmtId {
        let [place, value] =
            [ExprKind::Variable(target), ExprKind::Const(number)].map(|it| self.add(it, Type::UINT, span));
        let assignment = self.add(ExprKind::Assign(place, value), Type::UINT, span);
        self.add_stmt(StmtKind::Expr(assignment), span)
    }

    /// Whether the chosen label is among the first `count`, or has been reached.
    fn is_within(&mut self, seek: &Seek, count: usize, span: Span) -> ExprId {
        let kinds = [ExprKind::Variable(seek.target), ExprKind::Const(count as u64)];
        let [target, count] = kinds.map(|it| self.add(it, Type::UINT, span));
        self.add(ExprKind::Binary(Op::Le, target, count), Type::BOOL, span)
    }

    /// `test` once the label has been reached, and until then `instead`.
    fn once_reached(&mut self, seek: &Seek, test: ExprId, instead: ExprId) -> ExprId {
        let is_reached = self.is_within(seek, 0, self.span(test));
        self.add(ExprKind::Conditional(is_reached, test, instead), Type::BOOL, self.span(test))
    }

    /// Rewrites a statement so that it leads to the chosen label, if it holds that one.
    fn steer(&mut self, id: StmtId, seek: &mut Seek) {
        let (crate::Stmt { kind, span }, first, initialized) = (self.stmts[id], seek.passed, seek.initialized);
        let steered = match kind {
            _ if seek.labels.get(first).is_some_and(|label| label.0 == id) => {
                if let Some(variable) = initialized.filter(|_| !self.allows(Leniency::JumpsOverInitialisers)) {
                    self.report(self.jump_over(variable, span));
                }
                seek.passed += 1;
                let clear = self.set_target(seek.target, 0, span);
                self.stmts[id].kind = self.stmts[clear].kind;
                return;
            }
            StmtKind::Block(list) => {
                let (mut parts, mut counts) = (self.stmt_lists[list].to_vec(), Vec::new());
                for &part in &parts {
                    self.steer(part, seek);
                    counts.push(seek.passed);
                    if let StmtKind::Declare(variable) = self.stmts[part].kind {
                        seek.initialized = self.initialized_at(variable).or(seek.initialized);
                    }
                }
                // Only a label further on can be a reason to skip a statement.
                for (part, count) in parts.iter_mut().zip(counts).filter(|it| it.1 < seek.passed).collect::<Vec<_>>() {
                    if let StmtKind::Declare(variable) = self.stmts[*part].kind {
                        seek.variables
                            .extend(Some(variable).filter(|&it| self.variables[it].storage == Storage::Local));
                    }
                    let test = self.is_within(seek, count, span);
                    *part = self.add_stmt(StmtKind::If(test, *part, None, Hint::None), span);
                }
                StmtKind::Block(self.stmt_lists.add(&parts))
            }
            StmtKind::If(test, then, otherwise, hint) => {
                self.steer(then, seek);
                let is_in_then = self.is_within(seek, seek.passed, span);
                otherwise.inspect(|&otherwise| self.steer(otherwise, seek));
                StmtKind::If(self.once_reached(seek, test, is_in_then), then, otherwise, hint)
            }
            StmtKind::Loop(it) => {
                seek.initialized = it.declaration.map(|it| self.stmts[it].span).or(initialized);
                self.steer(it.body, seek);
                let yes = self.add(ExprKind::Const(1), Type::BOOL, span);
                let test = it.condition.filter(|&test| self.known_truth(test) != Some(true));
                StmtKind::Loop(Loop { condition: test.map(|test| self.once_reached(seek, test, yes)), ..it })
            }
            _ => return,
        };
        seek.initialized = initialized;
        if seek.passed > first {
            self.stmts[id].kind = steered;
        }
    }
}
