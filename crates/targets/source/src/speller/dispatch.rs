//! Sends each operation to the code that spells it.

use ir::{Op, Scalar, Value};
use layout::{Layouts, Rule};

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
        Convert => it.operand_as(args[0], inst.ty.component()),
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
        Stride => {
            let object = module.object(args[0]);
            it.number(Scalar::U32, Layouts::default().stride(&module.types, object.element, object.row_major, Rule::Scalar).into())
        }
        Size | Levels | Samples | LevelOfDetail | TexelLoad | TexelStore | Sample | SampleAt | Gather => it.texture_operation(value),
        // Neither API has partly mapped resources.
        Status => it.number(Scalar::U32, 1),
        IsMapped => it.operand_as(args[0], Scalar::Bool),
        WaveLaneCount | WaveLaneIndex | GroupWaveIndex | GroupWaveCount | WaveIsFirstLane | WaveAny | WaveAll | WaveAllEqual
        | WaveBallot | WaveCountBits | WavePrefixCountBits | WaveReadAt | WaveReadFirst | WaveReduce | WavePrefix | QuadReadAt
        | QuadSwap => it.wave_operation(value),
        Ddx | Ddy | DdxCoarse | DdyCoarse | DdxFine | DdyFine | Fwidth | Barrier | Discard | IsHelperLane | EmitVertex | CutStrip
        | AttributeCentroid | AttributeAtSample | AttributeSnapped | RenderTargetSamples => return it.stage_operation(value),

        SamplePosition => it.unit_mut().lacks("positions of the render target's samples"),
        AttributeAtVertex => it.unit_mut().lacks("GetAttributeAtVertex"),
        WriteFeedback => it.unit_mut().lacks("sampler feedback"),
        LinearAlgebra => it.unit_mut().not_implemented("dx/linalg.h"),
        InlineSpirv => it.unit_mut().lacks("inline SPIR-V"),
        ReadClock => it.unit_mut().lacks("clock"),
        Pointee | AddressLoad | AddressStore => it.unit_mut().lacks("buffer addresses"),
        SetMeshCounts | DispatchMesh => it.unit_mut().lacks("mesh shaders"),
        RayValue | TraceRay | ReportHit | CallShader | IgnoreHit | AcceptHit | RayCandidate | RayCommitted | RayQueryTrace
        | RayQueryProceed | RayQueryAbort | RayQueryCommitTriangle | RayQueryCommitProcedural | HitNop | HitMiss | HitValue
        | HitWithTableIndex | HitFromQuery | HitConstant | HitTrace | HitInvoke | HitAttributes | Reorder => it.unit_mut().lacks("ray tracing"),
        NodePort | NodeAt | NodeCount | NodeIsValid | NodeRecursionLevels | NodeAllocate | NodeComplete | NodeIncrement
        | NodeFinishSharing => it.unit_mut().lacks("work graphs"),
        DebuggerPresent => it.unit_mut().lacks("IsDebuggerPresent"),
        Printf | DebugBreak => it.unit_mut().not_implemented("DebugBreak, or printf without -printf,"),
        Handle | RawLoad | RawStore | RawAddress => it.unit_mut().not_implemented("a resource in a variable"),

        // The optimiser and the legaliser remove these, and the tree makes statements or names of the rest.
        op @ (None | Resources | Bundle | StoreBack | DebugValue | OpaqueTrue | Mad | Dot2Add | Dot4Add | Pack | Unpack | Msad
        | QuadAny | QuadAll | WaveMatch | WaveMultiPrefix | WaveMultiPrefixCountBits | TexelAddress | Param | Result | Var
        | RayQuery | InsertAt | If | Switch | Loop | Scope | Yield | Exit | Return | Unreachable) => {
            it.unit_mut().fail(base::Code::Internal, format_args!("internal error: {op:?} has no spelling"))
        }
    })
}
