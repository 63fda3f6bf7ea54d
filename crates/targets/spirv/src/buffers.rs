//! Raw buffers, buffer addresses, counters and atomics.

use ir::{Atomic, ObjectKind, Op, Scalar, Space, Ty, Value};
use spirv::{Capability, Op as Spv, Scope, StorageClass};

use crate::arithmetic::unsigned;
use crate::instruction::NOTHING;
use crate::memory::{Index, Place};
use crate::resources::View;
use crate::{Id, Ids, Writer};

const UINT2: Ty = Ty::vector(Scalar::U32, 2);

impl Writer<'_> {
    pub(crate) fn buffer_operation(&mut self, value: Value) -> Id {
        let module = self.module;
        let (inst, args) = (&module[value], module.args(value));
        match inst.op {
            Op::RawLoad => self.raw_load(value, args[0], args[1]),
            Op::RawStore => self.raw_store(args[0], args[1], args[2]),
            Op::AddressLoad | Op::AddressStore => self.access_address(value),
            Op::Atomic => self.atomic(value),
            Op::Increment | Op::Decrement => {
                let mut counter = self.descriptor_place(args[0], View::Counter);
                counter.path.push(Index::Constant(0));
                let ty = self.counter_type();
                let (int, step) =
                    (self.ty(ty), self.number(Ty::INT, if inst.op == Op::Increment { 1.0 } else { -1.0 }));
                let (pointer, step) = (self.chain_as(&counter, int), self.bitcast(step, Ty::INT, ty));
                let old = op!(self, AtomicIAdd, ty, pointer, self.device_scope(), self.uint(0), step);
                if inst.op == Op::Increment {
                    self.bitcast(old, ty, inst.ty)
                } else {
                    op!(self, IAdd, inst.ty, old, step)
                }
            }
            Op::Stride => {
                let object = self.object_type(args[0]);
                let stride =
                    self.layouts.stride(&module.types, object.element, object.row_major, self.options.layout.storage());
                self.uint(stride)
            }
            _ => {
                let place = self.descriptor_place(args[0], View::Main);
                let block = self.chain_as(&place, place.block.unwrap_or(0));
                let len = op!(self, ArrayLength, Ty::UINT, block, 0);
                let is_raw = self.object_type(args[0]).kind == ObjectKind::RawBuffer;
                if is_raw { op!(self, IMul, Ty::UINT, len, self.uint(4)) } else { len }
            }
        }
    }

    /// `bytes >> shift`
    fn scale_down(&mut self, bytes: Index, shift: u32) -> Index {
        match bytes {
            Index::Constant(bytes) => Index::Constant(bytes >> shift),
            Index::Dynamic(id) => Index::Dynamic(op!(self, ShiftRightLogical, Ty::UINT, id, self.uint(shift))),
        }
    }

    /// A pointer to the word that is `step` after word `first` of a raw buffer.
    fn word(&mut self, buffer: &Place, first: Index, step: u32) -> Id {
        let mut place = buffer.clone();
        place.path.extend([Index::Constant(0), self.advance(first, Index::Constant(step), 1)]);
        let word = self.ty(place.ty);
        self.chain_as(&place, word)
    }

    /// A pointer to the word that holds a 16-bit component, and the bit at which it starts there.
    fn half_word(&mut self, buffer: &Place, offset: Index, component: u32) -> (Id, Id) {
        let offset = self.advance(offset, Index::Constant(component), 2);
        let shift = match offset {
            Index::Constant(bytes) => self.uint((bytes & 2) * 8),
            Index::Dynamic(id) => {
                op!(self, IMul, Ty::UINT, op!(self, BitwiseAnd, Ty::UINT, id, self.uint(2)), self.uint(8))
            }
        };
        let index = self.scale_down(offset, 2);
        (self.word(buffer, index, 0), shift)
    }

    fn raw_load(&mut self, value: Value, buffer: Value, offset: Value) -> Id {
        let ty = self.module.ty(value);
        let (buffer, offset) = (self.descriptor_place(buffer, View::Main), self.index(offset));
        let bits = ty.component().bits();
        let integers = if bits == 64 { ty } else { ty.with_component(unsigned(bits)) };
        let first = if bits == 16 { offset } else { self.scale_down(offset, 2) };
        let load = |w: &mut Self, step| {
            let pointer = w.word(&buffer, first, step);
            w.load_word(&buffer, pointer)
        };
        let component = |w: &mut Self, index| match bits {
            16 => {
                let (pointer, shift) = w.half_word(&buffer, offset, index);
                let low = op!(w, ShiftRightLogical, Ty::UINT, w.load_word(&buffer, pointer), shift);
                w.convert(low, Ty::UINT, Scalar::U16)
            }
            32 => load(w, index),
            _ => {
                let halves = op!(w, CompositeConstruct, UINT2, load(w, 2 * index), load(w, 2 * index + 1));
                op!(w, Bitcast, Ty::scalar(ty.component()), halves)
            }
        };
        if ty.is_vector() && self.ty(integers) == self.ty(ty) && !self.options.bindings.flatten_arrays {
            let components = (0..ty.columns()).map(|index| component(self, index)).collect();
            self.loaded.insert(value, components);
            return NOTHING;
        }
        let loaded = self.each(integers, component);
        self.bitcast(loaded, integers, ty)
    }

    fn raw_store(&mut self, buffer: Value, offset: Value, value: Value) -> Id {
        let (buffer, offset) = (self.descriptor_place(buffer, View::Main), self.index(offset));
        let ty = self.module.ty(value);
        let (scalar, bits) = (Ty::scalar(ty.component()), ty.component().bits());
        let part = if bits == 64 { scalar } else { Ty::scalar(unsigned(bits)) };
        let first = if bits == 16 { offset } else { self.scale_down(offset, 2) };
        for index in 0..ty.columns() {
            let component = self.component_of(value, index);
            let component = self.bitcast(component, scalar, part);
            match bits {
                // Another lane may be writing the word's other half.
                16 => {
                    let (pointer, shift) = self.half_word(&buffer, offset, index);
                    let (scope, relaxed) = (self.device_scope(), self.uint(0));
                    let kept = op!(self, ShiftRightLogical, Ty::UINT, self.uint(0xffff_0000), shift);
                    op!(self, AtomicAnd, Ty::UINT, pointer, scope, relaxed, kept);
                    let placed = op!(self, ShiftLeftLogical, Ty::UINT, op!(self, UConvert, Ty::UINT, component), shift);
                    op!(self, AtomicOr, Ty::UINT, pointer, scope, relaxed, placed);
                }
                32 => self.store_word(&buffer, first, index, component),
                _ => {
                    let halves = op!(self, Bitcast, UINT2, component);
                    for half in 0..2 {
                        let word = self.component(halves, UINT2, half);
                        self.store_word(&buffer, first, 2 * index + half, word);
                    }
                }
            }
        }
        NOTHING
    }

    fn access_address(&mut self, value: Value) -> Id {
        let module = self.module;
        let (inst, args) = (&module[value], module.args(value));
        let place = self.place_at(args[0], args.get(1).map_or(inst.ty, |&new| module.ty(new)), inst.imm as u32);
        let Some(new) = args.get(1).map(|&new| self.value(new)) else { return self.load(&place, None) };
        self.store(&place, None, new);
        NOTHING
    }

    fn load_word(&mut self, buffer: &Place, pointer: Id) -> Id {
        let word = self.ty(Ty::UINT);
        self.load_at(buffer, pointer, word)
    }

    fn store_word(&mut self, buffer: &Place, first: Index, step: u32, id: Id) {
        let pointer = self.word(buffer, first, step);
        self.store_at(buffer, pointer, id);
    }

    fn atomic(&mut self, value: Value) -> Id {
        let module = self.module;
        let (inst, args) = (&module[value], module.args(value));
        let (kind, scalar) = (Atomic::from_imm(inst.imm), inst.ty.component());
        let (pointer, stored) = self.atomic_pointer(args[0], scalar);
        if scalar.bits() == 64 {
            self.require(Capability::Int64Atomics);
        }
        let op = match kind {
            Atomic::Exchange => Spv::AtomicExchange,
            Atomic::Add if scalar.is_float() && stored.component().is_float() => {
                self.require(Capability::AtomicFloat32AddEXT);
                Spv::AtomicFAddEXT
            }
            _ if stored.component().is_float() => return self.lacks("this atomic operation on a float"),
            Atomic::CompareExchange => Spv::AtomicCompareExchange,
            _ if scalar.is_float() => return self.lacks("this atomic operation on a float"),
            Atomic::Add => Spv::AtomicIAdd,
            Atomic::And => Spv::AtomicAnd,
            Atomic::Or => Spv::AtomicOr,
            Atomic::Xor => Spv::AtomicXor,
            Atomic::Min if scalar.is_signed() => Spv::AtomicSMin,
            Atomic::Min => Spv::AtomicUMin,
            Atomic::Max if scalar.is_signed() => Spv::AtomicSMax,
            Atomic::Max => Spv::AtomicUMax,
        };
        let scope = if module[args[0]].space == Space::Workgroup {
            self.uint(Scope::Workgroup as u32)
        } else {
            self.device_scope()
        };
        let mut operands = Ids::from_slice(&[pointer, scope, self.uint(0)]);
        if kind == Atomic::CompareExchange {
            operands.push(operands[2]);
        }
        for &arg in args[1..].iter().filter(|arg| arg.is_some()) {
            let id = self.value(arg);
            operands.push(self.bitcast(id, inst.ty, stored));
        }
        let old = self.op(op, stored, &operands);
        self.bitcast(old, stored, inst.ty)
    }

    /// The pointer, and the type that it points to.
    fn atomic_pointer(&mut self, pointer: Value, scalar: Scalar) -> (Id, Ty) {
        let args = self.module.args(pointer);
        match self.module[pointer].op {
            Op::RawAddress => {
                let (view, shift) = if scalar.bits() == 64 { (View::Wide, 3) } else { (View::Main, 2) };
                let (buffer, offset) = (self.descriptor_place(args[0], view), self.index(args[1]));
                let index = self.scale_down(offset, shift);
                (self.word(&buffer, index, 0), buffer.ty)
            }
            Op::TexelAddress => self.texel_pointer(args[0], args[1]),
            _ => {
                let place = self.place(pointer);
                if matches!(place.class, StorageClass::Function | StorageClass::Private) {
                    self.lacks("an atomic operation on a local or static variable");
                }
                (self.pointer_id(pointer), place.ty.with_component(place.form.scalar(place.ty.component())))
            }
        }
    }
}
