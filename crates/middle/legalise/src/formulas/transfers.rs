//! Reads and writes of resources in a type that the target can pass to and from one.

use ir::{Inst, Op, Scalar, Ty, Value, Values};
use layout::Layouts;

use crate::buffers::{Integers, from_words, load_words, words_of};
use crate::expand::Expander;

/// The operand that a `RawStore` or `TexelStore` writes.
const WRITTEN: usize = 2;
const TEXEL_WORDS: u32 = 4;

pub fn stride(x: &mut Expander, _: &Inst, args: &[Value]) -> Value {
    let object = x.b.object(args[0]);
    let bytes = Layouts::default().stride(&x.b.types, object.element, object.row_major, x.options.layout.storage());
    x.b.uint(bytes)
}

/// With uints for bools, and full precision for minimum.
pub fn as_stored(x: &mut Expander, inst: &Inst, args: &[Value]) -> Value {
    if inst.ty == Ty::VOID {
        let written = x.b.convert(args[WRITTEN], x.b.ty(args[WRITTEN]).component().stored());
        return write(x, inst, args, written);
    }
    let read = x.again(&Inst { ty: inst.ty.with_component(inst.ty.component().stored()), ..*inst }, args);
    x.b.convert(read, inst.ty.component())
}

/// As uints, two for each 64-bit number. What a texel has no room for reads as zero.
pub fn as_words(x: &mut Expander, inst: &Inst, args: &[Value]) -> Value {
    let most = if matches!(inst.op, Op::RawLoad | Op::RawStore) { u32::MAX } else { TEXEL_WORDS };
    if inst.ty == Ty::VOID {
        let words = words_of(x.b, args[WRITTEN], Integers::AllWidths);
        let written = x.b.build(Ty::vector(Scalar::U32, most.min(words.len() as u32)), |_, at| words[at as usize].1);
        return write(x, inst, args, written);
    }
    let count = most.min(inst.ty.columns() * inst.ty.component().bytes() / 4);
    let (read, zero) = (x.again(&Inst { ty: Ty::vector(Scalar::U32, count), ..*inst }, args), x.b.uint(0));
    load_words(x.b, inst.ty, Integers::AllWidths, |b, skipped| {
        (if skipped / 4 < count { b.extract(read, skipped / 4) } else { zero }, zero)
    })
}

/// A gather of 64-bit numbers, whose two words are two channels.
pub fn gather_words(x: &mut Expander, inst: &Inst, args: &[Value]) -> Value {
    let ty = inst.ty.with_component(Scalar::U32);
    let words = [0, 1].map(|half| x.again(&Inst { ty, imm: (2 * inst.imm + half) % 4, ..*inst }, args));
    from_words(x.b, inst.ty.component(), &words, Value::NONE, Integers::AllWidths)
}

fn write(x: &mut Expander, inst: &Inst, args: &[Value], written: Value) -> Value {
    let mut args = Values::from_slice(args);
    args[WRITTEN] = written;
    x.again(inst, &args)
}
