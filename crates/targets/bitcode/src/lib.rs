//! The part of LLVM 3.7's IR that DXIL uses: a model of it, its bitcode, and its text.
//!
//! A [`Module`] is built by the DXIL writer or by [`parse`], and written by [`Module::bitcode`]. Bitcode from any compiler
//! is read as plain records, by [`print`] and by [`declarations`].

mod clean;
pub mod codes;
pub mod debug;
pub mod declarations;
mod float_bits;
mod item;
mod parse;
mod print;
mod records;
mod write;

use std::rc::Rc;

use base::{HashMap, List, Pool};
use smallvec::SmallVec;

pub use item::Item;
pub use parse::parse;
pub use print::print;

/// The address space of group-shared memory.
pub const GROUP_SHARED: u32 = 3;
/// The address space of a work graph's records.
pub const NODE_RECORDS: u32 = 6;

const SCALAR_TYPES: u32 = Type::F64.0 + 1;
const SMALL_INTS: usize = 260;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Type(u32);

impl Type {
    pub const VOID: Type = Type(0);
    pub const I1: Type = Type(1);
    pub const I8: Type = Type(2);
    pub const I16: Type = Type(3);
    pub const I32: Type = Type(4);
    pub const I64: Type = Type(5);
    pub const F16: Type = Type(6);
    pub const F32: Type = Type(7);
    pub const F64: Type = Type(8);
    pub const METADATA: Type = Type(9);

    pub fn is_float(self) -> bool {
        matches!(self, Type::F16 | Type::F32 | Type::F64)
    }

    /// The width of a scalar, and 0 for any other type.
    pub fn bits(self) -> u32 {
        [0, 1, 8, 16, 32, 64, 16, 32, 64].get(self.0 as usize).copied().unwrap_or(0)
    }

