//! Places: what an expression names, before it is read or written.

use ir::{Op, Scalar, Ty, Value, Values};
use sema::{ExprId, ExprKind, Picks, Storage, Type, VariableId};

use crate::Lowerer;
use crate::uniform::UniformHome;

/// Where a variable is.
#[derive(Clone, Copy, Default)]
pub enum Home {
    #[default]
    Unknown,
    /// It never changes.
    Value(Value),
    Pointer(Value),
    Uniform(UniformHome),
}

#[derive(Clone)]
pub enum Place {
    Value(Value),
    Pointer(Value),
    /// A uniform that holds objects. Its data and each of its resources lie apart.
    Split(Box<Split>),
    Texel {
        operands: [Value; 3],
        element: Type,
    },
    Swizzle(Box<Place>, Picks),
    /// A member of something that has no pointer.
    Member(Box<Place>, Value),
    Bits(Box<Place>, BitField),
    /// The first scalars of something of the first type, as the second.
    View(Box<Place>, Type, Type),
}

#[derive(Clone)]
pub struct Split {
    ty: Type,
    data: Option<Value>,
    resources: Values,
}

#[derive(Clone, Copy)]
pub struct BitField {
    pub first: u8,
    pub width: u8,
    pub ty: Type,
}

impl Lowerer<'_> {
    pub fn variable(&mut self, id: VariableId) -> Place {
        let variable = &self.program.variables[id];
        match self.homes[id] {
            Home::Value(value) => return Place::Value(value),
            Home::Pointer(pointer) => return Place::Pointer(pointer),
            Home::Uniform(home) if variable.is_written => self.copy_uniform(id, home),
            Home::Uniform(home) => return self.uniform_place(home, variable.ty),
            // Its declaration was in code that cannot be reached.
            Home::Unknown if matches!(variable.storage, Storage::Local | Storage::Param(_)) => {
                let ty = self.ty(variable.ty);
                return Place::Pointer(self.b.var(ty));
            }
            Home::Unknown => self.declare_global(id),
        }
        self.variable(id)
    }

    pub fn place(&mut self, id: ExprId) -> Place {
        let expr = &self.program.exprs[id];
        match expr.kind {
            ExprKind::Variable(variable) => self.variable(variable),
            ExprKind::This => Place::Pointer(self.this),
            ExprKind::Out(inner) => self.place(inner),
            ExprKind::Field(object, index) => {
                let place = self.place(object);
                self.field_place(place, self.program.ty(object), index)
            }
            ExprKind::Swizzle(base, mut picks) => match self.place(base) {
                Place::Swizzle(inner, first) => {
                    picks.picks = picks.picks.map(|pick| first.picks[usize::from(pick)]);
                    Place::Swizzle(inner, picks)
                }
                place => Place::Swizzle(Box::new(place), picks),
            },
            ExprKind::Index(base, index) => {
                let (place, index) = (self.place(base), self.value(index));
                self.b.span = expr.span;
                self.element_place(place, index)
            }
            ExprKind::Contents(pointer)
                if let Some(record) = self.program.types.as_record(self.program.ty(pointer)) =>
            {
                Place::Pointer(self.pointee(pointer, record, expr.ty))
            }
            ExprKind::Contents(object) => {
                let handle = self.value(object);
                Place::Pointer(self.contents(handle))
            }
            ExprKind::Texel(object, at, level) => {
                let operands = [Some(object), Some(at), level].map(|it| it.map_or(Value::NONE, |it| self.value(it)));
                Place::Texel { operands, element: expr.ty }
            }
            ExprKind::Assign(..) | ExprKind::Update { gives_old: false, .. } => self.assignment(id).0,
            ExprKind::Convert(whole) if self.is_place(id, whole) => match self.place(whole) {
                Place::Value(value) => Place::Value(self.convert(value, self.program.ty(whole), expr.ty)),
                place => Place::View(Box::new(place), self.program.ty(whole), expr.ty),
            },
            ExprKind::Comma(first, second) => {
                self.discard(first);
                self.place(second)
            }
            _ => Place::Value(self.value(id)),
        }
    }

    fn is_place(&self, cast: ExprId, operand: ExprId) -> bool {
        self.program.is_view(cast, operand)
            || self.options.dialect.allows(syntax::Leniency::CastsAsPlaces)
                && self.program.narrows_number(cast, operand)
    }

    pub fn split_place(&mut self, ty: Type, data: Option<Value>, resources: &[Value]) -> Place {
        match (data, resources) {
            (Some(pointer), []) => Place::Pointer(pointer),
            (None, &[pointer]) if self.program.types.as_object(self.program.types.innermost(ty)).is_some() => {
                Place::Pointer(pointer)
            }
            _ => Place::Split(Box::new(Split { ty, data, resources: resources.into() })),
        }
    }

    /// How many resources a uniform of this type has.
    pub fn resource_count(&self, ty: Type) -> usize {
        let types = &self.program.types;
        match (types.as_record(types.innermost(ty)), types.as_array(ty)) {
            _ if !types.summary(ty).objects => 0,
            (Some(_), Some((element, len))) => self.resource_count(element).saturating_mul(len as usize),
            (Some(record), _) => types.records[record].fields.iter().map(|field| self.resource_count(field.ty)).sum(),
            (None, _) => 1,
        }
    }

    pub fn field_place(&mut self, place: Place, ty: Type, index: u32) -> Place {
        let Some(record) = self.program.types.as_record(ty).map(|id| &self.program.types.records[id]) else {
            return place;
        };
        let field = &record.fields[index as usize];
        let slot = match place {
            Place::Value(value) => Place::Value(self.b.extract(value, field.slot)),
            Place::Pointer(pointer) => Place::Pointer(self.b.member_pointer(pointer, field.slot)),
            Place::Split(split) => {
                let earlier = || record.slots().take(field.slot as usize);
                let first = earlier().map(|it| self.resource_count(it.ty)).sum();
                let position = earlier().filter(|it| self.has_data(it.ty)).count() as u32;
                let data =
                    split.data.filter(|_| self.has_data(field.ty)).map(|data| self.b.member_pointer(data, position));
                self.split_place(field.ty, data, &split.resources[first..][..self.resource_count(field.ty)])
            }
            other => Place::Member(Box::new(other), self.b.uint(field.slot)),
        };
        match field.bits {
            Some((first, width)) => Place::Bits(Box::new(slot), BitField { first, width, ty: field.ty }),
            None => slot,
        }
    }

    pub fn element_place(&mut self, place: Place, index: Value) -> Place {
        match place {
            Place::Pointer(pointer) => Place::Pointer(self.b.element(pointer, index)),
            Place::Value(value) => Place::Value(self.member_at(value, index)),
            Place::Split(split)
                if let Some((element, len)) = self.program.types.as_array(split.ty)
                    && let Some(position) = self.b.bits(index).filter(|&it| it < len.into()) =>
            {
                let (data, count) = (split.data.map(|data| self.b.element(data, index)), self.resource_count(element));
                self.split_place(element, data, &split.resources[position as usize * count..][..count])
            }
            other => Place::Member(Box::new(other), index),
        }
    }

    fn member_at(&mut self, value: Value, index: Value) -> Value {
        let ty = self.b.ty(value);
        match self.b.index_in(index, ty) {
            _ if ty.is_scalar() => value,
            Some(index) => self.b.extract(value, index),
            None if ty.is_vector() => self.b.emit(Op::Index, Ty::scalar(ty.component()), &[value, index], 0),
            None => {
                let pointer =
                    if self.b.is_constant(value) { self.constant_table(value) } else { self.temporary(value) };
                let element = self.b.element(pointer, index);
                self.b.load(element)
            }
        }
    }

    pub fn temporary(&mut self, value: Value) -> Value {
        let ty = self.b.ty(value);
        let pointer = self.b.var(ty);
        self.b.store(pointer, value);
        pointer
    }

    /// The pointer of a place that has one.
    pub fn pointer_to(&mut self, place: &Place) -> Option<Value> {
        match place {
            Place::Pointer(pointer) => Some(*pointer),
            Place::Swizzle(inner, picks) if picks.len == 1 => {
                let pointer = self.pointer_to(inner)?;
                Some(self.component_pointer(pointer, picks.picks[0]))
            }
            _ => None,
        }
    }

    pub fn component_pointer(&mut self, mut pointer: Value, pick: u8) -> Value {
        if self.b.ty(pointer).pointee().is_matrix() {
            pointer = self.b.member_pointer(pointer, (pick / 4).into());
        }
        self.b.member_pointer(pointer, (pick % 4).into())
    }

    pub fn load(&mut self, place: &Place) -> Value {
        match place {
            Place::Value(value) => *value,
            Place::Pointer(pointer) => self.b.load(*pointer),
            Place::Split(split) => self.load_split(split),
            &Place::Texel { operands: [object, at, level], element } => {
                let texel = self.texel_type(element);
                let value =
                    self.b.emit(Op::TexelLoad, crate::types::numeric(texel), &[object, at, level, Value::NONE], 0);
                self.convert(value, texel, element)
            }
            Place::Swizzle(inner, picks) => {
                let whole = self.load(inner);
                let ty = self.b.ty(whole);
                if !ty.is_matrix() {
                    return self.b.swizzle(whole, picks.as_slice());
                }
                self.b.build(Ty::vector(ty.component(), picks.len.into()), |b, index| {
                    let pick = u32::from(picks.picks[index as usize]);
                    let row = b.extract(whole, pick / 4);
                    b.extract(row, pick % 4)
                })
            }
            Place::Member(inner, index) => {
                let whole = self.load(inner);
                self.member_at(whole, *index)
            }
            Place::View(inner, from, to) => {
                let whole = self.load(inner);
                self.convert(whole, *from, *to)
            }
            Place::Bits(inner, field) => {
                let word = self.load(inner);
                self.read_bits(word, *field)
            }
        }
    }

    fn load_split(&mut self, split: &Split) -> Value {
        let (ty, whole) = (self.ty(split.ty), Place::Split(Box::new(split.clone())));
        let mut members = Values::new();
        if let Some(record) = self.program.types.as_record(split.ty) {
            for (index, field) in (0..).zip(&self.program.types.records[record].fields) {
                let place = match self.field_place(whole.clone(), split.ty, index) {
                    Place::Bits(word, _) => *word,
                    place => place,
                };
                if members.len() as u32 == field.slot {
                    members.push(self.load(&place));
                }
            }
        } else {
            for index in 0..self.b.types.member_count(ty) {
                let index = self.b.uint(index);
                let place = self.element_place(whole.clone(), index);
                members.push(self.load(&place));
            }
        }
        self.b.construct(ty, &members)
    }

    pub fn store(&mut self, place: &Place, value: Value) {
        match place {
            Place::Pointer(pointer) => self.b.store(*pointer, value),
            Place::Value(_) | Place::Split(_) => self.not_implemented("writing to this kind of expression"),
            &Place::Texel { operands: [object, at, sample], element } => {
                let texel = self.convert(value, element, self.texel_type(element));
                self.b.emit(Op::TexelStore, Ty::VOID, &[object, at, texel, sample], 0);
            }
            // Other threads may own the other components, so each is stored alone.
            Place::Swizzle(inner, picks) if let Some(pointer) = self.pointer_to(inner) => {
                let ty = self.b.ty(pointer).pointee();
                if ty == self.b.ty(value) && picks.as_slice().is_sorted() {
                    return self.b.store(pointer, value);
                }
                for (index, &pick) in (0..).zip(picks.as_slice()) {
                    let (target, component) = (self.component_pointer(pointer, pick), self.b.extract(value, index));
                    self.b.store(target, component);
                }
            }
            Place::Swizzle(inner, picks) => {
                self.modify(inner, value, |pointer| Place::Swizzle(Box::new(Place::Pointer(pointer)), *picks))
            }
            Place::Member(inner, index) => {
                let whole = self.load(inner);
                let copy = self.temporary(whole);
                let member = match self.b.index_in(*index, self.b.ty(whole)) {
                    Some(index) => self.b.member_pointer(copy, index),
                    None => self.b.element(copy, *index),
                };
                self.b.store(member, value);
                let changed = self.b.load(copy);
                self.store(inner, changed);
            }
            Place::View(inner, whole, part) => {
                let old = self.load(inner);
                let new = self.overwrite((old, *whole), (value, *part));
                self.store(inner, new);
            }
            Place::Bits(inner, field) => {
                let word = self.load(inner);
                let word = self.write_bits(word, *field, value);
                self.store(inner, word);
            }
        }
    }

    /// Writes part of something that can only be read and written whole.
    fn modify(&mut self, whole: &Place, value: Value, part: impl FnOnce(Value) -> Place) {
        let old = self.load(whole);
        let copy = self.temporary(old);
        self.store(&part(copy), value);
        let changed = self.b.load(copy);
        self.store(whole, changed);
    }

    pub fn read_bits(&mut self, word: Value, field: BitField) -> Value {
        let scalar = self.bit_field_scalar(field.ty);
        let (word, spare) = (self.b.convert(word, scalar), u64::from(scalar.bits()) - u64::from(field.width));
        let steps = match scalar.is_signed() {
            true => [(Op::Shl, spare - u64::from(field.first)), (Op::Shr, spare)],
            false => [(Op::Shr, field.first.into()), (Op::And, mask(field))],
        };
        let value = steps.iter().fold(word, |value, &(op, bits)| self.with_constant(op, value, scalar, bits));
        self.b.convert(value, self.program.types.underlying(field.ty).elem().scalar())
    }

    pub fn write_bits(&mut self, word: Value, field: BitField, value: Value) -> Value {
        let scalar = self.b.ty(word).component();
        let value = self.b.convert(value, scalar);
        let value = self.with_constant(Op::And, value, scalar, mask(field));
        let value = self.with_constant(Op::Shl, value, scalar, field.first.into());
        let rest = self.with_constant(Op::And, word, scalar, !(mask(field) << field.first));
        self.b.same(Op::Or, &[rest, value])
    }

    /// An operation on a scalar or vector and the same bits in each component.
    pub fn with_constant(&mut self, op: Op, value: Value, scalar: Scalar, bits: u64) -> Value {
        let constant = self.b.constant(scalar, bits);
        let len = self.b.ty(value).columns();
        let constant = self.b.splat(constant, len);
        self.b.same(op, &[value, constant])
    }
}

fn mask(field: BitField) -> u64 {
    u64::MAX >> (64 - field.width)
}
