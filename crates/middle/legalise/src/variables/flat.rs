//! The flat arrays of a variable: one for each numeric field. Their elements are scalars, or long vectors.

use ir::{Builder, Global, GlobalId, Module, Op, Space, Ty, TypeKind, Types, Value};

use super::Storer;
use super::access::{Memory, Place};

pub fn part_count(types: &Types, ty: Ty) -> u32 {
    match types.kind(ty) {
        TypeKind::Struct(definition) => definition.fields.iter().map(|field| part_count(types, field.ty)).sum(),
        TypeKind::Array(element, _) => part_count(types, element),
        _ => 1,
    }
}

impl Storer {
    /// Adds the element and the length of each array, for `count` values of a type.
    fn shapes(&self, types: &Types, ty: Ty, count: u32, out: &mut Vec<(Ty, u32)>) {
        match types.kind(ty) {
            TypeKind::Struct(it) => it.fields.iter().for_each(|field| self.shapes(types, field.ty, count, out)),
            TypeKind::Array(element, len) => self.shapes(types, element, count.saturating_mul(len), out),
            _ if self.is_long(ty) => out.push((ty, count)),
            _ => out.push((Ty::scalar(ty.component()), count.saturating_mul(types.leaf_count(ty) as u32))),
        }
    }

    /// The place of a variable whose arrays are added next, and their shapes.
    fn begin_flat(&self, types: &Types, ty: Ty) -> (Place, Vec<(Ty, u32)>) {
        let mut shapes = Vec::new();
        self.shapes(types, ty, 1, &mut shapes);
        (Place::new(Memory::Flat { part: self.parts.len() as u32, is_outside: false, lane: None }, ty, false), shapes)
    }

    pub(super) fn flat_local(&mut self, b: &mut Builder, variable: Value) -> Place {
        let (ty, name) = (b.ty(variable).pointee(), b[variable].imm);
        let (place, shapes) = self.begin_flat(&b.types, ty);
        // A debugger can be told of one array that is the whole variable.
        let described = b.debug.as_ref().and_then(|debug| debug.variables.get(&(name as u32)));
        let is_named = shapes.len() == 1 && described.is_none_or(|it| it.ty == ty);
        for (element, len) in shapes {
            let array = b.types.array(element, len);
            self.parts.push(b.push(Op::Var, array.pointer(), &[], if is_named { name } else { 0 }));
        }
        place
    }

    pub(super) fn flat_global(&mut self, module: &mut Module, id: GlobalId) -> Place {
        let whole = module.globals[id].clone();
        let (place, shapes) = self.begin_flat(&module.types, whole.ty);
        let mut constants = vec![Vec::new(); shapes.len()];
        let has_init = whole.init.is_some() && whole.space != Space::Workgroup;
        if has_init && !module.is_zero(whole.init) {
            self.deal(module, whole.init, &mut constants);
        }
        for (at, ((element, len), constants)) in shapes.into_iter().zip(constants).enumerate() {
            // Readers such as vkd3d take a global of one scalar for that scalar, and cannot index it.
            let is_lone = len == 1 && whole.space != Space::Constant;
            let ty = if is_lone { element } else { module.types.array(element, len) };
            let init = match constants[..] {
                _ if !has_init => Value::NONE,
                [] => module.zero(ty),
                [only] if is_lone => only,
                _ => module.composite(ty, &constants),
            };
            let part = module.globals.push(Global {
                name: format!("{}.{}.{at}", whole.name, id.0),
                ty,
                init,
                ..whole.clone()
            });
            self.parts.push(module.global_pointer(part));
        }
        module.globals[id].is_used = false;
        place
    }

    /// Appends the elements of a constant to the arrays that they belong to.
    fn deal(&self, module: &mut Module, constant: Value, mut arrays: &mut [Vec<Value>]) {
        let ty = module.ty(constant);
        if ty.is_scalar() || self.is_long(ty) {
            return arrays[0].push(if module[constant].op == Op::Undef { module.zero(ty) } else { constant });
        }
        for index in 0..module.types.member_count(ty) {
            let member = module.types.member(ty, index);
            let given = module.args(constant).get(index as usize).copied().unwrap_or_else(|| module.zero(member));
            self.deal(module, given, arrays);
            if module.types.as_struct(ty).is_some() {
                arrays = &mut arrays[part_count(&module.types, member) as usize..];
            }
        }
    }
}
