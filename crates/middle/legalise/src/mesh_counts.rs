//! Puts off a mesh shader's counts to its end, for Metal, which takes a mesh whole.

use ir::{Builder, Global, Module, Op, Space, Stage, Ty, Value, Values};

use crate::groups::{in_first_thread, wait_for_group};

/// The counts wait in group-shared memory. Every thread ends with the only `SetMeshCounts`, once all outputs are written.
pub fn defer(module: &mut Module) {
    // Metal takes one entry point at a time.
    let Some(entry) = module.entries.iter().position(|it| it.stage == Stage::Mesh) else { return };
    let (function, span) = (module.entries[entry].function, module.entries[entry].span);
    let thread = crate::stage_io::system_input(module, entry, "SV_GroupIndex", Ty::UINT);
    let counts = ["vertex_count", "primitive_count"].map(|name| {
        let id = module.globals.push(Global { is_used: true, ..Global::new(name, Ty::UINT, Space::Workgroup, span) });
        module.global_pointer(id)
    });
    crate::each_body(module, |module, body| {
        module.rewrite(body, |b, value| {
            let given = (b[value].op == Op::SetMeshCounts).then(|| Values::from_slice(b.args(value)))?;
            counts.into_iter().zip(given).for_each(|(pointer, count)| b.store(pointer, count));
            Some(Value::NONE)
        })
    });
    let mut body = module.lists[module.functions[function].body].to_vec();
    // An entry point returns only at its end.
    body.pop();
    let b = &mut Builder::new(module);
    b.span = span;
    let mark = b.open();
    let zero = b.uint(0);
    in_first_thread(b, thread, |b| counts.into_iter().for_each(|pointer| b.store(pointer, zero)));
    wait_for_group(b);
    body.into_iter().for_each(|value| b.adopt(value));
    wait_for_group(b);
    let counts = counts.map(|pointer| b.load(pointer));
    b.push(Op::SetMeshCounts, Ty::VOID, &counts, 0);
    b.push(Op::Return, Ty::VOID, &[], 0);
    b.functions[function].body = b.close(mark);
}
