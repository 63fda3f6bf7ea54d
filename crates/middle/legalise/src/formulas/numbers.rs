//! Componentwise arithmetic.

use ir::{Flags, Inst, Op, Scalar, Ty, Value, Values};

use crate::expand::Expander;

pub fn multiply_add(x: &mut Expander, _: &Inst, args: &[Value]) -> Value {
    let product = x.same(Op::Mul, &args[..2]);
    x.same(Op::Add, &[product, args[2]])
}

pub fn dot2_add(x: &mut Expander, _: &Inst, args: &[Value]) -> Value {
    let [a, b] = [args[0], args[1]].map(|halves| x.b.convert(halves, Scalar::F32));
    let product = x.dot(a, b);
    x.same(Op::Add, &[product, args[2]])
}

pub fn lerp(x: &mut Expander, _: &Inst, args: &[Value]) -> Value {
    let difference = x.same(Op::Sub, &[args[1], args[0]]);
    let step = x.same(Op::Mul, &[args[2], difference]);
    x.same(Op::Add, &[args[0], step])
}

pub fn clamp(x: &mut Expander, _: &Inst, args: &[Value]) -> Value {
    let raised = x.same(Op::Max, &args[..2]);
    x.same(Op::Min, &[raised, args[2]])
}

/// For a target where `Saturate` costs nothing.
pub fn clamp_or_saturate(x: &mut Expander, inst: &Inst, args: &[Value]) -> Value {
    let is_unit = inst.ty.component().is_float() && args[1..] == [0.0, 1.0].map(|number| x.number(args[0], number));
    if is_unit { x.same(Op::Saturate, &args[..1]) } else { clamp(x, inst, args) }
}

/// For a target whose true is all ones, and so -1.
pub fn sign_by_masks(x: &mut Expander, inst: &Inst, args: &[Value]) -> Value {
    let zero = x.number(args[0], 0.0);
    let sides = [Op::Lt, Op::Gt].map(|test| {
        let holds = x.test(test, &[args[0], zero]);
        x.b.push(Op::Bitcast, inst.ty.with_component(Scalar::I32), &[holds], 0)
    });
    let sign = x.same(Op::Sub, &sides);
    x.b.convert(sign, inst.ty.component())
}

pub fn smoothstep(x: &mut Expander, _: &Inst, args: &[Value]) -> Value {
    let [covered, whole] = [args[2], args[1]].map(|end| x.same(Op::Sub, &[end, args[0]]));
    let fraction = x.same(Op::Div, &[covered, whole]);
    let t = x.same(Op::Saturate, &[fraction]);
    let [two, three] = [2.0, 3.0].map(|number| x.number(t, number));
    let square = x.same(Op::Mul, &[t, t]);
    let twice = x.same(Op::Mul, &[two, t]);
    let rest = x.same(Op::Sub, &[three, twice]);
    x.same(Op::Mul, &[square, rest])
}

/// `IsNan` or `IsInf`. The bits are `precise`, or fast math would reason from where they came.
pub fn classify(x: &mut Expander, inst: &Inst, args: &[Value]) -> Value {
    let single = x.b.convert(args[0], Scalar::F32);
    let bits = x.b.bitcast(single, Scalar::U32);
    x.b[bits].flags = Flags::PRECISE;
    beside_infinity(x, if inst.op == Op::IsNan { Op::Gt } else { Op::Eq }, bits)
}

/// Compares the magnitude of a float's bits with an infinity's. A NaN's is greater.
pub fn beside_infinity(x: &mut Expander, comparison: Op, bits: Value) -> Value {
    let [mask, infinity] = [u32::MAX >> 1, f32::INFINITY.to_bits()].map(|it| x.number(bits, it.into()));
    let magnitude = x.same(Op::And, &[bits, mask]);
    x.test(comparison, &[magnitude, infinity])
}

/// The first operand as it is.
pub fn identity(_: &mut Expander, _: &Inst, args: &[Value]) -> Value {
    args[0]
}

pub fn saturate(x: &mut Expander, inst: &Inst, args: &[Value]) -> Value {
    let [zero, one] = [0.0, 1.0].map(|number| x.number(args[0], number));
    x.emit(Op::Clamp, inst.ty, &[args[0], zero, one])
}

pub fn sign(x: &mut Expander, inst: &Inst, args: &[Value]) -> Value {
    let (scalar, zero) = (inst.ty.component(), x.number(args[0], 0.0));
    let sides = [Op::Gt, Op::Lt].map(|test| {
        let holds = x.test(test, &[args[0], zero]);
        x.b.convert(holds, if scalar.is_float() { Scalar::I32 } else { scalar })
    });
    let sign = x.same(Op::Sub, &sides);
    x.b.convert(sign, scalar)
}

pub fn step(x: &mut Expander, _: &Inst, args: &[Value]) -> Value {
    let is_below = x.test(Op::Lt, &[args[1], args[0]]);
    let [zero, one] = [0.0, 1.0].map(|number| x.number(args[0], number));
    x.select(is_below, zero, one)
}

