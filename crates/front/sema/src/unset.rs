//! Warnings about locals and `out` parameters that are read before they are set.
//!
//! There is one where no path sets the variable, and one where a branch that does not set it always leads to the read.

use base::{Code, Diagnostic, Span, warning};

use crate::{AttributeKind, Checker, ExprId, ExprKind, FunctionId, Mode, StmtId, StmtKind, Storage, VariableId};

/// A bit for each variable that is followed. Those past the 64th in scope are not.
type Set = u64;

#[derive(Clone, Copy, Default)]
struct State {
    /// For each component of a vector, the variables in which no path sets it. Other types count as four.
    unset: [Set; 4],
    /// The variables that one branch left unset, where that branch cannot miss this place.
    skipped: Set,
}

impl State {
    fn wholly_unset(self) -> Set {
        self.unset.iter().fold(!0, |all, it| all & it)
    }

    fn without(self, set: Set) -> State {
        State { unset: self.unset.map(|it| it & !set), skipped: self.skipped & !set }
    }
}

struct Walk<'a, 'b> {
    checker: &'a Checker<'b>,
    followed: Vec<VariableId>,
    /// The parameters among them.
    outputs: Set,
    state: State,
    /// Since the innermost branch or loop began: what was written, and what a jump or loop may keep from a later read.
    written: Set,
    diverted: Set,
    initializing: Option<VariableId>,
    found: Vec<(VariableId, Set, Box<Diagnostic>)>,
}

impl Checker<'_> {
    pub fn warn_of_unset(&mut self, id: FunctionId, body: StmtId) {
        // DXC follows only scalars, and not in templates.
        let is_output = |&param: &VariableId| {
            let it = &self.variables[param];
            it.storage == Storage::Param(Mode::Out)
                && self.types.underlying(it.ty).is_scalar()
                && !it.details.attributes.has(AttributeKind::MaybeUnused)
                && !self.scopes.all[self.scope].in_template
        };
        let outputs: Vec<_> = self.functions[id].params.iter().copied().filter(is_output).collect();
        if outputs.is_empty() && !self.body.has_unset {
            return;
        }
        let (followed, state, found) = Default::default();
        let mut walk =
            Walk { checker: self, followed, outputs: 0, state, written: 0, diverted: 0, initializing: None, found };
        for param in outputs {
            walk.outputs |= walk.follow(param);
        }
        if walk.stmt(body) {
            let end = self.functions[id].extent.end;
            walk.leave(Span { start: base::Loc(end.0.saturating_sub(1)), end });
        }
        let mut seen = base::HashSet::default();
        for (_, _, problem) in walk.found.into_iter().filter(|it| seen.insert(it.0)) {
            self.warn_once(problem);
        }
    }
}

impl Walk<'_, '_> {
    fn follow(&mut self, id: VariableId) -> Set {
        let Some(bit) = Set::checked_shl(1, self.followed.len() as u32) else { return 0 };
        self.followed.push(id);
        self.state = State { unset: self.state.unset.map(|it| it | bit), skipped: self.state.skipped & !bit };
        bit
    }

    fn bit(&self, id: VariableId) -> Set {
        self.followed.iter().rposition(|&it| it == id).map_or(0, |at| 1 << at)
    }

    /// Whether its end can be reached. Variables that it declares go out of scope.
    fn scope(&mut self, stmts: &[StmtId]) -> bool {
        let len = self.followed.len();
        let completes = stmts.iter().all(|&stmt| self.stmt(stmt));
        self.followed.truncate(len);
        completes
    }

