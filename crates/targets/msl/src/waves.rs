//! SIMD-group and quad operations, and barriers.

use ir::{Fence, Op, Reduce, Stage, Value};

use crate::Writer;
use crate::needs::Need;
use crate::versions::Feature;
use source::{Expr, Language};

impl Writer<'_> {
    pub(crate) fn on_wave(&mut self, value: Value) -> Expr {
        let module = self.module;
        let (inst, args) = (&module[value], module.args(value));
        match inst.op {
            Op::QuadReadAt | Op::QuadSwap => {}
            Op::WaveReadAt | Op::WaveLaneCount | Op::WaveLaneIndex | Op::GroupWaveIndex | Op::GroupWaveCount => {
                self.require(Feature::Shuffles)
            }
            _ => self.require(Feature::Reductions),
        }
        if self.ports.stage == Some(Stage::Pixel) {
            self.require(Feature::PixelWaves);
        }
        let operands = self.operands(args);
        // A mask of lanes is a `ulong`.
        if matches!(
            inst.op,
            Op::WaveBallot | Op::WaveCountBits | Op::WavePrefixCountBits | Op::WaveMultiPrefixCountBits
        ) {
            self.require(Feature::WideIntegers);
        }
        let ballot = || Expr::atom(format!("ulong(simd_ballot({}))", operands[0]));
        let shuffle = |name, lane: Expr| Expr::call(name, [&operands[0], &Expr::call("ushort", [lane])]);
        let mask = || Expr::atom(format!("as_type<ulong>({})", operands[1].dot("xy")));
        let count = |lanes: Expr| Expr::atom(format!("uint(popcount({lanes}))"));
        match inst.op {
            Op::WaveLaneCount => self.wave_input("threads_per_simdgroup"),
            Op::WaveLaneIndex => self.wave_input("thread_index_in_simdgroup"),
            Op::GroupWaveIndex => self.wave_input("simdgroup_index_in_threadgroup"),
            Op::GroupWaveCount => self.wave_input("simdgroups_per_threadgroup"),
            Op::WaveIsFirstLane => Expr::atom("simd_is_first()"),
            Op::WaveAny => Expr::call("simd_any", &operands),
            Op::WaveAll => Expr::call("simd_all", &operands),
            Op::QuadAny => Expr::call("quad_any", &operands),
            Op::QuadAll => Expr::call("quad_all", &operands),
            Op::WaveBallot => Expr::atom(format!("uint4(as_type<uint2>({}), 0u, 0u)", ballot())),
            Op::WaveCountBits => count(ballot()),
            Op::WavePrefixCountBits => count(Expr::binary(&ballot(), "&", &self.earlier_lanes())),
            Op::WaveMultiPrefixCountBits => {
                count(Expr::binary(&Expr::binary(&ballot(), "&", &mask()), "&", &self.earlier_lanes()))
            }
            Op::WaveReadAt => shuffle("simd_shuffle", operands[1].clone()),
            Op::WaveReadFirst => Expr::call("simd_broadcast_first", &operands),
            Op::QuadReadAt => shuffle("quad_shuffle", operands[1].clone()),
            Op::QuadSwap => shuffle("quad_shuffle_xor", Expr::atom((inst.imm + 1).to_string())),
            op => {
                let name = ["sum", "product", "min", "max", "and", "or", "xor"][Reduce::from_imm(inst.imm) as usize];
                let prefix = if op == Op::WavePrefix { "prefix_exclusive_" } else { "" };
                Expr::call(&format!("simd_{prefix}{name}"), &operands)
            }
        }
    }

    fn wave_input(&mut self, attribute: &'static str) -> Expr {
        if matches!(self.ports.stage, Some(Stage::Vertex | Stage::Domain)) {
            return self.unit.lacks("lane index or count in a vertex function");
        }
        self.need(Need::BuiltIn(attribute))
    }

    fn earlier_lanes(&mut self) -> Expr {
        Expr::atom(format!("((1ul << {}) - 1)", self.wave_input("thread_index_in_simdgroup")))
    }

    pub(crate) fn barrier(&mut self, fence: Fence) -> Expr {
        let memories = [
            (Fence::UAV, "mem_flags::mem_device | mem_flags::mem_texture"),
            (Fence::GROUP_SHARED, "mem_flags::mem_threadgroup"),
        ];
        let flags: Vec<&str> =
            memories.into_iter().filter(|&(memory, _)| fence.contains(memory)).map(|(_, flags)| flags).collect();
        let flags = if flags.is_empty() { "mem_flags::mem_none".to_owned() } else { flags.join(" | ") };
        let scope = if fence.contains(Fence::DEVICE_SCOPE) { "device" } else { "threadgroup" };
        if fence.contains(Fence::GROUP_SYNC) {
            return Expr::call("threadgroup_barrier", [flags]);
        }
        self.require(Feature::Fences);
        Expr::atom(format!("atomic_thread_fence({flags}, memory_order_seq_cst, thread_scope_{scope})"))
    }
}
