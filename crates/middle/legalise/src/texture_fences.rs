//! A thread sees what it wrote to a texture only after a fence.

use base::HashSet;
use ir::{Fence, Module, Op, Ty, Value};

pub fn insert(module: &mut Module) {
    let mut written = HashSet::default();
    module.walk_all(&mut |value| written.extend(texture(module, value, Op::TexelStore).map(|it| module[it].imm)));
    if written.is_empty() {
        return;
    }
    let late = module.after(&|value| texture(module, value, Op::TexelStore).is_some());
    crate::each_body(module, |module, body| {
        module.rewrite(body, |b, value| {
            let read = texture(b, value, Op::TexelLoad).filter(|&it| written.contains(&b[it].imm))?;
            if late.contains(&value) {
                b.push(Op::Barrier, Ty::VOID, &[read], Fence::THREAD_SCOPE.bits());
            }
            None
        })
    });
}

/// The texture of an operation of one kind, or of an atomic one, which both reads and writes.
fn texture(module: &Module, value: Value, op: Op) -> Option<Value> {
    let first = *module.args(value).first()?;
    match module[value].op {
        Op::Atomic if module[first].op == Op::TexelAddress => Some(module.args(first)[0]),
        found => (found == op).then_some(first),
    }
}
