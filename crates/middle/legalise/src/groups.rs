//! What passes write for the threads of a group to share some work.

use ir::{Builder, Fence, Op, Ty, Value};

pub fn wait_for_group(b: &mut Builder) {
    b.push(Op::Barrier, Ty::VOID, &[Value::NONE], (Fence::GROUP_SHARED | Fence::GROUP_SYNC).bits());
}

/// Runs what `fill` writes in one thread. `index` points at the input that numbers the threads.
pub fn in_first_thread(b: &mut Builder, index: Value, fill: impl FnMut(&mut Builder)) {
    let (index, zero) = (b.load(index), b.uint(0));
    let is_first = b.compare(Op::Eq, index, zero);
    b.when(is_first, fill);
}
