//! Arithmetic, comparisons, conversions and the mathematical intrinsics.

use ir::{Op, Scalar, Ty, Value};
use spirv::{Capability, GlslStd450Op as Glsl, Op as Spv};

use crate::{Id, Writer};

/// The instruction for floats, signed integers, unsigned integers and bools.
fn core(op: Op) -> Option<[Spv; 4]> {
    use Spv::*;
    Some(match op {
        Op::Add => [FAdd, IAdd, IAdd, LogicalOr],
        Op::Sub => [FSub, ISub, ISub, LogicalNotEqual],
        Op::Mul => [FMul, IMul, IMul, LogicalAnd],
        Op::Div => [FDiv, SDiv, UDiv, Nop],
        Op::Rem => [FRem, SRem, UMod, Nop],
        Op::Neg => [FNegate, SNegate, SNegate, CopyObject],
        Op::And => [Nop, BitwiseAnd, BitwiseAnd, LogicalAnd],
        Op::Or => [Nop, BitwiseOr, BitwiseOr, LogicalOr],
        Op::Xor => [Nop, BitwiseXor, BitwiseXor, LogicalNotEqual],
        Op::Not => [Nop, Not, Not, LogicalNot],
        Op::Shl => [ShiftLeftLogical; 4],
        Op::Shr => [Nop, ShiftRightArithmetic, ShiftRightLogical, Nop],
        Op::Eq => [FOrdEqual, IEqual, IEqual, LogicalEqual],
        Op::Ne => [FUnordNotEqual, INotEqual, INotEqual, LogicalNotEqual],
        Op::Lt => [FOrdLessThan, SLessThan, ULessThan, Nop],
        Op::Le => [FOrdLessThanEqual, SLessThanEqual, ULessThanEqual, Nop],
        Op::Gt => [FOrdGreaterThan, SGreaterThan, UGreaterThan, Nop],
        Op::Ge => [FOrdGreaterThanEqual, SGreaterThanEqual, UGreaterThanEqual, Nop],
        Op::Select => [Select; 4],
        Op::IsNan => [IsNan; 4],
        Op::IsInf => [IsInf; 4],
        Op::Dot => [Dot; 4],
        Op::Any => [Any; 4],
        Op::All => [All; 4],
        Op::Transpose => [Transpose; 4],
        Op::CountBits => [BitCount; 4],
        Op::ReverseBits => [BitReverse; 4],
        _ => return None,
    })
}

/// The extended instruction for floats, signed integers and unsigned integers.
fn extended(op: Op) -> Option<[Glsl; 3]> {
    use Glsl::*;
    Some(match op {
        Op::Abs => [FAbs, SAbs, SAbs],
        Op::Sign => [FSign, SSign, SSign],
        // Direct3D's give the other operand for a NaN.
        Op::Min => [NMin, SMin, UMin],
        Op::Max => [NMax, SMax, UMax],
        Op::Clamp => [NClamp, SClamp, UClamp],
        Op::FirstBitLow => [FindILsb; 3],
        Op::FirstBitHigh => [FindUMsb, FindSMsb, FindUMsb],
        Op::Floor => [Floor; 3],
        Op::Ceil => [Ceil; 3],
        Op::Trunc => [Trunc; 3],
        Op::Round => [RoundEven; 3],
        Op::Frac => [Fract; 3],
        Op::Sqrt => [Sqrt; 3],
        Op::Rsqrt => [InverseSqrt; 3],
        Op::Mad | Op::Fma => [Fma; 3],
        Op::Lerp => [FMix; 3],
        Op::Step => [Step; 3],
        Op::Smoothstep => [SmoothStep; 3],
        Op::Cross => [Cross; 3],
        Op::Length => [Length; 3],
        Op::Distance => [Distance; 3],
        Op::Normalize => [Normalize; 3],
        Op::Reflect => [Reflect; 3],
        Op::Refract => [Refract; 3],
        Op::Determinant => [Determinant; 3],
        _ => return None,
    })
}

/// The extended instructions that take no doubles.
fn transcendental(op: Op) -> Option<Glsl> {
    Some(match op {
        Op::Exp => Glsl::Exp,
        Op::Exp2 => Glsl::Exp2,
        Op::Log => Glsl::Log,
        Op::Log2 => Glsl::Log2,
        Op::Pow => Glsl::Pow,
        Op::Sin => Glsl::Sin,
        Op::Cos => Glsl::Cos,
        Op::Tan => Glsl::Tan,
        Op::Asin => Glsl::Asin,
        Op::Acos => Glsl::Acos,
        Op::Atan => Glsl::Atan,
        Op::Atan2 => Glsl::Atan2,
        Op::Sinh => Glsl::Sinh,
        Op::Cosh => Glsl::Cosh,
        Op::Tanh => Glsl::Tanh,
        _ => return None,
    })
}

fn derivative(op: Op) -> Option<Spv> {
    Some(match op {
        Op::Ddx => Spv::DPdx,
        Op::Ddy => Spv::DPdy,
        Op::Fwidth => Spv::Fwidth,
        Op::DdxCoarse => Spv::DPdxCoarse,
        Op::DdyCoarse => Spv::DPdyCoarse,
        Op::DdxFine => Spv::DPdxFine,
        Op::DdyFine => Spv::DPdyFine,
        _ => return None,
    })
}

