//! The operations behind `dx/linalg.h`, which passes their operands as DXIL has them.

use base::{Result, bail};
use ir::{LinearMatrix, Space, Ty};

use super::code::{LINEAR_MATRIX, Scalars};
use super::memory::Index;
use super::{Emitter, scalar_type};
use crate::ops::{Dx, PREVIEW};
use bitcode::{Metadata, Type, TypeKind, Value};

/// The types that an overload is named after: 0 is the result, and the operands count from 1.
fn overloads(op: Dx) -> Option<&'static [usize]> {
    use Dx::*;
    Some(match op {
        AccumulatorLayout => &[],
        MatrixLoad => &[0],
        MatrixLength | MatrixCoordinate | MatrixStore | MatrixAddToBuffer | VectorAddToBuffer => &[1],
        MatrixFill | MatrixCast | MatrixLoadShared | MatrixGet | VectorConvert => &[0, 1],
        MatrixStoreShared | MatrixAddToShared => &[1, 2],
        MatrixMultiply | MatrixAccumulate | OuterProduct => &[0, 1, 2],
        MatrixSet | MatrixTransform => &[0, 1, 3],
        MatrixMultiplyAccumulate => &[0, 1, 2, 3],
        MatrixTransformAdd => &[0, 1, 3, 5],
        _ => return None,
    })
}

impl Emitter<'_> {
    pub(super) fn linear_algebra(&mut self, value: ir::Value) -> Result<Scalars> {
        let (inst, args) = (self.ir[value], self.ir.args(value));
        let op = Dx::from_code(u64::from(PREVIEW) | inst.imm).and_then(|op| Some((op, overloads(op)?)));
        let Some((op, named)) = op.filter(|it| it.1.iter().all(|&at| at <= args.len())) else {
            bail!(Direct3D, self.span, "there is no such operation of linear algebra")
        };
        let operands = args.iter().map(|&arg| self.whole_operand(arg)).collect::<Result<Scalars>>()?;
        let result = match self.ir.types.as_object(inst.ty) {
            Some(object) => self.object_type(object),
            None if inst.ty.is_vector() => {
                self.c.module.ty(TypeKind::Vector(scalar_type(inst.ty.component()), inst.ty.columns()))
            }
            None if inst.ty == Ty::VOID => Type::VOID,
            None => scalar_type(inst.ty.component()),
        };
        let type_at = |&at: &usize| {
            let ty = at.checked_sub(1).map_or(result, |at| self.c.ty(operands[at]));
            if let TypeKind::Pointer(element, _) = *self.c.module.kind(ty) { element } else { ty }
        };
        let types: Vec<Type> = named.iter().map(type_at).collect();
        let overload = self.c.module.structure("", &types);
        let made = self.call(op, overload, result, &operands);
        Ok(self.c.spread(made))
    }

    /// A group-shared array goes as the address of its first scalar.
    fn whole_operand(&mut self, operand: ir::Value) -> Result<Value> {
        let ty = self.ir.ty(operand);
        if !ty.is_pointer() {
            let scalars = self.scalars(operand);
            return Ok(if ty.is_vector() { self.c.gather(&scalars) } else { scalars[0] });
        }
        let array = self.place(operand)?;
        let first = self.step(&array, Index::Known(0));
        let is_plain = self.ir[operand].space == Space::Workgroup && first.ty.is_scalar();
        match is_plain.then(|| self.address(&first)).flatten() {
            Some(pointer) => Ok(pointer),
            None => bail!(NotImplemented, self.span, "a matrix in anything but an array of scalars is not implemented"),
        }
    }

    pub(super) fn linear_matrix_type(&mut self, shape: LinearMatrix) -> Type {
        let numbers @ [component, rows, columns, usage, scope] = shape.numbers();
        let name = format!("{LINEAR_MATRIX}C{component}M{rows}N{columns}U{usage}S{scope}");
        let pointer = self.c.module.pointer(Type::I8, 0);
        let ty = self.c.module.structure(&name, &[pointer]);
        if !self.c.module.target_types.iter().any(|known| known.0 == ty) {
            let items = [self.c.undef(ty)].into_iter().chain(numbers.map(|number| self.c.int(number)));
            self.c.module.target_types.push((ty, Metadata::Node(items.map(Metadata::Value).collect())));
        }
        ty
    }
}
