//! A stack that is deep enough for any input that `base::limits` lets through, whatever thread calls.

pub use platform::{reserve, run};

/// Pages are only touched when used.
pub const BYTES: usize = 64 << 20;

#[cfg(any(unix, all(windows, target_arch = "x86_64")))]
mod platform {
    use std::sync::{Mutex, MutexGuard, PoisonError};

    use corosensei::stack::DefaultStack;

    use super::BYTES;

    /// The address space that a thread may take beside its stack. Allocators reserve far more than they touch.
    const HEAP_BYTES: usize = 192 << 20;

    /// Mapping a new stack would take a tenth of a small compile, so stacks are kept.
    fn spare() -> MutexGuard<'static, Vec<DefaultStack>> {
        static SPARE: Mutex<Vec<DefaultStack>> = Mutex::new(Vec::new());
        SPARE.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// `None` if there is no room for a stack.
    pub fn run<T>(work: impl FnOnce() -> T) -> Option<T> {
        let kept = spare().pop();
        let mut stack = kept.or_else(|| DefaultStack::new(BYTES).ok())?;
        let result = corosensei::on_stack(&mut stack, work);
        spare().push(stack);
        Some(result)
    }

    /// Maps stacks for so many threads, or for as many as a limit on the address space lets compile at once.
    pub fn reserve(threads: usize) -> usize {
        let room = |_| Some((DefaultStack::new(BYTES).ok()?, DefaultStack::new(HEAP_BYTES).ok()?));
        let mut spare = spare();
        spare.clear();
        let (stacks, _heaps): (_, Vec<_>) = (0..threads).map_while(room).unzip();
        *spare = stacks;
        spare.len()
    }
}

/// Calls use the engine's stack, which no module can replace. The JavaScript around it reports an overflow.
#[cfg(target_family = "wasm")]
mod platform {
    pub fn run<T>(work: impl FnOnce() -> T) -> Option<T> {
        Some(work())
    }

    pub fn reserve(threads: usize) -> usize {
        threads
    }
}

#[cfg(not(any(unix, target_family = "wasm", all(windows, target_arch = "x86_64"))))]
mod platform {
    use std::panic::{AssertUnwindSafe, catch_unwind};

    /// `None` if there is no room for a stack, which `stacker` tells by a panic. `work` must catch its own.
    pub fn run<T>(work: impl FnOnce() -> T) -> Option<T> {
        catch_unwind(AssertUnwindSafe(|| stacker::grow(super::BYTES, work))).ok()
    }

    pub fn reserve(threads: usize) -> usize {
        threads
    }
}
