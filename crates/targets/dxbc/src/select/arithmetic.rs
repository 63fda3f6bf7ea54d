//! Componentwise operations on 32-bit numbers.

use base::Result;
use ir::{Model, Op, Scalar, Value};
use smallvec::SmallVec;

use super::Selector;
use super::lanes::Form;
use crate::code::{Word, Words};
use crate::opcode::{Opcode, Reads};

impl Selector<'_> {
    pub fn arithmetic(&mut self, value: Value) -> Result<Words> {
        let (inst, args) = (self.ir[value], self.ir.args(value));
        let (from, to) = (self.ir.ty(args[args.len() - 1]).component(), inst.ty.component());
        self.check_type(self.ir.ty(args[0]))?;
        if from == Scalar::F64 || to == Scalar::F64 {
            return self.double(value);
        }
        let operands: SmallVec<[Words; 3]> = args.iter().map(|&arg| self.words(arg)).collect();
        let (a, b) = (&operands[0][..], &operands[operands.len().min(2) - 1][..]);
        Ok(match inst.op {
            Op::Convert => self.convert(a, from, to),
            Op::Select => self.choose(a, b, &operands[2], to.is_float()),
            Op::Neg => self.negate(a, from),
            Op::Abs if from.is_float() => self.accept(a, Reads::Float).into_iter().map(Word::absolute).collect(),
            Op::Sub => {
                let negated = self.negate(b, from);
                self.map(if from.is_float() { Opcode::Add } else { Opcode::IAdd }, &[a, &negated])
            }
            Op::Shl | Op::Shr => {
                let count = self.unmasked(b);
                self.map(if inst.op == Op::Shl { Opcode::Shl } else { pick(from, SHIFTS) }, &[a, &count])
            }
            Op::Gt => self.map(pick(from, LESS), &[b, a]),
            Op::Le => self.map(pick(from, NOT_LESS), &[b, a]),
            Op::Mul | Op::Div | Op::Rem
                if from.is_integer() && b.iter().all(|it| it.bits().is_some_and(u32::is_power_of_two)) =>
            {
                self.by_powers_of_two(inst.op, a, b)
            }
            Op::FirstBitHigh => self.highest_bit(a, from),
            Op::Rem if self.remainder_would_be_folded(a, b) => self.remainder_from_quotient(a, b),
            Op::Eq | Op::Ne if from.is_integer() && self.compares_position(a, b) => {
                let difference = self.map(Opcode::Xor, &[a, b]);
                self.map_with(if inst.op == Op::Eq { Opcode::IEq } else { Opcode::INe }, &difference, 0)
            }
            op => {
                let Some(form) = form(op, from, self.model) else { return self.unexpected(op) };
                self.map(form, &operands.iter().map(|it| &it[..]).collect::<SmallVec<[_; 3]>>())
            }
        })
    }

    fn negate(&mut self, words: &[Word], scalar: Scalar) -> Words {
        match scalar.is_float() {
            true => self.accept(words, Reads::Float).into_iter().map(Word::negated).collect(),
            false => self.accept(words, Reads::Signed).into_iter().map(Word::negated_integer).collect(),
        }
    }

    /// A shift ignores all but five bits of its count.
    fn unmasked(&self, counts: &[Word]) -> Words {
        let under_mask = |&count: &Word| match self.origin(count)? {
            (Opcode::And, operands) if operands[1] == Word::literal(31) => Some(operands[0]),
            _ => None,
        };
        counts.iter().map(under_mask).collect::<Option<_>>().unwrap_or_else(|| counts.into())
    }

    /// The legaliser leaves only unsigned divisions.
    fn by_powers_of_two(&mut self, op: Op, words: &[Word], powers: &[Word]) -> Words {
        let operand = |bits: u32| Word::literal(if op == Op::Rem { bits - 1 } else { bits.ilog2() });
        let operand: Words = powers.iter().filter_map(|it| it.bits()).map(operand).collect();
        let opcode = match op {
            Op::Mul => Opcode::Shl,
            Op::Div => Opcode::UShr,
            _ => Opcode::And,
        };
        self.map(opcode, &[words, &operand])
    }

    /// The instructions count from the top bit.
    fn highest_bit(&mut self, words: &[Word], scalar: Scalar) -> Words {
        let from_top =
            self.map(if scalar.is_signed() { Opcode::FirstBitSigned } else { Opcode::FirstBitHigh }, &[words]);
        let negated = self.negate(&from_top, scalar);
        let from_bottom = self.map_with(Opcode::IAdd, &negated, 31);
        let is_found = if scalar.is_signed() { self.map_with(Opcode::INe, &from_top, u32::MAX) } else { words.into() };
        let is_found = self.accept(&is_found, Reads::Bits);
        self.map(Opcode::Choose, &[&is_found, &from_bottom, &Words::from_elem(Word::TRUE, words.len())])
    }

    pub fn convert(&mut self, words: &[Word], from: Scalar, to: Scalar) -> Words {
        let all = |word| Words::from_elem(word, words.len());
        match (from, to) {
            (Scalar::Bool, Scalar::Bool) => words.into(),
            (Scalar::Bool, _) => self.choose(
                words,
                &all(if to.is_float() { Word::ONE } else { Word::literal(1) }),
                &all(Word::ZERO),
                false,
            ),
            (_, Scalar::Bool) => self.map_with(if from.is_float() { Opcode::Ne } else { Opcode::INe }, words, 0),
            _ if from.is_float() == to.is_float() => words.into(),
            _ if to.is_float() => {
                self.map(if from.is_signed() { Opcode::IntToFloat } else { Opcode::UintToFloat }, &[words])
            }
            _ => self.map(if to.is_signed() { Opcode::FloatToInt } else { Opcode::FloatToUint }, &[words]),
        }
    }

    /// A word that is other than zero just where a bool is true, or with `false`, where it is not.
    pub fn condition(&self, word: Word) -> (Word, bool) {
        match self.origin(word) {
            Some((Opcode::Not, operands)) if self.origin(operands[0]).is_none_or(|it| it.0 != Opcode::Not) => {
                let (inner, truth) = self.condition(operands[0]);
                (inner, !truth)
            }
            Some((opcode @ (Opcode::INe | Opcode::IEq), operands)) if operands[1] == Word::ZERO => {
                (Word::of(operands[0].source), opcode == Opcode::INe)
            }
            _ => (word, true),
        }
    }

    pub fn choose(&mut self, bools: &[Word], yes: &[Word], no: &[Word], are_floats: bool) -> Words {
        let tests: SmallVec<[_; 4]> = bools.iter().map(|&it| self.condition(it)).collect();
        let is_simpler = tests.iter().zip(bools).all(|(test, &old)| test.0 != old && test.1 == tests[0].1);
        if !is_simpler && no.iter().all(|&it| it == Word::ZERO) && yes.iter().all(|it| Word::of(it.source) == *it) {
            return self.map(Opcode::And, &[bools, yes]);
        }
        let conditions: Words = if is_simpler { tests.iter().map(|it| it.0).collect() } else { bools.into() };
        let arms = if is_simpler && !tests[0].1 { [no, yes] } else { [yes, no] };
        // A modifier would make the instruction treat both arms as floats.
        let [yes, no] = arms.map(|arm| self.accept(arm, if are_floats { Reads::Float } else { Reads::Bits }));
        self.map(Opcode::Choose, &[&conditions, &yes, &no])
    }
}

