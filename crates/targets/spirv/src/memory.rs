//! Pointers, loads and stores.

use ir::{GlobalId, Op, Scalar, Ty, Value};
use smallvec::SmallVec;
use spirv::{MemoryAccess, Op as Spv, StorageClass};

use crate::types::is_single_row;
use crate::{Id, Ids, Writer};

/// Chains looked through for one to reuse, which keeps the search from growing with the function.
const RECENT_CHAINS: usize = 32;

/// An index, kept as a number while it is one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Index {
    Constant(u32),
    Dynamic(Id),
}

/// What a pointer of the IR leads to.
#[derive(Clone)]
pub struct Place {
    pub variable: Id,
    pub class: StorageClass,
    pub path: SmallVec<[Index; 6]>,
    pub ty: Ty,
    /// The type declared for a whole block, which is not that of its struct elsewhere.
    pub block: Option<Id>,
    pub is_non_uniform: bool,
    /// Of `variable`, if that is a device address.
    pub alignment: u32,
    /// Under the memory model, who shares it.
    pub scope: Option<spirv::Scope>,
}

impl Place {
    pub fn new(variable: Id, class: StorageClass, ty: Ty) -> Place {
        let (path, block, is_non_uniform, alignment, scope) = Default::default();
        Place { variable, class, path, ty, block, is_non_uniform, alignment, scope }
    }
}

impl Writer<'_> {
    pub(crate) fn local(&mut self, value: Value) -> Id {
        let inst = &self.module[value];
        let ty = self.ty(inst.ty.pointee());
        let id = self.local_of(ty);
        self.out.name(id, self.module.names.get(inst.imm as usize).map_or("", String::as_str));
        self.relax(id, self.module.types.innermost(inst.ty.pointee()).0);
        self.describe_local(value, id);
        id
    }

    pub(crate) fn local_of(&mut self, ty: Id) -> Id {
        let (pointer, id) = (self.pointer_type(StorageClass::Function, ty), self.out.id());
        self.out.locals.push(Spv::Variable, &[pointer, id, StorageClass::Function as u32]);
        id
    }

    pub(crate) fn variable(&mut self, class: StorageClass, ty: Id, initializer: Option<Id>, name: &str) -> Id {
        // Drivers look into a variable's type as soon as they meet it.
        self.finish_pointers();
        let pointer = self.pointer_type(class, ty);
        let operands: Ids = [class as u32].into_iter().chain(initializer).collect();
        let id = self.out.declare(Spv::Variable, Some(pointer), &operands);
        self.out.name(id, name);
        id
    }

    pub(crate) fn index(&mut self, value: Value) -> Index {
        match self.module.bits(value) {
            Some(bits) => Index::Constant(bits as u32),
            None if self.module.ty(value).component().bits() == 32 => Index::Dynamic(self.value(value)),
            None => {
                let id = self.value(value);
                Index::Dynamic(self.convert(id, self.module.ty(value), Scalar::U32))
            }
        }
    }

    pub(crate) fn index_id(&mut self, index: Index) -> Id {
        match index {
            Index::Constant(number) => self.uint(number),
            Index::Dynamic(id) => id,
        }
    }

    pub(crate) fn place(&mut self, pointer: Value) -> Place {
        let module = self.module;
        let (inst, args) = (&module[pointer], module.args(pointer));
        match inst.op {
            Op::Pointee => {
                let address = self.value(args[0]);
                self.place_at(address, inst.ty.pointee(), inst.imm as u32)
            }
            Op::Field | Op::Element => {
                let (mut place, whole) = (self.place(args[0]), module.ty(args[0]).pointee());
                // A constant index past the end is invalid SPIR-V for some types, and its result is undefined anyway.
                let index = match args.get(1).map_or(Index::Constant(inst.imm as u32), |&index| self.index(index)) {
                    Index::Constant(number) => {
                        Index::Constant(number.min(module.types.member_count(whole).wrapping_sub(1)))
                    }
                    computed => computed,
                };
                place.path.extend((!is_single_row(whole)).then_some(index));
                Place { ty: inst.ty.pointee(), block: None, ..place }
            }
            Op::Global => self.global_place(GlobalId(inst.imm as u32)),
            Op::Contents => self.contents(args[0], inst.ty.pointee()),
            _ => {
                let variable = match self.ids[pointer.0 as usize] {
                    0 => self.not_implemented(&format!("a pointer from {:?}", inst.op)),
                    id => id,
                };
                Place::new(variable, StorageClass::Function, inst.ty.pointee())
            }
        }
    }

    /// A pointer to a place whose type is `pointee`.
    pub(crate) fn chain_as(&mut self, place: &Place, pointee: Id) -> Id {
        if place.path.is_empty() {
            return place.variable;
        }
        let mut operands = Ids::from_slice(&[place.variable]);
        place.path.iter().for_each(|&index| operands.push(self.index_id(index)));
        let ty = self.pointer_type(place.class, pointee);
        let chain = self.op_as(Spv::AccessChain, ty, &operands);
        self.mark_non_uniform(chain, place.is_non_uniform)
    }

    /// A pointer to a place, and its pointee's type. With the IR's pointer as a `key`, it is made once.
    fn chain(&mut self, place: &Place, key: Option<Value>) -> (Id, Id) {
        let pointee = place.block.unwrap_or_else(|| self.ty(place.ty));
        let known = self.flow.chains.iter().rev().take(RECENT_CHAINS).find(|(value, _)| Some(*value) == key);
        let pointer = known.map(|&(_, id)| id).unwrap_or_else(|| {
            let id = self.chain_as(place, pointee);
            self.flow.chains.extend(key.map(|key| (key, id)));
            id
        });
        (pointer, pointee)
    }

    pub(crate) fn pointer_id(&mut self, pointer: Value) -> Id {
        let place = self.place(pointer);
        self.chain(&place, Some(pointer)).0
    }

    pub(crate) fn load_through(&mut self, pointer: Value) -> Id {
        let place = self.place(pointer);
        self.load(&place, Some(pointer))
    }

    pub(crate) fn load(&mut self, place: &Place, key: Option<Value>) -> Id {
        let (pointer, pointee) = self.chain(place, key);
        let operands = self.with_access(&[pointer], place, MemoryAccess::MAKE_POINTER_VISIBLE);
        self.op_as(Spv::Load, pointee, &operands)
    }

    pub(crate) fn store_through(&mut self, pointer: Value, value: Value) -> Id {
        let (id, place) = (self.value(value), self.place(pointer));
        let pointer = self.chain(&place, Some(pointer)).0;
        let operands = self.with_access(&[pointer, id], &place, MemoryAccess::MAKE_POINTER_AVAILABLE);
        self.effect(Spv::Store, &operands)
    }

    /// To or from a stored type.
    pub(crate) fn recast(&mut self, value: Value, to: Ty) -> Id {
        let op = match [self.module.ty(value), to].map(|ty| self.stored.pointees.contains_key(&ty)) {
            [true, _] => Spv::ConvertPtrToU,
            [_, true] => Spv::ConvertUToPtr,
            _ => Spv::CopyLogical,
        };
        let id = self.value(value);
        self.op(op, to, &[id])
    }
}
