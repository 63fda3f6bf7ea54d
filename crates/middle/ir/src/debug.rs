//! What a debugger needs beside each instruction's span: blocks, variables and the calls that were inlined.

use base::{HashMap, SourceMap, Span};

use crate::{FunctionId, Module, Ty, Value};

#[derive(Clone, Debug, Default)]
pub struct Debug {
    /// For each function, by its span: its whole text, and then each block in it, outer before inner.
    pub blocks: HashMap<Span, Vec<Span>>,
    /// By the index of their names in `Module::names`, which is the `imm` of a `Var`.
    pub variables: HashMap<u32, Variable>,
    pub calls: Vec<InlinedCall>,
    /// Each says through which call the instructions from this one on came.
    runs: Vec<(Value, Option<u32>)>,
}

#[derive(Clone, Copy, Debug)]
pub struct Variable {
    pub ty: Ty,
    pub span: Span,
    /// For a parameter, its position from 1.
    pub position: u32,
}

#[derive(Clone, Copy, Debug)]
pub struct InlinedCall {
    pub callee: FunctionId,
    pub span: Span,
    /// The inlined call that this one is written inside.
    pub caller: Option<u32>,
}

/// Where code is, in a debugger's terms.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Whereabouts {
    /// In a file, not in a macro.
    pub span: Span,
    pub function: FunctionId,
    /// Indexes the function's `Debug::blocks`.
    pub block: usize,
    /// Indexes `Debug::calls`, if the function was inlined.
    pub call: Option<u32>,
}

impl Debug {
    /// Says where the instructions from `first` on come from.
    #[inline]
    pub fn continue_in(&mut self, first: Value, call: Option<u32>) {
        if self.runs.last().and_then(|run| run.1) != call {
            self.runs.push((first, call));
        }
    }

    pub fn call_of(&self, value: Value) -> Option<u32> {
        self.runs[..self.runs.partition_point(|run| run.0 <= value)].last()?.1
    }

    /// The innermost block of a function that holds a span, not counting those from `before` on.
    fn block_of(&self, function: Span, span: Span, before: usize) -> Option<usize> {
        let holds = |block: &Span| block.start.0 <= span.start.0 && span.start.0 < block.end.0;
        self.blocks.get(&function)?.iter().take(before).rposition(holds)
    }

    /// The span of a function's block, other than its whole text, and the block around it.
    pub fn nesting(&self, function: Span, block: usize) -> (Span, usize) {
        let span = self.blocks[&function][block];
        (span, self.block_of(function, span, block).unwrap_or(0))
    }

    /// The variable that a `Var` or a `DebugValue` in the body of `root` names, and its scope.
    pub fn variable_of(
        &self,
        module: &Module,
        sources: &SourceMap,
        root: FunctionId,
        value: Value,
    ) -> Option<(Variable, Whereabouts)> {
        let variable = *self.variables.get(&(module[value].imm as u32))?;
        let at = self.locate(module, sources, root, variable.span, self.call_of(value));
        (at.span == sources.outermost(variable.span)).then_some((variable, at))
    }

    /// Places a span that was reached through `call` in the body of `root`. Code that is in no function's text, such
    /// as a default argument, belongs to the call that needed it.
    pub fn locate(
        &self,
        module: &Module,
        sources: &SourceMap,
        root: FunctionId,
        span: Span,
        call: Option<u32>,
    ) -> Whereabouts {
        let (span, mut frame) = (sources.outermost(span), call);
        loop {
            let function = frame.map_or(root, |call| self.calls[call as usize].callee);
            if let Some(block) = self.block_of(module.functions[function].span, span, usize::MAX) {
                return Whereabouts { span, function, block, call: frame };
            }
            match (frame, call.map(|call| self.calls[call as usize])) {
                (Some(inner), _) => frame = self.calls[inner as usize].caller,
                (None, Some(call)) => return self.locate(module, sources, root, call.span, call.caller),
                (None, None) => {
                    let span = sources.outermost(module.functions[root].span);
                    return Whereabouts { span, function, block: 0, call: None };
                }
            }
        }
    }
}

impl Module {
    /// The way from a variable of type `whole` to the member that a `DebugValue` gives, as `Types::steps_to` has it.
    pub fn described_part(&self, value: Value, whole: Ty) -> Option<Vec<(Ty, u32)>> {
        let part = self.ty(self.args(value)[0]);
        let steps: Vec<_> =
            self.types.steps_to(whole, self[value].imm >> 32).take_while(|step| step.0 != part).collect();
        (steps.last().map_or(whole, |step| self.types.member(step.0, step.1)) == part).then_some(steps)
    }
}
