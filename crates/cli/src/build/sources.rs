//! The files that one build reads, each read and hashed once.

use std::io::{self, ErrorKind};
use std::sync::{Arc, PoisonError, RwLock};

use base::HashMap;
use hlslc::internal::{Bytes, Digest};

pub struct File {
    /// Its place in the order of reading.
    pub index: u32,
    pub bytes: Result<Bytes, ErrorKind>,
    /// `None` if it cannot be read. That it is missing can decide which file an `#include` finds.
    pub digest: Option<Digest>,
}

#[derive(Default)]
pub struct Sources(RwLock<HashMap<String, Arc<File>>>);

pub fn hash(bytes: &[u8]) -> Digest {
    blake3::hash(bytes).into()
}

impl Sources {
    pub fn get(&self, path: &str) -> Arc<File> {
        if let Some(file) = self.0.read().unwrap_or_else(PoisonError::into_inner).get(path) {
            return file.clone();
        }
        let bytes = std::fs::read(path).map(Bytes::new).map_err(|why| why.kind());
        let digest = bytes.as_ref().ok().map(|bytes| hash(bytes));
        let mut files = self.0.write().unwrap_or_else(PoisonError::into_inner);
        let index = files.len() as u32;
        files.entry(path.into()).or_insert_with(|| Arc::new(File { index, bytes, digest })).clone()
    }

    /// Each path with its digest, by index.
    pub fn list(&self) -> Vec<(String, Option<Digest>)> {
        let files = self.0.read().unwrap_or_else(PoisonError::into_inner);
        let mut all: Vec<_> = files.iter().collect();
        all.sort_by_key(|(_, file)| file.index);
        all.into_iter().map(|(path, file)| (path.clone(), file.digest)).collect()
    }
}

impl File {
    pub fn read(&self) -> io::Result<Bytes> {
        Ok(self.bytes.clone()?)
    }
}
