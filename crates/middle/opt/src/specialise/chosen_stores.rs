//! A store at a computed index of an array whose elements are separate stage outputs. The elements that the index does
//! not choose cannot be read, and other threads may own them.

use ir::{Op, Ty, Value, Values};

use super::Specialiser;

impl Specialiser<'_> {
    /// Whether a promoted pointer goes through such an index.
    #[inline]
    pub(super) fn is_chosen(&self, pointer: Value) -> bool {
        let root = self.b.root(pointer);
        root != pointer && self.b[root].op == Op::Bundle && !self.is_local(root)
    }

    /// Stores only where `guard` holds.
    pub(super) fn store_chosen(&mut self, guard: Value, pointer: Value, value: Value) {
        if self.b.bits(guard) == Some(0) {
            return;
        } else if !self.is_promoted(pointer) {
            let [guard, pointer, value] = [guard, pointer, value].map(|it| self.place(it));
            return self.store_when(guard, pointer, value);
        } else if self.b[pointer].op == Op::Bundle {
            for index in 0..self.b.types.member_count(self.b.ty(pointer).pointee()) {
                let (part, member) = (self.member_pointer(pointer, index), self.member(value, index));
                self.store_chosen(guard, part, member);
            }
            return;
        }
        let (bundle, mut choice, mut steps) = (self.b.root(pointer), pointer, Values::new());
        while self.b.args(choice)[0] != bundle {
            steps.insert(0, choice);
            choice = self.b.args(choice)[0];
        }
        for (at, element) in (0..).zip(Values::from_slice(self.b.args(bundle))) {
            let own = steps.iter().fold(element, |whole, &step| match *self.b.args(step) {
                [_, index] => self.element(whole, index),
                _ => self.member_pointer(whole, self.b[step].imm as u32),
            });
            let is_it = self.is_index(self.b.args(choice)[1], at);
            let guard = self.emit(Op::And, Ty::BOOL, &[guard, is_it], 0);
            self.store_chosen(guard, own, value);
        }
    }
}
