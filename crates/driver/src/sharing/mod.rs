//! Checking a run of declarations once for all the compiles that start with it.
//!
//! Every compile is preprocessed first. It then takes what an earlier one parsed and checked, rewinds that to the last
//! checkpoint before their tokens part, and goes on from there. Only tokens count, not the files or macros that gave them.

mod history;
mod stream;
#[cfg(test)]
mod tests;

use std::collections::VecDeque;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, PoisonError};

use base::Interner;
use syntax::{Token, Vocabulary};

pub(crate) use self::history::{History, Settings};
use self::stream::{MOST_TOKENS, Outline};
pub(crate) use self::stream::{map_stream, restore};

const MOST_HISTORIES: usize = 8;
const MOST_OVERWRITTEN: usize = 16;
/// Fewer tokens than this are checked again about as fast as another history is brought into the processor's cache.
const CHEAP_TOKENS: usize = 4000;
/// Names that may be kept, beyond what its last compile can have needed.
const MOST_NAMES: usize = 1 << 16;

/// A larger module's memory is not kept.
pub(crate) const MOST_INSTRUCTIONS: usize = 1 << 20;

/// What one compile leaves to a later one. It serves one thread at a time.
#[derive(Default)]
pub(crate) struct Shared {
    /// They only grow, so that a word is the same symbol in every compile.
    pub names: Interner,
    pub vocabulary: Vocabulary,
    /// These two are kept for their memory.
    pub tokens: Vec<Token>,
    pub storage: Option<ir::Storage>,
    /// The last one used is last.
    histories: Vec<History>,
    /// What histories held before, the latest first.
    overwritten: VecDeque<Outline>,
}

#[derive(Default)]
pub(crate) struct SharedPool {
    is_reused: AtomicBool,
    idle: Mutex<Vec<Shared>>,
}

impl SharedPool {
    /// `None` the first time, so that a compiler that is used once does none of this.
    pub fn borrow(&self) -> Option<Shared> {
        let take = || self.idle.lock().unwrap_or_else(PoisonError::into_inner).pop().unwrap_or_else(Shared::kept);
        self.is_reused.swap(true, Ordering::Relaxed).then(take)
    }

    pub fn give_back(&self, shared: Shared) {
        if shared.names.len() <= MOST_NAMES + shared.tokens.len() && shared.tokens.len() <= MOST_TOKENS {
            self.idle.lock().unwrap_or_else(PoisonError::into_inner).push(shared);
        }
    }
}

impl Shared {
    fn kept() -> Shared {
        let mut it = Shared::default();
        it.vocabulary.is_kept = true;
        it
    }

    /// Takes the history that costs least: what it lacks of these tokens, plus what only it has and would lose.
    pub fn history_for(&mut self, tokens: &[Token], settings: Settings) -> Option<History> {
        let outline = (tokens.len() <= MOST_TOKENS).then(|| Outline::new(tokens, &settings))?;
        let served: Vec<usize> = self.histories.iter().map(|it| it.serves(&outline, &settings)).collect();
        let count = served.len();
        let cost = |at: usize| {
            let own = &self.histories[at].outline;
            let others = (0..count).filter(|&other| other != at).map(|other| &self.histories[other].outline);
            let stays = others.map(|other| own.common(other)).fold(served[at], usize::max);
            // The longer it has gone unused, the less likely it is to be missed.
            let lost = (own.len() - stays).saturating_sub(CHEAP_TOKENS) * (at + 1) / count;
            outline.len() - served[at] + lost
        };
        let best = (0..count).rev().min_by_key(|&at| cost(at));
        let best = best.filter(|&at| cost(at) <= outline.len() || !self.lacks_room(&outline, &served));
        let mut history = best.map_or_else(|| History::new(settings.clone()), |at| self.histories.remove(at));
        self.overwritten.push_front(std::mem::take(&mut history.outline));
        self.overwritten.truncate(MOST_OVERWRITTEN);
        history.aim_at(tokens, outline, settings).map(|()| history)
    }

    /// Fresh memory for a history costs about as much as filling it. So there is a new one only after an overwritten
    /// one has been missed.
    fn lacks_room(&self, outline: &Outline, served: &[usize]) -> bool {
        let kept = served.iter().copied().max().unwrap_or(0);
        self.histories.len() < MOST_HISTORIES
            && self.overwritten.iter().any(|it| it.common(outline) > kept + CHEAP_TOKENS)
    }

    pub fn keep(&mut self, history: History) {
        self.histories.push(history);
    }
}
