//! Making and taking apart vectors, matrices, arrays and structs, and products of matrices.

use ir::{Op, Value};
use source::{Expr, Language, letters};

use crate::Writer;
use crate::storage::Form;

/// A matrix, or for one that a buffer holds by columns, its transpose.
pub enum Matrix {
    Plain(Expr),
    Transposed(Expr),
}

impl Matrix {
    pub fn plain(self) -> Expr {
        match self {
            Matrix::Plain(expr) => expr,
            Matrix::Transposed(expr) => Expr::call("transpose", [expr]),
        }
    }
}

impl Writer<'_> {
    pub(crate) fn composite(&mut self, value: Value) -> Expr {
        let module = self.module;
        let (inst, args) = (&module[value], module.args(value));
        let (ty, index) = (inst.ty, inst.imm as u32);
        match inst.op {
            Op::Construct if ty.is_vector() => {
                let parts =
                    if module.splat_of(value).is_some() { self.operands(&args[..1]) } else { self.components(args) };
                Expr::call(&self.ty(ty), parts)
            }
            Op::Construct => {
                let members = self.operands(args);
                self.construct(ty, members)
            }
            Op::Extract => {
                let whole = self.operand(args[0]);
                self.member_of(&whole, module.ty(args[0]), index)
            }
            Op::Index => self.operand(args[0]).at(self.operand(args[1])),
            Op::Shuffle => {
                let picks = inst.imm.to_le_bytes().map(|pick| letters(pick.into(), 1));
                self.operand(args[0]).dot(&picks[..ty.columns() as usize].concat())
            }
            // The tree leaves only those at either end of a vector.
            _ => {
                let rest = self.operand(args[0]).dot(letters(u32::from(index == 0), ty.columns() - 1));
                let new = self.operand(args[1]);
                Expr::call(&self.ty(ty), if index == 0 { [new, rest] } else { [rest, new] })
            }
        }
    }

    fn matrix_operand(&mut self, value: Value) -> Matrix {
        let module = self.module;
        match module[value].op {
            _ if !self.tree.is_inline(value) || !module.ty(value).is_matrix() => Matrix::Plain(self.operand(value)),
            Op::MatMul | Op::Transpose => self.matrix(value),
            Op::Load if self.points_at(module.args(value)[0]).is_none() => match self.place(module.args(value)[0]) {
                place if place.form == Form::Transposed => Matrix::Transposed(place.expr),
                place => Matrix::Plain(self.load_from(place)),
            },
            _ => Matrix::Plain(self.operand(value)),
        }
    }

    /// A `Transpose` or a `MatMul`.
    pub(crate) fn matrix(&mut self, value: Value) -> Matrix {
        let module = self.module;
        let args = module.args(value);
        let left = self.matrix_operand(args[0]);
        if module[value].op == Op::Transpose {
            return match left {
                Matrix::Plain(expr) => Matrix::Transposed(expr),
                Matrix::Transposed(expr) => Matrix::Plain(expr),
            };
        }
        let is_vector = |at: usize| !module.ty(args[at]).is_matrix();
        // The transpose of AB is the product of their transposes the other way round, and a vector is its own.
        match (left, self.matrix_operand(args[1])) {
            (Matrix::Transposed(a), Matrix::Transposed(b)) => Matrix::Transposed(Expr::binary(&a, "*", &b)),
            (Matrix::Transposed(a), Matrix::Plain(b)) if is_vector(1) => Matrix::Plain(Expr::binary(&a, "*", &b)),
            (Matrix::Plain(a), Matrix::Transposed(b)) if is_vector(0) => Matrix::Plain(Expr::binary(&a, "*", &b)),
            (a, b) => Matrix::Plain(Expr::binary(&b.plain(), "*", &a.plain())),
        }
    }
}
