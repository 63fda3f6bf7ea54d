//! The rules of GLSL and WGSL.

use ir::{Flags, Module, Op, Scalar, Stage, Value, view};

use super::{are_ordered, is_derivative, is_safe_divisor, is_scan, is_transcendental, packing, unfused};
use crate::Lacks;
use crate::expand::Rule::{self, Function, Inline};
use crate::formulas::{bits, geometry, integers, numbers, powers, quads, samples, textures, transfers, waves};

pub fn glsl(module: &Module, value: Value, lacks: Lacks) -> Option<Rule> {
    let (inst, args) = (&module[value], module.args(value));
    let (from, to) = (module.ty(*args.first()?).component(), inst.ty.component());
    let (is_vector, is_old) = (inst.ty.is_vector(), lacks.contains(Lacks::UNSIGNED));
    let mixes = if to.is_float() { !is_old } else { to.bits() <= 32 && !lacks.contains(Lacks::INTEGER_MIX) };
    Some(match inst.op {
        Op::And | Op::Or if to == Scalar::Bool && is_vector => Inline(numbers::by_components),
        Op::Select if is_vector && module.splat_of(args[0]).is_none() && !mixes => Inline(numbers::by_components),
        // Mesa misreads an index into a swizzle of a uniform.
        Op::Index if module.ty(args[0]).is_vector() && matches!(module[args[0]].op, Op::Shuffle | Op::Construct) => {
            Inline(geometry::index)
        }
        Op::Determinant if lacks.contains(Lacks::DETERMINANT) => unfused(inst.op)?,
        Op::Transpose if is_old => Function("transpose", &["m"], geometry::transpose),
        Op::Trunc if is_old => Function("trunc", &["x"], numbers::trunc),
        Op::Round if is_old => Function("round", &["x"], numbers::round),
        Op::Sinh if is_old => Function("sinh", &["x"], powers::hyperbolic),
        Op::Cosh if is_old => Function("cosh", &["x"], powers::hyperbolic),
        Op::Tanh if is_old => Function("tanh", &["x"], powers::hyperbolic),
        Op::Abs | Op::Sign | Op::Min | Op::Max | Op::Clamp if is_old && !to.is_float() => Inline(numbers::in_singles),
        Op::Rem if is_old && !to.is_float() => Inline(integers::remainder),
        Op::Div | Op::Convert if is_old => return None,
        Op::Convert if lacks.contains(Lacks::BIT_CASTS) => return None,
        Op::IsNan | Op::IsInf if lacks.contains(Lacks::BIT_CASTS) || from.bits() == 64 => return None,
        Op::Convert if from == Scalar::F64 && !lacks.contains(Lacks::DOUBLES) => return None,
        Op::F16ToF32 | Op::MakeDouble | Op::DoubleLow | Op::DoubleHigh if is_vector => Inline(numbers::by_components),
        op if is_scan(op) && from.bits() != 32 => Inline(bits::scan_by_words),
        Op::CountBits if lacks.contains(Lacks::BIT_SCANS) => Function("count_bits", &["x"], bits::scan_by_shifts),
        Op::ReverseBits if lacks.contains(Lacks::BIT_SCANS) => Function("reverse_bits", &["x"], bits::scan_by_shifts),
        Op::FirstBitLow if lacks.contains(Lacks::BIT_SCANS) => Function("first_bit_low", &["x"], bits::scan_by_shifts),
        Op::FirstBitHigh if lacks.contains(Lacks::BIT_SCANS) => {
            Function("first_bit_high", &["x"], bits::scan_by_shifts)
        }
        op if (is_transcendental(op) || is_derivative(op)) && from == Scalar::F64 => Inline(numbers::in_singles),
        Op::Gather if lacks.contains(Lacks::GATHER) && !module.object(args[0]).dim().is_some_and(ir::Dim::is_cube) => {
            Inline(textures::gather_by_samples)
        }
        Op::Gather
            if !lacks.contains(Lacks::GATHER_OFFSETS) && module.view::<view::Gather>(value).offset2.is_none() =>
        {
            return None;
        }
        Op::WaveAllEqual if is_vector => Inline(numbers::by_components),
        op if inst.flags.contains(Flags::PRECISE)
            && let Some(rule) = unfused(op) =>
        {
            Inline(rule.formula())
        }
        _ => return common(module, value),
    })
}

