//! The operations of `dx::HitObject` whose arguments are not simply their operands.

use ir::{Access, Object, ObjectKind, Op, Space, Ty, Value, Values};

use crate::Lowerer;
use crate::intrinsic::Call;

/// SPIR-V's storage class `HitObjectAttributeEXT`.
const OBJECT_ATTRIBUTES: u32 = 5411;

impl Lowerer<'_> {
    /// SPIR-V keeps a hit object's attributes apart from those that `ReportHit` passes.
    fn hit_attributes(&mut self, value: Value) -> Value {
        if !self.options.rules.contains(sema::Rules::VULKAN_TYPES) {
            return self.shared_global(Space::HitAttribute, value);
        }
        let ty = self.b.ty(value);
        let global = *self.shared_globals.entry((Space::Function, ty)).or_insert_with(|| {
            let global = ir::Global::new("attributes", ty, Space::HitAttribute, self.b.span);
            self.b.globals.push(global)
        });
        self.b.spirv.storage_classes.insert(global, OBJECT_ATTRIBUTES);
        let pointer = self.b.global_pointer(global);
        self.b.store(pointer, value);
        pointer
    }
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
                let pointer = self.hit_attributes(unset);
                self.b.push(op, ty, &[operands[0], pointer], 0);
                let value = self.b.load(pointer);
                self.output(call, 0, value);
                return Value::NONE;
            }
            Op::HitFromQuery if operands.len() == 3 => operands[2] = self.hit_attributes(operands[2]),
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
