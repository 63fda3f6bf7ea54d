//! Sends the accesses of a buffer through its stored type.

use std::rc::Rc;

use base::HashMap;
use ir::{Builder, FunctionId, Module, Op, ResourceId, Ty, Value};

use super::shapes::{Form, Member, Shape};

/// Longer arrays are converted in a loop.
const UNROLLED_ELEMENTS: u32 = 4;

pub fn rewrite(module: &mut Module, shapes: &HashMap<ResourceId, Rc<Shape>>) {
    let mut it = Rewriter { shapes, places: HashMap::default(), converters: HashMap::default() };
    if shapes.values().any(|shape| !matches!(shape.form, Form::Same)) {
        crate::each_body(module, |module, body| module.rewrite(body, |b, value| it.instruction(b, value)));
    }
}

/// A pointer to a buffer's stored type.
pub fn stored_contents(b: &mut Builder, handle: Value) -> Value {
    let stored = b.resource_of(handle).and_then(|id| b.resources[id].stored).unwrap_or(Ty::VOID);
    b.push(Op::Contents, stored.pointer(), &[handle], 0)
}

/// What a pointer to the declared type has become.
#[derive(Clone)]
enum Place {
    Stored(Value, Rc<Shape>),
    /// A field, with the pointer to its struct.
    Field(Value, Member),
    /// One row of a matrix that is stored as columns.
    Row {
        matrix: Value,
        column: Rc<Shape>,
        row: Value,
    },
    /// A component of a vector of this type. Only a constant buffer has these, so they are never written.
    Component(Box<Place>, Ty, Value),
}

struct Rewriter<'a> {
    shapes: &'a HashMap<ResourceId, Rc<Shape>>,
    places: HashMap<Value, Place>,
    /// By the two types, and which way they convert.
    converters: HashMap<(Ty, Ty, bool), FunctionId>,
}

