//! A constant at program scope cannot run a constructor, as a matrix must. So a table holds arrays of rows.

use base::HashMap;
use ir::{Builder, Module, Op, Space, Struct, Ty, TypeKind, Value, Values};

pub fn without_matrices(module: &mut Module) {
    let (mut it, mut moved) = (Rows::default(), HashMap::default());
    for id in module.globals.keys() {
        let global = &module.globals[id];
        let (ty, init) = (global.ty, global.init);
        if global.space == Space::Constant && global.is_used && it.ty(module, ty) != ty {
            let old = module.global_pointer(id);
            module.globals[id].ty = it.ty(module, ty);
            module.globals[id].init = if init.is_some() { it.constant(module, init) } else { init };
            moved.insert(old, module.global_pointer(id));
        }
    }
    if moved.is_empty() {
        return;
    }
    crate::each_body(module, |module, body| {
        module.rewrite(body, |b, value| {
            let (inst, first) = (b[value], *b.args(value).first()?);
            if b[first].space != Space::Constant || !matches!(inst.op, Op::Field | Op::Element | Op::Load) {
                return None;
            }
            let pointer = moved.get(&first).copied().unwrap_or(first);
            b.lists[inst.args][0] = pointer;
            if inst.op == Op::Load {
                return (b.ty(pointer).pointee() != inst.ty).then(|| load(b, pointer, inst.ty));
            }
            b[value].ty = b.types.member(b.ty(pointer).pointee(), inst.imm as u32).pointer();
            None
        })
    });
}

fn load(b: &mut Builder, pointer: Value, ty: Ty) -> Value {
    if b.ty(pointer).pointee() == ty {
        return b.load(pointer);
    }
    b.build(ty, |b, index| {
        let member = b.member_pointer(pointer, index);
        load(b, member, b.types.member(ty, index))
    })
}

#[derive(Default)]
struct Rows(HashMap<Ty, Ty>);

impl Rows {
    fn ty(&mut self, module: &mut Module, ty: Ty) -> Ty {
        if let Some(&known) = self.0.get(&ty) {
            return known;
        }
        let plain = match module.types.kind(ty) {
            TypeKind::Matrix(_, rows, _) => module.types.array(module.types.member(ty, 0), rows),
            TypeKind::Array(element, len) => {
                let element = self.ty(module, element);
                module.types.array(element, len)
            }
            TypeKind::Struct(definition) => {
                let (name, mut fields) = (format!("{}_rows", definition.name), definition.fields.clone());
                fields.iter_mut().for_each(|field| field.ty = self.ty(module, field.ty));
                let is_same = (0..).zip(&fields).all(|(index, field)| field.ty == module.types.member(ty, index));
                if is_same { ty } else { module.types.add_struct(Struct { name, fields }) }
            }
            _ => ty,
        };
        self.0.insert(ty, plain);
        plain
    }

    fn constant(&mut self, module: &mut Module, value: Value) -> Value {
        let ty = self.ty(module, module.ty(value));
        if ty == module.ty(value) {
            return value;
        }
        let mut members = Values::from_slice(module.args(value));
        members.iter_mut().for_each(|member| *member = self.constant(module, *member));
        module.composite(ty, &members)
    }
}
