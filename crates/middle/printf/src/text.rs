//! Values as text. Vulkan's `%v3f` is taken too, though any conversion prints a whole vector.

use ir::{Scalar, fold};

use crate::conversion::Conversion;

/// The bits of each scalar of a value.
pub type Argument = (Scalar, Vec<u64>);

/// One line, without its end.
pub fn format(format: &str, arguments: &[Argument]) -> Result<String, String> {
    let (mut rest, mut arguments, mut text) = (format, arguments.iter(), String::new());
    while let Some((before, after)) = rest.split_once('%') {
        let end = after
            .find(|it: char| !it.is_ascii_digit() && !"-+ #.vlh".contains(it))
            .filter(|&end| after[end..].starts_with(|it| "%diuoxXfFeEgG".contains(it)))
            .ok_or("a conversion in this format is unknown")?;
        let (options, letter) = (after[..end].split(['v', 'l', 'h']).next().unwrap_or(""), &after[end..=end]);
        (text, rest) = (text + before, &after[end + 1..]);
        if letter == "%" {
            text.push('%');
            continue;
        }
        let conversion =
            Conversion::parse(options, letter).ok_or("a conversion in this format is unknown or too wide")?;
        let (scalar, all) = arguments.next().ok_or("this format has more conversions than arguments")?;
        text += &all.iter().map(|&bits| conversion.show(*scalar, bits)).collect::<Vec<_>>().join(", ");
    }
    text += rest;
    Ok(text.strip_suffix('\n').unwrap_or(&text).into())
}

/// What a failed `assert` says. `operator` stands between its operands, if it has two.
pub fn assertion(operator: &str, operands: &[Argument]) -> String {
    let show = |(scalar, all): &Argument| match &all.iter().map(|&bits| number(*scalar, bits)).collect::<Vec<_>>()[..] {
        [only] => only.clone(),
        several => format!("({})", several.join(", ")),
    };
    match operands {
        [left, right] => format!("this assertion is false: {} {operator} {}", show(left), show(right)),
        _ => "this assertion is false".into(),
    }
}

/// With as few digits as tell it from its neighbours.
pub fn number(scalar: Scalar, bits: u64) -> String {
    match scalar {
        Scalar::Bool => (bits != 0).to_string(),
        Scalar::F64 => format!("{:?}", f64::from_bits(bits)),
        _ if scalar.is_float() => format!("{:?}", fold::to_float(scalar, bits) as f32),
        _ => fold::to_integer(scalar, bits).to_string(),
    }
}
