//! Turns optimised IR into LLVM instructions and calls of `dx.op`.
//!
//! A value becomes the list of its scalars, in the order of its members, and an object becomes a handle.

mod arithmetic;
mod atomics;
mod barriers;
mod buffers;
mod code;
mod control;
mod functions;
mod handles;
mod lanes;
mod linear_algebra;
mod memory;
mod native;
mod nodes;
mod rays;
mod stage;
mod textures;
mod types;
mod vectors;
mod waves;

use base::{HashMap, List, Pool, Result, Span, bail, limits};
use ir::{Flags, Op, ResourceId, Scalar, Ty, TypeKind, Value};

use crate::Options;
use crate::ops::Dx;
use crate::resources::Resources;
use crate::signature::Signatures;
use bitcode::Type;
use code::{Code, Record, Scalars};
use control::Frame;
pub use functions::Defined;
pub use handles::Symbols;
pub use nodes::Port;
use types::Structs;
pub use types::scalar_type;

/// What an instruction says about its shader, if it survives.
#[derive(Clone, Copy)]
pub enum Fact {
    Uses(ResourceId),
    LoadsTexels(ResourceId),
    WideAtomic(ResourceId),
    /// It calls this function of another library.
    Imports(u32),
    /// At this offset, or at one computed from it.
    ReadsConstant(ResourceId, u32),
    /// Whether it counts up.
    Counts(ResourceId, bool, Span),
    /// The operation, where it was written.
    Calls(Dx, Span),
    /// The validator would refuse it, for this reason.
    Refused(&'static str, Span),
}

pub struct Emitter<'a> {
    pub ir: &'a ir::Module,
    pub options: &'a Options,
    layouts: layout::Layouts,
    pub resources: &'a Resources,
    pub signatures: Signatures,
    pub symbols: Symbols,
    pub declared: HashMap<ir::FunctionId, u32>,
    pub stage: ir::Stage,
    domain: Option<ir::Domain>,
    /// Whether the function runs in a group that it can see, or may be called by one that does.
    has_group: bool,
    /// Those of the node that is being written.
    pub ports: Vec<Port>,
    pub structs: Structs,
    pub c: Code,
    /// The size of the payload that the shader passes on or receives.
    pub payload_bytes: u32,
    span: Span,
    /// The scalars of each value; empty until they are needed.
    values: Vec<List<bitcode::Value>>,
    pool: Pool<bitcode::Value>,
    /// A payload's is a parameter or a local of the function being written.
    globals: HashMap<ir::GlobalId, bitcode::Value>,
    /// The record that each read of a resource gave.
    reads: HashMap<Value, bitcode::Value>,
    last_read: Option<bitcode::Value>,
    frames: Vec<Frame>,
    break_condition: Option<bitcode::Value>,
    facts: Vec<(bitcode::Value, Fact)>,
}

/// Minimum precision is computed in 16 bits.
fn computed(scalar: Scalar) -> Scalar {
    match scalar {
        Scalar::MinI16 => Scalar::I16,
        Scalar::MinU16 => Scalar::U16,
        Scalar::MinF16 => Scalar::F16,
        _ => scalar,
    }
}

impl<'a> Emitter<'a> {
    pub fn new(ir: &'a ir::Module, options: &'a Options, resources: &'a Resources) -> Self {
        Self {
            ir,
            options,
            layouts: layout::Layouts::default(),
            resources,
            signatures: Signatures::default(),
            symbols: Symbols::default(),
            declared: HashMap::default(),
            stage: options.profile.stage,
            domain: None,
            has_group: false,
            ports: Vec::new(),
            structs: Structs::default(),
            c: Code::new(bitcode::Module::new(options.native_16_bit), options.profile.model.1 >= 9),
            payload_bytes: 0,
            span: Span::NONE,
            values: vec![List::EMPTY; ir.insts.len()],
            pool: Pool::default(),
            globals: HashMap::default(),
            reads: HashMap::default(),
            last_read: None,
            frames: Vec::new(),
            break_condition: None,
            facts: Vec::new(),
        }
    }

    fn minor(&self) -> u8 {
        self.options.profile.model.1
    }

