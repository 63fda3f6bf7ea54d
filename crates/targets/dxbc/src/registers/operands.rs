//! Brings the words of each operand into one register: by splitting the instruction, or by copying them.

use base::HashMap;
use smallvec::SmallVec;

use super::groups::Groups;
use crate::code::{Code, Instruction, Modifier, Operand, Shape, Word, Words};
use crate::opcode::Kind;

struct Gatherer<'a> {
    code: &'a mut Code,
    groups: &'a mut Groups,
    /// What operands have become since the last branch or label.
    gathered: HashMap<Words, Words>,
}

pub fn gather(code: &mut Code, groups: &mut Groups) {
    let instructions = std::mem::take(&mut code.instructions);
    code.instructions.reserve(instructions.len());
    let mut it = Gatherer { code, groups, gathered: HashMap::default() };
    for mut instruction in instructions {
        if instruction.opcode.is_componentwise() {
            it.split(instruction);
            continue;
        }
        for operand in instruction.operands.iter_mut().filter(|operand| operand.words.len() > 1) {
            it.operand(operand, instruction.span);
        }
        if instruction.opcode.kind() == Kind::Flow && !it.gathered.is_empty() {
            it.gathered = HashMap::default();
        }
        it.code.instructions.push(instruction);
    }
}

impl Gatherer<'_> {
    /// Whether the words can be one operand. If so, their temporaries now share a register.
    fn join<'w>(&mut self, operands: impl Iterator<Item = &'w Operand> + Clone) -> bool {
        let is_uniform = |operand: &Operand| {
            let mut shapes = operand.words.iter().filter(|&&it| it != Word::UNSET).map(|it| it.shape());
            shapes.next().is_none_or(|first| shapes.all(|shape| shape == first))
        };
        operands.clone().all(is_uniform) && self.groups.join(&self.code.pins, operands.map(Operand::temps))
    }

    fn split(&mut self, instruction: Instruction) {
        if instruction.result().len() == 1 || self.join(instruction.operands.iter()) {
            return self.code.instructions.push(instruction);
        }
        let mut parts = SmallVec::<[Instruction; 4]>::new();
        for lane in 0..instruction.result().len() {
            let mut single = instruction.clone();
            single.pick_lanes(&[lane]);
            match parts.iter().position(|part| self.groups.join_lanes(&self.code.pins, part, &single)) {
                Some(at) => parts[at].append_lanes(&single),
                None => parts.push(single),
            }
        }
        self.code.instructions.extend(parts);
    }

    fn operand(&mut self, operand: &mut Operand, span: base::Span) {
        if self.join([&*operand].into_iter()) {
            return;
        } else if let Some(known) = self.gathered.get(&operand.words) {
            return operand.words.clone_from(known);
        }
        // The copies join the first plain temporary, if its register has room.
        let is_plain = |word: &&Word| word.shape() == Shape::Temp(Modifier::None);
        let anchor = operand.words.iter().find(is_plain).and_then(|word| word.temp()).map(|temp| self.groups.of(temp));
        for anchor in [anchor, None] {
            let (mut words, mut copies) = (operand.words.clone(), SmallVec::<[(Word, Word); 4]>::new());
            for word in words.iter_mut().filter(|word| **word != Word::UNSET) {
                if is_plain(&&*word) && word.temp().map(|temp| self.groups.of(temp)) == anchor {
                    continue;
                }
                if copies.iter().all(|copy| copy.1 != *word) {
                    copies.push((self.code.temp().into(), *word));
                }
                *word = copies.iter().find(|copy| copy.1 == *word).map_or(*word, |copy| copy.0);
            }
            if self.groups.join(&self.code.pins, [words.iter().filter_map(|word| word.temp())]) {
                debug_assert!(copies.iter().all(|copy| copy.1.modifier != Modifier::NegateInteger));
                self.code.instructions.extend(copies.into_iter().map(|(to, from)| Instruction::copy(to, from, span)));
                self.gathered.insert(std::mem::replace(&mut operand.words, words.clone()), words);
                return;
            }
        }
    }
}