impl Rewriter<'_> {
    fn instruction(&mut self, b: &mut Builder, value: Value) -> Option<Value> {
        let (inst, first) = (b[value], *b.args(value).first()?);
        let place = match inst.op {
            Op::Contents => Place::Stored(Value::NONE, self.shapes.get(&b.resource_of(first)?)?.clone()),
            _ => self.places.get(&first)?.clone(),
        };
        let place = match (inst.op, place) {
            (Op::Contents, Place::Stored(_, shape)) => Place::Stored(stored_contents(b, first), shape),
            (Op::Field | Op::Element, whole) => {
                let index = if inst.op == Op::Field { b.uint(inst.imm as u32) } else { b.args(value)[1] };
                step(b, whole, b.ty(first).pointee(), index)
            }
            (Op::Load, place) => return Some(self.load(b, &place, inst.ty)),
            (Op::Store, place) => {
                self.store(b, &place, b.args(value)[1]);
                return Some(Value::NONE);
            }
            (_, Place::Stored(pointer, _)) => {
                b.lists[inst.args][0] = pointer;
                return None;
            }
            _ => return None,
        };
        self.places.insert(value, place);
        Some(value)
    }

    fn load(&mut self, b: &mut Builder, place: &Place, ty: Ty) -> Value {
        match place {
            Place::Stored(pointer, shape) => {
                let stored = b.load(*pointer);
                self.unpack(b, stored, shape, ty)
            }
            Place::Field(whole, member) => self.unpack_field(b, member, ty, |b, index| {
                let field = b.member_pointer(*whole, index);
                b.load(field)
            }),
            Place::Row { .. } => b.build(ty, |b, index| {
                let index = b.uint(index);
                let component = step(b, place.clone(), ty, index);
                self.load(b, &component, Ty::scalar(ty.component()))
            }),
            Place::Component(vector, whole, index) => {
                let vector = self.load(b, vector, *whole);
                b.emit(Op::Index, ty, &[vector, *index], 0)
            }
        }
    }

    fn store(&mut self, b: &mut Builder, place: &Place, value: Value) {
        match place {
            Place::Stored(pointer, shape) => {
                let stored = self.pack(b, value, shape);
                b.store(*pointer, stored);
            }
            Place::Row { .. } => (0..b.ty(value).columns()).for_each(|index| {
                let (part, index) = (b.extract(value, index), b.uint(index));
                let component = step(b, place.clone(), b.ty(value), index);
                self.store(b, &component, part);
            }),
            // An empty field, or a part of a constant buffer.
            Place::Field(..) | Place::Component(..) => {}
        }
    }

    fn unpack_field(
        &mut self,
        b: &mut Builder,
        member: &Member,
        ty: Ty,
        mut stored: impl FnMut(&mut Builder, u32) -> Value,
    ) -> Value {
        let mut part = |b: &mut Builder, index: u32, ty: Ty| {
            let stored = stored(b, member.fields.start + index);
            self.unpack(b, stored, &member.shape, ty)
        };
        match member.fields.len() {
            0 => b.zero(ty),
            1 => part(b, 0, ty),
            _ => b.build(ty, |b, index| part(b, index, Ty::scalar(ty.component()))),
        }
    }

    fn unpack(&mut self, b: &mut Builder, stored: Value, shape: &Shape, ty: Ty) -> Value {
        match &shape.form {
            Form::Same => stored,
            Form::Number => {
                let scalar = b.types.innermost(shape.ty).0.component();
                let number = match shape.ty.is_numeric() {
                    true => b.swizzle(stored, &[0, 1, 2, 3][..ty.columns() as usize]),
                    false => b.build(ty.with_component(scalar), |b, index| b.extract(stored, index)),
                };
                b.convert(number, ty.component())
            }
            Form::Vectors { are_columns: true, .. } if shape.ty.is_matrix() => b.push(Op::Transpose, ty, &[stored], 0),
            _ => self.convert(b, stored, ty, false, |it, b, stored| it.unpack_members(b, stored, shape, ty)),
        }
    }

    fn unpack_members(&mut self, b: &mut Builder, stored: Value, shape: &Shape, ty: Ty) -> Value {
        match &shape.form {
            Form::Struct(members) => b.build(ty, |b, index| {
                self.unpack_field(b, &members[index as usize], b.types.member(ty, index), |b, index| {
                    b.extract(stored, index)
                })
            }),
            Form::Vectors { inner, are_columns: true } => {
                let columns = map(b, stored, ty.transposed(), |b, column, ty| self.unpack(b, column, inner, ty));
                transposed(b, columns)
            }
            Form::Vectors { inner, .. } | Form::Array(inner) => {
                map(b, stored, ty, |b, member, ty| self.unpack(b, member, inner, ty))
            }
            Form::Same | Form::Number => self.unpack(b, stored, shape, ty),
        }
    }

    fn pack(&mut self, b: &mut Builder, value: Value, shape: &Shape) -> Value {
        match &shape.form {
            Form::Same => value,
            Form::Number => {
                let number = b.convert(value, b.types.innermost(shape.ty).0.component());
                if shape.ty.is_numeric() { number } else { b.build(shape.ty, |b, index| b.extract(number, index)) }
            }
            Form::Vectors { are_columns: true, .. } if shape.ty.is_matrix() => transposed(b, value),
            _ => self.convert(b, value, shape.ty, true, |it, b, value| it.pack_members(b, value, shape)),
        }
    }

    fn pack_members(&mut self, b: &mut Builder, value: Value, shape: &Shape) -> Value {
        match &shape.form {
            Form::Struct(members) => {
                b.build(shape.ty, |b, field| match members.iter().position(|it| it.fields.contains(&field)) {
                    Some(index) => {
                        let part = b.extract(value, index as u32);
                        self.pack(b, part, &members[index].shape)
                    }
                    None => b.module.zero(b.module.types.member(shape.ty, field)),
                })
            }
            Form::Vectors { inner, are_columns: true } => {
                let columns = transposed(b, value);
                map(b, columns, shape.ty, |b, column, _| self.pack(b, column, inner))
            }
            Form::Vectors { inner, .. } | Form::Array(inner) => {
                map(b, value, shape.ty, |b, member, _| self.pack(b, member, inner))
            }
            Form::Same | Form::Number => self.pack(b, value, shape),
        }
    }

    /// Calls the function that converts a value to a type, whose body `fill` writes the first time.
    fn convert(
        &mut self,
        b: &mut Builder,
        value: Value,
        to: Ty,
        packs: bool,
        fill: impl FnOnce(&mut Self, &mut Builder, Value) -> Value,
    ) -> Value {
        let from = b.ty(value);
        let function = self.converters.get(&(from, to, packs)).copied().unwrap_or_else(|| {
            let (verb, declared) = if packs { ("pack", from) } else { ("unpack", to) };
            let name = format!("{verb}_{}", b.type_name(declared));
            crate::define(b, name, &[("value", from)], |b, params| Some(fill(self, b, params[0])))
        });
        // A matrix's two types do not say whether it lies by rows or by columns.
        if !b.types.innermost(if packs { from } else { to }).0.is_matrix() {
            self.converters.insert((from, to, packs), function);
        }
        crate::call(b, function, &[value])
    }
}

