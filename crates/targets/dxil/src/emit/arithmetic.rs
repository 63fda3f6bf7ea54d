//! Operations on one component, or on each of a vector's at once.

use base::List;
use ir::{Op, Scalar, fold};
use smallvec::SmallVec;

use super::code::{Record, Scalars};
use super::{Emitter, computed, scalar_type};
use crate::ops::Dx;
use bitcode::{Binary, Cast, Compare, Type, Value};

impl Emitter<'_> {
    pub(super) fn componentwise(&mut self, value: ir::Value) -> Scalars {
        let (inst, args) = (self.ir[value], self.ir.args(value));
        let (from, to) = (self.ir.ty(args[0]).component(), inst.ty.component());
        let (mut lists, mut scalars) = ([List::EMPTY; 3], Scalars::new());
        lists.iter_mut().zip(args).for_each(|(list, &arg)| *list = self.list(arg));
        if self.c.has_vectors {
            let operands: SmallVec<[Scalars; 3]> = args.iter().map(|&arg| self.raw(arg)).collect();
            let operands: SmallVec<[&[Value]; 3]> = operands.iter().map(|it| &it[..]).collect();
            if let Some(scalars) = self.on_vectors(inst.op, from, to, &operands) {
                return scalars;
            }
        }
        for at in 0..inst.ty.columns() as usize {
            let operands = &mut [Value::Block(0); 3][..args.len()];
            operands.iter_mut().zip(lists).for_each(|(operand, list)| *operand = self.pool[list][at]);
            scalars.push(match *operands {
                [_, yes, no] if inst.op == Op::Select && self.c.is_undef(yes) => no,
                [_, yes, no] if inst.op == Op::Select && self.c.is_undef(no) => yes,
                _ => {
                    operands.iter_mut().for_each(|operand| *operand = self.defined(*operand));
                    self.component(inst.op, from, to, operands)
                }
            });
        }
        scalars
    }

    #[inline]
    pub(super) fn convert(&mut self, value: Value, from: Scalar, to: Scalar) -> Value {
        if from == to { value } else { self.component(Op::Convert, from, to, &[value]) }
    }

    /// An operation whose operands and result have one type.
    pub(super) fn math(&mut self, op: Op, scalar: Scalar, args: &[Value]) -> Value {
        self.component(op, scalar, scalar, args)
    }

    /// The same, with a number as the second operand.
    pub(super) fn math_with(&mut self, op: Op, scalar: Scalar, value: Value, number: f64) -> Value {
        let number = self.number(scalar, number);
        let number = self.c.widen(number, value);
        let is_test = matches!(op, Op::Eq | Op::Ne | Op::Lt | Op::Le | Op::Gt | Op::Ge);
        self.component(op, scalar, if is_test { Scalar::Bool } else { scalar }, &[value, number])
    }

    pub(super) fn component(&mut self, op: Op, from: Scalar, to: Scalar, args: &[Value]) -> Value {
        if op == Op::Bitcast && from.is_min_precision() != to.is_min_precision() {
            let (wide_from, wide_to) = (from.stored(), to.stored());
            let wide = self.convert(args[0], from, wide_from);
            let cast = self.component(op, wide_from, wide_to, &[wide]);
            return self.convert(cast, wide_to, to);
        }
        let (from, to) = (computed(from), computed(to));
        if args.iter().any(|arg| matches!(arg, Value::Constant(_)))
            && let Some(simpler) = self.fold(op, from, to, args).or_else(|| self.identity(op, from, args))
        {
            return simpler;
        }
        let (a, b) = (args[0], args[args.len().min(2) - 1]);
        // Chooses among the forms for floats, signed integers and unsigned ones.
        let kind = if from.is_float() { 0 } else { 2 - usize::from(from.is_signed()) };
        if let Some(forms) = binary(op) {
            return self.c.binary(forms[kind], a, b);
        }
        if let Some(forms) = comparison(op) {
            return self.c.compare(forms[kind], a, b);
        }
        if let Some(dx) = unary(op) {
            let ty = self.c.ty(a);
            return if dx.takes_derivatives() { self.call(dx, ty, ty, args) } else { self.c.call(dx, ty, ty, args) };
        }
        match op {
            Op::Select => self.c.select(a, b, args[2]),
            Op::Convert => self.conversion(a, from, to),
            Op::Bitcast if scalar_type(from) == scalar_type(to) => a,
            Op::Bitcast => match self.c.made_by(a) {
                Some((bitcode::Op::Cast(Cast::Bitcast), &[inner])) => inner,
                _ => self.c.cast(Cast::Bitcast, scalar_type(to), a),
            },
            Op::Neg => {
                let zero = self.number(from, -0.0);
                let zero = self.c.widen(zero, a);
                self.c.binary(Binary::Sub, zero, a)
            }
            Op::Not => {
                let ones = self.c.module.bits(scalar_type(from), u64::MAX);
                let ones = self.c.widen(ones, a);
                self.c.binary(Binary::Xor, a, ones)
            }
            Op::Min => self.c.call_alike([Dx::FMin, Dx::IMin, Dx::UMin][kind], args),
            Op::Max => self.c.call_alike([Dx::FMax, Dx::IMax, Dx::UMax][kind], args),
            Op::Mad => self.c.call_alike([Dx::FMad, Dx::IMad, Dx::UMad][kind], args),
            Op::Fma => self.c.call_alike(if from == Scalar::F64 { Dx::Fma } else { Dx::FMad }, args),
            Op::Abs => self.c.call_alike(Dx::FAbs, args),
            Op::Saturate => self.c.call_alike(Dx::Saturate, args),
            Op::ReverseBits => self.c.call_alike(Dx::Bfrev, args),
            Op::IsNan => self.c.call_giving(Dx::IsNaN, Type::I1, args),
            Op::IsInf => self.c.call_giving(Dx::IsInf, Type::I1, args),
            Op::CountBits | Op::FirstBitLow => {
                let dx = if op == Op::CountBits { Dx::Countbits } else { Dx::FirstbitLo };
                let count = self.c.call_giving(dx, Type::I32, args);
                self.convert(count, Scalar::U32, to)
            }
            Op::FirstBitHigh => {
                // DXIL counts from the top.
                let dx = if from.is_signed() { Dx::FirstbitSHi } else { Dx::FirstbitHi };
                let from_top = self.c.call_giving(dx, Type::I32, args);
                let [top, none] = [from.bits() - 1, u32::MAX].map(|number| {
                    let number = self.c.int(number);
                    self.c.widen(number, a)
                });
                let (index, is_none) =
                    (self.c.binary(Binary::Sub, top, from_top), self.c.compare(Compare::Eq, from_top, none));
                let found = self.c.select(is_none, none, index);
                self.convert(found, Scalar::U32, to)
            }
            Op::F16ToF32 => self.c.call(Dx::LegacyF16ToF32, Type::VOID, Type::F32, args),
            Op::F32ToF16 => self.c.call(Dx::LegacyF32ToF16, Type::VOID, Type::I32, args),
            Op::MakeDouble => self.c.call(Dx::MakeDouble, Type::F64, Type::F64, args),
            Op::DoubleLow | Op::DoubleHigh => {
                let record = self.c.record(Record::SplitDouble);
                let halves = self.c.call(Dx::SplitDouble, Type::F64, record, args);
                self.c.field(halves, u32::from(op == Op::DoubleHigh))
            }
            _ => unreachable!("the legaliser expands {op:?}"),
        }
    }

    fn fold(&mut self, op: Op, from: Scalar, to: Scalar, args: &[Value]) -> Option<Value> {
        let mut bits = [0; 3];
        for (bits, &arg) in bits.iter_mut().zip(args) {
            *bits = self.c.bits(arg)?;
        }
        Some(self.c.module.bits(scalar_type(to), fold::component(op, from, to, &bits[..args.len()])?))
    }

    /// Rules that only show once vectors are apart.
    fn identity(&mut self, op: Op, scalar: Scalar, args: &[Value]) -> Option<Value> {
        let number = |at: usize| {
            let bits = self.c.bits(*args.get(at)?)?;
            Some(match scalar {
                Scalar::F32 => f32::from_bits(bits as u32).into(),
                Scalar::U32 => bits as f64,
                _ => f64::from_bits(fold::convert(scalar, Scalar::F64, bits)),
            })
        };
        let (a, b, c) = (number(0), number(1), number(2));
        if op == Op::Div && b == Some(0.0) && !scalar.is_float()
            || op == Op::Rem && b == Some(0.0) && !scalar.is_float()
        {
            // The validator refuses a division by a literal zero. This is what hardware gives.
            return Some(self.c.module.bits(scalar_type(scalar), u64::MAX));
        }
        if op == Op::Select || scalar.is_float() && self.c.precise || a.or(b).or(c).is_none() {
            return None;
        }
        let is_unsigned = scalar.is_integer() && !scalar.is_signed();
        let power = self.c.bits(args[args.len() - 1]).filter(|bits| is_unsigned && bits.is_power_of_two());
        Some(match (op, a, b, c) {
            (Op::Add | Op::Mul | Op::And | Op::Or | Op::Xor | Op::Mad, Some(_), None, _) => {
                let mut swapped = SmallVec::<[Value; 3]>::from_slice(args);
                swapped.swap(0, 1);
                self.math(op, scalar, &swapped)
            }
            (Op::Add | Op::Sub | Op::Or | Op::Xor | Op::Shl | Op::Shr, _, Some(0.0), _) => args[0],
            (Op::Mul | Op::Div, _, Some(1.0), _) => args[0],
            (Op::Mul | Op::And, _, Some(0.0), _) => args[1],
            (Op::And, _, Some(1.0), _) if scalar == Scalar::Bool => args[0],
            (Op::Or, _, Some(1.0), _) if scalar == Scalar::Bool => args[1],

            (Op::Mad, _, Some(0.0), _) => args[2],
            (Op::Mad, _, Some(1.0), _) => self.math(Op::Add, scalar, &[args[0], args[2]]),
            (Op::Mad, _, _, Some(0.0)) => self.math(Op::Mul, scalar, &args[..2]),
            (Op::Div, _, Some(divisor), _)
                if scalar.is_float() && divisor.abs().log2().fract() == 0.0 && divisor.abs().log2().abs() < 14.0 =>
            {
                self.math_with(Op::Mul, scalar, args[0], 1.0 / divisor)
            }
            (Op::Div, ..) => self.math_with(Op::Shr, scalar, args[0], power?.ilog2().into()),
            (Op::Rem, ..) => {
                let mask = self.constant(scalar, power? - 1);
                self.math(Op::And, scalar, &[args[0], mask])
            }
            (Op::Ne, _, Some(0.0), _) => match self.c.made_by(args[0])? {
                (bitcode::Op::Cast(Cast::ZExt | Cast::UiToFp), &[inner]) if self.c.ty(inner) == Type::I1 => inner,
                _ => return None,
            },
            _ => return None,
        })
    }

    fn conversion(&mut self, value: Value, from: Scalar, to: Scalar) -> Value {
        let (source, target) = (scalar_type(from), scalar_type(to));
        let cast = match (from.is_float(), to.is_float()) {
            _ if source == target => return value,
            _ if to == Scalar::Bool => return self.math_with(Op::Ne, from, value, 0.0),
            (true, true) if source.bits() < target.bits() => Cast::FpExt,
            (true, true) => Cast::FpTrunc,
            (true, false) if to.is_signed() => Cast::FpToSi,
            (true, false) => Cast::FpToUi,
            (false, true) if from.is_signed() => Cast::SiToFp,
            (false, true) => Cast::UiToFp,
            (false, false) if source.bits() > target.bits() => Cast::Trunc,
            (false, false) if from.is_signed() => Cast::SExt,
            (false, false) => Cast::ZExt,
        };
        match (cast, self.c.made_by(value)) {
            (
                Cast::Trunc | Cast::FpTrunc,
                Some((bitcode::Op::Cast(Cast::ZExt | Cast::SExt | Cast::FpExt), &[inner])),
            ) if self.c.ty(inner) == target => inner,
            _ => self.c.cast(cast, target, value),
        }
    }
}