/// A column of the tables above.
pub fn family(scalar: Scalar) -> usize {
    match scalar {
        Scalar::Bool => 3,
        _ if scalar.is_float() => 0,
        _ if scalar.is_signed() => 1,
        _ => 2,
    }
}

impl Writer<'_> {
    /// An operation on values alone, the first of which has type `from`.
    pub(crate) fn compute(&mut self, op: Op, ty: Ty, from: Ty, operands: &[Id], value: Value) -> Id {
        let scalar = from.component();
        let first = operands.first().copied().unwrap_or(0);
        match op {
            Op::Convert => return self.convert(first, from, ty.component()),
            Op::Bitcast => return self.bitcast(first, from, ty),
            Op::Min | Op::Max | Op::Clamp if scalar.is_float() && self.options.finite_math => {
                let plain = [(Op::Min, Glsl::FMin), (Op::Max, Glsl::FMax)].into_iter().find(|row| row.0 == op);
                return self.glsl(plain.map_or(Glsl::FClamp, |row| row.1), ty, operands);
            }
            Op::MatMul => {
                let op = match (from.is_matrix(), self.module.ty(self.module.args(value)[1]).is_matrix()) {
                    (true, true) => Spv::MatrixTimesMatrix,
                    (true, false) => Spv::VectorTimesMatrix,
                    (false, _) => Spv::MatrixTimesVector,
                };
                return self.op(op, ty, &[operands[1], first]);
            }
            _ => {}
        }
        if let Some(choices) = core(op) {
            self.op(choices[family(scalar)], ty, operands)
        } else if let Some(choices) = extended(op) {
            self.glsl(choices[family(scalar).min(2)], ty, operands)
        } else if let Some(op) = transcendental(op) {
            self.glsl(op, ty, operands)
        } else if let Some(op) = derivative(op) {
            if !matches!(op, Spv::DPdx | Spv::DPdy | Spv::Fwidth) {
                self.require(Capability::DerivativeControl);
            }
            self.op(op, ty, operands)
        } else {
            self.through_pair(op, operands)
        }
    }

    /// An operation on scalars that SPIR-V has for a pair of halves or words.
    fn through_pair(&mut self, op: Op, operands: &[Id]) -> Id {
        let (uint2, float2) = (Ty::vector(Scalar::U32, 2), Ty::vector(Scalar::F32, 2));
        let first = operands[0];
        match op {
            Op::F16ToF32 => {
                let pair = glsl!(self, UnpackHalf2x16, float2, first);
                self.component(pair, float2, 0)
            }
            Op::F32ToF16 => {
                glsl!(self, PackHalf2x16, Ty::UINT, op!(self, CompositeConstruct, float2, first, self.zero(Ty::FLOAT)))
            }
            Op::MakeDouble => op!(self, Bitcast, Ty::scalar(Scalar::F64), self.construct(uint2, operands)),
            _ => {
                let halves = op!(self, Bitcast, uint2, first);
                self.component(halves, uint2, (op == Op::DoubleHigh).into())
            }
        }
    }

    /// An operation of the core table on two values of type `ty`.
    pub(crate) fn binary(&mut self, op: Op, ty: Ty, a: Id, b: Id) -> Id {
        let result = if matches!(op, Op::Eq | Op::Ne | Op::Lt) { ty.with_component(Scalar::Bool) } else { ty };
        self.op(core(op).map_or(Spv::Nop, |choices| choices[family(ty.component())]), result, &[a, b])
    }

    pub(crate) fn bitcast(&mut self, id: Id, from: Ty, to: Ty) -> Id {
        if self.ty(from) == self.ty(to) { id } else { op!(self, Bitcast, to, id) }
    }

    /// Converts a scalar or vector by value.
    pub(crate) fn convert(&mut self, id: Id, from: Ty, to: Scalar) -> Id {
        let (source, ty) = (from.component(), from.with_component(to));
        if source == to || self.ty(from) == self.ty(ty) {
            return id;
        }
        let op = match (family(source), family(to)) {
            (3, _) => return op!(self, Select, ty, id, self.number(ty, 1.0), self.number(ty, 0.0)),
            (_, 3) => {
                let zero = self.number(from, 0.0);
                return self.binary(Op::Ne, from, id, zero);
            }
            (0, target) => [Spv::FConvert, Spv::ConvertFToS, Spv::ConvertFToU][target],
            (1, 0) => Spv::ConvertSToF,
            (_, 0) => Spv::ConvertUToF,
            _ if source.bits() == to.bits() => Spv::Bitcast,
            (2, 2) => Spv::UConvert,
            // Widening with zeros must give an unsigned type.
            (2, _) if source.bits() < to.bits() => {
                let wide = op!(self, UConvert, from.with_component(unsigned(to.bits())), id);
                return op!(self, Bitcast, ty, wide);
            }
            _ => Spv::SConvert,
        };
        self.op(op, ty, &[id])
    }
}

pub fn unsigned(bits: u32) -> Scalar {
    match bits {
        16 => Scalar::U16,
        64 => Scalar::U64,
        _ => Scalar::U32,
    }
}