/// The place of a member of a value of type `ty`.
fn step(b: &mut Builder, whole: Place, ty: Ty, index: Value) -> Place {
    let known = b.bits(index).map(|bits| bits as u32);
    match whole {
        Place::Stored(pointer, shape) => match &shape.form {
            Form::Same if b.types.as_struct(ty).is_some() => {
                Place::Stored(b.member_pointer(pointer, known.unwrap_or(0)), shape)
            }
            Form::Same => Place::Stored(b.element(pointer, index), shape),
            Form::Number if ty.is_scalar() => Place::Stored(pointer, shape),
            Form::Number => {
                let component = b.element(pointer, index);
                Place::Stored(component, Shape::of_number(b.ty(component).pointee()))
            }
            Form::Vectors { inner, are_columns: true } => {
                Place::Row { matrix: pointer, column: inner.clone(), row: index }
            }
            Form::Vectors { inner, .. } | Form::Array(inner) => Place::Stored(b.element(pointer, index), inner.clone()),
            Form::Struct(members) => match members[known.unwrap_or(0) as usize].clone() {
                Member { fields, shape } if fields.len() == 1 => {
                    Place::Stored(b.member_pointer(pointer, fields.start), shape)
                }
                member => Place::Field(pointer, member),
            },
        },
        Place::Row { matrix, column, row } => {
            let (pointer, rows) = (b.element(matrix, index), b.types.member_count(column.ty));
            // A column of one component may lie in a longer vector, which then has no other row to pick.
            step(b, Place::Stored(pointer, column), Ty::vector(ty.component(), rows.max(1)), row)
        }
        Place::Field(pointer, Member { fields, shape })
            if let Some(index) = known.filter(|&it| it < fields.len() as u32) =>
        {
            Place::Stored(b.member_pointer(pointer, fields.start + index), shape)
        }
        Place::Field(_, Member { ref fields, .. }) if fields.is_empty() => whole,
        whole => Place::Component(Box::new(whole), ty, index),
    }
}

fn transposed(b: &mut Builder, matrix: Value) -> Value {
    let ty = b.ty(matrix).transposed();
    if ty.is_proper_matrix() {
        return b.push(Op::Transpose, ty, &[matrix], 0);
    }
    b.build(ty, |b, row| {
        b.build(b.types.member(ty, 0), |b, column| {
            let vector = b.extract(matrix, column);
            b.extract(vector, row)
        })
    })
}

/// A value of type `to` whose members are converted from those of another.
fn map(b: &mut Builder, from: Value, to: Ty, mut convert: impl FnMut(&mut Builder, Value, Ty) -> Value) -> Value {
    let (len, member) = (b.types.member_count(to), b.types.member(to, 0));
    if len <= UNROLLED_ELEMENTS {
        return b.build(to, |b, index| {
            let part = b.extract(from, index);
            convert(b, part, member)
        });
    }
    let (source, result) = (b.var(b.ty(from)), b.var(to));
    b.store(source, from);
    crate::zero_fills::count(b, len, |b, index| {
        let [read, written] = [source, result].map(|array| b.element(array, index));
        let part = b.load(read);
        let converted = convert(b, part, member);
        b.store(written, converted);
    });
    b.load(result)
}
