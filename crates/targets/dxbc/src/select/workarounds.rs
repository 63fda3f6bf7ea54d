//! Shapes that dxil-spirv 2.72 gets wrong, though FXC writes them too. Each has a spelling that means the same.

use super::Selector;
use crate::code::{Word, Words};
use crate::opcode::{File, Opcode, Reads};

/// How many instructions one question may visit.
const STEPS: u32 = 48;

impl Selector<'_> {
    /// It folds a remainder of constants as their quotient, after pushing the operation into each arm of a choice.
    pub fn remainder_would_be_folded(&self, dividends: &[Word], divisors: &[Word]) -> bool {
        let is_literal = |word: Word| word.bits().is_some();
        dividends
            .iter()
            .zip(divisors)
            .any(|(&a, &b)| !(is_literal(a) && is_literal(b)) && self.is_choice(a) && self.is_choice(b))
    }

    /// Whether a word may be a constant, or one of several.
    pub fn is_choice(&self, word: Word) -> bool {
        self.may_choose_constants(word, &mut { STEPS })
    }

    /// As with the instruction, a remainder by zero has all bits set.
    pub fn remainder_from_quotient(&mut self, dividends: &[Word], divisors: &[Word]) -> Words {
        let quotients = self.map(Opcode::UDiv, &[dividends, divisors]);
        let factors: Words = self.accept(divisors, Reads::Signed).into_iter().map(Word::negated_integer).collect();
        let remainders = self.map(Opcode::IMad, &[&quotients, &factors, dividends]);
        let is_zero = self.map_with(Opcode::IEq, divisors, 0);
        self.map(Opcode::Or, &[&remainders, &is_zero])
    }

    fn may_choose_constants(&self, word: Word, steps: &mut u32) -> bool {
        use Opcode::*;
        let Some(left) = steps.checked_sub(1) else { return true };
        *steps = left;
        match self.origin(Word::of(word.source)) {
            None if let Some(arms) = word.temp().and_then(|it| self.merged.get(&it)) => {
                arms.iter().all(|&it| it == Word::UNSET || self.may_choose_constants(it, steps))
            }
            // It turns small arrays into choices.
            None if let Some(place) = self.code.places.of(word) => matches!(place.file, File::Table | File::Array),
            None => word.bits().is_some(),
            Some((Lt | Ge | Eq | Ne | ILt | IGe | IEq | INe | ULt | UGe, _)) => true,
            Some((Choose, operands)) => operands[1..].iter().all(|&it| self.may_choose_constants(it, steps)),
            Some((_, operands)) => operands.iter().all(|&it| self.may_choose_constants(it, steps)),
        }
    }

    /// It takes whatever is compared with the position of a bit for a constant.
    pub fn compares_position(&self, left: &[Word], right: &[Word]) -> bool {
        let is_position = |&word: &Word| match self.origin(word) {
            Some((Opcode::Choose, operands)) => operands[2] == Word::TRUE,
            origin => origin.is_some_and(|it| it.0 == Opcode::FirstBitLow),
        };
        left.iter().zip(right).any(|(a, b)| b.bits().is_none() && (is_position(a) || is_position(b)))
    }
}
