//! The slots that a shader takes, so that a pipeline can choose ones that hold for all of its shaders.

use crate::{Element, Module, Placements, ResourceId};

/// What takes a slot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Owner {
    Resource(ResourceId),
    /// Where each element of an array is a variable of its own.
    Element(Element),
    Counter(Element),
    /// A texture of GLSL, with the sampler that it is combined with.
    Pair(Element, Option<Element>),
    /// Something that the writer adds, by the hash of its name.
    Added(u64),
}

impl Owner {
    pub fn named(name: &str) -> Owner {
        Owner::Added(std::hash::BuildHasher::hash_one(base::HashSet::<()>::default().hasher(), name))
    }
}

/// A run of slots that a lone compile would take.
#[derive(Clone, Copy, Debug)]
pub struct Claim {
    pub owner: Owner,
    /// Tells apart the rows of slots that one space has, such as Metal's buffers and textures.
    pub table: u8,
    pub space: u32,
    pub first: u32,
    pub count: u32,
    /// How many slots the table has.
    pub limit: u32,
}

impl Claim {
    /// In a target's only table, which has no end.
    pub fn new(owner: Owner, (space, first): (u32, u32), count: u32) -> Claim {
        Claim { owner, table: 0, space, first, count, limit: u32::MAX }
    }
}

impl Module {
    /// The first slot, if a pipeline has chosen it.
    pub fn pinned(&self, owner: Owner) -> Option<u32> {
        self.pins.iter().find(|pin| pin.0 == owner).map(|pin| pin.1)
    }
}

impl Placements {
    /// Records a claim, and gives the first slot: the pipeline's choice, or else the claim's own.
    pub fn claim(&mut self, module: &Module, claim: Claim) -> u32 {
        self.claims.push(claim);
        module.pinned(claim.owner).unwrap_or(claim.first)
    }
}