/// For floats, for signed integers, and for the rest.
type Family = [Opcode; 3];

const LESS: Family = [Opcode::Lt, Opcode::ILt, Opcode::ULt];
const NOT_LESS: Family = [Opcode::Ge, Opcode::IGe, Opcode::UGe];
const SHIFTS: Family = [Opcode::UShr, Opcode::IShr, Opcode::UShr];

fn pick(scalar: Scalar, family: Family) -> Opcode {
    family[if scalar.is_float() { 0 } else { 2 - usize::from(scalar.is_signed()) }]
}

fn form(op: Op, scalar: Scalar, model: Model) -> Option<Form> {
    use Opcode::*;
    let has_coarse = model >= DdxCoarse.since();
    let opcode = match op {
        Op::Add => pick(scalar, [Add, IAdd, IAdd]),
        Op::Mul => pick(scalar, [Mul, IMul, IMul]),
        Op::Mad => pick(scalar, [Mad, IMad, IMad]),
        Op::Div => pick(scalar, [Div, UDiv, UDiv]),
        Op::Min => pick(scalar, [Min, IMin, UMin]),
        Op::Max => pick(scalar, [Max, IMax, UMax]),
        Op::Eq => pick(scalar, [Eq, IEq, IEq]),
        Op::Ne => pick(scalar, [Ne, INe, INe]),
        Op::Lt => pick(scalar, LESS),
        Op::Ge => pick(scalar, NOT_LESS),
        Op::Rem => return Some(Form::Second(UDiv)),
        Op::Cos => return Some(Form::Second(SinCos)),
        Op::Saturate => return Some(Form::Saturate),
        Op::Sin => SinCos,
        Op::And => And,
        Op::Or => Or,
        Op::Xor => Xor,
        Op::Not => Not,
        Op::Floor => Floor,
        Op::Ceil => Ceil,
        Op::Trunc => Trunc,
        Op::Round => Round,
        Op::Frac => Frac,
        Op::Sqrt => Sqrt,
        Op::Rsqrt => Rsqrt,
        Op::Exp2 => Exp,
        Op::Log2 => Log,
        Op::CountBits => CountBits,
        Op::FirstBitLow => FirstBitLow,
        Op::ReverseBits => ReverseBits,
        Op::F16ToF32 => HalfToFloat,
        Op::F32ToF16 => FloatToHalf,
        Op::Msad => Msad,
        Op::Ddx if !has_coarse => Ddx,
        Op::Ddy if !has_coarse => Ddy,
        Op::Ddx | Op::DdxCoarse => DdxCoarse,
        Op::Ddy | Op::DdyCoarse => DdyCoarse,
        Op::DdxFine => DdxFine,
        Op::DdyFine => DdyFine,
        _ => return None,
    };
    Some(opcode.into())
}
