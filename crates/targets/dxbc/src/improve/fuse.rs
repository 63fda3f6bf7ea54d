//! Makes one instruction of two: a product and a sum, or a shift and a mask.

use smallvec::SmallVec;

use crate::code::{Code, Instruction, Modifier, Operand, Role, Uses, Word};
use crate::opcode::Opcode;

/// The opcode and operands that stand for one lane of the two.
type Fused = (Opcode, [Word; 3]);

pub fn run(code: &mut Code, has_bit_fields: bool) {
    let uses = code.uses();
    for at in 0..code.instructions.len() {
        let outer = &code.instructions[at];
        let is_candidate =
            matches!(outer.opcode, Opcode::Add | Opcode::IAdd) || has_bit_fields && outer.opcode == Opcode::And;
        if !is_candidate || outer.is_precise {
            continue;
        }
        let all_lanes = |operand: usize| -> Option<SmallVec<[Fused; 4]>> {
            (0..outer.result().len()).map(|lane| fuse_lane(code, &uses, outer, operand, lane)).collect()
        };
        if let Some(lanes) = all_lanes(1).or_else(|| all_lanes(2)) {
            let operand =
                |at: usize| Operand { role: Role::Parallel, words: lanes.iter().map(|it| it.1[at]).collect() };
            let outer = &mut code.instructions[at];
            outer.opcode = lanes[0].0;
            outer.operands.splice(1.., (0..3).map(operand));
        }
    }
}

fn fuse_lane(code: &Code, uses: &Uses, outer: &Instruction, operand: usize, lane: usize) -> Option<Fused> {
    let (word, other) = (outer.operands[operand].words[lane], outer.operands[3 - operand].words[lane]);
    let temp = word.temp()?;
    let (&[writer], 1) = (&uses.writers[temp][..], uses.readers[temp].len()) else { return None };
    let inner = Some(&code.instructions[writer as usize]).filter(|it| !it.is_precise && it.operands.len() == 3)?;
    let at = inner.result().iter().position(|it| it.temp() == Some(temp))?;
    let factors = || [1, 2].map(|operand| inner.operands[operand].words[at]);
    Some(match (inner.opcode, outer.opcode, word.modifier) {
        (Opcode::Mul, Opcode::Add, Modifier::None | Modifier::Negate) => {
            let [a, b] = factors();
            (Opcode::Mad, [if word.modifier == Modifier::None { a } else { a.negated() }, b, other])
        }
        (Opcode::IMul | Opcode::Shl, Opcode::IAdd, _) => {
            let [a, b] = factors();
            let b = if inner.opcode == Opcode::Shl { Word::literal(1u32.wrapping_shl(b.bits()?)) } else { b };
            (Opcode::IMad, [a, if word.modifier == Modifier::None { b } else { b.negated_integer() }, other])
        }
        (Opcode::UShr, Opcode::And, _) => {
            let ([value, offset], mask) = (factors(), other.bits()?);
            let width = mask.checked_add(1).filter(|it| it.is_power_of_two())?.ilog2();
            (Opcode::UExtract, [Word::literal(width), offset, value])
        }
        _ => return None,
    })
}
