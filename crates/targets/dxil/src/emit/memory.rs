//! Pointers, loads and stores. A pointer is the operands of its `getelementptr`, which is made where it is used.

use base::{Result, bail};
use ir::{Op, Scalar, Space};
use smallvec::smallvec;

use super::code::Scalars;
use super::{Emitter, scalar_type};
use crate::ops::Dx;
use bitcode::{NODE_RECORDS, Type, TypeKind, Value};

/// Memory holds a bool as a uint.
pub fn stored(scalar: Scalar) -> Scalar {
    if scalar == Scalar::Bool { Scalar::U32 } else { scalar }
}

impl Emitter<'_> {
    /// `None` if a constant index is out of bounds, which the validator refuses.
    fn path(&mut self, pointer: ir::Value) -> Result<Option<Scalars>> {
        let (inst, args) = (self.ir[pointer], self.ir.args(pointer));
        let root = match inst.op {
            Op::Var | Op::Param => self.scalar(pointer),
            Op::Global => self.global(ir::GlobalId(inst.imm as u32)),
            Op::Element if self.ir[args[0]].op == Op::Contents => {
                let record = self.memory_type(inst.ty.pointee());
                let operands = [self.scalar(self.ir.args(args[0])[0]), self.index(args[1])];
                let ty = self.c.module.pointer(record, NODE_RECORDS);
                self.c.call(Dx::NodeRecordPointer, ty, ty, &operands)
            }
            Op::Field | Op::Element => {
                let Some(mut path) = self.path(args[0])? else { return Ok(None) };
                let whole = self.ir.ty(args[0]).pointee();
                let index = if inst.op == Op::Field { self.c.int(inst.imm as u32) } else { self.index(args[1]) };
                path.extend(whole.is_matrix().then(|| self.c.int(0)));
                path.push(index);
                return Ok((self.c.bits(index) < Some(self.ir.types.member_count(whole).into())).then_some(path));
            }
            op => bail!(NotImplemented, self.span, "a pointer from {op:?} is not implemented for DXIL"),
        };
        Ok(Some(smallvec![root, self.c.int(0)]))
    }

    pub(super) fn address(&mut self, pointer: ir::Value) -> Result<Option<Value>> {
        Ok(self.path(pointer)?.map(|path| self.c.element(&path)))
    }

    /// A pointer that an operation cannot do without.
    pub(super) fn payload(&mut self, pointer: ir::Value) -> Result<Value> {
        match self.address(pointer)? {
            Some(address) => Ok(address),
            None => bail!(Direct3D, self.span, "the index of this operand is out of bounds"),
        }
    }

    pub(super) fn variable(&mut self, value: ir::Value) -> Scalars {
        let ty = self.memory_type(self.ir.ty(value).pointee());
        let pointer = self.c.alloca(ty);
        self.mark(value, Some((0, pointer)));
        smallvec![pointer]
    }

    pub(super) fn load(&mut self, value: ir::Value) -> Result<Scalars> {
        let (ty, pointer) = (self.ir.ty(value), self.ir.args(value)[0]);
        Ok(match self.address(pointer)? {
            Some(address) => self.load_at(address, ty),
            None => self.undefined(ty),
        })
    }

    /// A scalar, a vector or an object.
    pub(super) fn load_at(&mut self, address: Value, ty: ir::Ty) -> Scalars {
        let loaded = self.c.push(bitcode::Op::Load, self.c.module.inner(self.c.ty(address)), &[address]);
        let (scalars, scalar) = (self.c.spread(loaded), ty.component());
        if ty.is_numeric() { self.convert_all(&scalars, stored(scalar), scalar) } else { scalars }
    }

    pub(super) fn store(&mut self, pointer: ir::Value, value: ir::Value) -> Result<Scalars> {
        let (ty, first) = (self.ir.ty(value), self.raw(value)[0]);
        if let Some(address) = self.address(pointer)?.filter(|_| !ty.is_scalar() || !self.c.is_undef(first)) {
            let scalars = self.scalars(value);
            self.store_at(address, ty, &scalars);
        }
        Ok(Scalars::new())
    }

    pub(super) fn store_at(&mut self, address: Value, ty: ir::Ty, scalars: &[Value]) {
        let scalar = ty.component();
        let scalars = if ty.is_numeric() { self.convert_all(scalars, scalar, stored(scalar)) } else { scalars.into() };
        let is_vector = self.c.module.lanes(self.c.module.inner(self.c.ty(address))).is_some();
        let whole = if is_vector { self.c.gather(&scalars) } else { scalars[0] };
        self.c.push(bitcode::Op::Store, Type::VOID, &[address, whole]);
    }

    fn global(&mut self, id: ir::GlobalId) -> Value {
        if let Some(&known) = self.globals.get(&id) {
            return known;
        }
        let global = &self.ir.globals[id];
        let ty = self.memory_type(global.ty);
        let pointer = match global.space {
            Space::Workgroup | Space::Private | Space::Constant => {
                let initial = if global.init.is_some() { self.initial(global.init, ty) } else { self.c.undef(ty) };
                let (space, linkage) = match global.space {
                    Space::Workgroup => (bitcode::GROUP_SHARED, bitcode::Linkage::External),
                    _ => (0, bitcode::Linkage::Internal),
                };
                self.c.module.define(&global.name, initial, space, global.space == Space::Constant, linkage)
            }
            _ => self.c.alloca(ty),
        };
        *self.globals.entry(id).or_insert(pointer)
    }

    /// A scalar, a vector or an array of either.
    fn initial(&mut self, constant: ir::Value, ty: Type) -> Value {
        let (ir, members) = (self.ir, self.ir.args(constant));
        let bits = |&it: &ir::Value| {
            let scalar = ir.ty(it).component();
            ir::fold::convert(scalar, super::computed(scalar), ir.bits(it).unwrap_or(0))
        };
        let whole = match *self.c.module.kind(ty) {
            _ if ty.bits() > 0 => return self.c.module.bits(ty, bits(&constant)),
            _ if members.is_empty() => bitcode::Constant::Zero,
            TypeKind::Vector(..) => return self.c.module.vector(ty, &Vec::from_iter(members.iter().map(bits))),
            TypeKind::Array(element, _) if element.bits() == 0 || element == scalar_type(Scalar::F16) => {
                bitcode::Constant::Aggregate(members.iter().map(|&it| self.initial(it, element)).collect())
            }
            _ => bitcode::Constant::Data(members.iter().map(bits).collect()),
        };
        self.c.module.constant(ty, whole)
    }
}
