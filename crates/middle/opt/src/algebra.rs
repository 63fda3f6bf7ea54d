//! The rules for an operation with a constant operand.
//!
//! They need only the constants' bits. So they serve for whole vectors here, and again for each component once a target
//! has taken vectors apart.

use ir::{Op, Scalar, fold};

/// What an operation comes to. The numbers are positions among its operands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Simpler {
    Operand(usize),
    Zero,
    Apply(Op, &'static [usize]),
    /// Another operation, on the first operand and a constant with these bits.
    With(Op, u64),
}

/// Whether the first two operands may change places. The rules expect a constant in the second.
pub fn commutes(op: Op) -> bool {
    matches!(op, Op::Add | Op::Mul | Op::And | Op::Or | Op::Xor | Op::Eq | Op::Ne | Op::Min | Op::Max | Op::Mad)
}

/// `second` and `third` are the bits of those operands, if they are constants. Floats follow the rules only if `is_fast`.
pub fn identity(op: Op, scalar: Scalar, [second, third]: [Option<u64>; 2], is_fast: bool) -> Option<Simpler> {
    use Simpler::*;
    if scalar.is_float() && !is_fast {
        return None;
    }
    let number = |bits: u64| if scalar.is_float() { fold::to_float(scalar, bits) } else { bits as f64 };
    let is_full = !scalar.is_float() && second == Some(fold::truncate(scalar, u64::MAX));
    Some(match (op, second.map(number), third.map(number)) {
        (Op::Add | Op::Sub | Op::Or | Op::Xor | Op::Shl | Op::Shr, Some(0.0), _) => Operand(0),
        (Op::Mul | Op::Div | Op::Pow, Some(1.0), _) => Operand(0),
        (Op::Mul | Op::And, Some(0.0), _) => Operand(1),
        (Op::And, ..) if is_full => Operand(0),
        (Op::Or, ..) if is_full => Operand(1),
        (Op::Xor, ..) if is_full => Apply(Op::Not, &[0]),
        (Op::Rem, Some(1.0), _) if !scalar.is_float() => Zero,
        (Op::Mad, Some(0.0), _) => Operand(2),
        (Op::Mad, Some(1.0), _) => Apply(Op::Add, &[0, 2]),
        (Op::Mad, _, Some(0.0)) => Apply(Op::Mul, &[0, 1]),
        (Op::Lerp, _, Some(0.0)) => Operand(0),
        (Op::Lerp, _, Some(1.0)) => Operand(1),
        _ => return None,
    })
}

/// A cheaper operation for a division by a power of two. The targets that people read keep the division.
pub fn reduce_strength(op: Op, scalar: Scalar, divisor: u64, is_fast: bool) -> Option<Simpler> {
    // A half holds the reciprocal of these exactly.
    const MOST_EXPONENT: f64 = 13.0;
    match op {
        Op::Div if scalar.is_float() => {
            let number = fold::to_float(scalar, divisor);
            let exponent = number.abs().log2();
            let is_exact = exponent.abs() <= MOST_EXPONENT && exponent.round().exp2() == number.abs();
            (is_fast && is_exact).then(|| Simpler::With(Op::Mul, fold::from_float(scalar, 1.0 / number)))
        }
        _ if !scalar.is_integer() || scalar.is_signed() || !divisor.is_power_of_two() => None,
        Op::Div => Some(Simpler::With(Op::Shr, divisor.ilog2().into())),
        Op::Rem => Some(Simpler::With(Op::And, divisor - 1)),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_exact_reciprocals_and_unsigned_powers_of_two_are_reduced() {
        let float = |number: f32, is_fast| reduce_strength(Op::Div, Scalar::F32, number.to_bits().into(), is_fast);
        assert_eq!(float(-4.0, true), Some(Simpler::With(Op::Mul, (-0.25f32).to_bits().into())));
        assert_eq!([float(4.0, false), float(3.0, true), float(0.0, true), float(16384.0, true)], [None; 4]);
        assert_eq!(reduce_strength(Op::Div, Scalar::U32, 8, false), Some(Simpler::With(Op::Shr, 3)));
        assert_eq!(reduce_strength(Op::Rem, Scalar::U16, 8, false), Some(Simpler::With(Op::And, 7)));
        assert_eq!(reduce_strength(Op::Div, Scalar::I32, 8, true), None);
        assert_eq!(reduce_strength(Op::Rem, Scalar::U32, 6, true), None);
    }
}
