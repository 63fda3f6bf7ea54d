//! Building one shader: not at all, from the cache, or by compiling it.

use std::collections::VecDeque;
use std::path::Path;
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use hlslc::internal::{Digest, compile_unless};
use hlslc::{CommandLine, Compiler, DiagnosticFormat, Output};
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use super::cache::Cache;
use super::manifest::Job;
use super::record::{Record, Records, stamp};
use super::sources::{Sources, hash};
use crate::compile::save_results;
use crate::{Result, failure, output};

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

impl Stored {
    fn new(output: Output, format: DiagnosticFormat) -> Stored {
        let show = |it: &hlslc::Diagnostic| {
            if format == DiagnosticFormat::Human { format!("{it:#}") } else { it.render(format) }
        };
        Stored {
            has_succeeded: output.succeeded(),
            messages: output.diagnostics.iter().map(show).collect(),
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
        (output.reflection, output.dependencies) = (self.reflection.clone(), dependencies);
        output
    }
}

pub struct Worker<'a> {
    compiler: &'a Compiler,
    cache: Option<&'a Cache>,
    sources: &'a Sources,
    before: &'a Records,
    recent: Mutex<VecDeque<(Digest, Arc<Stored>)>>,
}

impl<'a> Worker<'a> {
    pub fn new(compiler: &'a Compiler, cache: Option<&'a Cache>, sources: &'a Sources, before: &'a Records) -> Self {
        Worker { compiler, cache, sources, before, recent: Mutex::default() }
    }

    /// Also gives the hash of the command line.
    pub fn build(&self, job: &Job) -> (Digest, Outcome, Record) {
        let command = hash(job.words().flat_map(|word| [word, "\0"]).collect::<String>().as_bytes());
        // A response file may have changed unseen.
        let record =
            self.before.up_to_date(&command, self.sources).filter(|_| job.words().all(|word| !word.starts_with('@')));
        if let Some(record) = record {
            return (command, Outcome::UpToDate, record);
        }
        let mut record = Record::default();
        let outcome = self.make(job, &mut record).unwrap_or_else(|problem| {
            record.messages.push(format!("{problem:#}"));
            Outcome::Failed
        });
        (command, outcome, record)
    }

    fn make(&self, job: &Job, record: &mut Record) -> Result<Outcome> {
        let line = CommandLine::parse(job.words())?;
        let input = line.input.as_deref().ok_or_else(|| failure("a command line must end with its source"))?;
        let mut read = |path: &str| {
            let file = self.sources.get(path);
            record.inputs.push(file.index);
            file.read()
        };
        let (mut keys, mut known) = (None, None);
        let mut is_known = |fingerprint: &str, files: &[String]| {
            let mut hasher = blake3::Hasher::new_keyed(&PROGRAM);
            hasher.update(fingerprint.as_bytes());
            for path in files {
                hasher.update(&self.sources.get(path).digest.unwrap_or_default()).update(path.as_bytes()).update(&[0]);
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
        record.messages.clone_from(&stored.messages);
        let mut save = |path: &str, bytes: &[u8]| {
            write(path, bytes)?;
            record.outputs.push((path.into(), stamp(path)));
            Ok(())
        };
        if let Some(path) = &line.diagnostics_file {
            save(path, anstream::adapter::strip_str(&stored.messages.concat()).to_string().as_bytes())?;
        }
        if !stored.has_succeeded {
            return Ok(Outcome::Failed);
        }
        if let (Some(path), Some(text)) = (&line.text_file, &stored.text) {
            save(path, text.as_bytes())?;
        }
        save_results(input, &line, &stored.output(dependencies), &mut save)?;
        record.outputs.shrink_to_fit();
        Ok(outcome)
    }

    fn find(&self, key: &Digest) -> Option<Arc<Stored>> {
        let recent = self.recent.lock().unwrap_or_else(PoisonError::into_inner).iter().find(|it| it.0 == *key).cloned();
        recent.map(|it| it.1).or_else(|| self.cache?.get(key).map(Arc::new))
    }

    fn keep(&self, key: Digest, stored: &Arc<Stored>) {
        self.cache.filter(|_| stored.has_succeeded).inspect(|cache| cache.put(&key, &**stored));
        let mut recent = self.recent.lock().unwrap_or_else(PoisonError::into_inner);
        recent.truncate(RECENT - 1);
        recent.push_front((key, stored.clone()));
    }
}

/// A file that already holds the bytes keeps its time, so that nothing is built from it again.
fn write(path: &str, bytes: &[u8]) -> Result<()> {
    if stamp(path).is_some_and(|it| it.0 == bytes.len() as u64) && std::fs::read(path).is_ok_and(|old| old == bytes) {
        return Ok(());
    }
    output::save(path, bytes).or_else(|problem| match Path::new(path).parent().map(std::fs::create_dir_all) {
        Some(Ok(())) => output::save(path, bytes),
        _ => Err(problem),
    })
}
