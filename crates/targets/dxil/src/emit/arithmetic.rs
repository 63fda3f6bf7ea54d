//! Operations on one component, or on each of a vector's at once.

use base::List;
use ir::{Op, Scalar, fold};
use opt::algebra::{self, Simpler};
use smallvec::{SmallVec, smallvec};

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

    /// A number, in every lane if `like` is a vector.
    fn number_like(&mut self, like: Value, scalar: Scalar, number: f64) -> Value {
        let number = self.number(scalar, number);
        self.c.widen(number, like)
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
            && let Some(simpler) = self.simplify(op, from, to, args)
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
            Op::Bitcast => self.c.cast(Cast::Bitcast, scalar_type(to), a),
            Op::Neg => {
                let zero = self.number_like(a, from, -0.0);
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
                let [top, none] = [from.bits() - 1, u32::MAX].map(|it| self.number_like(a, Scalar::U32, it.into()));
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

    /// The optimiser's rules again, for constants that only show once vectors are apart.
    fn simplify(&mut self, op: Op, from: Scalar, to: Scalar, args: &[Value]) -> Option<Value> {
        let [first, second, third] = [0, 1, 2].map(|at| self.c.bits(*args.get(at)?));
        let known: SmallVec<[u64; 3]> = [first, second, third].into_iter().flatten().collect();
        if let Some(bits) = (known.len() == args.len()).then(|| fold::component(op, from, to, &known)).flatten() {
            return Some(self.c.module.bits(scalar_type(to), bits));
        }
        let is_fast = !self.c.precise;
        let simpler = match (op, first, second) {
            // The validator refuses a division by a literal zero. This is what hardware gives.
            (Op::Div | Op::Rem, _, Some(0)) if !from.is_float() => {
                return Some(self.c.module.bits(scalar_type(to), u64::MAX));
            }
            (_, Some(_), None) if algebra::commutes(op) => Simpler::Apply(op, &[1, 0, 2][..args.len()]),
            _ => algebra::identity(op, from, [second, third], is_fast)
                .or_else(|| algebra::reduce_strength(op, from, second?, is_fast))?,
        };
        let (op, operands): (Op, SmallVec<[Value; 3]>) = match simpler {
            Simpler::Operand(at) => return Some(args[at]),
            Simpler::Zero => return Some(self.c.module.bits(scalar_type(to), 0)),
            Simpler::Apply(op, picks) => (op, picks.iter().map(|&at| args[at]).collect()),
            Simpler::With(op, bits) => (op, smallvec![args[0], self.c.module.bits(scalar_type(to), bits)]),
        };
        Some(self.component(op, from, to, &operands))
    }

    fn conversion(&mut self, value: Value, from: Scalar, to: Scalar) -> Value {
        let (source, target) = (scalar_type(from), scalar_type(to));
        let cast = match (from.is_float(), to.is_float()) {
            _ if source == target => return value,
            _ if to == Scalar::Bool => {
                let zero = self.number_like(value, from, 0.0);
                return self.component(Op::Ne, from, to, &[value, zero]);
            }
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
        self.c.cast(cast, target, value)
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
