//! Making values: floating ones, and real instructions.

use ir::{Effect, Flags, ObjectKind, Op, Scalar, Space, Ty, TypeKind, Value, Values};

use super::Specialiser;
use super::numbering::Key;

/// Bits that only instructions outside every region carry.
const FLOATING: Flags = Flags::from_bits_retain(1 << 7);
/// A pointer into a promoted variable or a bundle.
pub(super) const PROMOTED: Flags = Flags::from_bits_retain(1 << 6);

impl Specialiser<'_> {
    #[inline]
    pub(super) fn is_floating(&self, value: Value) -> bool {
        self.b[value].flags.contains(FLOATING)
    }

    #[inline]
    pub(super) fn is_promoted(&self, value: Value) -> bool {
        self.b[value].flags.contains(PROMOTED)
    }

    #[inline]
    pub(super) fn is_undef(&self, value: Value) -> bool {
        self.b[value].op == Op::Undef
    }

    pub(super) fn float(&mut self, op: Op, ty: Ty, args: &[Value], imm: u64) -> Value {
        let (flags, space) = match op {
            Op::None | Op::Bundle => (PROMOTED, Space::Function),
            Op::Field | Op::Element => (self.b[args[0]].flags & PROMOTED, self.b[args[0]].space),
            Op::Pointee => (Flags::empty(), Space::WriteBuffer),
            Op::Contents => (Flags::empty(), self.space_of_object(args[0])),
            _ => (Flags::empty(), Space::Function),
        };
        let (value, span) = (self.b.add(op, ty, args, imm), self.b.span);
        let inst = &mut self.b[value];
        (inst.flags, inst.space, inst.span) = (flags | FLOATING, space, span);
        value
    }

    fn space_of_object(&self, object: Value) -> Space {
        let object = self.b.types.as_object(self.b.ty(object));
        let is_writable = object.is_some_and(|it| it.is_writable() && it.kind != ObjectKind::ConstantBuffer);
        if is_writable { Space::WriteBuffer } else { Space::ReadBuffer }
    }

    /// A real value that equals this one.
    #[inline(always)]
    pub(super) fn place(&mut self, value: Value) -> Value {
        match self.b[value].op {
            _ if self.is_floating(value) => self.place_floating(value),
            Op::Undef if !self.keeps_undefined => self.zero_if_unset(value),
            _ => value,
        }
    }

    /// What nothing has set is zero, if it can be.
    #[inline(never)]
    pub(super) fn zero_if_unset(&mut self, value: Value) -> Value {
        let ty = self.b.ty(value);
        if self.is_undef(value) && self.can_be_zero(ty) { self.b.zero(ty) } else { value }
    }

    pub(super) fn can_be_zero(&self, ty: Ty) -> bool {
        let types = &self.b.types;
        match types.kind(ty) {
            _ if types.holds_object(ty) => false,
            TypeKind::Array(element, len) => len > 0 && self.can_be_zero(element),
            TypeKind::Struct(definition) => definition.fields.iter().all(|field| self.can_be_zero(field.ty)),
            _ => ty.is_numeric(),
        }
    }

    #[inline(never)]
    fn place_floating(&mut self, value: Value) -> Value {
        let (inst, mut args) = (self.b[value], Values::from_slice(self.b.args(value)));
        match inst.op {
            Op::Extract => {
                let member = self.extract(args[0], inst.imm as u32);
                return self.place(member);
            }
            Op::Construct => {
                if let Some(shorter) = self.reassemble(inst.ty, &args) {
                    return shorter;
                }
            }
            op if op.is_componentwise() => return self.emit(op, inst.ty, &args, inst.imm),
            _ => {}
        }
        args.iter_mut().for_each(|arg| *arg = self.place(*arg));
        if inst.op == Op::Construct && args.iter().all(|&arg| self.b.is_constant(arg)) {
            return self.b.composite(inst.ty, &args);
        }
        let span = std::mem::replace(&mut self.b.span, inst.span);
        let mut flags = inst.flags & Flags::all();
        if flags.contains(Flags::UNASSIGNED) && !self.is_always_reached() {
            flags.remove(Flags::UNASSIGNED);
        }
        let placed = self.append(inst.op, inst.ty, &args, inst.imm, flags);
        self.b.span = span;
        placed
    }

    /// Recognises a value, a swizzle of it or an insertion into it among the members of a new value.
    fn reassemble(&mut self, ty: Ty, members: &[Value]) -> Option<Value> {
        let part = |it: &Self, member: Value| {
            (it.b[member].op == Op::Extract).then(|| (it.b.args(member)[0], it.b[member].imm))
        };
        let (whole, _) = members.iter().take(2).find_map(|&member| part(self, member))?;
        let whole_ty = self.b.ty(whole);
        if whole_ty == ty {
            let mut changed = (0..).zip(members).filter(|&(at, &member)| part(self, member) != Some((whole, at)));
            match (changed.next(), changed.next()) {
                (None, _) => return Some(self.place(whole)),
                (Some((at, &member)), None) if ty.is_numeric() => {
                    let args = [self.place(whole), self.place(member)];
                    return Some(self.append(Op::Insert, ty, &args, at, Flags::empty()));
                }
                _ => {}
            }
        }
        if !ty.is_vector() || !whole_ty.is_vector() || members.len() > 4 || whole_ty.columns() > 255 {
            return None;
        }
        let pick = |picks: u64, &member: &Value| Some(picks << 8 | part(self, member).filter(|it| it.0 == whole)?.1);
        let picks = members.iter().rev().try_fold(0, pick)?;
        let whole = self.place(whole);
        Some(self.append(Op::Shuffle, ty, &[whole], picks, Flags::empty()))
    }

    /// Appends an instruction on real values, unless an equal one is in scope.
    pub(super) fn append(&mut self, op: Op, ty: Ty, args: &[Value], imm: u64, flags: Flags) -> Value {
        let epoch = match (op, op.effect()) {
            (Op::Load, _) => Some(self.numbering.epoch(self.b[args[0]].space)),
            (Op::RawLoad | Op::TexelLoad, _) => Some(self.numbering.epoch(self.space_of_object(args[0]))),
            // A thread may come back from another shader in another lane.
            (Op::WaveLaneIndex, _) => Some(self.numbering.epoch(Space::Private)),
            (Op::SampleAt | Op::Gather, _) | (_, Effect::Pure | Effect::Derivative) => Some(0),
            (Op::Store, _) => {
                self.numbering.clobber(self.b[args[0]].space);
                None
            }
            (_, Effect::Write | Effect::Barrier | Effect::Nested) => {
                self.numbering.clobber_all();
                None
            }
            _ => None,
        };
        let key = Key { op, ty, imm, flags, epoch: epoch.unwrap_or(0), args };
        if let Some(frame) = self.hoists_to {
            return self.hoist(frame, &key);
        }
        let digest = epoch.map(|_| key.digest());
        if let Some(found) = digest.and_then(|digest| self.numbering.find(&self.b, &key, digest)) {
            return found;
        }
        let value = self.b.push(op, ty, args, imm);
        self.b[value].flags = flags;
        self.placed += 1;
        if let Some(digest) = digest {
            self.numbering.insert(digest, key.epoch, value);
        }
        value
    }

    pub(super) fn emit(&mut self, op: Op, ty: Ty, args: &[Value], imm: u64) -> Value {
        self.emit_flagged(op, ty, args, imm, Flags::empty())
    }

    pub(super) fn emit_flagged(&mut self, op: Op, ty: Ty, args: &[Value], imm: u64, flags: Flags) -> Value {
        match op {
            Op::Construct => return self.construct(ty, args),
            Op::Extract => return self.extract(args[0], imm as u32),
            Op::Insert => return self.with_member(args[0], imm as u32, args[1]),
            Op::Shuffle => return self.build(ty, |it, at| it.member(args[0], (imm >> (8 * at)) as u32 & 255)),
            Op::Index | Op::InsertAt if let Some(index) = self.b.bits(args[1]) => {
                return match self.b.index_in(args[1], self.b.ty(args[0])) {
                    None => self.b.undef(ty),
                    Some(_) if op == Op::Index => self.extract(args[0], index as u32),
                    Some(_) => self.with_member(args[0], index as u32, args[2]),
                };
            }
            Op::Select if !ty.is_numeric() => return self.select(args[0], args[1], args[2]),
            Op::Barrier if let &[object, fence] = args => {
                let fence = self.place(fence);
                if let Some(bits) = self.b.bits(fence) {
                    return self.emit(op, ty, &[object], bits & (!ir::Fence::THREAD_SCOPE).bits());
                }
            }

            _ => {}
        }
        let mut args = Values::from_slice(args);
        args.iter_mut().for_each(|arg| *arg = self.place(*arg));
        if op.effect() == Effect::Derivative && !self.sunk_loads.is_empty() {
            self.pin_sunk(if op.is_componentwise() {
                args[0]
            } else {
                <ir::view::Sample as ir::view::View>::read(&args).coordinates
            });
        }
        self.has_folded_mark |= op == Op::NonUniform && self.b.is_constant(args[0]);
        if let Some(simpler) = self.simplify(op, ty, &mut args) {
            return simpler;
        }
        match op {
            op if op.is_evaluation() => self.b.emit(op, ty, &args, imm),
            _ => self.append(op, ty, &args, imm, flags),
        }
    }

    pub(super) fn construct(&mut self, ty: Ty, members: &[Value]) -> Value {
        if ty.is_scalar() {
            members[0]
        } else if members.iter().all(|&member| self.b.is_constant(member)) {
            self.b.composite(ty, members)
        } else if members.iter().all(|&member| self.is_undef(member)) {
            self.b.undef(ty)
        } else {
            self.float(Op::Construct, ty, members, 0)
        }
    }

    pub(super) fn build(&mut self, ty: Ty, mut member: impl FnMut(&mut Self, u32) -> Value) -> Value {
        let count = if ty.is_scalar() { 1 } else { self.b.types.member_count(ty) };
        let mut members = Values::from_elem(Value::NONE, count as usize);
        (0..).zip(&mut members[..]).for_each(|(index, slot)| *slot = member(self, index));
        self.construct(ty, &members)
    }

    /// A member of a value. Nothing is placed.
    pub(super) fn member(&mut self, value: Value, index: u32) -> Value {
        let inst = self.b[value];
        if matches!(inst.op, Op::Construct | Op::Composite) {
            return self.b.lists[inst.args][index as usize];
        }
        let ty = self.b.types.member(inst.ty, index);
        match inst.op {
            _ if inst.ty.is_scalar() => value,
            Op::Zero => self.b.zero(ty),
            Op::Undef => self.b.undef(ty),
            Op::Shuffle => self.member(self.b.args(value)[0], (inst.imm >> (8 * index)) as u32 & 255),
            Op::Insert if inst.imm == index.into() => self.b.args(value)[1],
            Op::Insert => self.member(self.b.args(value)[0], index),
            Op::Load if self.is_floating(value) && self.b.types.holds_object(ty) => {
                let pointer = self.member_pointer(self.b.args(value)[0], index);
                self.load(pointer)
            }
            _ => self.float(Op::Extract, ty, &[value], index.into()),
        }
    }

    /// Turns a floating `Extract` into the load or the instruction that it stands for.
    pub(super) fn force(&mut self, value: Value) -> Value {
        let inst = self.b[value];
        if inst.op != Op::Extract || !self.is_floating(value) {
            return value;
        }
        let whole = self.force(self.b.args(value)[0]);
        if self.b[whole].op == Op::Load && self.is_floating(whole) {
            let pointer = self.member_pointer(self.b.args(whole)[0], inst.imm as u32);
            return self.load_part(pointer, value);
        }
        let whole = self.place(whole);
        let member = self.member(whole, inst.imm as u32);
        if !self.is_floating(member) {
            return member;
        }
        let (whole, index) = (self.b.args(member)[0], self.b[member].imm);
        self.append(Op::Extract, inst.ty, &[whole], index, Flags::empty())
    }

    pub(super) fn extract(&mut self, value: Value, index: u32) -> Value {
        let member = self.member(value, index);
        self.force(member)
    }

    pub(super) fn with_member(&mut self, value: Value, index: u32, new: Value) -> Value {
        if self.b[value].op == Op::Construct {
            let mut members = Values::from_slice(self.b.args(value));
            members[index as usize] = new;
            return self.construct(self.b.ty(value), &members);
        }
        self.build(self.b.ty(value), |it, at| if at == index { new } else { it.member(value, at) })
    }

    /// A choice between two values of any type, by one bool.
    pub(super) fn select(&mut self, condition: Value, yes: Value, no: Value) -> Value {
        let (ty, yes, no) = (self.b.ty(yes), self.zero_if_unset(yes), self.zero_if_unset(no));
        if let Some(bits) = self.b.bits(condition) {
            return if bits != 0 { yes } else { no };
        } else if yes == no || self.is_undef(no) && self.b.types.member_count(ty) == 0 {
            return yes;
        } else if self.is_undef(yes) && self.b.types.member_count(ty) == 0 {
            return no;
        } else if ty.is_scalar() || ty.is_vector() {
            let condition = self.build(ty.with_component(Scalar::Bool), |_, _| condition);
            return self.emit(Op::Select, ty, &[condition, yes, no], 0);
        } else if self.b.types.member_count(ty) > 0 {
            return self.build(ty, |it, index| {
                let (yes, no) = (it.member(yes, index), it.member(no, index));
                it.select(condition, yes, no)
            });
        }
        if let Some(first) = self.common_resource(&[yes, no]) {
            let index = self.select(condition, self.b.args(yes)[0], self.b.args(no)[0]);
            return self.chosen_handle(first, index, &[yes, no]);
        }
        let args = [condition, yes, no].map(|arg| self.place(arg));
        self.append(Op::Select, ty, &args, 0, Flags::empty())
    }

    /// One of the handles, if all that are defined are of one resource.
    pub(super) fn common_resource(&self, objects: &[Value]) -> Option<Value> {
        let mut defined = objects.iter().copied().filter(|&object| !self.is_undef(object));
        let first = defined.clone().next()?;
        defined.all(|it| self.b[it].op == Op::Handle && self.b[it].imm == self.b[first].imm).then_some(first)
    }

    pub(super) fn handle(&mut self, ty: Ty, resource: u64, index: Value, flags: Flags) -> Value {
        let handle = self.float(Op::Handle, ty, &[index], resource);
        if index.is_some() && !self.b.is_constant(index) {
            self.b[handle].flags |= flags & Flags::CHOSEN;
        }
        handle
    }

    /// A handle like `first` at an index that was chosen from those of some others.
    pub(super) fn chosen_handle(&mut self, first: Value, index: Value, others: &[Value]) -> Value {
        let is_chosen = |&other: &Value| {
            self.b[other].flags.contains(Flags::CHOSEN) || self.b.args(other).iter().any(|&it| !self.is_same(it, index))
        };
        let flags = if others.iter().any(is_chosen) { Flags::CHOSEN } else { Flags::empty() };
        self.handle(self.b.ty(first), self.b[first].imm, index, flags)
    }

    pub(super) fn precise(&mut self, value: Value) -> Value {
        let ty = self.b.ty(value);
        if self.b.is_constant(value) || self.is_undef(value) || self.b[value].op == Op::Precise {
            value
        } else if ty.is_numeric() && self.b[value].op != Op::Construct {
            self.emit(Op::Precise, ty, &[value], 0)
        } else if self.b.types.member_count(ty) > 0 {
            self.build(ty, |it, index| {
                let member = it.member(value, index);
                it.precise(member)
            })
        } else {
            value
        }
    }
}
