//! Appends LLVM instructions to a body, reusing equal ones, and declares what they need.

use base::{HashMap, ScopedSet};
use smallvec::SmallVec;

use crate::ops::Dx;
use bitcode::{Binary, Body, Cast, Compare, Constant, Inst, Metadata, Module, Op, Type, TypeKind, Value};

pub type Scalars = SmallVec<[Value; 16]>;

pub const LINEAR_MATRIX: &str = "dx.types.LinAlgMatrix";

/// The structs that operations return.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Record {
    Handle,
    /// Four scalars or one vector, and a status.
    Texel(Type),
    /// A row of a constant buffer, with this many components.
    Row(Type, u32),
    Four(Type),
    Dimensions,
    SamplePosition,
    SplitDouble,
    Binding,
    Properties,
    HitObject,
    Node,
    NodeRecords,
    NodeProperties,
    NodeRecordProperties,
}

pub struct Code {
    pub module: Module,
    pub body: Body,
    /// Whether the shader model computes with vectors.
    pub has_vectors: bool,
    /// Given to each new instruction.
    pub precise: bool,
    /// The block being filled, unless the last one is complete.
    pub block: Option<Value>,
    pub known: ScopedSet<u32>,
    declared: HashMap<(u32, Type), u32>,
    records: HashMap<Record, Type>,
}

impl Code {
    pub fn new(module: Module, has_vectors: bool) -> Self {
        let (body, known, records) = Default::default();
        let declared = HashMap::with_capacity_and_hasher(24, Default::default());
        Self { module, body, has_vectors, precise: false, block: None, known, declared, records }
    }

    #[inline]
    pub fn ty(&self, value: Value) -> Type {
        self.module.type_of(&self.body, value)
    }

    #[inline]
    pub fn bits(&self, value: Value) -> Option<u64> {
        self.module.bits_of(value)
    }

    #[inline]
    pub fn is_undef(&self, value: Value) -> bool {
        matches!(self.module.constant_of(value), Some(Constant::Undef))
    }

    #[inline]
    pub fn int(&mut self, value: u32) -> Value {
        self.module.int(value)
    }

    pub fn byte(&mut self, value: u32) -> Value {
        self.module.bits(Type::I8, value.into())
    }

    pub fn truth(&mut self, value: bool) -> Value {
        self.module.bits(Type::I1, value.into())
    }

    pub fn undef(&mut self, ty: Type) -> Value {
        self.module.undef(ty)
    }

    pub fn record(&mut self, record: Record) -> Type {
        if let Some(&ty) = self.records.get(&record) {
            return ty;
        }
        let (name, fields): (String, Vec<Type>) = match record {
            Record::Handle => ("Handle".into(), vec![self.module.pointer(Type::I8, 0)]),
            Record::HitObject => ("HitObject".into(), vec![self.module.pointer(Type::I8, 0)]),
            Record::Node => ("NodeHandle".into(), vec![self.module.pointer(Type::I8, 0)]),
            Record::NodeRecords => ("NodeRecordHandle".into(), vec![self.module.pointer(Type::I8, 0)]),
            Record::NodeProperties => ("NodeInfo".into(), vec![Type::I32; 2]),
            Record::NodeRecordProperties => ("NodeRecordInfo".into(), vec![Type::I32; 2]),
            Record::Texel(ty) if ty.bits() == 0 => (format!("ResRet.{}", self.module.suffix(ty)), vec![ty, Type::I32]),
            Record::Texel(ty) => (format!("ResRet.{}", ty.suffix()), vec![ty, ty, ty, ty, Type::I32]),
            Record::Row(ty, 8) => (format!("CBufRet.{}.8", ty.suffix()), vec![ty; 8]),
            Record::Row(ty, count) => (format!("CBufRet.{}", ty.suffix()), vec![ty; count as usize]),
            Record::Four(ty) => (format!("four{}", ty.suffix()), vec![ty; 4]),
            Record::Dimensions => ("Dimensions".into(), vec![Type::I32; 4]),
            Record::SamplePosition => ("SamplePos".into(), vec![Type::F32; 2]),
            Record::SplitDouble => ("splitdouble".into(), vec![Type::I32; 2]),
            Record::Binding => ("ResBind".into(), vec![Type::I32, Type::I32, Type::I32, Type::I8]),
            Record::Properties => ("ResourceProperties".into(), vec![Type::I32; 2]),
        };
        let ty = self.module.structure(&format!("dx.types.{name}"), &fields);
        *self.records.entry(record).or_insert(ty)
    }

