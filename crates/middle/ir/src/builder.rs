//! Appends instructions to regions, folding what needs no analysis.

use base::Span;
use smallvec::SmallVec;

use crate::{
    Construct, ConstructId, Effect, Hint, Module, ObjectKind, Op, Region, ResourceId, Scalar, Space, Ty, Value, Values,
    fold,
};

/// It dereferences to its module.
pub struct Builder<'a> {
    pub module: &'a mut Module,
    /// Given to each new instruction.
    pub span: Span,
    /// The instructions of the open regions, outermost first.
    open: Vec<Value>,
    start: usize,
}

impl<'a> Builder<'a> {
    pub fn new(module: &'a mut Module) -> Self {
        Self { module, span: Span::NONE, open: Vec::with_capacity(256), start: 0 }
    }

    /// What follows comes from the same place in the source as this instruction.
    pub fn stand_for(&mut self, value: Value) {
        self.span = self.module[value].span;
        if let Some(debug) = &mut self.module.debug {
            debug.continue_in(Value(self.module.insts.len() as u32), debug.call_of(value));
        }
    }

    /// Opens a region inside the current one. The mark goes to `close`.
    pub fn open(&mut self) -> usize {
        std::mem::replace(&mut self.start, self.open.len())
    }

    pub fn close(&mut self, mark: usize) -> Region {
        let region = self.module.lists.add(&self.open[self.start..]);
        self.open.truncate(std::mem::replace(&mut self.start, mark));
        region
    }

    /// Ends a region by leaving its instructions in the enclosing one.
    pub fn dissolve(&mut self, mark: usize) {
        self.start = mark;
    }

    /// The instructions of the current region so far.
    pub fn appended(&self) -> &[Value] {
        &self.open[self.start..]
    }

    /// Whether the current region has its terminator. Instructions after it are dropped.
    #[inline]
    pub fn is_terminated(&self) -> bool {
        self.open.len() > self.start && self.module[self.open[self.open.len() - 1]].op.effect() == Effect::Terminator
    }

    /// Appends an instruction as it is.
    pub fn push(&mut self, op: Op, ty: Ty, args: &[Value], imm: u64) -> Value {
        let value = self.module.add(op, ty, args, imm);
        self.module[value].span = self.span;
        if ty.is_pointer() && !args.is_empty() {
            self.module[value].space = self.space_of(op, args[0]);
        }
        if !self.is_terminated() {
            self.open.push(value);
        }
        value
    }

    /// Appends an instruction that was in another region.
    #[inline]
    pub fn adopt(&mut self, value: Value) {
        if !self.is_terminated() {
            self.open.push(value);
        }
    }

    fn space_of(&self, op: Op, base: Value) -> Space {
        match self.types.as_object(self.ty(base)) {
            Some(object) if object.is_writable() && object.kind != ObjectKind::ConstantBuffer => Space::WriteBuffer,
            Some(_) => Space::ReadBuffer,
            None if op == Op::Pointee => Space::WriteBuffer,
            None if op == Op::Call => Space::Function,
            None => self.module[base].space,
        }
    }

    /// Appends an instruction, or finds a simpler value that equals it.
    pub fn emit(&mut self, op: Op, ty: Ty, args: &[Value], imm: u64) -> Value {
        let simpler = match op {
            Op::Convert | Op::Bitcast if self.ty(args[0]) == ty => Some(args[0]),
            _ if op.is_componentwise() => self.fold_components(op, ty, args),
            Op::Construct if args.iter().all(|&arg| self.is_constant(arg)) => Some(self.composite(ty, args)),
            Op::Extract => self.known_member(args[0], imm as u32),
            Op::Index => self.index_in(args[1], self.ty(args[0])).map(|index| self.extract(args[0], index)),
            Op::Shuffle if self.is_constant(args[0]) => {
                Some(self.build(ty, |b, index| b.extract(args[0], (imm >> (8 * index)) as u32 & 255)))
            }
            Op::Field | Op::Element | Op::Load | Op::Store => self.through_pointer(op, ty, args, imm),
            _ if op.is_evaluation() => self.trace_attribute(op, ty, args),
            Op::NonUniform => {
                self.has_non_uniform = true;
                None
            }
            _ => None,
        };
        simpler.unwrap_or_else(|| self.push(op, ty, args, imm))
    }

    /// The result of a componentwise operation on constants.
    pub fn fold_components(&mut self, op: Op, ty: Ty, args: &[Value]) -> Option<Value> {
        if !args.iter().all(|&arg| self.is_constant(arg)) {
            return None;
        }
        let mut members = Values::new();
        for index in 0..ty.columns() as usize {
            let bits: Option<SmallVec<[u64; 3]>> = args.iter().map(|&arg| self.component_bits(arg, index)).collect();
            let (from, bits) = (self.ty(args[0]).component(), bits?);
            let is_zero = matches!(op, Op::Div | Op::Rem)
                && self.quirks.contains(crate::Quirks::IMPOSSIBLE_QUOTIENTS_ARE_ZERO)
                && fold::has_no_quotient(from, bits[0], bits[1]);
            let bits = if is_zero { 0 } else { fold::component(op, from, ty.component(), &bits)? };
            members.push(self.constant(ty.component(), bits));
        }
        Some(if ty.is_scalar() { members[0] } else { self.composite(ty, &members) })
    }

