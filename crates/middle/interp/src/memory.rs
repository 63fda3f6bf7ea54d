//! Variables, and pointers of every kind.

use std::rc::Rc;

use base::{Result, bail};
use ir::{Atomic, GlobalId, Op, Scalar, Space, SystemValue, Ty, Value, fold};
use smallvec::SmallVec;

use crate::arithmetic::component;
use crate::buffers::Address;
use crate::races::Access;
use crate::value::{UNDEFINED, Val};
use crate::{Descriptor, Machine};

/// Scalars in all of a group's copies of one variable.
const MOST_SCALARS: u64 = 1 << 24;

pub type Path = SmallVec<[u32; 4]>;

#[derive(Clone, Debug)]
pub enum Pointer {
    /// A `Var` or `Global`, and the members to follow.
    Variable(Value, Path),
    Buffer(Address),
    Texel(Descriptor, usize),
    /// An array of resources, with the index so far.
    Descriptors(Descriptor),
    /// The pointer to each member, or with `true`, to an array of each field.
    Bundle(Vec<Val>, bool),
    /// Out of bounds, and already reported.
    Nowhere,
}

impl From<Pointer> for Val {
    fn from(pointer: Pointer) -> Val {
        Val::Pointer(Rc::new(pointer))
    }
}

impl Machine<'_> {
    pub fn access(&mut self, value: Value, args: &[Val], lane: u32) -> Result<Val> {
        let (module, inst) = (self.module, &self.module[value]);
        let operands = module.args(value);
        let pointee = || module.ty(operands[0]).pointee();
        Ok(match inst.op {
            Op::Var => {
                *self.variable(value, lane)? = UNDEFINED;
                Pointer::Variable(value, Path::new()).into()
            }
            Op::Bundle => Pointer::Bundle(args.to_vec(), inst.imm == 1).into(),
            Op::Field => self.member(&args[0], pointee(), inst.imm as u32)?,
            Op::Element => match self.index(operands[1], pointee(), lane) {
                Some(index) => self.member(&args[0], pointee(), index)?,
                None => Pointer::Nowhere.into(),
            },
            Op::Load => match self.load(&args[0], inst.ty, lane, Access::Read)? {
                Val::Undefined(read, bits) if read.is_none() => Val::Undefined(self.span, bits),
                loaded => loaded,
            },
            Op::StoreBack => self.store_back(&args[0], pointee(), [&args[1], &args[2]], lane).map(|()| UNDEFINED)?,
            Op::Store => self.store(&args[0], pointee(), &args[1], lane, Access::Write).map(|()| UNDEFINED)?,
            _ => {
                let (old, scalar) = (self.load(&args[0], inst.ty, lane, Access::Atomic)?, inst.ty.component());
                let (operand, kind) = (self.observe(&args[1], lane), Atomic::from_imm(inst.imm));
                let new = match [Op::Add, Op::And, Op::Or, Op::Xor, Op::Min, Op::Max].get(kind as usize) {
                    Some(&op) => component(op, scalar, scalar, &[self.observe(&old, lane), operand]),
                    None if kind == Atomic::Exchange || self.observe(&old, lane) == self.observe(&args[2], lane) => {
                        operand
                    }
                    None => old.bits(),
                };
                self.store(&args[0], inst.ty, &Val::Bits(new), lane, Access::Atomic).map(|()| old)?
            }
        })
    }

    /// An input, given as a value or as a pointer.
    pub fn attribute(&mut self, value: Value, input: &Val, lane: u32) -> Result<Val> {
        match input {
            Val::Pointer(_) => self.load(input, self.module.ty(value), lane, Access::Read),
            _ => Ok(input.clone()),
        }
    }

    /// `None` for an index outside the type.
    pub fn index(&mut self, index: Value, ty: Ty, lane: u32) -> Option<u32> {
        let (number, count) = (
            fold::to_integer(self.module.ty(index).component(), self.scalar(index, lane)),
            self.module.types.member_count(ty),
        );
        let inside = u32::try_from(number).ok().filter(|&number| number < count || count == 0);
        if inside.is_none() {
            self.out_of_bounds(lane, format_args!("the index {number} is outside {count} elements"));
        }
        inside
    }

    fn pointer<'v>(&self, value: &'v Val) -> Result<&'v Pointer> {
        if let Val::Pointer(pointer) = value { Ok(pointer) } else { self.not_implemented("this kind of pointer") }
    }

    fn member(&mut self, pointer: &Val, ty: Ty, index: u32) -> Result<Val> {
        Ok(match self.pointer(pointer)? {
            Pointer::Variable(root, path) => Pointer::Variable(*root, path.iter().copied().chain([index]).collect()),
            Pointer::Buffer(address) => {
                Pointer::Buffer(address.member(&self.module.types, &mut self.layouts, ty, index))
            }
            &Pointer::Descriptors((id, outer)) => {
                Pointer::Descriptors((id, outer.wrapping_mul(self.module.types.member_count(ty)).wrapping_add(index)))
            }
            Pointer::Bundle(parts, false) => return Ok(parts[index as usize].clone()),
            Pointer::Bundle(_, true) => return self.not_implemented("an array of stage inputs"),
            other => other.clone(),
        }
        .into())
    }

    fn load(&mut self, pointer: &Val, ty: Ty, lane: u32, access: Access) -> Result<Val> {
        let types = &self.module.types;
        Ok(match self.pointer(pointer)? {
            Pointer::Variable(root, path) => {
                self.note_access(*root, path, lane, access);
                path.iter().fold(&*self.variable(*root, lane)?, |whole, &index| whole.member(index)).clone()
            }
            Pointer::Nowhere => Val::Bits(0),
            &Pointer::Texel(descriptor, at) => Val::Bits(self.contents(descriptor).image.texels[at][0]),
            &Pointer::Descriptors(descriptor) if types.as_object(ty).is_some() => Val::Handle(descriptor),
            &Pointer::Buffer(address) if ty.is_scalar() => Val::Bits(self.read(address, ty.component(), lane)),
            _ => {
                let member = |index| {
                    self.member(pointer, ty, index).and_then(|it| self.load(&it, types.member(ty, index), lane, access))
                };
                Val::Parts((0..types.member_count(ty)).map(member).collect::<Result<_>>()?)
            }
        })
    }

    fn store(&mut self, pointer: &Val, ty: Ty, value: &Val, lane: u32, access: Access) -> Result<()> {
        let types = &self.module.types;
        match self.pointer(pointer)? {
            Pointer::Variable(root, path) => {
                let (mut ty, mut place) = (self.module.ty(*root).pointee(), self.variable(*root, lane)?);
                for &index in path {
                    (ty, place) = (types.member(ty, index), place.member_mut(index, types.member_count(ty)));
                }
                // Threads that store one number agree, whichever is last.
                let is_same = matches!((std::mem::replace(place, value.clone()), value), (Val::Bits(old), Val::Bits(new)) if old == *new);
                self.note_access(
                    *root,
                    path,
                    lane,
                    if is_same && access == Access::Write { Access::Rewrite } else { access },
                );
            }
            &Pointer::Texel(descriptor, at) => self.contents(descriptor).image.texels[at][0] = value.bits(),
            &Pointer::Buffer(address) if ty.is_scalar() => self.write(address, ty.component(), value, lane),
            Pointer::Nowhere => {}
            _ => {
                for index in 0..types.member_count(ty) {
                    let member = self.member(pointer, ty, index)?;
                    self.store(&member, types.member(ty, index), value.member(index), lane, access)?;
                }
            }
        }
        Ok(())
    }

    fn store_back(&mut self, pointer: &Val, ty: Ty, [new, old]: [&Val; 2], lane: u32) -> Result<()> {
        let is_own = matches!(self.pointer(pointer)?, Pointer::Variable(root, _) if self.module[*root].space != Space::Workgroup);
        let count = self.module.types.member_count(ty);
        if is_own || count == 0 && (new.bits() != old.bits() || new.undefined().is_none() && old.undefined().is_some())
        {
            return self.store(pointer, ty, new, lane, Access::Write);
        }
        (0..count).try_for_each(|index| {
            let member = self.member(pointer, ty, index)?;
            self.store_back(&member, self.module.types.member(ty, index), [new.member(index), old.member(index)], lane)
        })
    }

    fn variable(&mut self, root: Value, lane: u32) -> Result<&mut Val> {
        let (module, inst) = (self.module, &self.module[root]);
        let copies = if matches!(inst.space, Space::Workgroup | Space::Constant) { 1 } else { self.lanes };
        if !self.variables.contains_key(&root) {
            if module.types.leaf_count(inst.ty.pointee()).saturating_mul(copies.into()) > MOST_SCALARS {
                bail!(Limit, self.span, "the group's copies of this variable have more than {MOST_SCALARS} scalars");
            }
            let global = (inst.op == Op::Global).then(|| &module.globals[GlobalId(inst.imm as u32)]);
            let first = |lane| match global {
                Some(global) if global.space == Space::Input => self.input(global, lane),
                Some(global) if global.init.is_some() => Ok(self.get(global.init, 0)),
                _ => Ok(UNDEFINED),
            };
            let values = (0..copies).map(first).collect::<Result<_>>()?;
            self.variables.insert(root, values);
        }
        Ok(&mut self.variables.entry(root).or_default()[(lane % copies) as usize])
    }

    fn input(&self, global: &ir::Global, lane: u32) -> Result<Val> {
        let crate::Place::Group(group) = self.place else { return self.not_implemented(&global.name) };
        let numbers = match global.io.as_ref().map(|io| io.system) {
            Some(SystemValue::GroupIndex) => [lane; 3],
            Some(SystemValue::GroupId) => group,
            Some(SystemValue::GroupThreadId) => self.thread_id(lane),
            Some(SystemValue::DispatchThreadId) => self.dispatch_thread_id(group, lane),
            _ => return self.not_implemented(&global.name),
        };
        let scalar = self.module.types.innermost(global.ty).0.component();
        let numbers = numbers.map(|number| Val::Bits(fold::convert(Scalar::U32, scalar, number.into())));
        Ok(if global.ty.is_scalar() { numbers[0].clone() } else { Val::Parts(numbers.into()) })
    }
}