/// Of floats, with the sign of the dividend.
pub fn remainder(x: &mut Expander, _: &Inst, args: &[Value]) -> Value {
    let quotient = x.same(Op::Div, args);
    let whole = x.same(Op::Trunc, &[quotient]);
    let multiple = x.same(Op::Mul, &[args[1], whole]);
    x.same(Op::Sub, &[args[0], multiple])
}

pub fn trunc(x: &mut Expander, _: &Inst, args: &[Value]) -> Value {
    let (sign, magnitude) = (x.same(Op::Sign, args), x.same(Op::Abs, args));
    let whole = x.same(Op::Floor, &[magnitude]);
    x.same(Op::Mul, &[sign, whole])
}

/// A half goes to the even neighbour.
pub fn round(x: &mut Expander, _: &Inst, args: &[Value]) -> Value {
    let below = x.same(Op::Floor, args);
    let (rest, halved) = (x.same(Op::Sub, &[args[0], below]), x.with(Op::Mul, below, 0.5));
    let (parity, half) = (x.same(Op::Frac, &[halved]), x.number(rest, 0.5));
    let (is_past, is_tie, is_odd) =
        (x.test(Op::Gt, &[rest, half]), x.test(Op::Eq, &[rest, half]), x.test(Op::Eq, &[parity, half]));
    let breaks_up = x.same(Op::And, &[is_tie, is_odd]);
    let goes_up = x.same(Op::Or, &[is_past, breaks_up]);
    let step = x.b.convert(goes_up, x.b.ty(below).component());
    x.same(Op::Add, &[below, step])
}

pub fn fwidth(x: &mut Expander, _: &Inst, args: &[Value]) -> Value {
    let both = [Op::Ddx, Op::Ddy].map(|op| {
        let derivative = x.same(op, args);
        x.same(Op::Abs, &[derivative])
    });
    x.same(Op::Add, &both)
}

/// The same operation on 32-bit floats.
pub fn in_singles(x: &mut Expander, inst: &Inst, args: &[Value]) -> Value {
    let singles: Values = args.iter().map(|&arg| x.b.convert(arg, Scalar::F32)).collect();
    let ty = if inst.ty.component() == Scalar::Bool { inst.ty } else { x.b.ty(singles[0]) };
    let result = x.emit(inst.op, ty, &singles);
    x.b.convert(result, inst.ty.component())
}

/// A componentwise operation, for one component at a time.
pub fn by_components(x: &mut Expander, inst: &Inst, args: &[Value]) -> Value {
    x.each(inst.ty, |x, index| {
        let parts: Values = args.iter().map(|&arg| x.b.extract(arg, index)).collect();
        x.emit(inst.op, Ty::scalar(inst.ty.component()), &parts)
    })
}

/// A double to the nearest float, by its bits. What is too small to be a normal float becomes zero.
pub fn narrow_double(x: &mut Expander, inst: &Inst, args: &[Value]) -> Value {
    let (made, words) = (x.b[args[0]].op, inst.ty.with_component(Scalar::U32));
    if made == Op::Construct {
        return by_components(x, inst, args);
    }
    let [low, high] = [(0, Op::DoubleLow), (1, Op::DoubleHigh)]
        .map(|(at, op)| if made == Op::MakeDouble { x.b.args(args[0])[at] } else { x.emit(op, words, args) });
    let hex = |bits: u32| f64::from(bits);
    let (sign, magnitude) = (x.with(Op::And, high, hex(1 << 31)), x.with(Op::And, high, hex(u32::MAX >> 1)));
    let rebased = x.with(Op::Sub, magnitude, hex(896 << 20));
    let parts = [x.with(Op::Shl, rebased, 3.0), x.with(Op::Shr, low, 29.0)];
    let cut = x.same(Op::Or, &parts);
    // The dropped bits carry when they are past a half, or at it beside an odd number.
    let (dropped, odd) = (x.with(Op::And, low, hex(u32::MAX >> 3)), x.with(Op::And, cut, 1.0));
    let nudged = x.same(Op::Add, &[dropped, odd]);
    let nudged = x.with(Op::Add, nudged, hex(u32::MAX >> 4));
    let carry = x.with(Op::Shr, nudged, 29.0);
    let mut bits = x.same(Op::Add, &[cut, carry]);
    let infinity = f32::INFINITY.to_bits();
    for (test, bound, instead) in
        [(Op::Lt, 897 << 20, 0), (Op::Ge, 1151 << 20, infinity), (Op::Gt, 2047 << 20, infinity | 1 << 22)]
    {
        let [bound, instead] = [bound, instead].map(|it| x.number(bits, hex(it)));
        let applies = x.test(test, &[magnitude, bound]);
        bits = x.select(applies, instead, bits);
    }
    let signed = x.same(Op::Or, &[bits, sign]);
    let single = x.b.bitcast(signed, Scalar::F32);
    x.b.convert(single, inst.ty.component())
}
