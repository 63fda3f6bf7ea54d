//! One conversion of a format, such as `%-8.2f`, as C defines it.

use ir::{Scalar, fold};

/// Of a width or a precision.
const MOST: usize = 999;

pub struct Conversion<'a> {
    flags: &'a str,
    width: usize,
    precision: Option<usize>,
    letter: &'a str,
}

impl<'a> Conversion<'a> {
    pub fn parse(options: &'a str, letter: &'a str) -> Option<Self> {
        let sizes = options.trim_start_matches(['-', '+', ' ', '0', '#']);
        let size =
            |digits: &str| if digits.is_empty() { Some(0) } else { digits.parse().ok().filter(|&it| it <= MOST) };
        let (width, precision) = match sizes.split_once('.') {
            Some((width, precision)) => (size(width)?, Some(size(precision)?)),
            None => (size(sizes)?, None),
        };
        Some(Conversion { flags: &options[..options.len() - sizes.len()], width, precision, letter })
    }

    /// A value of another kind than the letter's is converted, but for the bits that `%u`, `%o` and `%x` show.
    pub fn show(&self, scalar: Scalar, bits: u64) -> String {
        let sign =
            |is_negative| if is_negative { "-" } else { ["+", " "].into_iter().find(|it| self.has(it)).unwrap_or("") };
        let (least, is_marked) = (self.precision.unwrap_or(1), self.has("#") && bits != 0);
        let number = f64::from_bits(fold::convert(scalar, Scalar::F64, bits));
        let (prefix, digits, may_fill) = match self.letter {
            "d" | "i" => {
                let whole = fold::convert(scalar, Scalar::I64, bits) as i64;
                (sign(whole < 0), format!("{:0least$}", whole.unsigned_abs()), self.precision.is_none())
            }
            "u" => ("", format!("{bits:0least$}"), self.precision.is_none()),
            "o" => (if is_marked { "0" } else { "" }, format!("{bits:0least$o}"), self.precision.is_none()),
            "x" | "X" => (if is_marked { "0x" } else { "" }, format!("{bits:0least$x}"), self.precision.is_none()),
            // Targets disagree about the sign of a NaN.
            _ if number.is_nan() => ("", "nan".into(), false),
            _ => (sign(number.is_sign_negative()), self.float(number.abs()), number.is_finite()),
        };
        let (width, room) = (self.width, self.width.saturating_sub(prefix.len()));
        let text = match (self.has("-"), self.has("0") && may_fill) {
            (true, _) => format!("{prefix}{digits:<room$}"),
            (false, true) => format!("{prefix}{digits:0>room$}"),
            (false, false) => format!("{:>width$}", [prefix, &digits].concat()),
        };
        if self.letter.starts_with(char::is_uppercase) { text.to_uppercase() } else { text }
    }

    fn has(&self, flag: &str) -> bool {
        self.flags.contains(flag)
    }

    fn float(&self, number: f64) -> String {
        let precision = self.precision.unwrap_or(6);
        let scientific = |places: usize| {
            let text = format!("{number:.places$e}");
            text.split_once('e').map(|(digits, exponent)| (digits.to_owned(), exponent.parse().unwrap_or(0i32)))
        };
        let trimmed = |digits: String| match digits.contains('.') && !self.has("#") {
            true => digits.trim_end_matches('0').trim_end_matches('.').to_owned(),
            false => digits,
        };
        let is_general = matches!(self.letter, "g" | "G");
        let places = if is_general { precision.max(1) - 1 } else { precision };
        match scientific(places).filter(|_| !matches!(self.letter, "f" | "F")) {
            None => format!("{number:.places$}"),
            Some((digits, exponent)) if !is_general => format!("{digits}e{exponent:+03}"),
            Some((_, exponent)) if (-4..=places as i32).contains(&exponent) => {
                trimmed(format!("{number:.*}", (places as i32 - exponent) as usize))
            }
            Some((digits, exponent)) => format!("{}e{exponent:+03}", trimmed(digits)),
        }
    }
}

#[cfg(test)]
mod tests {
    use ir::Scalar;

    #[test]
    fn the_text_is_that_of_the_c_library() {
        let float = |format, number: f64| crate::format(format, &[(Scalar::F64, vec![number.to_bits()])]).unwrap();
        let general = [0.0, 1e-5, 0.0001, 123456.7, 1234567.0, -2.5, f64::INFINITY].map(|it| float("%g", it));
        assert_eq!(general, ["0", "1e-05", "0.0001", "123457", "1.23457e+06", "-2.5", "inf"]);
        let formats = ["%f", "%.0f", "%+08.2f", "%-7.1f|", "%E", "% .3g", "%#g"];
        assert_eq!(
            formats.map(|it| float(it, 12.5)),
            ["12.500000", "12", "+0012.50", "12.5   |", "1.250000E+01", " 12.5", "12.5000"]
        );
        let whole = |format| crate::format(format, &[(Scalar::I32, vec![0xffff_fff6])]).unwrap();
        assert_eq!(
            ["%5d", "%05i", "%.4d", "%u", "%#X"].map(whole),
            ["  -10", "-0010", "-0010", "4294967286", "0XFFFFFFF6"]
        );
        assert!(["%1000d", "%s", "%d %d", "%"].iter().all(|it| crate::format(it, &[(Scalar::I32, vec![0])]).is_err()));
    }
}
