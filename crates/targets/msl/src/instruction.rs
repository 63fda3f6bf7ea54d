//! Sends each operation to the code that spells it.

use ir::{Dim, Fence, Flags, Module, Op, Scalar, Space, Stage, Value, view};
use source::{Demands, Expr, Language};

use crate::Writer;
use crate::types::flattened;
use crate::versions::Feature;

pub const DEMANDS: Demands = Demands { repeats, needs_statement, has_lazy_choice: true };

fn repeats(module: &Module, value: Value, position: usize) -> bool {
    let (op, args) = (module[value].op, module.args(value));
    // The position and the layer are separate arguments.
    let has_layers = || module.object(args[0]).dim().is_some_and(Dim::is_array);
    match op {
        Op::Handle | Op::Size | Op::DispatchMesh => true,
        Op::Gather if module.view::<view::Gather>(value).offset2.is_some() => position < 4,
        Op::Sample | Op::SampleAt | Op::Gather => position == 2 && has_layers(),
        Op::TexelLoad | Op::TexelStore | Op::TexelAddress => position == 1 && has_layers(),
        // A row of a matrix in a buffer may lie across its columns.
        Op::Load | Op::Store => {
            let is_row = module[args[0]].op == Op::Element && module.ty(module.args(args[0])[0]).pointee().is_matrix();
            is_row && !matches!(module[args[0]].space, Space::Function | Space::Private)
        }
        _ => false,
    }
}

fn needs_statement(module: &Module, value: Value) -> bool {
    module[value].flags.contains(Flags::SPARSE)
}

/// A double can be moved about as its bits, but not computed with.
#[rustfmt::skip]
fn computes_with_doubles(module: &Module, value: Value) -> bool {
    use Op::*;
    let is_double = |&it: &Value| flattened(module.ty(it)).is_numeric() && module.ty(it).component() == Scalar::F64;
    let is_move = matches!(
        module[value].op,
        Const | Composite | Zero | Undef | Select | Bitcast | MakeDouble | DoubleLow | DoubleHigh | Construct
        | Extract | Insert | Shuffle | Index | Load | Store | RawLoad | RawStore | Call | Precise
    );
    !is_move && (is_double(&value) || module.args(value).iter().any(is_double))
}

