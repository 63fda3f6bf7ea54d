//! Chooses instructions. Each IR value becomes a list of words, so that moving components about costs nothing.

mod arithmetic;
mod control;
mod doubles;
mod lanes;
mod memory;
mod products;
mod stage;
mod textures;
mod workarounds;

use base::{HashMap, Result, Span, Table, bail};
use bind::signature::Signatures;
use ir::{Entry, Flags, FunctionId, Model, Module, Op, Scalar, Ty, TypeKind, Value};

use self::lanes::Numbering;
pub use self::memory::Storage;
pub use self::stage::{precision, special_file};
use crate::code::{Code, Instruction, Modifier, Operand, Role, Temp, Word, Words};
use crate::opcode::Opcode;

pub struct Selector<'a> {
    ir: &'a Module,
    entry: &'a Entry,
    model: Model,
    signatures: &'a Signatures,
    storage: &'a mut Storage,
    is_patch_phase: bool,
    code: Code,
    values: HashMap<Value, Words>,
    /// The number of the indexable array of each `Var` and `Global`.
    arrays: HashMap<Value, u32>,
    /// The position of the instruction that computes each temporary, unless it is a construct's.
    writers: Table<Temp, Option<u32>>,
    /// The temporaries in which branches meet, and the bools of loops, with what each may hold.
    merged: HashMap<Temp, Words>,
    /// The other variables of the open loops, with what each has been given so far.
    carried: HashMap<Temp, Words>,
    numbering: Numbering,
    span: Span,
    is_precise: bool,
}

pub fn select(
    ir: &Module,
    function: FunctionId,
    model: Model,
    signatures: &Signatures,
    storage: &mut Storage,
) -> Result<Code> {
    let entry = &ir.entries[0];
    let mut it = Selector {
        ir,
        entry,
        model,
        signatures,
        storage,
        is_patch_phase: function != entry.function,
        code: Code::default(),
        values: HashMap::default(),
        arrays: HashMap::default(),
        writers: Table::new(),
        merged: HashMap::default(),
        carried: HashMap::default(),
        numbering: Numbering::default(),
        span: entry.span,
        is_precise: false,
    };
    let body = ir.functions[function].body;
    it.initialise_statics(body)?;
    it.region(body, None)?;
    if it.code.instructions.last().is_none_or(|last| last.opcode != Opcode::Return) {
        it.push(Opcode::Return, Vec::new());
    }
    Ok(it.code)
}

