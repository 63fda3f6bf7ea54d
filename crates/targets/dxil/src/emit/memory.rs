//! Pointers into variables, payloads and records, and loads and stores through them.

use base::{HashMap, HashSet, Result, bail, error};
use ir::{GlobalId, Op, Scalar, Space, Ty};
use smallvec::{SmallVec, smallvec};

use super::code::Scalars;
use super::{Emitter, scalar_type};
use bitcode::{Type, Value};

#[derive(Clone, Copy)]
pub enum Index {
    Known(u32),
    Computed(Value),
}

/// A known part and a computed part.
#[derive(Clone, Copy, Default)]
pub struct Sum {
    pub known: u32,
    pub computed: Option<Value>,
}

#[derive(Clone)]
pub enum Memory {
    /// One of the arrays of the variable or global `root`, and how long that is as far as the path has shown.
    Flat {
        root: ir::Value,
        array: u32,
        len: u32,
        is_outside: bool,
        /// Within a long vector, which is one element of the array: its length, and which component.
        lane: Option<(u32, Value)>,
    },
    /// The operands of an element pointer, up to a number, whose scalars the offset counts.
    Payload { path: SmallVec<[Value; 4]> },
    /// A node's records, before one is chosen.
    Records { handle: ir::Value },
}

#[derive(Clone)]
pub struct Place {
    pub memory: Memory,
    pub ty: Ty,
    pub offset: Sum,
    pub row_major: bool,
    /// For a row of a matrix that lies by columns: how far apart its components are. Otherwise 0.
    pub gap: u32,
}

#[derive(Default)]
pub struct Storage {
    pub arrays: HashMap<(ir::Value, u32), Value>,
    /// The variables and globals that are payloads.
    pub payloads: HashSet<ir::Value>,
    pub roots: HashMap<ir::Value, Value>,
}

impl Storage {
    pub fn forget_locals(&mut self) {
        self.roots.retain(|_, pointer| !matches!(pointer, Value::Inst(_)));
        self.arrays.retain(|_, pointer| !matches!(pointer, Value::Inst(_)));
    }
}

/// Memory holds a bool as a uint.
pub fn stored(scalar: Scalar) -> Scalar {
    if scalar == Scalar::Bool { Scalar::U32 } else { scalar }
}

