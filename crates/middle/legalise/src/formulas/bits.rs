//! Counting, packing and unpacking bits.

use ir::{Inst, Op, Scalar, Ty, Value};

use crate::buffers::{Integers, from_words};
use crate::expand::Expander;

/// `CountBits`, `FirstBitLow`, `FirstBitHigh` or `ReverseBits` of 16 or 64 bits, from those of 32.
pub fn scan_by_words(x: &mut Expander, inst: &Inst, args: &[Value]) -> Value {
    let (op, scalar, value) = (inst.op, x.b.ty(args[0]).component(), scanned(x, inst, args[0]));
    let unsigned = x.b.bitcast(value, if scalar.bits() == 16 { Scalar::U16 } else { Scalar::U64 });
    let scan = |x: &mut Expander, part| {
        let word = x.b.convert(part, Scalar::U32);
        x.same(op, &[word])
    };
    let low = scan(x, unsigned);
    let result = if scalar.bits() == 16 {
        if op == Op::ReverseBits { x.with(Op::Shr, low, 16.0) } else { low }
    } else {
        let upper = x.with(Op::Shr, unsigned, 32.0);
        let high = scan(x, upper);
        join_scans(x, op, low, high)
    };
    x.b.convert(result, inst.ty.component())
}

/// `FirstBitLow` or `FirstBitHigh` for a target that only counts the zeros at either end.
pub fn scan_by_zeros(x: &mut Expander, inst: &Inst, args: &[Value]) -> Value {
    let value = scanned(x, inst, args[0]);
    let found = x.native(inst.op, inst.ty, &[value]);
    if inst.op == Op::FirstBitHigh {
        return found;
    }
    let (zero, none) = (x.number(value, 0.0), x.bits(inst.ty, u32::MAX.into()));
    let is_zero = x.test(Op::Eq, &[value, zero]);
    x.select(is_zero, none, found)
}

/// The bits that a scan looks at. In a negative number, `FirstBitHigh` looks for a zero.
fn scanned(x: &mut Expander, inst: &Inst, value: Value) -> Value {
    let scalar = x.b.ty(value).component();
    if inst.op != Op::FirstBitHigh || !scalar.is_signed() {
        return value;
    }
    let sign = x.with(Op::Shr, value, (scalar.bits() - 1).into());
    x.same(Op::Xor, &[value, sign])
}

fn join_scans(x: &mut Expander, op: Op, low: Value, high: Value) -> Value {
    match op {
        Op::CountBits => x.same(Op::Add, &[low, high]),
        Op::ReverseBits => join_words(x, high, low),
        // "None" is all ones, which stays so with 32 added by `or`. It is the largest unsigned and the least signed.
        _ => {
            let (pick, scalar) = if op == Op::FirstBitLow { (Op::Min, Scalar::U32) } else { (Op::Max, Scalar::I32) };
            let both = [low, x.with(Op::Or, high, 32.0)].map(|it| x.b.bitcast(it, scalar));
            x.same(pick, &both)
        }
    }
}

pub fn join_words(x: &mut Expander, low: Value, high: Value) -> Value {
    from_words(x.b, Scalar::U64, &[low, high], Value::NONE, Integers::AllWidths)
}

/// The same four of 32 bits, from shifts and masks.
pub fn scan_by_shifts(x: &mut Expander, inst: &Inst, args: &[Value]) -> Value {
    const MASKS: [u32; 5] = [0x5555_5555, 0x3333_3333, 0x0f0f_0f0f, 0x00ff_00ff, 0x0000_ffff];
    let mut value = scanned(x, inst, args[0]);
    value = x.b.convert(value, Scalar::U32);
    if inst.op == Op::FirstBitLow {
        let negated = x.same(Op::Neg, &[value]);
        let lowest = x.same(Op::And, &[value, negated]);
        return x.emit(Op::FirstBitHigh, inst.ty, &[lowest]);
    }
    for (step, mask) in MASKS.into_iter().enumerate() {
        let (width, mask) = (f64::from(1 << step), f64::from(mask));
        let shifted = x.with(Op::Shr, value, width);
        value = if inst.op == Op::FirstBitHigh {
            x.same(Op::Or, &[value, shifted])
        } else {
            let [low, high] = [value, shifted].map(|it| x.with(Op::And, it, mask));
            let low = if inst.op == Op::ReverseBits { x.with(Op::Shl, low, width) } else { low };
            x.same(Op::Add, &[low, high])
        };
    }
    if inst.op == Op::FirstBitHigh {
        let count = x.same(Op::CountBits, &[value]);
        value = x.with(Op::Sub, count, 1.0);
    }
    x.b.convert(value, inst.ty.component())
}

