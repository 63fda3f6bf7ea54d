//! Memory that stays a struct, because the runtime or another library reads it whole.

use base::{HashMap, Result, bail};
use ir::{GlobalId, ObjectKind, Op, Region, Scalar, Space, Ty, TypeKind};
use smallvec::smallvec;

use super::code::Scalars;
use super::memory::{Memory, Place, Sum, stored};
use super::{Emitter, scalar_type};
use crate::ops::Dx;
use bitcode::{Type, Value};

#[derive(Default)]
pub struct Structs {
    /// The key says whether vectors and matrices are arrays.
    known: HashMap<(Ty, bool), Type>,
    namesakes: HashMap<String, u32>,
    /// Each struct that was made, in order.
    pub made: Vec<(Ty, Type)>,
}

impl Emitter<'_> {
    pub(super) fn find_payloads(&mut self, body: Region) {
        let ir = self.ir;
        if self.stage == ir::Stage::Amplification {
            ir.walk(body, &mut |value| {
                self.storage.payloads.extend((ir[value].op == Op::DispatchMesh).then(|| ir.root(ir.args(value)[3])));
            });
        }
    }

    /// Whether a type holds an object that cannot lie in memory.
    pub(super) fn holds_resource(&self, ty: Ty) -> bool {
        let types = &self.ir.types;
        match types.kind(ty) {
            _ if !types.holds_object(ty) => false,
            TypeKind::Object(object) => {
                !matches!(object.kind, ObjectKind::HitObject | ObjectKind::RayQuery | ObjectKind::LinearMatrix)
            }
            TypeKind::Array(inner, _) | TypeKind::Pointer(inner) => self.holds_resource(inner),
            _ => (0..types.member_count(ty)).any(|index| self.holds_resource(types.member(ty, index))),
        }
    }

    pub(super) fn payload_at(&mut self, pointer: Value, ty: Ty, row_major: bool) -> Place {
        let memory = Memory::Payload { path: smallvec![pointer, self.c.int(0)] };
        Place { memory, ty, offset: Sum::default(), row_major, gap: 0 }
    }

    pub(super) fn payload_root(&mut self, root: ir::Value) -> Value {
        if let Some(&known) = self.storage.roots.get(&root) {
            return known;
        }
        let is_it = |it: &&(GlobalId, Value)| self.ir[root].op == Op::Global && self.ir[root].imm == it.0.0.into();
        if let Some(&(_, parameter)) = self.incoming.iter().find(is_it) {
            return parameter;
        }
        let ty = self.payload_type(self.ir.ty(root).pointee());
        let pointer = if self.ir[root].space == Space::TaskPayload && self.stage == ir::Stage::Mesh {
            let pointer = self.c.module.pointer(ty, 0);
            self.c.call(Dx::GetMeshPayload, pointer, pointer, &[])
        } else {
            self.allocate(root, 0, ty, None)
        };
        *self.storage.roots.entry(root).or_insert(pointer)
    }

    pub(super) fn payload_type(&mut self, ty: Ty) -> Type {
        self.memory_type(ty, self.options.profile.stage != ir::Stage::Library)
    }

    pub(super) fn memory_type(&mut self, ty: Ty, is_flat: bool) -> Type {
        if let Some(&known) = self.structs.known.get(&(ty, is_flat)) {
            return known;
        }
        let scalar = scalar_type(stored(ty.component()));
        let made = match self.ir.types.kind(ty) {
            TypeKind::Struct(definition) => {
                let fields: Vec<Type> = definition.fields.iter().map(|it| self.memory_type(it.ty, is_flat)).collect();
                let name = crate::resource_types::struct_name(self.ir, ty);
                let namesakes = self.structs.namesakes.entry(name.clone()).or_default();
                let suffix = if *namesakes == 0 { String::new() } else { format!(".{namesakes}") };
                *namesakes += 1;
                let made = self.c.module.structure(&(name + &suffix), &fields);
                self.structs.made.push((ty, made));
                made
            }
            TypeKind::Array(element, len) => {
                let element = self.memory_type(element, is_flat);
                self.c.module.ty(bitcode::TypeKind::Array(element, len))
            }
            TypeKind::Object(object) => self.object_type(object),
            TypeKind::Scalar(_) => scalar,
            TypeKind::Vector(_, len) if !is_flat => self.c.module.ty(bitcode::TypeKind::Vector(scalar, len)),
            TypeKind::Matrix(component, rows, columns) if !is_flat => {
                let row = self.c.module.ty(bitcode::TypeKind::Vector(scalar, columns));
                let all = self.c.module.ty(bitcode::TypeKind::Array(row, rows));
                self.c.module.structure(&format!("class.matrix.{}.{rows}.{columns}", component.name()), &[all])
            }
            _ => self.c.module.ty(bitcode::TypeKind::Array(scalar, self.ir.types.leaf_count(ty) as u32)),
        };
        *self.structs.known.entry((ty, is_flat)).or_insert(made)
    }

    /// The type at the end of a path.
    fn payload_part(&self, path: &[Value]) -> Type {
        let module = &self.c.module;
        path[2..].iter().fold(module.inner(self.c.ty(path[0])), |ty, &index| match module.kind(ty) {
            bitcode::TypeKind::Struct(_, fields) => fields[self.c.bits(index).unwrap_or(0) as usize],
            _ => module.inner(ty),
        })
    }

    pub(super) fn payload_element(&mut self, ty: Type, path: &[Value]) -> Value {
        if path.len() == 2 { path[0] } else { self.c.element(ty, path) }
    }

    /// A pointer to a scalar of the number at the end of a path, counted as they lie.
    pub(super) fn payload_scalar(&mut self, path: &[Value], index: Value) -> Value {
        let path = self.path_to_scalar(path, index);
        self.payload_element(self.payload_part(&path), &path)
    }

    /// A pointer to the LLVM vector that a scalar or a whole vector lies in, and the index of its first scalar there.
    /// DXC loads and stores such vectors whole, so no driver has had to follow a pointer into one.
    fn payload_vector(&mut self, place: &Place) -> Option<(Value, Value)> {
        let Memory::Payload { path } = &place.memory else { return None };
        if !place.ty.is_scalar() && (!place.ty.is_vector() || place.gap != 0) {
            return None;
        }
        let index = self.total(place.offset);
        let mut path = self.path_to_scalar(path, index);
        let index = path.pop().filter(|_| path.len() >= 2)?;
        let vector = self.payload_part(&path);
        let is_vector = matches!(self.c.module.kind(vector), bitcode::TypeKind::Vector(..));
        is_vector.then(|| (self.payload_element(vector, &path), index))
    }

    /// False if the place is not in a vector.
    pub(super) fn load_from_vector(&mut self, place: &Place, out: &mut Scalars) -> bool {
        let Some((pointer, first)) = self.payload_vector(place) else { return false };
        let scalar = place.ty.component();
        let vector = self.c.push(bitcode::Op::Load, self.c.module.inner(self.c.ty(pointer)), &[pointer]);
        let scalars = match place.ty.is_vector() {
            true => self.c.spread(vector),
            false => smallvec![self.c.pure(bitcode::Op::ExtractElement, scalar_type(stored(scalar)), &[vector, first])],
        };
        out.extend(self.convert_all(&scalars, stored(scalar), scalar));
        true
    }

    /// False if the place is not in a vector.
    pub(super) fn store_to_vector(&mut self, place: &Place, values: &[Value]) -> bool {
        let Some((pointer, first)) = self.payload_vector(place) else { return false };
        let (scalar, ty) = (place.ty.component(), self.c.module.inner(self.c.ty(pointer)));
        let values: Scalars = values.iter().map(|&value| self.defined(value)).collect();
        let vector = match self.convert_all(&values, scalar, stored(scalar))[..] {
            [value] => {
                let old = self.c.push(bitcode::Op::Load, ty, &[pointer]);
                self.c.pure(bitcode::Op::InsertElement, ty, &[old, value, first])
            }
            ref all => self.c.gather(all),
        };
        self.c.push(bitcode::Op::Store, Type::VOID, &[pointer, vector]);
        true
    }

    fn path_to_scalar(&mut self, path: &[Value], index: Value) -> Scalars {
        let (number, mut path) = (self.payload_part(path), Scalars::from_slice(path));
        match self.c.module.kind(number) {
            bitcode::TypeKind::Struct(_, fields) => {
                let row = self.c.module.inner(fields[0]);
                let columns = self.c.module.size(row) / self.c.module.size(self.c.module.inner(row));
                path.push(self.c.int(0));
                path.extend([Op::Div, Op::Rem].map(|op| self.math_with(op, Scalar::U32, index, columns as f64)));
            }
            _ => path.extend((number.bits() == 0).then_some(index)),
        }
        path
    }

    /// A pointer to a whole payload.
    pub(super) fn payload(&mut self, pointer: ir::Value) -> Result<Value> {
        let Memory::Payload { path } = self.place(pointer)?.memory else {
            bail!(Direct3D, self.span, "a payload must be a variable or in group-shared memory")
        };
        Ok(self.payload_element(self.payload_part(&path), &path))
    }
}
