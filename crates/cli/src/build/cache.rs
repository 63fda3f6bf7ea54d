//! A folder of values by key. Each is written whole and carries a checksum, so builds may share it or be killed.

use std::fs;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::SystemTime;

use driver::Digest;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::files::replace;

/// With its key before it, this tells an entry from the other files of a folder that the user named.
const EXTENSION: &str = ".hlslc-cache";

pub struct Cache {
    folder: PathBuf,
    most_bytes: u64,
    has_grown: AtomicBool,
}

/// Failing to write is no error: the cache only saves time.
impl Cache {
    pub fn open(folder: PathBuf, most_bytes: u64) -> Cache {
        _ = folder.parent().map(fs::create_dir_all);
        // Only in a new folder, and for its own files alone, since outputs may be sent there too.
        let ignored = format!("/.gitignore\n/*{EXTENSION}*\n");
        _ = fs::create_dir(&folder).and_then(|()| fs::write(folder.join(".gitignore"), ignored));
        Cache { folder, most_bytes, has_grown: AtomicBool::new(false) }
    }

    fn path(&self, key: &Digest) -> PathBuf {
        self.folder.join(format!("{}{EXTENSION}", blake3::Hash::from(*key)))
    }

    pub fn get<T: DeserializeOwned>(&self, key: &Digest) -> Option<T> {
        let bytes = fs::read(self.path(key)).ok()?;
        let (value, sum) = bytes.split_last_chunk::<32>()?;
        let value = postcard::from_bytes(Some(value).filter(|value| blake3::keyed_hash(key, value) == *sum)?).ok()?;
        _ = fs::File::options().write(true).open(self.path(key)).and_then(|file| file.set_modified(SystemTime::now()));
        Some(value)
    }

    pub fn put(&self, key: &Digest, value: &impl Serialize) {
        let Ok(mut bytes) = postcard::to_stdvec(value) else { return };
        bytes.extend(blake3::keyed_hash(key, &bytes).as_bytes().to_owned());
        _ = replace(&self.path(key), &bytes);
        self.has_grown.store(true, Ordering::Relaxed);
    }

    /// Removes the entries that were used longest ago, until the rest fit.
    pub fn trim(&self) {
        if !self.has_grown.swap(false, Ordering::Relaxed) {
            return;
        }
        let is_ours = |entry: &fs::DirEntry| {
            entry.file_name().to_str().is_some_and(is_entry) && entry.file_type().is_ok_and(|it| it.is_file())
        };
        let describe =
            |entry: fs::DirEntry| entry.metadata().and_then(|it| Ok((it.modified()?, it.len(), entry.path()))).ok();
        let mut entries: Vec<_> =
            fs::read_dir(&self.folder).into_iter().flatten().flatten().filter(is_ours).filter_map(describe).collect();
        entries.sort();
        let mut total = 0;
        for (_, bytes, path) in entries.into_iter().rev() {
            total += bytes;
            if total > self.most_bytes {
                _ = fs::remove_file(path);
            }
        }
    }
}

/// Or the scratch file of one, which a build that was killed has left.
fn is_entry(name: &str) -> bool {
    let is_scratch = |rest: &str| {
        let numbers = rest.strip_prefix('.').and_then(|it| it.strip_suffix(".tmp")?.split_once('-'));
        numbers.is_some_and(|(process, count)| process.parse::<u32>().is_ok() && count.parse::<u32>().is_ok())
    };
    name.split_once(EXTENSION)
        .is_some_and(|(key, rest)| blake3::Hash::from_hex(key).is_ok() && (rest.is_empty() || is_scratch(rest)))
}
