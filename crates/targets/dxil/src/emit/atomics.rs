//! Atomic operations: LLVM's own on group-shared memory and records, and DXIL's on resources.

use base::Result;
use ir::{Atomic, Op, Scalar, Space};
use smallvec::smallvec;

use super::code::Scalars;
use super::{Emitter, Fact, scalar_type};
use crate::ops::Dx;
use bitcode::{GROUP_SHARED, Type, Value};

impl Emitter<'_> {
    pub(super) fn atomic(&mut self, value: ir::Value) -> Result<Value> {
        let (inst, args) = (self.ir[value], self.ir.args(value));
        let (kind, scalar) = (Atomic::from_imm(inst.imm), inst.ty.component());
        // Floats are exchanged as their bits.
        let integer = if scalar.is_float() { Scalar::U32 } else { scalar };
        let operands = args[1..].iter().rev().filter(|arg| arg.is_some());
        let operands: Scalars = operands
            .map(|&arg| {
                let value = self.scalar(arg);
                self.component(Op::Bitcast, scalar, integer, &[value])
            })
            .collect();
        let old = if !matches!(self.ir[args[0]].op, Op::RawAddress | Op::TexelAddress) {
            let Some(mut pointer) = self.address(args[0])? else { return Ok(self.c.undef(scalar_type(scalar))) };
            if self.ir.ty(args[0]).pointee().component().is_float() {
                let is_shared = self.ir[args[0]].space == Space::Workgroup;
                let space = if is_shared { GROUP_SHARED } else { bitcode::NODE_RECORDS };
                let ty = self.c.module.pointer(scalar_type(integer), space);
                pointer = self.c.cast(bitcode::Cast::Bitcast, ty, pointer);
            }
            self.shared_atomic(kind, integer, pointer, &operands)
        } else {
            self.resource_atomic(kind, integer, args[0], &operands)
        };
        Ok(self.component(Op::Bitcast, integer, scalar, &[old]))
    }

    fn shared_atomic(&mut self, kind: Atomic, scalar: Scalar, pointer: Value, operands: &[Value]) -> Value {
        let (ty, args) = (scalar_type(scalar), [&[pointer], operands].concat());
        let op = match (kind, scalar.is_signed()) {
            (Atomic::CompareExchange, _) => {
                let pair = self.c.module.structure("", &[ty, Type::I1]);
                let pair = self.c.push(bitcode::Op::CompareExchange, pair, &args);
                return self.c.field(pair, 0);
            }
            (Atomic::Add, _) => bitcode::Atomic::Add,
            (Atomic::And, _) => bitcode::Atomic::And,
            (Atomic::Or, _) => bitcode::Atomic::Or,
            (Atomic::Xor, _) => bitcode::Atomic::Xor,
            (Atomic::Min, true) => bitcode::Atomic::Min,
            (Atomic::Min, false) => bitcode::Atomic::UMin,
            (Atomic::Max, true) => bitcode::Atomic::Max,
            (Atomic::Max, false) => bitcode::Atomic::UMax,
            (Atomic::Exchange, _) => bitcode::Atomic::Exchange,
        };
        self.c.push(bitcode::Op::Atomic(op), ty, &args)
    }

    fn resource_atomic(&mut self, kind: Atomic, scalar: Scalar, pointer: ir::Value, values: &[Value]) -> Value {
        let resource = self.ir.args(pointer)[0];
        let coordinates = match self.ir[pointer].op {
            Op::RawAddress => self.buffer_operands(self.ir.view(pointer), 0)[1..].into(),
            _ => self.scalars_as(self.ir.args(pointer)[1], Scalar::I32),
        };
        let mut operands: Scalars = smallvec![self.scalar(resource)];
        let code = match kind {
            Atomic::Min | Atomic::Max if !scalar.is_signed() => Some(kind as u32 + 2),
            Atomic::Exchange => Some(8),
            Atomic::CompareExchange => None,
            _ => Some(kind as u32),
        };
        operands.extend(code.map(|code| self.c.int(code)));
        self.pad(&mut operands, &coordinates, 3, Type::I32);
        operands.extend_from_slice(values);
        let (op, ty) = (if code.is_some() { Dx::AtomicBinOp } else { Dx::AtomicCompareExchange }, scalar_type(scalar));
        let old = self.c.call(op, ty, ty, &operands);
        if ty == Type::I64 {
            self.note(old, Fact::WideAtomic(self.resource_of(resource)));
        }
        old
    }
}
