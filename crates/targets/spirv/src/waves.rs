//! Wave and quad operations, and barriers.

use ir::{Fence, Op, Reduce, Scalar, Ty, Value};
use spirv::{BuiltIn, Capability, GroupOperation, MemorySemantics, Op as Spv, Scope};

use crate::arithmetic::family;
use crate::{Id, Ids, Writer};

const UINT4: Ty = Ty::vector(Scalar::U32, 4);

/// The instruction for floats, signed integers, unsigned integers and bools.
fn reduction(reduce: Reduce) -> [Spv; 4] {
    use Spv::*;
    let integers = |float, integer, logical| [float, integer, integer, logical];
    match reduce {
        Reduce::Sum => integers(GroupNonUniformFAdd, GroupNonUniformIAdd, GroupNonUniformLogicalOr),
        Reduce::Product => integers(GroupNonUniformFMul, GroupNonUniformIMul, GroupNonUniformLogicalAnd),
        Reduce::Min => [GroupNonUniformFMin, GroupNonUniformSMin, GroupNonUniformUMin, GroupNonUniformLogicalAnd],
        Reduce::Max => [GroupNonUniformFMax, GroupNonUniformSMax, GroupNonUniformUMax, GroupNonUniformLogicalOr],
        Reduce::And => integers(Nop, GroupNonUniformBitwiseAnd, GroupNonUniformLogicalAnd),
        Reduce::Or => integers(Nop, GroupNonUniformBitwiseOr, GroupNonUniformLogicalOr),
        Reduce::Xor => integers(Nop, GroupNonUniformBitwiseXor, GroupNonUniformLogicalXor),
    }
}

