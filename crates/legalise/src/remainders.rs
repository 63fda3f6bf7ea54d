//! Vulkan leaves a remainder undefined when an operand is negative, but defines the quotient.

use ir::{Module, Op, Region, Value};

pub fn expand(module: &mut Module, body: Region) -> Region {
    let is_signed =
        |module: &Module, value: Value| module[value].op == Op::Rem && module.ty(value).component().is_signed();
    if !module.any(body, &|value| is_signed(module, value)) {
        return body;
    }
    module.rewrite(body, |b, value| {
        let &[dividend, divisor] = b.args(value) else { return None };
        is_signed(b, value).then(|| {
            let quotient = b.same(Op::Div, &[dividend, divisor]);
            let multiple = b.same(Op::Mul, &[quotient, divisor]);
            b.same(Op::Sub, &[dividend, multiple])
        })
    })
}
