//! What one function of a library needs of the device and of its callers, as each validator works it out.

use ir::{Fence, Stage};

use crate::emit::Defined;
use crate::flags::Flags;
use crate::ops::{ALL_STAGES, Dx, stages};
use crate::{Options, Program};
use bitcode::{GROUP_SHARED, Module, TypeKind, Value};

const USES_DERIVATIVES: u64 = 1 << 40;
const NEEDS_GROUP: u64 = 1 << 41;

pub struct Needs {
    pub features: u64,
    /// A bit for each stage that can run it.
    pub stages: u32,
    /// The first minor shader model that can.
    pub minor: u8,
}

impl Needs {
    pub fn of(program: &Program, defined: &Defined, stage: Stage, wave_size: [u32; 2], options: &Options) -> Self {
        let (code, flags, validator) = (&program.code, program.flags_of(defined, options), options.validator.1);
        let known_stages = [(5, Stage::Mesh), (8, Stage::Node)].into_iter().find(|it| validator < it.0);
        let stages = match stage {
            Stage::Library => known_stages.map_or(ALL_STAGES, |it| (1 << it.1 as u32) - 1),
            _ => 1 << stage as u32,
        };
        let mut it = Self { features: flags.features(), stages, minor: 0 };
        let is_shared = |ty| matches!(code.kind(ty), TypeKind::Pointer(_, GROUP_SHARED));
        for body in code.functions[defined.function as usize].body.iter() {
            for inst in &body.insts {
                if body.operands[inst.args].iter().any(|&arg| is_shared(code.type_of(body, arg))) {
                    it.features |= NEEDS_GROUP;
                }
                if let Some((op, args)) = Dx::called_by(code, body, inst) {
                    it.add_call(op, inst.ty.bits() == 64, validator);
                    it.add_barrier(code, op, args, validator);
                }
            }
        }
        let has = |wanted| flags.intersects(wanted);
        let atomics = Flags::WIDE_SHARED_ATOMICS | Flags::WIDE_TYPED_ATOMICS | Flags::WIDE_HEAP_ATOMICS;
        let since = [
            (8, has(Flags::COMPARE_WITH_GRADIENTS | Flags::COMMAND_INFO) || wave_size[1] != 0 || stage == Stage::Node),
            (7, has(Flags::ADVANCED_TEXTURES | Flags::WRITABLE_MULTISAMPLE)),
            (6, has(atomics | Flags::RESOURCE_HEAP | Flags::SAMPLER_HEAP) || wave_size[0] != 0),
            (6, it.features & USES_DERIVATIVES != 0 && stage.has_thread_groups()),
            (5, has(Flags::RAYS_1_1 | Flags::FEEDBACK) || matches!(stage, Stage::Mesh | Stage::Amplification)),
            (4, has(Flags::SHADING_RATE)),
            (3, stage.is_ray_tracing()),
            (2, flags.contains(Flags::LOW_PRECISION | Flags::NATIVE_16_BIT)),
            (1, has(Flags::BARYCENTRICS | Flags::VIEW_ID)),
        ];
        let first = since.into_iter().find(|&(minor, holds)| holds && (validator >= 8 || minor <= 2));
        it.minor = it.minor.max(first.map_or(0, |it| it.0));
        if validator < 8 {
            it.features &= !(USES_DERIVATIVES | NEEDS_GROUP);
        }
        it
    }

    fn add_call(&mut self, op: Dx, is_wide: bool, validator: u32) {
        // A linker can turn these into older operations.
        let is_translated =
            matches!(op as u32, 139 | 140 | 160 | 222) || matches!(op as u32, 216 | 217) && validator != 6;
        let is_wide = is_wide && matches!(op, Dx::AtomicBinOp | Dx::AtomicCompareExchange);
        self.minor = self.minor.max(match op {
            Dx::BarrierByMemoryType => 0,
            _ if is_wide => 6,
            _ => op.since() * u8::from(!is_translated),
        });
        self.stages &= op.stages();
        self.features |= NEEDS_GROUP * u64::from(matches!(op, Dx::GroupWaveIndex | Dx::GroupWaveCount));
        if op.takes_derivatives() {
            self.features |= USES_DERIVATIVES;
            self.stages &= if validator < 8 { stages(&[Stage::Library, Stage::Pixel]) } else { ALL_STAGES };
        }
    }

    fn add_barrier(&mut self, code: &Module, op: Dx, args: &[Value], validator: u32) {
        use Stage::*;
        const GLOBAL_FENCE: u64 = 2;
        const ALL_MEMORY: u64 = 15;
        let number = |at: usize| code.bits_of(args[at]).unwrap_or(0);
        let fence = Fence::from_bits_retain(match op {
            Dx::Barrier if number(0) != GLOBAL_FENCE => Fence::GROUP_SYNC.bits(),
            // All memory is whatever memory the caller has.
            Dx::BarrierByMemoryType if number(0) == ALL_MEMORY => Fence::UAV.bits() | number(1) << 8,
            Dx::BarrierByMemoryType => number(0) | number(1) << 8,
            Dx::BarrierByMemoryHandle | Dx::BarrierByNodeRecords => number(1) << 8,
            _ => return,
        });
        let has_records = fence.intersects(Fence::NODE_INPUT | Fence::NODE_OUTPUT);
        let needs_group = fence.intersects(Fence::GROUP_SHARED | Fence::GROUP_SYNC | Fence::GROUP_SCOPE);
        self.features |= NEEDS_GROUP * u64::from(needs_group);
        let is_old = !has_records && (needs_group || fence.contains(Fence::UAV | Fence::DEVICE_SCOPE));
        let (minor, callers): (_, &[Stage]) = match () {
            _ if fence.contains(Fence::REORDER_SCOPE) => (9, &[Library, RayGeneration]),
            _ if has_records => (8, &[Library, Node]),
            _ if needs_group && validator >= 5 => (0, &[Library, Compute, Mesh, Amplification, Node]),
            _ => (if is_old { 0 } else { 8 }, Stage::ALL),
        };
        (self.minor, self.stages) = (self.minor.max(minor), self.stages & stages(callers));
    }
}
