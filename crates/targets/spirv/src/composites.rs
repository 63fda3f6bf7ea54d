//! Making values from members and taking them apart.
//!
//! A vector that is made of scalars is written only where it is needed whole. Many are only scaled by, stored or taken
//! apart again.

use ir::{Op, Ty, Value};
use spirv::Op as Spv;

use crate::instruction::NOTHING;
use crate::types::is_single_row;
use crate::{Id, Ids, Writer};

impl Writer<'_> {
    pub(crate) fn composite_operation(&mut self, value: Value) -> Id {
        let module = self.module;
        let (inst, args) = (&module[value], module.args(value));
        let (ty, index) = (inst.ty, inst.imm as u32);
        match inst.op {
            Op::Construct if ty.is_vector() => return NOTHING,
            Op::Extract if module.ty(args[0]).is_vector() => return self.component_of(args[0], index),
            _ => {}
        }
        let mut operands = self.values(args);
        match inst.op {
            Op::Construct if is_single_row(ty) => operands[0],
            Op::Construct => self.construct(ty, &operands),
            Op::Extract if is_single_row(module.ty(args[0])) => operands[0],
            Op::Extract => op!(self, CompositeExtract, ty, operands[0], index),
            Op::Insert if is_single_row(ty) => operands[1],
            Op::Insert => op!(self, CompositeInsert, ty, operands[1], operands[0], index),
            Op::Index => self.op(Spv::VectorExtractDynamic, ty, &operands),
            Op::InsertAt => op!(self, VectorInsertDynamic, ty, operands[0], operands[2], operands[1]),
            _ => {
                operands.push(operands[0]);
                operands.extend(inst.imm.to_le_bytes()[..ty.columns() as usize].iter().map(|&pick| pick.into()));
                self.op(Spv::VectorShuffle, ty, &operands)
            }
        }
    }

    /// Writes a vector that has waited. It serves until the open region ends.
    pub(crate) fn assemble(&mut self, value: Value) -> Id {
        let ty = self.module.ty(value);
        let id = self.each(ty, |w, index| w.component_of(value, index));
        self.relax(id, ty);
        self.flow.chains.push((value, id));
        id
    }

    /// One component of a scalar or vector, without making the vector if that can be helped.
    pub(crate) fn component_of(&mut self, value: Value, index: u32) -> Id {
        let (module, ty) = (self.module, self.module.ty(value));
        match module[value].op {
            Op::Construct | Op::Composite if ty.is_vector() => self.value(module.args(value)[index as usize]),
            Op::Zero => self.scalar(ty.component(), 0),
            _ => {
                let whole = self.value(value);
                self.component(whole, ty, index)
            }
        }
    }

    /// A product of a vector of floats and a scalar, if that is what the operands are.
    pub(crate) fn scaled(&mut self, ty: Ty, operands: &[Value]) -> Option<Id> {
        let module = self.module;
        let is_splat =
            |it: Value| module[it].op == Op::Construct && module.args(it).windows(2).all(|pair| pair[0] == pair[1]);
        let at =
            operands.iter().position(|&it| is_splat(it)).filter(|_| ty.is_vector() && ty.component().is_float())?;
        Some(op!(self, VectorTimesScalar, ty, self.value(operands[1 - at]), self.component_of(operands[at], 0)))
    }

    /// A scalar is made of itself.
    pub(crate) fn construct(&mut self, ty: Ty, members: &[Id]) -> Id {
        self.check_length(members.len());
        if ty.is_scalar() { members[0] } else { self.op(Spv::CompositeConstruct, ty, members) }
    }

    /// One component of a scalar or vector of type `ty`.
    pub(crate) fn component(&mut self, id: Id, ty: Ty, index: u32) -> Id {
        if ty.is_scalar() { id } else { op!(self, CompositeExtract, Ty::scalar(ty.component()), id, index) }
    }

    /// The first `len` components of a vector of type `ty`.
    pub(crate) fn truncate(&mut self, id: Id, ty: Ty, len: u32) -> Id {
        match len {
            _ if len >= ty.columns() => id,
            1 => self.component(id, ty, 0),
            _ => self.op(Spv::VectorShuffle, Ty::vector(ty.component(), len), &[id, id, 0, 1, 2][..2 + len as usize]),
        }
    }

    /// Builds a scalar or vector from a function of each component's index.
    pub(crate) fn each(&mut self, ty: Ty, mut component: impl FnMut(&mut Self, u32) -> Id) -> Id {
        let members: Ids = (0..ty.columns()).map(|index| component(self, index)).collect();
        self.construct(ty, &members)
    }
}
