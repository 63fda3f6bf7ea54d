//! `printf`, and what a failed `assert` says.

use base::{Result, bail, error};
use ir::{Ty, Value};
use printf::Argument;

use crate::Machine;
use crate::value::{UNDEFINED, Val};

const MOST_BYTES: usize = 64 << 20;

impl Machine<'_> {
    /// Each call ends its line.
    pub fn printf(&mut self, call: Value, lane: u32) -> Result<Val> {
        let (format, span) = (&self.module.names[self.module[call].imm as usize], self.span);
        let text =
            printf::format(format, &self.arguments(call, lane)).map_err(|why| error!(Argument, span, "{why}"))?;
        self.outcome.printed.extend([&text, "\n"]);
        if self.outcome.printed.len() > MOST_BYTES {
            bail!(Limit, span, "the shader prints more than {} MiB", MOST_BYTES >> 20);
        }
        Ok(UNDEFINED)
    }

    pub fn assertion(&mut self, call: Value, lane: u32) -> String {
        printf::assertion(&self.module.names[self.module[call].imm as usize], &self.arguments(call, lane))
    }

    fn arguments(&mut self, call: Value, lane: u32) -> Vec<Argument> {
        let module = self.module;
        let mut argument = |arg: Value| {
            let (ty, whole) = (module.ty(arg), self.get(arg, lane));
            let bits = scalars_of(ty, &whole).map(|scalar| self.observe(scalar, lane)).collect();
            (ty.component(), bits)
        };
        module.args(call).iter().map(|&arg| argument(arg)).collect()
    }
}

/// Of a scalar, a vector or a matrix, row by row.
fn scalars_of(ty: Ty, value: &Val) -> impl Iterator<Item = &Val> {
    let row = move |at| if ty.is_matrix() { value.member(at) } else { value };
    (0..ty.rows().max(1)).flat_map(move |at| (0..ty.columns()).map(move |column| row(at).member(column)))
}
