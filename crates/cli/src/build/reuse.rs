//! Finding the output of an earlier compile: by its tokens, and failing that by the code that its entry point reaches.

use std::collections::VecDeque;
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use driver::{Digest, Query};
use hlslc::{CommandLine, DiagnosticFormat, Output};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use super::cache::Cache;
use super::sources::hash;
use super::worker::{Worker, message};

/// Results kept in memory, so that permutations share them without a cache.
const RECENT: usize = 64;

/// The program's own bytes stand for its version, so that no build of it reads what another wrote.
static PROGRAM: LazyLock<Digest> = LazyLock::new(|| {
    let bytes = std::env::current_exe().and_then(std::fs::read);
    hash(bytes.as_deref().unwrap_or(env!("CARGO_PKG_VERSION").as_bytes()))
});

/// What a compile said, and the key of its code if it succeeded.
#[derive(Clone, Serialize, Deserialize)]
pub struct Verdict {
    pub messages: Vec<String>,
    code: Option<Digest>,
}

/// The rest of an [`Output`].
#[derive(Serialize, Deserialize)]
pub struct Code {
    parts: [Option<ByteBuf>; 4],
    pdb: Option<(String, ByteBuf)>,
    text: Option<String>,
    pub reflection: Option<hlslc::reflection::Reflection>,
}

impl Code {
    fn new(output: Output) -> Code {
        let parts = [output.code, output.root_signature, output.reflection_part, output.shader_hash];
        let pdb = output.pdb.map(|(name, bytes)| (name, bytes.into()));
        Code { parts: parts.map(|it| it.map(ByteBuf::from)), pdb, text: output.text, reflection: output.reflection }
    }

    pub fn output(&self, dependencies: Vec<String>) -> Output {
        let mut output = Output::default();
        [output.code, output.root_signature, output.reflection_part, output.shader_hash] =
            self.parts.clone().map(|it| it.map(ByteBuf::into_vec));
        output.pdb = self.pdb.clone().map(|(name, bytes)| (name, bytes.into_vec()));
        (output.text, output.reflection, output.dependencies) =
            (self.text.clone(), self.reflection.clone(), dependencies);
        output
    }
}

/// What one compile has asked and found.
#[derive(Default)]
pub struct Lookup {
    /// For a verdict without messages, and for one with any.
    verdict_keys: Option<[Digest; 2]>,
    verdict: Option<Verdict>,
    code_key: Option<Digest>,
    pub code: Option<Arc<Code>>,
    is_silent: bool,
}

#[derive(Default)]
pub struct Recent {
    verdicts: Store<Verdict>,
    codes: Store<Code>,
}

struct Store<T>(Mutex<VecDeque<(Digest, Arc<T>)>>);

impl<T> Default for Store<T> {
    fn default() -> Self {
        Store(Mutex::default())
    }
}

impl<T: Serialize + DeserializeOwned> Store<T> {
    fn find(&self, key: &Digest, cache: Option<&Cache>) -> Option<Arc<T>> {
        let recent = self.0.lock().unwrap_or_else(PoisonError::into_inner).iter().find(|it| it.0 == *key).cloned();
        recent.map(|it| it.1).or_else(|| cache?.get(key).map(Arc::new))
    }

    fn keep(&self, key: Digest, value: Arc<T>, cache: Option<&Cache>) {
        cache.inspect(|cache| cache.put(&key, &*value));
        let mut recent = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        recent.truncate(RECENT - 1);
        recent.push_front((key, value));
    }
}

impl Worker<'_> {
    pub fn look_up(
        &self,
        it: &mut Lookup,
        (job, line): (usize, &CommandLine),
        query: Query,
        fingerprint: &str,
    ) -> bool {
        let mut hasher = blake3::Hasher::new_keyed(&self.cache.map_or([0; 32], |_| *PROGRAM));
        hasher.update(fingerprint.as_bytes());
        match query {
            Query::Tokens { files, records_files } => {
                let of_tokens = hasher.finalize();
                for path in files {
                    let digest = self.source(job, path).ok().and_then(|file| file.digest);
                    hasher.update(&digest.unwrap_or_default()).update(path.as_bytes()).update(&[0]);
                }
                // Diagnostics name lines, which equal tokens need not share, so a verdict with any is this command's alone.
                let silent = if records_files { hasher.finalize() } else { of_tokens };
                let keys = it
                    .verdict_keys
                    .insert([silent, hasher.update(format!("{line:?}").as_bytes()).finalize()].map(Into::into));
                let Some(verdict) = keys.iter().find_map(|key| self.recent.verdicts.find(key, self.cache)) else {
                    return false;
                };
                it.code = verdict.code.and_then(|key| self.recent.codes.find(&key, self.cache));
                it.verdict = (it.code.is_some() == verdict.code.is_some()).then(|| Verdict::clone(&verdict));
                it.verdict.is_some()
            }
            Query::Code => {
                it.code = self.recent.codes.find(it.code_key.insert(hasher.finalize().into()), self.cache);
                it.code.is_some()
            }
            Query::IsSilent => {
                it.is_silent = true;
                false
            }
        }
    }

    /// Joins what was found to what was compiled, and keeps what is new. There is no code after an error.
    pub fn settle(&self, it: Lookup, output: Output, format: DiagnosticFormat) -> (Verdict, Option<Arc<Code>>) {
        if let Some(verdict) = it.verdict {
            return (verdict, it.code);
        }
        let (messages, has_succeeded): (Vec<_>, _) =
            (output.diagnostics.iter().map(|it| message(it, format)).collect(), output.succeeded());
        let verdict_key = it.verdict_keys.map(|keys| keys[usize::from(!messages.is_empty())]);
        let code_key =
            it.code_key.filter(|_| it.is_silent).or(verdict_key.map(|key| hash(&key))).filter(|_| has_succeeded);
        let compiled = || {
            let code = Arc::new(Code::new(output));
            code_key.inspect(|&key| self.recent.codes.keep(key, code.clone(), self.cache));
            code
        };
        let (code, verdict) =
            (has_succeeded.then(|| it.code.unwrap_or_else(compiled)), Verdict { messages, code: code_key });
        verdict_key.inspect(|&key| {
            self.recent.verdicts.keep(key, Arc::new(verdict.clone()), self.cache.filter(|_| has_succeeded))
        });
        (verdict, code)
    }
}