    fn known_member(&mut self, value: Value, index: u32) -> Option<Value> {
        let inst = self.module[value];
        let ty = self.types.member(inst.ty, index);
        match inst.op {
            Op::Construct | Op::Composite => Some(self.args(value)[index as usize]),
            Op::Zero => Some(self.zero(ty)),
            Op::Undef => Some(self.undef(ty)),
            Op::Shuffle => Some(self.extract(self.args(value)[0], (inst.imm >> (8 * index)) as u32 & 255)),
            _ => None,
        }
    }

    /// Sees through bundles and pointers to resources.
    fn through_pointer(&mut self, op: Op, ty: Ty, args: &[Value], imm: u64) -> Option<Value> {
        let pointer = args[0];
        let inst = self.module[pointer];
        let is_bundle = inst.op == Op::Bundle;
        if !is_bundle && (op != Op::Load || self.module[self.root(pointer)].op != Op::Resources) {
            return None;
        }
        match op {
            Op::Field => Some(self.args(pointer)[imm as usize]),
            Op::Element if inst.imm == 0 => {
                self.index_in(args[1], inst.ty.pointee()).map(|index| self.args(pointer)[index as usize])
            }
            Op::Element => {
                let parts = Values::from_slice(self.args(pointer));
                let parts: Values = parts.iter().map(|&part| self.element(part, args[1])).collect();
                Some(self.push(Op::Bundle, ty, &parts, 0))
            }
            Op::Load if !is_bundle && self.types.as_object(ty).is_some() => {
                let (resource, index) = self.resource_index(pointer);
                Some(self.emit(Op::Handle, ty, &[index], resource.0.into()))
            }
            Op::Load if self.types.as_array(ty).is_some_and(|(_, len)| len == 0) => None,
            Op::Load => Some(self.build(ty, |b, index| {
                let member = b.member_pointer(pointer, index);
                b.load(member)
            })),
            _ => {
                for index in 0..self.types.member_count(inst.ty.pointee()) {
                    let (member, value) = (self.member_pointer(pointer, index), self.extract(args[1], index));
                    self.store(member, value);
                }
                Some(Value::NONE)
            }
        }
    }

    fn resource_index(&mut self, pointer: Value) -> (ResourceId, Value) {
        let &[array, index] = self.args(pointer) else {
            return (ResourceId(self.module[pointer].imm as u32), Value::NONE);
        };
        let (resource, outer) = self.resource_index(array);
        let index = self.convert(index, Scalar::U32);
        if !outer.is_some() {
            return (resource, index);
        }
        let len = self.types.member_count(self.ty(array).pointee());
        let len = self.uint(len);
        let skipped = self.same(Op::Mul, &[outer, len]);
        (resource, self.same(Op::Add, &[skipped, index]))
    }

    /// Moves the evaluation of an attribute up to the input that its operand was read from.
    fn trace_attribute(&mut self, op: Op, ty: Ty, args: &[Value]) -> Option<Value> {
        let inst = self.module[args[0]];
        let mut operands = Values::from_slice(self.args(args[0]));
        let traced = match inst.op {
            Op::Load if self.module[operands[0]].space == Space::Input => 1,
            Op::Extract | Op::Shuffle | Op::Index | Op::Convert => 1,
            Op::Construct | Op::Insert => operands.len(),

            _ => return None,
        };
        for operand in &mut operands[..traced] {
            if self.is_constant(*operand) {
                continue;
            }
            let mut args = Values::from_slice(args);
            args[0] = *operand;
            *operand = self.emit(op, self.ty(*operand).pointee(), &args, 0);
        }
        Some(if inst.op == Op::Load { operands[0] } else { self.emit(inst.op, ty, &operands, inst.imm) })
    }

    /// An operation whose result has the type of its first operand.
    pub fn same(&mut self, op: Op, args: &[Value]) -> Value {
        self.emit(op, self.ty(args[0]), args, 0)
    }

    pub fn compare(&mut self, op: Op, a: Value, b: Value) -> Value {
        self.emit(op, self.ty(a).with_component(Scalar::Bool), &[a, b], 0)
    }

    /// Of a scalar or vector.
    pub fn convert(&mut self, value: Value, to: Scalar) -> Value {
        self.emit(Op::Convert, self.ty(value).with_component(to), &[value], 0)
    }

