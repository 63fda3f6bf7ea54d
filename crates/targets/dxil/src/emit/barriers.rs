//! Barriers, in the oldest form that can say what is asked.

use ir::{Fence, ObjectKind, Stage};

use super::Emitter;
use super::code::Scalars;
use crate::ops::Dx;
use bitcode::Type;

impl Emitter<'_> {
    pub(super) fn barrier(&mut self, value: ir::Value) -> Scalars {
        let mut fence = Fence::from_bits_retain(self.ir[value].imm);
        let semantics = self.c.int((fence.bits() >> 8) as u32);
        if let Some(&object) = self.ir.args(value).first().filter(|it| it.is_some()) {
            let is_records = matches!(self.ir.object(object).kind, ObjectKind::Node(_));
            let op = if is_records { Dx::BarrierByNodeRecords } else { Dx::BarrierByMemoryHandle };
            let operands = [self.scalar(object), semantics];
            self.call(op, Type::VOID, Type::VOID, &operands);
            return Scalars::new();
        }
        let has_records = fence.intersects(Fence::NODE_MEMORY) && matches!(self.stage, Stage::Node | Stage::Library);
        if !self.has_group && !fence.contains(Fence::ALL_MEMORY) {
            fence.remove(Fence::GROUP_SHARED);
        }
        let is_global = fence.contains(Fence::DEVICE_SCOPE);
        let bits = [
            fence.contains(Fence::GROUP_SYNC),
            fence.contains(Fence::UAV) && is_global,
            fence.contains(Fence::UAV | Fence::GROUP_SCOPE) && !is_global,
            fence.contains(Fence::GROUP_SHARED) && self.has_group,
        ];
        let mode: u32 = bits.iter().zip(0..).map(|(&bit, at)| u32::from(bit) << at).sum();
        // The older operation cannot wait without a fence.
        if has_records || fence.contains(Fence::REORDER_SCOPE) || mode == 1 && self.minor() >= 8 {
            let memory = self.c.int((fence & Fence::ALL_MEMORY).bits() as u32);
            self.call(Dx::BarrierByMemoryType, Type::VOID, Type::VOID, &[memory, semantics]);
        } else if mode != 0 {
            let mode = self.c.int(if mode == 1 { 9 } else { mode });
            self.call(Dx::Barrier, Type::VOID, Type::VOID, &[mode]);
        }
        Scalars::new()
    }
}