    #[inline]
    pub fn push(&mut self, op: Op, ty: Type, args: &[Value]) -> Value {
        let args = self.body.operands.add(args);
        self.body.insts.push(Inst { op, precise: self.precise, ty, args });
        Value::Inst(self.body.insts.len() as u32 - 1)
    }

    /// An instruction that depends on nothing but its operands.
    pub fn pure(&mut self, op: Op, ty: Type, args: &[Value]) -> Value {
        let digest = ScopedSet::<u32>::digest((op, ty, args));
        let is_it = |id: u32| {
            let inst = &self.body.insts[id as usize];
            (inst.op, inst.ty) == (op, ty) && (inst.precise || !self.precise) && self.body.operands[inst.args] == *args
        };
        if let Some(id) = self.known.find(digest, is_it) {
            return Value::Inst(id);
        }
        self.known.insert(digest, self.body.insts.len() as u32);
        self.push(op, ty, args)
    }

    pub fn attach(&mut self, kind: &'static str, node: Metadata) {
        self.body.attachments.push((self.body.insts.len() as u32 - 1, kind, node));
    }

    pub fn binary(&mut self, op: Binary, a: Value, b: Value) -> Value {
        self.pure(Op::Binary(op), self.ty(a), &[a, b])
    }

    pub fn compare(&mut self, op: Compare, a: Value, b: Value) -> Value {
        let ty = self.like(Type::I1, a);
        let is_truth = matches!(op, Compare::Ne | Compare::Une) && self.bits(b) == Some(0);
        match self.made_by(a) {
            // A bool that went through memory or a buffer's type.
            Some((Op::Cast(Cast::ZExt | Cast::UiToFp), &[inner])) if is_truth && self.ty(inner) == ty => inner,
            _ => self.pure(Op::Compare(op), ty, &[a, b]),
        }
    }

    pub fn cast(&mut self, op: Cast, ty: Type, value: Value) -> Value {
        use Cast::*;
        let ty = self.like(ty, value);
        match (op, self.made_by(value)) {
            (Bitcast | Trunc | FpTrunc, Some((Op::Cast(Bitcast | ZExt | SExt | FpExt), &[inner])))
                if self.ty(inner) == ty =>
            {
                inner
            }
            _ => self.pure(Op::Cast(op), ty, &[value]),
        }
    }

    pub fn select(&mut self, condition: Value, yes: Value, no: Value) -> Value {
        match self.bits(condition) {
            Some(0) => no,
            None if yes != no => self.pure(Op::Select, self.ty(yes), &[condition, yes, no]),
            _ => yes,
        }
    }

    pub fn field(&mut self, record: Value, index: u32) -> Value {
        let TypeKind::Struct(_, fields) = self.module.kind(self.ty(record)) else { return record };
        self.pure(Op::ExtractValue(index as u8), fields[index as usize], &[record])
    }

    /// The instruction that made a value, and its operands.
    pub fn made_by(&self, value: Value) -> Option<(Op, &[Value])> {
        let Value::Inst(id) = value else { return None };
        Some((self.body.insts[id as usize].op, self.body.args(id)))
    }

    /// Calls the overload of an operation for a type, which is void when there is only one.
    pub fn call(&mut self, op: Dx, overload: Type, result: Type, args: &[Value]) -> Value {
        self.call_as(op.is_repeatable(), op, overload, result, args)
    }

    /// The same, for a read of memory that never changes.
    pub fn call_once(&mut self, op: Dx, overload: Type, result: Type, args: &[Value]) -> Value {
        self.call_as(true, op, overload, result, args)
    }

