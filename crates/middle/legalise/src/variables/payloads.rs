//! Gives a variable of its own to a mesh payload that lies in a buffer or a static, or is a member of a group-shared
//! struct. Proton takes no other.

use ir::{Builder, Global, Module, Op, Region, Space, Value};

pub fn separate(module: &mut Module, body: Region) -> Region {
    let mut payload = Value::NONE;
    if module.entries.iter().any(|entry| entry.stage == ir::Stage::Amplification) {
        module.walk(body, &mut |value| {
            if module[value].op == Op::DispatchMesh {
                payload = module.args(value)[3];
            }
        });
    }
    if payload.is_some() && !matches!(module[payload].space, Space::Function | Space::Workgroup) {
        return module.rewrite(body, copy_to_local);
    }
    let (root, path) = fields_to(module, payload);
    let Some(whole) = module.global_at(root).filter(|_| !path.is_empty() && module[root].space == Space::Workgroup)
    else {
        return body;
    };
    let whole = &module.globals[whole];
    let part = Global { name: format!("{}.payload", whole.name), ty: module.ty(payload).pointee(), ..whole.clone() };
    let part = module.globals.push(part);
    let part = module.global_pointer(part);
    module.rewrite(body, |b, value| {
        let op = b[value].op;
        let pointer = if matches!(op, Op::Load | Op::Store) { b.args(value)[0] } else { value };
        let (start, steps) = fields_to(b, pointer);
        let rest = path.strip_prefix(&steps[..]).filter(|_| start == root)?;
        match op {
            Op::Load => Some(load(b, pointer, rest, part)),
            Op::Store => {
                store(b, pointer, rest, part, b.args(value)[1]);
                Some(Value::NONE)
            }
            _ => rest.is_empty().then_some(part),
        }
    })
}

fn copy_to_local(b: &mut Builder, value: Value) -> Option<Value> {
    let given = *b.args(value).last().filter(|_| b[value].op == Op::DispatchMesh)?;
    let (copy, contents, operands) = (b.var(b.ty(given).pointee()), b.load(given), b[value].args);
    b.store(copy, contents);
    b.lists[operands][3] = copy;
    None
}

/// The pointer that a chain of fields starts from, and their indices.
fn fields_to(module: &Module, mut pointer: Value) -> (Value, Vec<u32>) {
    let mut path = Vec::new();
    while module[pointer].op == Op::Field {
        path.insert(0, module[pointer].imm as u32);
        pointer = module.args(pointer)[0];
    }
    (pointer, path)
}

/// Loads a struct whose member at `path` lies in `part`.
fn load(b: &mut Builder, pointer: Value, path: &[u32], part: Value) -> Value {
    let Some((&first, rest)) = path.split_first() else { return b.load(part) };
    b.build(b.ty(pointer).pointee(), |b, index| {
        let member = b.member_pointer(pointer, index);
        if index == first { load(b, member, rest, part) } else { b.load(member) }
    })
}

fn store(b: &mut Builder, pointer: Value, path: &[u32], part: Value, value: Value) {
    let Some((&first, rest)) = path.split_first() else { return b.store(part, value) };
    for index in 0..b.types.member_count(b.ty(value)) {
        let (member, value) = (b.member_pointer(pointer, index), b.extract(value, index));
        if index == first { store(b, member, rest, part, value) } else { b.store(member, value) }
    }
}
