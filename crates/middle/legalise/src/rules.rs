//! Which operations each target has expanded.

use ir::{Flags, Module, Op, Scalar, Stage, Value, fold};

use crate::expand::Rule::{self, Function, Inline};
use crate::formulas::{geometry, integers, numbers, quads, samples};

pub fn spirv(module: &Module, value: Value) -> Option<Rule> {
    let inst = &module[value];
    Some(match inst.op {
        // Vulkan leaves a remainder undefined when an operand is negative, but defines the quotient.
        Op::Rem if inst.ty.component().is_signed() => Inline(integers::remainder),
        Op::SamplePosition if module.args(value)[0].is_some() => Inline(samples::standard_position),
        // `NoContraction` binds only the core instructions, which have both products.
        Op::Dot | Op::MatMul => return None,
        op if inst.flags.contains(Flags::PRECISE) => Inline(unfused(op)?.formula()),
        _ => return None,
    })
}

pub fn metal(module: &Module, value: Value) -> Option<Rule> {
    let (inst, args) = (&module[value], module.args(value));
    let (from, to) = (module.ty(*args.first()?).component(), inst.ty.component());
    let has_thread_groups = || module.entries.iter().map(|entry| entry.stage).any(Stage::has_thread_groups);
    Some(match inst.op {
        Op::SamplePosition if args[0].is_some() => Inline(samples::standard_position),
        Op::Sample if has_thread_groups() => Inline(quads::sample),
        // The writer refuses it.
        _ if from == Scalar::F64 => return None,
        op if op.effect() == ir::Effect::Derivative && op.is_componentwise() && has_thread_groups() => {
            Inline(quads::derivative)
        }
        Op::Mad => Inline(numbers::multiply_add),
        Op::Dot2Add => Inline(numbers::dot2_add),
        Op::Sign if !to.is_float() => Function("sign", &["x"], integers::sign),
        Op::Dot if !to.is_float() => Function("dot", &["a", "b"], geometry::dot),

        // What Metal leaves undefined.
        Op::Lerp => unfused(inst.op)?,
        Op::Clamp if !are_ordered(module, args[1], args[2]) => Inline(numbers::clamp),
        Op::Smoothstep if !are_ordered(module, args[0], args[1]) => unfused(inst.op)?,
        Op::Div if !to.is_float() && !is_safe_divisor(module, args[1]) => {
            Function("divide", &["a", "b"], integers::divide_by_any)
        }
        Op::Rem if !to.is_float() && !is_safe_divisor(module, args[1]) => {
            Function("remainder", &["a", "b"], integers::divide_by_any)
        }
        Op::Rem if to.is_signed() => Inline(integers::remainder),
        Op::Convert if from.is_float() && to.is_integer() => Function("to", &["x"], integers::saturate_float),

        // What fast math would change.
        Op::IsNan => Function("isnan", &["x"], numbers::classify),
        Op::IsInf => Function("isinf", &["x"], numbers::classify),
        op if inst.flags.contains(Flags::PRECISE) => unfused(op)?,
        _ => return None,
    })
}

/// The operations that a driver may compute with fused steps, written out for `precise`.
fn unfused(op: Op) -> Option<Rule> {
    Some(match op {
        Op::Dot => Function("dot", &["a", "b"], geometry::dot),
        Op::Cross => Function("cross", &["a", "b"], geometry::cross),
        Op::Length => Function("length", &["v"], geometry::length),
        Op::Distance => Inline(geometry::distance),
        Op::Normalize => Function("normalize", &["v"], geometry::normalize),
        Op::Reflect => Function("reflect", &["incident", "normal"], geometry::reflect),
        Op::Refract => Function("refract", &["incident", "normal", "ratio"], geometry::refract),
        Op::MatMul => Function("mul", &["a", "b"], geometry::product),
        Op::Determinant => Function("determinant", &["m"], geometry::determinant),
        Op::Lerp => Function("lerp", &["a", "b", "t"], numbers::lerp),
        Op::Smoothstep => Function("smoothstep", &["from", "to", "x"], numbers::smoothstep),
        _ => return None,
    })
}

/// Whether both are constants, and each component of the first is the smaller.
fn are_ordered(module: &Module, low: Value, high: Value) -> bool {
    let ty = module.ty(low);
    let is_less = |at| {
        let bits = [module.component_bits(low, at)?, module.component_bits(high, at)?];
        fold::component(Op::Lt, ty.component(), Scalar::Bool, &bits)
    };
    (0..ty.columns() as usize).all(|at| is_less(at) == Some(1))
}

fn is_safe_divisor(module: &Module, divisor: Value) -> bool {
    let ty = module.ty(divisor);
    let is_safe = |bits| !matches!(fold::to_integer(ty.component(), bits), -1 | 0);
    (0..ty.columns() as usize).all(|at| module.component_bits(divisor, at).is_some_and(is_safe))
}