fn shifts(x: &mut Expander, scalar: Scalar, amounts: [u64; 4]) -> Value {
    let amounts = amounts.map(|amount| x.b.constant(scalar, amount));
    x.b.composite(Ty::vector(scalar, 4), &amounts)
}

/// The four bytes of a word, extended as the scalar is signed.
fn bytes(x: &mut Expander, word: Value, is_signed: bool) -> Value {
    let (four, up) = (x.b.splat(word, 4), shifts(x, Scalar::U32, [24, 16, 8, 0]));
    let four = x.b.bitcast(four, Scalar::U32);
    let at_top = x.same(Op::Shl, &[four, up]);
    let at_top = x.b.bitcast(at_top, if is_signed { Scalar::I32 } else { Scalar::U32 });
    x.with(Op::Shr, at_top, 24.0)
}

pub fn unpack(x: &mut Expander, inst: &Inst, args: &[Value]) -> Value {
    let wide = bytes(x, args[0], inst.ty.component().is_signed());
    x.b.convert(wide, inst.ty.component())
}

pub fn pack(x: &mut Expander, inst: &Inst, args: &[Value]) -> Value {
    let mut value = args[0];
    if let Some(range) = [None, Some([0.0, 255.0]), Some([-128.0, 127.0])][inst.imm as usize] {
        let [low, high] = range.map(|number| x.number(value, number));
        value = x.same(Op::Clamp, &[value, low, high]);
    }
    let words = x.b.convert(value, Scalar::U32);
    let (bytes, up) = (x.with(Op::And, words, 255.0), shifts(x, Scalar::U32, [0, 8, 16, 24]));
    let placed = x.same(Op::Shl, &[bytes, up]);
    let packed = x.reduce(Op::Or, placed);
    x.b.convert(packed, inst.ty.component())
}

pub fn dot4_add(x: &mut Expander, inst: &Inst, args: &[Value]) -> Value {
    let [a, b] = [args[0], args[1]].map(|word| bytes(x, word, inst.ty.component().is_signed()));
    let product = x.dot(a, b);
    x.same(Op::Add, &[product, args[2]])
}

pub fn masked_sad(x: &mut Expander, _: &Inst, args: &[Value]) -> Value {
    let both = [args[0], args[1]].map(|word| bytes(x, word, false));
    let ends = [Op::Max, Op::Min].map(|op| x.same(op, &both));
    let (difference, zero) = (x.same(Op::Sub, &ends), x.number(both[0], 0.0));
    let is_masked = x.test(Op::Eq, &[both[0], zero]);
    let counted = x.select(is_masked, zero, difference);
    let sum = x.reduce(Op::Add, counted);
    x.same(Op::Add, &[sum, args[2]])
}

/// `F32ToF16` for a target whose own conversion may round either way.
pub fn half_towards_zero(x: &mut Expander, inst: &Inst, args: &[Value]) -> Value {
    let rounded = x.native(Op::F32ToF16, inst.ty, args);
    let back = x.emit(Op::F16ToF32, x.b.ty(args[0]), &[rounded]);
    // As bits, since fast math knows no infinity.
    let magnitudes = [back, args[0]].map(|it| {
        let bits = x.b.bitcast(it, Scalar::U32);
        x.with(Op::Shl, bits, 1.0)
    });
    let has_grown = x.test(Op::Gt, &magnitudes);
    let step = x.b.convert(has_grown, inst.ty.component());
    x.same(Op::Sub, &[rounded, step])
}
