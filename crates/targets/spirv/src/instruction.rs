//! One IR instruction to SPIR-V: the dispatch, and the helpers that emit.

use ir::{Flags, Op, Ty, Value};
use spirv::{Capability, Decoration, GlslStd450Op, Op as Spv};

use crate::{Id, Ids, Writer};

/// The result of an instruction that has none.
pub const NOTHING: Id = 0;

impl Writer<'_> {
    pub(crate) fn instruction(&mut self, value: Value) {
        let inst = &self.module[value];
        let known = self.out.last_id();
        self.entry.is_precise = inst.flags.contains(Flags::PRECISE);
        self.entry.has_derivatives |= inst.op.effect() == ir::Effect::Derivative;
        self.entry.has_quads |= inst.op.needs_quad();
        let id = self.translate(value);
        self.ids[value.0 as usize] = id;
        if id > known && id == self.entry.last_result {
            self.relax(id, inst.ty);
        }
    }

    #[rustfmt::skip]
    fn translate(&mut self, value: Value) -> Id {
        use Op::*;
        let module = self.module;
        let (inst, args) = (&module[value], module.args(value));
        let (ty, imm) = (inst.ty, inst.imm);
        match inst.op {
            // These are written where they are used: a pointer as one chain, an object as a load in that block.
            Field | Element | Contents | Pointee | Handle | RawAddress | TexelAddress => NOTHING,
            Var => self.local(value),
            DebugValue => self.describe_value(value),
            Load => self.load_through(args[0]),
            Store => self.store_through(args[0], args[1]),
            Recast => self.recast(args[0], ty),
            Atomic | Increment | Decrement => self.buffer_operation(value),
            Size if self.is_block(args[0]) => self.buffer_operation(value),
            Size | Levels | Samples | SamplePosition | TexelLoad | TexelStore | Sample | SampleAt | Gather
            | LevelOfDetail | Status | IsMapped => self.texture_operation(value),
            AttributeCentroid | AttributeAtSample | AttributeSnapped | AttributeAtVertex => self.attribute(value),
            WaveLaneCount | WaveLaneIndex | GroupWaveIndex | GroupWaveCount | WaveIsFirstLane | WaveAny | WaveAll
            | WaveAllEqual | WaveBallot | WaveCountBits | WavePrefixCountBits | WaveReadAt | WaveReadFirst | WaveReduce
            | WavePrefix | WaveMultiPrefix | WaveMultiPrefixCountBits | WaveMatch | QuadReadAt | QuadSwap => self.wave_operation(value),
            Barrier => self.barrier(ir::Fence::from_bits_truncate(imm)),
            RayValue | RayQuery | RayCandidate | RayCommitted | TraceRay | ReportHit | CallShader | RayQueryTrace
            | RayQueryProceed | RayQueryAbort | RayQueryCommitTriangle | RayQueryCommitProcedural | IgnoreHit
            | AcceptHit | HitValue => self.ray_operation(value),
            Return | Unreachable | Discard | IsHelperLane | EmitVertex | CutStrip | SetMeshCounts | DispatchMesh => {
                self.stage_operation(value)
            }
            NodePort | NodeAt | NodeCount | NodeIsValid | NodeRecursionLevels | NodeAllocate | NodeComplete
            | NodeIncrement | NodeFinishSharing => self.node_operation(value),
            HitNop | HitMiss | HitWithTableIndex | HitFromQuery | HitConstant | HitTrace | HitInvoke
            | HitAttributes | Reorder => self.hit_operation(value),
            Construct | Extract | Insert | Shuffle | Index | InsertAt => self.composite_operation(value),
            Mul if let Some(product) = self.scaled(ty, args) => product,
            Precise => self.value(args[0]),
            NonUniform => {
                let copy = op!(self, CopyObject, ty, self.value(args[0]));
                self.mark_non_uniform(copy, true)
            }
            ReadClock => {
                self.require(Capability::ShaderClockKHR);
                op!(self, ReadClockKHR, ty, self.value(args[0]))
            }
            Printf => {
                let mut operands = self.values(args);
                operands.insert(0, self.out.string(&module.names[imm as usize]));
                self.non_semantic("NonSemantic.DebugPrintf", &operands)
            }
            DebugBreak => self.non_semantic("NonSemantic.DebugBreak", &[]),
            LinearAlgebra => self.not_implemented("dx/linalg.h"),
            InlineSpirv => self.inline_instruction(value),
            DebuggerPresent => self.lacks("IsDebuggerPresent"),
            RenderTargetSamples => self.lacks("GetRenderTargetSampleCount"),
            WriteFeedback => self.lacks("sampler feedback"),
            Call => self.call(value),
            Add | Sub | Mul | Div | Rem | Neg | And | Or | Xor | Not | Shl | Shr | Eq | Ne | Lt | Le | Gt | Ge | Select
            | Convert | Bitcast | Abs | Min | Max | Clamp | Sign | Floor | Ceil | Trunc | Round | Frac | Sqrt | Rsqrt | Exp
            | Exp2 | Log | Log2 | Pow | Sin | Cos | Tan | Asin | Acos | Atan | Atan2 | Sinh | Cosh | Tanh | Mad | Fma | Lerp
            | Step | Smoothstep | IsNan | IsInf | CountBits | FirstBitHigh | FirstBitLow | ReverseBits | F16ToF32 | F32ToF16
            | MakeDouble | DoubleLow | DoubleHigh | Any | All | Dot | Cross | Length | Distance | Normalize | Reflect
            | Refract | MatMul | Transpose | Determinant | Ddx | Ddy | DdxCoarse | DdyCoarse | DdxFine | DdyFine | Fwidth => {
                let operands = self.values(args);
                self.compute(inst.op, ty, module.ty(args[0]), &operands, value)
            }

            // The optimiser and the legaliser remove these, and the rest are constants or control flow.
            op @ (AddressLoad | AddressStore | Stride | StageAddress | RawLoad | RawStore
            | Resources | Bundle | StoreBack | OpaqueTrue | Saturate | Pack | Unpack | Dot4Add | Dot2Add | Msad | QuadAny
            | QuadAll | None | Const | Composite | Zero | Undef | Global | SpecConstant | Param | Result | If | Switch | Loop
            | Scope | Yield | Exit) => self.fail(base::Code::Internal, format_args!("internal error: {op:?} has no form in SPIR-V")),
        }
    }

    /// The one instruction of a set that drivers may ignore.
    fn non_semantic(&mut self, set: &str, operands: &[Id]) -> Id {
        self.require_extension("SPV_KHR_non_semantic_info", 6);
        self.extended(set, 1, Ty::VOID, operands)
    }

    #[inline]
    pub(crate) fn op(&mut self, op: Spv, ty: Ty, operands: &[u32]) -> Id {
        let ty = self.ty(ty);
        self.op_as(op, ty, operands)
    }

    /// As `op`, with a type that is already declared.
    pub(crate) fn op_as(&mut self, op: Spv, ty: Id, operands: &[u32]) -> Id {
        use Spv::*;
        let id = self.out.id();
        self.out.code.push_parts(op as u32, &[ty, id], operands);
        self.entry.last_result = id;
        if self.entry.is_precise
            && matches!(op, FAdd | FSub | FMul | FDiv | FRem | FNegate | Dot)
                | matches!(op, VectorTimesScalar | VectorTimesMatrix | MatrixTimesVector | MatrixTimesMatrix)
        {
            self.out.decorate(id, Decoration::NoContraction, &[]);
        }
        id
    }

    pub(crate) fn effect(&mut self, op: Spv, operands: &[u32]) -> Id {
        self.out.code.push(op, operands);
        NOTHING
    }

    pub(crate) fn glsl(&mut self, op: GlslStd450Op, ty: Ty, operands: &[Id]) -> Id {
        self.extended("GLSL.std.450", op as u32, ty, operands)
    }

    pub(crate) fn extended(&mut self, set: &str, opcode: u32, ty: Ty, operands: &[Id]) -> Id {
        let mut all = Ids::from_slice(&[self.out.import(set), opcode]);
        all.extend_from_slice(operands);
        self.op(Spv::ExtInst, ty, &all)
    }

    /// Lets a result or variable of a minimum-precision type be computed in fewer bits.
    pub(crate) fn relax(&mut self, id: Id, ty: Ty) {
        if ty.is_numeric()
            && ty.component().is_min_precision()
            && std::mem::replace(&mut self.entry.last_relaxed, id) != id
        {
            self.out.decorate(id, Decoration::RelaxedPrecision, &[]);
        }
    }

    pub(crate) fn mark_non_uniform(&mut self, id: Id, is_non_uniform: bool) -> Id {
        if is_non_uniform {
            self.require(Capability::ShaderNonUniform);
            self.out.decorate(id, Decoration::NonUniform, &[]);
        }
        id
    }
}