impl Emitter<'_> {
    pub(super) fn memory(&mut self, value: ir::Value) -> Result<Scalars> {
        let args = self.ir.args(value);
        let mut scalars = Scalars::new();
        match self.ir[value].op {
            Op::Load => {
                let place = self.place(args[0])?;
                self.load(&place, &mut scalars);
            }
            // Each entry point makes its own copy of a static resource.
            Op::Store if self.ir.constructor == Some(self.function) && self.holds_resource(self.ir.ty(args[1])) => {}
            Op::Store => {
                let (place, values) = (self.place(args[0])?, self.raw(args[1]));
                self.store(&place, &values);
            }
            Op::Atomic => scalars.push(self.atomic(value)?),
            _ => return self.not_implemented(value),
        }
        Ok(scalars)
    }

    pub(super) fn place(&mut self, pointer: ir::Value) -> Result<Place> {
        self.places.get(&pointer).cloned().map_or_else(|| self.new_place(pointer), Ok)
    }

    pub(super) fn new_place(&mut self, pointer: ir::Value) -> Result<Place> {
        let (inst, args) = (self.ir[pointer], self.ir.args(pointer));
        let mut place = Place {
            memory: Memory::Payload { path: smallvec![] },
            ty: inst.ty.pointee(),
            offset: Sum::default(),
            row_major: false,
            gap: 0,
        };
        place.memory = match inst.op {
            Op::Field | Op::Element => {
                let index = match args.get(1).map(|&index| self.index(index)) {
                    Some(index) => self.c.bits(index).map_or(Index::Computed(index), |bits| Index::Known(bits as u32)),
                    None => Index::Known(inst.imm as u32),
                };
                let whole = self.place(args[0])?;
                return Ok(self.step(&whole, index));
            }
            Op::Contents => Memory::Records { handle: args[0] },
            Op::Global if self.holds_resource(place.ty) => {
                let ir::Global { name, span, .. } = &self.ir.globals[GlobalId(inst.imm as u32)];
                let error = error!(
                    ResourceChoice,
                    *span, "the static '{name}' holds a resource, which functions of different libraries cannot share"
                );
                let others = self.ir.globals.values().filter(|it| it.span != *span && self.holds_resource(it.ty));
                return Err(others
                    .take(4)
                    .fold(error.label(self.span, "it is used here"), |error, it| {
                        error.label(it.span, "this static holds one too")
                    })
                    .note("use the global resource itself, or a local variable"));
            }
            Op::Var | Op::Global => {
                let is_plain =
                    matches!(inst.space, Space::Function | Space::Private | Space::Constant | Space::Workgroup);
                if is_plain && !self.storage.payloads.contains(&pointer) && !self.ir.types.holds_object(place.ty) {
                    Memory::Flat { root: pointer, array: 0, len: 1, is_outside: false, lane: None }
                } else {
                    Memory::Payload { path: smallvec![self.payload_root(pointer), self.c.int(0)] }
                }
            }
            op => bail!(NotImplemented, self.span, "a pointer from {op:?} is not implemented for DXIL"),
        };
        Ok(place)
    }

    pub(super) fn add(&mut self, sum: &mut Sum, index: Index, stride: u32) {
        match index {
            Index::Known(index) => sum.known = sum.known.wrapping_add(index.wrapping_mul(stride)),
            Index::Computed(index) => sum.computed = Some(self.c.add_scaled(sum.computed, index, stride)),
        }
    }

    pub(super) fn total(&mut self, sum: Sum) -> Value {
        self.c.offset(sum.computed, sum.known)
    }

    /// `sum * len + index`
    pub(super) fn descend(&mut self, sum: Sum, len: u32, index: Index) -> Sum {
        let computed = sum.computed.map(|outer| self.c.add_scaled(None, outer, len));
        let mut sum = Sum { known: sum.known.wrapping_mul(len), computed };
        self.add(&mut sum, index, 1);
        sum
    }

    /// The place of a member.
    pub(super) fn step(&mut self, whole: &Place, index: Index) -> Place {
        let types = &self.ir.types;
        let (definition, count) = (types.as_struct(whole.ty), types.member_count(whole.ty));
        let at = if let Index::Known(at) = index { at } else { 0 };
        let mut place = Place { ty: types.member(whole.ty, at), ..whole.clone() };
        if let Some(definition) = definition {
            place.row_major = definition.fields[at as usize].row_major;
        }
        match (&mut place.memory, definition) {
            (Memory::Flat { array, .. }, Some(definition)) => {
                *array += definition.fields[..at as usize].iter().map(|field| self.array_count(field.ty)).sum::<u32>();
            }
            (Memory::Flat { lane, is_outside, .. }, None) if self.is_long(whole.ty) => {
                (*lane, *is_outside) = (Some((count, self.index_value(index))), *is_outside || at >= count);
            }
            (Memory::Flat { len, is_outside, .. }, None) => {
                (*len, *is_outside) = (len.saturating_mul(count), *is_outside || at >= count);
                place.offset = self.descend(whole.offset, count, index);
            }
            (Memory::Payload { path }, _) if !whole.ty.is_numeric() => path.push(self.index_value(index)),
            (Memory::Payload { .. }, _) if whole.ty.is_matrix() && !whole.row_major => {
                place.gap = count;
                self.add(&mut place.offset, index, 1);
            }
            (Memory::Payload { .. }, _) => self.add(
                &mut place.offset,
                index,
                if whole.ty.is_matrix() { whole.ty.columns() } else { whole.gap.max(1) },
            ),
            (&mut Memory::Records { handle }, _) => place = self.node_record(handle, index),
        }
        place
    }

    pub(super) fn index_value(&mut self, index: Index) -> Value {
        match index {
            Index::Known(index) => self.c.int(index),
            Index::Computed(index) => index,
        }
    }

    pub(super) fn load(&mut self, place: &Place, out: &mut Scalars) {
        let scalar = place.ty.component();
        if self.load_from_vector(place, out) {
            return;
        }
        match place.memory {
            Memory::Payload { ref path } if let Some(object) = self.ir.types.as_object(place.ty) => {
                let ty = self.object_type(object);
                let pointer = self.payload_element(ty, path);
                out.push(self.c.push(bitcode::Op::Load, ty, &[pointer]));
            }
            Memory::Flat { .. } if self.is_long(place.ty) => {
                let vector = self.address(place).map(|pointer| {
                    let vector = self.c.push(bitcode::Op::Load, self.c.module.inner(self.c.ty(pointer)), &[pointer]);
                    self.convert(vector, stored(scalar), scalar)
                });
                out.extend(match vector {
                    Some(vector) => self.c.spread(vector),
                    None => smallvec![self.c.undef(scalar_type(scalar)); place.ty.columns() as usize],
                });
            }
            _ if !place.ty.is_scalar() => {
                for index in 0..self.ir.types.member_count(place.ty) {
                    let member = self.step(place, Index::Known(index));
                    self.load(&member, out);
                }
            }
            _ => out.push(match self.address(place) {
                Some(pointer) => {
                    let value = self.c.push(bitcode::Op::Load, scalar_type(stored(scalar)), &[pointer]);
                    self.convert(value, stored(scalar), scalar)
                }
                None => self.c.undef(scalar_type(scalar)),
            }),
        }
    }

    pub(super) fn store(&mut self, place: &Place, values: &[Value]) {
        let scalar = place.ty.component();
        if self.store_to_vector(place, values) {
            return;
        }
        match place.memory {
            Memory::Payload { ref path } if self.ir.types.as_object(place.ty).is_some() => {
                let value = self.defined(values[0]);
                let pointer = self.payload_element(self.c.ty(value), path);
                self.c.push(bitcode::Op::Store, Type::VOID, &[pointer, value]);
            }
            Memory::Flat { .. } if self.is_long(place.ty) => {
                if let Some(pointer) = self.address(place) {
                    let values: Scalars = values.iter().map(|&value| self.defined(value)).collect();
                    let values = self.convert_all(&values, scalar, stored(scalar));
                    let vector = self.c.gather(&values);
                    self.c.push(bitcode::Op::Store, Type::VOID, &[pointer, vector]);
                }
            }
            _ if !place.ty.is_scalar() => {
                for index in 0..self.ir.types.member_count(place.ty) {
                    let (member, (start, len)) =
                        (self.step(place, Index::Known(index)), self.member_range(place.ty, index));
                    self.store(&member, &values[start..][..len]);
                }
            }
            _ if self.c.is_undef(values[0]) => {}
            _ => {
                if let Some(pointer) = self.address(place) {
                    let value = self.convert(values[0], scalar, stored(scalar));
                    self.c.push(bitcode::Op::Store, Type::VOID, &[pointer, value]);
                }
            }
        }
    }
}
