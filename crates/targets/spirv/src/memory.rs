//! Pointers, loads and stores, and the conversion between a value and its form in memory.

use base::{Code, limits};
use ir::{GlobalId, Op, Scalar, Ty, TypeKind, Value};
use smallvec::SmallVec;
use spirv::{Op as Spv, StorageClass};

use crate::addresses::ADDRESS;
use crate::instruction::NOTHING;
use crate::types::{Form, is_single_row};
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
    pub form: Form,
    /// The type declared for a whole block, which is not that of its struct elsewhere.
    pub block: Option<Id>,
    /// For a row of a matrix that is stored as columns: which row. The path stops at the matrix.
    pub row: Option<Index>,
    pub is_non_uniform: bool,
    /// Of `variable`, if that is a device address.
    pub alignment: u32,
    /// Under the memory model, who shares it.
    pub scope: Option<spirv::Scope>,
}

impl Place {
    pub fn new(variable: Id, class: StorageClass, ty: Ty, form: Form) -> Place {
        Place {
            variable,
            class,
            path: SmallVec::new(),
            ty,
            form,
            block: None,
            row: None,
            is_non_uniform: false,
            alignment: 0,
            scope: None,
        }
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
            Op::Field if let Some(place) = self.task_field(args[0], inst.imm as u32) => place,
            Op::Pointee => self.place_at(args[0], inst.ty.pointee(), inst.imm as u32),
            Op::Field | Op::Element => {
                let mut place = self.place(args[0]);
                let index = if inst.op == Op::Field { Index::Constant(inst.imm as u32) } else { self.index(args[1]) };
                self.descend(&mut place, index);
                // An unbounded buffer's element may be named by a type that `member` cannot give.
                Place { ty: inst.ty.pointee(), ..place }
            }
            Op::Global => self.global_place(GlobalId(inst.imm as u32)),
            Op::Contents => Place { ty: inst.ty.pointee(), ..self.contents(args[0]) },
            _ => {
                let variable = match self.ids[pointer.0 as usize] {
                    0 => self.not_implemented(&format!("a pointer from {:?}", inst.op)),
                    id => id,
                };
                Place::new(variable, StorageClass::Function, inst.ty.pointee(), Form::Value)
            }
        }
    }

    /// Moves a place to one of its members.
    pub(crate) fn descend(&mut self, place: &mut Place, index: Index) {
        let (types, ty) = (&self.module.types, place.ty);
        let member = if let Index::Constant(number) = index { number } else { 0 };
        // A constant index past the end is invalid SPIR-V for some types, and its result is undefined anyway.
        let last = types.member_count(ty).wrapping_sub(1);
        let index = if member > last { Index::Constant(last) } else { index };
        if self.is_pointer_in(ty, place.form) {
            // The address is the pointer itself.
            (place.block, place.ty) = (Some(self.stored(ty, place.form)), ADDRESS);
            return;
        } else if place.form.transposes(ty) {
            place.row = Some(index);
        } else if !is_single_row(ty) {
            place.path.push(index);
            place.path.extend(place.row.take());
        } else if place.form.spread(ty).is_some() {
            // The row's components are the elements of the array that holds it.
            place.row = None;
            place.block = Some(self.stored(ty, place.form));
            place.ty = types.member(ty, 0);
            return;
        }
        if let Some(definition) = types.as_struct(ty) {
            place.form = self.field_form(ty, member, &definition.fields[member as usize], place.form);
        }
        (place.ty, place.block) = (types.member(ty, member), None);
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
        let pointee = place.block.unwrap_or_else(|| self.stored(place.ty, place.form));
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
        self.load_task(pointer).unwrap_or_else(|| {
            let place = self.place(pointer);
            self.load(&place, Some(pointer))
        })
    }

    pub(crate) fn store_through(&mut self, pointer: Value, value: Value) -> Id {
        let (id, place) = (self.value(value), self.place(pointer));
        self.store(&place, Some(pointer), id);
        NOTHING
    }

    fn is_pointer_in(&self, ty: Ty, form: Form) -> bool {
        matches!(form, Form::Buffer(..)) && !ty.is_numeric() && self.module.spirv.pointers.contains_key(&ty)
    }

    /// Whether a place is a vector whose components lie apart.
    fn is_scattered(place: &Place) -> bool {
        place.row.is_some() || place.block.is_some() && place.ty.is_vector()
    }

    fn member_place(&mut self, place: &Place, index: u32) -> Place {
        let mut member = place.clone();
        self.descend(&mut member, Index::Constant(index));
        member
    }

    pub(crate) fn load(&mut self, place: &Place, key: Option<Value>) -> Id {
        if Self::is_scattered(place) {
            return self.each(place.ty, |w, index| {
                let member = w.member_place(place, index);
                w.load(&member, None)
            });
        }
        let (pointer, pointee) = self.chain(place, key);
        let loaded = self.load_at(place, pointer, pointee);
        self.recast(loaded, place.ty, (place.form, pointee), Direction::Load)
    }

    pub(crate) fn store(&mut self, place: &Place, key: Option<Value>, id: Id) {
        if Self::is_scattered(place) {
            for index in 0..place.ty.columns() {
                let (member, component) = (self.member_place(place, index), self.component(id, place.ty, index));
                self.store(&member, None, component);
            }
            return;
        }
        let (pointer, pointee) = self.chain(place, key);
        let id = self.recast(id, place.ty, (place.form, pointee), Direction::Store);
        self.store_at(place, pointer, id);
    }

    /// Converts a value from or to its form in memory, where its type is `stored`.
    pub(crate) fn recast(&mut self, id: Id, ty: Ty, (form, stored): (Form, Id), direction: Direction) -> Id {
        let plain = self.ty(ty);
        if plain == stored {
            return id;
        }
        let module = self.module;
        let loads = direction == Direction::Load;
        let target = if loads { plain } else { stored };
        match direction {
            _ if ty == ADDRESS => return self.recast_address(id, stored, direction),
            _ if !self.is_pointer_in(ty, form) => {}
            Direction::Load => return op!(self, CompositeConstruct, ty, self.recast_address(id, stored, direction)),
            Direction::Store => {
                let address = op!(self, CompositeExtract, ADDRESS, id, 0);
                return self.recast_address(address, stored, direction);
            }
        }
        let differs = |leaf: Ty, form: Form| {
            leaf.component() == Scalar::Bool
                || leaf == ADDRESS && !module.spirv.pointers.is_empty()
                || form == Form::Rows
                || form.transposes(leaf)
                || form.spread(leaf).is_some_and(|it| it.len == 1)
        };
        if self.version() >= 4 && !self.any_leaf(ty, form, &differs) {
            return self.op_as(Spv::CopyLogical, target, &[id]);
        }
        if ty.is_numeric() {
            return self.recast_numbers(id, ty, form, direction, target);
        }
        if module.types.leaf_count(ty) > limits::VALUE_SCALARS {
            return self
                .fail(Code::Limit, format_args!("more than {} scalars are copied at once", limits::VALUE_SCALARS));
        }
        let members: Ids = (0..module.types.member_count(ty))
            .map(|index| {
                let member = module.types.member(ty, index);
                let form = match module.types.kind(ty) {
                    TypeKind::Struct(definition) => {
                        self.field_form(ty, index, &definition.fields[index as usize], form)
                    }
                    _ => form,
                };
                let stored = self.stored(member, form);
                let source = if loads { stored } else { self.ty(member) };
                let part = self.op_as(Spv::CompositeExtract, source, &[id, index]);
                self.recast(part, member, (form, stored), direction)
            })
            .collect();
        self.check_length(members.len());
        self.op_as(Spv::CompositeConstruct, target, &members)
    }

    fn recast_numbers(&mut self, id: Id, ty: Ty, form: Form, direction: Direction, target: Id) -> Id {
        let (rows, columns) = (ty.rows().max(1), ty.columns());
        let (mut from, mut to) = (form.scalar(ty.component()), ty.component());
        // Each side is some vectors of some length; a side with one vector is just that vector.
        let mut target_shape = if rows == 1 || columns == 1 { (1, rows * columns) } else { (rows, columns) };
        let mut source_shape = form.spread(ty).map_or(target_shape, |vectors| (vectors.count, vectors.len));
        if direction == Direction::Store {
            (from, to, source_shape, target_shape) = (to, from, target_shape, source_shape);
        }
        let vector = Ty::vector(from, target_shape.1);
        let is_crossed = form.transposes(ty) || source_shape != target_shape;
        let vectors: Ids = (0..target_shape.0)
            .map(|outer| {
                let gathered = match source_shape {
                    (1, _) if !is_crossed => id,
                    _ if !is_crossed => op!(self, CompositeExtract, vector, id, outer),
                    (count, len) => self.each(vector, |w, inner| {
                        let path = [Some(id), (count > 1).then_some(inner), (len > 1).then_some(outer)];
                        w.op(Spv::CompositeExtract, Ty::scalar(from), &path.into_iter().flatten().collect::<Ids>())
                    }),
                };
                self.convert(gathered, vector, to)
            })
            .collect();
        if let [only] = vectors[..] { only } else { self.op_as(Spv::CompositeConstruct, target, &vectors) }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Direction {
    Load,
    Store,
}
