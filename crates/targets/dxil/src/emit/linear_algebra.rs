//! The operations behind `dx/linalg.h`, which passes their operands as DXIL has them.

use base::{Result, bail};
use ir::LinearMatrix;

use super::Emitter;
use super::code::{LINEAR_MATRIX, Scalars};
use crate::ops::{Dx, PREVIEW};
use bitcode::{Metadata, Type, TypeKind};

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
        let operands = args.iter().map(|&arg| self.passed(arg)).collect::<Result<Scalars>>()?;
        let result = self.passed_type(inst.ty);
        let type_at = |&at: &usize| {
            let ty = at.checked_sub(1).map_or(result, |at| self.c.ty(operands[at]));
            if let TypeKind::Pointer(element, _) = *self.c.module.kind(ty) { element } else { ty }
        };
        let types: Vec<Type> = named.iter().map(type_at).collect();
        let overload = self.c.module.structure("", &types);
        let made = self.call(op, overload, result, &operands);
        Ok(self.c.spread(made))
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
