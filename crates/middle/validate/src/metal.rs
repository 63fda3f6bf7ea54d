//! What Metal cannot compute.

use base::{Result, bail};
use ir::{Module, Op, Scalar, Value};

pub fn operations(module: &Module) -> Result<()> {
    let mut first = None;
    module.walk_all(&mut |value| first = first.or(computes_with_doubles(module, value).then_some(value)));
    match first {
        Some(value) => bail!(Metal, module[value].span, "Metal has no double"),
        None => Ok(()),
    }
}

/// A double can be moved about as its bits, but not computed with.
#[rustfmt::skip]
fn computes_with_doubles(module: &Module, value: Value) -> bool {
    use Op::*;
    let is_double = |&it: &Value| module.ty(it).is_numeric() && module.ty(it).component() == Scalar::F64;
    let is_move = matches!(
        module[value].op,
        Const | Composite | Zero | Undef | Select | Bitcast | MakeDouble | DoubleLow | DoubleHigh | Construct
        | Extract | Insert | Shuffle | Index | Load | Store | RawLoad | RawStore | Call | Precise | Recast
        | DebugValue | Yield | Exit | Return | Loop
    );
    !is_move && (is_double(&value) || module.args(value).iter().any(is_double))
}
