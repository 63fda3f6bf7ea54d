//! Memory that stays a struct. Its vectors and matrices are arrays, except in what a library's functions pass around.

use base::HashMap;
use ir::{Builder, Field, GlobalId, Module, Op, Space, Struct, Ty, TypeKind, Value};

use super::Storer;
use super::access::{Memory, Place};

#[derive(Default)]
pub struct Records(HashMap<Ty, Ty>);

impl Records {
    /// The same type with an array of scalars for each vector and matrix.
    pub fn of(&mut self, module: &mut Module, ty: Ty) -> Ty {
        if let Some(&known) = self.0.get(&ty) {
            return known;
        }
        let stored = match module.types.kind(ty) {
            TypeKind::Vector(scalar, _) | TypeKind::Matrix(scalar, ..) => {
                module.types.array(Ty::scalar(scalar), module.types.leaf_count(ty) as u32)
            }
            TypeKind::Array(element, len) => {
                let element = self.of(module, element);
                module.types.array(element, len)
            }
            TypeKind::Struct(definition) => {
                let mut definition = definition.clone();
                definition.fields.iter_mut().for_each(|field| field.ty = self.of(module, field.ty));
                let stored = module.types.add_struct(definition);
                let symbol = module.symbols.structs.get(&ty).cloned();
                module.symbols.structs.extend(symbol.map(|symbol| (stored, symbol)));
                stored
            }
            _ => ty,
        };
        *self.0.entry(ty).or_insert(stored)
    }
}

impl Storer {
    /// A vector is stored whole, so threads that each set one component of a shared one would undo each other's work.
    fn payload_type(&mut self, module: &mut Module, ty: Ty, space: Space) -> Ty {
        let is_shared = matches!(space, Space::Workgroup | Space::TaskPayload);
        if self.is_library && !is_shared { ty } else { self.records.of(module, ty) }
    }

    pub(super) fn whole_local(&mut self, b: &mut Builder, ty: Ty, row_major: bool) -> Place {
        let stored = self.payload_type(b, ty, Space::Function);
        let is_nested = b.types.as_array(stored).is_some_and(|it| b.types.as_array(it.0).is_some());
        // The validator allows an array of arrays only inside a struct.
        let pointer = if is_nested {
            let holder = b.types.add_struct(Struct { name: "arrays".into(), fields: vec![Field::new("all", stored)] });
            let holder = b.var(holder);
            b.member_pointer(holder, 0)
        } else {
            b.var(stored)
        };
        Place::new(Memory::Struct(pointer), ty, row_major)
    }

    pub(super) fn whole_global(&mut self, module: &mut Module, id: GlobalId) -> Place {
        let ir::Global { ty, space, .. } = module.globals[id];
        let (stored, name) = (self.payload_type(module, ty, space), format!("{}.{}.0", module.globals[id].name, id.0));
        let global = &mut module.globals[id];
        (global.name, global.ty, global.init) = (name, stored, Value::NONE);
        Place::new(Memory::Struct(module.global_pointer(id)), ty, false)
    }

    pub(super) fn node_records(&mut self, b: &mut Builder, contents: Value) -> Place {
        let (ty, records) = (b.ty(contents).pointee(), b.args(contents)[0]);
        let stored = self.records.of(b, ty);
        Place::new(Memory::Struct(b.push(Op::Contents, stored.pointer(), &[records], 0)), ty, false)
    }
}
