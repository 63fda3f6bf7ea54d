//! Stores a library's module.

use base::{HashMap, OrderBy, Table};
use ir::{FunctionId, GlobalId, Module, Op, Origin, ResourceId, Ty, TypeKind, Value};

use crate::items::tag;
use crate::wire::{Plain, Wire, put_number, put_slice};
use crate::{Contents, INITIALIZER, Item, STAMP, Settings, digest};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Key {
    Type(Ty),
    Constant(Value),
    Global(GlobalId),
    Resource(ResourceId),
    Function(FunctionId),
}

#[derive(Default)]
pub struct Writer {
    /// The item that is being written.
    pub(crate) out: Vec<u8>,
    items: Vec<Vec<u8>>,
    known: HashMap<Key, Item>,
    pending: Vec<(FunctionId, Item)>,
    resources: Vec<(ResourceId, Item)>,
    contents: Contents,
    /// The number of each value of the function that is being written, from 1, and how many there are.
    pub(crate) locals: Table<Value, u32>,
    pub(crate) local_count: u32,
    /// The constructs around the next instruction.
    pub(crate) open: Vec<u64>,
    /// Whether it met something that DXIL does not have, for which the library's compile is about to fail.
    pub(crate) is_foreign: bool,
}

impl Writer {
    /// Takes a module as lowered.
    pub fn new(module: &Module, settings: Settings) -> Self {
        let mut it = Self { locals: Table::with_capacity(module.insts.len()), ..Self::default() };
        let initializer = it.function(INITIALIZER);
        let exports =
            module.functions.iter().filter(|&(id, it)| it.is_exported && !it.body.is_empty() && id != INITIALIZER);
        let exports = exports.map(|(id, function)| (function.mangled.clone(), it.function(id))).collect();
        let entry = |entry: &ir::Entry| (entry.name.clone(), it.add(|it| entry.put(it, module)));
        let entries = module.entries.iter().map(entry).collect();
        while let Some((id, item)) = it.pending.pop() {
            it.items[item as usize] = it.apart(|it| it.put_function(module, id));
        }
        it.resources.order_by(|it| it.0);
        let loose = it.resources.iter().find(|it| module.resources[it.0].origin == Origin::Globals);
        it.contents = Contents {
            settings,
            quirks: module.quirks,
            has_precise: module.has_precise,
            has_non_uniform: module.has_non_uniform,
            has_constructor: module.constructor.is_some(),
            initializer,
            loose_uniforms: loose.map(|loose| it.known[&Key::Type(module.object_of(loose.0).element)]),
            resources: Vec::new(),
            exports,
            entries,
            subobjects: module.subobjects.clone(),
        };
        it
    }

    /// `placements` are those of the library's own code.
    pub fn finish(mut self, placements: &ir::Placements) -> Option<Vec<u8>> {
        self.contents.resources = self.resources.iter().map(|&(id, item)| (item, placements.resources[id])).collect();
        let mut rest = Vec::with_capacity(self.items.iter().map(|item| item.len() + 2).sum());
        put_number(&mut rest, self.items.len() as u64);
        self.items.iter().for_each(|item| put_slice(&mut rest, item));
        self.contents.write(&mut rest);
        rest.resize(rest.len().next_multiple_of(4), 0);
        (!self.is_foreign).then(|| [&STAMP[..], &digest(&rest), &rest].concat())
    }

    fn apart(&mut self, write: impl FnOnce(&mut Self)) -> Vec<u8> {
        let outer = std::mem::take(&mut self.out);
        write(self);
        std::mem::replace(&mut self.out, outer)
    }

    fn add(&mut self, write: impl FnOnce(&mut Self)) -> Item {
        let bytes = self.apart(write);
        self.items.push(bytes);
        self.items.len() as Item - 1
    }

    fn once(&mut self, key: Key, write: impl FnOnce(&mut Self)) -> Item {
        self.known.get(&key).copied().unwrap_or_else(|| {
            let item = self.add(write);
            *self.known.entry(key).or_insert(item)
        })
    }

    /// It is written later, since calls nest without a limit.
    fn function(&mut self, id: FunctionId) -> Item {
        *self.known.entry(Key::Function(id)).or_insert_with(|| {
            self.items.push(Vec::new());
            self.pending.push((id, self.items.len() as Item - 1));
            self.items.len() as Item - 1
        })
    }

    fn ty(&mut self, module: &Module, ty: Ty) -> Item {
        self.once(Key::Type(ty), |it| match module.types.kind(ty) {
            TypeKind::Void => it.out.push(tag::VOID),
            TypeKind::Scalar(_) | TypeKind::Vector(..) | TypeKind::Matrix(..) => {
                (tag::NUMERIC, (ty.component(), (ty.rows(), ty.columns()))).put(it, module)
            }
            TypeKind::Array(element, len) => (tag::ARRAY, (element, len)).put(it, module),
            TypeKind::Pointer(pointee) => (tag::POINTER, pointee).put(it, module),
            TypeKind::Object(object) => (tag::OBJECT, object).put(it, module),
            TypeKind::Struct(definition) => {
                it.out.push(tag::STRUCT);
                definition.put(it, module);
                module.symbols.structs.get(&ty).cloned().put(it, module);
            }
            TypeKind::Opaque(_) => it.is_foreign = true,
        })
    }

    fn constant(&mut self, module: &Module, value: Value) -> Item {
        let inst = module[value];
        self.once(Key::Constant(value), |it| match inst.op {
            Op::Const => (tag::SCALAR, (inst.ty.component(), inst.imm)).put(it, module),
            Op::Composite => (tag::COMPOSITE, (inst.ty, module.args(value).to_vec())).put(it, module),
            Op::Zero => (tag::ZERO, inst.ty).put(it, module),
            Op::Undef => (tag::UNDEF, inst.ty).put(it, module),
            Op::Global => (tag::GLOBAL, GlobalId(inst.imm as u32)).put(it, module),
            Op::Resources => (tag::RESOURCES, ResourceId(inst.imm as u32)).put(it, module),
            _ => it.is_foreign = true,
        })
    }

    pub(crate) fn put_type(&mut self, module: &Module, ty: Ty) {
        self.ty(module, ty).put(self, module);
    }

    /// An odd number names an item. An even one counts back through the function's values, and 0 is none.
    pub(crate) fn put_value(&mut self, module: &Module, value: Value) {
        let number = match self.locals[value] {
            _ if value == Value::NONE => 0,
            0 => u64::from(self.constant(module, value)) << 1 | 1,
            local => u64::from(self.local_count.wrapping_sub(local).wrapping_add(1)) << 1,
        };
        put_number(&mut self.out, number);
    }

    pub(crate) fn put_global(&mut self, module: &Module, id: GlobalId) {
        let item = self.once(Key::Global(id), |it| {
            module.globals[id].put(it, module);
            module.symbols.globals.get(&id).cloned().put(it, module);
        });
        item.put(self, module);
    }

    pub(crate) fn put_resource(&mut self, module: &Module, id: ResourceId) {
        let is_new = !self.known.contains_key(&Key::Resource(id));
        let item = self.once(Key::Resource(id), |it| {
            module.resources[id].put(it, module);
            module.symbols.resources.get(&id).cloned().put(it, module);
        });
        self.resources.extend(is_new.then_some((id, item)));
        item.put(self, module);
    }

    pub(crate) fn put_callee(&mut self, module: &Module, id: FunctionId) {
        self.function(id).put(self, module);
    }
}
