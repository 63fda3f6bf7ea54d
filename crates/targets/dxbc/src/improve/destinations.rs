//! Lets an instruction write its result where a later move would put it: into an output, or saturated.

use base::HashMap;
use smallvec::SmallVec;

use crate::code::{Code, Instruction, Temp, Uses, Word, Words};
use crate::opcode::{File, Kind, Opcode, controls};

/// One lane of a move.
#[derive(Clone, Copy)]
struct Copied {
    /// The move's position.
    by: usize,
    to: Word,
    saturates: bool,
}

struct Forwarder<'a> {
    code: &'a mut Code,
    uses: Uses,
    /// For each instruction: how many branches, labels and vertices come before it, and how deeply it is nested.
    stretches: Vec<(u32, u32)>,
    /// Whether outputs are written more than once.
    emits: bool,
    /// The outputs that stand for the results of constructs.
    replaced: HashMap<Temp, Words>,
}

pub fn forward(code: &mut Code) {
    let (mut stretch, mut depth, mut emits) = (0, 0, false);
    let place = |it: &Instruction| {
        emits |= it.opcode.kind() == Kind::Emit;
        stretch += u32::from(matches!(it.opcode.kind(), Kind::Flow | Kind::Emit));
        depth += u32::from(matches!(it.opcode, Opcode::If | Opcode::Loop | Opcode::Switch));
        depth -= u32::from(matches!(it.opcode, Opcode::EndIf | Opcode::EndLoop | Opcode::EndSwitch));
        (stretch, depth)
    };
    let stretches = code.instructions.iter().map(place).collect();
    let mut it = Forwarder { uses: code.uses(), code, stretches, emits, replaced: HashMap::default() };
    for at in (0..it.code.instructions.len()).rev() {
        it.forward_variable(at);
        it.forward_result(at);
    }
    code.sweep();
}

impl Forwarder<'_> {
    /// Where a temporary is copied, if nothing else reads it.
    fn copies(&self, temp: Temp) -> Option<SmallVec<[Copied; 4]>> {
        let mut copies = SmallVec::new();
        for &by in &self.uses.readers[temp] {
            let reader = Some(&self.code.instructions[by as usize]).filter(|it| it.opcode == Opcode::Move)?;
            for (&to, &from) in reader.result().iter().zip(&reader.operands[1].words) {
                if from == temp.into() && copies.len() < 4 {
                    copies.push(Copied { by: by as usize, to, saturates: reader.saturates() });
                } else if [to, from].into_iter().any(|word| self.code.places.temps_in(word).any(|it| it == temp)) {
                    return None;
                }
            }
            copies.last().filter(|it: &&Copied| it.by == by as usize)?;
        }
        Some(copies).filter(|it| !it.is_empty())
    }

    fn is_output(&self, word: Word) -> bool {
        self.code.places.of(word).is_some_and(|place| place.file.is_output() && place.precision == 0)
    }

    /// Whether a move is the one place where its output is written.
    fn is_final(&self, copy: &Copied) -> bool {
        !self.emits && self.stretches[copy.by].1 == 0
    }

    fn drop_copies(&mut self, copies: &[Copied]) {
        for copy in copies {
            let instruction = &mut self.code.instructions[copy.by];
            let kept: SmallVec<[usize; 4]> =
                (0..instruction.result().len()).filter(|&at| instruction.result()[at] != copy.to).collect();
            if kept.is_empty() { instruction.remove() } else { instruction.pick_lanes(&kept) }
        }
    }

    /// A move to the result of a construct, which is then only output, writes that output instead.
    fn forward_variable(&mut self, at: usize) {
        let &[word] = self.code.instructions[at].result() else { return };
        let Some(temp) = word.temp().filter(|&temp| self.uses.writers[temp].len() > 1) else { return };
        if self.uses.writers[temp].last() == Some(&(at as u32))
            && let Some(copies) = self.copies(temp)
            && copies.iter().all(|it| {
                self.is_output(it.to) && self.is_final(it) && !it.saturates && it.to.place() == copies[0].to.place()
            })
        {
            self.drop_copies(&copies);
            self.replaced.insert(temp, copies.iter().map(|it| it.to).collect());
        }
        if let Some(outputs) = self.replaced.get(&temp) {
            let instruction = &mut self.code.instructions[at];
            instruction.pick_lanes(&[0; 4][..outputs.len()]);
            instruction.operands[0].words.clone_from(outputs);
        }
    }

    fn forward_result(&mut self, at: usize) -> Option<()> {
        let instruction = &self.code.instructions[at];
        let opcode = instruction.opcode;
        if opcode.has_effect() || opcode.has_status() || opcode.kind() == Kind::Double {
            return None;
        }
        let (mut lanes, mut copies) = (SmallVec::<[usize; 4]>::new(), SmallVec::<[Copied; 4]>::new());
        for (lane, word) in instruction.result().iter().enumerate() {
            copies.extend(self.copies(word.temp().filter(|&temp| self.uses.writers[temp].len() == 1)?)?);
            lanes.resize(copies.len(), lane);
        }
        let first = *copies.first().filter(|_| copies.len() <= 4)?;
        let fits = |it: &Copied| match it.to.place() {
            Some(_) => self.is_output(it.to) && (self.is_final(it) || self.stretches[it.by] == self.stretches[at]),
            None => it.saturates,
        };
        let is_alike = |it: &Copied| (it.saturates, it.to.place()) == (first.saturates, first.to.place());
        // Only arithmetic is sure to give the same number in several components.
        let can_repeat = opcode.is_componentwise() || opcode.is_dot();
        let reads_array = instruction.operands[1..].iter().any(|it| it.words.iter().any(|&word| self.is_array(word)));
        if !copies.iter().all(|it| fits(it) && is_alike(it))
            || first.saturates && (!opcode.can_saturate() || reads_array)
            || copies.len() > instruction.result().len() && !can_repeat
        {
            return None;
        }
        self.drop_copies(&copies);
        let instruction = &mut self.code.instructions[at];
        instruction.pick_lanes(&lanes);
        instruction.operands[0].words = copies.iter().map(|it| it.to).collect();
        instruction.controls |= if first.saturates { controls::SATURATE } else { 0 };
        Some(())
    }

    fn is_array(&self, word: Word) -> bool {
        self.code.places.of(word).is_some_and(|place| place.file == File::Array)
    }
}