    fn define(&mut self, value: Value, scalars: &[bitcode::Value]) {
        self.values[value.0 as usize] = self.pool.add(scalars);
    }

    fn constant(&mut self, scalar: Scalar, bits: u64) -> bitcode::Value {
        let bits = if scalar.is_min_precision() { ir::fold::convert(scalar, computed(scalar), bits) } else { bits };
        self.c.module.bits(scalar_type(scalar), bits)
    }

    fn number(&mut self, scalar: Scalar, number: f64) -> bitcode::Value {
        self.c.module.bits(scalar_type(scalar), ir::fold::convert(Scalar::F64, computed(scalar), number.to_bits()))
    }

    #[inline]
    fn list(&mut self, value: Value) -> List<bitcode::Value> {
        if self.values[value.0 as usize].is_empty() && value.is_some() {
            self.define_constant(value);
        }
        self.values[value.0 as usize]
    }

    fn define_constant(&mut self, value: Value) {
        let (ir, mut scalars) = (self.ir, Scalars::new());
        match ir[value].op {
            Op::Const => scalars.push(self.constant(ir.ty(value).component(), ir[value].imm)),
            Op::Composite => ir.args(value).iter().for_each(|&member| scalars.extend(self.raw(member))),
            Op::SpecConstant => scalars = self.raw(ir.spec_constants[ir[value].imm as usize].default),
            Op::Zero => scalars.extend(self.undefined(ir.ty(value)).into_iter().map(|unset| self.defined(unset))),
            _ => scalars = self.undefined(ir.ty(value)),
        }
        self.define(value, &scalars);
    }

    /// The scalars of a value, some of which may be undefined. An absent operand has none.
    fn raw(&mut self, value: Value) -> Scalars {
        let list = self.list(value);
        Scalars::from_slice(&self.pool[list])
    }

    fn all_raw(&mut self, values: &[Value]) -> Scalars {
        let mut scalars = Scalars::new();
        for &value in values {
            let list = self.list(value);
            self.pool[list].iter().for_each(|&scalar| scalars.push(scalar));
        }
        scalars
    }

    /// The validator refuses most uses of an undefined value, so here it is zero.
    fn scalars(&mut self, value: Value) -> Scalars {
        let mut scalars = self.raw(value);
        scalars.iter_mut().for_each(|scalar| *scalar = self.defined(*scalar));
        scalars
    }

    #[inline]
    fn defined(&mut self, scalar: bitcode::Value) -> bitcode::Value {
        if self.c.is_undef(scalar) { self.zero(self.c.ty(scalar)) } else { scalar }
    }

    fn zero(&mut self, ty: Type) -> bitcode::Value {
        match ty.bits() {
            0 if ty == self.c.record(Record::HitObject) => self.c.call(Dx::HitNop, Type::VOID, ty, &[]),
            0 => self.c.undef(ty),
            _ => self.c.module.bits(ty, 0),
        }
    }

    fn scalar(&mut self, value: Value) -> bitcode::Value {
        let list = self.list(value);
        self.defined(self.pool[list][0])
    }

    /// The scalars of a value, converted.
    fn scalars_as(&mut self, value: Value, to: Scalar) -> Scalars {
        let (scalars, from) = (self.scalars(value), self.ir.ty(value).component());
        if from == to { scalars } else { self.convert_all(&scalars, from, to) }
    }

    fn index(&mut self, value: Value) -> bitcode::Value {
        let from = self.ir.ty(value).component();
        let index = self.scalar(value);
        self.convert(index, from, if from.is_signed() { Scalar::I32 } else { Scalar::U32 })
    }

    /// The first scalar of a member among those of the whole, and how many it has.
    fn member_range(&self, ty: Ty, index: u32) -> (usize, usize) {
        if ty.is_vector() {
            return (index as usize, 1);
        }
        let types = &self.ir.types;
        let len = types.leaf_count(types.member(ty, index));
        let start = match types.kind(ty) {
            TypeKind::Struct(it) => it.fields[..index as usize].iter().map(|field| types.leaf_count(field.ty)).sum(),
            _ => len * u64::from(index),
        };
        (start as usize, len as usize)
    }

