//! Componentwise instructions. A component that is a constant, an operand, or already computed takes no work.

use base::HashMap;
use ir::{Op, Scalar, fold};
use smallvec::SmallVec;

use super::Selector;
use crate::code::{Modifier, Operand, Role, Word, Words};
use crate::opcode::{Opcode, Reads, controls};

/// An opcode, and which of its results is wanted.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Form {
    First(Opcode),
    Second(Opcode),
    Saturate,
}

impl From<Opcode> for Form {
    fn from(opcode: Opcode) -> Form {
        if opcode == Opcode::IMul { Form::Second(opcode) } else { Form::First(opcode) }
    }
}

impl Form {
    fn opcode(self) -> Opcode {
        match self {
            Form::First(opcode) | Form::Second(opcode) => opcode,
            Form::Saturate => Opcode::Move,
        }
    }
}

/// One component of each operand.
type Lane = [Word; 3];
type Key = (Form, bool, Lane);

/// What has been computed in the regions that are open.
#[derive(Default)]
pub struct Numbering {
    known: HashMap<Key, Word>,
    added: Vec<Key>,
}

impl Numbering {
    pub fn mark(&self) -> usize {
        self.added.len()
    }

    pub fn forget_since(&mut self, mark: usize) {
        self.added.drain(mark..).for_each(|key| _ = self.known.remove(&key));
    }
}

impl Selector<'_> {
    pub fn map(&mut self, form: impl Into<Form>, operands: &[&[Word]]) -> Words {
        let form = form.into();
        let accepted: SmallVec<[Words; 3]> = operands.iter().map(|it| self.accept(it, form.opcode().reads())).collect();
        self.compute(form, &accepted)
    }

    /// The same, with a number as the second operand.
    pub fn map_with(&mut self, form: impl Into<Form>, operand: &[Word], bits: u32) -> Words {
        self.map(form, &[operand, &Words::from_elem(Word::literal(bits), operand.len())])
    }

    /// Applies the modifiers that an instruction could not.
    pub fn accept(&mut self, words: &[Word], reads: Reads) -> Words {
        let mut words = Words::from_slice(words);
        for (opcode, is_allowed) in
            [(Opcode::INeg, reads == Reads::Signed), (Opcode::Move, matches!(reads, Reads::Float | Reads::Any))]
        {
            let is_integer = opcode == Opcode::INeg;
            let is_wrong =
                |it: &Word| it.modifier != Modifier::None && (it.modifier == Modifier::NegateInteger) == is_integer;
            if !is_allowed && words.iter().any(is_wrong) {
                let wrong = words.iter().filter(|it| is_wrong(it));
                let operand = wrong.map(|&it| if is_integer { Word::of(it.source) } else { it }).collect();
                let applied = self.compute(opcode.into(), &[operand]);
                words.iter_mut().filter(|it| is_wrong(it)).zip(applied).for_each(|(word, new)| *word = new);
            }
        }
        words
    }

    pub fn plain(&mut self, value: ir::Value) -> Words {
        self.accept(&self.words(value), Reads::Bits)
    }

    pub fn floats(&mut self, value: ir::Value) -> Words {
        self.accept(&self.words(value), Reads::Float)
    }

    fn compute(&mut self, form: Form, operands: &[Words]) -> Words {
        let lane = |at: usize| std::array::from_fn(|operand| operands.get(operand).map_or(Word::UNSET, |it| it[at]));
        let lanes: SmallVec<[Lane; 4]> = (0..operands[0].len()).map(lane).collect();
        if let Some(choices) =
            lanes.iter().map(|&it| self.fold_choice(form, it)).collect::<Option<SmallVec<[Lane; 4]>>>()
        {
            return choices.chunks(4).flat_map(|lanes| self.compute_lanes(Opcode::Choose.into(), lanes, 3)).collect();
        }
        lanes.chunks(4).flat_map(|lanes| self.compute_lanes(form, lanes, operands.len())).collect()
    }

    /// An operation on a choice of constants, as a choice of its results.
    fn fold_choice(&self, form: Form, lane: Lane) -> Option<Lane> {
        let (mut condition, mut arms) = (None, [lane; 2]);
        for (at, word) in lane.into_iter().enumerate().filter(|it| it.1 != Word::UNSET && it.1.bits().is_none()) {
            let (Opcode::Choose, choice) = self.origin(Word::of(word.source))? else { return None };
            if *condition.get_or_insert(choice[0]) != choice[0] {
                return None;
            }
            for (arm, constant) in arms.iter_mut().zip([choice[1], choice[2]]) {
                arm[at] = Word::literal(match word.modifier {
                    Modifier::None => constant.bits()?,
                    Modifier::NegateInteger => constant.bits()?.wrapping_neg(),
                    _ => return None,
                });
            }
        }
        let [yes, no] = arms.map(|arm| fold_lane(form, arm).map(Word::literal));
        Some([condition?, yes?, no?])
    }

    /// The constant that an operation gives whichever branch has set its first operand.
    fn fold_merged(&self, form: Form, [first, second, third]: Lane) -> Option<Word> {
        let arms = self.merged.get(&first.temp()?).filter(|_| first.modifier == Modifier::None)?;
        let mut results = arms.iter().map(|arm| fold_lane(form, [Word::literal(arm.bits()?), second, third]));
        let result = results.next()??;
        results.all(|it| it == Some(result)).then(|| Word::literal(result))
    }

    fn compute_lanes(&mut self, form: Form, lanes: &[Lane], operands: usize) -> Words {
        let is_precise = self.is_precise;
        let find = |&lane| {
            simplify(form, lane, is_precise)
                .or_else(|| self.fold_merged(form, lane))
                .or_else(|| self.numbering.known.get(&(form, is_precise, lane)).copied())
        };
        let found: SmallVec<[Option<Word>; 4]> = lanes.iter().map(find).collect();
        // A lane that can ride along with the others is cheaper than one that ends up in another register.
        let shape = |lane: &Lane| lane.map(Word::shape);
        let is_needed = |lane: &Lane| lanes.iter().zip(&found).any(|it| it.1.is_none() && shape(it.0) == shape(lane));
        let mut needed = SmallVec::<[Lane; 4]>::new();
        for lane in lanes {
            if is_needed(lane) && !needed.contains(lane) {
                needed.push(*lane);
            }
        }
        let mut results = Words::new();
        if !needed.is_empty() {
            let operand =
                |at: usize| Operand { role: Role::Parallel, words: needed.iter().map(|lane| lane[at]).collect() };
            results = self.produce(form.opcode(), needed.len(), (0..operands).map(operand));
            self.last().is_second = matches!(form, Form::Second(_));
            self.last().controls = if form == Form::Saturate { controls::SATURATE } else { 0 };
        }
        for (&lane, &result) in needed.iter().zip(&results) {
            let key = (form, is_precise, lane);
            self.numbering.known.insert(key, result);
            self.numbering.added.push(key);
        }
        let computed = |lane| needed.iter().position(|it| it == lane).map(|at| results[at]);
        lanes.iter().zip(found).filter_map(|(lane, found)| computed(lane).or(found)).collect()
    }
}

