//! Makes one function of a hull shader's two. It runs the control points, waits for them all, and lets the first run
//! the patch-constant function.

use ir::{Fence, Function, Module, Op, Ty, Value};

use crate::groups::in_first_thread;
use crate::stage_io::system_input;

pub fn join(module: &mut Module) {
    for entry in 0..module.entries.len() {
        let Some(patch) = module.entries[entry].patch_function.take() else { continue };
        let (points, name) = (module.entries[entry].function, module.entries[entry].name.clone());
        let point = system_input(module, entry, "SV_OutputControlPointID", Ty::UINT);
        // No debugger is to list it.
        let added = module.global_at(point).expect("an input is a global");
        module.globals[added].span = base::Span::NONE;
        let mut b = ir::Builder::new(module);
        let mark = b.open();
        crate::call(&mut b, points, &[]);
        b.push(Op::Barrier, Ty::VOID, &[Value::NONE], Fence::GROUP_SYNC.bits());
        in_first_thread(&mut b, point, |b| _ = crate::call(b, patch, &[]));
        b.push(Op::Return, Ty::VOID, &[], 0);
        let (body, span) = (b.close(mark), b.functions[points].span);
        module.entries[entry].function =
            module.functions.push(Function { body, ..Function::new(name, Ty::VOID, span) });
    }
}