    /// Says where the next instructions come from, if a debugger is to know.
    #[inline]
    fn mark(&mut self, source: Value, scalar: Option<(u32, bitcode::Value)>) {
        if self.ir.debug.is_some() {
            self.c.body.marks.push(bitcode::Mark { at: self.c.body.insts.len() as u32, source: source.0, scalar });
        }
    }

    fn note(&mut self, value: bitcode::Value, fact: Fact) {
        self.facts.push((value, fact));
    }

    /// Calls an operation that some stages or shader models lack.
    fn call(&mut self, op: Dx, overload: Type, result: Type, args: &[bitcode::Value]) -> bitcode::Value {
        let value = self.c.call(op, overload, result, args);
        self.note(value, Fact::Calls(op, self.span));
        value
    }

    fn instruction(&mut self, value: Value) -> Result<()> {
        let (ir, inst) = (self.ir, self.ir[value]);
        let args = ir.args(value);
        self.span = inst.span;
        self.c.precise = inst.flags.contains(Flags::PRECISE);
        if !inst.ty.is_numeric() && !inst.ty.is_pointer() && ir.types.leaf_count(inst.ty) > limits::VALUE_SCALARS {
            bail!(Limit, inst.span, "this copies more than {} scalars at once", limits::VALUE_SCALARS);
        }
        let scalars = match inst.op {
            Op::Select if !inst.ty.is_numeric() => {
                let [condition, yes, no] = [0, 1, 2].map(|at| self.scalar(args[at]));
                smallvec::smallvec![self.c.select(condition, yes, no)]
            }
            Op::Extract => {
                let ((start, len), whole) = (self.member_range(ir.ty(args[0]), inst.imm as u32), self.list(args[0]));
                self.values[value.0 as usize] = whole.skip(start).take(len);
                return Ok(());
            }
            Op::Construct => self.all_raw(args),
            Op::Insert => {
                let ((start, len), mut scalars) = (self.member_range(inst.ty, inst.imm as u32), self.raw(args[0]));
                scalars[start..][..len].copy_from_slice(&self.raw(args[1]));
                scalars
            }
            Op::Shuffle => {
                let whole = self.raw(args[0]);
                inst.imm.to_le_bytes()[..inst.ty.columns() as usize].iter().map(|&pick| whole[pick as usize]).collect()
            }
            Op::DebugValue => {
                let scalars = self.raw(args[0]);
                ((inst.imm >> 32) as u32..).zip(scalars).for_each(|scalar| self.mark(value, Some(scalar)));
                return Ok(());
            }
            Op::NonUniform | Op::Precise => self.raw(args[0]),
            Op::OpaqueTrue => smallvec::smallvec![self.opaque_truth()],
            Op::RawAddress | Op::TexelAddress | Op::StageAddress | Op::Field | Op::Element | Op::Contents => {
                return Ok(());
            }
            Op::Var => self.variable(value),
            _ => self.dispatch(value)?,
        };
        self.define(value, &scalars);
        if let Some(read) = self.last_read.take() {
            self.reads.insert(value, read);
        }
        Ok(())
    }

