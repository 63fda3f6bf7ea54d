//! Numbers as people type and read them.

use ir::{Scalar, fold};

use crate::failure;

/// `4`, `4x2` or `4x2x3`, or the same with commas.
pub fn extent(text: &str) -> Result<[u32; 3], String> {
    match text.split(['x', ',']).map(str::parse).collect::<Result<Vec<u32>, _>>() {
        Ok(sizes) if sizes.len() <= 3 => Ok([0, 1, 2].map(|axis| sizes.get(axis).copied().unwrap_or(1))),
        _ => Err(format!("'{text}' is not a size such as 8 or 8x4")),
    }
}

/// `4`, `4,2` or `4,2,3`, counted from 0.
pub fn place(text: &str) -> Result<[u32; 3], String> {
    match text.split(',').map(|it| it.trim().parse()).collect::<Result<Vec<u32>, _>>() {
        Ok(all) if all.len() <= 3 => Ok([0, 1, 2].map(|axis| all.get(axis).copied().unwrap_or(0))),
        _ => Err(format!("'{text}' is not a place such as 8,4")),
    }
}

/// Hexadecimal gives the bits themselves.
pub fn parse(scalar: Scalar, word: &str) -> crate::Result<u64> {
    let fits = |number: &i128| fold::to_integer(scalar, fold::truncate(scalar, *number as u64)) == *number;
    let bits = match word.strip_prefix("0x") {
        Some(digits) => u64::from_str_radix(digits, 16).ok().filter(|&bits| fold::truncate(scalar, bits) == bits),
        None if scalar.is_float() => word.parse().ok().map(|number| fold::from_float(scalar, number)),
        None if scalar == Scalar::Bool && word.eq_ignore_ascii_case("true") => Some(1),
        None if scalar == Scalar::Bool && word.eq_ignore_ascii_case("false") => Some(0),
        None => word.parse().ok().filter(fits).map(|number| fold::truncate(scalar, number as u64)),
    };
    bits.ok_or_else(|| failure(format!("'{word}' is not a value of type {}", scalar.name())))
}

pub fn from_bytes(bytes: &[u8]) -> u64 {
    bytes.iter().rfold(0, |bits, &byte| bits << 8 | u64::from(byte))
}
