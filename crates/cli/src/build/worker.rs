//! Building one shader: not at all, from the cache, or by compiling it.

use std::collections::VecDeque;
use std::io;
use std::path::Path;
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use driver::{Digest, compile_unless};
use hlslc::{CommandLine, Compiler, DiagnosticFormat, Output};
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use super::cache::Cache;
use super::job::Job;
use super::pipelines::Plan;
use super::record::{Record, Records, stamp};
use super::schedule::Schedule;
use super::sources::{File, Sources, hash};
use super::summaries::Reflections;
use crate::files::{self, Product};
use crate::{Result, compile, failure};

/// Results kept in memory, so that permutations share them without a cache.
const RECENT: usize = 64;

/// The program's own bytes stand for its version, so that no build of it reads what another wrote.
static PROGRAM: LazyLock<Digest> = LazyLock::new(|| {
    let bytes = std::env::current_exe().and_then(std::fs::read);
    hash(bytes.as_deref().unwrap_or(env!("CARGO_PKG_VERSION").as_bytes()))
});

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Outcome {
    Compiled,
    Reused,
    UpToDate,
    Failed,
}

/// What is kept of an [`Output`].
#[derive(Serialize, Deserialize)]
struct Stored {
    has_succeeded: bool,
    messages: Vec<String>,
    parts: [Option<ByteBuf>; 4],
    pdb: Option<(String, ByteBuf)>,
    text: Option<String>,
    reflection: Option<hlslc::reflection::Reflection>,
}

/// With colours, which the report strips where they are not wanted.
pub fn message(it: &hlslc::Diagnostic, format: DiagnosticFormat) -> String {
    if format == DiagnosticFormat::Human { format!("{it:#}") } else { it.render(format) }
}

impl Stored {
    fn new(output: Output, format: DiagnosticFormat) -> Stored {
        Stored {
            has_succeeded: output.succeeded(),
            messages: output.diagnostics.iter().map(|it| message(it, format)).collect(),
            parts: [output.code, output.root_signature, output.reflection_part, output.shader_hash]
                .map(|it| it.map(ByteBuf::from)),
            pdb: output.pdb.map(|(name, bytes)| (name, bytes.into())),
            text: output.text,
            reflection: output.reflection,
        }
    }

    fn output(&self, dependencies: Vec<String>) -> Output {
        let mut output = Output::default();
        [output.code, output.root_signature, output.reflection_part, output.shader_hash] =
            self.parts.clone().map(|it| it.map(ByteBuf::into_vec));
        output.pdb = self.pdb.clone().map(|(name, bytes)| (name, bytes.into_vec()));
        (output.text, output.reflection, output.dependencies) =
            (self.text.clone(), self.reflection.clone(), dependencies);
        output
    }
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

#[derive(Default)]
pub struct Recent(Mutex<VecDeque<(Digest, Arc<Stored>)>>);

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

    fn source(&self, index: usize, path: &str) -> io::Result<File> {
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
        let (mut keys, mut known) = (None, None);
        let mut is_known = |fingerprint: &str, files: &[String]| {
            let mut hasher = blake3::Hasher::new_keyed(&PROGRAM);
            hasher.update(fingerprint.as_bytes());
            for path in files {
                let digest = self.source(index, path).ok().and_then(|file| file.digest);
                hasher.update(&digest.unwrap_or_default()).update(path.as_bytes()).update(&[0]);
            }
            // Diagnostics name lines, which equal tokens need not share, so a result with any is this command's alone.
            let both: [Digest; 2] =
                [hasher.finalize().into(), hasher.update(format!("{line:?}").as_bytes()).finalize().into()];
            (keys, known) = (Some(both), both.iter().find_map(|key| self.find(key)));
            known.is_some()
        };
        let mut output = compile_unless(self.compiler, input, &line.options, &mut read, &mut is_known);
        let (dependencies, outcome) = (
            std::mem::take(&mut output.dependencies),
            if known.is_some() { Outcome::Reused } else { Outcome::Compiled },
        );
        let stored = known.unwrap_or_else(|| {
            let stored = Arc::new(Stored::new(output, line.diagnostic_format));
            keys.inspect(|keys| self.keep(keys[usize::from(!stored.messages.is_empty())], &stored));
            stored
        });
        record.inputs.shrink_to_fit();
        record.messages = line.warnings.iter().map(|it| format!("{it:#}")).chain(stored.messages.clone()).collect();
        let log =
            |path: &String| compile::text(path, anstream::adapter::strip_str(&record.messages.concat()).to_string());
        let mut products: Vec<_> = line.diagnostics_file.iter().map(log).collect();
        if stored.has_succeeded {
            let reflection = stored.reflection.as_ref().filter(|_| wants_reflection);
            record.reflection = reflection.map(|it| self.reflections.keep(it, self.cache));
            let output = stored.output(dependencies);
            let own = |(path, bytes): Product| (path, bytes.into_owned().into());
            products.extend(compile::products(input, &line, &output)?.into_iter().map(own));
        }
        built.outcome = if stored.has_succeeded { outcome } else { Outcome::Failed };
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

    fn find(&self, key: &Digest) -> Option<Arc<Stored>> {
        let recent =
            self.recent.0.lock().unwrap_or_else(PoisonError::into_inner).iter().find(|it| it.0 == *key).cloned();
        recent.map(|it| it.1).or_else(|| self.cache?.get(key).map(Arc::new))
    }

    fn keep(&self, key: Digest, stored: &Arc<Stored>) {
        self.cache.filter(|_| stored.has_succeeded).inspect(|cache| cache.put(&key, &**stored));
        let mut recent = self.recent.0.lock().unwrap_or_else(PoisonError::into_inner);
        recent.truncate(RECENT - 1);
        recent.push_front((key, stored.clone()));
    }
}

fn holds(path: &str, bytes: &[u8]) -> bool {
    std::fs::metadata(path).is_ok_and(|it| it.is_file() && it.len() == bytes.len() as u64)
        && std::fs::read(path).is_ok_and(|old| old == bytes)
}
