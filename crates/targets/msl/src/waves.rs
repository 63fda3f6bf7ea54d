//! SIMD-group and quad operations, and barriers.

use ir::{Fence, Op, Reduce, Value};

use crate::Writer;
use crate::needs::Need;
use source::{Expr, Language};

impl Writer<'_> {
    pub(crate) fn on_wave(&mut self, value: Value) -> Expr {
        let module = self.module;
        let (inst, args) = (&module[value], module.args(value));
        let operands = self.operands(args);
        let shuffle = |name, lane: Expr| Expr::call(name, [&operands[0], &Expr::call("ushort", [lane])]);
        match inst.op {
            Op::WaveLaneCount => self.need(Need::BuiltIn("threads_per_simdgroup")),
            Op::WaveLaneIndex => self.need(Need::BuiltIn("thread_index_in_simdgroup")),
            Op::GroupWaveIndex => self.need(Need::BuiltIn("simdgroup_index_in_threadgroup")),
            Op::GroupWaveCount => self.need(Need::BuiltIn("simdgroups_per_threadgroup")),
            Op::WaveIsFirstLane => Expr::atom("simd_is_first()"),
            Op::WaveAny => Expr::call("simd_any", &operands),
            Op::WaveAll => Expr::call("simd_all", &operands),
            Op::QuadAny => Expr::call("quad_any", &operands),
            Op::QuadAll => Expr::call("quad_all", &operands),
            Op::WaveBallot => Expr::atom(format!("uint4(as_type<uint2>(ulong(simd_ballot({}))), 0u, 0u)", operands[0])),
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
        Expr::atom(format!("atomic_thread_fence({flags}, memory_order_seq_cst, thread_scope_{scope})"))
    }
}
