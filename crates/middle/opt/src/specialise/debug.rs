//! Keeps track of variables and inlined calls for a debugger.

use ir::debug::InlinedCall;
use ir::{FunctionId, Op, Ty, Value};

use super::Specialiser;

/// A larger variable is not shown, since each change to it would be compared with all the rest.
const MOST_SCALARS: u64 = 256;

impl Specialiser<'_> {
    /// What follows is made for this instruction of the source.
    pub(super) fn follow(&mut self, source: Value) {
        let next = self.next_value();
        if let Some(debug) = &mut self.b.debug {
            debug.continue_in(next, if self.round.is_first { self.call } else { debug.call_of(source) });
        }
    }

    /// Returns the call to go back to afterwards.
    pub(super) fn enter_call(&mut self, callee: FunctionId) -> Option<u32> {
        // An entry point is a wrapper around the function of the same span.
        let is_wrapped = self.b.functions[callee].span == self.b.functions[self.round.function].span;
        let (caller, span) = (self.call, self.b.span);
        if let Some(debug) = self.b.debug.as_mut().filter(|_| !is_wrapped) {
            self.call = Some(debug.calls.len() as u32);
            debug.calls.push(InlinedCall { callee, span, caller });
        }
        caller
    }

    #[inline]
    pub(super) fn set_slot(&mut self, slot: usize, value: Value) {
        let old = std::mem::replace(&mut self.state[slot], value);
        self.describe_slot(slot, old);
    }

    #[inline]
    pub(super) fn describe_slot(&mut self, slot: usize, old: Value) {
        let Some(debug) = &self.b.debug else { return };
        let (origin, new) = (self.b[self.origins[slot]], self.state[slot]);
        if origin.op == Op::Var && debug.variables.get(&(origin.imm as u32)).is_some_and(|it| it.ty == self.b.ty(new)) {
            self.describe(origin.imm, Some(old), new);
        }
    }

    /// Notes each number in `new` that is not in `old`. `part` is as a `DebugValue` has it.
    pub(super) fn describe(&mut self, mut part: u64, old: Option<Value>, new: Value) {
        let ty = self.b.ty(new);
        if old == Some(new) || self.is_undef(new) || self.b.types.leaf_count(ty) > MOST_SCALARS {
            return;
        }
        if ty.is_numeric() && self.b[new].op != Op::Construct {
            if self.is_at_hand(new) {
                let (placed, value) = (self.placed, self.place(new));
                self.b.push(Op::DebugValue, Ty::VOID, &[value], part);
                self.placed = placed;
            }
            return;
        }
        for index in 0..self.b.types.member_count(ty) {
            let (old, new) = (old.map(|old| self.member(old, index)), self.member(new, index));
            if !old.is_some_and(|old| self.is_same(old, new)) {
                self.describe(part, old, new);
            }
            part += self.b.types.leaf_count(self.b.ty(new)) << 32;
        }
    }

    /// Whether placing a value reads no memory and computes nothing.
    fn is_at_hand(&self, value: Value) -> bool {
        !self.is_floating(value) || self.b[value].op == Op::Extract && self.is_at_hand(self.b.args(value)[0])
    }
}
