//! What the last build did, so that a shader whose files are untouched is not even preprocessed.

use std::time::{Duration, UNIX_EPOCH};

use base::HashMap;
use driver::Digest;
use serde::{Deserialize, Serialize};

use super::sources::{File, Listed};

/// A file's length and time.
pub type Stamp = (u64, Duration);

pub fn stamp(path: impl AsRef<std::path::Path>) -> Option<Stamp> {
    let metadata = std::fs::metadata(path).ok()?;
    Some((metadata.len(), metadata.modified().ok()?.duration_since(UNIX_EPOCH).ok()?))
}

/// One shader that was built.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Record {
    /// Indexes `Records::files`.
    pub inputs: Vec<u32>,
    pub outputs: Vec<(Box<str>, Option<Stamp>)>,
    pub messages: Vec<String>,
    /// The key of its reflection, if a layout or a header needs that.
    pub reflection: Option<Digest>,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Records {
    pub files: Vec<Listed>,
    /// By the hash of the command line.
    pub shaders: HashMap<Digest, Record>,
}

impl Records {
    /// The record of a command line, with this build's indices, if its inputs and outputs are as they were.
    pub fn up_to_date(&self, command: &Digest, get: impl Fn(&str) -> Option<File>) -> Option<Record> {
        let record = self.shaders.get(command)?;
        let unchanged = |&index: &u32| {
            let (path, digest) = self.files.get(index as usize)?;
            get(path).filter(|file| file.digest == *digest).map(|file| file.index)
        };
        let inputs = record.inputs.iter().map(unchanged).collect::<Option<_>>()?;
        let is_whole = record.outputs.iter().all(|(path, before)| before.is_some() && stamp(&**path) == *before);
        is_whole.then(|| Record { inputs, ..record.clone() })
    }
}
