//! From a path of indices to a scalar's place, and loads and stores that take a value apart.

use ir::{Builder, Op, Scalar, Ty, Value};

use super::Storer;
use super::flat::part_count;
use crate::buffers::offsets::{plus, sum, times};

#[derive(Clone, Copy)]
pub enum Memory {
    Flat {
        /// Indexes `Storer::parts`.
        part: u32,
        /// Whether a constant index is out of bounds.
        is_outside: bool,
        /// The component of a long vector, which is one element of the array.
        lane: Option<Value>,
    },
    /// A pointer in the stored type. It goes no further than a number, whose scalars the place's index counts.
    Struct(Value),
}

#[derive(Clone, Copy)]
pub struct Place {
    pub memory: Memory,
    /// As declared.
    pub ty: Ty,
    /// The index is the sum of these two.
    known: u32,
    computed: Option<Value>,
    row_major: bool,
    /// For a row of a matrix that lies by columns: how far apart its components are. Otherwise 0.
    gap: u32,
}

impl Place {
    pub fn new(memory: Memory, ty: Ty, row_major: bool) -> Self {
        Place { memory, ty, known: 0, computed: None, row_major, gap: 0 }
    }

    fn advance(&mut self, b: &mut Builder, index: Value, stride: u32) {
        match b.bits(index) {
            Some(known) => self.known = self.known.wrapping_add((known as u32).wrapping_mul(stride)),
            None => {
                let skipped = times(b, index, stride);
                self.computed = sum(b, self.computed, Some(skipped));
            }
        }
    }

    fn index(&self, b: &mut Builder) -> Value {
        plus(b, self.computed, self.known)
    }
}

impl Storer {
    pub(super) fn step(&mut self, b: &mut Builder, whole: &Place, index: Value) -> Place {
        let (index, count) = (b.convert(index, Scalar::U32), b.types.member_count(whole.ty));
        let at = b.bits(index).unwrap_or(0) as u32;
        let mut place = Place { ty: b.types.member(whole.ty, at), ..*whole };
        if let Some(definition) = b.types.as_struct(whole.ty) {
            let (earlier, own) = (&definition.fields[..at as usize], &definition.fields[at as usize]);
            place.row_major = own.row_major;
            match &mut place.memory {
                Memory::Flat { part, .. } => *part += earlier.iter().map(|it| part_count(&b.types, it.ty)).sum::<u32>(),
                Memory::Struct(pointer) => *pointer = b.member_pointer(*pointer, at),
            }
            return place;
        }
        match &mut place.memory {
            Memory::Flat { lane, is_outside, .. } if self.is_long(whole.ty) => {
                (*lane, *is_outside) = (Some(index), *is_outside || at >= count);
            }
            Memory::Flat { is_outside, .. } => {
                *is_outside |= at >= count;
                place.known = whole.known.wrapping_mul(count);
                place.computed = whole.computed.map(|outer| times(b, outer, count));
                place.advance(b, index, 1);
            }
            Memory::Struct(pointer) if !whole.ty.is_numeric() => *pointer = b.element(*pointer, index),
            Memory::Struct(_) if whole.ty.is_vector() => place.advance(b, index, whole.gap.max(1)),
            Memory::Struct(_) if whole.row_major => place.advance(b, index, whole.ty.columns()),
            Memory::Struct(_) => {
                place.gap = count;
                place.advance(b, index, 1);
            }
        }
        place
    }

    pub(super) fn is_long(&self, ty: Ty) -> bool {
        self.has_long_vectors && ty.is_long_vector()
    }

    /// A pointer to a scalar, an object or a long vector. `None` if a constant index is out of bounds.
    pub(super) fn address(&mut self, b: &mut Builder, place: &Place) -> Option<Value> {
        let index = place.index(b);
        match place.memory {
            Memory::Flat { is_outside: true, .. } => None,
            Memory::Flat { part, lane, .. } => {
                let whole = self.parts[part as usize];
                let element = match b.types.as_array(b.ty(whole).pointee()) {
                    Some((_, 0)) => return None,
                    Some(_) => b.element(whole, index),
                    None => whole,
                };
                Some(lane.map_or(element, |lane| b.element(element, lane)))
            }
            Memory::Struct(pointer) => Some(match in_vector(b, place) {
                Some((vector, index)) => b.element(vector, index),
                None if place.ty.is_numeric() => b.element(pointer, index),
                None => pointer,
            }),
        }
    }

    fn is_piece(&self, b: &Builder, place: &Place) -> bool {
        let is_whole_vector = matches!(place.memory, Memory::Flat { .. }) && self.is_long(place.ty);
        place.ty.is_scalar() || is_whole_vector || b.types.as_object(place.ty).is_some()
    }

    pub(super) fn load(&mut self, b: &mut Builder, place: &Place) -> Value {
        if let Some((vector, index)) = in_vector(b, place) {
            let whole = b.load(vector);
            return if b.ty(whole) == place.ty { whole } else { b.emit(Op::Index, place.ty, &[whole, index], 0) };
        } else if self.is_piece(b, place) {
            return match self.address(b, place) {
                Some(pointer) => b.load(pointer),
                None => b.undef(place.ty),
            };
        }
        b.build(place.ty, |b, index| {
            let index = b.uint(index);
            let member = self.step(b, place, index);
            self.load(b, &member)
        })
    }

    pub(super) fn store(&mut self, b: &mut Builder, place: &Place, value: Value) {
        if let Some((vector, index)) = in_vector(b, place) {
            let ty = b.ty(vector).pointee();
            let whole = if ty == place.ty { value } else { with_component(b, vector, index, value) };
            return b.store(vector, whole);
        } else if self.is_piece(b, place) {
            return self.address(b, place).into_iter().for_each(|pointer| b.store(pointer, value));
        }
        for index in 0..b.types.member_count(place.ty) {
            let (part, index) = (b.extract(value, index), b.uint(index));
            let member = self.step(b, place, index);
            self.store(b, &member, part);
        }
    }
}

/// A pointer to the vector that a scalar or a whole vector lies in, and the index of its first scalar there. DXC loads
/// and stores such vectors whole, so no driver has had to follow a pointer into one.
fn in_vector(b: &mut Builder, place: &Place) -> Option<(Value, Value)> {
    let Memory::Struct(pointer) = place.memory else { return None };
    let number = b.ty(pointer).pointee();
    if !number.is_vector() && !number.is_matrix() || !place.ty.is_scalar() && (place.ty.is_matrix() || place.gap != 0) {
        return None;
    }
    let index = place.index(b);
    if number.is_vector() {
        return Some((pointer, index));
    }
    let columns = b.uint(number.columns());
    let [row, column] = [Op::Div, Op::Rem].map(|op| b.same(op, &[index, columns]));
    Some((b.element(pointer, row), column))
}

fn with_component(b: &mut Builder, vector: Value, index: Value, scalar: Value) -> Value {
    let old = b.load(vector);
    match b.index_in(index, b.ty(old)) {
        Some(known) => b.push(Op::Insert, b.ty(old), &[old, scalar], known.into()),
        None => b.push(Op::InsertAt, b.ty(old), &[old, index, scalar], 0),
    }
}
