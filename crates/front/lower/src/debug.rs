//! The blocks and variables that a debugger shows.

use base::Span;
use ir::debug::Variable;
use ir::{Op, Ty, Value};
use sema::{FunctionId, StmtId, StmtKind, VariableId};

use crate::Lowerer;

impl Lowerer<'_> {
    pub fn describe_function(&mut self, id: FunctionId) {
        let function = &self.program.functions[id];
        let Some(debug) = &mut self.b.module.debug else { return };
        let mut blocks = vec![self.sources.outermost(function.span.to(function.extent))];
        let mut pending: Vec<StmtId> = function.body.into_iter().collect();
        while let Some(id) = pending.pop() {
            let sema::Stmt { kind, span } = self.program.stmts[id];
            match kind {
                StmtKind::Block(list) => {
                    let list = &self.program.stmt_lists[list];
                    let declares = list.iter().any(|&it| matches!(self.program.stmts[it].kind, StmtKind::Declare(_)));
                    blocks.extend((declares && Some(id) != function.body).then(|| self.sources.outermost(span)));
                    pending.extend(list);
                }
                StmtKind::If(_, then, otherwise, _) => pending.extend(otherwise.into_iter().chain([then])),
                StmtKind::Loop(it) => pending.push(it.body),
                StmtKind::Switch(at) => pending.extend(self.program.switches[at].cases.iter().map(|case| case.body)),
                _ => {}
            }
        }
        debug.blocks.insert(function.span, blocks);
        self.params.clone_from(&function.params);
    }

    /// Returns the index of the variable's name.
    pub fn name_variable(&mut self, id: VariableId, ty: Ty) -> u64 {
        let (variable, name) = (&self.program.variables[id], self.b.names.len() as u32);
        self.b.names.push(self.names[variable.name].into());
        if let Some(debug) = &mut self.b.module.debug {
            let position = self.params.iter().position(|&param| param == id).map_or(0, |at| at as u32 + 1);
            debug.variables.insert(name, Variable { ty, span: variable.span, position });
        }
        name.into()
    }

    /// For a variable that has no place, since it never changes.
    pub fn describe_value(&mut self, id: VariableId, value: Value) {
        if self.b.debug.is_some() && self.program.variables[id].span != Span::NONE {
            let name = self.name_variable(id, self.b.ty(value));
            self.b.push(Op::DebugValue, Ty::VOID, &[value], name);
        }
    }
}
