//! The names that the open blocks declare.

use base::{Span, Symbol};

use crate::scope::Entity;

#[derive(Clone, Copy)]
pub struct Local {
    pub name: Symbol,
    pub entity: Entity,
    pub span: Span,
    /// One more than the position of the local that it hides, or 0.
    hidden: u32,
}

/// One stack serves every open function. Each sees only the part above its own floor.
#[derive(Clone, Default)]
pub struct Locals {
    stack: Vec<Local>,
    /// For each symbol, one more than the position of its latest local, or 0.
    latest: Vec<u32>,
}

impl Locals {
    pub fn len(&self) -> usize {
        self.stack.len()
    }

    pub fn since(&self, floor: usize) -> &[Local] {
        &self.stack[floor..]
    }

    pub fn push(&mut self, name: Symbol, entity: Entity, span: Span) {
        if self.latest.len() <= name.0 as usize {
            self.latest.resize(name.0 as usize * 2 + 1, 0);
        }
        let hidden = std::mem::replace(&mut self.latest[name.0 as usize], self.stack.len() as u32 + 1);
        self.stack.push(Local { name, entity, span, hidden });
    }

    pub fn truncate(&mut self, len: usize) {
        for local in self.stack.drain(len..).rev() {
            self.latest[local.name.0 as usize] = local.hidden;
        }
    }

    /// The locals of one name above a floor, innermost first.
    #[inline]
    pub fn named(&self, name: Symbol, floor: usize) -> impl Iterator<Item = &Local> {
        let at = move |position: u32| (position as usize > floor).then(|| &self.stack[position as usize - 1]);
        std::iter::successors(self.latest.get(name.0 as usize).copied().and_then(at), move |local| at(local.hidden))
    }
}
