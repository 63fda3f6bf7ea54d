//! Joins like instructions that do not depend on each other, where their operands can share registers.

use base::Table;

use super::groups::Groups;
use crate::code::{Code, Instruction, Temp};
use crate::opcode::{Kind, Opcode};

/// How far an instruction may move up.
const WINDOW: usize = 32;

pub fn run(code: &mut Code, groups: &mut Groups) {
    // What is copied should end up in its target's register, and a full group could not.
    let mut is_copied = Table::<Temp, bool>::new();
    for copy in code.instructions.iter().filter(|it| is_copy(it) && it.result()[0].temp().is_some()) {
        copy.operands[1].temps().for_each(|temp| is_copied[temp] = true);
    }
    let is_candidate = |it: &Instruction| it.opcode.is_componentwise() && !is_copy(it) && it.result().len() < 4;
    let copied = |it: &Instruction| it.written().any(|temp| is_copied[temp]);

    // For each temporary, the first position at which it can be read.
    let (mut ready, mut start) = (Table::<Temp, usize>::new(), 0);
    let mut done = Vec::<Instruction>::with_capacity(code.instructions.len());
    for instruction in std::mem::take(&mut code.instructions) {
        let mut partner = None;
        if is_candidate(&instruction) {
            let mut earliest = start.max(done.len().saturating_sub(WINDOW));
            code.places.visit_reads(&instruction, |temp| earliest = earliest.max(ready[temp]));
            partner = (earliest..done.len()).rev().find(|&at| {
                let other = &done[at];
                other.is_like(&instruction)
                    && !copied(other)
                    && !copied(&instruction)
                    && groups.join_lanes(&code.pins, other, &instruction)
            });
        }
        instruction.written().for_each(|temp| ready[temp] = partner.unwrap_or(done.len()) + 1);
        if matches!(instruction.opcode.kind(), Kind::Flow | Kind::Emit) {
            start = done.len();
        }
        match partner {
            Some(at) => done[at].append_lanes(&instruction),
            None => done.push(instruction),
        }
    }
    code.instructions = done;
}

/// Moves are joined last of all, once it is known which of them stay.
fn is_copy(instruction: &Instruction) -> bool {
    instruction.opcode == Opcode::Move && !instruction.saturates()
}
