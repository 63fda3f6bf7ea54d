//! `printf`, with Vulkan's `%v3f` for vectors. Each call ends its line.

use base::{Result, bail, error};
use ir::{Scalar, Value, fold};

use crate::Machine;
use crate::value::{UNDEFINED, Val};

const MOST_BYTES: usize = 64 << 20;
/// Digits in a width or a precision.
const MOST_DIGITS: usize = 3;

impl Machine<'_> {
    pub fn printf(&mut self, call: Value, lane: u32) -> Result<Val> {
        let (module, span) = (self.module, self.span);
        let (mut rest, mut args, mut text) =
            (&*module.names[module[call].imm as usize], module.args(call).iter(), String::new());
        while let Some((before, after)) = rest.split_once('%') {
            let end = after
                .find(|it: char| !it.is_ascii_digit() && !"-+ #.vlh".contains(it))
                .filter(|&end| after[end..].starts_with(|it| "%diuoxXfFeEgG".contains(it)))
                .ok_or_else(|| error!(Argument, span, "a conversion in this format is unknown"))?;
            let (options, letter) = (after[..end].split(['v', 'l', 'h']).next().unwrap_or(""), &after[end..=end]);
            (text, rest) = (text + before, &after[end + 1..]);
            if letter == "%" {
                text.push('%');
                continue;
            }
            let Some(&arg) = args.next().filter(|_| {
                options.split('.').all(|it| it.trim_start_matches(['-', '+', '0', '#']).len() <= MOST_DIGITS)
            }) else {
                bail!(Argument, span, "this format has a conversion that is too wide, or has no argument");
            };
            let (scalar, format) = (module.ty(arg).component(), format!("%{options}{letter}"));
            let show = |&bits: &u64| match letter {
                "d" | "i" => sprintf::sprintf!(&format, fold::convert(scalar, Scalar::I64, bits) as i64),
                "u" | "o" | "x" | "X" => sprintf::sprintf!(&format, bits),
                _ => sprintf::sprintf!(&format, f64::from_bits(fold::convert(scalar, Scalar::F64, bits))),
            };
            let shown: std::result::Result<Vec<_>, _> = self.scalars(arg, lane).iter().map(show).collect();
            text += &shown.map_err(|why| error!(Argument, span, "'{format}' cannot be printed: {why}"))?.join(", ");
        }
        text += rest;
        self.outcome.printed.extend([text.strip_suffix('\n').unwrap_or(&text), "\n"]);
        if self.outcome.printed.len() > MOST_BYTES {
            bail!(Limit, span, "the shader prints more than {} MiB", MOST_BYTES >> 20);
        }
        Ok(UNDEFINED)
    }
}