    pub fn bitcast(&mut self, value: Value, to: Scalar) -> Value {
        self.emit(Op::Bitcast, self.ty(value).with_component(to), &[value], 0)
    }

    /// Between scalars or vectors, by as many bools or by one.
    pub fn select(&mut self, condition: Value, yes: Value, no: Value) -> Value {
        let ty = self.ty(yes);
        let condition = if self.ty(condition).is_scalar() { self.splat(condition, ty.columns()) } else { condition };
        self.emit(Op::Select, ty, &[condition, yes, no], 0)
    }

    /// A scalar is its own member.
    pub fn extract(&mut self, value: Value, index: u32) -> Value {
        let ty = self.ty(value);
        if ty.is_scalar() {
            value
        } else {
            self.emit(Op::Extract, self.types.member(ty, index), &[value], index.into())
        }
    }

    pub fn construct(&mut self, ty: Ty, members: &[Value]) -> Value {
        if ty.is_scalar() { members[0] } else { self.emit(Op::Construct, ty, members, 0) }
    }

    /// Constructs a value from a function of each member's index.
    pub fn build(&mut self, ty: Ty, mut member: impl FnMut(&mut Self, u32) -> Value) -> Value {
        let count = if ty.is_scalar() { 1 } else { self.types.member_count(ty) };
        let members: Values = (0..count).map(|index| member(self, index)).collect();
        self.construct(ty, &members)
    }

    pub fn splat(&mut self, scalar: Value, len: u32) -> Value {
        self.build(Ty::vector(self.ty(scalar).component(), len), |_, _| scalar)
    }

    /// The chosen components of a scalar or vector.
    pub fn swizzle(&mut self, value: Value, picks: &[u8]) -> Value {
        let from = self.ty(value);
        let ty = Ty::vector(from.component(), picks.len() as u32);
        if ty == from && picks.iter().enumerate().all(|(index, &pick)| index == pick.into()) {
            value
        } else if from.is_scalar() || ty.is_scalar() || picks.len() > 4 {
            self.build(ty, |b, index| b.extract(value, picks[index as usize].into()))
        } else {
            self.emit(Op::Shuffle, ty, &[value], picks.iter().rfold(0, |imm, &pick| imm << 8 | u64::from(pick)))
        }
    }

    pub fn var(&mut self, ty: Ty) -> Value {
        self.push(Op::Var, ty.pointer(), &[], 0)
    }

    pub fn load(&mut self, pointer: Value) -> Value {
        self.emit(Op::Load, self.ty(pointer).pointee(), &[pointer], 0)
    }

    pub fn store(&mut self, pointer: Value, value: Value) {
        self.emit(Op::Store, Ty::VOID, &[pointer, value], 0);
    }

    /// A pointer to a scalar is a pointer to its own element.
    pub fn element(&mut self, pointer: Value, index: Value) -> Value {
        let ty = self.ty(pointer).pointee();
        if ty.is_scalar() {
            return pointer;
        }
        self.emit(Op::Element, self.types.member(ty, 0).pointer(), &[pointer, index], 0)
    }

    /// A pointer to a field or to an element.
    pub fn member_pointer(&mut self, pointer: Value, index: u32) -> Value {
        let ty = self.ty(pointer).pointee();
        if self.types.as_struct(ty).is_some() {
            return self.emit(Op::Field, self.types.member(ty, index).pointer(), &[pointer], index.into());
        }
        let index = self.uint(index);
        self.element(pointer, index)
    }

    /// Reserves a construct, so that exits inside it can name it. Fill it in, then pass it to `finish`.
    pub fn begin(&mut self, hint: Hint) -> ConstructId {
        self.constructs.push(Construct { hint, ..Construct::default() })
    }

    /// Appends a construct, and returns its results.
    pub fn finish(&mut self, op: Op, id: ConstructId, args: &[Value], regions: &[Region], results: &[Ty]) -> Values {
        let results: Values = (0..).zip(results).map(|(index, &ty)| self.add(Op::Result, ty, &[], index)).collect();
        let list = self.lists.add(&results);
        self.constructs[id].results = list;
        self.constructs[id].regions = regions.into();
        self.push(op, Ty::VOID, args, id.0.into());
        results
    }

    /// Closes a region, ending it with a `Yield` if nothing else did.
    pub fn close_with(&mut self, mark: usize, values: &[Value]) -> Region {
        self.push(Op::Yield, Ty::VOID, values, 0);
        self.close(mark)
    }

    pub fn exit(&mut self, target: ConstructId, values: &[Value]) {
        self.push(Op::Exit, Ty::VOID, values, target.0.into());
    }
}

impl std::ops::Deref for Builder<'_> {
    type Target = Module;

    #[inline]
    fn deref(&self) -> &Module {
        self.module
    }
}

impl std::ops::DerefMut for Builder<'_> {
    #[inline]
    fn deref_mut(&mut self) -> &mut Module {
        self.module
    }
}