impl Writer<'_> {
    pub(crate) fn wave_operation(&mut self, value: Value) -> Id {
        use Capability::{GroupNonUniformArithmetic as Arithmetic, GroupNonUniformBallot as Ballot};
        use Capability::{GroupNonUniformQuad as Quad, GroupNonUniformShuffle as Shuffle, GroupNonUniformVote as Vote};
        let module = self.module;
        let (inst, args) = (&module[value], module.args(value));
        let ty = inst.ty;
        self.require(Capability::GroupNonUniform);
        let ids = self.values(args);
        let reduce = || reduction(Reduce::from_imm(inst.imm))[family(ty.component())];
        let (all, before) = (GroupOperation::Reduce as u32, GroupOperation::ExclusiveScan as u32);
        match inst.op {
            Op::WaveLaneCount => self.read_built_in(BuiltIn::SubgroupSize, ty),
            Op::WaveLaneIndex => self.read_built_in(BuiltIn::SubgroupLocalInvocationId, ty),
            Op::GroupWaveIndex => self.read_built_in(BuiltIn::SubgroupId, ty),
            Op::GroupWaveCount => self.read_built_in(BuiltIn::NumSubgroups, ty),
            Op::WaveIsFirstLane => self.group(Capability::GroupNonUniform, Spv::GroupNonUniformElect, ty, &[]),
            Op::WaveAny => self.group(Vote, Spv::GroupNonUniformAny, ty, &ids),
            Op::WaveAll => self.group(Vote, Spv::GroupNonUniformAll, ty, &ids),
            Op::WaveAllEqual => self.group(Vote, Spv::GroupNonUniformAllEqual, ty, &ids),
            Op::WaveBallot => self.group(Ballot, Spv::GroupNonUniformBallot, ty, &ids),
            Op::WaveCountBits | Op::WavePrefixCountBits | Op::WaveMultiPrefixCountBits => {
                let mut lanes = self.group(Ballot, Spv::GroupNonUniformBallot, UINT4, &ids[..1]);
                if let Some(&mask) = ids.get(1) {
                    lanes = op!(self, BitwiseAnd, UINT4, lanes, mask);
                }
                let operation = if inst.op == Op::WaveCountBits { all } else { before };
                self.group(Ballot, Spv::GroupNonUniformBallotBitCount, ty, &[operation, lanes])
            }
            Op::WaveReadAt => self.group(Shuffle, Spv::GroupNonUniformShuffle, ty, &ids),
            Op::WaveReadFirst => self.group(Ballot, Spv::GroupNonUniformBroadcastFirst, ty, &ids),
            Op::WaveReduce => self.group(Arithmetic, reduce(), ty, &[all, ids[0]]),
            Op::WavePrefix => self.group(Arithmetic, reduce(), ty, &[before, ids[0]]),
            Op::WaveMultiPrefix => {
                self.require(Capability::GroupNonUniformPartitionedEXT);
                let in_parts = GroupOperation::PartitionedExclusiveScanEXT as u32;
                self.group(Arithmetic, reduce(), ty, &[in_parts, ids[0], ids[1]])
            }
            Op::WaveMatch => {
                self.require(Capability::GroupNonUniformPartitionedEXT);
                self.op(Spv::GroupNonUniformPartitionEXT, ty, &ids)
            }
            Op::QuadReadAt if module.is_constant(args[1]) => {
                self.group(Quad, Spv::GroupNonUniformQuadBroadcast, ty, &ids)
            }
            // A broadcast's lane must be the same in the whole quad.
            Op::QuadReadAt => {
                let own = self.read_built_in(BuiltIn::SubgroupLocalInvocationId, Ty::UINT);
                let lane = op!(self, BitwiseOr, Ty::UINT, op!(self, BitwiseAnd, Ty::UINT, own, self.uint(!3)), ids[1]);
                self.group(Shuffle, Spv::GroupNonUniformShuffle, ty, &[ids[0], lane])
            }
            _ => {
                let direction = self.uint(inst.imm as u32);
                self.group(Quad, Spv::GroupNonUniformQuadSwap, ty, &[ids[0], direction])
            }
        }
    }

    fn group(&mut self, capability: Capability, op: Spv, ty: Ty, operands: &[u32]) -> Id {
        self.require(capability);
        let mut all = Ids::from_slice(&[self.uint(Scope::Subgroup as u32)]);
        all.extend_from_slice(operands);
        self.op(op, ty, &all)
    }

    pub(crate) fn barrier(&mut self, fence: Fence) -> Id {
        let mut semantics = MemorySemantics::empty();
        semantics.set(MemorySemantics::UNIFORM_MEMORY | MemorySemantics::IMAGE_MEMORY, fence.contains(Fence::UAV));
        if fence.intersects(Fence::NODE_INPUT | Fence::NODE_OUTPUT) && self.entry.stage() == ir::Stage::Node {
            semantics |= MemorySemantics::UNIFORM_MEMORY;
        }
        semantics.set(MemorySemantics::WORKGROUP_MEMORY, fence.contains(Fence::GROUP_SHARED));
        semantics.set(MemorySemantics::ACQUIRE_RELEASE, !semantics.is_empty());
        let is_local = !fence.contains(Fence::DEVICE_SCOPE) && self.entry.stage().has_thread_groups();
        let scope = match self.entry.stage() {
            // Between a hull shader's phases, the wait itself orders the outputs, except under the memory model.
            ir::Stage::Hull if fence == Fence::GROUP_SYNC && !self.has_memory_model() => {
                self.uint(Scope::Invocation as u32)
            }
            ir::Stage::Hull if fence == Fence::GROUP_SYNC => {
                semantics = MemorySemantics::OUTPUT_MEMORY | MemorySemantics::ACQUIRE_RELEASE;
                self.uint(Scope::Workgroup as u32)
            }
            _ if is_local => self.uint(Scope::Workgroup as u32),
            _ => self.device_scope(),
        };
        let bits = self.uint(semantics.bits());
        if fence.contains(Fence::GROUP_SYNC) {
            effect!(self, ControlBarrier, self.uint(Scope::Workgroup as u32), scope, bits)
        } else if !semantics.is_empty() {
            effect!(self, MemoryBarrier, scope, bits)
        } else {
            crate::instruction::NOTHING
        }
    }
}
