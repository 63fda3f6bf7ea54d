//! What a build says when it ends.

use std::collections::{BTreeMap, HashSet};
use std::fmt::Write;
use std::path::Path;
use std::time::Duration;

use super::manifest::Job;
use super::worker::Outcome;

#[derive(Default)]
pub struct Report {
    counts: [usize; 4],
    /// By its first line, each message with the first job and position that have it, and how many jobs do.
    messages: BTreeMap<String, ((usize, usize), String, usize)>,
    written: HashSet<Box<str>>,
}

impl Report {
    pub fn add(&mut self, job: usize, outcome: Outcome, messages: &[String]) {
        self.counts[outcome as usize] += 1;
        self.add_messages(job, messages);
    }

    fn add_messages(&mut self, job: usize, messages: &[String]) {
        for (position, message) in messages.iter().enumerate() {
            let first_line = message.lines().next().unwrap_or("").to_owned();
            let entry = self.messages.entry(first_line).or_insert(((usize::MAX, 0), String::new(), 0));
            if (job, position) < entry.0 {
                (entry.0, entry.1) = ((job, position), message.clone());
            }
            entry.2 += 1;
        }
    }

    /// Which of two jobs writes a file last is up to the threads. A device such as `/dev/null` may be shared.
    pub fn add_output(&mut self, job: usize, path: &str) {
        if !self.written.insert(path.into()) && Path::new(path).is_file() {
            self.add_messages(job, &[format!("warning: more than one row writes '{path}'\n")]);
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
            _ = writeln!(text, "{message}  in {}{others}", jobs[job].output.as_deref().unwrap_or(&jobs[job].source));
        }
        let [compiled, reused, up_to_date, failed] = self.counts;
        let seconds = time.as_secs_f64();
        text + &format!(
            "{compiled} compiled, {reused} reused, {up_to_date} up to date, {failed} failed in {seconds:.2} s\n"
        )
    }
}
