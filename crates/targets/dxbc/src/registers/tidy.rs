//! The last pass: drops and joins moves, and gives branches their short forms.

use crate::code::{Code, Instruction, Operand, Word};
use crate::opcode::{File, Opcode, controls};

/// How many moves one may pass.
const WINDOW: usize = 16;

pub fn run(code: &mut Code) {
    let mut done = Vec::<Instruction>::with_capacity(code.instructions.len());
    for instruction in std::mem::take(&mut code.instructions) {
        let is_absorbed = match instruction.opcode {
            Opcode::Move => is_idle(&instruction) || join_move(code, &mut done, &instruction),
            Opcode::Else => invert(&mut done),
            Opcode::EndIf => shorten_branch(&mut done),
            _ => false,
        };
        if !is_absorbed {
            done.push(instruction);
        }
    }
    code.instructions = done;
}

fn is_idle(copy: &Instruction) -> bool {
    !copy.saturates()
        && copy.result().iter().zip(&copy.operands[1].words).all(|(to, from)| to == from || *from == Word::UNSET)
}

fn join_move(code: &Code, done: &mut [Instruction], copy: &Instruction) -> bool {
    let touches = |writer: &Instruction, operand: &Operand| {
        writer.result().iter().any(|&written| operand.words.iter().any(|&word| depends(code, word, written)))
    };
    for other in done.iter_mut().rev().take(WINDOW).take_while(|it| it.opcode == Opcode::Move) {
        if copy.operands.iter().any(|operand| touches(other, operand)) {
            return false;
        }
        let pairs = || other.operands.iter().zip(&copy.operands);
        if other.is_like(copy) && pairs().all(|(a, b)| a.words[0].shape() == b.words[0].shape()) {
            other.append_lanes(copy);
            return true;
        } else if other.operands.iter().any(|operand| touches(copy, operand)) {
            return false;
        }
    }
    false
}

/// Whether writing one word may change another, or its address.
fn depends(code: &Code, word: Word, written: Word) -> bool {
    let (Some(place), Some(target)) = (code.places.of(word), code.places.of(written)) else { return false };
    let home = target.row.filter(|_| target.file == File::Temp).map(|row| (row.offset, written.component() as u8));
    let is_computed = place.temps().chain(target.temps()).next().is_some();
    let may_be_same = place == target || is_computed && (place.file, place.id) == (target.file, target.id);
    may_be_same && word.component() == written.component() || place.temps().any(|temp| Some(code.homes[temp]) == home)
}

/// At an `else` after an empty arm, turns the test round.
fn invert(done: &mut [Instruction]) -> bool {
    done.last_mut().filter(|it| it.opcode == Opcode::If).map(|it| it.controls ^= controls::IF_NOT_ZERO).is_some()
}

/// At an `endif`, drops what is empty. A lone `break`, `ret` or `discard` takes the test itself.
fn shorten_branch(done: &mut Vec<Instruction>) -> bool {
    done.pop_if(|it| it.opcode == Opcode::Else);
    if done.pop_if(|it| it.opcode == Opcode::If).is_some() {
        return true;
    }
    let [.., test, only] = &mut done[..] else { return false };
    test.opcode = match (test.opcode, only.opcode) {
        (Opcode::If, Opcode::Break) => Opcode::BreakIf,
        (Opcode::If, Opcode::Return) => Opcode::ReturnIf,
        (Opcode::If, Opcode::Discard) if only.operands[0].words[0] == Word::TRUE && only.controls != 0 => {
            Opcode::Discard
        }
        _ => return false,
    };
    done.pop();
    true
}
