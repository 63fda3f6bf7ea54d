//! Joins loads, and stores, of neighbouring words in a buffer or in group-shared memory.

use crate::code::{Code, Instruction, Source, Word};
use crate::opcode::{Kind, Opcode};

/// How far back a partner is looked for.
const WINDOW: usize = 48;

pub fn join(code: &mut Code) {
    for at in 0..code.instructions.len() {
        let (before, [this, ..]) = code.instructions.split_at_mut(at) else { continue };
        if offset_of(this).is_none() {
            continue;
        }
        if this.opcode.kind() == Kind::Load {
            let mut earlier = before.iter_mut().rev().take(WINDOW).take_while(|it| !it.opcode.has_effect());
            if earlier.any(|other| join_loads(other, this)) {
                this.remove();
            }
        } else {
            let is_access = |it: &&mut Instruction| it.opcode.has_effect() || it.opcode.kind() == Kind::Load;
            if let Some(other) = before.iter_mut().rev().take(WINDOW).find(is_access) {
                join_stores(other, this);
            }
        }
    }
    code.sweep();
}

/// The operand that is the byte offset, and that offset in words if it is known.
fn offset_of(instruction: &Instruction) -> Option<(usize, u32)> {
    let operand = match instruction.opcode {
        Opcode::LoadRaw | Opcode::StoreRaw => 1,
        Opcode::LoadStructured | Opcode::StoreStructured => 2,
        _ => return None,
    };
    instruction.operands[operand].words[0].bits().filter(|bytes| bytes % 4 == 0).map(|bytes| (operand, bytes / 4))
}

/// The offsets of two accesses that differ in nothing else. `memory` is the operand that names it.
fn offsets(a: &Instruction, b: &Instruction, memory: usize) -> Option<(usize, [u32; 2])> {
    let ((operand, first), (_, second)) = (offset_of(a).filter(|_| a.opcode == b.opcode)?, offset_of(b)?);
    let place = |it: &Instruction| it.operands[memory].words[0].place();
    (place(a) == place(b) && a.operands[1..operand] == b.operands[1..operand]).then_some((operand, [first, second]))
}

fn join_loads(earlier: &mut Instruction, later: &Instruction) -> bool {
    let memory = later.operands.len() - 1;
    let Some((operand, starts)) = offsets(earlier, later, memory) else { return false };
    let each = [&*earlier, later].into_iter().zip(starts);
    let words: Vec<u32> = each
        .flat_map(|(load, start)| load.operands[memory].words.iter().map(move |it| start + it.component()))
        .collect();
    let first = words.iter().copied().min().unwrap_or(0);
    if words.len() > 4 || words.iter().any(|word| word - first >= 4) {
        return false;
    }
    earlier.append_lanes(later);
    earlier.operands[operand].words[0] = Word::literal(4 * first);
    renumber(&mut earlier.operands[memory].words, words.iter().map(|word| word - first));
    true
}

fn join_stores(earlier: &mut Instruction, later: &mut Instruction) {
    let Some((operand, starts)) = offsets(earlier, later, 0) else { return };
    let (len, shape) = (earlier.result().len(), |it: &Instruction| it.operands[operand + 1].words[0].shape());
    if starts[0] + len as u32 == starts[1] && len + later.result().len() <= 4 && shape(earlier) == shape(later) {
        earlier.append_lanes(later);
        renumber(&mut earlier.operands[0].words, 0..4);
        std::mem::swap(earlier, later);
        earlier.remove();
    }
}

fn renumber(words: &mut [Word], components: impl Iterator<Item = u32>) {
    for (word, number) in words.iter_mut().zip(components) {
        if let Source::Fixed(_, component) = &mut word.source {
            *component = number as u8;
        }
    }
}
