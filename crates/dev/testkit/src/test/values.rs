//! Lists of typed values: reading them, and comparing bytes with them.

use half::f16;

use super::look_up;
use crate::{Result, Scalar};

/// A word of a directive, with its line.
pub type Word<'a> = (u32, &'a str);

const MOST_VALUES: usize = 1 << 24;

const SCALARS: &[(&str, Scalar)] = &[
    ("u16", Scalar::U16),
    ("i16", Scalar::I16),
    ("f16", Scalar::F16),
    ("u32", Scalar::U32),
    ("i32", Scalar::I32),
    ("f32", Scalar::F32),
    ("u64", Scalar::U64),
    ("i64", Scalar::I64),
    ("f64", Scalar::F64),
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Value {
    pub scalar: Scalar,
    pub bits: u64,
    pub tolerance: Tolerance,
    pub line: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tolerance {
    Bits,
    Absolute(f64),
    Ulps(u64),
    Anything,
}

/// Reads lists. Each starts with the type that the one before started with.
#[derive(Clone, Copy)]
pub struct Reader {
    scalar: Scalar,
    tolerance: Tolerance,
}

impl Reader {
    pub fn new(scalar: Scalar) -> Self {
        Self { scalar, tolerance: Tolerance::Absolute(0.0) }
    }

    pub fn list(&mut self, words: &[Word]) -> Result<Vec<Value>> {
        let (mut values, mut groups) = (Vec::new(), Vec::new());
        // Where the value, range or group that a `*` would repeat begins.
        let mut last = 0;
        for &(line, word) in words {
            if let Some(scalar) = look_up(SCALARS, word) {
                self.scalar = scalar;
            } else if let Some(amount) = word.strip_prefix('~') {
                self.tolerance = match amount.strip_suffix("ulp") {
                    Some(count) => Tolerance::Ulps(number(count)?),
                    None => Tolerance::Absolute(number(amount)?),
                };
            } else if word == "(" {
                groups.push(values.len());
            } else if word == ")" {
                last = groups.pop().ok_or_else(|| failed!("')' closes nothing"))?;
            } else if let Some(count) = word.strip_prefix('*') {
                let (unit, count) = (values.split_off(last), number::<usize>(count)?);
                ensure!(!unit.is_empty(), "'{word}' repeats nothing");
                ensure!(unit.len().saturating_mul(count).saturating_add(last) <= MOST_VALUES, "too many values");
                values.extend(unit.repeat(count));
            } else if let Some((first, end)) = word.split_once("..") {
                last = values.len();
                let (first, end) = (number::<i64>(first)?, number::<i64>(end)?);
                ensure!(first < end && end.abs_diff(first) as usize <= MOST_VALUES, "'{word}' is empty or too long");
                for item in first..end {
                    values.push(self.value(line, &item.to_string())?);
                }
            } else {
                last = values.len();
                values.push(self.value(line, word)?);
            }
        }
        ensure!(groups.is_empty(), "'(' is not closed");
        self.scalar = values.first().map_or(self.scalar, |first| first.scalar);
        Ok(values)
    }

    fn value(&self, line: u32, word: &str) -> Result<Value> {
        let (bits, tolerance) = match word {
            "_" => (0, Tolerance::Anything),
            _ if word.starts_with("0x") || !self.scalar.is_float() => (encode(self.scalar, word)?, Tolerance::Bits),
            _ => (encode(self.scalar, word)?, self.tolerance),
        };
        Ok(Value { scalar: self.scalar, bits, tolerance, line })
    }
}

pub fn number<T: std::str::FromStr>(word: &str) -> Result<T> {
    word.parse().map_err(|_| failed!("'{word}' is not a number of type {}", std::any::type_name::<T>()))
}

/// The bits of a decimal number. Hexadecimal gives the bits themselves.
pub fn encode(scalar: Scalar, word: &str) -> Result<u64> {
    let width = scalar.size() * 8;
    let integer = match (word.strip_prefix("0x"), scalar) {
        (Some(digits), _) => i128::from_str_radix(digits, 16).ok(),
        (None, Scalar::F16) => return Ok(f16::from_f64(number(word)?).to_bits().into()),
        (None, Scalar::F32) => return Ok(number::<f32>(word)?.to_bits().into()),
        (None, Scalar::F64) => return Ok(number::<f64>(word)?.to_bits()),
        (None, _) => word.parse().ok(),
    };
    let integer = integer.filter(|it| (-1 << (width - 1)..1 << width).contains(it));
    Ok(integer.ok_or_else(|| failed!("'{word}' is not an integer of {width} bits"))? as u64 & u64::MAX >> (64 - width))
}

/// The decimal number that the bytes hold.
pub fn decode(scalar: Scalar, bytes: &[u8]) -> String {
    let (bits, unused) = (bits_of(bytes), 64 - scalar.size() * 8);
    match scalar {
        Scalar::F64 => format!("{:?}", f64::from_bits(bits)),
        Scalar::F16 | Scalar::F32 => format!("{:?}", float(scalar, bits) as f32),
        _ if scalar.is_signed() => ((bits << unused) as i64 >> unused).to_string(),
        _ => bits.to_string(),
    }
}

pub fn bytes_of(values: &[Value]) -> Vec<u8> {
    values.iter().flat_map(|value| value.bits.to_le_bytes().into_iter().take(value.scalar.size())).collect()
}

pub fn mismatches(expected: &[Value], mut bytes: &[u8]) -> impl Iterator<Item = String> {
    expected.iter().enumerate().filter_map(move |(index, value)| {
        let Some(actual) = bytes.split_off(..value.scalar.size()) else { return Some(format!("[{index}] is absent")) };
        (!value.admits(bits_of(actual))).then(|| {
            let (wanted, got) = (decode(value.scalar, &value.bits.to_le_bytes()), decode(value.scalar, actual));
            format!("[{index}] (line {}): expected {wanted}, got {got} ({:#x})", value.line, bits_of(actual))
        })
    })
}

impl Value {
    pub fn admits(self, bits: u64) -> bool {
        let (wanted, got) = (float(self.scalar, self.bits), float(self.scalar, bits));
        let sign = 1 << (self.scalar.size() * 8 - 1);
        // Floats in order of value, with both zeros at 0.
        let rank = |bits: u64| if bits & sign == 0 { bits as i64 } else { -((bits ^ sign) as i64) };
        match self.tolerance {
            Tolerance::Anything => true,
            Tolerance::Bits => bits == self.bits,
            _ if wanted.is_nan() || got.is_nan() => wanted.is_nan() && got.is_nan(),
            Tolerance::Absolute(most) => wanted == got || (wanted - got).abs() <= most,
            Tolerance::Ulps(most) => rank(bits).abs_diff(rank(self.bits)) <= most,
        }
    }
}

fn bits_of(bytes: &[u8]) -> u64 {
    bytes.iter().rev().fold(0, |bits, &byte| bits << 8 | u64::from(byte))
}

fn float(scalar: Scalar, bits: u64) -> f64 {
    match scalar.size() {
        2 => f16::from_bits(bits as u16).into(),
        4 => f32::from_bits(bits as u32).into(),
        _ => f64::from_bits(bits),
    }
}
