//! Which jobs write which file, found before any of them runs.

use std::sync::{Arc, Mutex, PoisonError};

use base::HashMap;
use driver::Digest;
use hlslc::CommandLine;

use super::job::Job;
use super::sources::hash;
use crate::paths::{Resolver, is_stream};

#[derive(Default)]
pub struct Outputs {
    resolver: Mutex<Resolver>,
    /// By the hash of the resolved path, the jobs in order.
    writers: HashMap<Digest, Vec<u32>>,
    /// Ordered by job.
    pub rewrites: Vec<Rewrite>,
}

/// A job writes a file that an earlier one has written.
pub struct Rewrite {
    pub job: usize,
    pub earlier: usize,
    pub path: String,
}

impl Outputs {
    pub fn new(jobs: &[Job]) -> Outputs {
        let (mut outputs, mut patterns) = (Outputs::default(), HashMap::<_, Vec<String>>::default());
        for (index, job) in jobs.iter().enumerate() {
            // A wrong command line is reported when its job runs.
            let named = patterns.entry(Arc::as_ptr(&job.command)).or_insert_with(|| {
                CommandLine::parse(&job.command.words)
                    .map(CommandLine::with_native_paths)
                    .iter()
                    .flat_map(CommandLine::outputs)
                    .map(Into::into)
                    .collect()
            });
            for path in named.iter().map(|pattern| job.expand(pattern)) {
                let writers = outputs.writers.entry(outputs.key(&path)).or_default();
                match writers.last().map(|&last| last as usize) {
                    Some(earlier) if earlier == index || is_stream(&path) => continue,
                    Some(earlier) => outputs.rewrites.push(Rewrite { job: index, earlier, path: path.into() }),
                    None => {}
                }
                writers.push(index as u32);
            }
        }
        outputs
    }

    fn key(&self, path: &str) -> Digest {
        hash(self.resolver.lock().unwrap_or_else(PoisonError::into_inner).resolve(path).as_bytes())
    }

    pub fn writers_of(&self, path: &str) -> &[u32] {
        self.writers.get(&self.key(path)).map_or(&[], Vec::as_slice)
    }

    pub fn rewrites_by(&self, job: usize) -> &[Rewrite] {
        let start_of = |job| self.rewrites.partition_point(|it| it.job < job);
        &self.rewrites[start_of(job)..start_of(job + 1)]
    }
}