fn binary(op: Op) -> Option<[Binary; 3]> {
    use Binary::*;
    Some(match op {
        Op::Add => [Add; 3],
        Op::Sub => [Sub; 3],
        Op::Mul => [Mul; 3],
        Op::Div => [SDiv, SDiv, UDiv],
        Op::Rem => [SRem, SRem, URem],
        Op::And => [And; 3],
        Op::Or => [Or; 3],
        Op::Xor => [Xor; 3],
        Op::Shl => [Shl; 3],
        Op::Shr => [AShr, AShr, LShr],
        _ => return None,
    })
}

fn comparison(op: Op) -> Option<[Compare; 3]> {
    use Compare::*;
    Some(match op {
        Op::Eq => [Oeq, Eq, Eq],
        Op::Ne => [Une, Ne, Ne],
        Op::Lt => [Olt, Slt, Ult],
        Op::Le => [Ole, Sle, Ule],
        Op::Gt => [Ogt, Sgt, Ugt],
        Op::Ge => [Oge, Sge, Uge],
        _ => return None,
    })
}

fn unary(op: Op) -> Option<Dx> {
    Some(match op {
        Op::Floor => Dx::RoundDown,
        Op::Ceil => Dx::RoundUp,
        Op::Trunc => Dx::RoundToZero,
        Op::Round => Dx::RoundNearest,
        Op::Frac => Dx::Frc,
        Op::Sqrt => Dx::Sqrt,
        Op::Rsqrt => Dx::Rsqrt,
        Op::Exp2 => Dx::Exp,
        Op::Log2 => Dx::Log,
        Op::Sin => Dx::Sin,
        Op::Cos => Dx::Cos,
        Op::Tan => Dx::Tan,
        Op::Asin => Dx::Asin,
        Op::Acos => Dx::Acos,
        Op::Atan => Dx::Atan,
        Op::Sinh => Dx::Hsin,
        Op::Cosh => Dx::Hcos,
        Op::Tanh => Dx::Htan,
        Op::Ddx | Op::DdxCoarse => Dx::DerivCoarseX,
        Op::Ddy | Op::DdyCoarse => Dx::DerivCoarseY,
        Op::DdxFine => Dx::DerivFineX,
        Op::DdyFine => Dx::DerivFineY,
        _ => return None,
    })
}
