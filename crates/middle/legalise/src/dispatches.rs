//! Makes the payload of an amplification shader a global in the space of payloads, which is ready before the dispatch.

use ir::{Builder, Decoration, Global, GlobalId, Module, Op, Space, Stage, Ty, Value, Values};
use layout::{Layouts, Rule};

use crate::groups::{in_first_thread, wait_for_group};

/// SPIR-V's decorations.
const OFFSET: u32 = 35;
const PER_TASK: u32 = 5273;

/// `is_lone` says that one thread dispatches, and that group-shared memory cannot be the payload itself.
pub fn prepare(module: &mut Module, is_lone: bool) {
    for entry in 0..module.entries.len() {
        if module.entries[entry].stage != Stage::Amplification {
            continue;
        }
        let thread = is_lone.then(|| crate::stage_io::system_input(module, entry, "SV_GroupIndex", Ty::UINT));
        let function = module.entries[entry].function;
        module.functions[function].body = module.rewrite(module.functions[function].body, |b, value| {
            let given = *b.args(value).last().filter(|_| b[value].op == Op::DispatchMesh)?;
            wait_for_group(b);
            let shared = b.global_at(given).filter(|_| !is_lone && b[given].space == Space::Workgroup);
            if let Some(whole) = shared.filter(|&whole| !serves_other_stages(b, whole)) {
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
            match thread {
                Some(thread) => in_first_thread(b, thread, dispatch),
                None => dispatch(b),
            }
            Some(Value::NONE)
        });
    }
}

/// Whether a library's other shaders may use a variable too. They cannot reach the space of payloads.
fn serves_other_stages(module: &Module, variable: GlobalId) -> bool {
    let amplifies = |id| module.entries.iter().any(|it| it.function == id && it.stage == Stage::Amplification);
    let is_use = |value| module.args(value).iter().any(|&arg| module.global_at(arg) == Some(variable));
    module.entries.iter().any(|it| it.stage != Stage::Amplification)
        && module.functions.iter().any(|(id, it)| !amplifies(id) && module.any(it.body, &is_use))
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
