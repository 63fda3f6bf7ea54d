//! Where each temporary holds a value that is still needed.
//!
//! Instruction `i` reads at time `2 * i` and writes at `2 * i + 1`.

use base::Table;
use smallvec::SmallVec;

use crate::code::{Code, Temp};
use crate::opcode::{Kind, Opcode};

/// Half-open intervals of time, in order and apart.
#[derive(Clone, Default)]
pub struct Range(SmallVec<[(u32, u32); 2]>);

impl Range {
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// From its first time to its last.
    pub fn hull(&self) -> Option<(u32, u32)> {
        Some((self.0.first()?.0, self.0.last()?.1))
    }

    pub fn meets(&self, other: &Range) -> bool {
        let (short, long) = if self.len() < other.len() { (self, other) } else { (other, self) };
        let meets = |&(start, end): &(u32, u32)| {
            long.0.get(long.0.partition_point(|it| it.1 <= start)).is_some_and(|it| it.0 < end)
        };
        short.0.iter().any(meets)
    }

    /// Adds a range that it does not meet.
    pub fn absorb(&mut self, mut other: Range) {
        if other.len() > self.len() {
            std::mem::swap(self, &mut other);
        }
        for interval in other.0 {
            self.0.insert(self.0.partition_point(|it| it.0 < interval.0), interval);
        }
    }
}

/// A run of instructions, of which only the last may be a branch or a label.
#[derive(Default)]
struct Block {
    start: u32,
    end: u32,
    predecessors: SmallVec<[u32; 2]>,
}

/// A construct that has begun.
struct Open {
    opcode: Opcode,
    /// The block that ends with its first instruction.
    head: u32,
    /// The blocks that go on after its end.
    leavers: SmallVec<[u32; 2]>,
}

fn blocks(code: &Code) -> Vec<Block> {
    let (mut blocks, mut open) = (vec![Block::default()], Vec::<Open>::new());
    for (next, instruction) in (1..).zip(&code.instructions).filter(|it| it.1.opcode.kind() == Kind::Flow) {
        let (opcode, this) = (instruction.opcode, blocks.len() as u32 - 1);
        blocks[this as usize].end = next;
        let mut predecessors = SmallVec::new();
        match (opcode, open.last_mut()) {
            (Opcode::If | Opcode::Loop | Opcode::Switch, _) => {
                predecessors.extend((opcode != Opcode::Switch).then_some(this));
                open.push(Open { opcode, head: this, leavers: SmallVec::new() });
            }
            (Opcode::Else, Some(branch)) => {
                branch.leavers.push(this);
                predecessors.push(branch.head);
            }
            (Opcode::Case | Opcode::Default, Some(switch)) => predecessors.extend([switch.head, this]),
            (Opcode::Break, _) => {
                open.iter_mut().rfind(|it| it.opcode != Opcode::If).into_iter().for_each(|it| it.leavers.push(this))
            }
            // Selection gives each `if` an `else`, and each `switch` a `default`.
            (Opcode::EndIf | Opcode::EndSwitch | Opcode::EndLoop, Some(construct)) => {
                predecessors = std::mem::take(&mut construct.leavers);
                match opcode {
                    Opcode::EndLoop => blocks[construct.head as usize + 1].predecessors.push(this),
                    _ => predecessors.push(this),
                }
                open.pop();
            }
            _ => {}
        }
        blocks.push(Block { start: next, end: next, predecessors });
    }
    blocks
}

pub fn ranges(code: &Code) -> Table<Temp, Range> {
    let (blocks, uses, mut ranges) = (blocks(code), code.uses(), Table::<Temp, Range>::new());
    // The temporary for which each block was last entered from its end.
    let mut visited = vec![None; blocks.len()];
    let (mut pending, mut intervals) = (Vec::new(), Vec::new());
    for temp in code.pins.keys().filter(|&temp| !uses.writers[temp].is_empty()) {
        let writers = &uses.writers[temp];
        intervals.extend(writers.iter().map(|at| (2 * at + 1, 2 * at + 2)));
        pending
            .extend(uses.readers[temp].iter().map(|&at| (blocks.partition_point(|it| it.start <= at) - 1, 2 * at + 1)));
        while let Some((block, end)) = pending.pop() {
            let block = &blocks[block];
            match writers[..writers.partition_point(|at| 2 * at + 1 < end)].last().filter(|&&at| at >= block.start) {
                Some(at) => intervals.push((2 * at + 1, end)),
                None => {
                    intervals.push((2 * block.start, end));
                    let unvisited = block
                        .predecessors
                        .iter()
                        .map(|&it| it as usize)
                        .filter(|&it| visited[it].replace(temp) != Some(temp));
                    pending.extend(unvisited.map(|it| (it, 2 * blocks[it].end)));
                }
            }
        }
        intervals.sort_unstable();
        for (start, end) in intervals.drain(..) {
            match ranges[temp].0.last_mut().filter(|last| start <= last.1) {
                Some(last) => last.1 = last.1.max(end),
                None => ranges[temp].0.push((start, end)),
            }
        }
    }
    ranges
}
