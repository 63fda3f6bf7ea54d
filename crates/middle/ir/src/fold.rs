//! Operations on the bits of scalar constants.

use half::f16;

use crate::{Op, Scalar};

#[inline]
pub fn truncate(scalar: Scalar, bits: u64) -> u64 {
    if scalar == Scalar::Bool { bits & 1 } else { bits & u64::MAX >> (64 - scalar.bits()) }
}

/// The value of an integer or bool.
#[inline]
pub fn to_integer(scalar: Scalar, bits: u64) -> i128 {
    let unused = 64 - scalar.bits();
    if scalar.is_signed() { ((bits << unused) as i64 >> unused).into() } else { bits.into() }
}

#[inline]
pub fn to_float(scalar: Scalar, bits: u64) -> f64 {
    match scalar.bits() {
        16 => f16::from_bits(bits as u16).to_f64(),
        32 => f32::from_bits(bits as u32).into(),
        _ => f64::from_bits(bits),
    }
}

#[inline]
pub fn from_float(scalar: Scalar, value: f64) -> u64 {
    match scalar.bits() {
        16 => f16::from_f64(value).to_bits().into(),
        32 => (value as f32).to_bits().into(),
        _ => value.to_bits(),
    }
}

pub fn convert(from: Scalar, to: Scalar, bits: u64) -> u64 {
    match (from.is_float(), to.is_float()) {
        (true, true) if from.bits() == to.bits() => bits,
        (true, true) => from_float(to, to_float(from, bits)),
        (true, false) if to == Scalar::Bool => (to_float(from, bits) != 0.0).into(),
        (true, false) => {
            let magnitude = 1i128 << (to.bits() - u32::from(to.is_signed()));
            let low = if to.is_signed() { -magnitude } else { 0 };
            truncate(to, (to_float(from, bits) as i128).clamp(low, magnitude - 1) as u64)
        }
        (false, true) if to.bits() == 32 => (to_integer(from, bits) as f32).to_bits().into(),
        (false, true) => from_float(to, to_integer(from, bits) as f64),
        (false, false) if to == Scalar::Bool => (bits != 0).into(),
        (false, false) => truncate(to, to_integer(from, bits) as u64),
    }
}

/// One component of a componentwise operation, whose first operand is a `from` and whose result is a `to`.
pub fn component(op: Op, from: Scalar, to: Scalar, args: &[u64]) -> Option<u64> {
    let arg = |index: usize| args.get(index).copied().unwrap_or(0);
    let bits = match op {
        Op::Select => arg(if arg(0) != 0 { 1 } else { 2 }),
        Op::Convert => convert(from, to, arg(0)),
        Op::Bitcast | Op::DoubleLow => arg(0),
        Op::DoubleHigh => arg(0) >> 32,
        Op::MakeDouble => arg(0) | arg(1) << 32,
        Op::F16ToF32 => convert(Scalar::F16, Scalar::F32, arg(0) & 0xffff),
        Op::F32ToF16 => half_towards_zero(f32::from_bits(arg(0) as u32)).into(),
        _ if from.is_float() => float(op, from, [0, 1, 2].map(|index| to_float(from, arg(index))))?,
        _ => integer(op, from, [0, 1, 2].map(|index| to_integer(from, arg(index))))? as u64,
    };
    Some(truncate(to, bits))
}

/// Whether integers are divided by zero, or their quotient does not fit their type.
pub fn has_no_quotient(scalar: Scalar, dividend: u64, divisor: u64) -> bool {
    let overflows = scalar.is_signed() && dividend == 1 << (scalar.bits() - 1) && to_integer(scalar, divisor) == -1;
    scalar.is_integer() && (divisor == 0 || overflows)
}

/// As Direct3D narrows a float, so that no finite number becomes an infinity.
fn half_towards_zero(value: f32) -> u16 {
    let nearest = f16::from_f32(value);
    nearest.to_bits() - u16::from(nearest.to_f32().abs() > value.abs())
}

fn compare<T: PartialOrd>(op: Op, a: T, b: T) -> Option<bool> {
    Some(match op {
        Op::Eq => a == b,
        Op::Ne => a != b,
        Op::Lt => a < b,
        Op::Le => a <= b,
        Op::Gt => a > b,
        Op::Ge => a >= b,
        _ => return None,
    })
}

fn integer(op: Op, scalar: Scalar, [a, b, c]: [i128; 3]) -> Option<i128> {
    let bits = truncate(scalar, a as u64);
    Some(match op {
        Op::Add => a + b,
        Op::Sub => a - b,
        Op::Mul => a.wrapping_mul(b),
        Op::Div => a.checked_div(b)?,
        Op::Rem => a.checked_rem(b)?,
        Op::Neg => -a,
        Op::And => a & b,
        Op::Or => a | b,
        Op::Xor => a ^ b,
        Op::Not => !a,
        Op::Shl => a << (b as u32 % scalar.bits()),
        Op::Shr => a >> (b as u32 % scalar.bits()),
        Op::Abs => a.abs(),
        Op::Min => a.min(b),
        Op::Max => a.max(b),
        Op::Clamp => a.max(b).min(c),
        Op::Sign => a.signum(),
        Op::Mad => a.wrapping_mul(b).wrapping_add(c),
        Op::CountBits => bits.count_ones().into(),
        Op::FirstBitLow if bits == 0 => -1,
        Op::FirstBitLow => bits.trailing_zeros().into(),
        Op::FirstBitHigh => (if a < 0 { !a } else { a }).checked_ilog2().map_or(-1, i128::from),
        Op::ReverseBits => (bits.reverse_bits() >> (64 - scalar.bits())).into(),
        _ => compare(op, a, b)?.into(),
    })
}

