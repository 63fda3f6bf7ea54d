//! The ids of operands, and constants.

use crate::types::is_single_row;
use crate::{Id, Ids, Writer};
use base::Code;
use ir::{Op, Scalar, Ty, Value};
use spirv::{Decoration, Op as Spv};

/// The words of a number. A short signed one is extended to fill its word.
pub fn literal(scalar: Scalar, bits: u64) -> Ids {
    match scalar {
        Scalar::I16 => Ids::from_slice(&[bits as i16 as u32]),
        _ if scalar.bits() == 64 => Ids::from_slice(&[bits as u32, (bits >> 32) as u32]),
        _ => Ids::from_slice(&[bits as u32]),
    }
}

impl Writer<'_> {
    /// The id of an operand.
    #[inline]
    pub(crate) fn value(&mut self, value: Value) -> Id {
        match self.ids[value.0 as usize] {
            0 => self.declare_value(value),
            id => id,
        }
    }

    pub(crate) fn values(&mut self, values: &[Value]) -> Ids {
        let mut ids = Ids::new();
        values.iter().for_each(|&value| ids.push(self.value(value)));
        ids
    }

    fn declare_value(&mut self, value: Value) -> Id {
        let module = self.module;
        let inst = module[value];
        let id = match inst.op {
            Op::Const => self.scalar(inst.ty.component(), inst.imm),
            Op::Zero => self.zero(inst.ty),
            Op::Undef => self.undef(inst.ty),
            Op::Composite if is_single_row(inst.ty) => self.value(module.args(value)[0]),
            Op::Composite => {
                let members = self.values(module.args(value));
                self.composite(inst.ty, &members)
            }
            Op::Construct if inst.ty.is_vector() => self.assemble(value),
            Op::SpecConstant => self.spec_constant(inst.imm as usize),
            _ if inst.ty.is_pointer() => return self.pointer_id(value),
            _ if module.types.as_object(inst.ty).is_some() => return self.object(value),
            op => {
                return self.fail(Code::Internal, format_args!("internal error: {op:?} is used where it is not known"));
            }
        };
        self.ids[value.0 as usize] = id;
        id
    }

    /// Its declaration, with the default value.
    pub(crate) fn spec_constant(&mut self, index: usize) -> Id {
        let constant = &self.module.spec_constants[index];
        let (ty, bits) = (self.module.ty(constant.default), self.module[constant.default].imm);
        let type_id = self.ty(ty);
        let (op, words) = match ty.component() {
            Scalar::Bool => (if bits != 0 { Spv::SpecConstantTrue } else { Spv::SpecConstantFalse }, Ids::new()),
            scalar => (Spv::SpecConstant, literal(scalar, bits)),
        };
        *self.entry.spec_constants.entry(index).or_insert_with(|| {
            let id = self.out.declare(op, Some(type_id), &words);
            self.out.decorate(id, Decoration::SpecId, &[constant.id]);
            self.out.name(id, &constant.name);
            id
        })
    }

    pub(crate) fn scalar(&mut self, scalar: Scalar, bits: u64) -> Id {
        let ty = self.ty(Ty::scalar(scalar));
        match scalar {
            Scalar::Bool => self.out.constant(if bits != 0 { Spv::ConstantTrue } else { Spv::ConstantFalse }, ty, &[]),
            _ => self.out.constant(Spv::Constant, ty, &literal(scalar, bits)),
        }
    }

    pub(crate) fn uint(&mut self, value: u32) -> Id {
        if let Some(&known @ 1..) = self.small_uints.get(value as usize) {
            return known;
        }
        let id = self.scalar(Scalar::U32, value.into());
        self.small_uints.get_mut(value as usize).into_iter().for_each(|known| *known = id);
        id
    }

    /// A scalar or vector with the number in each component.
    pub(crate) fn number(&mut self, ty: Ty, number: f64) -> Id {
        self.numbers(ty, &[number; 4])
    }

    pub(crate) fn numbers(&mut self, ty: Ty, numbers: &[f64]) -> Id {
        let bits = |number: &f64| ir::fold::convert(Scalar::F64, ty.component(), number.to_bits());
        let members: Ids =
            numbers.iter().take(ty.columns() as usize).map(|it| self.scalar(ty.component(), bits(it))).collect();
        if ty.is_scalar() { members[0] } else { self.composite(ty, &members) }
    }

    pub(crate) fn composite(&mut self, ty: Ty, members: &[Id]) -> Id {
        self.check_length(members.len());
        let ty = self.ty(ty);
        self.out.constant(Spv::ConstantComposite, ty, members)
    }

    pub(crate) fn zero(&mut self, ty: Ty) -> Id {
        if ty.is_scalar() || ty.is_vector() {
            return self.number(ty, 0.0);
        }
        let ty = self.ty(ty);
        self.out.constant(Spv::ConstantNull, ty, &[])
    }

    pub(crate) fn undef(&mut self, ty: Ty) -> Id {
        let ty = self.ty(ty);
        self.out.constant(Spv::Undef, ty, &[])
    }
}
