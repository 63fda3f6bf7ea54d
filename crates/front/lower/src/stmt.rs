//! Statements, as structured regions.

use ir::{ConstructId, Hint, Op, Region, Ty, Value};
use sema::{Loop, StmtId, StmtKind, Storage, Switch, VariableId};

use crate::Lowerer;
use crate::place::Home;

/// What `break` leaves, and for a loop, what `continue` does.
#[derive(Clone, Copy)]
pub struct Target {
    exit: ConstructId,
    next: Option<ConstructId>,
}

impl Lowerer<'_> {
    pub fn stmt(&mut self, id: StmtId) {
        let program = self.program;
        let sema::Stmt { kind, span } = program.stmts[id];
        if self.b.is_terminated() {
            return;
        }
        self.b.span = span;
        match kind {
            StmtKind::Expr(expr) => self.discard(expr),
            StmtKind::Declare(variable) => self.declare(variable),
            StmtKind::Block(list) => program.stmt_lists[list].iter().for_each(|&stmt| self.stmt(stmt)),
            StmtKind::If(test, then, otherwise, hint) => {
                let test = self.value(test);
                let arms = [otherwise, Some(then)];
                match self.b.bits(test) {
                    Some(truth) => arms[truth as usize].into_iter().for_each(|arm| self.stmt(arm)),
                    None => self.branch(test, hint, |l, truth| {
                        arms[usize::from(truth)].into_iter().for_each(|arm| l.stmt(arm))
                    }),
                }
            }
            StmtKind::Loop(it) => self.repeat(it),
            StmtKind::Switch(index) => self.switch(&program.switches[index]),
            StmtKind::Break => {
                self.targets.last().copied().into_iter().for_each(|target| self.b.exit(target.exit, &[]))
            }
            StmtKind::Continue => {
                self.targets.iter().rev().find_map(|it| it.next).into_iter().for_each(|next| self.b.exit(next, &[]))
            }
            StmtKind::Discard => drop(self.b.push(Op::Discard, Ty::VOID, &[], 0)),
            StmtKind::Return(value) => {
                let value =
                    value.map(|value| self.value(value)).map(|value| self.precise_if(self.returns_precise, value));
                self.b.push(Op::Return, Ty::VOID, value.as_slice(), 0);
            }
        }
    }

    fn region(&mut self, fill: impl FnOnce(&mut Self)) -> Region {
        let (mark, span) = (self.b.open(), self.b.span);
        fill(self);
        self.b.span = span;
        self.b.close_with(mark, &[])
    }

    /// An `If`, whose arms `fill` writes for true and for false.
    pub fn branch(&mut self, test: Value, hint: Hint, mut fill: impl FnMut(&mut Self, bool)) {
        let construct = self.b.begin(hint);
        let regions = [true, false].map(|truth| self.region(|l| fill(l, truth)));
        self.b.finish(Op::If, construct, &[test], &regions, &[]);
        let yields = |&region: &Region| self.b.lists[region].last().is_some_and(|&last| self.b[last].op == Op::Yield);
        if !regions.iter().any(yields) {
            self.b.push(Op::Unreachable, Ty::VOID, &[], 0);
        }
    }

    /// A variable with a place of its own.
    pub fn named_var(&mut self, id: VariableId) -> Value {
        let ty = self.ty(self.program.variables[id].ty);
        let name = self.name_variable(id, ty);
        let pointer = self.b.push(Op::Var, ty.pointer(), &[], name);
        self.homes[id] = Home::Pointer(pointer);
        pointer
    }

    /// Gives a local variable or a parameter its first value.
    pub fn bind(&mut self, id: VariableId, value: Value) {
        let variable = &self.program.variables[id];
        let value = self.precise_if(variable.ty.has(sema::Qualifiers::PRECISE), value);
        let is_indexed =
            !variable.ty.is_numeric() && self.program.types.summary(variable.ty).arrays && !self.b.is_constant(value);
        let pointer = match self.homes[id] {
            Home::Pointer(pointer) => pointer,
            _ if variable.is_written || is_indexed => self.named_var(id),
            _ if self.options.rules.contains(sema::Rules::SOURCE_NAMES) && !self.b.is_constant(value) => {
                self.named_var(id)
            }
            _ => {
                self.describe_value(id, value);
                return self.homes[id] = Home::Value(value);
            }
        };
        self.b.store(pointer, value);
    }

    fn declare(&mut self, id: VariableId) {
        let variable = &self.program.variables[id];
        self.note_requirements(&variable.details.attributes);
        if variable.storage == Storage::Static {
            return self.declare_local_static(id);
        }
        if variable.storage == Storage::Builtin {
            return self.declare_spirv_local(id);
        }
        if variable.is_written && matches!(self.homes[id], Home::Unknown) {
            self.named_var(id);
        }
        let value = match variable.init {
            Some(init) => self.value_for(init, variable.ty),
            None if self.program.types.summary(variable.ty).objects || !variable.is_written => {
                self.fresh_value(variable.ty, false)
            }
            None => return,
        };
        self.bind(id, value);
    }

    fn repeat(&mut self, it: Loop) {
        let construct = self.b.begin(it.hint);
        let test = |l: &mut Self| {
            it.declaration.into_iter().for_each(|declaration| l.stmt(declaration));
            let Some(test) = it.condition.map(|condition| l.value(condition)) else { return };
            match l.b.bits(test) {
                Some(0) => l.b.exit(construct, &[]),
                Some(_) => {}
                None => l.branch(test, Hint::None, |l, truth| {
                    if !truth {
                        l.b.exit(construct, &[])
                    }
                }),
            }
        };
        let region = self.region(|l| {
            if it.tests_first {
                test(l);
            }
            let next = it.has_continue.then(|| l.b.begin(Hint::None));
            l.targets.push(Target { exit: construct, next });
            if let Some(next) = next {
                let body = l.region(|l| l.stmt(it.body));
                l.b.finish(Op::Scope, next, &[], &[body], &[]);
            } else {
                l.stmt(it.body);
            }
            l.targets.pop();
            if !l.b.is_terminated() {
                it.step.into_iter().for_each(|step| l.discard(step));
                if !it.tests_first {
                    test(l);
                }
            }
        });
        self.b.finish(Op::Loop, construct, &[], &[region], &[]);
    }

    fn switch(&mut self, it: &Switch) {
        let selector = self.value(it.selector);
        it.variables.iter().for_each(|&variable| _ = self.named_var(variable));
        let (count, default) = (it.cases.len(), it.cases.iter().position(|case| case.is_default));
        // The default's region goes last.
        let order = || (0..count).filter(|&index| Some(index) != default).chain([default.unwrap_or(count)]);
        let labels = order().zip(0..).flat_map(|(index, region)| {
            it.cases.get(index).into_iter().flat_map(move |case| case.labels.iter().map(move |&label| (label, region)))
        });
        let construct = self.b.begin(it.hint);
        self.b.constructs[construct].cases = labels.collect();
        if !it.cases[..count.saturating_sub(1)].iter().any(|case| case.falls_through) {
            self.targets.push(Target { exit: construct, next: None });
            let regions: Vec<_> = order()
                .map(|index| self.region(|l| it.cases.get(index).into_iter().for_each(|case| l.stmt(case.body))))
                .collect();
            self.targets.pop();
            self.b.finish(Op::Switch, construct, &[selector], &regions, &[]);
            return;
        }
        // With fall-through, the switch only finds the first case. Each body runs if that was it or one before it,
        // so lanes that reach a body by different labels run it together.
        let position = |index: usize| {
            let (mark, position) = (self.b.open(), self.b.uint(index as u32));
            self.b.close_with(mark, &[position])
        };
        let regions: Vec<_> = order().map(position).collect();
        let first = self.b.finish(Op::Switch, construct, &[selector], &regions, &[Ty::UINT])[0];
        let scope = self.b.begin(Hint::None);
        self.targets.push(Target { exit: scope, next: None });
        let region = self.region(|l| {
            for (position, case) in (0..).zip(&it.cases) {
                let position = l.b.uint(position);
                let runs = l.b.compare(Op::Le, first, position);
                l.branch(runs, Hint::None, |l, truth| {
                    if truth {
                        l.stmt(case.body)
                    }
                });
            }
        });
        self.targets.pop();
        self.b.finish(Op::Scope, scope, &[], &[region], &[]);
    }
}
