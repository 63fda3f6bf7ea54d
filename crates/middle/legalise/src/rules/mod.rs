//! Which operations each target has expanded.

mod dxbc;
mod web;

use ir::{Effect, Flags, Model, Module, Op, Scalar, Stage, Value, fold, view};

pub use self::dxbc::dxbc;
pub use self::web::{glsl, wgsl};
use crate::expand::Rule::{self, Function, Inline};
use crate::formulas::{bits, geometry, integers, numbers, powers, quads, rays, samples, textures, transfers, waves};

pub fn dxil(module: &Module, value: Value, model: Model) -> Option<Rule> {
    let (inst, args) = (&module[value], module.args(value));
    let from = module.ty(*args.first()?);
    let is_native = from.is_long_vector() && model >= Model(6, 9);
    let has_dot = from.component().is_float() && from.component() != Scalar::F64;
    let has_dot = has_dot && (is_native || (2..=4).contains(&from.columns()));
    Some(Inline(match inst.op {
        Op::Any | Op::All if is_native => return None,
        // As in DXC: no driver has met a computed index in `extractelement`.
        Op::Index | Op::InsertAt if is_native => geometry::index_in_memory,
        Op::Stride => transfers::stride,
        Op::RawLoad | Op::RawStore if module.object(args[0]).is_block() => return None,
        Op::RawLoad | Op::RawStore => match (transferred(module, value), module.object(args[0]).is_structured()) {
            (scalar, _) if scalar != scalar.stored() => transfers::as_stored,
            (scalar, _) if scalar.bits() == 64 && model < Model(6, 3) => transfers::as_words,
            (Scalar::I32 | Scalar::F32, false) if model < Model(6, 2) => transfers::as_words,
            _ => return None,
        },
        Op::Gather => return gather(module, value),
        Op::TexelLoad | Op::TexelStore if transferred(module, value) == Scalar::Bool => transfers::as_stored,
        Op::TexelLoad | Op::TexelStore if transferred(module, value).bits() == 64 => transfers::as_words,
        Op::Sample | Op::SampleAt if inst.ty.component() == Scalar::Bool => transfers::as_stored,
        Op::WaveMatch if from.is_vector() || from == ir::Ty::BOOL => waves::match_components,
        Op::WaveReduce | Op::WavePrefix | Op::WaveMultiPrefix | Op::QuadReadAt | Op::QuadSwap
            if from.component() == Scalar::Bool =>
        {
            waves::on_bools
        }
        Op::IsNan | Op::IsInf => match from.component() {
            Scalar::F16 | Scalar::MinF16 if model < Model(6, 9) => numbers::in_singles,
            Scalar::F64 => numbers::in_singles,
            _ => return None,
        },
        Op::Dot if !has_dot || args.iter().all(|&arg| module.is_constant(arg)) => geometry::dot_by_mads,
        Op::Abs if from.component().is_signed() => integers::abs,
        Op::Abs if !from.component().is_float() => numbers::identity,
        Op::Clamp => numbers::clamp,
        Op::Sign => numbers::sign,
        Op::Step => numbers::step,
        Op::Fwidth => numbers::fwidth,
        Op::Exp => powers::exp,
        Op::Log => powers::log,
        Op::Pow => powers::pow,
        Op::Atan2 => powers::atan2,
        Op::Any | Op::All => geometry::vote,
        Op::MatMul => geometry::product_by_mads,
        Op::Transpose => geometry::transpose,
        Op::Index => geometry::index,
        Op::InsertAt => geometry::insert_at,
        Op::QuadAny | Op::QuadAll if model < Model(6, 7) => quads::vote,
        op if from.component() == Scalar::F64 && (is_transcendental(op) || is_rounding(op) || is_derivative(op)) => {
            numbers::in_singles
        }
        Op::Dot => return None,
        op => unfused(op)?.formula(),
    }))
}

