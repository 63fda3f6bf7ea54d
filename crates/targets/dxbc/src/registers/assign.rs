//! Gives each group of temporaries the first register that has enough free components.

use base::{OrderBy, Table};

use super::coalesce::Aliases;
use super::groups::{Groups, Members};
use super::liveness::Range;
use crate::code::{Code, Place, Source, Temp};
use crate::opcode::File;

/// Past this many, which Direct3D refuses anyway, no more time is spent on looking for room.
const SEARCHED: usize = 4096;

pub fn run(code: &mut Code, groups: &Groups, ranges: &Table<Temp, Range>, aliases: &Aliases) {
    let mut starts: Vec<(u32, Temp)> =
        code.pins.keys().filter_map(|temp| Some((ranges[temp].hull()?.0, temp))).collect();
    starts.sort_unstable();
    // For each component of each register, the time from which it is free.
    let (mut free, mut is_done) = (Vec::<[u32; 4]>::new(), Table::<Temp, bool>::new());
    for group in starts.into_iter().map(|(_, temp)| groups.of(temp)) {
        if std::mem::replace(&mut is_done[group], true) {
            continue;
        }
        let mut members = groups.members(group);
        members.order_by(|&temp| (code.pins[temp].is_none(), temp));
        let skipped = if free.len() > SEARCHED { free.len() } else { 0 };
        let try_register =
            |at: usize| Some((at, fit(code, ranges, &members, free.get(at).copied().unwrap_or_default())?));
        let (register, components) =
            (skipped..=free.len()).find_map(try_register).expect("a group fits an empty register");
        free.resize(free.len().max(register + 1), [0; 4]);
        for (&temp, component) in members.iter().zip(components) {
            free[register][usize::from(component)] =
                ranges[temp].hull().unwrap_or_default().1.max(free[register][usize::from(component)]);
            code.homes[temp] = (register as u32, component);
        }
    }
    code.registers = free.len() as u32;
    code.pins.keys().for_each(|temp| code.homes[temp] = code.homes[aliases.resolve(temp)]);

    let places: Vec<_> =
        (0..code.registers.max(1)).map(|row| code.places.intern(Place::row(File::Temp, row))).collect();
    for word in code.instructions.iter_mut().flat_map(|it| &mut it.operands).flat_map(|it| &mut it.words) {
        if let Source::Temp(temp) = word.source {
            let (register, component) = code.homes[temp];
            word.source = Source::Fixed(places[register as usize], component);
        }
    }
}

/// A component for each member.
fn fit(code: &Code, ranges: &Table<Temp, Range>, members: &Members, mut free: [u32; 4]) -> Option<[u8; 4]> {
    let mut components = [0; 4];
    for (&temp, chosen) in members.iter().zip(&mut components) {
        let start = ranges[temp].hull().map_or(u32::MAX - 1, |hull| hull.0);
        *chosen = (0..4).find(|&it| free[usize::from(it)] <= start && code.pins[temp].is_none_or(|pin| pin == it))?;
        free[usize::from(*chosen)] = u32::MAX;
    }
    Some(components)
}
