//! `-Wportability`: code that is right on one target or device, and wrong on another.

mod divergence;
mod padding;

use base::{Code, Diagnostics, warning};
use ir::{Hint, Module, Op, Quirks, Target};

/// `layout` is the one that Vulkan would use.
pub fn portability(lowered: &Module, layout: layout::Family, diagnostics: &mut Diagnostics) {
    if !diagnostics.wants(Code::Portability) {
        return;
    }
    // A copy with every call inlined, so that each target gets the same answers.
    let (mut module, mut problems) = (lowered.clone(), Diagnostics::default());
    let policy = opt::Policy::new(Target::Spirv, true, false);
    opt::optimise(
        &mut module,
        &opt::Policy { keeps_no_inline: false, keeps_long_loops: true, ..policy },
        &mut problems,
    );
    if !problems.has_errors() {
        padding::check(&module, layout, diagnostics);
        divergence::check(&module, diagnostics);
        check_unroll_counts(&module, diagnostics);
    }
}

fn check_unroll_counts(module: &Module, diagnostics: &mut Diagnostics) {
    for function in module.functions.values() {
        module.walk(function.body, &mut |value| {
            let inst = &module[value];
            if inst.op == Op::Loop
                && let Hint::Unroll(count @ 1..) = module.constructs[inst.construct()].hint
            {
                let warning = warning!(Portability, inst.span, "this loop may need more than {count} trips");
                diagnostics.push(warning.note(Quirks::UNROLL_COUNT_BOUNDS.explain()));
            }
        });
    }
}
