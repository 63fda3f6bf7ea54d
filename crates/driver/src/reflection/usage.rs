//! Which members of buffers an optimised module reads or writes.

use base::HashSet;
use ir::{Module, Op, Space, Ty, Types, Value};

/// Each is a struct, and the index of a field.
pub type UsedFields = HashSet<(Ty, u32)>;

pub fn used_fields(module: &Module) -> UsedFields {
    let (mut used, mut whole) = (UsedFields::default(), HashSet::default());
    let is_in_buffer = |pointer: Value| {
        module.ty(pointer).is_pointer() && matches!(module[pointer].space, Space::ReadBuffer | Space::WriteBuffer)
    };
    // A struct that is loaded whole counts only for the fields that are then taken from it.
    let mut loaded = HashSet::default();
    let mut note = |user: Value| {
        let inst = &module[user];
        for &arg in module.args(user) {
            let (ty, is_loaded) = (module.ty(arg).pointee(), loaded.contains(&arg));
            match inst.op {
                _ if !is_in_buffer(arg) && !is_loaded => {}
                Op::Field => _ = used.insert((ty, inst.imm as u32)),
                Op::Element => {}
                Op::Load => _ = loaded.insert(user),
                Op::Extract => _ = (used.insert((ty, inst.imm as u32)), loaded.insert(user)),
                _ => mark_all(&module.types, ty, &mut used, &mut whole),
            }
        }
    };
    module.functions.values().for_each(|function| module.walk(function.body, &mut note));
    used
}

fn mark_all(types: &Types, ty: Ty, used: &mut UsedFields, whole: &mut HashSet<Ty>) {
    let ty = types.innermost(ty).0;
    let Some(definition) = types.as_struct(ty).filter(|_| whole.insert(ty)) else { return };
    for (index, field) in (0..).zip(&definition.fields) {
        used.insert((ty, index));
        mark_all(types, field.ty, used, whole);
    }
}
