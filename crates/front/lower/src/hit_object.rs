//! The operations of `dx::HitObject` whose arguments are not simply their operands.

use ir::{Access, Object, ObjectKind, Op, Space, Ty, Value, Values};

use crate::Lowerer;
use crate::intrinsic::Call;

impl Lowerer<'_> {
    pub fn hit_operation(&mut self, op: Op, call: &Call) -> Value {
        let (ty, mut operands) = (self.ty(call.returns), Values::from_slice(&call.inputs));
        match op {
            Op::HitMiss => operands = self.with_ray(&operands),
            Op::HitTrace => {
                let operands = self.with_ray(&operands);
                return self.with_payload(op, Space::RayPayload, operands, call);
            }
            Op::HitInvoke => return self.with_payload(op, Space::RayPayload, operands, call),
            Op::HitAttributes => {
                let attributes = self.ty(self.program.ty(call.outputs[0].0));
                let unset = self.b.undef(attributes);
                let pointer = self.shared_global(Space::HitAttribute, unset);
                self.b.push(op, ty, &[operands[0], pointer], 0);
                let value = self.b.load(pointer);
                self.output(call, 0, value);
                return Value::NONE;
            }
            Op::HitFromQuery if operands.len() == 3 => {
                operands[2] = self.shared_global(Space::HitAttribute, operands[2])
            }
            // An object that is not a variable is an input, and its change goes unseen.
            Op::HitWithTableIndex => {
                if let Some((_, place)) = call.outputs.first() {
                    let old = self.load(place);
                    let new = self.b.same(op, &[old, operands[0]]);
                    self.store(place, new);
                }
                return Value::NONE;
            }
            Op::Reorder if operands.len() == 1 => operands.extend([self.b.undef(Ty::UINT), self.b.uint(0)]),
            Op::Reorder if operands.len() == 2 => {
                let hit = self.b.types.object(Object::new(ObjectKind::HitObject, Access::Read, Ty::VOID));
                operands.insert(0, self.b.push(Op::HitNop, hit, &[], 0));
            }
            _ => {}
        }
        self.b.push(op, ty, &operands, 0)
    }
}