/// Uses `libm`, because the C libraries of hosts round differently.
fn float(op: Op, scalar: Scalar, [a, b, c]: [f64; 3]) -> Option<u64> {
    let saturate = |x: f64| if x.is_nan() { 0.0 } else { x.clamp(0.0, 1.0) };
    let rounded = |x: f64| to_float(scalar, from_float(scalar, x));
    let value = match op {
        Op::Add => a + b,
        Op::Sub => a - b,
        Op::Mul => a * b,
        Op::Div => a / b,
        // DXC and hardware round each step, so `0.15 % 0.05` is zero.
        Op::Rem if b.is_finite() && rounded(a / b).is_finite() => a - rounded(b * rounded(a / b).trunc()),
        Op::Rem => a % b,
        Op::Neg => -a,
        Op::Abs => a.abs(),
        Op::Min => a.min(b),
        Op::Max => a.max(b),
        Op::Clamp => a.max(b).min(c),
        Op::Saturate => saturate(a),
        Op::Sign => f64::from(i8::from(a > 0.0) - i8::from(a < 0.0)),
        Op::Floor => a.floor(),
        Op::Ceil => a.ceil(),
        Op::Trunc => a.trunc(),
        Op::Round => a.round_ties_even(),
        Op::Frac => a - a.floor(),
        Op::Sqrt => a.sqrt(),
        Op::Rsqrt => 1.0 / a.sqrt(),
        Op::Exp => libm::exp(a),
        Op::Exp2 => libm::exp2(a),
        Op::Log => libm::log(a),
        Op::Log2 => libm::log2(a),
        // Hardware takes a logarithm, and so disagrees with `pow` elsewhere. DXC folds 0 to the power of 0 to 1.
        Op::Pow if a > 0.0 || (a, b) == (0.0, 0.0) => libm::pow(a, b),
        Op::Sin => libm::sin(a),
        Op::Cos => libm::cos(a),
        Op::Tan => libm::tan(a),
        Op::Asin => libm::asin(a),
        Op::Acos => libm::acos(a),
        Op::Atan => libm::atan(a),
        Op::Atan2 => libm::atan2(a, b),
        Op::Sinh => libm::sinh(a),
        Op::Cosh => libm::cosh(a),
        Op::Tanh => libm::tanh(a),
        Op::Mad => rounded(a * b) + c,
        Op::Fma => libm::fma(a, b, c),
        Op::Lerp => a + rounded(c * rounded(b - a)),
        Op::Step => f64::from(u8::from(b >= a || a.is_nan() || b.is_nan())),
        Op::Smoothstep => {
            let t = saturate((c - a) / (b - a));
            t * t * (3.0 - 2.0 * t)
        }
        Op::Ddx | Op::Ddy | Op::DdxCoarse | Op::DdyCoarse | Op::DdxFine | Op::DdyFine | Op::Fwidth => 0.0,
        Op::IsNan => return Some(a.is_nan().into()),
        Op::IsInf => return Some(a.is_infinite().into()),
        _ => return compare(op, a, b).map(u64::from),
    };
    // The sign of a computed NaN depends on the host.
    let is_computed = !matches!(op, Op::Neg | Op::Abs);
    Some(from_float(scalar, if value.is_nan() && is_computed { f64::NAN } else { value }))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn integers_wrap_and_keep_their_sign() {
        let int = |op, args: &[u64]| component(op, Scalar::I32, Scalar::I32, args);
        assert_eq!(int(Op::Add, &[0x7fff_ffff, 1]), Some(0x8000_0000));
        assert_eq!(int(Op::Shr, &[0x8000_0000, 31]), Some(0xffff_ffff));
        assert_eq!(int(Op::Rem, &[(-7i32) as u32 as u64, 2]), Some(0xffff_ffff));
        assert_eq!(int(Op::Div, &[1, 0]), None);
        assert_eq!(int(Op::FirstBitHigh, &[0xffff_fff0]), Some(3));
    }

    #[test]
    fn a_computed_nan_has_the_same_bits_on_every_host() {
        let minus_two = (-2f32).to_bits().into();
        for (op, a) in [(Op::Div, 0), (Op::Sqrt, minus_two), (Op::Log2, minus_two), (Op::Asin, minus_two)] {
            assert_eq!(component(op, Scalar::F32, Scalar::F32, &[a, 0]), Some(0x7fc0_0000));
        }
    }

    #[test]
    fn floats_saturate_into_integers() {
        assert_eq!(convert(Scalar::F64, Scalar::U32, (-3.5f64).to_bits()), 0);
        assert_eq!(convert(Scalar::F64, Scalar::I16, 1e9f64.to_bits()), 0x7fff);
    }
}
