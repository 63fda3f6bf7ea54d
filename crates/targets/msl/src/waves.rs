//! SIMD-group and quad operations, and barriers.

use ir::{Fence, Op, Reduce, Scalar, Stage, Ty, Value};

use crate::Writer;
use crate::needs::Need;
use crate::versions::Feature;
use source::{Expr, Language};

/// Combines the values of the lanes in a mask, where Metal has no function for it. `$S` reads one lane's value.
const FOLD: &str = "\
static $T $($T value, ulong included, $T total) {
    ulong lanes = ulong(simd_active_threads_mask());
    while (lanes != 0) {
        ushort lane = ushort(ctz(lanes));
        $T other = $S;
        if ((included >> lane & 1) != 0) total = $C;
        lanes &= lanes - 1;
    }
    return total;
}
";

const MATCH: &str = "\
static uint4 $($T value) {
    ulong lanes = ulong(simd_active_threads_mask());
    ulong equal = 0;
    while (lanes != 0) {
        ushort lane = ushort(ctz(lanes));
        equal |= ulong(all($S == value)) << lane;
        lanes &= lanes - 1;
    }
    return uint4(as_type<uint2>(equal), 0u, 0u);
}
";

impl Writer<'_> {
    pub(crate) fn wave_operation(&mut self, value: Value) -> Expr {
        let module = self.module;
        let (inst, args) = (&module[value], module.args(value));
        let (ty, from) = (inst.ty, args.first().map_or(inst.ty, |&first| module.ty(first)));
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
        let lane = || Expr::call("ushort", &operands[1..]);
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
            Op::WaveAllEqual => {
                let first = self.shuffle("simd_broadcast_first", &operands[0], from, None);
                let equal = self.variable("equal", ty, Some(&Expr::binary(&operands[0], "==", &first)));
                let votes = (0..ty.columns())
                    .map(|index| Expr::call("simd_all", [self.member_of(&equal, ty, index)]))
                    .collect();
                self.construct(ty, votes)
            }
            Op::WaveBallot => Expr::atom(format!("uint4(as_type<uint2>({}), 0u, 0u)", ballot())),
            Op::WaveCountBits => count(ballot()),
            Op::WavePrefixCountBits => count(Expr::binary(&ballot(), "&", &self.earlier_lanes())),
            Op::WaveMultiPrefixCountBits => {
                count(Expr::binary(&Expr::binary(&ballot(), "&", &mask()), "&", &self.earlier_lanes()))
            }
            Op::WaveReadAt => self.shuffle("simd_shuffle", &operands[0], ty, Some(&lane())),
            Op::WaveReadFirst => self.shuffle("simd_broadcast_first", &operands[0], ty, None),
            Op::QuadReadAt => self.shuffle("quad_shuffle", &operands[0], ty, Some(&lane())),
            Op::QuadSwap => self.shuffle(
                "quad_shuffle_xor",
                &operands[0],
                ty,
                Some(&Expr::atom(format!("ushort({})", inst.imm + 1))),
            ),
            Op::WaveMatch => Expr::call(&self.lane_loop("wave_match", MATCH, from), &operands),
            op => {
                let reduce = Reduce::from_imm(inst.imm);
                let name = ["sum", "product", "min", "max", "and", "or", "xor"][reduce as usize];
                let is_native = ty.component().bits() < 64 && ty.component() != Scalar::Bool;
                let included = match op {
                    Op::WaveReduce if is_native => return Expr::call(&format!("simd_{name}"), &operands),
                    Op::WavePrefix if is_native => {
                        return Expr::call(&format!("simd_prefix_exclusive_{name}"), &operands);
                    }
                    Op::WaveReduce => Expr::atom("~0ul"),
                    Op::WavePrefix => self.earlier_lanes(),
                    _ => Expr::binary(&mask(), "&", &self.earlier_lanes()),
                };
                self.fold(reduce, name, ty, &operands[0], included)
            }
        }
    }

    fn wave_input(&mut self, attribute: &'static str) -> Expr {
        if matches!(self.ports.stage, Some(Stage::Vertex | Stage::Domain)) {
            return self.lacks("lane index or count in a vertex function");
        }
        self.need(Need::BuiltIn(attribute))
    }

    fn earlier_lanes(&mut self) -> Expr {
        Expr::atom(format!("((1ul << {}) - 1)", self.wave_input("thread_index_in_simdgroup")))
    }

    /// Moves a value between lanes. Metal moves no bools and nothing of 64 bits.
    fn shuffle(&mut self, function: &str, value: &Expr, ty: Ty, lane: Option<&Expr>) -> Expr {
        let moved = |value: Expr| Expr::call(function, [&value].into_iter().chain(lane));
        let (name, scalar) = (self.ty(ty), self.scalar_name(ty.component()));
        match ty.component() {
            Scalar::Bool => Expr::call(&name, [moved(self.convert(value.clone(), ty, Scalar::U16))]),
            wide if wide.bits() == 64 => {
                let halves = |w: &mut Self, index| moved(Expr::call("as_type<uint2>", [w.member_of(value, ty, index)]));
                let parts = (0..ty.columns())
                    .map(|index| Expr::call(&format!("as_type<{scalar}>"), [halves(self, index)]))
                    .collect();
                self.construct(ty, parts)
            }
            _ => moved(value.clone()),
        }
    }

    fn lane_loop(&mut self, wish: &str, text: &str, ty: Ty) -> String {
        self.require(Feature::WideIntegers);
        let other = self.shuffle("simd_shuffle", &Expr::atom("value"), ty, Some(&Expr::atom("lane")));
        let text = text.replace("$S", &other.to_string()).replace("$T", &self.ty(ty));
        self.helper(wish, &text)
    }

    fn fold(&mut self, reduce: Reduce, name: &str, ty: Ty, value: &Expr, included: Expr) -> Expr {
        let (combined, identity) = match reduce {
            Reduce::Sum | Reduce::Or | Reduce::Max if ty.component() == Scalar::Bool => {
                ("total | other", Some("false"))
            }
            Reduce::Product | Reduce::And | Reduce::Min if ty.component() == Scalar::Bool => {
                ("total & other", Some("true"))
            }
            Reduce::Sum => ("total + other", Some("0")),
            Reduce::Product => ("total * other", Some("1")),
            Reduce::Min => ("min(total, other)", None),
            Reduce::Max => ("max(total, other)", None),
            Reduce::And => ("total & other", Some("-1")),
            Reduce::Or => ("total | other", Some("0")),
            Reduce::Xor => ("total ^ other", Some("0")),
        };
        // Only 64-bit operands come here without an identity, and those have a name.
        let start = identity.map_or_else(|| value.clone(), |identity| Expr::call(&self.ty(ty), [identity]));
        Expr::call(
            &self.lane_loop(&format!("wave_{name}"), &FOLD.replace("$C", combined), ty),
            [value, &included, &start],
        )
    }

    pub(crate) fn barrier(&mut self, fence: Fence) -> Option<Expr> {
        let memories = [
            (Fence::UAV, "mem_flags::mem_device | mem_flags::mem_texture"),
            (Fence::GROUP_SHARED, "mem_flags::mem_threadgroup"),
        ];
        let flags: Vec<&str> =
            memories.into_iter().filter(|&(memory, _)| fence.contains(memory)).map(|(_, flags)| flags).collect();
        let flags = if flags.is_empty() { "mem_flags::mem_none".to_owned() } else { flags.join(" | ") };
        let scope = if fence.contains(Fence::DEVICE_SCOPE) { "device" } else { "threadgroup" };
        let fence_call = format!("atomic_thread_fence({flags}, memory_order_seq_cst, thread_scope_{scope});");
        if fence.contains(Fence::GROUP_SYNC) {
            return self.statement(format_args!("threadgroup_barrier({flags});"));
        }
        self.require(Feature::Fences);
        self.statement(&fence_call)
    }
}
