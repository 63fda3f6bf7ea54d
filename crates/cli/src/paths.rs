//! Telling when two paths name one file, which need not exist yet.

use std::fs;
use std::path::{Path, PathBuf};

use base::HashMap;
use driver::tidy;

/// Symbolic links that lead to one another. Linux follows as many.
pub const MOST_LINKS: usize = 40;

/// Remembers the folders that it has resolved.
#[derive(Default)]
pub struct Resolver(HashMap<PathBuf, PathBuf>);

impl Resolver {
    /// The same text for every path to a file, hard links aside.
    pub fn resolve(&mut self, path: &str) -> String {
        let links = std::iter::successors(Some(Path::new(".").join(path)), |it| link_target(it));
        let path = links.take(MOST_LINKS).last().unwrap_or_default();
        let folder = self.0.entry(path.parent().unwrap_or(&path).into()).or_insert_with_key(|folder| {
            let from = |known: &Path| Some(fs::canonicalize(known).ok()?.join(folder.strip_prefix(known).ok()?));
            tidy(&folder.ancestors().find_map(from).as_ref().unwrap_or(folder).to_string_lossy())
        });
        fold_case(&folder.join(path.file_name().unwrap_or_default()))
    }
}

pub fn link_target(link: &Path) -> Option<PathBuf> {
    Some(link.parent()?.join(fs::read_link(link).ok()?))
}

/// As the system's usual file system compares names.
pub fn fold_case(path: &Path) -> String {
    let text = path.to_string_lossy();
    if cfg!(any(windows, target_os = "macos")) { text.to_lowercase() } else { text.into_owned() }
}

/// Standard output, a pipe or a device such as `/dev/null`, which any number of outputs may share.
pub fn is_stream(path: &str) -> bool {
    path == "-" || is_windows_device(Path::new(path)) || fs::metadata(path).is_ok_and(|it| !it.is_file())
}

/// Such as `NUL` or a named pipe, which have no metadata. `\\.\C:\name` is a file.
pub fn is_windows_device(path: &Path) -> bool {
    let is_device = |path: &str| path.starts_with(r"\\.\") && !path.contains(':');
    cfg!(windows) && std::path::absolute(path).is_ok_and(|it| is_device(&it.to_string_lossy()))
}

#[cfg(unix)]
pub fn has_hard_links(_: &Path, metadata: &fs::Metadata) -> bool {
    std::os::unix::fs::MetadataExt::nlink(metadata) > 1
}

#[cfg(not(any(unix, windows)))]
pub fn has_hard_links(_: &Path, _: &fs::Metadata) -> bool {
    false
}

#[cfg(windows)]
pub fn has_hard_links(path: &Path, _: &fs::Metadata) -> bool {
    fs::File::open(path).and_then(winapi_util::file::information).is_ok_and(|it| it.number_of_links() > 1)
}
