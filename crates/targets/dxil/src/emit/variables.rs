//! The memory of variables, tables and group-shared globals.
//!
//! A variable becomes one flat array for each of its numeric fields. The elements are scalars, or long vectors.

use ir::{GlobalId, Op, Space, Ty, TypeKind};
use smallvec::smallvec;

use super::code::Scalars;
use super::memory::{Memory, Place, stored};
use super::{Emitter, scalar_type};
use bitcode::{Constant, GROUP_SHARED, Global, Linkage, Type, Value};

impl Emitter<'_> {
    /// How many flat arrays a variable of this type has.
    pub(super) fn array_count(&self, ty: Ty) -> u32 {
        match self.ir.types.kind(ty) {
            TypeKind::Struct(definition) => definition.fields.iter().map(|field| self.array_count(field.ty)).sum(),
            TypeKind::Array(element, _) => self.array_count(element),
            _ => 1,
        }
    }

    /// A pointer to a scalar or a long vector; none if a constant index is out of bounds, which the validator refuses.
    pub(super) fn address(&mut self, place: &Place) -> Option<Value> {
        let (scalar, index) = (scalar_type(stored(place.ty.component())), self.total(place.offset));
        let (root, array, len, lane) = match place.memory {
            Memory::Flat { is_outside: false, root, array, len, lane } if len > 0 => (root, array, len, lane),
            Memory::Payload { ref path } => return Some(self.payload_scalar(path, index)),
            _ => return None,
        };
        let element = match lane.map_or(place.ty.columns(), |lane| lane.0) {
            1 => scalar,
            lanes => self.c.module.ty(bitcode::TypeKind::Vector(scalar, lanes)),
        };
        let mut path: Scalars = smallvec![self.flat_array(root, array, element, len), self.c.int(0)];
        path.extend((!self.is_lone(root, len)).then_some(index));
        path.extend(lane.map(|lane| lane.1));
        Some(self.payload_element(if lane.is_some() { scalar } else { element }, &path))
    }

    /// Readers such as vkd3d take a global of one scalar for that scalar, and cannot index it.
    fn is_lone(&self, root: ir::Value, len: u32) -> bool {
        len == 1 && matches!(self.ir[root].space, Space::Workgroup | Space::Private)
    }

    fn flat_array(&mut self, root: ir::Value, array: u32, element: Type, len: u32) -> Value {
        if let Some(&known) = self.storage.arrays.get(&(root, array)) {
            return known;
        }
        let (lanes, is_lone) = (self.c.module.lanes(element), self.is_lone(root, len));
        let ty = if is_lone { element } else { self.c.module.ty(bitcode::TypeKind::Array(element, len)) };
        let inst = self.ir[root];
        let init = (inst.op == Op::Global).then(|| self.ir.globals[GlobalId(inst.imm as u32)].init);
        let initial = init.filter(|init| init.is_some() && inst.space != Space::Workgroup).map(|init| {
            let mut bits = Vec::with_capacity(len as usize);
            self.initial_bits(init, inst.ty.pointee(), array, &mut bits);
            let constant = match element {
                _ if is_lone && lanes.is_some() => return self.c.module.vector(element, &bits),
                _ if is_lone => return self.c.module.bits(element, bits[0]),
                _ if bits.iter().all(|&bits| bits == 0) => Constant::Zero,
                _ if let Some(lanes) = lanes => Constant::Aggregate(
                    bits.chunks(lanes as usize).map(|it| self.c.module.vector(element, it)).collect(),
                ),
                Type::F16 => {
                    Constant::Aggregate(bits.into_iter().map(|bits| self.c.module.bits(Type::F16, bits)).collect())
                }
                _ => Constant::Data(bits.into()),
            };
            self.c.module.constant(ty, constant)
        });
        let pointer = self.allocate(root, array, ty, initial);
        if inst.op == Op::Var && self.array_count(inst.ty.pointee()) == 1 {
            self.mark(root, Some((0, pointer)));
        }
        *self.storage.arrays.entry((root, array)).or_insert(pointer)
    }

    /// Collects the scalars of a constant that belong to one flat array.
    fn initial_bits(&self, constant: ir::Value, ty: Ty, mut array: u32, out: &mut Vec<u64>) {
        let ir = self.ir;
        if ty.is_scalar() {
            return out.push(ir::fold::convert(
                ty.component(),
                super::computed(ty.component()),
                ir.bits(constant).unwrap_or(0),
            ));
        }
        let is_struct = ir.types.as_struct(ty).is_some();
        for index in 0..ir.types.member_count(ty) {
            let (member, member_ty) = (ir.args(constant).get(index as usize).copied(), ir.types.member(ty, index));
            if !is_struct || array < self.array_count(member_ty) {
                self.initial_bits(member.unwrap_or(constant), member_ty, array, out);
            }
            if is_struct {
                array = array.wrapping_sub(self.array_count(member_ty));
            }
        }
    }

    /// Makes the memory of a variable or global, or one part of it.
    pub(super) fn allocate(&mut self, root: ir::Value, part: u32, ty: Type, initial: Option<Value>) -> Value {
        let inst = self.ir[root];
        let is_shared = inst.space == Space::Workgroup;
        let pointer = self.c.module.pointer(ty, if is_shared { GROUP_SHARED } else { 0 });
        if inst.op == Op::Var || !matches!(inst.space, Space::Workgroup | Space::Private | Space::Constant) {
            return self.c.alloca(pointer);
        }
        let name = format!("{}.{}.{part}", self.ir.globals[GlobalId(inst.imm as u32)].name, inst.imm);
        let initial = Some(initial.unwrap_or_else(|| self.c.undef(ty)));
        self.c.module.add_global(Global {
            name,
            pointer,
            constant: inst.space == Space::Constant,
            linkage: if is_shared { Linkage::External } else { Linkage::Internal },
            initial,
        })
    }
}