    fn stmt(&mut self, stmt: StmtId) -> bool {
        let program = self.checker;
        let crate::Stmt { kind, span } = program.stmts[stmt];
        match kind {
            StmtKind::Expr(value) => self.expr(value),
            StmtKind::Declare(id) => self.declare(id),
            StmtKind::Block(list) => return self.scope(&program.stmt_lists[list]),
            StmtKind::If(test, then, otherwise, _) => return self.branch(test, [Some(then), otherwise]),
            StmtKind::Loop(it) => self.repeat(|walk| {
                if it.tests_first {
                    it.declaration.inspect(|&it| _ = walk.stmt(it));
                    it.condition.inspect(|&it| walk.expr(it));
                }
                walk.scope(&[it.body]);
                it.step.or(it.condition).inspect(|&it| walk.expr(it));
            }),
            StmtKind::Switch(index) => {
                let it = &program.switches[index];
                self.expr(it.selector);
                self.repeat(|walk| it.cases.iter().for_each(|case| _ = walk.scope(&[case.body])));
            }
            StmtKind::Break | StmtKind::Continue => self.diverted = !0,
            StmtKind::Discard => {}
            StmtKind::Return(value) => {
                value.inspect(|&value| self.expr(value));
                self.leave(span);
                self.diverted |= !self.outputs;
            }
        }
        match kind {
            StmtKind::Break | StmtKind::Continue | StmtKind::Return(_) => false,
            StmtKind::Loop(_) | StmtKind::Switch(_) => program.can_complete(stmt),
            _ => true,
        }
    }

    fn declare(&mut self, id: VariableId) {
        let variable = &self.checker.variables[id];
        let holds = self.checker.types.summary(variable.ty);
        let may_be_unset = variable.init.is_none() || variable.is_written;
        let is_followed = may_be_unset && variable.storage == Storage::Local && holds.leaves > 0 && !holds.objects;
        let bit = if is_followed { self.follow(id) } else { 0 };
        if let Some(init) = variable.init {
            self.initializing = Some(id).filter(|_| !matches!(self.checker.exprs[init].kind, ExprKind::Variable(_)));
            self.expr(init);
            self.initializing = None;
            self.followed.pop_if(|_| bit != 0);
        }
    }

    fn branch(&mut self, test: ExprId, arms: [Option<StmtId>; 2]) -> bool {
        self.expr(test);
        if let Some(truth) = self.checker.known_truth(test) {
            return self.scope(arms[usize::from(!truth)].as_slice());
        }
        let (before, outer) = (self.state, (std::mem::take(&mut self.written), std::mem::take(&mut self.diverted)));
        let ends = arms.map(|arm| {
            self.state = State { skipped: 0, ..before };
            self.scope(arm.as_slice()).then_some(self.state)
        });
        self.state = match ends {
            [Some(a), Some(b)] => State {
                unset: [0, 1, 2, 3].map(|at| a.unset[at] & b.unset[at]),
                skipped: a.skipped | b.skipped | a.wholly_unset() ^ b.wholly_unset(),
            },
            [a, b] => a.or(b).unwrap_or_default(),
        };
        self.state.skipped |= before.skipped & !self.written & !self.diverted;
        (self.written, self.diverted) = (self.written | outer.0, self.diverted | outer.1);
        ends.iter().any(Option::is_some)
    }

    /// For a loop or a switch, in which any write may come before any read.
    fn repeat(&mut self, run: impl FnOnce(&mut Self)) {
        let (before, outer, first, len) =
            (self.state, std::mem::take(&mut self.written), self.found.len(), self.followed.len());
        self.state.skipped = 0;
        run(self);
        self.followed.truncate(len);
        let written = self.written & Set::checked_shl(1, len as u32).map_or(!0, |bit| bit - 1);
        self.found.extract_if(first.., |it| it.1 & written != 0).for_each(drop);
        self.state = State { skipped: 0, ..before.without(written) };
        (self.written, self.diverted) = (outer | written, !0);
    }

    fn leave(&mut self, span: Span) {
        for at in 0..self.outputs.count_ones() as usize {
            self.read(self.followed[at], 0b1111, span);
        }
    }

