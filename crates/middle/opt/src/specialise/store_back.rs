//! Stores the parts of a copied argument that its callee changed. Other threads may own the rest.

use ir::{Op, Scalar, Space, Ty, Value};

use super::Specialiser;

impl Specialiser<'_> {
    pub(super) fn store_back(&mut self, pointer: Value, new: Value, old: Value) {
        let is_private = matches!(self.b[pointer].space, Space::Function | Space::Private);
        let ty = self.b.ty(new);
        if is_private || self.b.types.holds_object(ty) {
            return self.store(pointer, new);
        }
        let plain = if self.b[new].op == Op::Precise { self.b.args(new)[0] } else { new };
        if self.is_same(plain, old) {
            return;
        }
        let may_be_old = matches!(
            self.b[plain].op,
            Op::Result | Op::Param | Op::Select | Op::Load | Op::Extract | Op::Construct | Op::Insert | Op::InsertAt
        );
        if !may_be_old || !ty.is_scalar() && self.b.types.member_count(ty) == 0 {
            return self.store(pointer, new);
        }
        if !ty.is_scalar() {
            for index in 0..self.b.types.member_count(ty) {
                let (new, old) = (self.member(new, index), self.member(old, index));
                let member = self.member_pointer(pointer, index);
                self.store_back(member, new, old);
            }
            return;
        }
        let [pointer, new, old] = [pointer, new, old].map(|value| self.place(value));
        if self.is_same(new, old) {
            return;
        }
        let bits = [new, old].map(|value| self.as_bits(value));
        let differs = self.emit(Op::Ne, Ty::BOOL, &bits, 0);
        self.store_when(differs, pointer, new);
    }

    /// Floats compare wrongly for this: a NaN differs from itself, and the two zeros are equal.
    fn as_bits(&mut self, value: Value) -> Value {
        let bits = match self.b.ty(value).component() {
            Scalar::F16 => Scalar::U16,
            Scalar::F32 => Scalar::U32,
            _ => return value,
        };
        self.emit(Op::Bitcast, Ty::scalar(bits), &[value], 0)
    }
}
