//! What a lane holds for a value.

use std::rc::Rc;

use base::{Code, Span};
use ir::{Op, ResourceId, Scalar, Ty, Value, fold};
use smallvec::SmallVec;

use crate::memory::Pointer;
use crate::{Descriptor, Machine};

#[derive(Clone, Debug)]
pub enum Val {
    /// As `Bits`, but computed from the zeros of something never written, with the place where that was first used.
    Undefined(Span, u64),
    /// A scalar. For any other type it is each of the scalars.
    Bits(u64),
    Parts(Rc<[Val]>),
    Pointer(Rc<Pointer>),
    Handle(Descriptor),
}

pub const UNDEFINED: Val = Val::Undefined(Span::NONE, 0);

pub type Scalars = SmallVec<[u64; 4]>;

impl Val {
    pub fn member(&self, index: u32) -> &Val {
        match self {
            Val::Parts(parts) => parts.get(index as usize).unwrap_or(&UNDEFINED),
            whole => whole,
        }
    }

    /// `count` is how many members it has.
    pub fn member_mut(&mut self, index: u32, count: u32) -> &mut Val {
        if !matches!(self, Val::Parts(_)) {
            *self = Val::Parts(std::iter::repeat_n(self.clone(), count as usize).collect());
        }
        let Val::Parts(parts) = self else { unreachable!("it was just taken apart") };
        &mut Rc::make_mut(parts)[index as usize]
    }

    /// A scalar or vector.
    pub fn build(ty: Ty, mut component: impl FnMut(u32) -> Val) -> Val {
        if ty.is_scalar() { component(0) } else { Val::Parts((0..ty.columns()).map(component).collect()) }
    }

    pub fn of_floats(ty: Ty, mut component: impl FnMut(usize) -> f64) -> Val {
        Val::build(ty, |index| Val::Bits(fold::from_float(ty.component(), component(index as usize))))
    }

    /// Where a part that was never written was first used, if it has one.
    pub fn undefined(&self) -> Option<Span> {
        match self {
            Val::Undefined(span, _) => Some(*span),
            Val::Parts(parts) => parts.iter().find_map(Val::undefined),
            _ => None,
        }
    }

    /// The same numbers, known to come from something that was never written.
    pub fn tainted(&self, read: Span) -> Val {
        match self {
            Val::Parts(parts) => Val::Parts(parts.iter().map(|part| part.tainted(read)).collect()),
            scalar => Val::Undefined(read, scalar.bits()),
        }
    }

    /// 0 for anything but a scalar.
    pub fn bits(&self) -> u64 {
        if let Val::Bits(bits) | Val::Undefined(_, bits) = self { *bits } else { 0 }
    }
}

impl From<bool> for Val {
    fn from(truth: bool) -> Val {
        Val::Bits(truth.into())
    }
}

impl From<u32> for Val {
    fn from(number: u32) -> Val {
        Val::Bits(number.into())
    }
}

impl Machine<'_> {
    #[inline]
    pub fn get(&mut self, value: Value, lane: u32) -> Val {
        match &self.registers[value.0 as usize][..] {
            [] => {
                let constant = self.constant(value);
                self.registers[value.0 as usize].push(constant.clone());
                constant
            }
            [shared] => shared.clone(),
            each => each[lane as usize].clone(),
        }
    }

    #[inline]
    pub fn set(&mut self, value: Value, lane: u32, new: Val) {
        let register = &mut self.registers[value.0 as usize];
        register.resize(self.lanes as usize, UNDEFINED);
        register[lane as usize] = new;
    }

    fn constant(&mut self, value: Value) -> Val {
        let (module, inst) = (self.module, &self.module[value]);
        match inst.op {
            Op::Const | Op::Zero | Op::None => Val::Bits(inst.imm),
            Op::Composite => Val::Parts(module.args(value).iter().map(|&member| self.get(member, 0)).collect()),
            Op::Global => Pointer::Variable(value, SmallVec::new()).into(),
            Op::Resources => Pointer::Descriptors((ResourceId(inst.imm as u32), 0)).into(),
            Op::SpecConstant => {
                let constant = &module.spec_constants[inst.imm as usize];
                let given = self.dispatch.constants.iter().rfind(|it| it.0 == constant.id);
                given.map_or_else(|| self.get(constant.default, 0), |it| Val::Bits(it.1))
            }
            _ => UNDEFINED,
        }
    }

    /// A scalar that the shader's behaviour now depends on.
    #[inline]
    pub fn observe(&mut self, scalar: &Val, lane: u32) -> u64 {
        if let &Val::Undefined(read, _) = scalar
            && !self.is_helper(lane)
        {
            let place = if read.is_none() { self.span } else { read };
            let finding = self.problem(
                Code::Uninitialised,
                place,
                lane,
                format_args!("this uses a value that was never written"),
            );
            self.report(*if place == self.span {
                finding
            } else {
                finding.label(self.span, "the result matters here")
            });
        }
        scalar.bits()
    }

    pub fn scalar(&mut self, value: Value, lane: u32) -> u64 {
        let scalar = self.get(value, lane);
        self.observe(&scalar, lane)
    }

    /// The components of a scalar or vector; none for an absent operand.
    pub fn scalars(&mut self, value: Value, lane: u32) -> Scalars {
        let whole = self.get(value, lane);
        (0..self.module.ty(value).columns()).map(|index| self.observe(whole.member(index), lane)).collect()
    }

    /// The same, converted, and padded with zeros.
    pub fn numbers(&mut self, value: Value, lane: u32) -> [f64; 4] {
        let (scalar, all) = (self.module.ty(value).component(), self.scalars(value, lane));
        std::array::from_fn(|index| {
            all.get(index).map_or(0.0, |&bits| f64::from_bits(fold::convert(scalar, Scalar::F64, bits)))
        })
    }

    pub fn descriptor(&mut self, handle: Value, lane: u32) -> base::Result<Descriptor> {
        match self.get(handle, lane) {
            Val::Handle(descriptor) => Ok(descriptor),
            _ => Err(self.problem(
                Code::Uninitialised,
                self.span,
                lane,
                format_args!("this resource variable was never set"),
            )),
        }
    }
}