pub fn spirv(module: &Module, value: Value) -> Option<Rule> {
    let (inst, args) = (&module[value], module.args(value));
    let from = module.ty(*args.first()?);
    let (scalar, is_precise) = (from.component(), inst.flags.contains(Flags::PRECISE));
    Some(Inline(match inst.op {
        // Vulkan leaves a remainder undefined when an operand is negative, but defines the quotient.
        Op::Rem if scalar.is_signed() => integers::remainder,
        Op::SamplePosition if args[0].is_some() => samples::standard_position,
        Op::Abs if !scalar.is_float() && !scalar.is_signed() => numbers::identity,
        Op::Any | Op::All if from.is_scalar() => numbers::identity,
        Op::Stride => transfers::stride,
        Op::RayQueryTrace if has_declared_flags(module, args[0]) => rays::with_declared_flags,
        Op::Gather if !gathers_at_once(module, module.view(value)) => textures::gather_each,
        Op::TexelLoad if needs_moving(module, module.view(value)) => textures::load_moved,
        Op::Gather | Op::TexelLoad | Op::TexelStore
            if transferred(module, value).bits() == 64 && module.object(args[0]).has_words_in_vulkan() =>
        {
            if inst.op == Op::Gather { transfers::gather_words } else { transfers::as_words }
        }
        Op::Saturate => numbers::saturate,
        Op::Mad if is_precise || !scalar.is_float() => numbers::multiply_add,
        Op::Dot if from.is_scalar() || !scalar.is_float() => geometry::dot,
        Op::QuadAny | Op::QuadAll => quads::vote,
        Op::F16ToF32 | Op::F32ToF16 | Op::MakeDouble | Op::DoubleLow | Op::DoubleHigh | Op::WaveAllEqual
            if from.is_vector() =>
        {
            numbers::by_components
        }
        Op::AttributeCentroid | Op::AttributeAtSample | Op::AttributeSnapped
            if from.is_pointer() && !inst.ty.is_scalar() && !inst.ty.is_vector() =>
        {
            samples::evaluate_members
        }
        op if is_scan(op) && scalar.bits() != 32 => bits::scan_by_words,
        op if is_transcendental(op) && scalar == Scalar::F64 || is_derivative(op) && scalar.bits() != 32 => {
            numbers::in_singles
        }
        // `NoContraction` binds only the core instructions, which have both products.
        Op::Dot | Op::MatMul => return None,
        op => packing(op).or(unfused(op).filter(|_| is_precise))?.formula(),
    }))
}

/// Vulkan takes four offsets only as constants.
fn gathers_at_once(module: &Module, it: view::Gather) -> bool {
    it.offset2.is_none()
        || [it.offset, it.offset2, it.offset3, it.offset4].iter().flatten().all(|&it| module.is_constant(it))
}

/// Vulkan takes a load's offset only as a constant, and not for a storage image.
fn needs_moving(module: &Module, it: view::TexelLoad) -> bool {
    let is_writable = module.object(it.texture).is_writable();
    it.offset.is_some_and(|offset| !module.is_zero(offset) && (is_writable || !module.is_constant(offset)))
}

pub fn metal(module: &Module, value: Value) -> Option<Rule> {
    let (inst, args) = (&module[value], module.args(value));
    let (from, to) = (module.ty(*args.first()?).component(), inst.ty.component());
    let has_thread_groups = || module.entries.iter().map(|entry| entry.stage).any(Stage::has_thread_groups);
    Some(match inst.op {
        Op::SamplePosition if args[0].is_some() => Inline(samples::standard_position),
        Op::Sample if has_thread_groups() => Inline(quads::sample),
        Op::Convert if from == Scalar::F64 && to.is_float() => Inline(numbers::narrow_double),
        Op::WaveReadAt | Op::WaveReadFirst | Op::QuadReadAt | Op::QuadSwap if from.bits() == 64 => {
            Inline(waves::by_words)
        }
        Op::Transpose if from == Scalar::F64 => Inline(geometry::transpose),
        Op::Stride => Inline(transfers::stride),
        Op::RayQueryTrace if has_declared_flags(module, args[0]) => Inline(rays::with_declared_flags),
        // Validation refuses it.
        _ if from == Scalar::F64 => return None,
        op if is_derivative(op) && has_thread_groups() => Inline(quads::derivative),
        Op::Mad => Inline(numbers::multiply_add),
        Op::MatMul if is_turned(module, args) => Inline(geometry::untransposed_product),
        Op::Gather if module.view::<view::Gather>(value).offset2.is_some() => Inline(textures::gather_each),
        Op::TexelLoad if module.view::<view::TexelLoad>(value).offset.is_some() => Inline(textures::load_moved),
        op if let Some(rule) = packing(op) => rule,
        Op::WaveAllEqual => Inline(waves::all_equal),
        Op::WaveCountBits => Function("wave_count", &["bit"], waves::count_ballot),
        Op::WavePrefixCountBits => Function("wave_prefix_count", &["bit"], waves::count_ballot),
        Op::WaveMultiPrefixCountBits => Function("wave_multi_prefix_count", &["bit", "mask"], waves::count_ballot),
        Op::WaveMatch => Function("wave_match", &["value"], waves::by_lanes),
        Op::WaveMultiPrefix => Function("wave_multi_prefix", &["value", "mask"], waves::by_lanes),
        Op::WaveReduce if from.bits() == 64 => Function("wave_reduce", &["value"], waves::by_lanes),
        Op::WavePrefix if from.bits() == 64 => Function("wave_prefix", &["value"], waves::by_lanes),
        Op::WaveReadAt | Op::WaveReadFirst | Op::WaveReduce | Op::WavePrefix | Op::QuadReadAt | Op::QuadSwap
            if from == Scalar::Bool =>
        {
            Inline(waves::on_bools)
        }
        Op::FirstBitLow => Inline(bits::scan_by_zeros),
        Op::FirstBitHigh if from.is_signed() => Inline(bits::scan_by_zeros),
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
        Op::Convert if from.is_float() && to.is_integer() && !is_pixel_place(module, args[0]) => {
            Function("to", &["x"], integers::saturate_float)
        }

        Op::F32ToF16 => Function("f32tof16", &["x"], bits::half_towards_zero),

        // What fast math would change.
        Op::IsNan => Function("isnan", &["x"], numbers::classify),
        Op::IsInf => Function("isinf", &["x"], numbers::classify),
        op if inst.flags.contains(Flags::PRECISE) => unfused(op)?,
        _ => return None,
    })
}

