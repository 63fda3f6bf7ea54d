//! Constants. They are interned, so equal ones are one value.

use base::HashMap;

use crate::{GlobalId, Module, Op, ResourceId, Scalar, Space, Ty, Value, Values, fold};

#[derive(Clone)]
pub(crate) struct Constants {
    simple: HashMap<(Op, Ty, u64), Value>,
    composite: HashMap<(Ty, Values), Value>,
}

impl Default for Constants {
    fn default() -> Self {
        Self { simple: HashMap::with_capacity_and_hasher(100, Default::default()), composite: HashMap::default() }
    }
}

impl Module {
    fn intern(&mut self, op: Op, ty: Ty, imm: u64) -> Value {
        if let Some(&value) = self.constants.simple.get(&(op, ty, imm)) {
            return value;
        }
        let value = self.add(op, ty, &[], imm);
        self.constants.simple.insert((op, ty, imm), value);
        value
    }

    /// A scalar from its bits, which are cut to its width.
    pub fn constant(&mut self, scalar: Scalar, bits: u64) -> Value {
        self.intern(Op::Const, Ty::scalar(scalar), fold::truncate(scalar, bits))
    }

    pub fn uint(&mut self, value: u32) -> Value {
        self.constant(Scalar::U32, value.into())
    }

    pub fn bool(&mut self, value: bool) -> Value {
        self.constant(Scalar::Bool, value.into())
    }

    /// A scalar or vector with the number in each component.
    pub fn number(&mut self, ty: Ty, number: f64) -> Value {
        let scalar = self.constant(ty.component(), fold::convert(Scalar::F64, ty.component(), number.to_bits()));
        if ty.is_scalar() { scalar } else { self.composite(ty, &Values::from_elem(scalar, ty.columns() as usize)) }
    }

    pub fn zero(&mut self, ty: Ty) -> Value {
        self.intern(if ty.is_scalar() { Op::Const } else { Op::Zero }, ty, 0)
    }

    pub fn undef(&mut self, ty: Ty) -> Value {
        self.intern(Op::Undef, ty, 0)
    }

    pub fn composite(&mut self, ty: Ty, members: &[Value]) -> Value {
        if members.iter().all(|&member| self.is_zero(member)) {
            return self.zero(ty);
        }
        let key = (ty, Values::from_slice(members));
        if let Some(&value) = self.constants.composite.get(&key) {
            return value;
        }
        let value = self.add(Op::Composite, ty, members, 0);
        self.constants.composite.insert(key, value);
        value
    }

    pub fn global_pointer(&mut self, global: GlobalId) -> Value {
        let value = self.intern(Op::Global, self.globals[global].ty.pointer(), global.0.into());
        self[value].space = self.globals[global].space;
        value
    }

    pub fn resource_pointer(&mut self, resource: ResourceId) -> Value {
        let value = self.intern(Op::Resources, self.resources[resource].ty.pointer(), resource.0.into());
        self[value].space = Space::Resources;
        value
    }

    pub fn spec_constant(&mut self, index: usize) -> Value {
        self.intern(Op::SpecConstant, self.ty(self.spec_constants[index].default), index as u64)
    }

    #[inline]
    pub fn is_constant(&self, value: Value) -> bool {
        matches!(self[value].op, Op::Const | Op::Composite | Op::Zero)
    }

    /// Whether all of its bits are zero.
    #[inline]
    pub fn is_zero(&self, value: Value) -> bool {
        self[value].op == Op::Zero || self.bits(value) == Some(0)
    }

    /// Whether it is a constant that every API takes as the offset of a sample.
    pub fn is_near_offset(&self, offset: Value) -> bool {
        let is_near = |at| self.component_bits(offset, at).is_some_and(|bits| (-8..8).contains(&(bits as i32)));
        (0..self.ty(offset).columns() as usize).all(is_near)
    }

    /// The bits of a scalar constant.
    #[inline]
    pub fn bits(&self, value: Value) -> Option<u64> {
        (self[value].op == Op::Const).then_some(self[value].imm)
    }

    /// The bits of one component of a constant scalar or vector.
    #[inline]
    pub fn component_bits(&self, value: Value, index: usize) -> Option<u64> {
        match self[value].op {
            Op::Const | Op::Zero => Some(self[value].imm),
            Op::Composite => self.bits(self.args(value)[index]),
            _ => None,
        }
    }
}
