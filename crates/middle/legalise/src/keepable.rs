//! Which functions SPIR-V can keep for a debugger.

use base::HashSet;
use ir::{Entry, FunctionId, Op, Stage, Ty, TypeKind, Types};

/// The functions that can stay apart, though the source does not ask for it. An interlock, a payload and a node's
/// records need the whole shader in view, and the functions that a stage's wrapper calls are part of it.
pub fn keepable_functions(module: &ir::Module) -> Vec<FunctionId> {
    let is_plain = |entry: &Entry| {
        !entry.stage.is_ray_tracing() && !matches!(entry.stage, Stage::Mesh | Stage::Amplification | Stage::Node)
    };
    let is_ordered = |id| module.object_of(id).access == ir::Access::RasterizerOrdered;
    if !module.entries.iter().all(is_plain) || module.resources.keys().any(is_ordered) {
        return Vec::new();
    }
    let mut merged = HashSet::default();
    for wrapper in module.entries.iter().flat_map(Entry::functions) {
        merged.insert(wrapper);
        module.walk(module.functions[wrapper].body, &mut |value| {
            merged.extend((module[value].op == Op::Call).then(|| module.callee(value)));
        });
    }
    let passes = |ty: Ty| can_be_passed(&module.types, if ty.is_pointer() { ty.pointee() } else { ty });
    module
        .functions
        .iter()
        .filter(|(id, it)| !merged.contains(id) && !it.no_inline && !it.is_exported)
        .filter(|(_, it)| passes(it.returns) && it.params.iter().all(|&param| passes(module[param].ty)))
        .map(|it| it.0)
        .collect()
}

/// Mesa refuses a call that passes an empty struct, and an inline type may be a pointer, which SPIR-V restricts.
fn can_be_passed(types: &Types, ty: Ty) -> bool {
    match types.kind(types.innermost(ty).0) {
        TypeKind::Struct(it) => !it.fields.is_empty() && it.fields.iter().all(|field| can_be_passed(types, field.ty)),
        kind => !matches!(kind, TypeKind::Opaque(_)),
    }
}