    fn expr(&mut self, value: ExprId) {
        let program = self.checker;
        let crate::Expr { kind, ty, span } = program.exprs[value];
        let vector = |id: ExprId| match program.exprs[id].kind {
            ExprKind::Variable(variable) if program.ty(id).is_vector() => Some(variable),
            _ => None,
        };
        match kind {
            ExprKind::Variable(id) if ty.is_vector() => self.read(id, (1 << ty.count().min(4)) - 1, span),
            ExprKind::Variable(id) => self.read(id, 0b1111, span),
            ExprKind::Swizzle(base, picks) if let Some(id) = vector(base) => {
                self.initializing = None;
                self.read(id, picks.as_slice().iter().fold(0, |all, pick| all | 1 << pick), span)
            }
            ExprKind::Convert(_) if ty == crate::Type::VOID => {}
            ExprKind::Convert(base) | ExprKind::Index(base, _) if let Some(id) = vector(base) => {
                if self.state.wholly_unset() & self.bit(id) != 0 {
                    self.read(id, 1, span);
                }
                if let ExprKind::Index(_, index) = kind {
                    self.expr(index);
                }
            }
            ExprKind::Assign(target, source) => {
                self.expr(source);
                self.write(target);
            }
            ExprKind::Conditional(test, yes, no) | ExprKind::Select(test, yes, no) => {
                self.expr(test);
                let skipped = std::mem::take(&mut self.state.skipped);
                let truth = program.known_truth(test);
                [(yes, false), (no, true)].iter().filter(|it| truth != Some(it.1)).for_each(|it| self.expr(it.0));
                self.state.skipped = skipped & !self.written;
            }
            ExprKind::Call(id, args) => {
                let (function, args) = (&program.functions[id], &program.expr_lists[args]);
                let (object, args) = args.split_at(usize::from(function.this.is_some()));
                for (&arg, &param) in args.iter().zip(&function.params) {
                    // Locals are often passed as `inout` only to be set.
                    if let (Mode::InOut, ExprKind::Variable(id)) =
                        (program.mode(param), program.exprs[program.root(arg)].kind)
                        && self.bit(id) & self.outputs != 0
                    {
                        self.read(id, 0b1111, program.span(arg));
                    }
                    self.expr(arg);
                }
                object.iter().for_each(|&object| self.write(object));
            }
            // The object of a static method is not read.
            ExprKind::Comma(first, second) if matches!(program.exprs[first].kind, ExprKind::Variable(_)) => {
                self.expr(second)
            }
            ExprKind::Out(target) => self.write(target),
            _ => program.for_each_operand(value, |operand| self.expr(operand)),
        }
    }

    fn write(&mut self, target: ExprId) {
        let program = self.checker;
        match program.exprs[target].kind {
            ExprKind::Variable(id) => self.set(id, 0b1111),
            ExprKind::Swizzle(base, picks)
                if let ExprKind::Variable(id) = program.exprs[base].kind
                    && program.ty(base).is_vector() =>
            {
                self.set(id, picks.as_slice().iter().fold(0, |all, pick| all | 1 << pick))
            }
            ExprKind::Index(base, index) => {
                self.expr(index);
                self.write(base);
            }
            ExprKind::Field(..)
            | ExprKind::Swizzle(..)
            | ExprKind::Convert(_)
            | ExprKind::Construct(_)
            | ExprKind::Out(_) => program.for_each_operand(target, |part| self.write(part)),
            _ => self.expr(target),
        }
    }

    fn set(&mut self, id: VariableId, components: u8) {
        let bit = self.bit(id);
        (0..4).filter(|at| components >> at & 1 == 1).for_each(|at| self.state.unset[at] &= !bit);
        self.state.skipped &= !bit;
        self.written |= bit;
    }

    fn read(&mut self, id: VariableId, components: u8, span: Span) {
        let (bit, state) = (self.bit(id), self.state);
        let unset = (0..4).find(|&at| components >> at & 1 == 1 && state.unset[at] & bit != 0);
        if unset.is_none() && state.skipped & bit == 0 {
            return;
        }
        let variable = &self.checker.variables[id];
        let mut name = self.checker.text(variable.name).to_owned();
        if let Some(at) = unset.filter(|_| state.wholly_unset() & bit == 0) {
            name += [".x", ".y", ".z", ".w"][at];
        }
        let how = if unset.is_some() { "is not set" } else { "is not set on every path" };
        let mut problem = warning!(UnsetVariable, span, "'{name}' {how} before this point");
        if bit & self.outputs != 0 {
            problem.code = Code::UnsetOutput;
        } else if unset.is_none() {
            problem.code = Code::SometimesUnset;
        } else if self.initializing == Some(id) && variable.ty.is_numeric() {
            problem.code = Code::SelfInitializer;
        }
        self.found.push((id, bit, problem.label(variable.span, "declared here")));
    }
}
