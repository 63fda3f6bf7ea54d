//! The rules of shader models 4 and 5.

use ir::{Model, Module, Op, Scalar, Value};

use super::{is_derivative, is_rounding, is_scan, is_transcendental, packing, unfused};
use crate::expand::Rule::{self, Inline};
use crate::formulas::{angles, bits, geometry, halves, integers, numbers, powers, transfers};

pub fn dxbc(module: &Module, value: Value, model: Model) -> Option<Rule> {
    let (inst, args) = (&module[value], module.args(value));
    let (ty, is_old) = (module.ty(*args.first()?), model < Model(5, 0));
    let (from, is_double) = (ty.component(), ty.component() == Scalar::F64);
    let has_dot = from.is_float() && !is_double;
    Some(Inline(match inst.op {
        Op::Stride => transfers::stride,
        Op::Gather => return super::gather(module, value),
        op if is_double && (is_transcendental(op) || is_rounding(op) || is_derivative(op)) => numbers::in_singles,
        Op::Mad if is_double => numbers::multiply_add,
        Op::Dot | Op::MatMul if has_dot => return None,
        Op::Dot => geometry::dot_by_mads,
        Op::MatMul => geometry::product_by_mads,
        Op::Div | Op::Rem if from.is_signed() => integers::divide_magnitudes,
        Op::Rem if from.is_float() => numbers::remainder,
        Op::Abs if from.is_signed() => integers::abs,
        Op::Abs if !from.is_float() => numbers::identity,
        Op::Clamp => numbers::clamp_or_saturate,
        Op::Sign => numbers::sign_by_masks,
        Op::Step => numbers::step,
        Op::Fwidth => numbers::fwidth,
        Op::IsNan | Op::IsInf => numbers::classify,
        Op::Exp => powers::exp,
        Op::Log => powers::log,
        Op::Pow => powers::pow,
        Op::Sinh | Op::Cosh | Op::Tanh => powers::hyperbolic,
        Op::Tan => angles::tan,
        Op::Asin | Op::Acos => angles::arc,
        Op::Atan | Op::Atan2 => angles::atan,
        Op::Any | Op::All => geometry::vote,
        Op::Index => geometry::index,
        Op::InsertAt => geometry::insert_at,
        op if is_scan(op) && is_old && from.bits() == 32 => bits::scan_by_shifts,
        Op::F16ToF32 if is_old => halves::widen,
        Op::F32ToF16 if is_old => halves::narrow,
        Op::Msad if !is_old => return None,
        op => packing(op).or(unfused(op))?.formula(),
    }))
}
