//! Derivatives, barriers, subgroup operations and the statements of single stages.

use ir::{Fence, Op, Reduce, Scalar, Space, Stage, Value};
use source::{Expr, Language, Values};

use crate::Writer;
use crate::versions::Feature;

/// In the order of `Reduce`.
const REDUCTIONS: [&str; 7] = ["Add", "Mul", "Min", "Max", "And", "Or", "Xor"];

impl Writer<'_> {
    pub(crate) fn in_stage(&mut self, value: Value) -> Option<Expr> {
        let module = self.unit.module;
        let (inst, args) = (&module[value], module.args(value));
        Some(match inst.op {
            Op::Barrier => return self.barrier(Fence::from_bits_truncate(inst.imm)),
            Op::EmitVertex | Op::CutStrip => {
                let has_streams = module.entries[0].modes.streams > 1;
                let (verb, noun) = if inst.op == Op::EmitVertex { ("Emit", "Vertex") } else { ("End", "Primitive") };
                Expr::atom(if has_streams {
                    format!("{verb}Stream{noun}({})", inst.imm)
                } else {
                    format!("{verb}{noun}()")
                })
            }
            Op::IsHelperLane if self.stage != Stage::Pixel => Expr::atom("false"),
            Op::Discard if self.stage != Stage::Pixel => self.unit.lacks("discard in this stage"),
            _ if self.stage != Stage::Pixel => self.unit.lacks("derivatives or samples in this stage"),
            Op::Discard => Expr::atom("discard"),
            Op::IsHelperLane => self.variable_of(Feature::HelperQuery, "gl_HelperInvocation"),
            Op::RenderTargetSamples => self.variable_of(Feature::SampleVariables, "uint(gl_NumSamples)"),
            Op::AttributeCentroid | Op::AttributeAtSample | Op::AttributeSnapped => self.interpolate(value),
            op => {
                self.require(Feature::Derivatives);
                let is_fine = matches!(op, Op::DdxFine | Op::DdyFine);
                // ES leaves the choice to the driver.
                let suffix = if is_fine && self.prefer(Feature::FineDerivatives) { "Fine" } else { "" };
                if is_fine && suffix.is_empty() {
                    self.unit.drops("in this version, asking for a fine derivative");
                }
                let name = match op {
                    Op::Fwidth => "fwidth",
                    Op::Ddx | Op::DdxCoarse | Op::DdxFine => "dFdx",
                    _ => "dFdy",
                };
                Expr::call(&format!("{name}{suffix}"), self.operands(args))
            }
        })
    }

    fn variable_of(&mut self, feature: Feature, text: &str) -> Expr {
        self.require(feature);
        Expr::atom(text)
    }

    fn interpolate(&mut self, value: Value) -> Expr {
        let module = self.unit.module;
        let (op, args) = (module[value].op, module.args(value));
        if module[args[0]].space != Space::Input || !module.ty(args[0]).is_pointer() {
            return self.unit.not_implemented("evaluating what is no input");
        }
        let input = self.place(args[0]);
        let io = module.globals[ir::GlobalId(module[args[0]].imm as u32)].io.as_deref();
        if io.is_some_and(|io| io.interpolation.contains(ir::Interpolation::FLAT))
            || !module.ty(value).component().is_float()
        {
            return input;
        } else if io.is_some_and(|io| io.system == ir::SystemValue::Position) {
            return self.unit.lacks("way to evaluate SV_Position elsewhere");
        }
        self.require(Feature::PerSample);
        match op {
            Op::AttributeCentroid => Expr::call("interpolateAtCentroid", [input]),
            Op::AttributeAtSample => Expr::call("interpolateAtSample", [input, self.operand_as(args[1], Scalar::I32)]),
            _ => {
                let offset = Expr::binary(&self.operand_as(args[1], Scalar::F32), "/", &Expr::atom("16.0"));
                Expr::call("interpolateAtOffset", [input, offset])
            }
        }
    }

    fn barrier(&mut self, fence: Fence) -> Option<Expr> {
        let is_compute = self.stage == Stage::Compute;
        match (fence.contains(Fence::UAV), fence.contains(Fence::DEVICE_SCOPE) || !is_compute) {
            (true, true) => {
                self.require(Feature::Images);
                self.line("memoryBarrier();");
            }
            (true, false) => self.line("groupMemoryBarrier();"),
            (false, _) if fence.contains(Fence::GROUP_SHARED) && is_compute => self.line("memoryBarrierShared();"),
            (false, _) => {}
        }
        match fence.contains(Fence::GROUP_SYNC) {
            true if is_compute => Some(Expr::atom("barrier()")),
            true => Some(self.unit.lacks("thread group in this stage")),
            false => None,
        }
    }

    pub(crate) fn on_subgroup(&mut self, value: Value) -> Expr {
        let module = self.unit.module;
        let (inst, args) = (&module[value], module.args(value));
        self.require(Feature::Waves);
        let mut operands = self.operands(&args[..args.len().min(1)]);
        operands.extend(args.get(1).map(|&lane| self.operand_as(lane, Scalar::U32)));
        let reduction = || REDUCTIONS[Reduce::from_imm(inst.imm) as usize];
        let (name, extension) = match inst.op {
            Op::WaveLaneCount => return Expr::atom("gl_SubgroupSize"),
            Op::WaveLaneIndex => return Expr::atom("gl_SubgroupInvocationID"),
            Op::GroupWaveIndex => return Expr::atom("gl_SubgroupID"),
            Op::GroupWaveCount => return Expr::atom("gl_NumSubgroups"),
            Op::WaveIsFirstLane => return Expr::atom("subgroupElect()"),
            Op::WaveAny => ("Any".into(), "GL_KHR_shader_subgroup_vote"),
            Op::WaveAll => ("All".into(), "GL_KHR_shader_subgroup_vote"),
            Op::WaveAllEqual => ("AllEqual".into(), "GL_KHR_shader_subgroup_vote"),
            Op::WaveBallot => ("Ballot".into(), "GL_KHR_shader_subgroup_ballot"),
            Op::WaveCountBits | Op::WavePrefixCountBits => {
                operands = vec![Expr::call("subgroupBallot", operands)];
                let part = if inst.op == Op::WaveCountBits { "" } else { "Exclusive" };
                (format!("Ballot{part}BitCount"), "GL_KHR_shader_subgroup_ballot")
            }
            Op::WaveReadFirst => ("BroadcastFirst".into(), "GL_KHR_shader_subgroup_ballot"),
            Op::WaveReadAt => ("Shuffle".into(), "GL_KHR_shader_subgroup_shuffle"),
            Op::WaveReduce => (reduction().into(), "GL_KHR_shader_subgroup_arithmetic"),
            Op::WavePrefix => (format!("Exclusive{}", reduction()), "GL_KHR_shader_subgroup_arithmetic"),
            Op::QuadReadAt => ("QuadBroadcast".into(), "GL_KHR_shader_subgroup_quad"),
            _ => (
                format!("QuadSwap{}", ["Horizontal", "Vertical", "Diagonal"][inst.imm as usize]),
                "GL_KHR_shader_subgroup_quad",
            ),
        };
        self.extensions.insert(extension);
        if args.first().is_some_and(|&first| matches!(module.ty(first).component(), Scalar::I64 | Scalar::U64)) {
            self.extensions.insert("GL_EXT_shader_subgroup_extended_types_int64");
        }
        Expr::call(&format!("subgroup{name}"), operands)
    }
}
