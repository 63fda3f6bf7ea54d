//! The values of number, character and string tokens.

use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Number {
    Int { value: u64, decimal: bool, unsigned: bool, longs: u8 },
    Float { value: f64, suffix: FloatSuffix },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FloatSuffix {
    None,
    /// `h`
    Half,
    /// `f`
    Float,
    /// `l`
    Double,
    /// `f16`, `f32` or `f64`
    Sized(u8),
}

pub fn number(text: &str) -> Result<Number, String> {
    let (radix, digits) = match text.as_bytes() {
        [b'0', b'x' | b'X', ..] if text.contains(['.', 'p', 'P']) => return float(text),
        [b'0', b'x' | b'X', ..] => (16, &text[2..]),
        [b'0', b'b' | b'B', ..] => (2, &text[2..]),
        bytes if bytes.iter().any(|byte| matches!(byte, b'.' | b'e' | b'E')) => return float(text),
        [b'0', b'0'..=b'9', ..] => (8, text),
        _ => (10, text),
    };
    let (digits, suffix) =
        digits.split_at(digits.bytes().take_while(|&b| char::from(b).is_digit(radix.max(10))).count());
    let (unsigned, longs) = match suffix {
        "" => (false, 0),
        "u" | "U" => (true, 0),
        _ => match suffix.to_ascii_lowercase().as_str() {
            "l" => (false, 1),
            "ll" => (false, 2),
            "ul" | "lu" => (true, 1),
            "ull" | "llu" => (true, 2),
            _ => return Err(format!("invalid suffix '{suffix}' on integer constant")),
        },
    };
    match u64::from_str_radix(digits, radix) {
        Ok(value) => Ok(Number::Int { value, decimal: radix == 10, unsigned, longs }),
        Err(problem) if *problem.kind() == std::num::IntErrorKind::PosOverflow => {
            Err("integer literal is too large to be represented in any integer type".into())
        }
        Err(_) => Err(format!("invalid digits in base {radix} constant '{text}'")),
    }
}

fn float(text: &str) -> Result<Number, String> {
    let (value, suffix) = match text.split_once("#INF") {
        Some((_, suffix)) => (Some(f64::INFINITY), suffix),
        None if let Some(digits) = text.strip_prefix("0x").or(text.strip_prefix("0X")) => {
            let (digits, rest) = digits.split_once(['p', 'P']).ok_or("a hexadecimal float needs an exponent")?;
            let len = rest.bytes().take_while(|b| matches!(b, b'0'..=b'9' | b'+' | b'-')).count();
            (hexadecimal(digits, &rest[..len]), &rest[len..])
        }
        None => {
            let len = text.bytes().take_while(|b| matches!(b, b'0'..=b'9' | b'.' | b'e' | b'E' | b'+' | b'-')).count();
            (text[..len].parse().ok(), &text[len..])
        }
    };
    let suffix = match suffix {
        "" => FloatSuffix::None,
        "f" | "F" => FloatSuffix::Float,
        "h" | "H" => FloatSuffix::Half,
        "l" | "L" => FloatSuffix::Double,
        "f16" | "F16" => FloatSuffix::Sized(16),
        "f32" | "F32" => FloatSuffix::Sized(32),
        "f64" | "F64" => FloatSuffix::Sized(64),
        _ => return Err(format!("invalid suffix '{suffix}' on floating constant")),
    };
    value.map(|value| Number::Float { value, suffix }).ok_or_else(|| format!("malformed floating constant '{text}'"))
}

/// `1.8` and `-2` of `0x1.8p-2`.
fn hexadecimal(digits: &str, exponent: &str) -> Option<f64> {
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    let (mut bits, mut exponent) = (0u64, exponent.parse::<f64>().ok()? - 4.0 * fraction.len() as f64);
    for digit in whole.chars().chain(fraction.chars()) {
        let digit = u64::from(digit.to_digit(16)?);
        if bits >> 60 == 0 {
            bits = bits << 4 | digit;
        } else {
            // Digits past a double's precision only break ties.
            (bits, exponent) = (bits | u64::from(digit != 0), exponent + 4.0);
        }
    }
    // Two steps reach the powers of two that no double holds.
    let exponent = exponent.clamp(-2000.0, 2000.0) as i64;
    let power = |exponent: i64| f64::from_bits(((exponent + 1023) as u64) << 52);
    (whole.len() + fraction.len() > 0).then(|| bits as f64 * power(exponent / 2) * power(exponent - exponent / 2))
}

/// The value of a character literal. As in C, several characters fill one integer from the top.
pub fn character(spelling: &str) -> u32 {
    characters(spelling).fold(0, |value, (c, _)| value << 8 | c as u32)
}

/// The text of a string literal.
pub fn string(spelling: &str) -> String {
    match spelling.get(1..spelling.len().saturating_sub(1)) {
        Some(plain) if !plain.contains('\\') => plain.to_owned(),
        _ => characters(spelling).map(|(c, _)| c).collect(),
    }
}

/// Each character between the quotes, with the bytes of `spelling` that it comes from.
pub fn characters(spelling: &str) -> impl Iterator<Item = (char, Range<usize>)> {
    let (mut at, end) = (1, spelling.len().saturating_sub(1));
    std::iter::from_fn(move || {
        let rest = spelling.get(at..end)?;
        let (c, len) = match rest.strip_prefix('\\') {
            Some(escaped) => escape(escaped).map(|(c, len)| (c, len + 1))?,
            None => rest.chars().next().map(|c| (c, c.len_utf8()))?,
        };
        at += len;
        Some((c, at - len..at))
    })
}

fn escape(text: &str) -> Option<(char, usize)> {
    let coded = |skip: usize, radix: u32, most: usize| {
        let len = text[skip..].chars().take(most).take_while(|c| c.is_digit(radix)).count();
        let code = u32::from_str_radix(&text[skip..skip + len], radix).ok().and_then(char::from_u32);
        (code.unwrap_or(char::REPLACEMENT_CHARACTER), skip + len)
    };
    Some(match text.chars().next()? {
        '0'..='7' => coded(0, 8, 3),
        'x' => coded(1, 16, 8),
        'a' => ('\x07', 1),
        'b' => ('\x08', 1),
        'f' => ('\x0c', 1),
        'n' => ('\n', 1),
        'r' => ('\r', 1),
        't' => ('\t', 1),
        'v' => ('\x0b', 1),
        other => (other, other.len_utf8()),
    })
}

/// A string literal with the given text.
pub(crate) fn quote(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\"").replace('\n', "\\n").replace('\r', "\\r"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_have_bases_and_suffixes() {
        assert_eq!(number("0x1Full"), Ok(Number::Int { value: 31, decimal: false, unsigned: true, longs: 2 }));
        assert_eq!(number("017"), Ok(Number::Int { value: 15, decimal: false, unsigned: false, longs: 0 }));
        assert_eq!(number("2.5e1h"), Ok(Number::Float { value: 25.0, suffix: FloatSuffix::Half }));
        assert!(number("09").is_err() && number("1.0q").is_err() && number("99999999999999999999").is_err());
    }

    #[test]
    fn hexadecimal_floats_round_to_the_nearest_double() {
        let value = |text| if let Ok(Number::Float { value, .. }) = number(text) { Some(value) } else { None };
        assert_eq!(value("0x1p-1074"), Some(f64::from_bits(1)));
        assert_eq!(value("0x1.fffffffffffffp1023"), Some(f64::MAX));
        assert_eq!(value("0x1.00000000000008p0"), Some(1.0));
        assert_eq!(value("0x1.000000000000080000001p0"), Some(1.0 + f64::EPSILON));
        assert_eq!(value("0x1p99999999999999999999"), Some(f64::INFINITY));
        assert_eq!(["0x1.8", "0x.p1", "0x1p", "0x1gp1"].map(value), [None; 4]);
    }

    #[test]
    fn escapes_are_decoded() {
        assert_eq!(string(r#""a\n\x41\101\"""#), "a\nAA\"");
        assert_eq!(character("'ab'"), 0x6162);
    }
}