    /// How a scalar is spelt in the names of overloads.
    pub fn suffix(self) -> &'static str {
        ["", "i1", "i8", "i16", "i32", "i64", "f16", "f32", "f64"].get(self.0 as usize).copied().unwrap_or("")
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum TypeKind {
    Void,
    Metadata,
    Int(u32),
    Float(u32),
    /// The pointee and the address space.
    Pointer(Type, u32),
    Array(Type, u32),
    Vector(Type, u32),
    /// The name is empty for a literal struct.
    Struct(Rc<str>, Rc<[Type]>),
    Function(Type, Rc<[Type]>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Value {
    Inst(u32),
    Constant(u32),
    Global(u32),
    Function(u32),
    Block(u32),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Constant {
    Undef,
    /// An aggregate of zeros.
    Zero,
    /// An integer, zero-extended, or a float's bits.
    Bits(u64),
    /// An array of scalars, as their bits.
    Data(Rc<[u64]>),
    Aggregate(Rc<[Value]>),
    /// A pointer into a global: the global, and then indices.
    Element(Rc<[Value]>),
    /// A global as a pointer of another type.
    Cast(Value),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Binary {
    Add,
    Sub,
    Mul,
    UDiv,
    /// Also the division of floats.
    SDiv,
    URem,
    /// Also the remainder of floats.
    SRem,
    Shl,
    LShr,
    AShr,
    And,
    Or,
    Xor,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Cast {
    Trunc,
    ZExt,
    SExt,
    FpToUi,
    FpToSi,
    UiToFp,
    SiToFp,
    FpTrunc,
    FpExt,
    Bitcast = 11,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Compare {
    Oeq = 1,
    Ogt,
    Oge,
    Olt,
    Ole,
    One,
    Ord,
    Uno,
    Ueq,
    /// These four are true for a NaN.
    FloatUgt,
    FloatUge,
    FloatUlt,
    FloatUle,
    Une,
    Eq = 32,
    Ne,
    Ugt,
    Uge,
    Ult,
    Ule,
    Sgt,
    Sge,
    Slt,
    Sle,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Atomic {
    Exchange,
    Add,
    And = 3,
    Or = 5,
    Xor,
    Max,
    Min,
    UMax,
    UMin,
}

/// An instruction's kind, with its operands in the comment.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Op {
    /// Starts the block that is its operand.
    Label,
    Parameter,
    Binary(Binary),
    Cast(Cast),
    Compare(Compare),
    /// Condition, if true, if false.
    Select,
    ExtractValue(u8),
    /// Vector, index.
    ExtractElement,
    /// Vector, element, index.
    InsertElement,
    /// Two vectors, and a constant one of indices into them.
    Shuffle,
    Alloca,
    /// Pointer, indices.
    Element,
    Load,
    /// Pointer, value.
    Store,
    /// Pointer, value.
    Atomic(Atomic),
    /// Pointer, expected, new.
    CompareExchange,
    /// Function, arguments.
    Call,
    /// Pairs of value and block.
    Phi,
    /// A block; or a condition and two blocks.
    Branch,
    /// Selector, default block, pairs of constant and block.
    Switch,
    Return,
    Unreachable,
}

#[derive(Clone, Copy, Debug)]
pub struct Inst {
    pub op: Op,
    /// Float arithmetic is marked `fast` unless this is set; a call is marked `dx.precise` if it is.
    pub precise: bool,
    pub ty: Type,
    pub args: List<Value>,
}

/// Instructions in the order they are written. Only a phi may name a later value.
#[derive(Clone, Debug, Default)]
pub struct Body {
    pub insts: Vec<Inst>,
    pub operands: Pool<Value>,
    pub blocks: u32,
    pub has_loops: bool,
    /// Instruction, kind and node, in the order of the instructions.
    pub attachments: Vec<(u32, &'static str, Metadata)>,
    /// For a debugger, in the order of the instructions.
    pub marks: Vec<Mark>,
}

/// Says that the instructions from `at` on come from one of the compiler's own, which `source` numbers.
#[derive(Clone, Copy, Debug)]
pub struct Mark {
    pub at: u32,
    pub source: u32,
    /// If that one describes a variable: which of its scalars, and its value or its memory.
    pub scalar: Option<(u32, Value)>,
}

impl Body {
    pub fn args(&self, inst: u32) -> &[Value] {
        &self.operands[self.insts[inst as usize].args]
    }
}

/// What a call may do besides giving its result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Access {
    None,
    Reads,
    Writes,
    /// Writes, and must not be copied: a barrier.
    Unique,
    /// Does not come back.
    Ends,
}

#[derive(Clone, Debug)]
pub struct Function {
    pub name: String,
    pub ty: Type,
    /// Entry points carry no such attribute.
    pub access: Option<Access>,
    pub attributes: Vec<(&'static str, &'static str)>,
    pub body: Option<Body>,
    pub linkage: Linkage,
    /// Whether it is one of DXIL's own, whose first argument says what it does.
    pub is_operation: bool,
    pointer: Type,
}

#[derive(Clone, Debug)]
pub struct Global {
    pub name: String,
    pub pointer: Type,
    pub constant: bool,
    pub linkage: Linkage,
    pub initial: Option<Value>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Linkage {
    External = 0,
    Appending = 2,
    Internal = 3,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Metadata {
    Null,
    Text(String),
    Value(Value),
    Node(Vec<Metadata>),
    /// A node that is unlike any other, and lists itself before these.
    Distinct(Vec<Metadata>),
}

/// A list whose items are kept once each.
#[derive(Clone, Debug)]
struct Unique<T> {
    items: Vec<T>,
    ids: HashMap<T, u32>,
}

impl<T: Clone + Eq + std::hash::Hash> Unique<T> {
    fn new() -> Self {
        Self { items: Vec::with_capacity(64), ids: HashMap::with_capacity_and_hasher(64, Default::default()) }
    }

    fn add(&mut self, item: T) -> u32 {
        *self.ids.entry(item).or_insert_with_key(|item| {
            self.items.push(item.clone());
            self.items.len() as u32 - 1
        })
    }
}

#[derive(Clone, Debug)]
pub struct Module {
    types: Unique<TypeKind>,
    /// It starts with the undefined value of each scalar type, in the order of the types.
    constants: Unique<(Type, Constant)>,
    /// Finds the `Constant::Bits`, which are most of them, faster than `constants` could.
    numbers: HashMap<(Type, u64), Value>,
    /// The commonest of those.
    small: [Option<Value>; SMALL_INTS],
    /// How many distinct structs have asked for each name.
    namesakes: HashMap<String, u32>,
    pub globals: Vec<Global>,
    pub functions: Vec<Function>,
    pub named: Vec<(&'static str, Vec<Metadata>)>,
    /// What the metadata says of each type that only a driver knows.
    pub target_types: Vec<(Type, Metadata)>,
    is_native_16_bit: bool,
    pub debug: Option<debug::Debug>,
}

impl Module {
    pub fn new(is_native_16_bit: bool) -> Self {
        let mut types = Unique::new();
        types.add(TypeKind::Void);
        for kind in [1, 8, 16, 32, 64].map(TypeKind::Int).into_iter().chain([16, 32, 64].map(TypeKind::Float)) {
            types.add(kind);
        }
        types.add(TypeKind::Metadata);
        let mut constants = Unique::new();
        (0..SCALAR_TYPES).for_each(|ty| _ = constants.add((Type(ty), Constant::Undef)));
        Self {
            types,
            constants,
            numbers: HashMap::with_capacity_and_hasher(200, Default::default()),
            small: [None; SMALL_INTS],
            namesakes: HashMap::default(),
            globals: vec![],
            functions: vec![],
            named: vec![],
            target_types: vec![],
            is_native_16_bit,
            debug: None,
        }
    }

    pub fn ty(&mut self, kind: TypeKind) -> Type {
        Type(self.types.add(kind))
    }

    pub fn kind(&self, ty: Type) -> &TypeKind {
        &self.types.items[ty.0 as usize]
    }

    pub fn structure(&mut self, name: &str, fields: &[Type]) -> Type {
        self.ty(TypeKind::Struct(name.into(), fields.into()))
    }

    /// A struct that equals no other. If its name is taken it gets a number too, as in LLVM.
    pub fn distinct_structure(&mut self, name: &str, fields: &[Type]) -> Type {
        let earlier = *self.namesakes.entry(name.into()).and_modify(|count| *count += 1).or_insert(0);
        let suffix = if earlier == 0 { String::new() } else { format!(".{earlier}") };
        self.structure(&[name, &suffix].concat(), fields)
    }

    pub fn pointer(&mut self, to: Type, space: u32) -> Type {
        self.ty(TypeKind::Pointer(to, space))
    }

    /// What a pointer points at, or the element of an array or vector.
    pub fn inner(&self, ty: Type) -> Type {
        match *self.kind(ty) {
            TypeKind::Pointer(inner, _) | TypeKind::Array(inner, _) | TypeKind::Vector(inner, _) => inner,
            _ => ty,
        }
    }

    /// The length of a vector.
    #[inline]
    pub fn lanes(&self, ty: Type) -> Option<u32> {
        if ty.0 >= SCALAR_TYPES
            && let TypeKind::Vector(_, len) = *self.kind(ty)
        {
            Some(len)
        } else {
            None
        }
    }

    /// The element of a vector, and any other type itself.
    #[inline]
    pub fn lane_type(&self, ty: Type) -> Type {
        if self.lanes(ty).is_some() { self.inner(ty) } else { ty }
    }

    /// How a scalar or a vector is spelt in the names of overloads.
    pub fn suffix(&self, ty: Type) -> String {
        let prefix = self.lanes(ty).map(|len| format!("v{len}"));
        prefix.unwrap_or_default() + self.lane_type(ty).suffix()
    }

    /// The types that this one is made of.
    pub fn parts(&self, ty: Type) -> SmallVec<[Type; 16]> {
        match self.kind(ty) {
            TypeKind::Void | TypeKind::Metadata | TypeKind::Int(_) | TypeKind::Float(_) => SmallVec::new(),
            TypeKind::Pointer(..) | TypeKind::Array(..) | TypeKind::Vector(..) => [self.inner(ty)][..].into(),
            TypeKind::Struct(_, fields) => fields[..].into(),
            TypeKind::Function(result, parameters) => {
                let mut parts = SmallVec::from_slice(&[*result]);
                parts.extend_from_slice(parameters);
                parts
            }
        }
    }

    pub fn has_native_16_bit(&self) -> bool {
        self.is_native_16_bit
    }

    pub fn alignment(&self, ty: Type) -> u32 {
        match ty.bits() {
            0 if matches!(self.kind(ty), TypeKind::Pointer(..)) => 4,
            0 => self.parts(ty).iter().map(|&part| self.alignment(part)).max().unwrap_or(4),
            16 if self.has_native_16_bit() => 2,
            bits => (bits / 8).max(4),
        }
    }

    /// The bytes from one element of an array of this type to the next.
    pub fn size(&self, ty: Type) -> u64 {
        let after = |end: u64, &part: &Type| end.next_multiple_of(self.alignment(part).into()) + self.size(part);
        let size = match self.kind(ty) {
            TypeKind::Array(element, len) | TypeKind::Vector(element, len) => self.size(*element) * u64::from(*len),
            TypeKind::Struct(_, fields) => fields.iter().fold(0, after),
            _ => ty.bits().div_ceil(8).max(1).into(),
        };
        size.next_multiple_of(self.alignment(ty).into())
    }

    /// Where a field of a struct starts.
    pub fn offset(&self, ty: Type, field: usize) -> u64 {
        let parts = self.parts(ty);
        let start = |end: u64, part: Type| end.next_multiple_of(self.alignment(part).into());
        start(parts[..field].iter().fold(0, |end, &part| start(end, part) + self.size(part)), parts[field])
    }

    /// Anything but a scalar.
    pub fn constant(&mut self, ty: Type, constant: Constant) -> Value {
        Value::Constant(self.constants.add((ty, constant)))
    }

    /// A vector whose scalars have these bits.
    pub fn vector(&mut self, ty: Type, bits: &[u64]) -> Value {
        if bits.iter().all(|&bits| bits == 0) {
            return self.constant(ty, Constant::Zero);
        }
        let lanes = bits.iter().map(|&bits| self.bits(self.inner(ty), bits)).collect();
        self.constant(ty, Constant::Aggregate(lanes))
    }

    /// A scalar with these bits.
    pub fn bits(&mut self, ty: Type, bits: u64) -> Value {
        let (bits, all) = (bits & (u64::MAX >> (64 - ty.bits())), &mut self.constants.items);
        *self.numbers.entry((ty, bits)).or_insert_with(|| {
            all.push((ty, Constant::Bits(bits)));
            Value::Constant(all.len() as u32 - 1)
        })
    }

    #[inline]
    pub fn int(&mut self, value: u32) -> Value {
        if let Some(&Some(known)) = self.small.get(value as usize) {
            return known;
        }
        let made = self.bits(Type::I32, value.into());
        self.small.get_mut(value as usize).into_iter().for_each(|slot| *slot = Some(made));
        made
    }

    #[inline]
    pub fn undef(&mut self, ty: Type) -> Value {
        if ty.0 < SCALAR_TYPES { Value::Constant(ty.0) } else { self.constant(ty, Constant::Undef) }
    }

    pub fn constant_of(&self, value: Value) -> Option<&Constant> {
        let Value::Constant(id) = value else { return None };
        Some(&self.constants.items[id as usize].1)
    }

    /// The type of each scalar constant.
    pub fn number_types(&self) -> impl Iterator<Item = Type> {
        self.numbers.keys().map(|key| key.0)
    }

    pub fn bits_of(&self, value: Value) -> Option<u64> {
        if let Constant::Bits(bits) = self.constant_of(value)? { Some(*bits) } else { None }
    }

    /// The size of the globals in group-shared memory that a body uses.
    pub fn shared_bytes(&self, body: &Body) -> u64 {
        let is_shared = |pointer: Type| matches!(self.kind(pointer), TypeKind::Pointer(_, GROUP_SHARED));
        if !self.globals.iter().any(|global| is_shared(global.pointer)) {
            return 0;
        }
        let mut is_used = vec![false; self.globals.len()];
        for &arg in body.insts.iter().flat_map(|inst| &body.operands[inst.args]) {
            let root = if let Some(Constant::Element(path)) = self.constant_of(arg) { path[0] } else { arg };
            if let Value::Global(id) = root {
                is_used[id as usize] = true;
            }
        }
        let used = self.globals.iter().zip(is_used).filter(|(global, is_used)| *is_used && is_shared(global.pointer));
        used.map(|(global, _)| self.size(self.inner(global.pointer))).sum()
    }

    /// Leaves only what the metadata names.
    pub fn forget_code(&mut self) {
        self.functions.iter_mut().for_each(|function| (function.body, function.linkage) = (None, Linkage::External));
        self.globals.iter_mut().for_each(|global| global.linkage = Linkage::External);
    }

    pub fn add_global(&mut self, global: Global) -> Value {
        self.globals.push(global);
        Value::Global(self.globals.len() as u32 - 1)
    }

    /// Adds a global of the type of its first value.
    pub fn define(&mut self, name: &str, initial: Value, space: u32, constant: bool, linkage: Linkage) -> Value {
        let pointer = self.pointer(self.type_of_constant(initial), space);
        self.add_global(Global { name: name.into(), pointer, constant, linkage, initial: Some(initial) })
    }

    pub fn add_function(&mut self, name: String, result: Type, parameters: &[Type], access: Option<Access>) -> u32 {
        let ty = self.ty(TypeKind::Function(result, parameters.into()));
        let pointer = self.pointer(ty, 0);
        self.functions.push(Function {
            is_operation: name.starts_with("dx.op."),
            name,
            ty,
            access,
            attributes: vec![],
            body: None,
            linkage: Linkage::External,
            pointer,
        });
        self.functions.len() as u32 - 1
    }

    #[inline]
    pub fn type_of(&self, body: &Body, value: Value) -> Type {
        match value {
            Value::Inst(id) => body.insts[id as usize].ty,
            _ => self.type_of_constant(value),
        }
    }

    pub fn type_of_constant(&self, value: Value) -> Type {
        match value {
            Value::Constant(id) => self.constants.items[id as usize].0,
            Value::Global(id) => self.globals[id as usize].pointer,
            Value::Function(id) => self.functions[id as usize].pointer,
            Value::Inst(_) | Value::Block(_) => Type::VOID,
        }
    }
}

/// The value of `bits` as a signed integer of type `ty`.
pub fn signed(ty: Type, bits: u64) -> i64 {
    let unused = 64 - ty.bits();
    (bits << unused) as i64 >> unused
}
