//! Which powers are products. Those alone take a negative base, since hardware takes a logarithm for the rest.

use crate::{Module, Quirks, Scalar, Value, fold};

impl Module {
    /// The exponent, if `pow` with this constant is a product.
    pub fn whole_exponent(&self, exponent: Value) -> Option<i32> {
        let (ty, bits) = (self.ty(exponent), self.component_bits(exponent, 0)?);
        let number = f64::from_bits(fold::convert(ty.component(), Scalar::F64, bits));
        let is_splat = (1..ty.columns() as usize).all(|at| self.component_bits(exponent, at) == Some(bits));
        if !is_splat || number.fract() != 0.0 || number.abs() > 1024.0 {
            return None;
        }
        // FXC multiplies when that takes no more instructions than a logarithm and an exponential for each component.
        let magnitude = number.abs() as u32;
        let products = magnitude.checked_ilog2().map_or(0, |top| top + magnitude.count_ones() - 1);
        let budget = if number < 0.0 { ty.columns() + 1 } else { 2 * ty.columns() + 1 };
        (number == 2.0 || self.quirks.contains(Quirks::WHOLE_POWERS) && products <= budget).then_some(number as i32)
    }
}

/// `base` to a power, by squaring. `None` for the power 0.
pub fn product<T: Clone>(mut base: T, mut exponent: u32, mut multiply: impl FnMut(T, T) -> T) -> Option<T> {
    let mut result = None;
    while exponent > 0 {
        if exponent & 1 == 1 {
            result = Some(result.map_or(base.clone(), |so_far| multiply(so_far, base.clone())));
        }
        exponent >>= 1;
        if exponent > 0 {
            base = multiply(base.clone(), base);
        }
    }
    result
}
