//! A struct or array that nothing can write is read member by member, where each is used.
//!
//! If the policy asks, the load goes before the branches and loops that have begun since the source read the whole.
//! Otherwise each arm and each trip would repeat it.
//!
//! A late load is wrong for the operand of a derivative under a branch: the lanes that stay outside would not have
//! read it. Such a load is noted, and the next attempt makes it where the source does.

use ir::{Op, Space, Ty, Value};

use super::Specialiser;
use super::control::MERGED_ELEMENTS;

impl Specialiser<'_> {
    pub(super) fn load_lazily(&mut self, pointer: Value, ty: Ty) -> Value {
        let count = self.b.types.member_count(ty);
        let is_small = self.b.types.as_array(ty).is_none() || count <= MERGED_ELEMENTS;
        if count == 0 || !is_small || !self.pins.eager_loads.contains(&self.b.span) {
            return self.float(Op::Load, ty, &[pointer], 0);
        }
        self.build(ty, |it, index| {
            let member = it.member_pointer(pointer, index);
            it.load(member)
        })
    }

    /// Reads the member of a lazy load that the floating `part` stands for.
    pub(super) fn load_part(&mut self, pointer: Value, part: Value) -> Value {
        let mut whole = part;
        while self.b[whole].op == Op::Extract {
            whole = self.b.args(whole)[0];
        }
        if whole >= self.last_branch || self.b[whole].op != Op::Load {
            return self.load(pointer);
        }
        let outer = self.hoists_to;
        if self.policy.hoists_loads && self.b.ty(part).is_numeric() && self.b[pointer].space == Space::ReadBuffer {
            self.hoists_to = outer.or(self.construct_since(whole));
        }
        let loaded = self.load(pointer);
        self.hoists_to = outer;
        if loaded >= self.last_branch {
            self.sunk_loads.insert(loaded, self.b[whole].span);
        }
        loaded
    }

    /// Pins the loads that an operand of a derivative is put together from.
    pub(super) fn pin_sunk(&mut self, operand: Value) {
        let mut pending = vec![operand];
        while let Some(value) = pending.pop() {
            if let Some(&span) = self.sunk_loads.get(&value) {
                self.has_new_pins |= self.pins.eager_loads.insert(span);
            } else if value >= self.last_branch
                && matches!(self.b[value].op, Op::Construct | Op::Extract | Op::Shuffle | Op::Insert)
            {
                pending.extend(self.b.args(value));
                pending.sort_unstable();
                pending.dedup();
            }
        }
    }
}
