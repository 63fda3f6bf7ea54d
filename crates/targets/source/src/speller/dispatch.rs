//! Sends each operation to the code that spells it.

use ir::{Op, Scalar, Value};

use super::{Functions, Speller, Values};
use crate::{Expr, Language};

/// The value of an instruction; `None` if it has written a statement instead.
#[rustfmt::skip]
pub fn instruction<'a>(it: &mut impl Speller<'a>, value: Value, is_read: bool) -> Option<Expr> {
    use Op::*;
    let module = it.module();
    let (inst, args) = (&module[value], module.args(value));
    let is_buffer = || module.object(args[0]).dim().is_none() && module.object(args[0]).kind != ir::ObjectKind::TypedBuffer;
    if let Some(long) = [inst.ty].into_iter().chain(args.iter().map(|&arg| module.ty(arg))).find(|ty| ty.is_vector() && ty.columns() > 4) {
        return Some(Expr::atom(it.ty(long)));
    }
    Some(match inst.op {
        Const | Composite | Zero | Undef => it.constant(value),
        SpecConstant => it.spec_constant(inst.imm as usize),
        Call => it.call_function(value),
        Precise | NonUniform => it.operand(args[0]),
        Construct | Extract | Insert | Shuffle | Index => it.composite(value),
        Convert => it.conversion(value),
        Recast => Expr::call(&it.ty(inst.ty), it.operands(args)),
        // A matrix of R rows is R of the language's columns, so that `m[i]` means the same in both.
        MatMul => Expr::binary(&it.operand(args[1]), "*", &it.operand(args[0])),
        Add | Sub | Mul | Div | Rem | Neg | And | Or | Xor | Not | Shl | Shr | Eq | Ne | Lt | Le | Gt | Ge | Select => it.operator(value),
        Bitcast | Abs | Min | Max | Clamp | Saturate | Sign | Floor | Ceil | Trunc | Round | Frac | Sqrt | Rsqrt | Exp | Exp2
        | Log | Log2 | Pow | Sin | Cos | Tan | Asin | Acos | Atan | Atan2 | Sinh | Cosh | Tanh | Fma | Lerp | Step | Smoothstep
        | IsNan | IsInf | CountBits | FirstBitHigh | FirstBitLow | ReverseBits | F16ToF32 | F32ToF16 | MakeDouble | DoubleLow
        | DoubleHigh | Any | All | Dot | Cross | Length | Distance | Normalize | Reflect | Refract | Transpose
        | Determinant => it.function(value),

        Global | Field | Element | Contents => it.place(value),
        Load => it.load(value),
        Store => {
            let stored = it.operand(args[1]);
            it.store(args[0], stored)
        }
        Atomic | Increment | Decrement => return it.buffer_operation(value, is_read),
        Size if is_buffer() => return it.buffer_operation(value, is_read),
        Size | Levels | Samples | LevelOfDetail | TexelLoad | TexelStore | Sample | SampleAt | Gather => it.texture_operation(value),
        Status => it.status(args[0]),
        IsMapped => it.operand_as(args[0], Scalar::Bool),
        WaveLaneCount | WaveLaneIndex | GroupWaveIndex | GroupWaveCount | WaveIsFirstLane | WaveAny | WaveAll | WaveAllEqual
        | WaveBallot | WaveCountBits | WavePrefixCountBits | WaveReadAt | WaveReadFirst | WaveReduce | WavePrefix | QuadReadAt
        | QuadSwap | QuadAny | QuadAll => it.wave_operation(value),
        Ddx | Ddy | DdxCoarse | DdyCoarse | DdxFine | DdyFine | Fwidth | Barrier | Discard | IsHelperLane | EmitVertex | CutStrip
        | AttributeCentroid | AttributeAtSample | AttributeSnapped | RenderTargetSamples => return it.stage_operation(value),
        Handle | RawLoad | RawStore | RawAddress => it.raw_operation(value),
        SamplePosition => it.sample_position(args[1]),
        SetMeshCounts | DispatchMesh => return it.mesh_operation(value),
        RayCandidate | RayCommitted | RayQueryTrace | RayQueryProceed | RayQueryAbort | RayQueryCommitTriangle
        | RayQueryCommitProcedural => it.query_operation(value),

        WriteFeedback => it.unit_mut().lacks("sampler feedback"),
        LinearAlgebra => it.unit_mut().not_implemented("dx/linalg.h"),
        InlineSpirv => it.unit_mut().lacks("inline SPIR-V"),
        AttributeAtVertex => it.refuse("GetAttributeAtVertex"),
        ReadClock => it.refuse("ReadClock"),
        Pointee | AddressLoad | AddressStore => it.refuse("addressing of buffers"),
        RayValue | TraceRay | ReportHit | CallShader | IgnoreHit | AcceptHit | HitNop | HitMiss | HitValue | HitWithTableIndex
        | HitFromQuery | HitConstant | HitTrace | HitInvoke | HitAttributes | Reorder => it.refuse("ray tracing by a pipeline"),
        NodePort | NodeAt | NodeCount | NodeIsValid | NodeRecursionLevels | NodeAllocate | NodeComplete | NodeIncrement
        | NodeFinishSharing => it.refuse("execution of work graphs"),
        DebuggerPresent => it.unit_mut().lacks("IsDebuggerPresent"),
        Printf | DebugBreak => it.unit_mut().not_implemented("DebugBreak, or printf without -printf,"),

        // The optimiser and the legaliser remove these, and the tree makes statements or names of the rest.
        op @ (None | Stride | StageAddress | Resources | Bundle | StoreBack | DebugValue | OpaqueTrue | Mad | Dot2Add | Dot4Add | Pack | Unpack | Msad
        | WaveMatch | WaveMultiPrefix | WaveMultiPrefixCountBits | TexelAddress | Param | Result | Var
        | RayQuery | InsertAt | If | Switch | Loop | Scope | Yield | Exit | Return | Unreachable) => {
            it.unit_mut().fail(base::Code::Internal, format_args!("internal error: {op:?} has no spelling"))
        }
    })
}
