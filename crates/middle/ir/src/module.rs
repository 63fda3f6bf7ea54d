//! Instructions, constructs and functions, and the module that owns them.

use std::ops::{Index, IndexMut};

use base::{Arena, List, Pool, Span};
use smallvec::SmallVec;

use crate::constant::Constants;
use crate::{Entry, Global, InlineSpirv, Op, Resource, SpecConstant, Ty, Types};

base::ids! {
    pub struct Value;
    pub struct ConstructId;
    pub struct FunctionId;
    pub struct GlobalId;
    pub struct ResourceId;
}

impl Value {
    /// An absent operand. It is a real instruction, so that passes need not test for it.
    pub const NONE: Value = Value(0);

    pub fn is_some(self) -> bool {
        self != Value::NONE
    }
}

pub type Region = List<Value>;
pub type Values = SmallVec<[Value; 8]>;

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Flags: u8 {
        const PRECISE = 1;
        /// On a `Handle`.
        const NON_UNIFORM = 2;
        /// On a read whose `Status` is asked for.
        const SPARSE = 4;
        /// On a `Handle` that some run of the shader reaches before any resource is assigned.
        const UNASSIGNED = 8;
        /// On a `Handle` whose index stands for a choice between resources.
        const CHOSEN = 16;
    }
}

/// Where a pointer points. For a parameter it is `Function` until the call is inlined.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Space {
    #[default]
    Function,
    Private,
    /// A global that is never written.
    Constant,
    Workgroup,
    Input,
    Output,
    /// The contents of a resource that nothing writes.
    ReadBuffer,
    WriteBuffer,
    Resources,
    RayPayload,
    IncomingRayPayload,
    HitAttribute,
    CallableData,
    IncomingCallableData,
    /// What a mesh shader receives.
    TaskPayload,
}

#[derive(Clone, Copy, Debug)]
pub struct Inst {
    pub op: Op,
    pub flags: Flags,
    pub space: Space,
    pub ty: Ty,
    pub args: List<Value>,
    pub imm: u64,
    pub span: Span,
}

const _: () = assert!(size_of::<Inst>() == 32);

impl Inst {
    pub fn construct(&self) -> ConstructId {
        ConstructId(self.imm as u32)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Hint {
    #[default]
    None,
    Branch,
    Flatten,
    /// `[unroll]`, with its count or 0. The module's quirks say whether the count bounds the trips of the loop.
    Unroll(u32),
    Loop,
}

#[derive(Clone, Debug, Default, Hash)]
pub struct Construct {
    pub regions: SmallVec<[Region; 2]>,
    /// A loop's `Param`s.
    pub params: List<Value>,
    /// Its `Result`s.
    pub results: List<Value>,
    /// For a switch, the bits of each label and the index of its region.
    pub cases: Vec<(u64, u32)>,
    pub hint: Hint,
}

#[derive(Clone, Debug, Hash)]
pub struct Function {
    pub name: String,
    /// The symbol that DXC gives it in a library; empty elsewhere.
    pub mangled: String,
    pub params: Vec<Value>,
    /// For the targets that are text.
    pub param_names: Vec<String>,
    /// In a library, how each parameter is declared, and then the result.
    pub passing: Vec<Passing>,
    pub returns: Ty,
    /// Empty for a function that another library defines.
    pub body: Region,
    pub is_exported: bool,
    pub no_inline: bool,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, Default, Hash)]
pub struct Passing {
    pub is_read: bool,
    pub is_written: bool,
    pub row_major: bool,
}

impl Function {
    pub fn new(name: impl Into<String>, returns: Ty, span: Span) -> Self {
        Self {
            name: name.into(),
            mangled: String::new(),
            params: Vec::new(),
            param_names: Vec::new(),
            passing: Vec::new(),
            returns,
            body: Region::EMPTY,
            is_exported: false,
            no_inline: false,
            span,
        }
    }
}

#[derive(Clone)]
pub struct Module {
    pub types: Types,
    pub insts: Arena<Value, Inst>,
    /// Operands, regions, parameters and results.
    pub lists: Pool<Value>,
    pub constructs: Arena<ConstructId, Construct>,
    pub functions: Arena<FunctionId, Function>,
    pub globals: Arena<GlobalId, Global>,
    /// Every resource that was declared, used or not, in order.
    pub resources: Arena<ResourceId, Resource>,
    pub spec_constants: Vec<SpecConstant>,
    pub entries: Vec<Entry>,
    /// In a DXIL library, the exported function that initialises the static variables of the other exports.
    pub constructor: Option<FunctionId>,
    pub subobjects: Vec<crate::Subobject>,
    pub symbols: crate::Symbols,
    /// The names of variables, and format strings. The first is empty.
    pub names: Vec<String>,
    pub spirv: InlineSpirv,
    /// Whether any instruction is a `Precise`.
    pub has_precise: bool,
    /// Whether any instruction is a `NonUniform`.
    pub has_non_uniform: bool,
    pub quirks: crate::Quirks,
    /// The first slots that a pipeline has chosen.
    pub pins: Vec<(crate::Owner, u32)>,
    /// Present when the options ask for it.
    pub debug: Option<Box<crate::debug::Debug>>,
    pub(crate) constants: Constants,
}

impl Default for Module {
    fn default() -> Self {
        Self::in_storage(Storage::for_instructions(0))
    }
}

/// The memory of a module's largest tables.
pub struct Storage {
    insts: Arena<Value, Inst>,
    lists: Pool<Value>,
}

impl Storage {
    pub fn for_instructions(count: usize) -> Storage {
        let mut lists = Pool::default();
        lists.reserve(2 * count);
        Storage { insts: Arena::with_capacity(count), lists }
    }
}

impl Module {
    pub fn into_storage(self) -> Storage {
        Storage { insts: self.insts, lists: self.lists }
    }

