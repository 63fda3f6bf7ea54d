//! Optimises a function that is called from several places once, so that each inlining copies less.

use base::Result;
use ir::{FunctionId, Module, Op, Region};

/// Preparing a body costs about as much as inlining it, and saves about half of each later copy.
const LEAST_CALLS: u32 = 3;

/// Replaces the bodies of the shared functions by what `optimise` makes of them.
pub fn prepare(module: &mut Module, mut optimise: impl FnMut(&mut Module, FunctionId) -> Result<Region>) -> Result<()> {
    if module.has_precise || module.debug.is_some() {
        return Ok(());
    }
    let mut calls = vec![0; module.functions.len()];
    module.insts.values().filter(|inst| inst.op == Op::Call).for_each(|call| calls[call.imm as usize] += 1);
    let mut is_plain = vec![false; module.functions.len()];
    for id in callees_first(module, |id| calls[id.0 as usize] >= LEAST_CALLS) {
        is_plain[id.0 as usize] = needs_nothing_of_caller(module, id, &is_plain);
        if is_plain[id.0 as usize] && calls[id.0 as usize] >= LEAST_CALLS {
            module.functions[id].body = optimise(module, id)?;
        }
    }
    Ok(())
}

/// Some functions and all that they call.
fn callees_first(module: &Module, is_wanted: impl Fn(FunctionId) -> bool) -> Vec<FunctionId> {
    let mut pending: Vec<_> = module.functions.keys().filter(|&id| is_wanted(id)).map(|id| (id, false)).collect();
    let (mut order, mut is_seen) = (Vec::new(), vec![false; module.functions.len()]);
    while let Some((id, has_callees)) = pending.pop() {
        if has_callees {
            order.push(id);
        } else if !std::mem::replace(&mut is_seen[id.0 as usize], true) {
            pending.push((id, true));
            let note = &mut |it| pending.extend((module[it].op == Op::Call).then(|| (module.callee(it), false)));
            module.walk(module.functions[id].body, note);
        }
    }
    order
}

/// Only a caller's constants unroll a loop, keep an array out of memory or choose a resource.
fn needs_nothing_of_caller(module: &Module, id: FunctionId, is_plain: &[bool]) -> bool {
    let function = &module.functions[id];
    let needs_caller = |value| match module[value].op {
        Op::Loop | Op::NonUniform | Op::Barrier => true,
        Op::Var => !is_record(module, module.ty(value).pointee()),
        Op::Call => !is_plain[module.callee(value).0 as usize],
        _ => module.types.holds_object(module.ty(value)) && !is_uniform_block(module, value),
    };
    let mut types = function.params.iter().map(|&param| module.ty(param)).chain([function.returns]);
    let is_inlined = !function.no_inline && !function.is_exported && !function.body.is_empty();
    is_inlined && types.all(|ty| is_record(module, ty)) && !module.any(function.body, &needs_caller)
}

/// A number, or a struct of them.
fn is_record(module: &Module, ty: ir::Ty) -> bool {
    let fields = || module.types.as_struct(ty).filter(|_| !ty.is_pointer()).map(|it| &it.fields);
    ty.is_numeric() || fields().is_some_and(|fields| fields.iter().all(|field| is_record(module, field.ty)))
}

fn is_uniform_block(module: &Module, value: ir::Value) -> bool {
    let object = module.types.as_object(module.ty(value).pointee());
    object.is_some_and(|it| it.kind == ir::ObjectKind::ConstantBuffer) && module[value].op != Op::Result
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The functions that are prepared, in order, when `@shared` is called three times.
    fn prepared(functions: &str, has_precise: bool) -> Vec<String> {
        let calls = calls("shared", 3);
        let text = format!(
            "struct @Pair(a: float, b: float)\nstruct @Row(all: [2]float)\n\
            resource @block: ConstantBuffer<Read @Pair 0> used\nresource @list: StructuredBuffer<Read uint 0> used\n\
            entry compute 1 1 1 @main\n{functions}\nfunction @main(): void {{\n{calls}Return()\n}}\n"
        );
        let (mut module, mut names): (Module, _) = (text.parse().unwrap(), Vec::new());
        module.has_precise = has_precise;
        let note = |module: &mut Module, id| {
            names.push(module.functions[id].name.to_string());
            Ok(module.functions[id].body)
        };
        prepare(&mut module, note).unwrap();
        names
    }

    fn calls(callee: &str, count: usize) -> String {
        (1..=count).map(|at| format!("%{at}: float = Call @{callee}()\n")).collect()
    }

    fn function(head: &str, body: &str) -> String {
        format!("function @{head} {{\n{body}\nReturn(1.0)\n}}\n")
    }

    #[test]
    fn only_what_needs_nothing_of_its_caller_is_prepared() {
        for (head, body, is_prepared) in [
            ("shared(): float", "%0: *float = Var _()", true),
            ("shared(): float", "%0: *@Pair = Var _()", true),
            ("shared(): float", "%0: *@Row = Var _()", false),
            ("shared(): float", "Loop #0() {\nExit #0()\n}", false),
            ("shared(): float", "%0: ConstantBuffer<Read @Pair 0> = Handle @block(_)", true),
            ("shared(): float", "%0: StructuredBuffer<Read uint 0> = Handle @list(_)", false),
            ("shared(%0: @Pair): float", "", true),
            ("shared(%0: @Row): float", "", false),
            ("shared(): float noinline", "", false),
        ] {
            assert_eq!(prepared(&function(head, body), false) == ["shared"], is_prepared, "{head} {body}");
        }
        assert!(prepared(&function("shared(): float", ""), true).is_empty());
    }

    #[test]
    fn callees_come_first_and_pass_their_needs_on() {
        let with_inner =
            |body, count| function("inner(): float", body) + &function("shared(): float", &calls("inner", count));
        assert_eq!(prepared(&with_inner("", 3), false), ["inner", "shared"]);
        assert_eq!(prepared(&with_inner("", 2), false), ["shared"]);
        assert!(prepared(&with_inner("%0: *@Row = Var _()", 2), false).is_empty());
    }
}
