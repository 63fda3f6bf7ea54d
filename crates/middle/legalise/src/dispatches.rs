//! Makes the payload of an amplification shader a global in the space of payloads, which is ready before the dispatch.
//! For a target that takes a mesh whole, also puts off a mesh shader's counts to its end.

use ir::{Builder, Decoration, Fence, Global, GlobalId, Module, Op, Space, Stage, Ty, Value, Values};
use layout::{Layouts, Rule};

/// SPIR-V's decorations.
const OFFSET: u32 = 35;
const PER_TASK: u32 = 5273;

/// `is_lone` says that one thread dispatches, and that group-shared memory cannot be the payload itself.
pub fn prepare(module: &mut Module, is_lone: bool) {
    for entry in 0..module.entries.len() {
        if is_lone && module.entries[entry].stage == Stage::Mesh {
            defer_counts(module, entry);
        }
        if module.entries[entry].stage != Stage::Amplification {
            continue;
        }
        let thread = is_lone.then(|| crate::stage_io::system_input(module, entry, "SV_GroupIndex", Ty::UINT));
        let function = module.entries[entry].function;
        module.functions[function].body = module.rewrite(module.functions[function].body, |b, value| {
            let given = *b.args(value).last().filter(|_| b[value].op == Op::DispatchMesh)?;
            wait_for_group(b);
            if let Some(whole) = b.global_at(given).filter(|_| !is_lone && b[given].space == Space::Workgroup) {
                b.globals[whole].space = Space::TaskPayload;
                return None;
            }
            let plain = Global::new("payload", b.ty(given).pointee(), Space::TaskPayload, b[value].span);
            let (payload, operands) = (b.globals.push(Global { is_used: true, ..plain }), b[value].args);
            let payload = b.global_pointer(payload);
            b.lists[operands][3] = payload;
            let dispatch = |b: &mut Builder| {
                let copy = b.load(given);
                b.store(payload, copy);
                b.adopt(value);
            };
            match thread.map(|thread| [b.load(thread), b.uint(0)]) {
                Some([thread, zero]) => {
                    let is_first = b.compare(Op::Eq, thread, zero);
                    b.when(is_first, dispatch);
                }
                None => dispatch(b),
            }
            Some(Value::NONE)
        });
    }
}

fn wait_for_group(b: &mut Builder) {
    b.push(Op::Barrier, Ty::VOID, &[Value::NONE], (Fence::GROUP_SHARED | Fence::GROUP_SYNC).bits());
}

/// The counts wait in group-shared memory. Every thread ends with the only `SetMeshCounts`, once all outputs are written.
fn defer_counts(module: &mut Module, entry: usize) {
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
    let (thread, zero) = (b.load(thread), b.uint(0));
    let is_first = b.compare(Op::Eq, thread, zero);
    b.when(is_first, |b| counts.into_iter().for_each(|pointer| b.store(pointer, zero)));
    wait_for_group(b);
    body.into_iter().for_each(|value| b.adopt(value));
    wait_for_group(b);
    let counts = counts.map(|pointer| b.load(pointer));
    b.push(Op::SetMeshCounts, Ty::VOID, &counts, 0);
    b.push(Op::Return, Ty::VOID, &[], 0);
    b.functions[function].body = b.close(mark);
}

/// Under `SPV_NV_mesh_shader` a payload is a stage variable for each field. Returns those.
pub fn split_payloads(module: &mut Module, rule: Rule) -> Vec<GlobalId> {
    let (mut bundles, mut fields) = (base::HashMap::default(), Vec::new());
    for id in module.globals.keys() {
        let &Global { space: Space::TaskPayload, ty, span, .. } = &module.globals[id] else { continue };
        let Some(definition) = module.types.as_struct(ty).cloned() else { continue };
        let is_read = module.entries.iter().any(|entry| entry.interface.contains(&id));
        let mut parts = Values::new();
        for (field, &offset) in definition.fields.into_iter().zip(Layouts::default().offsets(&module.types, ty, rule)) {
            let decorations = [(PER_TASK, vec![]), (OFFSET, vec![offset])].map(|(decoration, words)| Decoration {
                decoration,
                words,
                is_string: false,
                are_ids: false,
            });
            let plain = Global::new(field.name, field.ty, if is_read { Space::Input } else { Space::Output }, span);
            let part = module.globals.push(Global { decorations: decorations.into(), is_used: true, ..plain });
            fields.push(part);
            parts.push(module.global_pointer(part));
        }
        bundles.insert(id, module.add(Op::Bundle, ty.pointer(), &parts, 0));
    }
    crate::each_body(module, |module, body| {
        module.rewrite(body, |b, value| {
            let (inst, mut args) = (b[value], Values::from_slice(b.args(value)));
            args[0] = *bundles.get(&b.global_at(*args.first()?)?)?;
            Some(b.emit(inst.op, inst.ty, &args, inst.imm))
        })
    });
    fields
}
