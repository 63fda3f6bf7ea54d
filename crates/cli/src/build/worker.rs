//! Building one shader: not at all, from the cache, or by compiling it.

use std::io;
use std::path::Path;

use driver::{Digest, Query, compile_unless};
use hlslc::{CommandLine, Compiler, DiagnosticFormat};

use super::cache::Cache;
use super::job::Job;
use super::pipelines::Plan;
use super::record::{Record, Records, stamp};
use super::reuse::{Lookup, Recent};
use super::schedule::Schedule;
use super::sources::{File, Sources};
use super::summaries::Reflections;
use crate::files::{self, Product};
use crate::{Result, compile, failure};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Outcome {
    Compiled,
    Reused,
    UpToDate,
    Failed,
}

/// With colours, which the report strips where they are not wanted.
pub fn message(it: &hlslc::Diagnostic, format: DiagnosticFormat) -> String {
    if format == DiagnosticFormat::Human { format!("{it:#}") } else { it.render(format) }
}

/// A job that has only its files left to write.
pub struct Built {
    /// The hash of its command line.
    pub command: Digest,
    pub outcome: Outcome,
    pub record: Record,
    unwritten: Option<Box<(CommandLine, Vec<Product<'static>>)>>,
}

impl Built {
    fn fail(&mut self, problem: &hlslc::Diagnostic) {
        self.record.messages.push(format!("{problem:#}"));
        self.outcome = Outcome::Failed;
    }
}

pub struct Worker<'a> {
    pub compiler: &'a Compiler,
    pub cache: Option<&'a Cache>,
    pub sources: &'a Sources,
    pub before: &'a Records,
    pub schedule: &'a Schedule<Built>,
    pub recent: Recent,
    pub reflections: Reflections,
}

impl Worker<'_> {
    /// A stage of a pipeline has a plan.
    pub fn build(&self, index: usize, job: &Job, plan: Option<&Plan>) -> Built {
        let mut built =
            Built { command: job.key(), outcome: Outcome::UpToDate, record: Record::default(), unwritten: None };
        // An earlier job may yet write over an output that is as this one left it.
        let may_skip = plan.is_none() && self.sources.outputs.rewrites_by(index).is_empty();
        match (plan, may_skip.then(|| self.up_to_date(index, job)).flatten()) {
            (Some(Plan::UpToDate(record)), _) => built.record = record.clone(),
            (Some(Plan::Fail(messages)), _) => {
                (built.outcome, built.record.messages) = (Outcome::Failed, messages.clone())
            }
            (_, Some(record)) => built.record = record,
            _ => self.make(index, job, plan, &mut built).unwrap_or_else(|problem| built.fail(&problem)),
        }
        built
    }

    pub fn up_to_date(&self, index: usize, job: &Job) -> Option<Record> {
        let record = self.before.up_to_date(&job.key(), |path| self.source(index, path).ok())?;
        record.reflection.is_none_or(|key| self.reflections.get(&key, self.cache).is_some()).then_some(record)
    }

    pub fn source(&self, index: usize, path: &str) -> io::Result<File> {
        self.sources.get(path, index, |earlier| self.schedule.wait_for(earlier))
    }

    fn make(&self, index: usize, job: &Job, plan: Option<&Plan>, built: &mut Built) -> Result<()> {
        let record = &mut built.record;
        let mut read = |path: &str| {
            let file = self.source(index, path)?;
            record.inputs.push(file.index);
            file.read()
        };
        let mut line = job.command_line(&mut read)?;
        if let Some(Plan::Compile(options)) = plan {
            line.options.clone_from(options);
        }
        let wants_reflection = job.group().is_some_and(|group| group.wants_reflection);
        line.options.reflection |= wants_reflection;
        let input = line.input.as_deref().ok_or_else(|| failure("a command line must name its source"))?;
        // So that it is protected even from a compile that fails before reading it.
        _ = self.source(index, input);
        let mut lookup = Lookup::default();
        let mut is_known =
            |query: Query, fingerprint: &str| self.look_up(&mut lookup, (index, &line), query, fingerprint);
        let mut output = compile_unless(self.compiler, input, &line.options, &mut read, &mut is_known);
        let dependencies = std::mem::take(&mut output.dependencies);
        let outcome = if lookup.code.is_some() { Outcome::Reused } else { Outcome::Compiled };
        let (verdict, code) = self.settle(lookup, output, line.diagnostic_format);
        record.inputs.shrink_to_fit();
        record.messages = line.warnings.iter().map(|it| format!("{it:#}")).chain(verdict.messages).collect();
        let log =
            |path: &String| compile::text(path, anstream::adapter::strip_str(&record.messages.concat()).to_string());
        let mut products: Vec<_> = line.diagnostics_file.iter().map(log).collect();
        if let Some(stored) = &code {
            let reflection = stored.reflection.as_ref().filter(|_| wants_reflection);
            record.reflection = reflection.map(|it| self.reflections.keep(it, self.cache));
            let output = stored.output(dependencies);
            let own = |(path, bytes): Product| (path, bytes.into_owned().into());
            products.extend(compile::products(input, &line, &output)?.into_iter().map(own));
        }
        built.outcome = if code.is_some() { outcome } else { Outcome::Failed };
        built.unwritten = Some(Box::new((line, products)));
        Ok(())
    }

    pub fn write(&self, index: usize, built: &mut Built) {
        let rewrites = self.sources.outputs.rewrites_by(index);
        // Even a job that writes nothing waits, since the next writer waits only for this one.
        rewrites.iter().for_each(|rewrite| _ = self.schedule.wait_for(rewrite.earlier));
        let Some((line, products)) = built.unwritten.take().map(|it| *it) else { return };
        for rewrite in rewrites.iter().filter(|_| !line.edits_container()) {
            built.record.messages.push(format!("warning: more than one row writes '{}'\n", rewrite.path));
        }
        match self.save(&line, &products) {
            Ok(()) => built.record.outputs = products.iter().map(|it| (it.0.as_str().into(), stamp(&it.0))).collect(),
            Err(problem) => built.fail(&problem),
        }
    }

    pub fn save(&self, line: &CommandLine, products: &[Product]) -> Result<()> {
        files::require_distinct(products)?;
        // A file that already holds the bytes keeps its time, so that nothing is built from it again.
        let changed: Vec<_> = products.iter().filter(|(path, bytes)| !holds(path, bytes)).collect();
        // Folders come first, since a path may lead through a new one to a source. Saving reports any that is missing.
        changed.iter().for_each(|(path, _)| _ = Path::new(path).parent().map(std::fs::create_dir_all));
        changed.iter().try_for_each(|(path, _)| self.sources.protect(path, line))?;
        changed.iter().try_for_each(|(path, bytes)| files::save(path, bytes))
    }
}

fn holds(path: &str, bytes: &[u8]) -> bool {
    std::fs::metadata(path).is_ok_and(|it| it.is_file() && it.len() == bytes.len() as u64)
        && std::fs::read(path).is_ok_and(|old| old == bytes)
}
