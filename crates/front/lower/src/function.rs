//! Functions and their parameters.

use ir::{Op, Stage, Ty};
use sema::{AttributeKind, FunctionId, Mode, Storage, VariableId};

use crate::Lowerer;
use crate::place::Home;

impl Lowerer<'_> {
    pub fn mode(&self, param: VariableId) -> Mode {
        if let Storage::Param(mode) = self.program.variables[param].storage { mode } else { Mode::In }
    }

    /// Outputs go by pointer, and so do arrays that are only read.
    pub fn is_by_pointer(&self, param: VariableId) -> bool {
        let variable = &self.program.variables[param];
        self.mode(param) != Mode::In
            || matches!(self.program.types.as_array(variable.ty), Some((_, 0)))
            || !variable.is_written && self.program.types.summary(variable.ty).arrays
    }

    /// Declares a function. Its body is lowered later.
    pub fn function(&mut self, id: FunctionId) -> ir::FunctionId {
        if let Some(&function) = self.functions.get(&id) {
            return function;
        }
        let source = &self.program.functions[id];
        let mut function = ir::Function::new(&self.names[source.name], self.ty(source.returns), source.span);
        function.no_inline = source.details.attributes.has(AttributeKind::NoInline);
        if self.options.profile.stage == Stage::Library {
            function.mangled = self.mangled(id);
            function.passing = self.passing(id);
        }
        self.note_requirements(&source.details.attributes);
        let this = source.this.map(|ty| ("this", ty, true));
        let described = |&param: &VariableId| {
            let variable = &self.program.variables[param];
            (&self.names[variable.name], variable.ty, self.is_by_pointer(param))
        };
        let params: smallvec::SmallVec<[_; 8]> = this.into_iter().chain(source.params.iter().map(described)).collect();
        for (index, (name, ty, is_by_pointer)) in (0..).zip(params) {
            let ty = self.ty(ty);
            function.params.push(self.b.add(Op::Param, if is_by_pointer { ty.pointer() } else { ty }, &[], index));
            function.param_names.extend((self.options.rules.contains(sema::Rules::SOURCE_NAMES)).then(|| name.into()));
        }
        let function = self.b.functions.push(function);
        self.functions.insert(id, function);
        self.pending.push(id);
        function
    }

    fn passing(&self, id: FunctionId) -> Vec<ir::Passing> {
        let source = &self.program.functions[id];
        let params = source.params.iter().map(|&param| (self.program.variables[param].ty, self.mode(param)));
        let all =
            source.this.map(|ty| (ty, Mode::InOut)).into_iter().chain(params).chain([(source.returns, Mode::Out)]);
        let passing = |(ty, mode)| ir::Passing {
            is_read: mode != Mode::Out,
            is_written: mode != Mode::In,
            row_major: self.is_row_major(ty),
        };
        all.map(passing).collect()
    }

    pub fn define(&mut self, id: FunctionId) {
        let (source, function) = (&self.program.functions[id], self.functions[&id]);
        let Some(body) = source.body else { return };
        self.describe_function(id);
        let (mark, mut params) = (self.b.open(), ir::Values::from_slice(&self.b.functions[function].params));
        self.b.span = source.span;
        self.returns_precise = source.returns.has(sema::Qualifiers::PRECISE);
        if source.this.is_some() {
            self.this = params.remove(0);
        }
        for (&param, value) in source.params.iter().zip(params) {
            if self.b.ty(value).is_pointer() {
                self.homes[param] = Home::Pointer(value);
            } else {
                self.bind(param, value);
            }
        }
        self.stmt(body);
        let returns = self.b.functions[function].returns;
        let missing = (returns != Ty::VOID).then(|| self.b.undef(returns));
        self.b.push(Op::Return, Ty::VOID, missing.as_slice(), 0);
        self.b.functions[function].body = self.b.close(mark);
    }
}
