//! The critical section of a pixel shader that uses rasterizer-ordered views.
//!
//! It must begin and end once, outside all control flow, so it spans the statements from the first access to the last.

use ir::{Access, Effect, Module, Op, Region, Value};

use crate::Writer;

fn is_ordered_access(module: &Module, value: Value) -> bool {
    let is_ordered = |&arg: &Value| {
        let root = module.root(arg);
        let object = if module.ty(root).is_pointer() { module.args(root).first().copied() } else { Some(root) };
        let object = object.and_then(|object| module.types.as_object(module.ty(object)));
        object.is_some_and(|object| object.access == Access::RasterizerOrdered)
    };
    let op = module[value].op;
    op == Op::Call || matches!(op.effect(), Effect::Read | Effect::Write) && module.args(value).iter().any(is_ordered)
}

impl Writer<'_> {
    /// Writes an entry point's body. Returns whether its end can be reached.
    pub(crate) fn interlocked_body(&mut self, body: Region) -> bool {
        let (module, values) = (self.module, &self.module.lists[body]);
        let accesses = |&value: &Value| {
            let is_inside = |&inner: &Region| module.any(inner, &|it| is_ordered_access(module, it));
            is_ordered_access(module, value) || module.regions(value).iter().any(is_inside)
        };
        let start = values.iter().position(accesses).unwrap_or(0);
        let end = values.iter().rposition(accesses).map_or(0, |last| last + 1);
        self.sequence(&values[..start]);
        if self.flow.block.is_some() {
            effect!(self, BeginInvocationInterlockEXT);
        }
        self.entry.is_in_interlock = true;
        self.sequence(&values[start..end]);
        self.end_interlock();
        self.entry.is_in_interlock = false;
        self.sequence(&values[end..]).is_some()
    }

    /// Comes before anything that ends the invocation.
    pub(crate) fn end_interlock(&mut self) {
        if self.entry.is_in_interlock && self.flow.block.is_some() {
            effect!(self, EndInvocationInterlockEXT);
        }
    }
}
