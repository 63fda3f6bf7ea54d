//! Constant, structured and raw buffers. The legaliser has made each access one of numbers that lie side by side.

use ir::{ObjectKind, Op, Ty, view};
use rootsig::Class;
use smallvec::smallvec;

use super::code::{Record, Scalars};
use super::{Emitter, Fact, scalar_type};
use crate::ops::Dx;
use bitcode::{Type, Value};

const ROW_BYTES: u32 = 16;

impl Emitter<'_> {
    pub(super) fn buffer(&mut self, value: ir::Value) -> Scalars {
        let (inst, buffer) = (self.ir[value], self.ir.args(value)[0]);
        match inst.op {
            Op::RawLoad if self.ir.object(buffer).is_block() => self.load_constants(self.ir.view(value), inst.ty),
            Op::RawLoad => self.load_from_buffer(self.ir.view(value), inst.ty),
            Op::RawStore => self.store_to_buffer(self.ir.view(value)),
            _ => {
                let operands = [self.scalar(buffer), self.c.byte(if inst.op == Op::Increment { 1 } else { 255 })];
                let count = self.c.call(Dx::BufferUpdateCounter, Type::VOID, Type::I32, &operands);
                self.note(count, Fact::Counts(self.resource_of(buffer), inst.op == Op::Increment, self.span));
                smallvec![count]
            }
        }
    }

    fn load_constants(&mut self, it: view::RawAccess, ty: Ty) -> Scalars {
        let (id, first) = (self.resource_of(it.buffer), self.ir[it.offset].imm as u32);
        let (handle, rows) = (self.scalar(it.buffer), it.element.map(|rows| self.index(rows)));
        let (scalar, bytes) = (scalar_type(ty.component()), ty.component().bytes());
        let binding = self.resources.find(id).filter(|it| it.class == Class::Cbv && rows.is_none());
        let component = |at: u32| {
            let offset = first.wrapping_add(at * bytes);
            let row = self.c.offset(rows, offset / ROW_BYTES);
            let row = if self.ir.object(it.buffer).kind == ObjectKind::TextureBuffer {
                let (record, none) = (self.c.record(Record::Texel(scalar)), self.c.undef(Type::I32));
                self.c.call_once(Dx::BufferLoad, scalar, record, &[handle, row, none])
            } else {
                let record = self.c.record(Record::Row(scalar, ROW_BYTES / bytes));
                self.c.call(Dx::CBufferLoadLegacy, scalar, record, &[handle, row])
            };
            let value = self.c.field(row, offset % ROW_BYTES / bytes);
            self.note(value, Fact::ReadsConstant(id, offset));
            if binding.is_some_and(|it| offset / ROW_BYTES >= it.bytes.div_ceil(ROW_BYTES)) {
                self.note(value, Fact::Refused("this index into a constant buffer is out of bounds", self.span));
            }
            value
        };
        (0..ty.columns()).map(component).collect()
    }

    /// The handle and the two coordinates of an access, `skipped` bytes on.
    pub(super) fn buffer_operands(&mut self, it: view::RawAccess, skipped: u32) -> Scalars {
        let offset = self.index(it.offset);
        let offset = self.c.offset(Some(offset), skipped);
        match it.element {
            Some(element) => smallvec![self.scalar(it.buffer), self.index(element), offset],
            None => smallvec![self.scalar(it.buffer), offset, self.c.undef(Type::I32)],
        }
    }

    /// An offset into a raw buffer is only known to be a multiple of four.
    fn alignment(&mut self, it: view::RawAccess, ty: Ty) -> Value {
        self.c.int(ty.component().bytes().min(if it.element.is_none() { 4 } else { 8 }))
    }

    fn load_from_buffer(&mut self, it: view::RawAccess, ty: Ty) -> Scalars {
        let (scalar, count, alignment) = (scalar_type(ty.component()), ty.columns(), self.alignment(it, ty));
        if self.c.has_vectors && ty.is_vector() {
            let vector = self.c.module.ty(bitcode::TypeKind::Vector(scalar, count));
            let mut operands = self.buffer_operands(it, 0);
            operands.push(alignment);
            let vector = self.read(Dx::RawBufferVectorLoad, vector, 1, &operands)[0];
            return self.c.spread(vector);
        }
        let (is_new, mut scalars) = (self.minor() >= Dx::RawBufferLoad.since(), Scalars::new());
        for start in (0..count).step_by(4) {
            let (len, mut operands) =
                ((count - start).min(4), self.buffer_operands(it, start * ty.component().bytes()));
            if is_new {
                operands.extend([self.c.byte((1 << len) - 1), alignment]);
            }
            scalars.extend(self.read(if is_new { Dx::RawBufferLoad } else { Dx::BufferLoad }, scalar, len, &operands));
        }
        scalars
    }

    fn store_to_buffer(&mut self, it: view::RawAccess) -> Scalars {
        let stored = it.stored.unwrap_or(ir::Value::NONE);
        let (ty, values) = (self.ir.ty(stored), self.scalars(stored));
        let (scalar, alignment) = (scalar_type(ty.component()), self.alignment(it, ty));
        if self.is_long(ty) || ty.is_vector() && self.stays_whole(&[&values]) {
            let (mut operands, vector) = (self.buffer_operands(it, 0), self.c.gather(&values));
            operands.extend([vector, alignment]);
            self.c.command(Dx::RawBufferVectorStore, self.c.ty(vector), &operands);
            return Scalars::new();
        }
        let is_new = self.minor() >= Dx::RawBufferStore.since();
        for (chunk, start) in values.chunks(4).zip((0..).step_by(4)) {
            let mut operands = self.buffer_operands(it, start * ty.component().bytes());
            self.pad(&mut operands, chunk, 4, scalar);
            operands.push(self.c.byte((1 << chunk.len()) - 1));
            operands.extend(is_new.then_some(alignment));
            self.c.command(if is_new { Dx::RawBufferStore } else { Dx::BufferStore }, scalar, &operands);
        }
        Scalars::new()
    }
}
