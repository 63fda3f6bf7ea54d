//! Copies the arguments in shared memory that their callee can also reach another way, as Direct3D does.
//!
//! It runs last, when every callee has its body.

use base::{HashMap, HashSet};
use ir::{FunctionId, Module, Op, Space, Ty, Value};

/// Some memory that threads share: a group-shared variable, or any buffer with contents of one type.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Memory {
    Variable(Value),
    Buffers(Ty),
    /// A function of another library takes only pointers to variables.
    Import,
}

fn memory_of(module: &Module, pointer: Value) -> Option<Memory> {
    let root = module.root(pointer);
    match module[root].space {
        Space::Workgroup => Some(Memory::Variable(root)),
        Space::WriteBuffer => Some(Memory::Buffers(module.ty(root))),
        _ => None,
    }
}

pub fn is_shared(module: &Module, pointer: Value) -> bool {
    memory_of(module, pointer).is_some()
}

/// What a function names, itself or through its calls.
fn reach(module: &Module, function: FunctionId) -> HashSet<Memory> {
    let (mut reached, mut seen, mut pending) = (HashSet::default(), HashSet::default(), vec![function]);
    while let Some(function) = pending.pop() {
        let body = module.functions[function].body;
        reached.extend(body.is_empty().then_some(Memory::Import));
        module.walk(body, &mut |value| {
            reached.extend(module.args(value).iter().filter_map(|&arg| memory_of(module, arg)));
            if module[value].op == Op::Call && seen.insert(module[value].imm) {
                pending.push(FunctionId(module[value].imm as u32));
            }
        });
    }
    reached
}

/// `references` holds each call with the positions of its `out` and `inout` arguments in shared memory.
pub fn copy_aliased(module: &mut Module, mut references: HashMap<Value, Vec<usize>>) {
    let mut reaches = HashMap::default();
    references.retain(|&call, positions| {
        let (args, callee) = (module.args(call), FunctionId(module[call].imm as u32));
        let reached = reaches.entry(callee).or_insert_with(|| reach(module, callee));
        positions.retain(|&at| {
            let memory = memory_of(module, args[at]);
            reached.contains(&Memory::Import)
                || memory.is_some_and(|memory| reached.contains(&memory))
                || (0..args.len()).any(|other| other != at && memory_of(module, args[other]) == memory)
        });
        !positions.is_empty()
    });
    for id in module.functions.keys().filter(|_| !references.is_empty()) {
        module.functions[id].body = module.rewrite(module.functions[id].body, |b, call| {
            let mut copies = Vec::new();
            for &at in references.get(&call)? {
                let (args, pointer) = (b[call].args, b.args(call)[at]);
                let old = b.load(pointer);
                let temporary = b.var(b.ty(old));
                b.store(temporary, old);
                b.lists[args][at] = temporary;
                copies.push((pointer, temporary, old));
            }
            b.adopt(call);
            for (pointer, temporary, old) in copies {
                let new = b.load(temporary);
                b.push(Op::StoreBack, Ty::VOID, &[pointer, new, old], 0);
            }
            Some(call)
        });
    }
}
