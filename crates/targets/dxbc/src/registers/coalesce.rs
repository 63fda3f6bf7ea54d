//! Gives the two sides of a move one component, where they are never live together.

use base::Table;
use smallvec::SmallVec;

use super::groups::{self, Groups, Members};
use super::liveness::Range;
use crate::code::{Code, Instruction, Modifier, Temp};
use crate::opcode::Opcode;

/// How many of the following moves are considered together with one.
const WINDOW: usize = 16;

/// The temporary that each one has become.
#[derive(Default)]
pub struct Aliases(Table<Temp, Option<Temp>>);

impl Aliases {
    pub fn resolve(&self, mut temp: Temp) -> Temp {
        while let Some(next) = self.0[temp] {
            temp = next;
        }
        temp
    }
}

pub fn run(code: &mut Code, groups: &mut Groups, ranges: &mut Table<Temp, Range>) -> Aliases {
    let mut aliases = Aliases::default();
    for at in 0..code.instructions.len() {
        let sides = |it: &Instruction| sides(it).map(|pair| pair.map(|temp| aliases.resolve(temp)));
        let Some(first) = sides(&code.instructions[at]) else { continue };
        // The moves between two groups go together, since half of them might not leave room for the rest.
        let (both, mut pairs) = (first.map(|temp| groups.of(temp)), SmallVec::<[[Temp; 2]; 4]>::new());
        for pair in moves_from(code, at).filter_map(sides) {
            let is_new = pair[0] != pair[1] && !pairs.iter().flatten().any(|temp| pair.contains(temp));
            let pins = pair.map(|temp| code.pins[temp]);
            let can_share = pins.contains(&None) || pins[0] == pins[1];
            if is_new
                && can_share
                && pair.map(|temp| groups.of(temp)) == both
                && !ranges[pair[0]].meets(&ranges[pair[1]])
            {
                // The longer range stays, which keeps chains of aliases short.
                pairs.push(if ranges[pair[0]].len() < ranges[pair[1]].len() { [pair[1], pair[0]] } else { pair });
            }
        }
        let distinct = &both[..if both[0] == both[1] { 1 } else { 2 }];
        let all = distinct.iter().flat_map(|&group| groups.members(group));
        let members: Members = all.filter(|&temp| pairs.iter().all(|pair| pair[1] != temp)).collect();
        let pin = |&temp: &Temp| {
            code.pins[temp].or(pairs.iter().find(|pair| pair[0] == temp).and_then(|pair| code.pins[pair[1]]))
        };
        if pairs.is_empty() || members.len() > 4 || !groups::fit(members.iter().map(pin)) {
            continue;
        }
        groups.set(members);
        for [kept, gone] in pairs {
            let range = std::mem::take(&mut ranges[gone]);
            ranges[kept].absorb(range);
            (aliases.0[gone], code.pins[kept]) = (Some(kept), code.pins[kept].or(code.pins[gone]));
        }
    }
    bring_moves_together(code, groups, &aliases);
    aliases
}

fn moves_from(code: &Code, at: usize) -> impl Iterator<Item = &Instruction> {
    code.instructions[at..].iter().take(WINDOW).take_while(|it| it.opcode == Opcode::Move && !it.saturates())
}

/// The target and the source of a plain move of one temporary.
fn sides(instruction: &Instruction) -> Option<[Temp; 2]> {
    let (Opcode::Move, false, &[to]) = (instruction.opcode, instruction.saturates(), instruction.result()) else {
        return None;
    };
    let from = instruction.operands[1].words[0];
    Some([to.temp()?, from.temp().filter(|_| from.modifier == Modifier::None)?])
}

/// The moves that are left become fewer instructions if they go between the same registers.
fn bring_moves_together(code: &Code, groups: &mut Groups, aliases: &Aliases) {
    let is_left = |it: &&Instruction| sides(it).is_none_or(|[to, from]| aliases.resolve(to) != aliases.resolve(from));
    for at in (0..code.instructions.len()).filter(|&at| is_left(&&code.instructions[at])) {
        let mut moves = moves_from(code, at).filter(is_left);
        let Some(first) = moves.next() else { continue };
        moves.any(|other| {
            let pairs = || first.operands.iter().zip(&other.operands);
            let temps = pairs().map(|(a, b)| a.temps().chain(b.temps()).map(|temp| aliases.resolve(temp)));
            pairs().all(|(a, b)| a.words[0].shape() == b.words[0].shape()) && groups.join(&code.pins, temps)
        });
    }
}
