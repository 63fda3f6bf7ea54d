//! The order of work. Jobs compile at once, yet each reads and writes what it would if they ran one after another.
//!
//! A job writes only when all before it have been compiled, and so have read all that they will. One that reads or
//! writes an earlier job's output waits for that job. Jobs are taken in order, so the earliest never waits.

use std::collections::{BTreeMap, VecDeque};
use std::ops::Range;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

/// Jobs whose results wait in memory behind a slow one.
const MOST_WAITING: usize = 1024;

pub struct Schedule<T> {
    state: Mutex<State<T>>,
    has_written: Condvar,
}

struct State<T> {
    /// One thread compiles all of a group.
    groups: VecDeque<Range<usize>>,
    waiting: BTreeMap<usize, T>,
    next_to_write: usize,
    /// For each job that has ended.
    has_succeeded: Vec<Option<bool>>,
}

impl<T> Schedule<T> {
    pub fn new(group_sizes: impl Iterator<Item = usize>) -> Self {
        let mut count = 0;
        let range = |size| {
            count += size;
            count - size..count
        };
        let groups = group_sizes.map(range).collect();
        let state = State { groups, waiting: BTreeMap::new(), next_to_write: 0, has_succeeded: vec![None; count] };
        Schedule { state: Mutex::new(state), has_written: Condvar::new() }
    }

    fn lock(&self) -> MutexGuard<'_, State<T>> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// What each thread does, until no job is left. `write` says whether the job has succeeded.
    pub fn work(&self, compile: impl Fn(usize) -> T, write: impl Fn(usize, T) -> bool) {
        let (mut state, mut own) = (self.lock(), 0..0);
        loop {
            let next = state.next_to_write;
            if let Some(result) = state.waiting.remove(&next) {
                state.next_to_write += 1;
                drop(state);
                let has_succeeded = write(next, result);
                state = self.lock();
                state.has_succeeded[next] = Some(has_succeeded);
                self.has_written.notify_all();
            } else if let Some(job) = own.next() {
                drop(state);
                let result = compile(job);
                state = self.lock();
                state.waiting.insert(job, result);
            } else if state.waiting.len() < MOST_WAITING
                && let Some(group) = state.groups.pop_front()
            {
                own = group;
            } else if next == state.has_succeeded.len() {
                return;
            } else {
                state = self.has_written.wait(state).unwrap_or_else(PoisonError::into_inner);
            }
        }
    }

    /// Whether an earlier job has succeeded.
    pub fn wait_for(&self, job: usize) -> bool {
        let state = self.has_written.wait_while(self.lock(), |state| state.has_succeeded[job].is_none());
        state.unwrap_or_else(PoisonError::into_inner).has_succeeded[job] == Some(true)
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

    use super::*;

    #[test]
    fn jobs_may_wait_for_any_earlier_one() {
        let sizes = (0..3 * MOST_WAITING).map(|group| group % 3 + 1);
        let compiled: Vec<_> = (0..sizes.clone().sum()).map(|_| AtomicBool::new(false)).collect();
        let (schedule, faults) = (Schedule::new(sizes), Mutex::new(Vec::new()));
        let check = |job: usize, holds: bool| faults.lock().unwrap().extend((!holds).then_some(job));
        let compile = |job: usize| {
            check(job, job % 7 != 6 || schedule.wait_for(job - 1) == (job - 1).is_multiple_of(2));
            compiled[job].store(true, SeqCst);
            job
        };
        let write = |job: usize, result: usize| {
            check(job, result == job && compiled[job.saturating_sub(50)..job].iter().all(|it| it.load(SeqCst)));
            job.is_multiple_of(2)
        };
        std::thread::scope(|scope| (0..8).for_each(|_| drop(scope.spawn(|| schedule.work(compile, write)))));
        assert_eq!(*faults.lock().unwrap(), [0; 0]);
        assert!(schedule.lock().has_succeeded.iter().all(Option::is_some));
    }
}
