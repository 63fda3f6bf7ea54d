//! What a build says when it ends.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::time::Duration;

use super::job::Job;
use super::worker::Outcome;

#[derive(Default)]
pub struct Report {
    counts: [usize; 4],
    /// By its first line, each message with the first job and position that have it, and how many jobs do.
    messages: BTreeMap<String, ((usize, usize), String, usize)>,
}

impl Report {
    pub fn add(&mut self, job: usize, outcome: Outcome, messages: &[String]) {
        self.counts[outcome as usize] += 1;
        for (position, message) in messages.iter().enumerate() {
            let first_line = message.lines().next().unwrap_or("").to_owned();
            let entry = self.messages.entry(first_line).or_insert(((usize::MAX, 0), String::new(), 0));
            if (job, position) < entry.0 {
                (entry.0, entry.1) = ((job, position), message.clone());
            }
            entry.2 += 1;
        }
    }

    pub fn count(&self, outcome: Outcome) -> usize {
        self.counts[outcome as usize]
    }

    pub fn text(&self, jobs: &[Job], time: Duration) -> String {
        let (mut text, mut messages) = (String::new(), self.messages.values().collect::<Vec<_>>());
        messages.sort();
        for &((job, _), ref message, count) in messages {
            let others = if count > 1 { format!(" and {} more", count - 1) } else { String::new() };
            _ = writeln!(text, "{message}  in {}{others}", jobs[job].title());
        }
        let [compiled, reused, up_to_date, failed] = self.counts;
        let seconds = time.as_secs_f64();
        text + &format!(
            "{compiled} compiled, {reused} reused, {up_to_date} up to date, {failed} failed in {seconds:.2} s\n"
        )
    }
}