    #[rustfmt::skip]
    fn dispatch(&mut self, value: Value) -> Result<Scalars> {
        use Op::*;
        match self.ir[value].op {
            Add | Sub | Mul | Div | Rem | Neg | And | Or | Xor | Not | Shl | Shr | Eq | Ne | Lt | Le | Gt | Ge | Select
            | Convert | Bitcast | Abs | Min | Max | Saturate | Floor | Ceil | Trunc | Round | Frac | Sqrt | Rsqrt | Exp2
            | Log2 | Sin | Cos | Tan | Asin | Acos | Atan | Sinh | Cosh | Tanh | Mad | Fma | IsNan | IsInf | CountBits
            | FirstBitHigh | FirstBitLow | ReverseBits | F16ToF32 | F32ToF16 | MakeDouble | DoubleLow | DoubleHigh
            | Ddx | Ddy | DdxCoarse | DdyCoarse | DdxFine | DdyFine => Ok(self.componentwise(value)),
            Dot | Any | All if self.is_long(self.ir.ty(self.ir.args(value)[0])) => {
                Ok(self.across_long_vector(value))
            }
            Dot | Dot4Add | Dot2Add | Msad | Pack | Unpack => Ok(self.vector_operation(value)),
            WaveIsFirstLane | WaveAny | WaveAll | WaveAllEqual | WaveBallot | WaveCountBits | WavePrefixCountBits
            | WaveReadAt | WaveReadFirst | WaveReduce | WavePrefix | WaveMultiPrefix | WaveMultiPrefixCountBits
            | WaveMatch | QuadReadAt | QuadSwap | QuadAny | QuadAll => Ok(self.wave(value)),
            Load | Store if self.ir[self.ir.args(value)[0]].op == StageAddress => self.stage_operation(value),
            Load => self.load(value),
            Store => self.store(self.ir.args(value)[0], self.ir.args(value)[1]),
            Atomic => Ok(smallvec::smallvec![self.atomic(value)?]),
            RawLoad | RawStore | Increment | Decrement => Ok(self.buffer(value)),
            Handle | Sample | SampleAt | WriteFeedback | Gather | TexelLoad | TexelStore | LevelOfDetail | Size | Levels
            | Samples | SamplePosition | RenderTargetSamples | Status | IsMapped => self.texture(value),
            AttributeCentroid | AttributeAtSample | AttributeSnapped | AttributeAtVertex | IsHelperLane | WaveLaneCount
            | WaveLaneIndex | DispatchMesh | Discard | EmitVertex | CutStrip | SetMeshCounts => self.stage_operation(value),
            Barrier => Ok(self.barrier(value)),
            RayQuery | RayCandidate | RayCommitted | RayValue | TraceRay | ReportHit | CallShader | RayQueryTrace
            | RayQueryProceed | RayQueryAbort | RayQueryCommitTriangle | RayQueryCommitProcedural
            | HitValue | HitNop | HitMiss | HitTrace | HitFromQuery | HitWithTableIndex | HitConstant | HitInvoke
            | HitAttributes | Reorder => self.ray(value),
            NodePort | NodeAt | NodeAllocate | NodeIncrement | NodeComplete | NodeCount | NodeIsValid
            | NodeFinishSharing | NodeRecursionLevels => self.node(value),
            Call => self.call_function(value),
            Printf => bail!(Direct3D, self.span, "DXIL has no printf; -printf makes it write to a buffer"),
            InlineSpirv | Pointee | AddressLoad | AddressStore | ReadClock => {
                bail!(Direct3D, self.span, "only Vulkan has this operation")
            }
            LinearAlgebra => self.linear_algebra(value),
            GroupWaveIndex => Ok(smallvec::smallvec![self.call(Dx::GroupWaveIndex, Type::VOID, Type::I32, &[])]),
            GroupWaveCount => Ok(smallvec::smallvec![self.call(Dx::GroupWaveCount, Type::VOID, Type::I32, &[])]),
            DebuggerPresent => Ok(smallvec::smallvec![self.call(Dx::DebuggerPresent, Type::VOID, Type::I1, &[])]),
            DebugBreak => Ok(smallvec::smallvec![self.call(Dx::DebugBreak, Type::VOID, Type::VOID, &[])]),

            // The optimiser and the legaliser remove these, and the callers deal with the rest.
            op @ (Resources | Recast | Bundle | StoreBack | Clamp | Sign | Exp | Log | Pow | Atan2 | Lerp | Step | Smoothstep
            | Fwidth | Index | InsertAt | Any | All | Cross | Length | Distance | Normalize | Reflect | Refract | MatMul | Transpose
            | Determinant | None | Const | Composite | Zero | Undef | Global | SpecConstant | Param | Result | Construct
            | Extract | Insert | Shuffle | DebugValue | NonUniform | Precise | OpaqueTrue | Var | Field | Element
            | Contents | RawAddress | TexelAddress | StageAddress | Stride | If | Switch | Loop | Scope | Yield | Exit | Return | Unreachable
            | IgnoreHit | AcceptHit) => bail!(Internal, self.span, "internal error: {op:?} has no form in DXIL"),
        }
    }

    fn not_implemented(&self, value: Value) -> Result<Scalars> {
        bail!(NotImplemented, self.span, "the operation {:?} is not implemented for DXIL", self.ir[value].op)
    }
}
