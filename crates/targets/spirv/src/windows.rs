//! Stage variables whose type Vulkan fixes.
//!
//! Where it demands another type than the one declared, the declared variable is a window onto some scalars of the
//! real one.

use crate::built_ins::Shape;
use crate::memory::{Index, Place};
use crate::types::{Form, is_single_row};
use crate::{Id, Ids, Writer};
use ir::{GlobalId, Op, Space, Ty, Value};
use spirv::BuiltIn;

#[derive(Clone, Copy)]
pub struct Window {
    pub shape: Shape,
    /// The scalar at which the declared variable starts.
    pub first: u32,
    pub is_arrayed: bool,
    pub adjustment: Option<Adjustment>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Adjustment {
    NegateY,
    InvertW,
    Subtract(BuiltIn),
}

impl Writer<'_> {
    /// If a pointer leads into a window: the window, the real variable's place, and the pointer's first scalar in it.
    /// There is no such scalar while the vertex is not chosen.
    pub(crate) fn through_window(&mut self, pointer: Value) -> Option<(Window, Place, Option<Index>)> {
        let module = self.module;
        let (inst, args) = (&module[pointer], module.args(pointer));
        match inst.op {
            _ if !matches!(inst.space, Space::Input | Space::Output) => None,
            Op::Global => {
                let port = self.port(GlobalId(inst.imm as u32));
                let window = port.window?;
                let place = Place::new(port.variable, port.class, window.shape.0, Form::Value);
                Some((window, place, (!window.is_arrayed).then_some(Index::Constant(window.first))))
            }
            Op::Element => {
                let (window, mut place, first) = self.through_window(args[0])?;
                let index = self.index(args[1]);
                let first = self.step_in(window, &mut place, first, index, inst.ty.pointee());
                Some((window, place, Some(first)))
            }
            _ => None,
        }
    }

    /// The first scalar of member `index`, whose type is `member`.
    fn step_in(&mut self, window: Window, place: &mut Place, first: Option<Index>, index: Index, member: Ty) -> Index {
        match first {
            Some(first) => self.advance(first, index, self.module.types.leaf_count(member) as u32),
            None => {
                place.path.push(index);
                Index::Constant(window.first)
            }
        }
    }

    pub(crate) fn load_window(&mut self, pointer: Value) -> Option<Id> {
        let (window, place, first) = self.through_window(pointer)?;
        Some(self.transfer(window, place, first, self.module.ty(pointer).pointee(), None))
    }

    pub(crate) fn store_window(&mut self, pointer: Value, id: Id) -> Option<Id> {
        let (window, place, first) = self.through_window(pointer)?;
        Some(self.transfer(window, place, first, self.module.ty(pointer).pointee(), Some(id)))
    }

    /// Stores `new` through a window, or without one loads a value of type `ty`.
    fn transfer(&mut self, window: Window, mut place: Place, first: Option<Index>, ty: Ty, new: Option<Id>) -> Id {
        let (types, Shape(whole, len)) = (&self.module.types, window.shape);
        let is_prefix = len == 0 && ty.is_vector() && first == Some(Index::Constant(0));
        let at_once = is_prefix && (new.is_none() || ty.columns() == whole.columns());
        if let Some(first) = first.filter(|_| ty.is_scalar() || at_once) {
            if !at_once && (len > 0 || whole.is_vector()) {
                place.path.push(first);
                place.ty = Ty::scalar(whole.component());
            }
            let Some(new) = new else {
                let loaded = self.load(&place, None);
                let adjusted = self.adjust(window, loaded, place.ty, first);
                let wanted = self.truncate(adjusted, place.ty, ty.columns());
                return self.convert(wanted, ty.with_component(whole.component()), ty.component());
            };
            let converted = self.convert(new, ty, whole.component());
            let adjusted = self.adjust(window, converted, place.ty, first);
            self.store(&place, None, adjusted);
            return new;
        }
        let members: Ids = (0..types.member_count(ty))
            .map(|index| {
                let (member, mut place) = (types.member(ty, index), place.clone());
                let first = self.step_in(window, &mut place, first, Index::Constant(index), member);
                let new = new
                    .map(|new| if is_single_row(ty) { new } else { op!(self, CompositeExtract, member, new, index) });
                self.transfer(window, place, Some(first), member, new)
            })
            .collect();
        new.unwrap_or_else(|| if is_single_row(ty) { members[0] } else { self.construct(ty, &members) })
    }

    /// Adjusts a whole vector, or its component `at`.
    fn adjust(&mut self, window: Window, id: Id, ty: Ty, at: Index) -> Id {
        let component = match window.adjustment {
            None => return id,
            Some(Adjustment::Subtract(base)) => return op!(self, ISub, ty, id, self.read_built_in(base, ty)),
            Some(Adjustment::NegateY) => 1,
            Some(Adjustment::InvertW) => 3,
        };
        if ty.is_scalar() && matches!(at, Index::Constant(other) if other != component) {
            return id;
        }
        let old = self.component(id, ty, component);
        let new = match component {
            1 => op!(self, FNegate, Ty::FLOAT, old),
            _ => op!(self, FDiv, Ty::FLOAT, self.number(Ty::FLOAT, 1.0), old),
        };
        match at {
            _ if ty.is_vector() => op!(self, CompositeInsert, ty, new, id, component),
            Index::Constant(_) => new,
            Index::Dynamic(at) => {
                op!(self, Select, ty, op!(self, IEqual, Ty::BOOL, at, self.uint(component)), new, old)
            }
        }
    }
}
