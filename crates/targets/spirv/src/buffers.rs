//! Sizes of buffers, counters and atomics.

use ir::{Atomic, Op, Space, Ty, Value};
use spirv::{Capability, Op as Spv, Scope};

use crate::memory::Index;
use crate::resources::View;
use crate::{Id, Ids, Writer};

impl Writer<'_> {
    pub(crate) fn buffer_operation(&mut self, value: Value) -> Id {
        let module = self.module;
        let (inst, args) = (&module[value], module.args(value));
        match inst.op {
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
            _ => {
                let place = self.descriptor_place(args[0], View::Main);
                let block = self.chain_as(&place, place.block.unwrap_or(0));
                op!(self, ArrayLength, Ty::UINT, block, 0)
            }
        }
    }

    fn atomic(&mut self, value: Value) -> Id {
        let module = self.module;
        let (inst, args) = (&module[value], module.args(value));
        let (kind, scalar) = (Atomic::from_imm(inst.imm), inst.ty.component());
        let (pointer, stored) = self.atomic_pointer(args[0]);
        if scalar.bits() == 64 {
            self.require(Capability::Int64Atomics);
        }
        let op = match kind {
            Atomic::Exchange => Spv::AtomicExchange,
            Atomic::Add if scalar.is_float() => {
                self.require(Capability::AtomicFloat32AddEXT);
                Spv::AtomicFAddEXT
            }
            Atomic::CompareExchange => Spv::AtomicCompareExchange,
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
    fn atomic_pointer(&mut self, pointer: Value) -> (Id, Ty) {
        let args = self.module.args(pointer);
        match self.module[pointer].op {
            Op::RawAddress => {
                let (mut place, offset) = (self.descriptor_place(args[0], View::Wide), self.value(args[1]));
                let index = op!(self, ShiftRightLogical, Ty::UINT, offset, self.uint(3));
                place.path.extend([Index::Constant(0), Index::Dynamic(index)]);
                let word = self.ty(place.ty);
                (self.chain_as(&place, word), place.ty)
            }
            Op::TexelAddress => self.texel_pointer(args[0], args[1]),
            _ => (self.pointer_id(pointer), self.module.ty(pointer).pointee()),
        }
    }
}
