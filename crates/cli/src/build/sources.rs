//! The files that one build reads, each read and hashed once, and once more after each job that writes it.

use std::io::{self, ErrorKind};
use std::sync::{Arc, Mutex, OnceLock, PoisonError, RwLock};

use base::HashMap;
use driver::{Bytes, Digest};
use hlslc::CommandLine;

use super::outputs::Outputs;
use crate::files::Inputs;

#[derive(Clone)]
pub struct File {
    /// Its place in the order of reading.
    pub index: u32,
    bytes: Result<Bytes, ErrorKind>,
    /// `None` if it cannot be read. That it is missing can decide which file an `#include` finds.
    pub digest: Option<Digest>,
}

struct Versions {
    writers: Box<[u32]>,
    /// As the build found it, and then as each writer left it.
    files: Box<[OnceLock<File>]>,
}

/// A path with the digest of its contents.
pub type Listed = (String, Option<Digest>);

#[derive(Default)]
pub struct Sources {
    pub outputs: Outputs,
    by_path: RwLock<HashMap<String, Arc<Versions>>>,
    /// By index.
    listed: Mutex<Vec<Listed>>,
    /// Those that the build did not make.
    originals: RwLock<Inputs>,
}

pub fn hash(bytes: &[u8]) -> Digest {
    blake3::hash(bytes).into()
}

impl Sources {
    /// A file as a job sees it. `wait_for` says whether an earlier job has succeeded, once it has ended.
    pub fn get(&self, path: &str, job: usize, wait_for: impl FnOnce(usize) -> bool) -> io::Result<File> {
        let versions = self.versions(path);
        let earlier = &versions.writers[..versions.writers.partition_point(|&writer| (writer as usize) < job)];
        if earlier.last().is_some_and(|&writer| !wait_for(writer as usize)) {
            return Err(io::Error::other("the compile that writes it has failed"));
        }
        Ok(versions.files[earlier.len()].get_or_init(|| self.load(path, earlier.is_empty())).clone())
    }

    fn versions(&self, path: &str) -> Arc<Versions> {
        if let Some(known) = self.by_path.read().unwrap_or_else(PoisonError::into_inner).get(path) {
            return known.clone();
        }
        let writers = self.outputs.writers_of(path);
        let versions = Versions { writers: writers.into(), files: vec![OnceLock::new(); writers.len() + 1].into() };
        let mut by_path = self.by_path.write().unwrap_or_else(PoisonError::into_inner);
        by_path.entry(path.into()).or_insert(Arc::new(versions)).clone()
    }

    fn load(&self, path: &str, is_original: bool) -> File {
        let bytes = std::fs::read(path).map(Bytes::new).map_err(|why| why.kind());
        let digest = bytes.as_ref().ok().map(|bytes| hash(bytes));
        if let (Ok(bytes), true) = (&bytes, is_original) {
            self.originals.write().unwrap_or_else(PoisonError::into_inner).add(path, bytes.len() as u64);
        }
        let mut listed = self.listed.lock().unwrap_or_else(PoisonError::into_inner);
        listed.push((path.into(), digest));
        File { index: listed.len() as u32 - 1, bytes, digest }
    }

    /// Refuses an output that a job has read as the build found it.
    pub fn protect(&self, output: &str, line: &CommandLine) -> crate::Result<()> {
        self.originals.read().unwrap_or_else(PoisonError::into_inner).protect(output, line)
    }

    /// By index.
    pub fn list(&self) -> Vec<Listed> {
        self.listed.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// The files that were read as the build found them.
    pub fn list_originals(&self) -> Vec<Listed> {
        let by_path = self.by_path.read().unwrap_or_else(PoisonError::into_inner);
        by_path.iter().filter_map(|(path, it)| Some((path.clone(), it.files[0].get()?.digest))).collect()
    }
}

impl File {
    pub fn read(&self) -> io::Result<Bytes> {
        Ok(self.bytes.clone()?)
    }
}
