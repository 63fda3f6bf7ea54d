//! One choice of slots for all the shaders of a pipeline.

use base::{HashMap, OrderBy};
use ir::Claim;

/// What makes the claims of two shaders one.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Identity {
    pub name: String,
    /// Its kind, its register and whatever else must agree.
    pub details: String,
}

#[derive(Clone, Debug)]
pub struct Request {
    pub claim: Claim,
    pub identity: Identity,
    /// A block's file and first member. Two blocks are one if either agrees: files often reuse a name like `Constants`.
    pub block: Option<(String, String)>,
    /// The source or a flag gave this very slot, so it stays, even if that is another's too.
    pub is_fixed: bool,
    /// Whether its register has the number of its slot, and whether it has a register at all.
    pub keeps_number: bool,
    pub has_register: bool,
    pub is_used: bool,
}

/// The requests of several shaders for one thing.
struct Shared<'a> {
    best: &'a Request,
    blocks: Vec<&'a (String, String)>,
    count: u32,
    is_used: bool,
    first: u32,
}

impl Request {
    /// For something that the source does not declare.
    pub fn new(claim: Claim, identity: Identity) -> Request {
        Request {
            claim,
            identity,
            block: None,
            is_fixed: false,
            keeps_number: false,
            has_register: false,
            is_used: true,
        }
    }

    fn priority(&self) -> (bool, bool, bool) {
        (!self.is_fixed, !self.keeps_number, !self.has_register)
    }
}

/// The first slot for each request: its own where that is free, or else the next one. Fails with a request for which a
/// table has no room.
pub fn assign<'a>(requests: &[&'a Request]) -> Result<Vec<u32>, &'a Request> {
    let (mut all, mut known) = (Vec::<Shared>::new(), HashMap::<_, Vec<usize>>::default());
    let mut merge = |&request: &&'a Request| {
        let Claim { table, space, first, count, .. } = request.claim;
        let alike = known.entry((&request.identity, table, space, request.is_fixed.then_some(first))).or_default();
        let is_same = |&at: &usize| {
            request.block.as_ref().is_none_or(|own| all[at].blocks.iter().any(|it| it.0 == own.0 || it.1 == own.1))
        };
        let at = alike.iter().copied().find(is_same).unwrap_or_else(|| {
            all.push(Shared { best: request, blocks: Vec::new(), count, is_used: false, first });
            *alike.push_mut(all.len() - 1)
        });
        let shared = &mut all[at];
        if request.priority() < shared.best.priority() {
            shared.best = request;
        }
        (shared.count, shared.is_used) = (shared.count.max(count), shared.is_used || request.is_used);
        shared.blocks.extend(request.block.as_ref().filter(|own| !shared.blocks.contains(own)));
        at
    };
    let owners: Vec<usize> = requests.iter().map(&mut merge).collect();

    let mut order: Vec<usize> = (0..all.len()).collect();
    order
        .order_by(|&at| (!all[at].best.is_fixed, !all[at].is_used, all[at].count == u32::MAX, all[at].best.priority()));
    let mut taken = HashMap::<(u8, u32), Vec<(u64, u64)>>::default();
    // All that can stay where they are do so before any other moves into the way.
    for may_move in [false, true] {
        let mut waiting = Vec::new();
        for at in order {
            let Shared { best, count, is_used, .. } = all[at];
            let (claim, ranges) = (best.claim, taken.entry((best.claim.table, best.claim.space)).or_default());
            let fits = |&first: &u64| count == u32::MAX || first + u64::from(count) <= claim.limit.into();
            let free = [claim.first, 0].into_iter().map(|from| first_free(ranges, from, count)).find(fits);
            let first = if best.is_fixed { Some(claim.first) } else { free.and_then(|it| u32::try_from(it).ok()) };
            match first {
                Some(first) if may_move || first == claim.first && (is_used || best.is_fixed) => {
                    let range = (u64::from(first), u64::from(first) + u64::from(count));
                    ranges.insert(ranges.partition_point(|it| *it < range), range);
                    all[at].first = first;
                }
                None if may_move && is_used => return Err(best),
                _ => waiting.push(at),
            }
        }
        order = waiting;
    }
    Ok(owners.into_iter().map(|at| all[at].first).collect())
}

/// The ranges are in order.
fn first_free(ranges: &[(u64, u64)], from: u32, count: u32) -> u64 {
    let skip =
        |first: u64, &(start, end): &(u64, u64)| if start < first + u64::from(count) { first.max(end) } else { first };
    ranges.iter().fold(from.into(), skip)
}
