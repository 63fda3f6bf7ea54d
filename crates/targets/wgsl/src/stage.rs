//! Derivatives, barriers, subgroup operations and the statements of single stages.

use ir::{Fence, Op, Reduce, Scalar, Stage, Value};
use source::{Expr, Language, Speller, Values};

use crate::Writer;

/// In the order of `Reduce`.
const REDUCTIONS: [&str; 7] = ["Add", "Mul", "Min", "Max", "And", "Or", "Xor"];

#[rustfmt::skip]
const DERIVATIVES: [(Op, &str); 7] = [
    (Op::Ddx, "dpdx"), (Op::Ddy, "dpdy"), (Op::DdxCoarse, "dpdxCoarse"), (Op::DdyCoarse, "dpdyCoarse"),
    (Op::DdxFine, "dpdxFine"), (Op::DdyFine, "dpdyFine"), (Op::Fwidth, "fwidth"),
];

impl Writer<'_> {
    pub(crate) fn in_stage(&mut self, value: Value) -> Option<Expr> {
        let (inst, args) = (&self.unit.module[value], self.unit.module.args(value));
        Some(match inst.op {
            Op::Barrier => return self.barrier(Fence::from_bits_truncate(inst.imm)),
            Op::IsHelperLane if self.stage != Stage::Pixel => Expr::atom("false"),
            _ if self.stage != Stage::Pixel => self.unit.lacks("derivatives or discard in this stage"),
            Op::Discard => Expr::atom("discard"),
            op if let Some(derivative) = DERIVATIVES.iter().find(|it| it.0 == op) => {
                // Direct3D leaves it to the shader to keep a quad together.
                self.directives.insert("diagnostic(off, derivative_uniformity)");
                Expr::call(derivative.1, self.operands(args))
            }
            Op::IsHelperLane => self.unit.lacks("IsHelperLane"),
            Op::RenderTargetSamples => self.unit.lacks("GetRenderTargetSampleCount"),
            _ => self.unit.lacks("way to evaluate an input elsewhere"),
        })
    }

    /// Each of WGSL's barriers also waits.
    fn barrier(&mut self, fence: Fence) -> Option<Expr> {
        if !fence.contains(Fence::GROUP_SYNC) {
            self.unit.drops("a memory barrier without a group sync");
            return None;
        } else if self.stage != Stage::Compute {
            return Some(self.unit.lacks("thread group in this stage"));
        }
        let module = self.unit.module;
        let shares_texels = self
            .resources
            .uses
            .iter()
            .any(|(it, usage)| usage.reads && usage.writes && module.object_of(it.0).dim().is_some());
        if fence.contains(Fence::UAV) && shares_texels {
            self.line("textureBarrier();");
        }
        if fence.contains(Fence::UAV) {
            self.line("storageBarrier();");
        }
        (fence.contains(Fence::GROUP_SHARED) || !fence.contains(Fence::UAV)).then(|| Expr::atom("workgroupBarrier()"))
    }

    pub(crate) fn on_subgroup(&mut self, value: Value) -> Expr {
        let (inst, args) = (&self.unit.module[value], self.unit.module.args(value));
        if self.stage == Stage::Vertex {
            return self.unit.lacks("wave operations in a vertex shader");
        }
        self.directives.extend(["enable subgroups", "diagnostic(off, subgroup_uniformity)"]);
        let mut operands = self.operands(&args[..args.len().min(1)]);
        operands.extend(args.get(1).map(|&lane| self.operand_as(lane, Scalar::U32)));
        let name = match inst.op {
            Op::WaveLaneCount => return self.passed_down("subgroup_size"),
            Op::WaveLaneIndex => return self.passed_down("subgroup_invocation_id"),
            Op::GroupWaveIndex | Op::GroupWaveCount => {
                return self.unit.not_implemented("the number of a group's waves");
            }
            Op::WaveIsFirstLane => "subgroupElect".into(),
            Op::WaveAny => "subgroupAny".into(),
            Op::WaveAll => "subgroupAll".into(),
            Op::WaveBallot => "subgroupBallot".into(),
            Op::WaveReadFirst => "subgroupBroadcastFirst".into(),
            Op::WaveReadAt => "subgroupShuffle".into(),
            Op::WaveReduce => format!("subgroup{}", REDUCTIONS[inst.imm as usize]),
            Op::WavePrefix if matches!(Reduce::from_imm(inst.imm), Reduce::Sum | Reduce::Product) => {
                format!("subgroupExclusive{}", REDUCTIONS[inst.imm as usize])
            }
            Op::QuadReadAt => "quadBroadcast".into(),
            Op::QuadSwap => format!("quadSwap{}", ["X", "Y", "Diagonal"][inst.imm as usize]),
            _ => return self.unit.lacks("prefix of a wave but a sum or product"),
        };
        self.call(&name, operands)
    }

    /// A built-in value that any function may read.
    fn passed_down(&mut self, built_in: &str) -> Expr {
        Expr::atom(self.declare(built_in.into(), &built_in.replace("subgroup", "wave"), |w, name| {
            let given = w.unit.names.global(&format!("given_{name}"));
            w.ports.parameters.push(format!("@builtin({built_in}) {given}: u32"));
            w.ports.prologue.push(format!("{name} = {given};"));
            format!("var<private> {name}: u32;\n")
        }))
    }
}
