//! Removes the components that nothing needs.

use base::Table;
use smallvec::SmallVec;

use crate::code::{Code, Instruction, Role, Temp};
use crate::opcode::Kind;

pub fn remove(code: &mut Code) {
    let live = live_temps(code);
    for instruction in &mut code.instructions {
        let is_live = |&lane: &usize| instruction.result()[lane].temp().is_none_or(|temp| live[temp]);
        let lanes: SmallVec<[usize; 4]> = (0..instruction.result().len()).filter(is_live).collect();
        if lanes.len() == instruction.result().len() {
            continue;
        }
        if let Some(opcode) = instruction.opcode.without_result() {
            instruction.opcode = opcode;
            instruction.operands.remove(0);
        } else if !instruction.opcode.has_effect() && !instruction.written().any(|temp| live[temp]) {
            instruction.remove();
        } else if instruction.opcode.kind() != Kind::Double {
            instruction.pick_lanes(if lanes.is_empty() { &[0] } else { &lanes });
        }
    }
    code.sweep();
}

fn live_temps(code: &Code) -> Table<Temp, bool> {
    let (writers, mut live, mut pending) = (code.uses().writers, Table::<Temp, bool>::new(), Vec::new());
    let is_root = |it: &&Instruction| it.opcode.has_effect() || it.result().iter().any(|word| word.place().is_some());
    code.instructions.iter().filter(is_root).for_each(|root| code.places.visit_reads(root, |temp| pending.push(temp)));
    while let Some(temp) = pending.pop() {
        if std::mem::replace(&mut live[temp], true) {
            continue;
        }
        for &at in &writers[temp] {
            let writer = &code.instructions[at as usize];
            let lane = writer.result().iter().position(|word| word.temp() == Some(temp)).unwrap_or(0);
            for operand in writer.operands.iter().filter(|it| !it.is_written()) {
                let words = if operand.role == Role::Parallel { &operand.words[lane..=lane] } else { &operand.words };
                pending.extend(words.iter().flat_map(|&word| code.places.temps_in(word)));
            }
        }
    }
    live
}
