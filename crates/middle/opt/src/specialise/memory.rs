//! Variables, pointers, loads and stores.

use base::Span;
use ir::{Flags, Global, GlobalId, Inst, Op, Scalar, Space, Ty, TypeKind, Value, Values};

use super::Specialiser;
use super::numbering::is_read_only;

/// An array of numbers this short is indexed by selection.
const SELECTED_ELEMENTS: u32 = 4;
/// A longer array goes to memory when an element is stored, since each store would copy all the others.
pub(super) const PROMOTED_ELEMENTS: u32 = 256;

impl Specialiser<'_> {
    /// A new variable for `origin`, which is a variable or global of the source.
    pub(super) fn declare(&mut self, origin: Value, ty: Ty, name: u64) -> Value {
        if matches!(self.b.types.kind(ty), TypeKind::Opaque(it) if it.is_immovable) {
            return self.append(Op::Var, ty.pointer(), &[], name, Flags::empty());
        }
        // The members of a very wide struct are variables of their own, so that a store copies none of the others.
        let is_wide = self.b.types.as_struct(ty).is_some_and(|it| it.fields.len() > PROMOTED_ELEMENTS as usize);
        if is_wide
            || !ty.is_numeric()
                && (self.pins_all || self.pins.arrays.contains_key(&origin))
                && self.holds_pin(origin, ty)
        {
            if self.b.types.as_struct(ty).is_none() && !self.b.types.holds_object(ty) {
                let variable = self.append(Op::Var, ty.pointer(), &[], name, Flags::empty());
                // Later rounds copy this store.
                if self.round.is_first {
                    let zero = self.b.zero(ty);
                    self.store(variable, zero);
                }
                return variable;
            }
            let count = self.b.types.member_count(ty);
            let parts: Values = (0..count).map(|at| self.declare(origin, self.b.types.member(ty, at), name)).collect();
            return self.float(Op::Bundle, ty.pointer(), &parts, 0);
        }
        let undef = self.b.undef(ty);
        self.state.push(undef);
        self.origins.push(origin);
        self.float(Op::None, ty.pointer(), &[], self.state.len() as u64 - 1)
    }

    fn holds_pin(&self, origin: Value, ty: Ty) -> bool {
        match self.b.types.kind(ty) {
            TypeKind::Array(_, _) if self.pins_all && !self.b.types.holds_object(ty) => true,
            TypeKind::Array(element, _) => {
                self.pins.arrays.get(&origin).is_some_and(|pins| pins.contains(&ty)) || self.holds_pin(origin, element)
            }
            TypeKind::Struct(definition) => definition.fields.iter().any(|field| self.holds_pin(origin, field.ty)),
            _ => false,
        }
    }

    /// Asks the next attempt to keep in memory the arrays of this type in a slot's variable.
    pub(super) fn pin(&mut self, slot: usize, ty: Ty) {
        let pins = self.pins.arrays.entry(self.origins[slot]).or_default();
        if !pins.contains(&ty) {
            pins.push(ty);
        }
        self.has_new_pins = true;
    }

    /// Pins the array at a pointer, if it can live in memory.
    fn try_pin(&mut self, array: Value) -> bool {
        let (ty, root) = (self.b.ty(array).pointee(), self.b[self.b.root(array)]);
        let can = root.op == Op::None && self.b.types.as_array(ty).is_some() && !self.b.types.holds_object(ty);
        if can {
            self.pin(root.imm as usize, ty);
        }
        can
    }

    pub(super) fn member_pointer(&mut self, pointer: Value, index: u32) -> Value {
        let inst = self.b[pointer];
        if inst.op == Op::Bundle && inst.imm == 0 {
            self.b.args(pointer)[index as usize]
        } else if self.b.types.as_struct(inst.ty.pointee()).is_some() {
            self.float(Op::Field, self.b.types.member(inst.ty.pointee(), index).pointer(), &[pointer], index.into())
        } else {
            let index = self.b.uint(index);
            self.element(pointer, index)
        }
    }

    pub(super) fn element(&mut self, pointer: Value, index: Value) -> Value {
        let (inst, index) = (self.b[pointer], self.place(index));
        let ty = self.b.types.member(inst.ty.pointee(), 0);
        if inst.op == Op::Bundle && inst.imm == 1 {
            let mut parts = Values::from_slice(self.b.args(pointer));
            parts.iter_mut().for_each(|part| *part = self.element(*part, index));
            return self.float(Op::Bundle, ty.pointer(), &parts, 0);
        }
        match self.b.index_in(index, inst.ty.pointee()) {
            Some(at) if inst.op == Op::Bundle => self.b.args(pointer)[at as usize],
            // One spelling for each constant index, so that equal pointers are found equal.
            Some(at) if self.b.ty(index) != Ty::UINT => self.member_pointer(pointer, at),
            _ => self.float(Op::Element, ty.pointer(), &[pointer, index], 0),
        }
    }

    pub(super) fn load(&mut self, pointer: Value) -> Value {
        let inst = self.b[pointer];
        let ty = inst.ty.pointee();
        if self.is_promoted(pointer) {
            return match (inst.op, self.b.args(pointer)) {
                (Op::None, _) => self.state[inst.imm as usize],
                (Op::Field, &[whole]) => {
                    let whole = self.load(whole);
                    self.member(whole, inst.imm as u32)
                }
                (Op::Element, &[array, index]) => self.load_element(array, index),
                _ => self.build(ty, |it, index| {
                    let part = it.member_pointer(pointer, index);
                    it.load(part)
                }),
            };
        }
        if inst.space == Space::Constant
            && let Some(constant) = self.constant_at(pointer)
        {
            return constant;
        }
        if inst.space == Space::Resources && self.b.types.as_object(ty).is_some() {
            let (resource, index) = self.resource_index(pointer);
            return self.handle(ty, resource, index, Flags::empty());
        }
        if is_read_only(inst.space) && !ty.is_numeric() {
            return self.load_lazily(pointer, ty);
        }
        let pointer = self.place(pointer);
        let value = self.append(Op::Load, ty, &[pointer], 0, Flags::empty());
        if self.b.types.as_array(ty).is_some() {
            self.load_epochs.insert(value, self.numbering.epoch(inst.space));
        }
        value
    }

    fn constant_at(&mut self, pointer: Value) -> Option<Value> {
        let inst = self.b[pointer];
        let (whole, index) = match (inst.op, self.b.args(pointer)) {
            (Op::Global, _) => return Some(self.b.globals[GlobalId(inst.imm as u32)].init).filter(|it| it.is_some()),
            (Op::Field, &[whole]) => (whole, inst.imm as u32),
            (Op::Element, &[whole, index]) => (whole, self.b.index_in(index, self.b.ty(whole).pointee())?),
            _ => return None,
        };
        let whole = self.constant_at(whole)?;
        Some(self.member(whole, index))
    }

    /// The resource of a pointer, and the index through all its dimensions. Nothing is placed.
    fn resource_index(&mut self, pointer: Value) -> (u64, Value) {
        let &[array, index] = self.b.args(pointer) else { return (self.b[pointer].imm, Value::NONE) };
        let (resource, outer) = self.resource_index(array);
        let lazily = |it: &mut Self, op, args: &[Value]| match args.iter().all(|&arg| it.b.is_constant(arg)) {
            true => it.emit(op, Ty::UINT, args, 0),
            false => it.float(op, Ty::UINT, args, 0),
        };
        let index = if self.b.ty(index) == Ty::UINT { index } else { lazily(self, Op::Convert, &[index]) };
        if !outer.is_some() {
            return (resource, index);
        }
        let len = self.b.types.member_count(self.b.ty(array).pointee());
        let len = self.b.uint(len);
        let skipped = lazily(self, Op::Mul, &[outer, len]);
        (resource, lazily(self, Op::Add, &[skipped, index]))
    }

    fn load_element(&mut self, array: Value, index: Value) -> Value {
        let whole = self.load(array);
        let ty = self.b.ty(whole);
        let (element, len) = (self.b.types.member(ty, 0), self.b.types.member_count(ty));
        if let Some(at) = self.b.index_in(index, ty) {
            return self.member(whole, at);
        }
        let whole = self.force(whole);
        if let Some(table) = self.address_of(whole) {
            let pointer = self.element(table, index);
            return self.load(pointer);
        }
        if self.b.is_constant(index) || self.is_undef(whole) || len == 0 {
            return self.b.undef(element);
        }
        if ty.is_vector() {
            return self.emit(Op::Index, element, &[whole, index], 0);
        }
        let is_short = len == 1 || len <= SELECTED_ELEMENTS && (element.is_scalar() || element.is_vector());
        if !is_short && self.try_pin(array) {
            return self.b.add(Op::Param, element, &[], 0);
        }
        let mut chosen = self.member(whole, 0);
        for at in 1..len {
            let (is_it, member) = (self.is_index(index, at), self.member(whole, at));
            chosen = self.select(is_it, member, chosen);
        }
        chosen
    }

    pub(super) fn is_index(&mut self, index: Value, at: u32) -> Value {
        let scalar = self.b.ty(index).component();
        let index = if scalar == Scalar::Bool { self.emit(Op::Convert, Ty::UINT, &[index], 0) } else { index };
        let ty = self.b.ty(index);
        let at = self.b.constant(ty.component(), at.into());
        self.emit(Op::Eq, Ty::BOOL, &[index, at], 0)
    }

    /// Memory that holds this array now.
    fn address_of(&mut self, array: Value) -> Option<Value> {
        let inst = self.b[array];
        self.b.types.as_array(inst.ty)?;
        if inst.op == Op::Load {
            let pointer = self.b.args(array)[0];
            let epoch = self.load_epochs.get(&array).copied().unwrap_or(0);
            return (epoch == self.numbering.epoch(self.b[pointer].space)).then_some(pointer);
        }
        if !self.b.is_constant(array) {
            return None;
        }
        let known = self.b.globals.iter().find(|(_, it)| it.init == array && it.space == Space::Constant);
        let table = known.map(|(id, _)| id).unwrap_or_else(|| {
            let name = format!("table.{}", self.b.globals.len());
            self.b.globals.push(Global { init: array, ..Global::new(name, inst.ty, Space::Constant, Span::NONE) })
        });
        Some(self.b.global_pointer(table))
    }

    pub(super) fn store(&mut self, pointer: Value, value: Value) {
        let inst = self.b[pointer];
        if !self.is_promoted(pointer) {
            let pointer = self.place(pointer);
            self.keeps_undefined = inst.space == Space::Output && self.policy.keeps_unset_outputs;
            if !self.is_undef(value) || self.can_be_zero(self.b.ty(value)) {
                self.emit(Op::Store, Ty::VOID, &[pointer, value], 0);
            }
            self.keeps_undefined = false;
            return;
        }
        match (inst.op, self.b.args(pointer)) {
            (Op::None, _) => self.set_slot(inst.imm as usize, value),
            _ if self.is_chosen(pointer) => {
                let always = self.b.bool(true);
                self.store_chosen(always, pointer, value);
            }
            (Op::Field, &[whole]) => {
                let old = self.load(whole);
                let new = self.with_member(old, inst.imm as u32, value);
                self.store(whole, new);
            }
            (Op::Element, &[array, index]) => self.store_element(array, index, value),
            _ => (0..self.b.types.member_count(inst.ty.pointee())).for_each(|index| {
                let (part, member) = (self.member_pointer(pointer, index), self.member(value, index));
                self.store(part, member);
            }),
        }
    }

    /// A store to real memory under a condition. All three are placed.
    pub(super) fn store_when(&mut self, condition: Value, pointer: Value, value: Value) {
        self.b.when(condition, |b| _ = b.push(Op::Store, Ty::VOID, &[pointer, value], 0));
        self.numbering.clobber(self.b[pointer].space);
    }

    fn store_element(&mut self, array: Value, index: Value, value: Value) {
        let (old, ty) = (self.load(array), self.b.ty(array).pointee());
        let len = self.b.types.member_count(ty);
        let new = match self.b.index_in(index, ty) {
            Some(_) if len > PROMOTED_ELEMENTS && self.try_pin(array) => return,
            Some(at) => self.with_member(old, at, value),
            None if self.b.is_constant(index) => return,
            None if ty.is_vector() => self.emit(Op::InsertAt, ty, &[old, index, value], 0),
            None if self.try_pin(array) => return,
            None => self.build(ty, |it, at| {
                let (is_it, member) = (it.is_index(index, at), it.member(old, at));
                it.select(is_it, value, member)
            }),
        };
        self.store(array, new);
    }

    /// Whether a pointer leads only into the variables of this function.
    pub(super) fn is_local(&self, pointer: Value) -> bool {
        let root = self.b.root(pointer);
        match self.b[root].op {
            Op::Bundle => self.b.args(root).iter().all(|&part| self.is_local(part)),
            op => matches!(op, Op::None | Op::Var),
        }
    }

    /// Whether a pointer leads to a few numbers that nothing can write, so that a callee may as well get a copy.
    pub(super) fn is_small_constant(&self, pointer: Value) -> bool {
        let Inst { ty, space, .. } = self.b[pointer];
        ty.is_pointer() && space == ir::Space::ReadBuffer && (1..=32).contains(&self.b.types.leaf_count(ty.pointee()))
    }

    /// Copies an instruction that needs real memory, lending it a variable for each promoted operand.
    pub(super) fn with_spills(&mut self, inst: Inst, args: &[Value]) -> Value {
        let mut real = Values::from_slice(args);
        for arg in &mut real {
            if self.is_promoted(*arg) || inst.op == Op::Call && self.is_small_constant(*arg) {
                let mut value = self.load(*arg);
                // First, so that text can declare the variable with its value.
                if inst.op == Op::Call && self.can_be_zero(self.b.ty(value)) {
                    value = self.place(value);
                }
                *arg = self.append(Op::Var, self.b.ty(*arg), &[], 0, Flags::empty());
                self.store(*arg, value);
            }
        }
        let result = self.emit_flagged(inst.op, inst.ty, &real, inst.imm, inst.flags);
        for (&arg, &lent) in args.iter().zip(&real).filter(|(arg, lent)| arg != lent) {
            if self.is_promoted(arg) {
                let value = self.load(lent);
                self.store(arg, value);
            }
        }
        result
    }
}