fn simplify(form: Form, lane: Lane, is_precise: bool) -> Option<Word> {
    use Opcode::*;
    let [a, b, c] = lane;
    let either = |it: Word| if b == it { Some(a) } else { (a == it).then_some(b) };
    let constant = fold_lane(form, lane).map(Word::literal);
    constant.or_else(|| match form.opcode() {
        Add if !is_precise => either(Word::ZERO).or(either(Word::ZERO.negated())),
        Mul if !is_precise => either(Word::ONE)
            .or(either(Word::ONE.negated()).map(Word::negated))
            .or(either(Word::ZERO).and(Some(Word::ZERO))),
        Div if !is_precise && b == Word::ONE => Some(a),
        IAdd | Or | Xor => either(Word::ZERO),
        IMul => either(Word::literal(1)).or(either(Word::ZERO).and(Some(Word::ZERO))),
        IMad if either(Word::ZERO).is_some() => Some(c).filter(|it| it.modifier == Modifier::None),
        And => either(Word::TRUE).or(either(Word::ZERO).and(Some(Word::ZERO))),
        Shl | UShr | IShr if b == Word::ZERO => Some(a),
        Choose if b == c => Some(b),
        Choose => a.bits().map(|bits| if bits == 0 { c } else { b }),
        _ => None,
    })
}

fn fold_lane(form: Form, lane: Lane) -> Option<u32> {
    use Opcode::*;
    use Scalar::{Bool, F32, I32, U32};
    let mut bits = [0; 3];
    for (bits, word) in bits.iter_mut().zip(lane).filter(|it| it.1 != Word::UNSET) {
        *bits = word.bits()?.into();
    }
    let (op, from, to) = match form.opcode() {
        _ if form == Form::Saturate => (Op::Saturate, F32, F32),
        Add => (Op::Add, F32, F32),
        Mul => (Op::Mul, F32, F32),
        Div => (Op::Div, F32, F32),
        Min => (Op::Min, F32, F32),
        Max => (Op::Max, F32, F32),
        Lt => (Op::Lt, F32, Bool),
        Ge => (Op::Ge, F32, Bool),
        Eq => (Op::Eq, F32, Bool),
        Ne => (Op::Ne, F32, Bool),
        IAdd => (Op::Add, U32, U32),
        IMul => (Op::Mul, U32, U32),
        UDiv if bits[1] != 0 => (if form == Form::Second(UDiv) { Op::Rem } else { Op::Div }, U32, U32),
        INeg => (Op::Neg, I32, I32),
        IMin => (Op::Min, I32, I32),
        IMax => (Op::Max, I32, I32),
        UMin => (Op::Min, U32, U32),
        UMax => (Op::Max, U32, U32),
        ILt => (Op::Lt, I32, Bool),
        IGe => (Op::Ge, I32, Bool),
        ULt => (Op::Lt, U32, Bool),
        UGe => (Op::Ge, U32, Bool),
        And => (Op::And, U32, U32),
        Or => (Op::Or, U32, U32),
        Xor => (Op::Xor, U32, U32),
        Not => (Op::Not, U32, U32),
        Shl => (Op::Shl, U32, U32),
        UShr => (Op::Shr, U32, U32),
        IShr => (Op::Shr, I32, I32),
        IEq => (Op::Eq, U32, Bool),
        INe => (Op::Ne, U32, Bool),
        IntToFloat => (Op::Convert, I32, F32),
        UintToFloat => (Op::Convert, U32, F32),
        FloatToInt => (Op::Convert, F32, I32),
        FloatToUint => (Op::Convert, F32, U32),
        _ => return None,
    };
    let result = fold::component(op, from, to, &bits)? as u32;
    Some(if to == Bool { result.wrapping_neg() } else { result })
}
