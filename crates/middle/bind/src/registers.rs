//! The ranges of Direct3D's registers that resources have taken.

use base::{HashMap, OrderBy, Result, bail, error};
use ir::{Module, ResourceId};

/// The count of an array without a length.
pub const UNBOUNDED: u32 = u32::MAX;

/// A register class's letter, and a space.
pub type Bank = (char, u32);
/// The first and last register.
pub type Range = (u32, u32);

#[derive(Default)]
pub struct Registers {
    taken: HashMap<Bank, Vec<(Range, Option<ResourceId>)>>,
}

impl Registers {
    /// Takes a range that no other resource may have claimed.
    pub fn claim(&mut self, module: &Module, id: ResourceId, bank: Bank, range: Range) -> Result<()> {
        let ranges = self.taken.entry(bank).or_default();
        let mut overlapping = ranges.iter().filter(|(other, _)| other.0 <= range.1 && range.0 <= other.1);
        if let Some(other) = overlapping.find_map(|it| it.1) {
            let (this, other) = (&module.resources[id], &module.resources[other]);
            let error =
                error!(Overlap, this.span, "'{}' at {}{} overlaps '{}'", this.name, bank.0, range.0, other.name);
            return Err(error.label(other.span, "the other resource is here"));
        }
        ranges.push((range, Some(id)));
        Ok(())
    }

    /// Keeps a range from being given out.
    pub fn reserve(&mut self, bank: Bank, range: Range) {
        self.taken.entry(bank).or_default().push((range, None));
    }

    /// Gives out the lowest registers that are free, and returns the first.
    pub fn allocate(&mut self, module: &Module, id: ResourceId, bank: Bank, count: u32) -> Result<u32> {
        let (ranges, resource) = (self.taken.entry(bank).or_default(), &module.resources[id]);
        if let Some(first) = module.pinned(ir::Owner::Resource(id)) {
            ranges.push((range(first, count), Some(id)));
            return Ok(first);
        }
        ranges.order_by(|it| it.0);
        let mut first = 0u64;
        for &((start, end), _) in ranges.iter() {
            if count == UNBOUNDED || first + u64::from(count) > start.into() {
                first = first.max(u64::from(end) + 1);
            }
        }
        let Ok(first) = u32::try_from(first) else {
            bail!(Register, resource.span, "no register is left for '{}' in space {}", resource.name, bank.1);
        };
        ranges.push((range(first, count), Some(id)));
        Ok(first)
    }
}

pub fn range(first: u32, count: u32) -> Range {
    (first, if count == UNBOUNDED { u32::MAX } else { first.saturating_add(count - 1) })
}
