//! Constant, structured and raw buffers.

use base::Result;
use ir::{ObjectKind, Op, Scalar, TypeKind};
use rootsig::Class;
use smallvec::smallvec;

use super::code::{Record, Scalars};
use super::memory::{Index, Memory, Place, Sum};
use super::vectors::transposed;
use super::{Emitter, Fact, scalar_type};
use crate::ops::Dx;
use crate::resources::Binding;
use bitcode::{Type, Value};

const ROW_BYTES: u32 = 16;

impl Emitter<'_> {
    pub(super) fn buffer(&mut self, value: ir::Value) -> Result<Scalars> {
        let (inst, args) = (self.ir[value], self.ir.args(value));
        let raw_place = |it: &mut Self, ty| {
            let offset = Sum { known: 0, computed: Some(it.index(args[1])) };
            Place { memory: Memory::Buffer { handle: args[0], element: None }, ty, offset, row_major: true, gap: 0 }
        };
        Ok(match inst.op {
            Op::RawLoad => {
                let place = raw_place(self, inst.ty);
                self.load_from_buffer(&place)
            }
            Op::RawStore => {
                let (place, values) = (raw_place(self, self.ir.ty(args[2])), self.raw(args[2]));
                self.store_to_buffer(&place, &values);
                Scalars::new()
            }
            Op::Increment | Op::Decrement => {
                let operands = [self.scalar(args[0]), self.c.byte(if inst.op == Op::Increment { 1 } else { 255 })];
                let count = self.c.call(Dx::BufferUpdateCounter, Type::VOID, Type::I32, &operands);
                self.note(count, Fact::Counts(self.resource_of(args[0]), inst.op == Op::Increment, self.span));
                smallvec![count]
            }
            _ => return self.not_implemented(value),
        })
    }

    pub(super) fn step_in_buffer(&mut self, whole: &Place, place: &mut Place, index: Index) {
        let is_rows = matches!(whole.memory, Memory::Constants { .. });
        let bytes = whole.ty.component().bytes();
        let stride = match (self.ir.types.kind(whole.ty), &mut place.memory, index) {
            (TypeKind::Array(..), Memory::Buffer { element: element @ None, .. }, _) => {
                *element = Some(self.index_value(index));
                return;
            }
            (TypeKind::Struct(_), _, Index::Known(field)) => {
                place.offset.known = place.offset.known.wrapping_add(self.layouts.offset(is_rows, whole.ty, field));
                return;
            }
            (TypeKind::Array(element, _), ..) => self.layouts.stride(is_rows, element, whole.row_major),
            (TypeKind::Matrix(_, rows, columns), ..) => {
                let line = bytes * if whole.row_major { columns } else { rows };
                let line = if is_rows { line.next_multiple_of(ROW_BYTES) } else { line };
                place.gap = if whole.row_major { 0 } else { line };
                if whole.row_major { line } else { bytes }
            }
            _ if whole.gap > 0 => whole.gap,
            _ => bytes,
        };
        match (&mut place.memory, index) {
            (Memory::Constants { .. }, Index::Computed(_)) if stride % ROW_BYTES == 0 => {
                self.add(&mut place.offset, index, stride / ROW_BYTES)
            }
            (Memory::Constants { is_outside, .. }, Index::Known(at))
                if whole.ty.is_vector() && at >= whole.ty.columns() =>
            {
                *is_outside = true
            }
            (Memory::Constants { lane, .. }, Index::Computed(index)) => {
                *lane = Some((index, stride, self.ir.types.member_count(whole.ty)))
            }
            _ => self.add(&mut place.offset, index, stride),
        }
    }

    pub(super) fn load_constant(&mut self, place: &Place) -> Value {
        let Memory::Constants { handle, lane, is_outside } = place.memory else {
            unreachable!("it is in a constant buffer")
        };
        let (index, stride, count) = lane.unwrap_or((Value::Block(0), 0, 1));
        let at = |lane: u32| Sum { known: place.offset.known.wrapping_add(lane * stride), ..place.offset };
        let mut choices = Scalars::new();
        (0..count).for_each(|lane| choices.push(self.constant_at(handle, place.ty.component(), at(lane))));
        let value = self.choose(index, &choices);
        let id = self.resource_of(handle);
        self.note(value, Fact::ReadsConstant(id, place.offset.known));
        let is_past_end =
            |it: &Binding| it.class == Class::Cbv && place.offset.known / ROW_BYTES >= it.bytes.div_ceil(ROW_BYTES);
        if is_outside || place.offset.computed.is_none() && self.resources.find(id).is_some_and(is_past_end) {
            self.note(value, Fact::Refused("this index into a constant buffer is out of bounds", self.span));
        }
        value
    }

    fn constant_at(&mut self, buffer: ir::Value, scalar: Scalar, offset: Sum) -> Value {
        let (handle, row) = (self.scalar(buffer), self.c.offset(offset.computed, offset.known / ROW_BYTES));
        let byte = offset.known % ROW_BYTES;
        if self.object(buffer).kind == ObjectKind::TextureBuffer {
            let (record, none) = (self.c.record(Record::Texel(Type::I32)), self.c.undef(Type::I32));
            let row = self.c.call_once(Dx::BufferLoad, Type::I32, record, &[handle, row, none]);
            let word = self.c.field(row, byte / 4);
            let (bits, integer) = match scalar.bits() {
                64 => {
                    let high = self.c.field(row, byte / 4 + 1);
                    return self.join(scalar, [word, high]);
                }
                16 => {
                    let half = self.math_with(Op::Shr, Scalar::U32, word, (byte % 4 * 8).into());
                    (self.convert(half, Scalar::U32, Scalar::U16), Scalar::U16)
                }
                _ => (word, Scalar::U32),
            };
            let wide = self.component(Op::Bitcast, integer, scalar.stored(), &[bits]);
            return self.convert(wide, scalar.stored(), scalar);
        }
        let passed = if scalar == Scalar::Bool { Scalar::U32 } else { scalar };
        let record = self.c.record(Record::Row(scalar_type(passed), ROW_BYTES / scalar.bytes()));
        let row = self.c.call(Dx::CBufferLoadLegacy, scalar_type(passed), record, &[handle, row]);
        let value = self.c.field(row, byte / scalar.bytes());
        self.convert(value, passed, scalar)
    }

    /// A 64-bit scalar from its low and high words.
    pub(super) fn join(&mut self, scalar: Scalar, halves: [Value; 2]) -> Value {
        if scalar.is_float() {
            return self.component(Op::MakeDouble, Scalar::U32, scalar, &halves);
        }
        let [low, high] = halves.map(|half| self.convert(half, Scalar::U32, Scalar::U64));
        let high = self.math_with(Op::Shl, Scalar::U64, high, 32.0);
        self.math(Op::Or, Scalar::U64, &[low, high])
    }

    pub(super) fn split(&mut self, scalar: Scalar, value: Value) -> [Value; 2] {
        if scalar.is_float() {
            return [Op::DoubleLow, Op::DoubleHigh].map(|op| self.component(op, scalar, Scalar::U32, &[value]));
        }
        let high = self.math_with(Op::Shr, Scalar::U64, value, 32.0);
        [value, high].map(|half| self.convert(half, Scalar::U64, Scalar::U32))
    }

    /// The type in which scalars cross to and from a buffer.
    fn transferred(&self, place: &Place) -> Scalar {
        let scalar = place.ty.component().stored();
        let is_raw = matches!(place.memory, Memory::Buffer { element: None, .. });
        let needs_words = scalar.bits() == 64 && self.minor() < 3 || scalar.bits() == 32 && is_raw && self.minor() < 2;
        if needs_words { Scalar::U32 } else { scalar }
    }

    /// The handle and the two coordinates of a place, `skipped` bytes on.
    pub(super) fn buffer_operands(&mut self, place: &Place, skipped: u32) -> Scalars {
        let Memory::Buffer { handle, element } = place.memory else { unreachable!("it is in a buffer") };
        let offset = self.c.offset(place.offset.computed, place.offset.known.wrapping_add(skipped));
        match element {
            Some(element) => smallvec![self.scalar(handle), element, offset],
            None => smallvec![self.scalar(handle), offset, self.c.undef(Type::I32)],
        }
    }

    /// An offset into a raw buffer is only known to be a multiple of four.
    fn alignment(&mut self, place: &Place, passed: Scalar) -> Value {
        let is_raw = matches!(place.memory, Memory::Buffer { element: None, .. });
        self.c.int(if is_raw { passed.bytes().min(4) } else { passed.bytes() })
    }

    /// A number whose scalars lie side by side.
    pub(super) fn load_from_buffer(&mut self, place: &Place) -> Scalars {
        let (scalar, passed) = (place.ty.component(), self.transferred(place));
        if self.c.has_vectors && place.ty.is_vector() {
            return self.load_vector(place, passed);
        }
        let (ty, parts) = (scalar_type(passed), scalar.bytes() / passed.bytes());
        let (count, record) = (self.ir.types.leaf_count(place.ty) as u32 * parts, self.c.record(Record::Texel(ty)));
        let mut pieces = Scalars::new();
        for start in (0..count).step_by(4) {
            let (len, mut operands) = ((count - start).min(4), self.buffer_operands(place, start * passed.bytes()));
            let op = if self.minor() >= Dx::RawBufferLoad.since() {
                operands.extend([self.c.byte((1 << len) - 1), self.alignment(place, passed)]);
                Dx::RawBufferLoad
            } else {
                Dx::BufferLoad
            };
            let read = self.c.call(op, ty, record, &operands);
            self.last_read = Some(read);
            pieces.extend((0..len).map(|at| self.c.field(read, at)));
        }
        let whole = |pieces: &[Value]| match *pieces {
            [low, high] => self.join(scalar, [low, high]),
            _ => {
                let wide = self.component(Op::Bitcast, passed, scalar.stored(), pieces);
                self.convert(wide, scalar.stored(), scalar)
            }
        };
        let values: Scalars = pieces.chunks(parts as usize).map(whole).collect();
        if place.ty.is_matrix() && !place.row_major { transposed(&values, place.ty.rows() as usize) } else { values }
    }

    fn load_vector(&mut self, place: &Place, passed: Scalar) -> Scalars {
        let ty = self.c.module.ty(bitcode::TypeKind::Vector(scalar_type(passed), place.ty.columns()));
        let (record, mut operands) = (self.c.record(Record::Texel(ty)), self.buffer_operands(place, 0));
        operands.push(self.alignment(place, passed));
        let read = self.c.call(Dx::RawBufferVectorLoad, ty, record, &operands);
        self.last_read = Some(read);
        let vector = self.c.field(read, 0);
        let vector = self.convert(vector, passed, place.ty.component());
        self.c.spread(vector)
    }

    pub(super) fn store_to_buffer(&mut self, place: &Place, values: &[Value]) {
        let (scalar, passed) = (place.ty.component(), self.transferred(place));
        if self.is_long(place.ty) || place.ty.is_vector() && self.stays_whole(&[values]) {
            let (values, mut operands) = (self.convert_all(values, scalar, passed), self.buffer_operands(place, 0));
            let vector = self.c.gather(&values);
            operands.extend([vector, self.alignment(place, passed)]);
            return self.c.command(Dx::RawBufferVectorStore, self.c.ty(vector), &operands);
        }
        let is_by_column = place.ty.is_matrix() && !place.row_major;
        let mut pieces = Scalars::new();
        for value in if is_by_column { transposed(values, place.ty.columns() as usize) } else { values.into() } {
            let value = self.defined(value);
            if scalar.bytes() > passed.bytes() {
                pieces.extend(self.split(scalar, value));
            } else {
                let wide = self.convert(value, scalar, scalar.stored());
                pieces.push(self.component(Op::Bitcast, scalar.stored(), passed, &[wide]));
            }
        }
        for (chunk, start) in pieces.chunks(4).zip((0..).step_by(4)) {
            let mut operands = self.buffer_operands(place, start * passed.bytes());
            self.pad(&mut operands, chunk, 4, scalar_type(passed));
            operands.push(self.c.byte((1 << chunk.len()) - 1));
            let is_new = self.minor() >= Dx::RawBufferStore.since();
            operands.extend(is_new.then(|| self.alignment(place, passed)));
            self.c.command(if is_new { Dx::RawBufferStore } else { Dx::BufferStore }, scalar_type(passed), &operands);
        }
    }
}
