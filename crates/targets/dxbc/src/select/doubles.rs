//! Operations on doubles, one at a time, in the x and y of a register.

use base::Result;
use ir::{Op, Scalar, Value};
use smallvec::SmallVec;

use super::Selector;
use crate::code::{Instruction, Modifier, Operand, Role, Source, Word, Words};
use crate::opcode::{File, Opcode, Reads, controls};

impl Selector<'_> {
    pub fn double(&mut self, value: Value) -> Result<Words> {
        let (inst, args) = (self.ir[value], self.ir.args(value));
        let (from, to, len) = (self.ir.ty(args[0]).component(), inst.ty.component(), inst.ty.columns() as usize);
        let operands: SmallVec<[Words; 3]> = args.iter().map(|&arg| self.plain(arg)).collect();
        let mut result = Words::new();
        for at in 0..len {
            let parts: SmallVec<[&[Word]; 3]> =
                operands.iter().map(|it| &it[at * it.len() / len..][..it.len() / len]).collect();
            result.extend(self.one_double(inst.op, &parts, from, to)?);
        }
        Ok(result)
    }

    fn one_double(&mut self, op: Op, parts: &[&[Word]], from: Scalar, to: Scalar) -> Result<Words> {
        use Opcode::*;
        let opcode = match op {
            Op::MakeDouble => return Ok([parts[0][0], parts[1][0]][..].into()),
            Op::DoubleLow => return Ok(parts[0][..1].into()),
            Op::DoubleHigh => return Ok(parts[0][1..].into()),
            Op::Select => return Ok(self.choose(&[parts[0][0]; 2], parts[1], parts[2], false)),
            Op::Convert if from == Scalar::Bool => {
                let high = self.map_with(And, parts[0], (1f64.to_bits() >> 32) as u32);
                return Ok([Word::ZERO, high[0]][..].into());
            }
            Op::Convert if to == Scalar::Bool => {
                return self.one_double(Op::Ne, &[parts[0], &[Word::ZERO; 2]], from, to);
            }
            Op::Gt => return self.one_double(Op::Lt, &[parts[1], parts[0]], from, to),
            Op::Le => return self.one_double(Op::Ge, &[parts[1], parts[0]], from, to),
            Op::Convert if from == to => return Ok(parts[0].into()),
            Op::Convert if from.is_float() && to.is_float() => {
                if to == Scalar::F64 {
                    FloatToDouble
                } else {
                    DoubleToFloat
                }
            }
            Op::Convert if from.is_float() => {
                if to.is_signed() {
                    DoubleToInt
                } else {
                    DoubleToUint
                }
            }
            Op::Convert => {
                if from.is_signed() {
                    IntToDouble
                } else {
                    UintToDouble
                }
            }
            Op::Add | Op::Sub => DAdd,
            Op::Neg | Op::Abs | Op::Saturate => DMove,
            Op::Mul => DMul,
            Op::Div => DDiv,
            Op::Fma => DFma,
            Op::Min => DMin,
            Op::Max => DMax,
            Op::Eq => DEq,
            Op::Ne => DNe,
            Op::Lt => DLt,
            Op::Ge => DGe,
            _ => return self.unexpected(op),
        };
        let modifier = |at: usize| match (op, at) {
            (Op::Neg, 0) | (Op::Sub, 1) => Modifier::Negate,
            (Op::Abs, 0) => Modifier::Abs,
            _ => Modifier::None,
        };
        let operand = |(at, words): (usize, &&[Word])| match opcode.reads() {
            Reads::Double => self.pair(words, modifier(at)),
            _ => Operand::scalar(words[0]),
        };
        let sources: Vec<Operand> = parts.iter().enumerate().map(operand).collect();
        let result = self.produce(opcode, if to == Scalar::F64 { 2 } else { 1 }, sources);
        self.last().controls = if op == Op::Saturate { controls::SATURATE } else { 0 };
        self.pin(&result);
        Ok(result)
    }

    fn pin(&mut self, words: &[Word]) {
        words.iter().filter_map(|it| it.temp()).zip(0..).for_each(|(temp, at)| self.code.pins[temp] = Some(at));
    }

    fn pair(&mut self, words: &[Word], modifier: Modifier) -> Operand {
        let is_in_place = match (words[0].source, words[1].source) {
            (Source::Temp(low), Source::Temp(high)) => {
                high.0 == low.0 + 1 && [self.code.pins[low], self.code.pins[high]] == [Some(0), Some(1)]
            }
            (Source::Fixed(place, low), Source::Fixed(other, high)) => {
                place == other
                    && self.code.places[place].file == File::ConstantBuffer
                    && low % 2 == 0
                    && high == low + 1
            }
            _ => false,
        };
        let mut halves = Words::from_slice(words);
        if !is_in_place {
            halves = self.temps(2);
            self.pin(&halves);
            self.code
                .instructions
                .extend(halves.iter().zip(words).map(|(&to, &from)| Instruction::copy(to, from, self.span)));
        }
        Operand { role: Role::Vector, words: halves.iter().chain(&halves).map(|&it| Word { modifier, ..it }).collect() }
    }
}
