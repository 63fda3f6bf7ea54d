//! Counting, packing and unpacking bits. Vulkan's bit instructions take only 32-bit integers.

use ir::{Op, Scalar, Ty, Value};

use crate::arithmetic::unsigned;
use crate::{Id, Writer};

const UINT2: Ty = Ty::vector(Scalar::U32, 2);
const UINT4: Ty = Ty::vector(Scalar::U32, 4);
const INT4: Ty = Ty::vector(Scalar::I32, 4);
const FLOAT2: Ty = Ty::vector(Scalar::F32, 2);

impl Writer<'_> {
    pub(crate) fn bit_operation(&mut self, op: Op, ty: Ty, from: Ty, operands: &[Id], value: Value) -> Id {
        let (first, scalar) = (operands.first().copied().unwrap_or(0), Ty::scalar(ty.component()));
        match op {
            Op::CountBits | Op::FirstBitLow | Op::FirstBitHigh | Op::ReverseBits => self.scan(op, ty, from, first),
            Op::F16ToF32 => self.each(ty, |w, index| {
                let pair = glsl!(w, UnpackHalf2x16, FLOAT2, w.component(first, from, index));
                w.component(pair, FLOAT2, 0)
            }),
            Op::F32ToF16 => self.each(ty, |w, index| {
                let pair = op!(w, CompositeConstruct, FLOAT2, w.component(first, from, index), w.zero(Ty::FLOAT));
                glsl!(w, PackHalf2x16, scalar, pair)
            }),
            Op::MakeDouble => self.each(ty, |w, index| {
                let halves = [first, operands[1]].map(|half| w.component(half, from, index));
                op!(w, Bitcast, scalar, w.construct(UINT2, &halves))
            }),
            Op::DoubleLow | Op::DoubleHigh => self.each(ty, |w, index| {
                let halves = op!(w, Bitcast, UINT2, w.component(first, from, index));
                w.component(halves, UINT2, (op == Op::DoubleHigh).into())
            }),
            Op::Unpack => {
                let wide = if ty.component().is_signed() { INT4 } else { UINT4 };
                let bytes = self.bytes(first, wide);
                self.convert(bytes, wide, ty.component())
            }
            Op::Pack => self.pack(first, from, self.module[value].imm),
            Op::Dot4Add => {
                let wide = Ty::vector(ty.component(), 4);
                let products = op!(self, IMul, wide, self.bytes(first, wide), self.bytes(operands[1], wide));
                op!(self, IAdd, ty, self.fold_components(Op::Add, products, wide), operands[2])
            }
            Op::Dot2Add => {
                let [a, b] = [first, operands[1]].map(|half2| self.convert(half2, from, Scalar::F32));
                op!(self, FAdd, ty, op!(self, Dot, ty, a, b), operands[2])
            }
            Op::Msad => {
                let (reference, zero) = (self.bytes(first, UINT4), self.zero(UINT4));
                let difference =
                    glsl!(self, SAbs, UINT4, op!(self, ISub, UINT4, reference, self.bytes(operands[1], UINT4)));
                let counted = op!(self, Select, UINT4, self.binary(Op::Eq, UINT4, reference, zero), zero, difference);
                op!(self, IAdd, ty, self.fold_components(Op::Add, counted, UINT4), operands[2])
            }
            _ => self.not_implemented(&format!("the operation {op:?}")),
        }
    }

    fn scan(&mut self, op: Op, ty: Ty, from: Ty, id: Id) -> Id {
        let (scalar, words) = (from.component(), from.with_component(Scalar::U32));
        match (scalar.bits(), op) {
            (32, Op::CountBits) => op!(self, BitCount, ty, id),
            (32, Op::FirstBitLow) => glsl!(self, FindILsb, ty, id),
            (32, Op::FirstBitHigh) if scalar.is_signed() => glsl!(self, FindSMsb, ty, id),
            (32, Op::FirstBitHigh) => glsl!(self, FindUMsb, ty, id),
            (32, _) => op!(self, BitReverse, ty, id),
            (16, Op::FirstBitHigh) if scalar.is_signed() => {
                glsl!(self, FindSMsb, ty, self.convert(id, from, Scalar::I32))
            }
            (16, _) => {
                let word = op!(self, UConvert, words, id);
                let result = self.scan(op, words, words, word);
                if op != Op::ReverseBits {
                    return result;
                }
                let low = op!(self, ShiftRightLogical, words, result, self.number(words, 16.0));
                self.convert(low, words, scalar)
            }
            _ => self.scan_wide(op, ty, from, id),
        }
    }

    fn scan_wide(&mut self, op: Op, ty: Ty, from: Ty, mut id: Id) -> Id {
        let (words, wide) = (from.with_component(Scalar::U32), from.with_component(unsigned(64)));
        if op == Op::FirstBitHigh && from.component().is_signed() {
            id = op!(self, BitwiseXor, from, id, op!(self, ShiftRightArithmetic, from, id, self.number(words, 63.0)));
        }
        let half = self.number(words, 32.0);
        let upper = op!(self, ShiftRightLogical, wide, id, half);
        let [low, high] = [id, upper].map(|part| {
            let word = op!(self, UConvert, words, part);
            self.scan(op, words, words, word)
        });
        match op {
            Op::CountBits => op!(self, IAdd, ty, low, high),
            // "None" is all ones, which stays so with 32 added by `or`, is the largest unsigned and the least signed.
            Op::FirstBitLow => glsl!(self, UMin, ty, low, op!(self, BitwiseOr, ty, high, half)),
            Op::FirstBitHigh => glsl!(self, SMax, ty, low, op!(self, BitwiseOr, ty, high, half)),
            _ => {
                let upper = op!(self, ShiftLeftLogical, wide, op!(self, UConvert, wide, low), half);
                op!(self, BitwiseOr, ty, upper, op!(self, UConvert, wide, high))
            }
        }
    }

    /// The four bytes of a word, extended as `ty` is signed.
    fn bytes(&mut self, word: Id, ty: Ty) -> Id {
        let at_top =
            op!(self, ShiftLeftLogical, ty, self.splat(word, Scalar::U32, 4), self.numbers(UINT4, &[24., 16., 8., 0.]));
        let down = self.number(UINT4, 24.0);
        self.binary(Op::Shr, ty, at_top, down)
    }

    fn pack(&mut self, mut id: Id, from: Ty, mode: u64) -> Id {
        if let Some((low, high)) = [None, Some((0.0, 255.0)), Some((-128.0, 127.0))][mode as usize] {
            id = glsl!(self, SClamp, from, id, self.number(from, low), self.number(from, high));
        }
        let bytes = op!(self, BitwiseAnd, UINT4, self.convert(id, from, Scalar::U32), self.number(UINT4, 255.0));
        let placed = op!(self, ShiftLeftLogical, UINT4, bytes, self.numbers(UINT4, &[0., 8., 16., 24.]));
        self.fold_components(Op::Or, placed, UINT4)
    }
}