impl Writer<'_> {
    /// The value of an instruction; `None` if it has written a statement instead.
    #[rustfmt::skip]
    pub(crate) fn instruction(&mut self, value: Value) -> Option<Expr> {
        use Op::*;
        let module = self.module;
        let (inst, args) = (&module[value], module.args(value));
        if computes_with_doubles(module, value) {
            // One error stands for every use.
            return Some(Expr::atom(self.declare("double".to_owned(), "double", |w, _| w.lacks("double").to_string())));
        }
        Some(match inst.op {
            Const | Composite | Zero | Undef => self.constant(value),
            SpecConstant => self.function_constant(inst.imm as usize),
            Call => self.call(value),
            Precise | NonUniform => self.operand(args[0]),

            Add | Sub | Mul | Div | Rem | And | Or | Xor | Shl | Shr | Eq | Ne | Lt | Le | Gt | Ge => {
                self.operate(value)
            }
            Neg | Not | Select | Convert | Bitcast | CountBits | F16ToF32 | F32ToF16 | MakeDouble | DoubleLow
            | DoubleHigh | FirstBitHigh | FirstBitLow => self.compute(value),
            Abs | Min | Max | Clamp | Saturate | Sign | Floor | Ceil | Trunc | Round | Frac | Sqrt | Rsqrt | Exp
            | Exp2 | Log | Log2 | Pow | Sin | Cos | Tan | Asin | Acos | Atan | Atan2 | Sinh | Cosh | Tanh | Fma
            | Step | Smoothstep | ReverseBits | Any | All | Dot | Cross | Length | Distance | Normalize | Reflect
            | Refract | Determinant => self.library_call(value),
            Construct | Extract | Insert | Shuffle | Index => self.composite(value),
            MatMul | Transpose => self.matrix(value).plain(),
            Ddx | Ddy | DdxCoarse | DdyCoarse | DdxFine | DdyFine | Fwidth => self.derivative(value),

            Global | Field | Element | Contents => self.place(value).expr,
            Handle => self.handle(value),
            Load => self.load(args[0]),
            Store => return self.store(args[0], args[1]),
            RawLoad | RawStore => self.raw_access(value),
            Atomic => self.atomic(value, true),
            Increment | Decrement => self.count(value),
            Stride => self.stride(args[0]),
            Size if self.is_buffer(args[0]) => self.buffer_size(args[0]),
            Size | Levels | Samples | LevelOfDetail => self.texture_query(value),
            TexelLoad | Sample | SampleAt | Gather => self.texture_read(value),
            TexelStore => self.texture_write(value),
            // Nothing but a texture can be sparse.
            Status => self.body.statuses.get(&args[0]).cloned().unwrap_or(Expr::atom("1u")),
            IsMapped => Expr::call("bool", [self.operand(args[0])]),
            Barrier if inst.imm == Fence::THREAD_SCOPE.bits() => self.texture_fence(args[0]),
            Barrier => return self.barrier(Fence::from_bits_truncate(inst.imm)),

            Discard => Expr::atom("discard_fragment()"),
            IsHelperLane if self.ports.stage == Some(Stage::Pixel) => {
                self.require(Feature::Helpers);
                Expr::atom("simd_is_helper_thread()")
            }
            IsHelperLane => Expr::atom("false"),
            AttributeCentroid | AttributeAtSample | AttributeSnapped => self.attribute(value),
            RenderTargetSamples => Expr::atom("get_num_samples()"),
            SamplePosition => sample_offset(&self.operand(args[1])),
            SetMeshCounts | DispatchMesh => return self.mesh_operation(value),

            WaveLaneCount | WaveLaneIndex | GroupWaveIndex | GroupWaveCount | WaveIsFirstLane | WaveAny | WaveAll
            | WaveBallot | WaveCountBits | WavePrefixCountBits | WaveReadAt | WaveReadFirst
            | WaveReduce | WavePrefix | WaveMultiPrefixCountBits | QuadReadAt
            | QuadSwap | QuadAny | QuadAll => self.wave_operation(value),
            RayCandidate | RayCommitted | RayQueryTrace | RayQueryProceed | RayQueryAbort | RayQueryCommitTriangle
            | RayQueryCommitProcedural => self.ray_operation(value),

            WriteFeedback => self.lacks("sampler feedback"),
            LinearAlgebra => self.not_implemented("dx/linalg.h"),
            InlineSpirv => self.lacks("inline SPIR-V"),
            EmitVertex | CutStrip => self.lacks("geometry shaders"),
            AttributeAtVertex => self.not_implemented("GetAttributeAtVertex"),
            DebuggerPresent => self.lacks("IsDebuggerPresent"),
            Printf | DebugBreak => self.not_implemented("DebugBreak, or printf without -printf,"),
            ReadClock => self.not_implemented("reading a clock"),
            Pointee | AddressLoad | AddressStore => self.not_implemented("a buffer's address"),
            RayValue | TraceRay | ReportHit | CallShader | IgnoreHit | AcceptHit => {
                self.not_implemented("a ray tracing pipeline")
            }
            HitNop | HitMiss | HitValue | HitWithTableIndex | HitFromQuery | HitConstant | HitTrace | HitInvoke
            | HitAttributes | Reorder => self.not_implemented("execution reordering"),
            NodePort | NodeAt | NodeCount | NodeIsValid | NodeRecursionLevels | NodeAllocate | NodeComplete
            | NodeIncrement | NodeFinishSharing => self.not_implemented("a work graph"),

            // The optimiser and the legaliser remove these, and the tree makes statements or names of the rest.
            None | Resources | Bundle | StoreBack | DebugValue | OpaqueTrue | Mad | Lerp | IsNan | IsInf | Dot2Add
            | Dot4Add | Pack | Unpack | Msad | WaveAllEqual | WaveMatch | WaveMultiPrefix
            | RawAddress | TexelAddress | Param | Result | Var | RayQuery | InsertAt | If | Switch | Loop | Scope
            | Yield | Exit | Return | Unreachable => {
                self.fail(base::Code::Internal, format_args!("internal error: {:?} has no spelling in Metal", inst.op))
            }
        })
    }

    /// Elsewhere than in a fragment function, the legaliser has made it a difference between lanes if it could.
    fn derivative(&mut self, value: Value) -> Expr {
        let name = match self.module[value].op {
            _ if self.ports.stage != Some(ir::Stage::Pixel) => return self.lacks("derivatives in this stage"),
            Op::Fwidth => "fwidth",
            Op::Ddx | Op::DdxCoarse | Op::DdxFine => "dfdx",
            _ => "dfdy",
        };
        Expr::call(name, self.operands(self.module.args(value)))
    }
}

/// Metal measures from the pixel's corner, and Direct3D from its centre.
fn sample_offset(sample: &Expr) -> Expr {
    Expr::binary(&Expr::call("get_sample_position", [sample]), "-", &Expr::atom("0.5"))
}