    /// An empty module.
    pub fn in_storage(Storage { mut insts, mut lists }: Storage) -> Self {
        insts.clear();
        lists.clear();
        let mut module = Self {
            types: Types::default(),
            insts,
            lists,
            constructs: Arena::new(),
            functions: Arena::new(),
            globals: Arena::new(),
            resources: Arena::new(),
            spec_constants: Vec::new(),
            entries: Vec::new(),
            constructor: None,
            subobjects: Vec::new(),
            symbols: crate::Symbols::default(),
            names: vec![String::new()],
            spirv: InlineSpirv::default(),
            has_precise: false,
            has_non_uniform: false,
            quirks: crate::Quirks::empty(),
            pins: Vec::new(),
            debug: None,
            constants: Constants::default(),
        };
        module.add(Op::None, Ty::VOID, &[], 0);
        module
    }

    /// Adds an instruction that is in no region yet.
    #[inline]
    pub fn add(&mut self, op: Op, ty: Ty, args: &[Value], imm: u64) -> Value {
        let args = self.lists.add(args);
        self.insts.push(Inst { op, flags: Flags::empty(), space: Space::Function, ty, args, imm, span: Span::NONE })
    }

    #[inline]
    pub fn args(&self, value: Value) -> &[Value] {
        &self.lists[self.insts[value].args]
    }

    #[inline]
    pub fn ty(&self, value: Value) -> Ty {
        self.insts[value].ty
    }

    /// The type of an operand that is an object.
    pub fn object(&self, value: Value) -> crate::Object {
        self.types.as_object(self.ty(value)).expect("the operand is an object")
    }

    /// The object of a resource, or of each element of an array of them.
    pub fn object_of(&self, id: ResourceId) -> crate::Object {
        self.types.as_object(self.types.innermost(self.resources[id].ty).0).expect("a resource holds objects")
    }

    /// How many objects a resource has if it is an array, and 0 if that is unbounded.
    pub fn array_length(&self, id: ResourceId) -> Option<u32> {
        let (element, count) = self.types.innermost(self.resources[id].ty);
        (element != self.resources[id].ty).then_some(count)
    }

    /// The resource that a `Handle` names.
    pub fn resource_of(&self, handle: Value) -> Option<ResourceId> {
        (self[handle].op == Op::Handle).then(|| ResourceId(self[handle].imm as u32))
    }

    /// The same with its index, unless that is computed. An index past the end names the last element.
    pub fn element_of(&self, handle: Value) -> Option<crate::Element> {
        let (id, index) = (self.resource_of(handle)?, self.args(handle)[0]);
        let last = self.types.innermost(self.resources[id].ty).1.checked_sub(1)?;
        Some((id, if index.is_some() { Some(self.bits(index)?.min(last.into()) as u32) } else { None }))
    }

    /// A constant index that lies inside a type.
    pub fn index_in(&self, index: Value, ty: Ty) -> Option<u32> {
        self.bits(index).filter(|&index| index < self.types.member_count(ty).into()).map(|index| index as u32)
    }

    /// The scalar that a vector has in every component, if it is plainly so.
    pub fn splat_of(&self, value: Value) -> Option<Value> {
        let (inst, members) = (&self[value], self.args(value));
        let is_listed = inst.ty.is_vector() && matches!(inst.op, Op::Construct | Op::Composite);
        (is_listed && members.iter().all(|&member| member == members[0])).then(|| members[0])
    }

    /// The pointer that a chain of `Field`s and `Element`s starts from.
    pub fn root(&self, mut pointer: Value) -> Value {
        while matches!(self[pointer].op, Op::Field | Op::Element) {
            pointer = self.args(pointer)[0];
        }
        pointer
    }

    /// The global that a pointer points to, if it points to a whole one.
    pub fn global_at(&self, pointer: Value) -> Option<GlobalId> {
        (self[pointer].op == Op::Global).then(|| GlobalId(self[pointer].imm as u32))
    }

    /// The regions of an instruction; none unless it is a construct.
    #[inline]
    pub fn regions(&self, value: Value) -> &[Region] {
        match self[value].op {
            Op::If | Op::Switch | Op::Loop | Op::Scope => &self.constructs[self[value].construct()].regions,
            _ => &[],
        }
    }

    /// Visits each instruction of a region in order, a construct before its contents.
    pub fn walk(&self, region: Region, visit: &mut impl FnMut(Value)) {
        for &value in &self.lists[region] {
            visit(value);
            for &inner in self.regions(value) {
                self.walk(inner, visit);
            }
        }
    }
}

impl Index<Value> for Module {
    type Output = Inst;

    #[inline]
    fn index(&self, value: Value) -> &Inst {
        &self.insts[value]
    }
}

impl IndexMut<Value> for Module {
    #[inline]
    fn index_mut(&mut self, value: Value) -> &mut Inst {
        &mut self.insts[value]
    }
}