/// The scalar that a read or write of a resource passes.
fn transferred(module: &Module, value: Value) -> Scalar {
    let is_write = matches!(module[value].op, Op::RawStore | Op::TexelStore);
    module.ty(if is_write { module.args(value)[2] } else { value }).component()
}

/// Direct3D gathers with one offset, from channels of 32 bits.
fn gather(module: &Module, value: Value) -> Option<Rule> {
    Some(Inline(match transferred(module, value) {
        _ if module.view::<view::Gather>(value).offset2.is_some() => textures::gather_each,
        _ if module[value].imm == ir::RAW_GATHER => return None,
        Scalar::Bool => transfers::as_stored,
        scalar if scalar.bits() == 64 => transfers::gather_words,
        _ => return None,
    }))
}

fn has_declared_flags(module: &Module, query: Value) -> bool {
    module.object(query).query_flags().0 != 0
}

/// Whether each matrix among the factors of a product is a `Transpose`.
fn is_turned(module: &Module, factors: &[Value]) -> bool {
    factors.iter().all(|&it| module[it].op == Op::Transpose || !module.ty(it).is_matrix())
}

pub fn is_scan(op: Op) -> bool {
    matches!(op, Op::CountBits | Op::FirstBitLow | Op::FirstBitHigh | Op::ReverseBits)
}

/// The functions that no target has for doubles.
pub fn is_transcendental(op: Op) -> bool {
    use Op::*;
    matches!(op, Exp | Exp2 | Log | Log2 | Pow | Sin | Cos | Tan | Asin | Acos | Atan | Atan2 | Sinh | Cosh | Tanh)
}

/// Direct3D lacks these for doubles too.
fn is_rounding(op: Op) -> bool {
    matches!(op, Op::Floor | Op::Ceil | Op::Trunc | Op::Round | Op::Frac | Op::Sqrt | Op::Rsqrt)
}

pub fn is_derivative(op: Op) -> bool {
    op.effect() == Effect::Derivative && op.is_componentwise()
}

/// The operations on bytes and halves that only Direct3D has.
pub fn packing(op: Op) -> Option<Rule> {
    Some(match op {
        Op::Pack => Function("pack_bytes", &["v"], bits::pack),
        Op::Unpack => Function("unpack_bytes", &["word"], bits::unpack),
        Op::Dot4Add => Function("dot4add", &["a", "b", "sum"], bits::dot4_add),
        Op::Msad => Function("masked_sad", &["reference", "source", "sum"], bits::masked_sad),
        Op::Dot2Add => Inline(numbers::dot2_add),
        _ => return None,
    })
}

/// The operations that a driver may compute with fused steps, written out for `precise`.
pub fn unfused(op: Op) -> Option<Rule> {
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
pub fn are_ordered(module: &Module, low: Value, high: Value) -> bool {
    let ty = module.ty(low);
    let is_less = |at| {
        let bits = [module.component_bits(low, at)?, module.component_bits(high, at)?];
        fold::component(Op::Lt, ty.component(), Scalar::Bool, &bits)
    };
    (0..ty.columns() as usize).all(|at| is_less(at) == Some(1))
}

/// Whether it is the x or y of a pixel's position, which every integer type can hold.
fn is_pixel_place(module: &Module, value: Value) -> bool {
    let (inst, args) = (&module[value], module.args(value));
    let is_position = |pointer: &ir::Inst| {
        let io = (pointer.op == Op::Global).then(|| module.globals[ir::GlobalId(pointer.imm as u32)].io.as_deref());
        io.flatten().is_some_and(|io| io.system == ir::SystemValue::Position && io.point == ir::Point::PixelIn)
    };
    matches!(inst.op, Op::Shuffle | Op::Extract)
        && inst.imm.to_le_bytes().iter().all(|&component| component < 2)
        && module[args[0]].op == Op::Load
        && is_position(&module[module.args(args[0])[0]])
}

pub fn is_safe_divisor(module: &Module, divisor: Value) -> bool {
    let ty = module.ty(divisor);
    let is_safe = |bits| !matches!(fold::to_integer(ty.component(), bits), -1 | 0);
    (0..ty.columns() as usize).all(|at| module.component_bits(divisor, at).is_some_and(is_safe))
}
