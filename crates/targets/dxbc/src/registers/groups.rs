//! The temporaries that must share a register, because one operand names them all.

use base::{Arena, Table};
use smallvec::SmallVec;

use crate::code::{Instruction, Temp};

pub type Members = SmallVec<[Temp; 4]>;
pub type Pins = Arena<Temp, Option<u8>>;

/// A group is known by one of the temporaries that have been in it. At first each is alone.
#[derive(Default)]
pub struct Groups {
    leaders: Table<Temp, Option<Temp>>,
    members: Table<Temp, Option<Members>>,
}

impl Groups {
    pub fn of(&self, temp: Temp) -> Temp {
        self.leaders[temp].unwrap_or(temp)
    }

    pub fn members(&self, group: Temp) -> Members {
        self.members[group].clone().unwrap_or_else(|| [group][..].into())
    }

    /// Makes these the whole of a group.
    pub fn set(&mut self, members: Members) {
        members.iter().for_each(|&member| self.leaders[member] = Some(members[0]));
        let leader = members[0];
        self.members[leader] = Some(members);
    }

    /// Puts the temporaries of each set into one register, or if there is no room for all, changes nothing.
    pub fn join(&mut self, pins: &Pins, sets: impl IntoIterator<Item = impl IntoIterator<Item = Temp>>) -> bool {
        let mut planned = SmallVec::<[Members; 4]>::new();
        for set in sets {
            let mut joined = Members::new();
            for temp in set {
                if !joined.contains(&temp) {
                    let earlier = planned.iter().position(|it| it.contains(&temp));
                    joined.extend(earlier.map_or_else(|| self.members(self.of(temp)), |at| planned.swap_remove(at)));
                }
                if joined.len() > 4 {
                    return false;
                }
            }
            if !fit(joined.iter().map(|&temp| pins[temp])) {
                return false;
            }
            planned.extend((joined.len() > 1).then_some(joined));
        }
        planned.into_iter().for_each(|members| self.set(members));
        true
    }

    /// Whether the lanes of two like instructions can be those of one. If so, their operands now share registers.
    pub fn join_lanes(&mut self, pins: &Pins, a: &Instruction, b: &Instruction) -> bool {
        let pairs = || a.operands.iter().zip(&b.operands);
        a.result().len() + b.result().len() <= 4
            && pairs().all(|(a, b)| a.words[0].shape() == b.words[0].shape())
            && self.join(pins, pairs().map(|(a, b)| a.temps().chain(b.temps())))
    }
}

/// Whether no two temporaries need the same component.
pub fn fit(pins: impl Iterator<Item = Option<u8>>) -> bool {
    let mut taken = [false; 4];
    pins.flatten().all(|pin| !std::mem::replace(&mut taken[usize::from(pin)], true))
}