pub fn wgsl(module: &Module, value: Value) -> Option<Rule> {
    let (inst, args) = (&module[value], module.args(value));
    let (from, to) = (module.ty(*args.first()?).component(), inst.ty.component());
    Some(match inst.op {
        Op::Neg if !to.is_float() && !to.is_signed() => Inline(integers::negate),
        Op::Rem if to.is_float() || to.is_signed() && is_safe_divisor(module, args[1]) => return None,
        Op::Dot if module.ty(args[0]).is_vector() && !inst.flags.contains(Flags::PRECISE) => return None,
        Op::Sign | Op::Saturate => return None,
        Op::F16ToF32 if inst.ty.is_vector() => Inline(numbers::by_components),
        Op::Reflect | Op::Refract if inst.ty.is_scalar() => unfused(inst.op)?,
        Op::Normalize if inst.ty.is_scalar() => unfused(inst.op)?,
        op if is_derivative(op) && from == Scalar::F16 => Inline(numbers::in_singles),
        op if inst.flags.contains(Flags::PRECISE)
            && let Some(rule) = unfused(op) =>
        {
            Inline(rule.formula())
        }
        Op::WaveCountBits | Op::WavePrefixCountBits => Inline(waves::count),
        Op::WaveAllEqual => Inline(waves::all_equal),
        Op::WaveReadAt | Op::WaveReadFirst | Op::WaveReduce | Op::QuadSwap | Op::QuadReadAt if from == Scalar::Bool => {
            Inline(waves::on_bools)
        }
        _ => return common(module, value),
    })
}

fn common(module: &Module, value: Value) -> Option<Rule> {
    let (inst, args) = (&module[value], module.args(value));
    let (from, to) = (module.ty(args[0]).component(), inst.ty.component());
    let is_computed = |offset: Option<Value>| offset.is_some_and(|it| !module.is_near_offset(it));
    let has_thread_groups = || module.entries.iter().map(|entry| entry.stage).any(Stage::has_thread_groups);
    Some(match inst.op {
        Op::Stride => Inline(transfers::stride),
        Op::Mad => Inline(numbers::multiply_add),
        Op::Saturate => Inline(numbers::saturate),
        Op::Abs if !to.is_float() && !to.is_signed() => Inline(numbers::identity),
        Op::Any | Op::All if module.ty(args[0]).is_scalar() => Inline(numbers::identity),
        Op::Dot if !to.is_float() || module.ty(args[0]).is_scalar() => Function("dot", &["a", "b"], geometry::dot),
        Op::MatMul if super::is_turned(module, args) => Inline(geometry::untransposed_product),
        Op::Rem if to.is_float() => Function("fmod", &["a", "b"], numbers::remainder),
        Op::Convert if from == Scalar::F64 && to.is_float() => Inline(numbers::narrow_double),
        op if let Some(rule) = packing(op) => rule,

        // What both leave undefined.
        Op::Clamp if !are_ordered(module, args[1], args[2]) => Inline(numbers::clamp),
        Op::Smoothstep if !are_ordered(module, args[0], args[1]) => unfused(inst.op)?,
        Op::Tanh => Inline(powers::bounded_tanh),
        Op::Div if !to.is_float() && !is_safe_divisor(module, args[1]) => {
            Function("divide", &["a", "b"], integers::divide_by_any)
        }
        Op::Rem if !is_safe_divisor(module, args[1]) => Function("remainder", &["a", "b"], integers::divide_by_any),
        Op::Rem if to.is_signed() => Inline(integers::remainder),
        Op::Convert if from.is_float() && to.is_integer() && !super::is_pixel_place(module, args[0]) => {
            Function("to", &["x"], integers::saturate_float)
        }
        Op::IsNan => Function("is_nan", &["x"], numbers::classify),
        Op::IsInf => Function("is_inf", &["x"], numbers::classify),
        Op::F32ToF16 if inst.ty.is_vector() => Inline(numbers::by_components),
        Op::F32ToF16 => Function("f32tof16", &["x"], bits::half_towards_zero),

        Op::SamplePosition if args[0].is_some() => Inline(samples::standard_position),
        Op::Gather if module.view::<view::Gather>(value).offset2.is_some() => Inline(textures::gather_each),
        Op::Gather if is_computed(module.view::<view::Gather>(value).offset) => Inline(textures::gather_moved),
        Op::TexelLoad if module.view::<view::TexelLoad>(value).offset.is_some() => Inline(textures::load_moved),
        Op::Sample | Op::SampleAt
            if module.view::<view::Sample>(value).clamp.is_some()
                && !module.object(args[0]).dim().is_some_and(ir::Dim::is_cube) =>
        {
            Inline(textures::sample_clamped)
        }
        Op::Sample if has_thread_groups() => Inline(quads::sample),
        op if is_derivative(op) && has_thread_groups() => Inline(quads::derivative),
        Op::QuadAny | Op::QuadAll => Inline(quads::vote),
        Op::QuadReadAt if !module.is_constant(args[1]) => Inline(waves::quad_read),
        Op::WaveMatch | Op::WaveMultiPrefix | Op::WaveMultiPrefixCountBits => Inline(waves::by_groups),
        _ => return None,
    })
}
