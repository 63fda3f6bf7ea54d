//! Ray queries.

use ir::view::{RayQueryTrace, View};
use ir::{Inst, Op, Scalar, Value};

use crate::expand::Expander;

/// A trace with the flags of the query's type among its own, for a target whose queries have none.
pub fn with_declared_flags(x: &mut Expander, inst: &Inst, args: &[Value]) -> Value {
    let it = RayQueryTrace::read(args);
    let (given, declared) = (x.b.convert(it.flags, Scalar::U32), x.b.object(it.query).query_flags().0);
    let flags = x.with(Op::Or, given, declared.into());
    x.b.push(inst.op, inst.ty, &RayQueryTrace { flags, ..it }.operands(), inst.imm)
}
