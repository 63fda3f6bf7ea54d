//! Links the pipelines of a build, before any job runs.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};

use base::HashMap;
use driver::pipeline::{self, Surveyed};
use hlslc::Options;

use super::job::Job;
use super::record::Record;
use super::worker::{Worker, message};

/// What is left to do for a stage of a pipeline.
pub enum Plan {
    UpToDate(Record),
    Compile(Box<Options>),
    /// With its own messages, which may be none.
    Fail(Vec<String>),
}

/// By the index of the job.
pub type Plans = HashMap<usize, Plan>;

impl Worker<'_> {
    /// If any job of a pipeline is out of date, all of them are.
    pub fn link_pipelines(&self, jobs: &[Job], threads: usize) -> Plans {
        let (mut plans, mut stale) = (Plans::default(), Vec::new());
        let numbered: Vec<(usize, &Job)> = jobs.iter().enumerate().filter(|it| it.1.is_in_pipeline()).collect();
        for group in numbered.chunk_by(|a, b| a.1.is_in_group_of(b.1)) {
            let kept = |&(index, job): &(usize, &Job)| Some((index, Plan::UpToDate(self.up_to_date(0, job)?)));
            match group.iter().map(kept).collect::<Option<Vec<_>>>() {
                Some(all) => plans.extend(all),
                None => stale.push(group),
            }
        }
        let permutations: Vec<_> =
            stale.iter().flat_map(|it| it.chunk_by(|a, b| a.1.permutation == b.1.permutation)).collect();
        let (next, surveys) = (AtomicUsize::new(0), Mutex::new(HashMap::default()));
        super::on_threads(threads.min(permutations.len()), || {
            while let Some(stages) = permutations.get(next.fetch_add(1, Ordering::Relaxed)) {
                let found = self.survey(stages);
                surveys.lock().unwrap_or_else(PoisonError::into_inner).insert(stages[0].0, found);
            }
        });
        let mut surveys = surveys.into_inner().unwrap_or_else(PoisonError::into_inner);
        for group in stale {
            let indices = group.iter().map(|it| it.0);
            match indices.clone().filter_map(|index| surveys.remove(&index)).collect::<crate::Result<Vec<_>>>() {
                Ok(mut all) => {
                    let is_linked = pipeline::link(&mut all);
                    plans.extend(
                        group
                            .iter()
                            .zip(all.into_iter().flatten())
                            .map(|(it, stage)| (it.0, plan(it.1, stage, is_linked))),
                    );
                }
                Err(problem) => plans.extend(indices.map(|index| (index, Plan::Fail(vec![format!("{problem:#}")])))),
            }
        }
        plans
    }

    fn survey(&self, jobs: &[(usize, &Job)]) -> crate::Result<Vec<Surveyed>> {
        let mut read = |path: &str| self.sources.get(path, 0, |_| true)?.read();
        let mut stages = Vec::new();
        for (_, job) in jobs {
            let line = job.command_line(&mut read)?;
            stages.push((line.input.unwrap_or_default(), line.options));
        }
        Ok(pipeline::survey(self.compiler, stages, &mut read))
    }
}

fn plan(job: &Job, stage: Surveyed, is_linked: bool) -> Plan {
    if is_linked {
        return Plan::Compile(Box::new(stage.options));
    }
    let format = job.command_line(&mut |path| std::fs::read(path).map(Into::into)).map(|line| line.diagnostic_format);
    Plan::Fail(
        stage
            .output
            .diagnostics
            .iter()
            .map(|it| message(it, *format.as_ref().unwrap_or(&Default::default())))
            .collect(),
    )
}