    fn call_as(&mut self, is_repeatable: bool, op: Dx, overload: Type, result: Type, args: &[Value]) -> Value {
        let (class, key, access) = op.class();
        let mut all = SmallVec::<[Value; 24]>::from_slice(&[Value::Block(0), self.int(op as u32)]);
        all.extend_from_slice(args);
        let function = self.declared.get(&(key, overload)).copied().unwrap_or_else(|| {
            let mut name = ["dx.op.", class].concat();
            self.add_suffix(&mut name, overload);
            let parameters: Vec<Type> = all[1..].iter().map(|&arg| self.ty(arg)).collect();
            let function = self.module.add_function(name, result, &parameters, Some(access));
            *self.declared.entry((key, overload)).or_insert(function)
        });
        all[0] = Value::Function(function);
        let count = self.body.insts.len();
        let value = if is_repeatable { self.pure(Op::Call, result, &all) } else { self.push(Op::Call, result, &all) };
        // Minimum precision cannot be precise.
        let can_be_precise =
            |scalar: Type| scalar.is_float() && (scalar != Type::F16 || self.module.has_native_16_bit());
        if self.precise && can_be_precise(self.module.lane_type(overload)) && self.body.insts.len() > count {
            let one = Metadata::Value(self.int(1));
            self.attach("dx.precise", Metadata::Node(vec![one]));
        }
        value
    }

    /// A struct without a name stands for several overloads at once.
    fn add_suffix(&self, name: &mut String, overload: Type) {
        match self.module.kind(self.module.inner(overload)) {
            TypeKind::Void => {}
            TypeKind::Struct(own, parts) if own.is_empty() => parts.iter().for_each(|&it| self.add_suffix(name, it)),
            TypeKind::Struct(own, _) if let Some(shape) = own.strip_prefix(LINEAR_MATRIX) => name.extend([".m", shape]),
            TypeKind::Struct(own, _) => name.extend([".", own]),
            _ if overload.bits() == 0 => name.extend([".", &self.module.suffix(overload)]),
            _ => name.extend([".", overload.suffix()]),
        }
    }

    /// Calls an operation whose overload and result have the type of its first operand.
    pub fn call_alike(&mut self, op: Dx, args: &[Value]) -> Value {
        let ty = self.ty(args[0]);
        self.call(op, ty, ty, args)
    }

    /// Calls an operation whose result has the shape of its first operand, which chooses the overload.
    pub fn call_giving(&mut self, op: Dx, scalar: Type, args: &[Value]) -> Value {
        let result = self.like(scalar, args[0]);
        self.call(op, self.ty(args[0]), result, args)
    }

    pub fn command(&mut self, op: Dx, overload: Type, args: &[Value]) {
        self.call(op, overload, Type::VOID, args);
    }

    /// `base + offset` on 32-bit integers, where there may be no base.
    pub fn offset(&mut self, base: Option<Value>, offset: u32) -> Value {
        let Some(base) = base else { return self.int(offset) };
        match (self.bits(base), self.made_by(base)) {
            _ if offset == 0 => base,
            (Some(bits), _) => self.int(offset.wrapping_add(bits as u32)),
            (_, Some((Op::Binary(Binary::Add), &[inner, first]))) if let Some(bits) = self.bits(first) => {
                self.offset(Some(inner), offset.wrapping_add(bits as u32))
            }
            _ => {
                let offset = self.int(offset);
                self.binary(Binary::Add, base, offset)
            }
        }
    }

    /// A pointer to a part of what `args[0]` points to. The first index is zero.
    pub fn element(&mut self, args: &[Value]) -> Value {
        let (&TypeKind::Pointer(whole, space), 3..) = (self.module.kind(self.ty(args[0])), args.len()) else {
            return args[0];
        };
        let part = args[2..].iter().fold(whole, |ty, &index| match self.module.kind(ty) {
            TypeKind::Struct(_, fields) => fields[self.bits(index).unwrap_or(0) as usize],
            _ => self.module.inner(ty),
        });
        let ty = self.module.pointer(part, space);
        if args.iter().any(|arg| matches!(arg, Value::Inst(_))) {
            self.pure(Op::Element, ty, args)
        } else {
            self.module.constant(ty, Constant::Element(args.into()))
        }
    }

    pub fn alloca(&mut self, ty: Type) -> Value {
        let (pointer, one) = (self.module.pointer(ty, 0), self.int(1));
        self.push(Op::Alloca, pointer, &[one])
    }

    pub fn new_block(&mut self) -> Value {
        self.body.blocks += 1;
        Value::Block(self.body.blocks - 1)
    }

    pub fn start(&mut self, block: Value) {
        self.push(Op::Label, Type::VOID, &[block]);
        self.block = Some(block);
    }

    /// Completes the current block, and returns it.
    pub fn end(&mut self, op: Op, args: &[Value]) -> Value {
        self.push(op, Type::VOID, args);
        self.block.take().expect("a block is open")
    }
}
