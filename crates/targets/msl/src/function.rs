//! Functions and loops, and the operations that only some stages have.

use ir::{Effect, Fence, Op, Stage, Value};
use source::{Expr, Functions, Language, Speller, handle_behind, list};

use crate::Writer;

impl Writer<'_> {
    /// Its callees must be written first.
    pub(crate) fn define(&mut self, function: &source::Function) {
        let (lines, needs) = (std::mem::take(&mut self.unit.lines), std::mem::take(&mut self.needs.own));
        let (it, span) = (self.write_function(function), self.module.functions[function.id].span);
        let needs = Vec::from_iter(std::mem::replace(&mut self.needs.own, needs));
        self.unit.lines = lines;

        let own = |&(param, name): &(Value, &str)| format!("{} {name}", self.ty(self.module.ty(param)));
        let mut parameters: Vec<String> = it.params.iter().map(own).collect();
        parameters.extend(needs.iter().map(|&need| self.parameter(need)));
        let (returns, directive) = (self.ty(it.returns), self.unit.directive(span));
        self.definitions +=
            &format!("{directive}static {returns} {}({}) {{\n{}}}\n\n", it.name, list(parameters), it.body);
        self.needs.of_function.insert(function.id, needs);
    }

    /// C++ lets a compiler assume that a loop which changes nothing ends, and read memory just once for all its trips.
    pub(crate) fn keep_loop(&mut self, value: Value) {
        let (module, body) = (self.module, self.module.regions(value)[0]);
        if module.any(body, &|it| matches!(module[it].op.effect(), Effect::Write | Effect::Barrier)) {
            return;
        }
        let is_coherent = |it: Value| {
            let handle = handle_behind(module, module.args(it).first().copied().unwrap_or(Value::NONE));
            module.resource_of(handle).is_some_and(|id| module.resources[id].is_coherent)
        };
        if module.any(body, &is_coherent) {
            let fence = self.barrier(Fence::UAV | Fence::DEVICE_SCOPE);
            self.line(format_args!("{fence};"));
        } else if module.args(value).is_empty() {
            let name = self.unit.names.global("may_not_end");
            self.line(format_args!("volatile bool {name} = true;"));
        }
    }

    pub(crate) fn in_stage(&mut self, value: Value) -> Option<Expr> {
        let (inst, args) = (&self.module[value], self.module.args(value));
        Some(match inst.op {
            Op::Barrier if inst.imm == Fence::THREAD_SCOPE.bits() => self.texture_fence(args[0]),
            Op::Barrier => self.barrier(Fence::from_bits_truncate(inst.imm)),
            Op::Discard => Expr::atom("discard_fragment()"),
            Op::IsHelperLane if self.stage == Stage::Pixel => Expr::atom("simd_is_helper_thread()"),
            Op::IsHelperLane => Expr::atom("false"),
            Op::RenderTargetSamples => Expr::atom("get_num_samples()"),
            op if op.is_evaluation() => self.attribute(value),
            Op::Fwidth => Expr::call("fwidth", self.operands(args)),
            Op::Ddx | Op::DdxCoarse | Op::DdxFine => Expr::call("dfdx", self.operands(args)),
            _ => Expr::call("dfdy", self.operands(args)),
        })
    }

    /// Metal measures from the pixel's corner, and Direct3D from its centre.
    pub(crate) fn sample_offset(&mut self, sample: Value) -> Expr {
        Expr::binary(&Expr::call("get_sample_position", [self.operand(sample)]), "-", &Expr::atom("0.5"))
    }
}
