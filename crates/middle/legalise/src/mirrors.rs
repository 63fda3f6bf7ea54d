//! Stores each value of a source's variable in a local of that name, for a debugger that has no other word of it.

use base::HashMap;
use ir::{Module, Op, Region, Ty, TypeKind, Types, Value};

pub fn store(module: &mut Module, body: Region) -> Region {
    if module.debug.is_none() {
        return body;
    }
    let (mut locals, mut all) = (HashMap::default(), Vec::new());
    let body = module.rewrite(body, |b, value| {
        let (name, given) = (b[value].imm as u32, *b.args(value).first().filter(|_| b[value].op == Op::DebugValue)?);
        let ty = b.debug.as_ref()?.variables.get(&name).map(|it| it.ty).filter(|&ty| is_plain(&b.types, ty));
        if let Some((ty, path)) = ty.and_then(|ty| Some((ty, b.described_part(value, ty)?))) {
            let local = *locals.entry(name).or_insert_with(|| {
                all.push(b.add(Op::Var, ty.pointer(), &[], name.into()));
                all[all.len() - 1]
            });
            let part = path.iter().fold(local, |whole, step| b.member_pointer(whole, step.1));
            b.store(part, given);
        }
        Some(Value::NONE)
    });
    all.extend(&module.lists[body]);
    module.lists.add(&all)
}

/// Whether a type holds only numbers that Vulkan has.
fn is_plain(types: &Types, ty: Ty) -> bool {
    match types.kind(ty) {
        TypeKind::Array(element, _) => is_plain(types, element),
        TypeKind::Struct(it) => it.fields.iter().all(|field| is_plain(types, field.ty)),
        _ => ty.is_numeric() && ty.columns() <= 4,
    }
}
