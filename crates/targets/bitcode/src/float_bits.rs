//! A listing spells a `float` as the `double` of the same value. A cast would change the bits of some NaNs.

const EXPONENT: u64 = 0x7ff << 52;
const EXTRA_BITS: u32 = 52 - 23;
const FRACTION: u32 = (1 << 23) - 1;

pub fn widened(bits: u32) -> u64 {
    match f32::from_bits(bits) {
        value if value.is_nan() => u64::from(bits >> 31) << 63 | EXPONENT | u64::from(bits & FRACTION) << EXTRA_BITS,
        value => f64::from(value).to_bits(),
    }
}

pub fn narrowed(bits: u64) -> u32 {
    match (f64::from_bits(bits), (bits >> EXTRA_BITS) as u32 & FRACTION) {
        (value, fraction @ 1..) if value.is_nan() => ((bits >> 63) as u32) << 31 | f32::INFINITY.to_bits() | fraction,
        (value, _) => (value as f32).to_bits(),
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_kind_of_float_keeps_its_bits() {
        for bits in [0, 1, 0x8000_0000, 0x3dcc_cccd, 0x7f80_0000, 0x7f80_0001, 0xffc0_0000, 0xffff_ffff] {
            assert_eq!(super::narrowed(super::widened(bits)), bits);
        }
    }
}
