//! Sends the accesses of a buffer through its stored type.

use std::rc::Rc;

use base::HashMap;
use ir::{Builder, FunctionId, Module, Op, Scalar, Ty, Value};

use super::Root;
use super::shape::{Form, Member, Shape};

/// Longer arrays are converted in a loop.
const UNROLLED_ELEMENTS: u32 = 4;
const UNROLLED_SCALARS: u64 = 1024;

pub fn rewrite(module: &mut Module, shapes: &HashMap<Root, Rc<Shape>>) {
    let mut it = Rewriter::default();
    let mut replace = |b: &mut Builder, value: Value| {
        let first = *b.args(value).first()?;
        if b[value].op == Op::Contents {
            return Some(it.start(b, value, shapes.get(&Root::of(b, value)?)?));
        } else if let Some(id) = b.global_at(first) {
            it.start_global(b, first, id, shapes.get(&Root::Global(id))?);
        }
        it.instruction(b, value)
    };
    if shapes.values().any(|shape| !matches!(shape.form, Form::Same)) {
        crate::each_body(module, |module, body| module.rewrite(body, &mut replace));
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

#[derive(Default)]
pub struct Rewriter {
    places: HashMap<Value, Place>,
    /// By the two types, which way they convert, and whether a matrix lies by columns, which its types may not show.
    converters: HashMap<(Ty, Ty, bool, bool), FunctionId>,
    /// Whether values are converted in place, and not by functions. Nobody reads such code.
    pub inlines: bool,
}

impl Rewriter {
    /// Replaces a `Contents` or `Pointee` by one of the stored type.
    pub fn start(&mut self, b: &mut Builder, root: Value, shape: &Rc<Shape>) -> Value {
        let (inst, operand) = (b[root], b.args(root)[0]);
        let pointer = b.push(inst.op, shape.ty.pointer(), &[operand], inst.imm);
        self.places.insert(root, stored_at(b, pointer, shape));
        root
    }

    /// Sends what uses `root` to a global of the stored type.
    pub fn start_global(&mut self, b: &mut Builder, root: Value, stored: ir::GlobalId, shape: &Rc<Shape>) {
        self.places.insert(root, Place::Stored(b.global_pointer(stored), shape.clone()));
    }

    /// What has become of a pointer, if it is one pointer still.
    pub fn stored(&self, pointer: Value) -> Option<(Value, Rc<Shape>)> {
        if let Place::Stored(pointer, shape) = self.places.get(&pointer)? {
            Some((*pointer, shape.clone()))
        } else {
            None
        }
    }

    pub fn instruction(&mut self, b: &mut Builder, value: Value) -> Option<Value> {
        let (inst, first) = (b[value], *b.args(value).first()?);
        let place = match (inst.op, self.places.get(&first)?.clone()) {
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
            Place::Stored(pointer, shape) if !shape.hides_members() => {
                let stored = b.load(*pointer);
                self.unpack(b, stored, shape, ty)
            }
            Place::Field(whole, member) => self.unpack_field(b, member, ty, |b, index| {
                let field = b.member_pointer(*whole, index);
                b.load(field)
            }),
            Place::Row { .. } | Place::Stored(..) => b.build(ty, |b, index| {
                let (member, index) = (b.types.member(ty, index), b.uint(index));
                let part = step(b, place.clone(), ty, index);
                self.load(b, &part, member)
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

    pub fn unpack(&mut self, b: &mut Builder, stored: Value, shape: &Shape, ty: Ty) -> Value {
        match &shape.form {
            Form::Same => stored,
            _ if shape.is_alike => b.push(Op::Recast, ty, &[stored], 0),
            Form::Address => b.build(ty, |b, _| b.push(Op::Recast, Ty::scalar(Scalar::U64), &[stored], 0)),
            Form::Number => {
                let scalar = b.types.innermost(shape.ty).0.component();
                let number = match shape.ty.is_numeric() {
                    true => b.swizzle(stored, &[0, 1, 2, 3][..ty.columns() as usize]),
                    false if b.types.stride(shape.ty) > 0 => {
                        b.push(Op::Recast, ty.with_component(scalar), &[stored], 0)
                    }
                    false => b.build(ty.with_component(scalar), |b, index| b.extract(stored, index)),
                };
                b.convert(number, ty.component())
            }
            Form::Wrapped(inner) => {
                let stored = b.extract(stored, 0);
                self.unpack(b, stored, inner, ty)
            }
            Form::Vectors { are_columns: true, .. } if shape.ty.is_matrix() => b.push(Op::Transpose, ty, &[stored], 0),
            _ => self.convert(b, stored, ty, (false, shape), |it, b, stored| it.unpack_members(b, stored, shape, ty)),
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
                let columns =
                    map(b, self.unrolled(), stored, ty.transposed(), |b, column, ty| self.unpack(b, column, inner, ty));
                transposed(b, columns)
            }
            Form::Vectors { inner, .. } | Form::Array(inner) => {
                map(b, self.unrolled(), stored, ty, |b, member, ty| self.unpack(b, member, inner, ty))
            }
            Form::Same | Form::Number | Form::Wrapped(_) | Form::Address => self.unpack(b, stored, shape, ty),
        }
    }

    pub fn pack(&mut self, b: &mut Builder, value: Value, shape: &Shape) -> Value {
        match &shape.form {
            Form::Same => value,
            _ if shape.is_alike => b.push(Op::Recast, shape.ty, &[value], 0),
            Form::Address => {
                let address = b.extract(value, 0);
                b.push(Op::Recast, shape.ty, &[address], 0)
            }
            Form::Number => {
                let number = b.convert(value, b.types.innermost(shape.ty).0.component());
                match shape.ty.is_numeric() {
                    true => number,
                    false if b.types.stride(shape.ty) > 0 => b.push(Op::Recast, shape.ty, &[number], 0),
                    false => b.build(shape.ty, |b, index| b.extract(number, index)),
                }
            }
            Form::Wrapped(inner) => b.build(shape.ty, |b, field| match field {
                0 => self.pack(b, value, inner),
                _ => b.module.zero(b.module.types.member(shape.ty, field)),
            }),
            Form::Vectors { are_columns: true, .. } if shape.ty.is_matrix() => transposed(b, value),
            _ => self.convert(b, value, shape.ty, (true, shape), |it, b, value| it.pack_members(b, value, shape)),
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
                map(b, self.unrolled(), columns, shape.ty, |b, column, _| self.pack(b, column, inner))
            }
            Form::Vectors { inner, .. } | Form::Array(inner) => {
                map(b, self.unrolled(), value, shape.ty, |b, member, _| self.pack(b, member, inner))
            }
            Form::Same | Form::Number | Form::Wrapped(_) | Form::Address => self.pack(b, value, shape),
        }
    }

    /// The scalars that are converted without a loop, however long their array is.
    fn unrolled(&self) -> u64 {
        if self.inlines { UNROLLED_SCALARS } else { 0 }
    }

    /// Calls the function that converts a value to a type, whose body `fill` writes the first time.
    fn convert(
        &mut self,
        b: &mut Builder,
        value: Value,
        to: Ty,
        (packs, shape): (bool, &Shape),
        fill: impl FnOnce(&mut Self, &mut Builder, Value) -> Value,
    ) -> Value {
        if self.inlines {
            return fill(self, b, value);
        }
        let from = b.ty(value);
        let key = (from, to, packs, shape.has_columns());
        let function = self.converters.get(&key).copied().unwrap_or_else(|| {
            let (verb, declared) = if packs { ("encode", from) } else { ("decode", to) };
            let name = format!("{verb}_{}", b.type_name(declared));
            crate::define(b, name, &[("value", from)], |b, params| Some(fill(self, b, params[0])))
        });
        self.converters.insert(key, function);
        crate::call(b, function, &[value])
    }
}

/// Steps into the struct that may be around a stored value.
fn unwrapped(b: &mut Builder, pointer: Value, shape: &Rc<Shape>) -> (Value, Rc<Shape>) {
    match &shape.form {
        Form::Wrapped(inner) => (b.member_pointer(pointer, 0), inner.clone()),
        _ => (pointer, shape.clone()),
    }
}

fn stored_at(b: &mut Builder, pointer: Value, shape: &Rc<Shape>) -> Place {
    let (pointer, shape) = unwrapped(b, pointer, shape);
    Place::Stored(pointer, shape)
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
            Form::Address => Place::Stored(pointer, shape),
            Form::Number => {
                let component = b.element(pointer, index);
                Place::Stored(component, Rc::new(Shape::new(b.ty(component).pointee(), Form::Number)))
            }
            Form::Vectors { inner, are_columns: true } => {
                Place::Row { matrix: pointer, column: inner.clone(), row: index }
            }
            Form::Vectors { inner, .. } | Form::Array(inner) => {
                let element = b.element(pointer, index);
                stored_at(b, element, inner)
            }
            Form::Wrapped(_) => {
                let inner = stored_at(b, pointer, &shape);
                step(b, inner, ty, index)
            }
            Form::Struct(members) => match members[known.unwrap_or(0) as usize].clone() {
                Member { offset: Some(offset), shape, .. } => {
                    let offset = b.uint(offset);
                    Place::Stored(b.push(Op::RawAddress, shape.ty.pointer(), &[pointer, offset], 0), shape)
                }
                Member { fields, shape, .. } if fields.len() == 1 => {
                    Place::Stored(b.member_pointer(pointer, fields.start), shape)
                }
                member => Place::Field(pointer, member),
            },
        },
        Place::Row { matrix, column, row } => {
            let pointer = b.element(matrix, index);
            let (pointer, column) = unwrapped(b, pointer, &column);
            let rows = b.types.member_count(column.ty);
            // A column of one component may lie in a longer vector, which then has no other row to pick.
            step(b, Place::Stored(pointer, column), Ty::vector(ty.component(), rows.max(1)), row)
        }
        Place::Field(pointer, Member { fields, shape, .. })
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
fn map(
    b: &mut Builder,
    unrolled: u64,
    from: Value,
    to: Ty,
    mut convert: impl FnMut(&mut Builder, Value, Ty) -> Value,
) -> Value {
    let (len, member) = (b.types.member_count(to), b.types.member(to, 0));
    if len <= UNROLLED_ELEMENTS || b.types.leaf_count(to) <= unrolled {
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