impl Selector<'_> {
    #[rustfmt::skip]
    fn instruction(&mut self, value: Value) -> Result<Words> {
        use Op::*;
        let (inst, args) = (self.ir[value], self.ir.args(value));
        self.check_type(inst.ty)?;
        match inst.op {
            Add | Sub | Mul | Div | Rem | Neg | And | Or | Xor | Not | Shl | Shr | Eq | Ne | Lt | Le | Gt | Ge | Select
            | Convert | Abs | Min | Max | Saturate | Floor | Ceil | Trunc | Round | Frac | Sqrt | Rsqrt | Exp2 | Log2 | Sin
            | Cos | Mad | Fma | CountBits | FirstBitHigh | FirstBitLow | ReverseBits | F16ToF32 | F32ToF16 | MakeDouble
            | DoubleLow | DoubleHigh | Ddx | Ddy | DdxCoarse | DdyCoarse | DdxFine | DdyFine | Msad => self.arithmetic(value),
            Bitcast | NonUniform | Precise => Ok(self.words(args[0])),
            Construct | Extract | Insert | Shuffle | Transpose => Ok(self.rearrange(value)),
            Dot | MatMul => Ok(self.product(value)),
            Handle | Var | RawAddress | StageAddress | TexelAddress | DebugValue => Ok(Words::new()),
            RawLoad | RawStore | Atomic | Increment | Decrement | Barrier => self.memory(value),
            Load | Store | AttributeCentroid | AttributeAtSample | AttributeSnapped | EmitVertex | CutStrip
            | Discard => self.stage_operation(value),
            Sample | SampleAt | Gather | LevelOfDetail | TexelLoad | TexelStore | Size | Levels | Samples | SamplePosition
            | RenderTargetSamples | Status | IsMapped => self.texture(value),
            If | Switch | Loop | Scope => self.construct(value).map(|()| Words::new()),

            WaveLaneCount | WaveLaneIndex | WaveIsFirstLane | WaveAny | WaveAll | WaveAllEqual | WaveBallot | WaveCountBits
            | WavePrefixCountBits | WaveReadAt | WaveReadFirst | WaveReduce | WavePrefix | WaveMultiPrefix
            | WaveMultiPrefixCountBits | WaveMatch | QuadReadAt | QuadSwap | QuadAny | QuadAll | LinearAlgebra | GroupWaveIndex
            | GroupWaveCount | IsHelperLane => self.needs_dxil("a wave or quad operation"),
            RayValue | RayQuery | RayCandidate | RayCommitted | TraceRay | ReportHit | CallShader | RayQueryTrace
            | RayQueryProceed | RayQueryAbort | RayQueryCommitTriangle | RayQueryCommitProcedural | HitNop | HitMiss
            | HitValue | HitWithTableIndex | HitFromQuery | HitConstant | HitTrace | HitInvoke | HitAttributes | Reorder
            | IgnoreHit | AcceptHit => self.needs_dxil("ray tracing"),
            NodePort | NodeAt | NodeCount | NodeIsValid | NodeRecursionLevels | NodeAllocate | NodeComplete | NodeIncrement
            | NodeFinishSharing | SetMeshCounts | DispatchMesh | WriteFeedback | AttributeAtVertex => self.needs_dxil("this operation"),
            Pointee | AddressLoad | AddressStore | ReadClock | InlineSpirv | SpecConstant => {
                bail!(Direct3D, self.span, "only Vulkan has this operation")
            }
            DebuggerPresent => self.needs_dxil("IsDebuggerPresent"),
            Printf | DebugBreak => bail!(NotImplemented, self.span, "DebugBreak, or printf without -printf, is not implemented for DXBC"),

            // The legaliser leaves none of these, and `region` takes the terminators.
            Clamp | Sign | Exp | Log | Pow | Tan | Asin | Acos | Atan | Atan2 | Sinh | Cosh | Tanh | Lerp | Step | Smoothstep
            | IsNan | IsInf | Fwidth | Index | InsertAt | Any | All | Cross | Length | Distance | Normalize | Reflect | Refract
            | Determinant | Dot4Add | Dot2Add | Pack | Unpack | Field | Element | Recast | Bundle | Contents | Stride | OpaqueTrue | StoreBack
            | Call | None | Const | Composite | Zero | Undef | Global | Resources | Param | Result | Yield | Exit | Return
            | Unreachable => self.unexpected(inst.op),
        }
    }

    fn needs_dxil<T>(&self, what: &str) -> Result<T> {
        bail!(Availability, self.span, "{what} needs shader model 6, which DXBC does not have")
    }

    fn unexpected<T>(&self, op: Op) -> Result<T> {
        bail!(NotImplemented, self.span, "the operation {op:?} is not implemented for DXBC with these operands")
    }

    fn check_type(&self, ty: Ty) -> Result<()> {
        if ty.is_long_vector() {
            return self.needs_dxil("a vector of more than four components");
        }
        let scalar = ty.component();
        match ty.is_numeric() && scalar.bits() != 32 && scalar != Scalar::F64 {
            true => self.needs_dxil(&format!("the type '{}'", scalar.name())),
            false => Ok(()),
        }
    }

    fn word_count(&self, ty: Ty) -> usize {
        match self.ir.types.kind(ty) {
            TypeKind::Array(element, len) => self.word_count(element) * len as usize,
            TypeKind::Struct(it) => it.fields.iter().map(|field| self.word_count(field.ty)).sum(),
            _ if ty.is_numeric() => (ty.rows().max(1) * ty.columns() * ty.component().bits().div_ceil(32)) as usize,
            _ => 0,
        }
    }

    /// True is all ones, and a double is its low word and then its high one.
    fn words(&self, value: Value) -> Words {
        let inst = &self.ir[value];
        match inst.op {
            Op::Const if inst.ty == Ty::BOOL => [if inst.imm == 0 { Word::ZERO } else { Word::TRUE }][..].into(),
            Op::Const => {
                [inst.imm, inst.imm >> 32].map(|it| Word::literal(it as u32))[..self.word_count(inst.ty)].into()
            }
            Op::Composite => self.ir.args(value).iter().flat_map(|&member| self.words(member)).collect(),
            Op::Zero | Op::Undef => Words::from_elem(Word::ZERO, self.word_count(inst.ty)),
            Op::SpecConstant => self.words(self.ir.spec_constants[inst.imm as usize].default),
            _ => self.values.get(&value).cloned().unwrap_or_default(),
        }
    }

    /// Where a member's words lie among those of the whole.
    fn member_range(&self, whole: Ty, index: u32) -> std::ops::Range<usize> {
        let len = self.word_count(self.ir.types.member(whole, index));
        let start = match self.ir.types.as_struct(whole) {
            Some(it) => it.fields[..index as usize].iter().map(|field| self.word_count(field.ty)).sum(),
            None => len * index as usize,
        };
        start..start + len
    }

    fn member(&self, whole: Value, index: u32) -> Words {
        let range = self.member_range(self.ir.ty(whole), index);
        self.values.get(&whole).map_or_else(|| self.words(whole)[range.clone()].into(), |all| all[range.clone()].into())
    }

    fn rearrange(&self, value: Value) -> Words {
        let (inst, args) = (&self.ir[value], self.ir.args(value));
        match inst.op {
            Op::Extract => self.member(args[0], inst.imm as u32),
            Op::Insert => {
                let mut words = self.words(args[0]);
                words[self.member_range(inst.ty, inst.imm as u32)].copy_from_slice(&self.words(args[1]));
                words
            }
            Op::Shuffle => {
                let picks = &inst.imm.to_le_bytes()[..inst.ty.columns() as usize];
                picks.iter().flat_map(|&pick| self.member(args[0], pick.into())).collect()
            }
            Op::Transpose => {
                let (words, width) = (self.words(args[0]), self.word_count(Ty::scalar(inst.ty.component())));
                let (rows, columns) = (inst.ty.rows() as usize, inst.ty.columns() as usize);
                let scalar = |at: usize| &words[(at % columns * rows + at / columns) * width..][..width];
                (0..rows * columns).flat_map(scalar).copied().collect()
            }
            _ => args.iter().flat_map(|&member| self.words(member)).collect(),
        }
    }

    fn enter(&mut self, value: Value) {
        let inst = &self.ir[value];
        self.is_precise = inst.flags.contains(Flags::PRECISE);
        if !inst.span.is_none() {
            self.span = inst.span;
        }
    }

    fn temps(&mut self, count: usize) -> Words {
        (0..count).map(|_| self.code.temp().into()).collect()
    }

    fn push(&mut self, opcode: Opcode, operands: Vec<Operand>) -> &mut Instruction {
        let (at, is_precise) = (self.code.instructions.len(), self.is_precise);
        self.code.instructions.push(Instruction { is_precise, ..Instruction::new(opcode, operands, self.span) });
        &mut self.code.instructions[at]
    }

    /// Appends an instruction with a result of so many new temporaries.
    fn produce(&mut self, opcode: Opcode, count: usize, sources: impl IntoIterator<Item = Operand>) -> Words {
        let (words, at) = (self.temps(count), self.code.instructions.len() as u32);
        words.iter().filter_map(|word| word.temp()).for_each(|temp| self.writers[temp] = Some(at));
        self.push(opcode, [Operand::new(Role::Result, &words)].into_iter().chain(sources).collect());
        words
    }

    fn last(&mut self) -> &mut Instruction {
        self.code.instructions.last_mut().expect("an instruction was just appended")
    }

    /// The componentwise instruction that computes a word, and its operands there.
    fn origin(&self, word: Word) -> Option<(Opcode, Words)> {
        let writer = &self.code.instructions[self.writers[word.temp()?]? as usize];
        let lane = writer.result().iter().position(|&it| it == word)?;
        let is_plain = word.modifier == Modifier::None && writer.opcode.is_componentwise();
        is_plain.then(|| (writer.opcode, writer.operands[1..].iter().map(|it| it.words[lane]).collect()))
    }
}
